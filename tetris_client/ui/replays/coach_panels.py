"""The review beside the board: the list of mistakes, and what is wrong with one of them."""

from collections.abc import Callable
from functools import partial
from typing import Final

from tetris_client.controls.keymap import Keymap
from tetris_client.settings import palette
from tetris_client.settings.palette import MUTED, TEXT
from tetris_client.ui.boards.board import WellPosition
from tetris_client.ui.boards.suggestion import draw_keystrokes, draw_suggestion
from tetris_client.ui.kit.canvas import BODY, FIGURE, LARGE, SMALL, Canvas, Rect
from tetris_client.ui.kit.menu import Control
from tetris_client.ui.kit.scroller import Scroller
from tetris_client.ui.kit.widgets import Widgets
from tetris_client.ui.replays.coach import Coach
from tetris_core.engine.clock_text import clock_text
from tetris_core.review.mistakes import Mistake
from tetris_core.translation import LazyText, say, tr
from tetris_core.words.review import summary

GRADE_COLOURS: Final = {"mistake": palette.WARNING, "blunder": palette.DANGER}
_HEADLINES: Final = {"mistake": LazyText("Mistake −{loss}"), "blunder": LazyText("Blunder −{loss}")}
_ROW_HEIGHT: Final = 42


def draw_placements(canvas: Canvas, position: WellPosition, mistake: Mistake) -> None:
    canvas.new_layer()
    draw_suggestion(canvas, position, mistake.played.cells, palette.DANGER, edge=None)
    draw_suggestion(canvas, position, mistake.better.cells, palette.GOOD)


class MistakeList:
    def __init__(self, coach: Coach) -> None:
        self.scroller = Scroller()
        self._coach = coach
        self._shown: Mistake | None = None

    def draw(self, ui: Widgets, rect: Rect, pieces: int) -> None:
        """`pieces` is how many there are to review, as far as is known."""
        coach, canvas, area = self._coach, ui.canvas, ui.panel(rect, tr("Review"))
        review, mistakes, current = coach.review, coach.mistakes, coach.current
        if review is None:
            return
        top = Rect(area.x + 8, area.y - 6, area.width - 12, 44)
        if review.running:
            share = review.judged / max(1, pieces, review.judged)
            canvas.text(
                tr("Reviewing… {percent}%", percent=round(100 * share)),
                top.x,
                top.y + 11,
                fit=top.width,
            )
            ui.bar(top._replace(y=top.y + 28, height=6), share)
        else:
            ui.paragraph(say(summary(mistakes, review.judged)), top, BODY, TEXT)
        if current and current is not self._shown:
            at, scroller = mistakes.index(current), self.scroller
            scroller.top = max(min(scroller.top, at), at - scroller.visible + 1)
        self._shown = current
        rows = Rect(area.x, top.bottom + 4, area.width, area.bottom - top.bottom - 4)
        for index, row in self.scroller.rows(ui, rows, len(mistakes), _ROW_HEIGHT, gap=2):
            mistake = mistakes[index]
            hovered = ui.menu.add(Control(f"mistake {index}", row, partial(coach.go_to, mistake)))
            if hovered or mistake is current:
                border = palette.ACCENT if mistake is current else None
                canvas.box(row, palette.GLASS, 8, border=border)
            inner, colour = row.inset(8, 0), GRADE_COLOURS[mistake.grade]
            canvas.text(_headline(mistake), inner.x, row.y + 13, SMALL, colour, bold=True)
            time = clock_text(mistake.tick)
            canvas.text(time, inner.right, row.y + 13, SMALL, MUTED, align="right")
            canvas.text(say(mistake.reason), inner.x, row.y + 29, SMALL, fit=inner.width)


def _headline(mistake: Mistake) -> str:
    return _HEADLINES[mistake.grade](loss=f"{mistake.loss:.1f}")


def draw_verdict(
    ui: Widgets, rect: Rect, coach: Coach, keymap: Keymap, try_again: Callable[[], None]
) -> None:
    mistake, mistakes, canvas = coach.current, coach.mistakes, ui.canvas
    caption = tr("Coach")
    if mistake:
        caption = tr(
            "{number} of {total} · piece {piece}",
            number=mistakes.index(mistake) + 1,
            total=len(mistakes),
            piece=mistake.piece + 1,
        )
    area = ui.panel(rect, caption).inset(8, 0)
    steps = Rect(area.x, area.bottom - 38, area.width, 32)
    buttons: list[tuple[str, str, Callable[[], None]]] = [
        ("previous", tr("‹ Prev"), partial(coach.step, -1)),
        ("worst", tr("Worst"), coach.step_worst),
        ("next", tr("Next ›"), partial(coach.step, 1)),
    ]
    for column, (id, label, act) in zip(steps.columns(3, gap=4), buttons, strict=True):
        ui.button(column, label, act if mistakes or coach.running else None, id=id)
    if mistake is None:
        ui.paragraph(_without_a_mistake(coach), area._replace(height=200))
        return
    colour = GRADE_COLOURS[mistake.grade]
    canvas.text(_headline(mistake), area.x, area.y + 10, FIGURE, colour, bold=True, fit=area.width)
    _draw_key(
        canvas,
        tr("Played: the {piece}", piece=mistake.played.kind),
        area,
        area.y + 44,
        better=False,
    )
    y = (
        ui.paragraph(say(mistake.reason), Rect(area.x, area.y + 58, area.width, 104), LARGE, TEXT)
        + 24
    )
    _draw_key(canvas, tr("Better: the {piece}", piece=mistake.better.kind), area, y, better=True)
    again = steps._replace(y=steps.y - 52, height=44)
    keys = Rect(area.x, y + 16, area.width, again.y - y - 22)
    draw_keystrokes(ui, keys, mistake.better.keys, keymap)
    ui.button(again, tr("Try again"), try_again, "T", id="again", primary=True)


def _draw_key(canvas: Canvas, text: str, area: Rect, y: float, *, better: bool) -> None:
    """A heading, after a cell that looks as its placement does on the board."""
    colour, edge = (palette.GOOD, TEXT) if better else (palette.DANGER, None)
    draw_suggestion(canvas, WellPosition(area.x + 1, y - 7, 14), ((0, 0),), colour, edge)
    canvas.text(text, area.x + 24, y, BODY, MUTED, bold=True, fit=area.width - 24)


def _without_a_mistake(coach: Coach) -> str:
    if coach.review and coach.review.problem:
        return tr(
            "{problem} Close the review and open it to try again.", problem=coach.review.problem
        )
    if coach.mistakes:
        return tr("Go to a mistake to see a better move, and to try it again.")
    if coach.running:
        return tr("Looking at each piece, with only what the player could see.")
    return tr("No placement lost enough to mark. Well played.")
