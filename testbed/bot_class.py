"""A class of built-in players in one match, with no server."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tetris_core.engine.game import Game
from tetris_core.engine.setup import Setup
from tetris_core.player.key_scheduler import KeyScheduler
from tetris_core.player.levels import LEVELS, BuiltIn
from tetris_core.replay import records
from tetris_core.replay.recording import Recording
from tetris_core.search.placements import Target, targets

DROPPER = 0
"""The level of a player who drops each piece anywhere, at level 1's pace."""


@dataclass
class Pupil:
    level: int
    seed: int

    def __post_init__(self) -> None:
        self.pps = LEVELS[max(1, self.level)].pps
        self._random = random.Random(self.seed)
        # Bots that all drop on the same ticks would be unlike any class.
        self.pps *= self._random.uniform(0.95, 1.05)
        self.scheduler = KeyScheduler(self.pps)

    def choose(self, game: Game) -> Target:
        if self.level == DROPPER:
            return self._random.choice([it for it in targets(game) if not it.hold])
        return BuiltIn(LEVELS[self.level], self.seed).choose(game)

    def act(self, recording: Recording, seat: int) -> None:
        """Do all that the seat has to do on this tick."""
        game, scheduler = recording.match.seats[seat].game, self.scheduler
        while True:
            if scheduler.needs_target(game):
                scheduler.aim(game, self.choose(game))
            if (key := scheduler.next_key(game)) is None:
                return
            recording.act(seat, records.Keystroke(key))


def mixed_levels(size: int) -> list[int]:
    """A third at level 1, a tenth who only drop, and the rest spread from level 2 to 8."""
    weak = [1] * round(size / 3) + [DROPPER] * max(1, round(size / 10))
    rest = size - len(weak)
    return weak + [2 + round(6 * n / max(1, rest - 1)) for n in range(rest)]


class BotClass:
    def __init__(self, setup: Setup, levels: Sequence[int], seed: int) -> None:
        names = tuple(self._named(n, level) for n, level in enumerate(levels))
        self.recording = Recording(records.Header.of(setup, seed, names, "2027-01-01T00:00:00Z"))
        self.match = self.recording.match
        self.pupils = [Pupil(level, 1000 * seed + n) for n, level in enumerate(levels)]
        self.ticks_out = 0
        """Summed over the seats: the ticks in which one had no piece to play."""
        self._seed = seed

    def join(self, level: int) -> None:
        seat = self.recording.add_seat(self._named(len(self.pupils), level))
        self.recording.act(seat, records.Joined())
        self.pupils.append(Pupil(level, 1000 * self._seed + seat))

    def set_effort(self, share: float) -> None:
        """From now on everyone plays at this share of their own pace."""
        for pupil in self.pupils:
            pupil.scheduler = KeyScheduler(pupil.pps * share)

    def play(self, until: float = float("inf"), each: Callable[[], None] = lambda: None) -> None:
        """Up to a tick, or to the end. `each` is called whenever time has passed."""
        match, recording = self.match, self.recording
        seen = [-1] * len(self.pupils)
        while not match.over and match.tick < until:
            due, out = until, 0
            for seat, pupil in zip(match.seats, self.pupils, strict=True):
                wake = pupil.scheduler.next_tick
                if seat.revision != seen[seat.number] or wake is None or wake <= match.tick:
                    pupil.act(recording, seat.number)
                    seen[seat.number], wake = seat.revision, pupil.scheduler.next_tick
                if not seat.game.active:
                    out += 1
                elif wake is not None and wake < due:
                    due = wake
            before = match.tick
            recording.advance_to(int(min(due, recording.next_event())))
            self.ticks_out += out * (match.tick - before)
            each()

    @staticmethod
    def _named(seat: int, level: int) -> records.Participant:
        return records.Participant(f"{f'Level {level}' if level else 'Dropper'} #{seat + 1}", True)
