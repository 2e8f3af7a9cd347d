"""Fumen, the text in which players trade boards, to and from `py-fumen-py`.

The library's `decode` plays every page, and fails on rising garbage, on a piece that cannot lock
and on some quizzes. Practice needs only the first board and the pieces, so its page reader is used
without playing anything. Its `encode` corrupts emoji, so no comment holds a player's name.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, Final, NamedTuple
from urllib.parse import unquote

import py_fumen_py as fumen
from py_fumen_py.constant import FieldConstants, FieldConstants110
from py_fumen_py.fumen_buffer import FumenBufferReader

from tetris_core.engine.game_state import Arrangement
from tetris_core.engine.pieces import KINDS
from tetris_core.engine.state import Lock
from tetris_core.engine.units import BOTTOM_ROW
from tetris_core.engine.well import EMPTY, Well
from tetris_core.replay.history import Spawn
from tetris_core.translation import Phrase, PhraseError, phrase

_HEIGHT: Final = 23
_LONGEST: Final = 1_000_000
_MOST_PAGES: Final = 1000
"""The rest are not read, since play waits while a fumen is pasted."""
_LONGEST_QUIZ: Final = 4000
"""A comment holds 4,095 characters."""
_DATA: Final = re.compile(r"[vmd](115|110)@([A-Za-z0-9+/?\s]*)", re.IGNORECASE | re.ASCII)
_QUIZ: Final = re.compile(rf"#Q=\[([{KINDS}]?)\]\(([{KINDS}]?)\)([{KINDS}]*)")

TOO_HIGH: Final = phrase(
    "fumen_too_high",
    "A fumen has only {rows} rows, so what was above them is left out.",
    rows=_HEIGHT,
)
_TOO_MANY: Final = phrase(
    "fumen_too_many_pages", "Only the fumen's first {pages} pages were read.", pages=_MOST_PAGES
)
_QUEUE_TOO_LONG: Final = phrase(
    "fumen_queue_too_long", "The fumen has only the next {pieces} pieces.", pieces=_LONGEST_QUIZ
)


class FumenError(PhraseError):
    """Text that cannot be played as a fumen."""


# Reading


class Fumen(NamedTuple):
    arrangement: Arrangement
    left_out: Phrase | None
    """What of it was not read, if anything."""


class _Page(NamedTuple):
    rows: list[str]
    """Top first. Right only on the first page, since the pages before are not played."""
    piece: str
    locks: bool
    comment: str


def read_fumen(text: str) -> Fumen:
    """The first page's board without its full rows, and the pieces, which may be none.

    The fumen may be in a link, in quotes or backticks, or among other words.
    """
    if len(text) > _LONGEST:
        raise FumenError(
            phrase(
                "fumen_too_long",
                "That fumen is too long: the most is {most} characters.",
                most=_LONGEST,
            )
        )
    found = _DATA.search(unquote(text))
    if not found:
        raise FumenError(
            phrase(
                "fumen_not_found",
                "That is not a fumen: give the text that starts with v115@, "
                "or a link that holds it.",
            )
        )
    # Space may be a line break within the fumen, or else come between it and the next word.
    parts = found[2].split()
    for data in dict.fromkeys(["".join(parts), *parts[:1]]):
        try:
            pages = _pages(found[1], data.replace("?", ""))
            first, *rest = islice(pages, _MOST_PAGES)
            is_cut = next(pages, None) is not None
        except (ValueError, IndexError, KeyError):
            continue
        well = Well.parse(row for row in first.rows if EMPTY in row)
        return Fumen(Arrangement(well, *_pieces([first, *rest])), _TOO_MANY if is_cut else None)
    raise FumenError(
        phrase("fumen_damaged", "That fumen is damaged or cut short: copy all of it again.")
    )


def _pages(version: str, data: str) -> Iterator[_Page]:
    reader = FumenBufferReader(FieldConstants if version == "115" else FieldConstants110, data)
    rows: list[str] = []
    while reader:
        field, _ = reader.read_field()
        rows = rows or field.string(False, with_garbage=False).replace("_", EMPTY).split()
        action = reader.read_action()
        comment = reader.read_comment() if action.comment else ""
        kind = action.operation.mino.name
        yield _Page(rows, kind if kind in KINDS else "", action.lock, comment)


def _pieces(pages: list[_Page]) -> tuple[str | None, str]:
    """The hold and the queue: what the quizzes name, and where there is none, what is locked."""
    first_hold, queue = _quiz(pages[0].comment)
    hold, dealt, moving = first_hold, 0, ""
    for page in pages:
        held, pieces = _quiz(page.comment)
        if pieces and held and not hold:  # Filling the hold has taken a piece from the queue.
            queue += held if dealt == len(queue) else ""
            dealt += 1
        if pieces:
            hold = held
        # A later quiz counts only if it goes on from the pieces that are known to be next.
        if pieces.startswith(queue[dealt:]):
            queue = queue[:dealt] + pieces
        if page.piece and page.locks:
            # Past the end of a quiz, a piece that locks comes out of the hold if there is one.
            queue += page.piece if dealt == len(queue) and not hold else ""
            dealt = min(dealt + 1, len(queue))
        if page.piece:
            moving = "" if page.locks else page.piece
    return first_hold or None, queue + moving * (dealt == len(queue) and not hold)


def _quiz(comment: str) -> tuple[str, str]:
    """The hold and the pieces of a comment's quiz, and of those that `;` joins to it."""
    hold = queue = ""
    for part in "".join(comment.split()).upper().split(";"):
        if not (quiz := _QUIZ.match(part)):
            break
        held, current, following = quiz.groups()
        if queue or not current:
            queue += held + current + following
        else:
            hold, queue = held, current + following
    return hold, queue


# Writing


def fumen_of(arrangement: Arrangement) -> str:
    """One page, with the hold and the queue as a quiz."""
    well, hold, queue = arrangement
    return fumen_of_turns([(Spawn(0, well, hold, queue[:_LONGEST_QUIZ]), None)])


def left_out_of(arrangement: Arrangement) -> Phrase | None:
    """What `fumen_of` has no room for, if anything."""
    if is_too_high(arrangement.well):
        return TOO_HIGH
    return _QUEUE_TOO_LONG if len(arrangement.queue) > _LONGEST_QUIZ else None


def fumen_of_turns(turns: Iterable[tuple[Spawn, Lock | None]]) -> str:
    """A page for each turn, with its hold and previews as a quiz."""
    return str(fumen.encode(_page(spawn, lock) for spawn, lock in turns))


def is_too_high(well: Well, lock: Lock | None = None) -> bool:
    """Whether a page would leave out a cell of the well, or the piece."""
    return well.height > _HEIGHT or (lock is not None and _operation(lock) is None)


def _page(turn: Spawn, lock: Lock | None) -> Any:
    field = fumen.Field([row.replace(EMPTY, "_") for row in turn.well.rows(_HEIGHT)])
    quiz = f"#Q=[{turn.hold or ''}]({turn.queue[0]}){turn.queue[1:]}"
    return fumen.Page(field, _operation(lock) if lock else None, quiz)


def _operation(lock: Lock) -> Any:
    """The piece as fumen turns it, found by its cells. None if it is above fumen's field."""
    cells = sorted([column, BOTTOM_ROW - row] for row, column in lock.cells)
    turns = (fumen.Rotation[name] for name in ("SPAWN", "RIGHT", "REVERSE", "LEFT"))
    candidates = (
        fumen.Operation(fumen.Mino[lock.kind], turn, x, y) for turn in turns for x, y in cells
    )
    return next((it for it in candidates if sorted(it.shape()) == cells and it.is_inside()), None)
