"""The panel left of the board: the choice of exercise, its figures, and the hint's keys."""

from collections.abc import Callable
from functools import partial
from typing import Final

from tetris_client.controls.key_labels import key_label
from tetris_client.controls.keymap import Keymap
from tetris_client.settings import palette
from tetris_client.ui.boards.board import draw_piece
from tetris_client.ui.boards.key_hints import first_key
from tetris_client.ui.boards.suggestion import draw_keystrokes
from tetris_client.ui.kit.canvas import BODY, LARGE, SMALL, Rect
from tetris_client.ui.kit.menu import Control
from tetris_client.ui.kit.widgets import Widgets
from tetris_core.practice.exercise import Exercise
from tetris_core.practice.exercises import TITLES, Exercises
from tetris_core.translation import say, tr

_TONES: Final = {"plain": palette.TEXT, "good": palette.GOOD, "bad": palette.WARNING}
_PIECES_ACROSS: Final = 4


def draw_exercises(
    ui: Widgets, area: Rect, exercises: Exercises, keys: Keymap, choose: Callable[[str], None]
) -> float:
    """Returns the y below the last."""
    names, key, bottom = exercises.names, key_label(first_key(keys, "exercise")), area.y
    following = names[(names.index(exercises.name) + 1) % len(names)]
    for name, rect in zip(names, area.rows(32, gap=4), strict=False):
        chosen = name == exercises.name
        ui.frame(Control(name, rect, partial(choose, name)))
        if chosen:
            ui.canvas.box(rect, palette.ACCENT)
        ink = palette.GROUND if chosen else palette.TEXT
        title, fit = say(TITLES[name]), rect.width - 56
        ui.canvas.text(
            title, rect.x + 14, rect.centre_y, BODY, ink, bold=True, fit=fit, shrink=True
        )
        if name == following:
            x, y = rect.right - 12, rect.centre_y
            ui.canvas.text(key, x, y, SMALL, palette.MUTED, bold=True, align="right", fit=44)
        bottom = rect.bottom
    return bottom + 12


def draw_task(
    ui: Widgets,
    area: Rect,
    practice: Exercise,
    keys: Keymap,
    attempt: Callable[[Callable[[], None]], None],
) -> None:
    if variants := practice.variants:
        key = first_key(keys, "variant")
        rect = area._replace(height=34, width=area.width - ui.keycap_width(key) - 6)
        ui.choice(
            rect, "", tuple(variants.labels), variants.chosen,
            lambda code: attempt(partial(variants.choose, code)),
            lambda code: say(variants.labels[code]), id="variant",
        )  # fmt: skip
        ui.keycap(key, rect.right + 6, rect.centre_y)
        area = _below(area, rect.bottom + 8)
    ui.canvas.box(area, palette.DARK_GLASS, 16)
    area = area.inset(12)
    figures = practice.figures()
    for (label, value), rect in zip(figures, area.columns(len(figures), 2), strict=True):
        ui.canvas.text(
            say(label), rect.centre_x, rect.y + 8, SMALL, palette.MUTED, align="center",
            fit=rect.width, shrink=True,
        )  # fmt: skip
        ui.canvas.text(
            value, rect.centre_x, rect.y + 30, LARGE, bold=True, align="center",
            fit=rect.width, shrink=True,
        )  # fmt: skip
    area = _below(area, area.y + 54)
    if practice.shown_queue:
        area = _below(area, _draw_queue(ui, area, practice) + 6)
    _draw_words(ui, area, practice, keys)


def _draw_queue(ui: Widgets, area: Rect, practice: Exercise) -> float:
    ui.caption(tr("Pieces, in order"), area.x, area.y + 8, area.width)
    width, bottom = area.width / _PIECES_ACROSS, area.y
    for number, kind in enumerate(practice.shown_queue):
        row, column = divmod(number, _PIECES_ACROSS)
        slot = Rect(area.x + column * width, area.y + 18 + row * 38, width, 38)
        draw_piece(ui.canvas, practice.game.rules, kind, slot, 9)
        bottom = slot.bottom
    return bottom


def _draw_words(ui: Widgets, area: Rect, practice: Exercise, keys: Keymap) -> None:
    """The instructions give way to whatever there is to say about this piece."""
    hint, remark = practice.hint, practice.remark
    if practice.paused and not practice.waiting:  # A pause is for thinking, so no cell is covered.
        key = key_label(first_key(keys, "pause"))
        advice = tr("{key} to resume.", key=key) if key else ""
        area = _below(area, _draw_state(ui, area, tr("Paused"), advice) + 10)
    if hint and hint.follows and not hint.keys:
        key = key_label(first_key(keys, "undo"))
        advice = tr("The piece cannot get there now. {key} undoes.", key=key)
        ui.paragraph(advice, area, BODY, _TONES["bad"])
    elif remark:
        area = _below(area, ui.paragraph(say(remark.phrase), area, BODY, _TONES[remark.tone]) + 6)
    elif not (hint and hint.keys):
        area = _below(area, ui.paragraph(say(practice.instructions), area) + 10)
        if practice.waiting and practice.gravity and practice.game.active:
            _draw_state(ui, area, tr("Your turn"), tr("Any game key starts the clock."))
    if hint and hint.keys:
        draw_keystrokes(ui, area, hint.keys, keys)


def _draw_state(ui: Widgets, area: Rect, title: str, words: str) -> float:
    ui.canvas.text(title, area.x, area.y + 12, LARGE, palette.ACCENT, bold=True)
    return ui.paragraph(words, _below(area, area.y + 26))


def _below(area: Rect, y: float) -> Rect:
    return Rect(area.x, y, area.width, area.bottom - y)
