"""A queue as a player types it: `TILJ`, or `[S]TILJ` with an S in hold."""

import re
from typing import Final, NamedTuple

from tetris_core.engine.pieces import KINDS
from tetris_core.practice.exercise import PracticeError

LONGEST: Final = 200
_FORM: Final = re.compile(r"(?:\[(\w?)\])?(\w*)")


class TypedQueue(NamedTuple):
    hold: str | None
    """None leaves the hold as it is, and "" empties it."""
    pieces: str


def parse_queue(text: str) -> TypedQueue:
    """Case, spaces and commas do not matter."""
    typed = re.sub(r"[\s,]", "", text)
    if stray := next((it for it in typed if it not in f"[]{KINDS}{KINDS.lower()}"), None):
        name = f'"{stray}"' if stray.isprintable() else "That"
        raise PracticeError(f"{name} is not a piece: use the letters {' '.join(KINDS)}.")
    found = _FORM.fullmatch(typed.upper())
    if not found:
        raise PracticeError("One held piece may come first, in brackets: [S]TILJ.")
    if not found[2]:
        raise PracticeError("Type at least one piece to play, such as TILJ.")
    if len(found[2]) > LONGEST:
        raise PracticeError(f"A queue has at most {LONGEST} pieces.")
    return TypedQueue(found[1], found[2])
