"""The form of the codes that add a device to a player. A code is typed in place of a name."""

import re
import unicodedata
from collections.abc import Callable
from typing import Final

from tetris_core.protocol.limits import CODE_DIGITS, CODE_LETTERS

CODE_SECONDS: Final = 600
"""How long a one-time code lasts. A card's lasts until it is replaced, so it is longer."""

_FORM: Final = re.compile(f"([{CODE_LETTERS}]{{4}}|[{CODE_LETTERS}]{{6}})([{CODE_DIGITS}]{{3}})")
_SEPARATORS: Final = re.compile(r"[\s\-\u2010-\u2015\u2212\u30fc]")


def new_code(random_bits: Callable[[int], int], *, card: bool) -> str:
    """Such as BCDF-234, or for a card BCD-FGH-234."""

    def some(choices: str, count: int) -> str:
        return "".join(choices[random_bits(64) % len(choices)] for _ in range(count))

    return _written(some(CODE_LETTERS, 6 if card else 4), some(CODE_DIGITS, 3))


def code_in(typed: str) -> str | None:
    """The code as it is printed, whatever its case and spacing. None for an ordinary name."""
    parts = _FORM.fullmatch(_SEPARATORS.sub("", unicodedata.normalize("NFKC", typed).upper()))
    return _written(parts[1], parts[2]) if parts else None


def _written(letters: str, digits: str) -> str:
    return "-".join([letters, digits] if len(letters) == 4 else [letters[:3], letters[3:], digits])
