"""A queue as a player types it: `TILJ`, or `[S]TILJ` with an S in hold."""

import re
from typing import Final, NamedTuple

from tetris_core.engine.pieces import KINDS
from tetris_core.practice.exercise import PracticeError
from tetris_core.translation import Phrase, phrase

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
        raise PracticeError(_not_a_piece(stray))
    found = _FORM.fullmatch(typed.upper())
    if not found:
        raise PracticeError(
            phrase("queue_bad_hold", "One held piece may come first, in brackets: [S]TILJ.")
        )
    if not found[2]:
        raise PracticeError(phrase("queue_empty", "Type at least one piece to play, such as TILJ."))
    if len(found[2]) > LONGEST:
        raise PracticeError(
            phrase("queue_too_long", "A queue has at most {most} pieces.", most=LONGEST)
        )
    return TypedQueue(found[1], found[2])


def _not_a_piece(typed: str) -> Phrase:
    letters = " ".join(KINDS)
    if typed.isprintable():
        return phrase(
            "queue_bad_letter",
            '"{typed}" is not a piece: use the letters {letters}.',
            typed=typed,
            letters=letters,
        )
    return phrase(
        "queue_unprintable", "That is not a piece: use the letters {letters}.", letters=letters
    )
