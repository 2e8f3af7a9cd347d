"""Grapheme clusters: what a reader takes for one character, such as a letter with its accents."""

from typing import Final

import regex

_CLUSTER: Final = regex.compile(r"\X")


def boundaries(text: str) -> list[int]:
    """The indexes at which text may be cut, or a cursor may stand, from 0 to its length."""
    return [0, *(found.end() for found in _CLUSTER.finditer(text))]
