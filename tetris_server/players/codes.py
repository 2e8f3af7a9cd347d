"""Making the codes that add a device to a player."""

from collections.abc import Callable
from typing import Final

from tetris_core.protocol.codes import code_in, written
from tetris_core.protocol.limits import CODE_DIGITS, CODE_LETTERS

__all__ = ["CODE_SECONDS", "code_in", "new_code"]

CODE_SECONDS: Final = 600
"""How long a one-time code lasts. A card's lasts until it is replaced, so it is longer."""


def new_code(random_bits: Callable[[int], int], *, card: bool) -> str:
    """Such as BCDF-234, or for a card BCD-FGH-234."""

    def some(choices: str, count: int) -> str:
        return "".join(choices[random_bits(64) % len(choices)] for _ in range(count))

    return written(some(CODE_LETTERS, 6 if card else 4), some(CODE_DIGITS, 3))
