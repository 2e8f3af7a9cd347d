"""Fumen, the text in which players trade boards, to and from `py-fumen-py`.

The library's `decode` plays every page, and fails on rising garbage, on a piece that cannot lock
and on some quizzes. Practice needs only the first board and the pieces, so its page reader is used
without playing anything. Its `encode` corrupts emoji, so no comment holds a player's name.
"""

import importlib
import re
import secrets
from collections.abc import Iterator
from types import ModuleType
from typing import Any, BinaryIO, Final, NamedTuple
from urllib.parse import unquote

from tetris_client.export.clip import Clip, ExportError, Progress
from tetris_core.engine.game import Game
from tetris_core.engine.pieces import KINDS
from tetris_core.engine.seeded_random import SEED_BYTES
from tetris_core.engine.state import Lock
from tetris_core.engine.units import BOTTOM_ROW
from tetris_core.engine.well import EMPTY
from tetris_core.replay.history import EventCollector, Spawn

_HEIGHT: Final = 23
_LONGEST: Final = 1_000_000
_DATA: Final = re.compile(r"[vmd](115|110)@([^&#]*)", re.IGNORECASE)
_QUIZ: Final = re.compile(rf"#Q=\[([{KINDS}]?)\]\(([{KINDS}]?)\)([{KINDS}]*)")


class FumenError(ExportError):
    """The text is a sentence."""


def _library(module: str = "") -> ModuleType:
    try:
        return importlib.import_module("py_fumen_py" + module)
    except ImportError:
        raise FumenError('Fumen needs an extra package: run pip install ".[fumen]".') from None


# Reading


class _Page(NamedTuple):
    rows: list[str]
    """Top first. Right only on the first page, since the pages before are not played."""
    piece: str
    comment: str


def game_from_fumen(text: str, rules: str) -> Game:
    """A game with no gravity, on the first page's board, from a fumen or a link that holds one.

    Its pieces are those of the first page's quiz, or else each page's in turn; then random ones.
    """
    pages = _pages(text)
    try:
        first = next(pages)
        queue = first.piece + "".join(page.piece for page in pages)
    except (ValueError, IndexError, KeyError, StopIteration):
        raise FumenError("That fumen is damaged or cut short: copy all of it again.") from None
    hold = None
    if quiz := _QUIZ.match("".join(first.comment.split())):
        hold, queue = quiz[1] or None, quiz[2] + quiz[3]
    board = [row for row in first.rows if EMPTY in row]
    game = Game(rules, secrets.randbits(8 * SEED_BYTES), board=board, queue=queue, mode="zen")
    if game.over:
        raise FumenError("That fumen's board is too full for a piece to appear.")
    if game.rules.hold:
        game.hold = hold
    return game


def _pages(text: str) -> Iterator[_Page]:
    buffer, constant = _library(".fumen_buffer"), _library(".constant")
    if len(text) > _LONGEST:
        raise FumenError(f"That fumen is too long: the most is {_LONGEST:,} characters.")
    found = _DATA.search(unquote(text))
    if not found:
        raise FumenError(
            "That is not a fumen: give the text that starts with v115@, or a link that holds it."
        )
    sizes = constant.FieldConstants if found[1] == "115" else constant.FieldConstants110
    reader = buffer.FumenBufferReader(sizes, re.sub(r"[?\s]", "", found[2]))
    rows: list[str] = []
    while reader:
        field, _ = reader.read_field()
        rows = rows or field.string(False, with_garbage=False).replace("_", EMPTY).split()
        action = reader.read_action()
        comment = reader.read_comment() if action.comment else ""
        kind = action.operation.mino.name
        yield _Page(rows, kind if kind in KINDS else "", comment)


# Writing


def write_fumen(clip: Clip, file: BinaryIO, progress: Progress) -> None:
    """A page for each piece that one seat locked, with its hold and previews as a quiz."""
    fumen, collector = _library(), EventCollector(clip.replay)
    collector.run_to(clip.last)
    history = collector.histories[clip.seat or 0]
    placements = [placement for placement in history.placements if placement.tick >= clip.first]

    def pages() -> Iterator[Any]:
        for placement in placements:
            progress(placement.tick)
            yield _page(fumen, placement.spawn, placement.lock)
        if not placements:
            yield _page(fumen, history.spawn, None)

    file.write(fumen.encode(pages()).encode() + b"\n")


def _page(fumen: ModuleType, turn: Spawn, lock: Lock | None) -> Any:
    field = fumen.Field([row.replace(EMPTY, "_") for row in turn.well.rows(_HEIGHT)])
    quiz = f"#Q=[{turn.hold or ''}]({turn.queue[0]}){turn.queue[1:]}"
    return fumen.Page(field, _operation(fumen, lock) if lock else None, quiz)


def _operation(fumen: ModuleType, lock: Lock) -> Any:
    """The piece as fumen turns it, found by its cells. None if it is above fumen's field."""
    cells = sorted([column, BOTTOM_ROW - row] for row, column in lock.cells)
    turns = (fumen.Rotation[name] for name in ("SPAWN", "RIGHT", "REVERSE", "LEFT"))
    candidates = (
        fumen.Operation(fumen.Mino[lock.kind], turn, x, y) for turn in turns for x, y in cells
    )
    return next((it for it in candidates if sorted(it.shape()) == cells and it.is_inside()), None)
