"""Buttons, sliders and the other pieces that screens are made of."""

from collections.abc import Callable, Sequence
from typing import Final, TypeVar

from tetris_client import palette
from tetris_client.palette import ACCENT, LINE, MUTED, PANEL, RAISED, TEXT, Colour
from tetris_client.ui.kit.canvas import BODY, FIGURE, LARGE, SMALL, Align, Canvas, Rect
from tetris_client.ui.kit.menu import Control, Menu

_ARROWS: Final = {"Left": "←", "Right": "→", "Up": "↑", "Down": "↓"}
_PAD: Final = 18

_T = TypeVar("_T")


def key_symbol(key: str) -> str:
    return _ARROWS.get(key, key)


class Widgets:
    """Draws on one frame's canvas, and lists what can be used in the screen's menu."""

    def __init__(self, canvas: Canvas, menu: Menu) -> None:
        self.canvas = canvas
        self.menu = menu

    def header(self, title: str, detail: str = "", right: str = "", alert: bool = False) -> None:
        canvas, room = self.canvas, self.canvas.width / 2 - 32 - 80
        width = canvas.text(title, 32, 34, LARGE, bold=True, fit=room * (0.6 if detail else 1))
        canvas.text(detail, 44 + width, 35, BODY, MUTED, fit=room - width - 12)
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
        return max(24, self.canvas.text_width(key, SMALL, True) + 16)

    def keycap(self, key: str, x: float, y: float, colour: Colour = TEXT) -> float:
        rect = Rect(x, y - 11, self.keycap_width(key), 22)
        self.canvas.box(rect, PANEL, 5, border=LINE if colour in (TEXT, MUTED) else colour)
        self.canvas.text(key, rect.centre_x, y, SMALL, colour, bold=True, align="center")
        return rect.width

    def caption(self, text: str, x: float, y: float, fit: float, align: Align = "left") -> None:
        self.canvas.text(text.upper(), x, y, SMALL, MUTED, bold=True, align=align, fit=fit)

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
        self.canvas.box(rect, LINE, rect.height)
        if share > 0:
            width = max(rect.height, rect.width * min(1, share))
            self.canvas.box(rect._replace(width=width), colour, rect.height)

    def dialog(self, width: float, height: float, dim: float = 0.72) -> Rect:
        """A panel over a dimmed screen, whose controls stop working. Returns its inside."""
        self.menu.clear()
        self.canvas.dim(dim)
        rect = self.canvas.centred(width, (720 - height) / 2, height)
        self.canvas.box(rect, PANEL, 16, border=LINE)
        return rect.inset(28, 24)

    def frame(self, control: Control) -> bool:
        """The box of a control. Returns whether it has the focus."""
        focused = self.menu.add(control)
        fill, border = (RAISED, ACCENT) if focused else (PANEL, LINE)
        self.canvas.box(control.rect, fill, 10, border=border)
        return focused

    def button(
        self,
        rect: Rect,
        label: str,
        activate: Callable[[], None] | None,
        shortcut: str = "",
        *,
        id: str = "",
        primary: bool = False,
    ) -> None:
        """With no `activate`, it is greyed out."""
        canvas, ink, faint = self.canvas, TEXT, MUTED
        control = Control(id or label, rect, activate, shortcut=shortcut)
        if activate is None:
            canvas.box(rect, None, 10, border=LINE)
            ink, shortcut = MUTED, ""
        elif primary:
            if self.menu.add(control):
                canvas.box(rect.inset(-4), None, 14, border=TEXT, thickness=1.5)
            canvas.box(rect, ACCENT, 10)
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
        show: Callable[[_T], str] = lambda option: str(option).capitalize(),
        shortcut: str = "",
        id: str = "",
    ) -> None:
        """One of several, stepped through with Left and Right. With no `choose`, it only shows."""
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
            control = Control(id or label, rect, adjust=step, point=point, shortcut=shortcut)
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
        self, rect: Rect, label: str, on: bool, choose: Callable[[bool], None] | None
    ) -> None:
        self.choice(rect, label, (False, True), on, choose, lambda on: "On" if on else "Off")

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

        def add(more: str) -> None:
            edit((text + "".join(filter(str.isprintable, more)))[:most])

        control = Control(
            id, rect, enter, erase=lambda: edit(text[:-1]), type=add, shortcut=shortcut
        )
        focused = self.menu.add(control)
        canvas, inner = self.canvas, rect.inset(14, 0)
        canvas.box(rect, palette.WELL, 10, border=ACCENT if focused else LINE)
        shown = "•" * len(text) if secret else text
        while shown and canvas.text_width(shown) > inner.width - 4:
            shown = shown[1:]
        width = canvas.text(shown, inner.x, rect.centre_y)
        if not text:
            canvas.text(hint, inner.x + 5, rect.centre_y, BODY, MUTED, fit=inner.width - 5)
        if focused:
            canvas.box(Rect(inner.x + width + 1, rect.centre_y - 9, 1.5, 18), ACCENT, 0)
