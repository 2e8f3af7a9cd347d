"""What anyone may know of a tournament. An entrant is their place in `entrants`."""

import math

from msgspec import Struct

from tetris_core.translation import Phrase
from tetris_server.players.registry import Registry
from tetris_server.tournament.onward import Onward
from tetris_server.tournament.record import TournamentStatus
from tetris_server.tournament.results import ELIMINATIONS, Format, Progress, Rank, Section, Slot
from tetris_server.tournament.tournament import Tournament


class SetInPlay(Struct, frozen=True):
    key: str
    room: str
    stage: str
    stage_phrase: Phrase
    players: tuple[int, int]
    wins: tuple[int, int]
    playing: bool
    """Whether a round is being played at this moment."""
    missing: tuple[int, ...]


class Scoreboard(Struct, frozen=True):
    """The part that changes between results, and is cheap to make."""

    format: Format
    state: TournamentStatus
    held: bool
    rules: str
    first_to: int
    entrants: tuple[str, ...]
    live: tuple[SetInPlay, ...]
    badges: tuple[str, ...]
    """Each entrant's, or "" for one who has chosen none."""
    seconds_left: int | None
    """Of an arena or a sprint."""
    rows: int
    """Of each try in a sprint."""
    may_enter: bool
    resting: tuple[int, ...]
    trying: tuple[int, ...]
    """Those who are playing a sprint's try at this moment."""
    through: tuple[int, ...]
    """Those who are in the next stage."""


class BracketSet(Struct, frozen=True, omit_defaults=True):
    key: str
    players: tuple[int | None, int | None]
    wins: tuple[int, int] | None
    """None until it is decided, and for a bye."""
    winner: int | None
    bye: bool = False
    forfeit: bool = False


class BracketRound(Struct, frozen=True):
    section: Section
    stage: str
    stage_phrase: Phrase
    sets: list[BracketSet]


class Results(Struct, frozen=True):
    """The part that follows from the log."""

    stages: list[str]
    """Those of the sets that can be played now."""
    stage_phrases: list[Phrase]
    standings: tuple[Rank, ...]
    bracket: list[BracketRound]
    """Empty in a format with a table: a round robin can have 32,640 sets."""


def scoreboard_of(tournament: Tournament, registry: Registry) -> Scoreboard:
    record = tournament.record
    live = tuple(
        SetInPlay(
            pair.pairing.key,
            pair.room.name,
            pair.pairing.stage.phrase.text,
            pair.pairing.stage.phrase,
            pair.pairing.players,
            pair.wins,
            pair.room.live is not None,
            () if pair.forfeit_at is None else tuple({*pair.pairing.players} - {*pair.present()}),
        )
        for pair in sorted(tournament.seating.in_play, key=lambda pair: min(pair.pairing.players))
    )
    names = tuple(entrant.name for entrant in record.entrants)
    badges = tuple(registry.recall(it.person, it.name).badge for it in record.entrants)
    rules, first_to = record.settings.rules, record.settings.first_to
    onward = Onward(record, [it.record for it in tournament.next_stages])
    return Scoreboard(
        record.format, tournament.status, record.held, rules, first_to, names, live, badges,
        seconds_left=None if record.seconds_left is None else math.ceil(record.seconds_left),
        rows=record.rows,
        may_enter=tournament.may_enter,
        resting=tuple(number for number, it in enumerate(record.entrants) if it.resting),
        trying=tuple(sorted(tournament.tries.trying)),
        through=tuple(filter(onward.is_through, range(len(names)))),
    )  # fmt: skip


def results_of(progress: Progress, format: Format) -> Results:
    rounds: dict[tuple[str, int], BracketRound] = {}
    for slot in progress.bracket if format in ELIMINATIONS else ():
        stage = slot.stage.phrase
        empty = BracketRound(slot.section, stage.text, stage, [])
        rounds.setdefault((slot.section, slot.round), empty).sets.append(_bracket_set(slot))
    stages = [stage.phrase for stage in dict.fromkeys(it.stage for it in progress.pairings)]
    return Results([it.text for it in stages], stages, progress.standings, list(rounds.values()))


def _bracket_set(slot: Slot) -> BracketSet:
    if result := slot.result:
        return BracketSet(slot.key, slot.players, result.wins, result.winner, False, result.forfeit)
    return BracketSet(slot.key, slot.players, None, None, slot.bye, False)
