"""One match between bots, offline. Match time stands still while a bot thinks."""

from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from datetime import UTC, datetime

from tetris_client.bots.entrant import Entrant
from tetris_client.bots.pilot import Pilot
from tetris_client.bots.player import Conditions, Forfeit, Player
from tetris_core.engine.dealer import Dealer
from tetris_core.engine.result import Result
from tetris_core.engine.setup import Setup
from tetris_core.replay import records
from tetris_core.replay.recording import Recording, compress


@dataclass(frozen=True, slots=True)
class Bout:
    entrants: tuple[Entrant, ...]
    rules: str
    seed: int
    pps: float | None = None
    """One pace for all, rather than each its own."""
    conditions: Conditions = Conditions()  # noqa: RUF009 (it is frozen)


@dataclass(frozen=True, slots=True)
class Report:
    result: Result
    attack: tuple[int, ...]
    """By seat, before cancelling."""
    forfeits: dict[int, str]
    """What each seat that forfeited did."""
    replay: bytes
    """A whole replay file."""


def play(bout: Bout) -> Report:
    """Each bot starts afresh and is gone when this returns. Raises `CannotStart`."""
    setup = Setup.newest(bout.rules, seats=len(bout.entrants))
    names = tuple(records.Player(entrant.name, bot=True) for entrant in bout.entrants)
    date = datetime.now(UTC).isoformat(timespec="seconds")
    recording = Recording(records.Header.of(setup, bout.seed, names, date))
    with ExitStack() as running:
        crews = []
        for seat, entrant in enumerate(bout.entrants):
            player = entrant.start(Dealer(bout.seed).draw("bots", seat), bout.conditions)
            running.enter_context(closing(player))
            crews.append((player, Pilot(bout.pps or entrant.pps)))
        forfeits = run(recording, crews)
    match = recording.match
    assert match.result is not None
    attack = tuple(seat.tally.counts().attack for seat in match.seats)
    return Report(match.result, attack, forfeits, compress(recording.stream()))


def run(
    recording: Recording, crews: Sequence[tuple[Player, Pilot]], pieces: int | None = None
) -> dict[int, str]:
    """Play to the end, or until a seat has locked so many pieces. Returns the forfeits."""
    match, forfeits = recording.match, {}
    while not match.over and not (pieces and any(game.pieces >= pieces for game in match.games)):
        due = []
        for seat, (player, pilot) in enumerate(crews):
            try:
                _act(recording, seat, player, pilot)
            except Forfeit as forfeit:
                forfeits[seat] = str(forfeit)
                recording.act(seat, records.Forfeited("left"))
            if match.games[seat].active and pilot.next_tick is not None:
                due.append(pilot.next_tick)
        recording.advance_to(min([match.tick + match.ticks_to_event(), *due]))
    return forfeits


def _act(recording: Recording, seat: int, player: Player, pilot: Pilot) -> None:
    """Do all that a seat has to do on this tick."""
    game = recording.match.games[seat]
    while True:
        if pilot.needs_target(game):
            pilot.aim(game, player.choose(game))
        key = pilot.next_key(game)
        if key is None:
            return
        recording.act(seat, records.Keystroke(key))
