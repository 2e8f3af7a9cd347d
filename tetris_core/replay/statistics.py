"""Each player's numbers for a whole match."""

from collections import Counter
from typing import Final

from msgspec import Struct

from tetris_core.engine.match import Match
from tetris_core.engine.state import Lock, Outcome
from tetris_core.engine.stats import Rates
from tetris_core.replay.history import History
from tetris_core.replay.seek_index import SeekIndex

CLEAR_NAMES: Final = ("", "single", "double", "triple", "quad")
"""By the rows cleared."""
_BY_SPIN: Final = {"none": "", "mini": "t_spin_mini", "full": "t_spin"}
CLEARS: Final = (
    *CLEAR_NAMES[1:],
    *("t_spin_mini", "t_spin_mini_single", "t_spin_mini_double"),
    *("t_spin", "t_spin_single", "t_spin_double", "t_spin_triple"),
    "all_clear",
)
"""A lock counts as one of these at most, and as an all clear besides."""
OTHER_SPINS: Final = ("other_spin", *(f"other_spin_{rows}" for rows in CLEAR_NAMES[1:]))
"""Spins by a piece that is not a T."""


class Statistics(Struct, frozen=True):
    seat: int
    name: str
    bot: bool
    team: int | None
    place: int | None
    """None if the match was stopped, or the recording ends before it does."""
    outcome: Outcome | None
    ticks: int
    """How long this seat played, which is what its rates are over."""
    score: int
    lines: int
    pieces: int
    attack: int
    garbage_received: int
    knockouts: int
    pps: float
    apm: float
    kpp: float
    finesse: float
    """The share of judged placements with no fault, from 0 to 1."""
    finesse_faults: int
    longest_combo: int
    """As the game counts it: the second clear in a row is a combo of 1."""
    clears: dict[str, int]
    """A count for each of `CLEARS`, and of `OTHER_SPINS` where any piece can spin."""
    rows_sent: int
    """What was left of the attack after cancelling."""
    app: float
    """Attack a piece."""
    longest_streak: int
    """The most clears in a row that kept the back-to-back streak."""
    surge: int
    """The part of the attack that came from ending long streaks."""
    splits: tuple[int, ...]
    """The time in ticks to each of the mode's splits."""
    height: int
    falls: int
    """As in a `Standing`."""


def statistics(seek_index: SeekIndex) -> list[Statistics]:
    """By seat. This completes the seek index first."""
    match = seek_index.complete().match
    return [_of_seat(seek_index, match, *numbered) for numbered in enumerate(seek_index.histories)]


def _of_seat(seek_index: SeekIndex, match: Match, number: int, history: History) -> Statistics:
    seat, player = match.seats[number], seek_index.replay.header.players[number]
    game, counts = seat.game, seat.stats.counts()
    ticks, result = seat.ticks_played(match.tick), match.result
    rates = Rates.of(counts, game.pieces, ticks)
    locks = [placement.lock for placement in history.placements]
    clears = Counter(map(_kind_of_clear, locks))
    clears["all_clear"] = sum(lock.perfect for lock in locks)
    kinds = CLEARS + OTHER_SPINS if game.rules.spins.pieces == "all" else CLEARS
    return Statistics(
        seat=number,
        name=player.name,
        bot=player.bot,
        team=match.setup.teams[number] if match.setup.teams else None,
        place=result.standings[number].place if result and not result.stopped else None,
        outcome=game.outcome,
        ticks=ticks,
        score=game.score,
        lines=game.lines,
        pieces=game.pieces,
        attack=counts.attack,
        garbage_received=sum(arrival.rows for arrival in history.arrivals),
        knockouts=counts.knockouts,
        pps=rates.pps,
        apm=rates.apm,
        kpp=rates.kpp,
        finesse=rates.finesse,
        finesse_faults=counts.faults,
        longest_combo=max((lock.combo for lock in locks), default=0),
        clears={kind: clears[kind] for kind in kinds},
        rows_sent=game.rows_sent,
        app=rates.app,
        longest_streak=max((placement.streak for placement in history.placements), default=0),
        surge=sum(lock.surge for lock in locks),
        splits=seat.stats.splits,
        height=game.height if match.setup.party else 0,
        falls=game.falls,
    )


def _kind_of_clear(lock: Lock) -> str:
    spin = "other_spin" if lock.spin != "none" and lock.kind != "T" else _BY_SPIN[lock.spin]
    return f"{spin}_{CLEAR_NAMES[lock.rows]}".strip("_")
