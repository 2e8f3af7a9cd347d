"""A mark tells a pupil from a namesake when the list is loaded again.

It is a digest of the school's id for the pupil, so the id itself is not kept. A firm mark also
says which kind of id it is, as in "upn:DIGEST". A loose one, such as ":DIGEST", comes from a
value that another list may give to another child: a row's number, or the pupil's form.
"""

import re
from collections.abc import Sequence
from hashlib import sha256
from typing import Final

from tetris_core.protocol.unicode_14 import casefolded, normalised

_PUNCTUATION: Final = re.compile("[ '`\u2018\u2019\u02bc\u2010-\u2015-]")
_LONGEST_LOOSE: Final = 3
"""Ids this short are most likely counted from 1 in each list."""


def marks_of(kind: str, ids: Sequence[str]) -> list[str]:
    """The mark for each of a column's values. With no `kind` they are loose."""
    # A spreadsheet drops the zeros that begin a number.
    values = [it.casefold().lstrip("0") for it in ids]
    is_short = all(len(it) <= _LONGEST_LOOSE for it in values)
    prefix = "" if is_short else kind
    return [it and f"{prefix}:{_digest(it)}" for it in values]


def alias_of(name: str) -> str:
    """A digest that is the same whatever the name's case, spacing, apostrophes and hyphens."""
    return _digest(_PUNCTUATION.sub("", casefolded(normalised("NFKC", name))))


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:12]


def is_firm(mark: str) -> bool:
    return bool(mark.partition(":")[0])


def conflict(one: str, other: str) -> bool:
    """Whether two marks prove that their pupils are two children."""
    return is_firm(one) and one != other and one.partition(":")[0] == other.partition(":")[0]
