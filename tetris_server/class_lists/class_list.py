"""The values that pass to and from the worker that reads a list."""

from enum import StrEnum

from msgspec import Struct

from tetris_core.translation import Phrase, PhraseError


class Choices(Struct, frozen=True):
    """What the teacher has settled."""

    columns: tuple[str, ...] = ()
    """Each is a heading, a letter or a number from 1. Their cells are joined in this order."""
    sheet: str = ""
    skip: frozenset[int] = frozenset()
    """The numbers of rows to leave out."""


class Pupil(Struct, frozen=True):
    row: int
    name: str
    """The whole name, as a card shows it."""
    short_name: str
    """The same, or less if that would be too long for a player's name."""
    plain_name: str
    """The name without a preferred or a middle name, as another list may have it."""
    class_name: str = ""
    mark: str = ""
    """What tells this pupil from a namesake. See `marks.py`."""
    line: str | None = None
    """The id of the pupil's `Line`, once one has been matched."""


class Line(Struct, frozen=True, array_like=True):
    """A pupil who is on one of the server's lists."""

    id: str
    name: str
    class_name: str = ""
    mark: str = ""
    alias: str = ""


class Card(Struct, frozen=True, rename={"class_name": "class"}):
    id: str
    name: str
    """In full, with whatever tells it from a namesake's."""
    screen_name: str
    class_name: str
    code: str
    link: str = ""
    image: str = ""


class Column(Struct, frozen=True):
    letter: str
    heading: str
    samples: tuple[str, ...]


class SkipReason(StrEnum):
    TITLE = "title"
    HEADING = "heading"
    NOTE = "note"
    NO_NAME = "no_name"
    ADULT = "adult"
    REPEATED = "repeated"
    ASKED = "asked"


class Skipped(Struct, frozen=True):
    row: int
    reason: SkipReason
    text: str


class Understood(Struct, frozen=True):
    """How a file was read. Rows are counted from 1, as a spreadsheet shows them."""

    sheet: str
    sheets: tuple[str, ...]
    header_row: int | None
    name_columns: tuple[str, ...]
    class_column: str | None
    id_column: str | None
    columns: tuple[Column, ...]
    """Every column that could hold names."""
    skipped: tuple[Skipped, ...]
    """The first of the rows that hold something, but no pupil."""
    skipped_count: int


class ClassList(Struct, frozen=True):
    pupils: tuple[Pupil, ...]
    understood: Understood


class BadList(PhraseError):
    """A file that gives no list. If a choice would settle it, this holds the options."""

    def __init__(
        self, phrase: Phrase, columns: tuple[Column, ...] = (), sheets: tuple[str, ...] = ()
    ) -> None:
        super().__init__(phrase)
        self.columns = columns
        self.sheets = sheets

    @property
    def code(self) -> str:
        return "column_needed" if self.columns else "sheet_needed" if self.sheets else "bad_list"
