"""Which names look the same, by the skeletons of Unicode's TS 39, as ICU computes them."""

import unicodedata
from collections.abc import Sequence
from typing import Final

from icu import SpoofChecker

_CHECKER: Final = SpoofChecker()


def skeleton(name: str) -> str:
    """The same for names that a reader could take for one another, in either case."""
    return skeletons([name])[0]


def skeletons(names: Sequence[str]) -> list[str]:
    """The skeleton of each name. One call for them all is several times quicker than one each."""
    text = unicodedata.normalize("NFKC", "\n".join(names))
    # Letters are matched before their case is folded as well as after, because a Cyrillic
    # capital Ve looks like a B, while the small letters of the two look nothing alike.
    text = _CHECKER.getSkeleton(0, _CHECKER.getSkeleton(0, text).casefold()).casefold()
    # An invisible character is gone by now, and may have left spaces together or at an end.
    return [" ".join(line.split()) for line in text.split("\n")] if names else []
