"""A room's options and settings on one screen. The host changes them, and everyone can look."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, Final

from tetris_client.settings import palette
from tetris_client.ui.app import Screen
from tetris_client.ui.client.client import Client
from tetris_client.ui.kit.canvas import BODY, LARGE, SMALL, Rect
from tetris_client.ui.kit.menu import Control, menu_key
from tetris_client.ui.kit.widgets import Widgets
from tetris_client.ui.screens.eligibility import describe_eligibility
from tetris_client.ui.screens.game_choices import draw_rules_choice
from tetris_client.ui.screens.prompt import Field, PromptScreen
from tetris_client.ui.screens.room.presets import PresetsScreen
from tetris_core.engine.modes import mode_named
from tetris_core.engine.options import OPTIONS, Option
from tetris_core.engine.rules import RULE_SETS
from tetris_core.engine.units import TICKS_PER_SECOND
from tetris_core.protocol.events import RoomState
from tetris_core.protocol.names import printable
from tetris_core.translation import tr, tr_context
from tetris_core.words.games import rules_title
from tetris_core.words.options import (
    CHANGE_PASSWORD,
    NO_PASSWORD_HINT,
    OPTION_ITEMS,
    RESET_OPTIONS,
    ROOM_ITEMS,
    ROOM_PASSWORD,
    SET_PASSWORD,
    MenuItem,
    option_label,
)
from tetris_core.words.rooms import describe_count

_CHANGEABLE_IN_A_MATCH: Final = ("auto_start", "hold_start", "guest_bots")
_NOT_IN_A_PARTY: Final = ("win_by_two", "ranked")
_OF_PIECES: Final = [option for option in OPTIONS.values() if not option.any_rules]
_OF_GARBAGE: Final = [option for option in OPTIONS.values() if option.any_rules]
_ROW_HEIGHT: Final = 52
_VALUE_WIDTH: Final = 124


class RoomOptionsScreen(Screen):
    def __init__(self, client: Client) -> None:
        super().__init__(client.app)
        self._client = client
        self._help = ""

    def key_down(self, key: str, now: float) -> None:
        """Left and Right change values, so Up and Down must lead through every column."""
        ids, name = [control.id for control in self.menu.controls], menu_key(key)
        if name in ("Up", "Down") and self.menu.focus in ids:
            at = ids.index(self.menu.focus) + (1 if name == "Down" else -1)
            self.menu.focus = ids[at % len(ids)]
        elif name == "Tab" and (focused := self.menu.focused):
            self._next_column(focused.rect)
        else:
            super().key_down(key, now)

    def _next_column(self, start: Rect) -> None:
        in_line = [control for control in self.menu.controls if control.rect.y == start.y]
        in_line.sort(key=lambda control: (control.rect.x <= start.x, control.rect.x))
        self.menu.focus = in_line[0].id

    def _set_option(self, name: str, value: Any) -> None:
        if room := self._client.rooms.room:
            # Left unset, the usual length of a party mode does not go on to limit a battle.
            if name == "time_limit" and value == _usual_seconds(room):
                value = 0
            self._client.rooms.set_options(room.rules, {**room.options, name: value})

    def _set_setting(self, name: str, value: Any) -> None:
        self._client.rooms.configure(**{name: value})

    def _open_presets(self) -> None:
        self.app.open(PresetsScreen(self._client))

    def _ask_password(self) -> None:
        fields = [Field(NO_PASSWORD_HINT(), secret=True)]
        submit = partial(self._set_setting, "password")
        self.app.open(
            PromptScreen(self.app, ROOM_PASSWORD(), fields, tr_context("a verb", "Set"), submit)
        )

    def draw(self, ui: Widgets) -> None:
        canvas, rooms = ui.canvas, self._client.rooms
        room = rooms.room
        if room is None:
            return
        area = canvas.centred(min(1220, canvas.width - 64), 66, 600)
        ui.header(tr("Options"), printable(room.name), self._who_may_change(room))
        self._help = ""
        rules, *buttons = area._replace(height=44).columns(3, gap=14)
        self._draw_rules(ui, rules, room)
        pieces, garbage, settings = Rect(area.x, area.y + 66, area.width, 0).columns(3, gap=14)
        self._draw_options(ui, pieces, tr("Pieces and attack"), _OF_PIECES, room)
        self._draw_options(ui, garbage, tr("Garbage and time"), _OF_GARBAGE, room)
        self._draw_settings(ui, settings, room)
        self._draw_buttons(ui, buttons[0], buttons[1], room)
        canvas.text(
            self._help, area.centre_x, 588, BODY, align="center", fit=area.width, shrink=True
        )
        ranked, colour = describe_eligibility(room.eligibility)
        canvas.text(ranked, area.centre_x, 622, BODY, colour, align="center", fit=area.width)
        count = describe_count(room, self._client.session.clock.read(self.app.now))
        canvas.text(count, area.centre_x, 652, LARGE, palette.ACCENT, bold=True, align="center")
        changes = [("← →", tr("change")), ("Backspace", tr("reset"))] * rooms.is_host
        ui.footer(
            [("↑ ↓", tr("choose")), ("Tab", tr("next column")), *changes, ("Esc", tr("back"))]
        )

    def _who_may_change(self, room: RoomState) -> str:
        if not room.host:
            return tr("The organiser runs this room")
        if not self._client.rooms.is_host:
            return tr("{name} is the host", name=printable(room.host))
        return tr("Most wait for the match's end") if room.playing else tr("You are the host")

    def _may_change_terms(self, room: RoomState) -> bool:
        return self._client.rooms.is_host and not room.playing

    def _draw_rules(self, ui: Widgets, rect: Rect, room: RoomState) -> None:
        choose = partial(self._client.rooms.set_options, options=room.options)
        may_change = self._may_change_terms(room)
        draw_rules_choice(ui, rect, room.rules, choose if may_change else None, shortcut="")

    def _draw_buttons(self, ui: Widgets, middle: Rect, last: Rect, room: RoomState) -> None:
        reset = partial(self._client.rooms.set_options, room.rules, {})
        may_reset = room.options and self._may_change_terms(room)
        ui.button(middle, RESET_OPTIONS(), reset if may_reset else None, "X", id="reset")
        presets, back = last.columns(2)
        ui.button(presets, tr("Presets"), self._open_presets, "P", id="presets")
        ui.button(back, tr("Back"), self.back, "Esc", id="back")

    def _draw_options(
        self, ui: Widgets, area: Rect, title: str, options: Iterable[Option], room: RoomState
    ) -> None:
        rules, title_of_rules = RULE_SETS[room.rules], rules_title(room.rules)
        may_change = self._may_change_terms(room)
        for rect, option in zip(_rows(ui, area, title), options, strict=False):
            if option.applies_to(rules):
                choose = partial(self._set_option, option.name) if may_change else None
                own = option.value_in(rules)
                value = room.options.get(option.name, own)
                item = OPTION_ITEMS[option.name]
                note = tr("{rules}: {value}", rules=title_of_rules, value=item.show(own))
                if option.name == "time_limit" and (usual := _usual_seconds(room)):
                    item, own, value = item._replace(values=item.values[1:]), usual, value or usual
                    note = tr("Usually: {value}", value=item.show(own))
                self._draw_row(ui, Control(option.name, rect), item, value, own, note, choose)
            else:
                ui.canvas.box(rect, None, border=palette.LINE)
                note = tr("Not under {rules}", rules=title_of_rules)
                _draw_label(ui, rect, option_label(option), note, palette.MUTED, rect.width - 28)

    def _draw_settings(self, ui: Widgets, area: Rect, room: RoomState) -> None:
        is_host, rows = self._client.rooms.is_host, _rows(ui, area, tr("Room"))
        for name, item in ROOM_ITEMS.items():
            if name in _NOT_IN_A_PARTY and mode_named(room.mode).party:
                continue
            locked = room.playing and name not in _CHANGEABLE_IN_A_MATCH
            choose = partial(self._set_setting, name) if is_host and not locked else None
            control, usual = Control(name, next(rows)), item.values[0]
            note = tr("Usually: {value}", value=item.show(usual))
            self._draw_row(ui, control, item, getattr(room, name), usual, note, choose)
        label = CHANGE_PASSWORD() if room.locked else SET_PASSWORD()
        if not is_host:
            label = tr("It has a password") if room.locked else tr("No password")
        ui.button(next(rows), label, self._ask_password if is_host else None, id="password")

    def _draw_row(
        self,
        ui: Widgets,
        control: Control,
        item: MenuItem,
        value: Any,
        usual: Any,
        note: str,
        choose: Callable[[Any], None] | None,
    ) -> None:
        """A row takes the focus even for a guest, so that anyone can read its help.

        `note` is shown while the value is not the usual one.
        """
        canvas, rect = ui.canvas, control.rect
        left, right = rect.right - 12 - _VALUE_WIDTH, rect.right - 12
        if choose:
            control.adjust = lambda by: choose(item.step(value, by))
            control.point = lambda x: choose(item.step(value, -1 if x < left + 40 else 1))
            control.erase = partial(choose, usual)
        focused = ui.frame(control)
        if focused:
            self._help = item.help()
        if choose:
            colour = palette.ACCENT if focused else palette.MUTED
            canvas.text("‹", left, rect.centre_y - 1, LARGE, colour, bold=True)
            canvas.text("›", right, rect.centre_y - 1, LARGE, colour, bold=True, align="right")
        changed = value != usual
        if changed:
            canvas.box(Rect(rect.x + 4, rect.y + 10, 4, rect.height - 20), palette.GOLD, 2)
        _draw_label(ui, rect, item.label(), note * changed, palette.TEXT, left - rect.x - 20)
        canvas.text(
            item.show(value), (left + right) / 2, rect.centre_y, BODY,
            palette.GOLD if changed else palette.TEXT, bold=True, align="center",
            fit=_VALUE_WIDTH - 24, shrink=True,
        )  # fmt: skip


def _usual_seconds(room: RoomState) -> int:
    """How long its mode lasts with no time limit, or 0."""
    return (mode_named(room.mode).ticks or 0) // TICKS_PER_SECOND


def _rows(ui: Widgets, column: Rect, title: str) -> Iterator[Rect]:
    ui.caption(title, column.x + 4, column.y + 4, column.width)
    return column._replace(y=column.y + 20).rows(_ROW_HEIGHT, gap=6)


def _draw_label(
    ui: Widgets, row: Rect, label: str, note: str, colour: palette.Colour, fit: float
) -> None:
    x, y = row.x + 16, row.centre_y
    ui.canvas.text(label, x, y - 9 * bool(note), BODY, colour, fit=fit, shrink=True)
    ui.canvas.text(note, x, y + 11, SMALL, palette.MUTED, fit=fit)
