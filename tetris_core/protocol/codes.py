"""The form of the codes that add a device to a player. A code is typed in place of a name."""

import re
import unicodedata
from typing import Final

from tetris_core.protocol.limits import CODE_DIGITS, CODE_LETTERS

_FORM: Final = re.compile(f"([{CODE_LETTERS}]{{4}}|[{CODE_LETTERS}]{{6}})([{CODE_DIGITS}]{{3}})")
_SEPARATORS: Final = re.compile(r"[\s\-\u2010-\u2015\u2212\u30fc]")


def code_in(typed: str) -> str | None:
    """The code as it is printed, whatever its case and spacing. None for an ordinary name."""
    parts = _FORM.fullmatch(_SEPARATORS.sub("", unicodedata.normalize("NFKC", typed).upper()))
    return written(parts[1], parts[2]) if parts else None


def written(letters: str, digits: str) -> str:
    return "-".join([letters, digits] if len(letters) == 4 else [letters[:3], letters[3:], digits])
