"""Everything random in a match, drawn from its seed.

Each purpose has a stream of its own, and a stream is a function of a counter. So one player's
play never changes another's pieces, and there is no generator state to copy or to leak.
"""

from collections.abc import Callable, Iterator
from hashlib import blake2b
from typing import Final, Literal

from tetris_core.engine.pieces import KINDS
from tetris_core.engine.units import COLUMNS

SEED_BYTES: Final = 16


class SeededRandom:
    __slots__ = ("_key",)

    def __init__(self, seed: int) -> None:
        if not isinstance(seed, int) or not 0 <= seed < 1 << 8 * SEED_BYTES:
            raise ValueError("a seed is a whole number from 0 to 2**128 - 1")
        self._key = seed.to_bytes(SEED_BYTES, "big")

    def draw(self, stream: str, counter: int) -> int:
        """128 random bits: so many that taking a remainder adds no bias worth the name."""
        message = stream.encode() + counter.to_bytes(8, "big")
        return int.from_bytes(blake2b(message, key=self._key, digest_size=16).digest(), "big")

    def hole(self, attack: int) -> int:
        """The open column of a seat's nth batch of garbage."""
        return self.draw("holes", attack) % COLUMNS

    def messy_holes(self, received: int, rows: int, hole: int, messiness: int) -> Iterator[int]:
        """The hole of each row of an attack, for a seat that has `received` rows before it."""
        for row in range(rows):
            step, chance = divmod(self.draw("mess", received + row), 100)
            if row and chance < messiness:
                hole = (hole + 1 + step % (COLUMNS - 1)) % COLUMNS
            yield hole

    def dig_holes(self, rows: int) -> tuple[int, ...]:
        """The open columns of rows to dig through, each different from the one before."""
        holes: list[int] = []
        for row in range(rows):
            choices = [column for column in range(COLUMNS) if column not in holes[-1:]]
            holes.append(choices[self.draw("dig", row) % len(choices)])
        return tuple(holes)


def uniform(draw: int) -> str:
    pieces = ""
    for _ in KINDS:
        draw, index = divmod(draw, len(KINDS))
        pieces += KINDS[index]
    return pieces


def bag(draw: int) -> str:
    left, pieces = list(KINDS), ""
    while left:
        draw, index = divmod(draw, len(left))
        pieces += left.pop(index)
    return pieces


Randomizer = Literal["uniform", "bag"]
RANDOMIZERS: Final[dict[Randomizer, Callable[[int], str]]] = {"uniform": uniform, "bag": bag}
"""Each makes seven pieces from one draw."""
