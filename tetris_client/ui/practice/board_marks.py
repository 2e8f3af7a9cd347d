"""What practice adds to the well itself: the hint, the line to stay under, notices and painting."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from math import floor

from tetris_client.controls.key_labels import key_label
from tetris_client.controls.keymap import Keymap
from tetris_client.settings import palette
from tetris_client.settings.palette import Palette
from tetris_client.ui.boards.board import WellPosition
from tetris_client.ui.boards.key_hints import first_key
from tetris_client.ui.boards.suggestion import draw_suggestion
from tetris_client.ui.kit.canvas import BODY, FIGURE, SMALL, Rect
from tetris_client.ui.kit.menu import Control, Pointer
from tetris_client.ui.kit.widgets import Widgets
from tetris_core.engine.pieces import Cells, Coord
from tetris_core.engine.units import COLUMNS, VISIBLE_ROWS
from tetris_core.practice.exercise import Exercise
from tetris_core.practice.free_play import FreePlay
from tetris_core.translation import tr


def draw_marks(
    ui: Widgets, position: WellPosition, practice: Exercise, colours: Palette, keys: Keymap
) -> None:
    canvas, game, hint = ui.canvas, practice.game, practice.hint
    canvas.new_layer()
    if practice.goal_rows:
        line = position.at(VISIBLE_ROWS - practice.goal_rows, 0, 0, COLUMNS)
        canvas.box(line.inset(0, -1), palette.GOLD, 1, alpha=0.8)
    if hint:
        for number, (kind, cells) in enumerate(hint.later, 2):
            draw_suggestion(canvas, position, cells, colours.cells[kind], edge=None)
            _number(ui, position, cells, number)
        if hint.later:
            _number(ui, position, hint.cells, 1)
        draw_suggestion(canvas, position, hint.cells, colours.cells[hint.kind])
    if game.over:
        title = tr("Topped out") if game.outcome == "topped_out" else tr("Finished")
        undo, again = (key_label(first_key(keys, tool)) for tool in ("undo", "again"))
        advice = tr("{undo_key} to undo, {again_key} to try again", undo_key=undo, again_key=again)
        _draw_notice(ui, position, title, advice)


def _number(ui: Widgets, position: WellPosition, cells: Cells, number: int) -> None:
    """A piece that lies across a row which has cleared by its turn has the number on each part."""
    parts = [cells[0], *(cell for above, cell in pairwise(cells) if cell[0] > above[0] + 1)]
    for rect in (position.at(*cell) for cell in parts):
        ui.canvas.text(str(number), rect.centre_x, rect.centre_y, SMALL, bold=True, align="center")


def _draw_notice(ui: Widgets, position: WellPosition, title: str, line: str) -> None:
    canvas, well = ui.canvas, position.cells
    rect = Rect(well.x + 12, well.y + well.height * 0.3, well.width - 24, 78)
    canvas.new_layer()
    canvas.box(rect, palette.RAISED, border=palette.ACCENT)
    canvas.text(title, rect.centre_x, rect.y + 26, FIGURE, bold=True, align="center")
    fit = rect.width - 16
    canvas.text(line, rect.centre_x, rect.y + 55, BODY, align="center", fit=fit, shrink=True)


def add_painting(
    ui: Widgets,
    position: WellPosition,
    play: FreePlay,
    attempt: Callable[[Callable[[], None]], None],
) -> None:
    def paint(pointer: Pointer) -> None:
        row, column = (
            (pointer.y - position.y) / position.cell,
            (pointer.x - position.x) / position.cell,
        )
        cell = Coord(floor(row), floor(column))
        if pointer.dragged:
            attempt(partial(play.continue_stroke, cell))
        else:
            attempt(partial(play.begin_stroke, cell, erase=pointer.button == "right"))

    # The margin keeps a press on the very edge from being rounded to a cell outside.
    ui.menu.add(Control("board", position.cells.inset(0.01), mouse=paint))
