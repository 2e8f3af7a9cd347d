"""Buttons, sliders and the other pieces that screens are made of."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Final, NamedTuple, TypeVar

from tetris_client.controls.key_labels import key_label
from tetris_client.settings import palette
from tetris_client.settings.palette import (
    ACCENT,
    GLASS,
    LINE,
    MUTED,
    PANEL,
    RAISED_GLASS,
    TEXT,
    Colour,
)
from tetris_client.ui.kit.badges import shape_and_colour
from tetris_client.ui.kit.canvas import BODY, FIGURE, LARGE, SMALL, Align, Canvas, Rect
from tetris_client.ui.kit.menu import Control, Menu
from tetris_client.ui.kit.text_field import TextField
from tetris_core.translation import tr
from tetris_core.words.options import on_or_off

_PAD: Final = 18
_EMPTY_PICTURE: Final = ("l......oo", "l.ttt..oo", "ll.t.iiii")
_DIALOG_TINT: Final = (*palette.VIOLET, 0.16)

_T = TypeVar("_T")
_Id = TypeVar("_Id", bound=str)


class Button(NamedTuple):
    """One of a list of buttons that is made before it is laid out."""

    id: str
    label: str
    activate: Callable[[], None] | None
    shortcut: str

    def draw(self, ui: "Widgets", rect: Rect, primary: bool = False) -> None:
        ui.button(rect, self.label, self.activate, self.shortcut, id=self.id, primary=primary)


class Widgets:
    """Draws on one frame's canvas, and lists what can be used in the screen's menu.

    Each control has an `id`, by which the focus finds it again in the next frame. An id is never
    made from a label, which changes with the language. Keys are given by name.
    """

    def __init__(self, canvas: Canvas, menu: Menu, badges: Mapping[str, str] | None = None) -> None:
        self.canvas = canvas
        self.menu = menu
        self._badges = badges or {}

    def header(self, title: str, detail: str = "", right: str = "", alert: bool = False) -> None:
        canvas, room = self.canvas, self.canvas.width / 2 - 32 - 80
        fit = room * (0.6 if detail else 1)
        width = canvas.text(title, 32, 34, FIGURE, bold=True, fit=fit, shrink=True)
        canvas.text(detail, 44 + width, 37, BODY, MUTED, fit=room - width - 12)
        colour = palette.WARNING if alert else MUTED
        canvas.text(right, canvas.width - 32, 35, BODY, colour, align="right", fit=room)

    def footer(self, hints: Sequence[tuple[str, str]]) -> None:
        """Keys and what they do, along the bottom. Those that do not fit are left off the end."""
        canvas = self.canvas
        widths = [self.keycap_width(key) + canvas.text_width(what) + 28 for key, what in hints]
        while sum(widths) > canvas.width - 12:
            widths.pop()
        x = (canvas.width - sum(widths) + 20) / 2
        for (key, what), width in zip(hints, widths, strict=False):
            canvas.text(what, x + self.keycap(key, x, 696) + 8, 696, BODY, MUTED)
            x += width

    def keycap_width(self, key: str) -> float:
        return max(24, self.canvas.text_width(key_label(key), SMALL, True) + 16)

    def keycap(self, key: str, x: float, y: float, colour: Colour = TEXT) -> float:
        rect = Rect(x, y - 11, self.keycap_width(key), 22)
        self.canvas.box(rect, GLASS, 6, border=None if colour in (TEXT, MUTED) else colour)
        self.canvas.text(key_label(key), rect.centre_x, y, SMALL, colour, bold=True, align="center")
        return rect.width

    def caption(self, text: str, x: float, y: float, fit: float, align: Align = "left") -> None:
        self.canvas.text(text.upper(), x, y, SMALL, MUTED, bold=True, align=align, fit=fit)

    def badge(
        self, name: str, x: float, y: float, side: float = 28, alpha: float = 1, chosen: str = ""
    ) -> None:
        """A player's badge, about a point."""
        shape, colour = shape_and_colour(name, chosen or self._badges.get(name, ""))
        self.canvas.piece(shape, x, y, side, colour=colour, plate=True, alpha=alpha)

    def player(
        self,
        name: str,
        x: float,
        y: float,
        size: int = BODY,
        colour: Colour = TEXT,
        *,
        fit: float,
        align: Align = "left",
        text: str | None = None,
        faint: bool = False,
        chosen: str = "",
    ) -> float:
        """A badge, and after it the name or some other `text`. Returns the width of the two."""
        side, text = size * 1.6, name if text is None else text
        lead = side + size * 0.45
        if align != "left":
            width = min(fit, lead + self.canvas.text_width(text, size, True))
            x -= width if align == "right" else width / 2
        self.badge(name, x + side / 2, y, side, 0.45 if faint else 1, chosen)
        return lead + self.canvas.text(text, x + lead, y, size, colour, bold=True, fit=fit - lead)

    def picture(self, area: Rect, rows: Sequence[str], most: float = 30) -> None:
        """Rows of cells by their letters, as large as fits. A dot is empty, lower case a ghost."""
        columns = max(map(len, rows))
        cell = self.canvas.whole_pixels(min(most, area.width / columns, area.height / len(rows)))
        x, y = area.centre_x - cell * columns / 2, area.centre_y - cell * len(rows) / 2
        self.canvas.grid(x, y, cell, columns, "".join(r.ljust(columns, ".") for r in rows).encode())

    def figure(
        self,
        caption: str,
        value: str,
        x: float,
        y: float,
        fit: float,
        size: int = FIGURE,
        colour: Colour = TEXT,
        align: Align = "left",
    ) -> None:
        """A caption at `y`, and a number under it."""
        self.caption(caption, x, y, fit, align)
        self.canvas.text(
            value,
            x,
            y + 11 + size * 0.56,
            size,
            colour,
            bold=True,
            align=align,
            fit=fit,
            shrink=True,
        )

    def paragraph(
        self, text: str, rect: Rect, size: int = BODY, colour: Colour = MUTED, align: Align = "left"
    ) -> float:
        """As many lines as fit. Returns the y below them."""
        step = size * 1.4
        lines = self.canvas.wrap(text, rect.width, size)
        most = max(1, int(rect.height / step))
        lines[most - 1 :] = [" ".join(lines[most - 1 :])] if len(lines) >= most else []
        x = rect.centre_x if align == "center" else rect.x
        for number, line in enumerate(lines):
            y = rect.y + (number + 0.5) * step
            self.canvas.text(line, x, y, size, colour, align=align, fit=rect.width)
        return rect.y + len(lines) * step

    def bar(self, rect: Rect, share: float, colour: Colour = ACCENT) -> None:
        self.canvas.box(rect, RAISED_GLASS, rect.height)
        if share > 0:
            width = max(rect.height, rect.width * min(1, share))
            self.canvas.box(rect._replace(width=width), colour, rect.height)

    def panel(self, rect: Rect, caption: str) -> Rect:
        """A dark panel for a list. Returns the space under its caption."""
        self.canvas.box(rect, palette.DARK_GLASS, 16)
        self.caption(caption, rect.x + 18, rect.y + 22, rect.width - 36)
        return Rect(rect.x + 10, rect.y + 42, rect.width - 22, rect.height - 50)

    def nothing_here(self, area: Rect, words: str) -> float:
        """In place of an empty list. Returns the y below the words."""
        y = area.y + area.height * 0.3
        self.picture(Rect(area.x, y - 45, area.width, 90), _EMPTY_PICTURE)
        self.canvas.text(
            words, area.centre_x, y + 80, LARGE, bold=True, align="center", fit=area.width,
            shrink=True,
        )  # fmt: skip
        return y + 100

    def dialog(self, width: float, height: float, dim: float = 0.72) -> Rect:
        """A panel over a dimmed screen, whose controls stop working. Returns its inside."""
        self.menu.clear()
        self.canvas.dim(dim)
        rect = self.canvas.centred(width, (720 - height) / 2, height)
        self.canvas.box(rect, PANEL, 20, border=LINE)
        self.canvas.box(rect._replace(height=min(height, 150)), _DIALOG_TINT, 20, fade=1)
        return rect.inset(28, 24)

    def frame(self, control: Control) -> bool:
        """The box of a control. Returns whether the control has the focus."""
        focused = self.menu.add(control)
        fill, border = (RAISED_GLASS, ACCENT) if focused else (GLASS, None)
        self.canvas.box(control.rect, fill, border=border, thickness=2)
        return focused

    def card(
        self,
        rect: Rect,
        title: str,
        detail: str,
        picture: Sequence[str],
        activate: Callable[[], None] | None,
        shortcut: str = "",
        *,
        id: str,
        colour: Colour = ACCENT,
    ) -> None:
        """A large choice. The picture is above the words, or beside them on a wide card.

        With no `activate`, the card is greyed out.
        """
        canvas = self.canvas
        control = Control(id, rect, activate, shortcut=shortcut)
        focused = activate is not None and self.menu.add(control)
        colour = colour if activate else LINE
        if focused:
            canvas.box(rect, colour, 18, alpha=0.4, blur=16)
        canvas.box(rect, PANEL, 18)
        canvas.box(
            rect, (*colour, 0.26 if focused else 0.15), 18, fade=0.8,
            border=colour if focused else None, thickness=3,
        )  # fmt: skip
        beside = rect.width >= 2 * rect.height
        inner = rect.inset(min(18, rect.height / 8))
        align: Align = "left" if beside else "center"
        left = min(inner.height * 1.2, inner.width * 0.3) + 16 if beside else 0
        width = inner.width - left
        size = FIGURE if rect.height >= 90 else LARGE
        most = int((inner.height - size * 1.4) / (BODY * 1.4)) if beside else 2
        lines = min(most, len(canvas.wrap(detail, width))) if beside else most
        height = size * 1.4 + bool(detail) * lines * BODY * 1.4
        top = inner.centre_y - height / 2 if beside else inner.bottom - height
        if beside:
            self.picture(inner._replace(width=left - 16), picture)
        else:
            self.picture(Rect(inner.x, inner.y + 14, width, top - inner.y - 24), picture)
        key = self.keycap_width(shortcut) if shortcut and activate else 0
        if key:
            self.keycap(shortcut, rect.right - 12 - key, rect.y + 23)
        canvas.text(
            title, inner.x + left if beside else inner.centre_x, top + size * 0.6, size,
            TEXT if activate else MUTED, bold=True, align=align, fit=width - key * beside,
            shrink=True,
        )  # fmt: skip
        if detail and lines:
            words = Rect(inner.x + left, top + size * 1.4, width, lines * BODY * 1.4 + 0.1)
            self.paragraph(detail, words, BODY, TEXT if focused else MUTED, align)

    def button(
        self,
        rect: Rect,
        label: str,
        activate: Callable[[], None] | None,
        shortcut: str = "",
        *,
        id: str,
        primary: bool = False,
    ) -> None:
        """With no `activate`, the button is greyed out."""
        canvas, ink, faint = self.canvas, TEXT, MUTED
        control = Control(id, rect, activate, shortcut=shortcut)
        shortcut = key_label(shortcut)
        if activate is None:
            canvas.box(rect, None, border=LINE)
            ink, shortcut = MUTED, ""
        elif primary:
            if self.menu.add(control):
                canvas.box(rect.inset(-4), None, 16, border=TEXT, thickness=2)
            canvas.box(rect, ACCENT)
            ink = faint = palette.GROUND
        else:
            self.frame(control)
        size = LARGE if primary and rect.height > 50 else BODY
        needed = canvas.text_width(label, size, True) + canvas.text_width(shortcut, SMALL, True)
        pad = max(10, min(_PAD, (rect.width - needed - 8) / 2))
        room, y = rect.width - 2 * pad, rect.centre_y
        if rect.width > 300 or (shortcut and needed + 6 <= room):
            room -= canvas.text(
                shortcut, rect.right - pad, y, SMALL, faint, bold=True, align="right"
            )
            canvas.text(label, rect.x + pad, y, size, ink, bold=True, fit=room - 6)
        else:
            fit = rect.width - 12
            canvas.text(
                label, rect.centre_x, y, size, ink, bold=True, align="center", fit=fit, shrink=True
            )

    def choice(
        self,
        rect: Rect,
        label: str,
        options: Sequence[_T],
        value: _T,
        choose: Callable[[_T], None] | None,
        show: Callable[[_T], str] = str,
        shortcut: str = "",
        *,
        id: str,
    ) -> None:
        """One of several, stepped through with Left and Right. Without `choose`, it is fixed."""
        canvas, y = self.canvas, rect.centre_y
        inner = rect.inset(_PAD if label else 12, 0)
        label_width = canvas.text(label, inner.x, y, BODY, MUTED, fit=inner.width * 0.6)
        taken = label_width + (12 if label else 0) + (44 if shortcut else 0)
        width = min(176, inner.width - taken)
        middle = inner.right - width / 2

        def step(by: int) -> None:
            if choose:
                at = options.index(value) if value in options else -1
                choose(options[(at + by) % len(options)])

        def point(x: float) -> None:
            step(-1 if abs(x - (middle - width / 2)) < _PAD + 4 else 1)

        if choose:
            control = Control(id, rect, adjust=step, point=point, shortcut=shortcut)
            colour = ACCENT if self.frame(control) else MUTED
            canvas.text("‹", middle - width / 2, y - 1, LARGE, colour, bold=True)
            canvas.text("›", middle + width / 2, y - 1, LARGE, colour, bold=True, align="right")
        else:
            canvas.box(rect)
        if shortcut:
            self.keycap(shortcut, inner.x + label_width + 10, y)
        canvas.text(
            show(value), middle, y, BODY, bold=True, align="center", fit=width - 24, shrink=True
        )

    def switch(
        self, rect: Rect, label: str, on: bool, choose: Callable[[bool], None] | None, *, id: str
    ) -> None:
        self.choice(rect, label, (False, True), on, choose, on_or_off, id=id)

    def tabs(
        self,
        row: Rect,
        labels: Mapping[_Id, Callable[[], str]],
        chosen: _Id,
        show: Callable[[_Id], None],
        back: Callable[[], None],
    ) -> None:
        """A numbered button for each page of a screen, by id, and then Back."""
        *rects, last = row.columns(len(labels) + 1)
        for number, (rect, (id, label)) in enumerate(zip(rects, labels.items(), strict=True), 1):
            self.button(rect, label(), partial(show, id), str(number), id=id, primary=id == chosen)
        self.button(last, tr("Back"), back, "Esc", id="back")

    def slider(
        self,
        control: Control,
        track: Rect,
        span: tuple[int, int],
        value: float,
        choose: Callable[[int], None],
        reach: float = 0,
    ) -> None:
        """Make a control a slider, and draw its track. `reach` is a second, dimmer value."""
        low, high = span

        def share(of: float) -> float:
            return min(1, max(0, (of - low) / (high - low)))

        def clamped(number: float) -> None:
            choose(min(high, max(low, round(number))))

        control.adjust = lambda by: clamped(value + by)
        control.point = lambda x: clamped(low + (x - track.x) / track.width * (high - low))
        control.drags = True
        self.bar(track, share(reach), palette.mixed(ACCENT, LINE, 0.55))
        x = track.x + track.width * share(value)
        self.canvas.box(track._replace(width=x - track.x), ACCENT, track.height)
        self.canvas.box(Rect(x - 9, track.centre_y - 9, 18, 18), TEXT, 9)

    def field(
        self,
        rect: Rect,
        id: str,
        text: str,
        edit: Callable[[str], None],
        *,
        hint: str = "",
        most: int = 200,
        enter: Callable[[], None] | None = None,
        secret: bool = False,
        shortcut: str = "",
    ) -> None:
        """A line of text to type or paste into."""
        canvas, inner, editor = self.canvas, rect.inset(14, 0), self.menu.editors[id]
        editor.attach(text, edit, most, secret)
        field = TextField(canvas, inner, editor, secret)
        control = Control(
            id, rect, enter, mouse=field.on_mouse, erase=editor.erase, editor=editor,
            shortcut=shortcut,
        )  # fmt: skip
        focused = self.menu.add(control)
        canvas.box(rect, palette.DARK_GLASS, border=ACCENT if focused else LINE)
        field.draw(focused)
        if not text:
            canvas.text(hint, inner.x + 5, rect.centre_y, BODY, MUTED, fit=inner.width - 5)
