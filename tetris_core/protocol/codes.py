"""The form of the codes that add a device to a player. A code is typed in place of a name."""

import re
import unicodedata
from typing import Final

from tetris_core.protocol.limits import CODE_DIGITS, CODE_LETTERS

_FORM: Final = re.compile(f"([{CODE_LETTERS}]{{4}}|[{CODE_LETTERS}]{{6}})([{CODE_DIGITS}]{{3}})")
_SEPARATORS: Final = re.compile(r"[\s\-\u2010-\u2015\u2212\u30fc]")
_NEAR_FORM: Final = re.compile(r"[B-DF-HJ-NP-TV-XZ]{3,7}[0-9]{2,4}")
"""A letter too many or too few, or one that no code has."""
_AS_ON_A_CARD: Final = re.compile(r"\w{3}-\w{3}-\w?\d\d\w?", re.ASCII)


def code_in(typed: str) -> str | None:
    """The code as it is printed, whatever its case and spacing. None for an ordinary name."""
    parts = _FORM.fullmatch(_SEPARATORS.sub("", unicodedata.normalize("NFKC", typed).upper()))
    return written(parts[1], parts[2]) if parts else None


def is_mistyped_code(typed: str) -> bool:
    """A server would take it for a name, and show most of a card's code to everyone."""
    text = _SEPARATORS.sub("-", "".join(unicodedata.normalize("NFKC", typed).upper().split()))
    bare = text.replace("-", "")
    is_near = _NEAR_FORM.fullmatch(bare) and (bare != text or len(bare) >= 7)
    return bool(is_near or _AS_ON_A_CARD.fullmatch(text)) and not code_in(typed)


def written(letters: str, digits: str) -> str:
    return "-".join([letters, digits] if len(letters) == 4 else [letters[:3], letters[3:], digits])
