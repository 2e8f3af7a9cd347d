"""The bosses and their attacks, as data. Replays depend on these numbers."""

from typing import Final, Literal, NamedTuple

from tetris_core.engine.units import TICKS_PER_SECOND

AttackKind = Literal["stamp", "spit", "charge"]


class BossAttack(NamedTuple):
    warning: int
    """Ticks from the announcement to the strike."""
    rows: int
    scattered: bool = False
    """Whether each row has a hole of its own."""


ATTACKS: Final[dict[AttackKind, BossAttack]] = {
    "stamp": BossAttack(6 * TICKS_PER_SECOND, 2),
    "spit": BossAttack(7 * TICKS_PER_SECOND, 3, scattered=True),
    "charge": BossAttack(4 * TICKS_PER_SECOND, 4),
}


class BossKind(NamedTuple):
    toughness: int
    """Its health before luck and blocks, in thousandths of what the room is expected to deal."""
    rest: int
    """Ticks from a strike to the next announcement. They halve as it weakens."""
    attacks: tuple[AttackKind, ...]
    """The seed picks each attack from these."""


BOSSES: Final = (
    BossKind(945, 14 * TICKS_PER_SECOND, ("stamp", "stamp", "spit")),
    BossKind(965, 12 * TICKS_PER_SECOND, ("spit", "spit", "stamp", "charge")),
    BossKind(985, 10 * TICKS_PER_SECOND, ("charge", "charge", "stamp", "spit")),
    BossKind(1005, 8 * TICKS_PER_SECOND, ("stamp", "spit", "charge")),
)
"""A room that beats one meets the next."""
BOSS_COUNT: Final = len(BOSSES)
