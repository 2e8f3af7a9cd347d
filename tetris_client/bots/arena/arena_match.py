"""One match between bots, offline. Match time stands still while a bot thinks."""

from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from datetime import UTC, datetime

from tetris_client.bots.runners.bot import Bot, Conditions, Forfeit
from tetris_client.bots.runners.spec import BotSpec
from tetris_core.engine.game import Game
from tetris_core.engine.options import Options
from tetris_core.engine.result import Result
from tetris_core.engine.seeded_random import SeededRandom
from tetris_core.engine.setup import Setup
from tetris_core.player.key_scheduler import KeyScheduler
from tetris_core.replay import records
from tetris_core.replay.recording import Recording, compress


@dataclass(frozen=True, slots=True)
class ArenaMatch:
    specs: tuple[BotSpec, ...]
    rules: str
    seed: int
    pps: float | None = None
    """One pace for all, rather than each its own."""
    conditions: Conditions = Conditions()  # noqa: RUF009 (it is frozen)
    options: Options = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Report:
    result: Result
    attack: tuple[int, ...]
    """By seat, before cancelling."""
    forfeits: dict[int, str]
    """What each seat that forfeited did."""
    replay: bytes
    """A whole replay file."""

    def share(self, seat: int) -> float:
        """1 for a win, 0.5 for a draw and 0 for a loss."""
        return float(seat in self.result.winners) if self.result.winners else 0.5


def play(match: ArenaMatch) -> Report:
    """Each bot starts afresh and is gone when this returns. Raises `CannotStart`."""
    setup = Setup.newest(match.rules, seats=len(match.specs), options=match.options)
    names = tuple(records.Participant(spec.name, bot=True) for spec in match.specs)
    date = datetime.now(UTC).isoformat(timespec="seconds")
    recording = Recording(records.Header.of(setup, match.seed, names, date))
    with ExitStack() as running:
        players = []
        for seat, spec in enumerate(match.specs):
            player = spec.start(SeededRandom(match.seed).draw("bots", seat), match.conditions)
            running.enter_context(closing(player))
            players.append((player, KeyScheduler(match.pps or spec.pps)))
        forfeits = run(recording, players)
    played = recording.match
    assert played.result is not None
    attack = tuple(seat.stats.counts().attack for seat in played.seats)
    return Report(played.result, attack, forfeits, compress(recording.stream()))


def run(
    recording: Recording, players: Sequence[tuple[Bot, KeyScheduler]], pieces: int | None = None
) -> dict[int, str]:
    """Play to the end, or until a seat has locked so many pieces. Returns the forfeits."""
    match, forfeits = recording.match, {}
    while not match.over and not (pieces and any(game.pieces >= pieces for game in match.games)):
        # Every seat is shown its rivals as the tick began, so that acting last is no advantage.
        due, boards = [], [game.copy() for game in match.games]
        for seat, (player, scheduler) in enumerate(players):
            try:
                rivals = [game for n, game in enumerate(boards) if n != seat and game.active]
                _act(recording, seat, player, scheduler, rivals)
            except Forfeit as forfeit:
                forfeits[seat] = str(forfeit)
                recording.act(seat, records.Forfeited("left"))
            if match.games[seat].active and scheduler.next_tick is not None:
                due.append(scheduler.next_tick)
        recording.advance_to(min([recording.next_event(), *due]))
    return forfeits


def _act(
    recording: Recording, seat: int, player: Bot, scheduler: KeyScheduler, rivals: Sequence[Game]
) -> None:
    """Do all that a seat has to do on this tick."""
    game = recording.match.games[seat]
    while True:
        if scheduler.needs_target(game):
            scheduler.aim(game, player.choose(game, rivals))
        key = scheduler.next_key(game)
        if key is None:
            return
        recording.act(seat, records.Keystroke(key))
