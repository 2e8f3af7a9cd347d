"""The boss of a match: its health, and the attack that it has announced.

    resting --`announces_at`--> winding up --`strikes_at`--> it strikes, and rests again

Its health is a share of what the room is expected to deal (`room_pace.py`). The share is its
toughness, give or take the seed's luck, less a reward for the attacks that were blocked.
"""

from collections.abc import Collection, Sequence
from typing import Annotated, Final

from msgspec import Meta, Struct

from tetris_core.engine.bosses import ATTACKS, BOSSES, AttackKind, BossAttack
from tetris_core.engine.bounds import Ticks
from tetris_core.engine.room_pace import RoomPace
from tetris_core.engine.seat import Seat
from tetris_core.engine.seeded_random import SeededRandom

FULL: Final = 1000
"""A whole health bar."""

_LUCK: Final = 150
_BLOCK_REWARD: Final = 50
"""In toughness: the most that luck adds or takes, and what blocking everything takes."""


def luck_of(randomness: SeededRandom) -> int:
    """Without luck, a large room of steady players would win always or never."""
    return randomness.draw("boss luck", 0) % (2 * _LUCK + 1) - _LUCK


class BossView(Struct, frozen=True, omit_defaults=True):
    """All that is shown of a boss."""

    bar: Annotated[int, Meta(ge=0, le=FULL)]
    """What is left of its health, in thousandths. It is 0 only once the boss is beaten."""
    attack: AttackKind | None = None
    strikes_at: Ticks = 0
    """The tick of the announced attack; or, with none announced, of the last."""
    blockers: tuple[int, ...] = ()
    """The seats that have blocked that attack."""


class Boss:
    """Every field holds an immutable value, so a shallow copy is a whole one."""

    def __init__(
        self, number: int, length: int, randomness: SeededRandom, seats: Sequence[Seat]
    ) -> None:
        self.damage = 0
        self.health = 0
        """The damage that beats it, as things stand."""
        self.bar = FULL
        self.attack: AttackKind | None = None
        self.strikes_at = 0
        self.blockers: frozenset[int] = frozenset()
        self.finishers: tuple[int, ...] = ()
        """The seats that hit it on the tick on which it was beaten."""
        self.revision = 0
        """Grows whenever there may be something new to show."""
        self._kind = BOSSES[number]
        self._randomness = randomness
        self._luck = luck_of(randomness)
        self._announces_at = self._kind.rest
        self._strikes = self._blocks = self._chances = 0
        self._pace = RoomPace(length).marked(seats)
        self._weigh(seats, 0)

    @property
    def beaten(self) -> bool:
        return not self.bar

    def view(self) -> BossView:
        return BossView(self.bar, self.attack, self.strikes_at, tuple(sorted(self.blockers)))

    def ticks_to_event(self, tick: int) -> int:
        turn = self.strikes_at if self.attack else self._announces_at
        return min(turn - tick, self._pace.step - tick % self._pace.step)

    def grow(self, seats: Sequence[Seat], tick: int) -> None:
        """Someone has joined. Only this makes the bar rise."""
        before = self.health
        self._weigh(seats, tick)
        if self.health > before:
            self.bar = FULL - (FULL - self.bar) * before // self.health
            self.revision += 1

    def take_hits(self, hitters: Sequence[Seat], seats: Sequence[Seat], tick: int) -> None:
        self.damage += sum(seat.take_attack() for seat in hitters)
        if self.attack:
            self.blockers |= {seat.number for seat in hitters}
        if self.damage >= self.health:
            self._weigh(seats, tick)
        if self.damage >= self.health:
            self.bar, self.attack = 0, None
            self.finishers = tuple(seat.number for seat in hitters)
        else:
            # The first hits come before the room's pace is known, so the clock limits them.
            by_clock = FULL * FULL * tick // (self._toughness() * self._pace.length)
            lost = min(FULL * self.damage // self.health, by_clock, FULL - 1)
            self.bar = min(self.bar, FULL - lost)
        self.revision += 1

    def act(self, seats: Sequence[Seat], living: Collection[Seat], tick: int) -> BossAttack | None:
        """Returns the attack that strikes all but the `blockers` on this tick, if one does."""
        if tick % self._pace.step == 0:
            self._pace = self._pace.marked(seats)
            self._weigh(seats, tick)
        if self.attack and tick == self.strikes_at:
            return self._strike(ATTACKS[self.attack], living, tick)
        if tick == self._announces_at:
            choices = self._kind.attacks
            self.attack = choices[self._randomness.draw("boss", self._strikes) % len(choices)]
            self.strikes_at, self.blockers = tick + ATTACKS[self.attack].warning, frozenset()
            self.revision += 1
        return None

    def _strike(self, attack: BossAttack, living: Collection[Seat], tick: int) -> BossAttack:
        self.attack = None
        self._announces_at = tick + self._kind.rest * (FULL + self.bar) // (2 * FULL)
        self._strikes += 1
        self._chances += len(living)
        for seat in living:
            if seat.number in self.blockers:
                self._blocks += 1
                seat.stats.blocks += 1
        self.revision += 1
        return attack._replace(rows=attack.rows + (2 * self.bar < FULL))

    def _toughness(self) -> int:
        reward = _BLOCK_REWARD * self._blocks // max(1, self._chances)
        return self._kind.toughness + self._luck - reward

    def _weigh(self, seats: Sequence[Seat], tick: int) -> None:
        self.health = 1 + self._pace.expected(seats, tick) * self._toughness() // (FULL * FULL)
