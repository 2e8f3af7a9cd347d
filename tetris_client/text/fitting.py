"""Shortening and wrapping. No letter is cut from its accents, and no line loses its direction."""

from bisect import bisect_left
from collections.abc import Callable

from tetris_client.text.clusters import boundaries
from tetris_client.text.direction import (
    END_OF_ISOLATE,
    RIGHT_TO_LEFT_MARK,
    open_isolates,
    strong_directions,
)

Fits = Callable[[str], bool]


def shortened(text: str, fits: Fits) -> str:
    if fits(text):
        return text
    # Numbered names differ only at the end.
    _, space, last = text.removesuffix(END_OF_ISOLATE).rpartition(" ")
    ending = "…" + last * (bool(space) and last.isdigit() and len(last) <= 3)
    kept = text[: _longest(text, lambda start: fits(start + ending))].rstrip()
    if not kept.isascii() and strong_directions(kept)[-1:] == [True]:
        ending += RIGHT_TO_LEFT_MARK  # The dots belong where those words end, which is their left.
    return kept + ending


def wrapped(text: str, fits: Fits) -> list[str]:
    """Lines that end after spaces and slashes, or wherever they must."""
    lines, reopened = [], ""
    while not fits(reopened + text):
        cuts = boundaries(text)
        if len(cuts) <= 2:
            break
        most = max(cuts[1], _longest(text, fits))
        end = max(text.rfind(mark, 1, most) for mark in " /\\") + 1 or most
        lines.append(reopened + text[:end].rstrip())
        text, reopened = text[end:], open_isolates(lines[-1])
    return [*lines, reopened + text]


def _longest(text: str, fits: Fits) -> int:
    """The length of the longest start that fits."""
    cuts = boundaries(text)
    return cuts[bisect_left(cuts, True, 1, key=lambda cut: not fits(text[:cut])) - 1]
