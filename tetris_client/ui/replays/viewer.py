"""Watching a replay."""

from collections.abc import Callable
from functools import partial
from typing import Final, Literal

from tetris_client.files.replay_dates import date_text
from tetris_client.settings import palette
from tetris_client.ui.app import App, Screen
from tetris_client.ui.boards.board import WellPosition
from tetris_client.ui.boards.party.scene import scene_of
from tetris_client.ui.boards.speed_panel import draw_speed
from tetris_client.ui.kit.canvas import BODY, Canvas, Rect
from tetris_client.ui.kit.menu import Control, Menu, menu_key
from tetris_client.ui.kit.widgets import Widgets
from tetris_client.ui.replays import keypad, sheets
from tetris_client.ui.replays.coach import Coach
from tetris_client.ui.replays.coach_panels import MistakeList, draw_placements, draw_verdict
from tetris_client.ui.replays.export import ExportScreen
from tetris_client.ui.replays.playback_controls import SPEEDS, PlaybackControls
from tetris_client.ui.replays.seek_bar import SeekBar
from tetris_client.ui.replays.take_over import TakeOverScreen
from tetris_core.engine.view import BoardView
from tetris_core.replay import Replay
from tetris_core.replay.history import PlacedPiece
from tetris_core.replay.statistics import Statistics, statistics
from tetris_core.review.mistakes import Mistake
from tetris_core.search.placements import Target
from tetris_core.translation import tr, tr_context
from tetris_core.words import replays as replay_words

_SCENE_SHARE: Final = 0.78
_SCENE_DOWN: Final = 20
_PANEL_TOP: Final = 66
_PANEL_HEIGHT: Final = 478
_RIVALS_HEIGHT: Final = 150
_SKIP_SECONDS: Final = 5
_HELD_AFTER: Final = 0.35
_HELD_EVERY: Final = 0.05
_HELD_KEYS: Final = (",", ".", "Pad LB", "Pad RB")
_LOUDEST_SPEED: Final = 2


def seat_of(replay: Replay, name: str) -> int:
    """The seat to follow at first: that player's, if they played."""
    names = [player.name for player in replay.header.players]
    return names.index(name) if name in names else 0


class ReplayScreen(Screen):
    def __init__(
        self, app: App, replay: Replay, *, tick: int = 0, seat: int = 0, speed: float = 1
    ) -> None:
        super().__init__(app)
        self.menu.always_focused = False
        self.controls = PlaybackControls(replay, seat, speed)
        self.controls.seek(tick)
        self._replay, self._setup = replay, replay.header.setup
        self._names = replay_words.names_of(replay.header)
        self._scene = scene_of(self._setup, self._names, seat)
        self.coach = Coach(self.controls)
        self._mistake_list = MistakeList(self.coach)
        self._seek_bar = SeekBar(self.controls, self.coach)
        self._commands = self._commands_by_key()
        self._views: list[BoardView] = []
        self._lights: list[keypad.Lights] = []
        self._shown: tuple[int, int, Mistake | None] = (-1, -1, None)
        self._sheet: Literal["statistics", "keys"] | None = None
        self._statistics: list[Statistics] = []
        self._held: tuple[str, float] | None = None

    def _commands_by_key(self) -> dict[str, Callable[[], None]]:
        controls = self.controls
        commands: dict[tuple[str, ...], Callable[[], None]] = {
            ("Space", "Enter", "K", "P", "Pad A"): controls.toggle,
            ("Left", "Pad Left"): partial(controls.step_piece, -1),
            ("Right", "Pad Right"): partial(controls.step_piece, 1),
            (",", "Pad LB"): partial(controls.step_tick, -1),
            (".", "Pad RB"): partial(controls.step_tick, 1),
            ("J", "Page Up", "Pad LT"): partial(controls.skip, -_SKIP_SECONDS),
            ("L", "Page Down", "Pad RT"): partial(controls.skip, _SKIP_SECONDS),
            ("Home",): partial(controls.seek, 0),
            ("End",): partial(controls.seek, self._replay.ticks),
            ("R",): controls.restart,
            ("Up", "Pad Up"): partial(controls.change_speed, 1),
            ("Down", "Pad Down"): partial(controls.change_speed, -1),
            ("Tab", "Pad X"): lambda: controls.set_follow(controls.follow + 1),
            ("F",): partial(self._go_to_fault, 1),
            ("B",): partial(self._go_to_fault, -1),
            ("Pad RS",): partial(self._go_to_mark, 1),
            ("Pad LS",): partial(self._go_to_mark, -1),
            ("C",): self.coach.toggle,
            ("M",): lambda: self.coach.step(-1 if "Shift" in self.app.modifiers else 1),
            ("W",): self.coach.step_worst,
            ("T", "Pad Y"): self._take_over,
            ("S", "Pad Back"): partial(self._show, "statistics"),
            ("E",): self._export,
            ("H", "F1", "Pad Start"): partial(self._show, "keys"),
            ("Esc", "Pad B"): lambda: self.coach.toggle() if self.coach.is_open else self.back(),
        }
        for tenth in range(10):
            commands[str(tenth),] = partial(controls.seek, self._replay.ticks * tenth // 10)
        return {key: command for keys, command in commands.items() for key in keys}

    # Keys and time

    def key_down(self, key: str, now: float) -> None:
        if self._sheet:
            if menu_key(key) in ("Esc", "Enter", "S", "H", "F1", "Pad Back"):
                self._show(None)
            elif key in ("C", "Pad Y"):
                self._review()
        elif command := self._commands.get(key):
            self._held = (key, now + _HELD_AFTER) if key in _HELD_KEYS else None
            command()

    def key_up(self, key: str, now: float) -> None:
        if self._held and self._held[0] == key:
            self._held = None

    def release_keys(self) -> None:
        self._held = None

    def scroll(self, steps: int) -> None:
        if self.coach.is_open:
            self._mistake_list.scroller.scroll(steps)
        elif steps and not self._sheet:
            self.controls.step_piece(steps)

    def on_close(self) -> None:
        self.coach.close()

    def update(self, now: float) -> None:
        controls = self.controls
        if self._held and now >= self._held[1]:
            self._held = self._held[0], now + _HELD_EVERY
            self._commands[self._held[0]]()
        controls.update(now, held=self.menu.dragging or self._sheet is not None)
        self.coach.update()
        if self._sheet == "statistics" and controls.seek_index.verdict and not self._statistics:
            self._statistics = statistics(controls.seek_index)
        self.animated = controls.playing or self.menu.dragging or not controls.seek_index.verdict
        for sound in self._catch_up(now):
            if controls.speed <= _LOUDEST_SPEED:
                self.app.sound(sound)

    def _catch_up(self, now: float) -> list[str]:
        """Bring the scene up to the playback's position. Returns the sounds to play."""
        controls, playback = self.controls, self.controls.playback
        chosen = self.coach.chosen
        if controls.jumps != self._shown[0] or chosen is not self._shown[2]:
            self._scene.follow = controls.follow
            self._scene.forget_effects()
        if (controls.jumps, controls.tick, chosen) != self._shown:
            self._shown = controls.jumps, controls.tick, chosen
            self._views = playback.views()
            if chosen:  # The playback has applied the keys of this tick already.
                self._views[chosen.seat] = chosen.view
            self._scene.target = playback.match.target_of(controls.follow)
            self._scene.boss = playback.match.boss.view() if playback.match.boss else None
            self._lights = keypad.lights_at(self._replay, controls.tick)
        return self._scene.update(self._views, controls.tick, now, final=playback.finished)

    # Intents

    def _show(self, sheet: Literal["statistics", "keys"] | None) -> None:
        self._sheet = sheet

    def _go_to_fault(self, by: int) -> None:
        self.controls.step_fault(by)
        if self.controls.fault:
            return
        name = self._names[self.controls.follow]
        if self.controls.seek_index.verdict:
            self.app.toast(tr("{name} has no finesse faults", name=name))
        else:
            self.app.toast(tr("{name} has no finesse faults so far", name=name))

    def _go_to_mark(self, by: int) -> None:
        (self.coach.step if self.coach.is_open else self._go_to_fault)(by)

    def _review(self) -> None:
        self._show(None)
        if not self.coach.is_open:
            self.coach.toggle()

    def _take_over(self) -> None:
        app, controls, seek_index = self.app, self.controls, self.controls.seek_index
        controls.playing = False
        if mistake := self.coach.current:
            better = Target.of(mistake.better)
            app.open(TakeOverScreen.at_piece(app, seek_index, mistake.seat, mistake.piece, better))
        else:
            app.open(TakeOverScreen(app, seek_index, controls.tick, controls.follow))

    def _export(self) -> None:
        self.controls.playing = False
        self.app.open(ExportScreen(self.app, self._replay, self.controls.follow))

    # Drawing

    def draw(self, ui: Widgets) -> None:
        self._catch_up(self.app.now)
        canvas = ui.canvas
        self._draw_header(ui)
        (self._draw_review if self.coach.is_open else self._draw_boards)(ui)
        dock = canvas.centred(min(1500, canvas.width - 40), 554, 84)
        self._seek_bar.draw(ui, dock)
        self._draw_buttons(ui, Rect(dock.x, dock.bottom + 6, dock.width, 32))
        ui.footer(self._hints())
        close = partial(self._show, None)
        if self._sheet == "keys":
            sheets.draw_keys(ui, _SKIP_SECONDS, close)
        elif self._sheet and self._statistics:
            follow = self.controls.follow
            sheets.draw_statistics(
                ui,
                self._replay.header,
                self._statistics,
                follow,
                close,
                self._review,
                self.app.settings.statistics,
            )

    def _hints(self) -> list[tuple[str, str]]:
        hints = [("Space", tr("pause")), ("← →", tr("piece"))]
        follow = [("Tab", tr("follow"))] * self._setup.versus
        if self.coach.is_open:
            hints += [
                ("M", tr("next")),
                (sheets.shift_m(), tr("previous")),
                ("W", tr("worst")),
                *follow,
            ]
        else:
            hints += [
                ("↑ ↓", tr("speed")),
                *follow,
                ("C", tr("review")),
                ("F", tr("fault")),
                ("T", tr("take over")),
            ]
        return [*hints, ("H", tr("all keys"))]

    def _draw_header(self, ui: Widgets) -> None:
        header, seek_index, canvas = self._replay.header, self.controls.seek_index, ui.canvas
        who = date_text(header) if self._setup.versus else self._names[0]
        ui.header(replay_words.mode_text(self._setup), who)
        close = Rect(canvas.width - 130, 18, 110, 32)
        ui.button(close, tr("Close"), self.back, "Esc", id="close")
        export = close._replace(x=close.x - 116)
        ui.button(export, tr("Export"), self._export, "E", id="export")
        review = export._replace(x=export.x - 116)
        ui.button(
            review,
            tr("Review"),
            self.coach.toggle,
            "C",
            id="review",
            primary=not self.coach.is_open,
        )
        if seek_index.verdict is None:
            percent = round(100 * seek_index.reached / seek_index.ticks)
            trust, colour = tr("checking {percent}%", percent=percent), palette.MUTED
        else:
            trust, colour = {
                "ok": (tr("verified"), palette.GOOD),
                "incomplete": (tr("incomplete"), palette.WARNING),
                "mismatch": (tr("does not verify"), palette.DANGER),
            }[seek_index.verdict.status]
        canvas.text(trust, review.x - 16, close.centre_y, BODY, colour, align="right")

    def _draw_boards(self, ui: Widgets) -> None:
        controls, small = self.controls, ui.canvas.shrunk(_SCENE_SHARE, _SCENE_DOWN)
        inner = Widgets(small, Menu(), self.app.badges)
        areas = self._scene.draw(inner, self.app.settings)
        if areas.slider:
            draw_speed(inner, areas.slider, self._setup, self._views[0].status, None)
        wells = self._offer_wells(ui, small)
        ui.canvas.new_layer()
        self._draw_keys(ui.canvas, wells, areas.buttons and small.full_size(areas.buttons))
        if controls.fault and (position := self._scene.position_of(controls.follow)):
            _outline(small, position, controls.fault)
        elif controls.playback.finished:
            result = controls.playback.match.result
            ending = replay_words.result_text(self._replay.header, result)
            ending = ending if result else tr("The recording stops here")
            _draw_ending(ui.canvas, wells[controls.follow], ending)

    def _draw_review(self, ui: Widgets) -> None:
        coach, settings, canvas = self.coach, self.app.settings, ui.canvas
        whole = canvas.centred(min(1240, canvas.width - 40), _PANEL_TOP, _PANEL_HEIGHT)
        side = min(330, (whole.width - 440) / 2)
        left, right = (whole._replace(x=x, width=side) for x in (whole.x, whole.right - side))
        rivals = left.foot(_RIVALS_HEIGHT)
        if self._setup.versus:
            left = left._replace(height=left.height - _RIVALS_HEIGHT - 8)
        small, mistake = canvas.shrunk(_SCENE_SHARE, _SCENE_DOWN), coach.current
        position = self._scene.draw_within(
            Widgets(small, Menu(), self.app.badges),
            # A third outline of the piece would be taken for one of the two placements.
            settings.changed({("look", "ghost"): "off"}) if mistake else settings,
            left.right / _SCENE_SHARE,
            (right.x - left.right) / _SCENE_SHARE,
            Rect(*(it / _SCENE_SHARE for it in rivals._replace(y=rivals.y - _SCENE_DOWN))),
        )
        self._offer_wells(ui, small)
        if mistake:
            draw_placements(small, position, mistake)
        elif self.controls.fault:
            _outline(small, position, self.controls.fault)
        self._mistake_list.draw(ui, left, len(self.controls.history.placements))
        draw_verdict(ui, right, coach, settings.keymap(self._setup.rule_set.style), self._take_over)

    def _offer_wells(self, ui: Widgets, small: Canvas) -> dict[int, Rect]:
        """A click on another seat's well follows it. Returns where each is."""
        wells = {seat: small.full_size(well) for seat, well in self._scene.wells().items()}
        for seat, well in wells.items():
            if seat != self.controls.follow:
                ui.menu.add(Control(f"seat {seat}", well, partial(self.controls.set_follow, seat)))
        return wells

    def _draw_keys(self, canvas: Canvas, wells: dict[int, Rect], pad: Rect | None) -> None:
        followed = wells[self.controls.follow]
        is_duel = self._setup.seats == 2 and not self._setup.party
        for seat, well in wells.items():
            if pad and (well is followed or is_duel):
                beside = pad._replace(x=pad.x + well.x - followed.x)
                keypad.draw_keypad(canvas, beside, self._setup.rule_set, self._lights[seat])
            elif well.width > 60:
                keypad.draw_latest_key(canvas, well, self._lights[seat])

    def _draw_buttons(self, ui: Widgets, row: Rect) -> None:
        controls, commands = self.controls, self._commands
        x = row.x

        def room(width: float) -> Rect:
            nonlocal x
            x += width + 6
            return Rect(x - width - 6, row.y, width, row.height)

        def set_speed(speed: float) -> None:
            controls.speed = speed

        ui.button(room(72), tr("‹ Piece"), commands["Left"], id="previous piece")
        ui.button(room(62), tr("‹ Tick"), commands[","], id="previous tick")
        play = tr("Pause") if controls.playing else tr_context("a replay", "Play")
        ui.button(room(72), play, controls.toggle, id="play")
        ui.button(room(62), tr("Tick ›"), commands["."], id="next tick")
        ui.button(room(72), tr("Piece ›"), commands["Right"], id="next piece")
        ui.choice(room(96), "", SPEEDS, controls.speed, set_speed, "{:g}×".format, id="speed")
        if self._setup.versus:
            seats, width = range(self._setup.seats), min(200, row.width - 766)
            name = self._names.__getitem__
            ui.choice(room(width), "", seats, controls.follow, controls.set_follow, name, id="who")
        x = row.right - 288
        ui.button(room(76), tr("Fault ›"), commands["F"], id="fault")
        ui.button(room(96), tr("Statistics"), commands["S"], id="statistics")
        ui.button(room(104), tr("Take over"), commands["T"], id="take over")


def _outline(canvas: Canvas, position: WellPosition, fault: PlacedPiece) -> None:
    """Outline where the piece went."""
    for row, column in fault.lock.cells:
        canvas.box(position.at(row, column).inset(1), None, 4, border=palette.TEXT, thickness=2)


def _draw_ending(canvas: Canvas, well: Rect, text: str) -> None:
    width = min(380, canvas.text_width(text, BODY, True) + 32)
    rect = Rect(max(8, well.centre_x - width / 2), well.y + 96, width, 40)
    canvas.new_layer()
    canvas.box(rect, palette.RAISED, border=palette.GOLD)
    canvas.text(text, rect.centre_x, rect.centre_y, bold=True, align="center", fit=width - 20)
