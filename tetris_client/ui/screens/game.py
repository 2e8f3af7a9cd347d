"""A live match, played or watched."""

import math

from tetris_client import palette
from tetris_client.controls.auto_repeat import PLAY_ACTIONS, AutoRepeat
from tetris_client.controls.keymap import Keymap, action_of
from tetris_client.net.client_match import ClientMatch, Phase
from tetris_client.ui.app import INPUT_LOCK_SECONDS, Screen
from tetris_client.ui.boards.key_hints import first_key, key_hints
from tetris_client.ui.boards.scene import FreeAreas, Scene
from tetris_client.ui.boards.speed_panel import draw_speed
from tetris_client.ui.client.client import Client
from tetris_client.ui.kit.canvas import BODY, HEADLINE, HUGE, Rect
from tetris_client.ui.kit.menu import menu_key
from tetris_client.ui.kit.widgets import Widgets
from tetris_client.ui.screens.match_header import draw_header, seat_notes, what_is_next
from tetris_client.ui.screens.results import ResultButton, draw_results
from tetris_client.ui.screens.room import RoomScreen
from tetris_client.ui.screens.settings import SettingsScreen
from tetris_client.words.rooms import AIM_NAMES
from tetris_core.engine.gravity import MAX_SPEED, MIN_SPEED
from tetris_core.engine.targeting import AIMS
from tetris_core.protocol.events import RoomState


class GameScreen(Screen):
    def __init__(self, client: Client, match: ClientMatch) -> None:
        super().__init__(client.app)
        self.match = match
        self._client = client
        self._alone = not match.setup.versus
        self._style = match.setup.rule_set.style
        self._scene = Scene(match.setup, match.names, match.seat, live=match.seat is not None)
        self._scene.record = match.start.record
        self._keys = AutoRepeat(match, self.app.settings.handling, self._counting_down)
        self._in_menu = False
        self._paused_for_menu = False
        self._restarting = False
        self._ended_at: float | None = None
        self._out_at: float | None = None
        self._room: RoomState | None = None
        self._count: int | None = None

    @property
    def _keymap(self) -> Keymap:
        return self.app.settings.keymap(self._style)

    @property
    def _in_dialog(self) -> bool:
        return self._in_menu or self._ended_at is not None

    @property
    def repeats_keys(self) -> bool:
        return self._in_dialog

    def inherit_keys(self, previous: "GameScreen") -> None:
        """A direction, turn or hold that is held across a restart counts in the new game."""
        for key, action in previous._keys.keys_to_carry_over():
            self._keys.key_down(key, action, self.app.now)

    # Time

    def update(self, now: float) -> None:
        match = self.match
        self._keys.handling = self.app.settings.handling
        self._keys.poll(now)
        self._update_scene(now)
        for sound in self._scene.update(match.views(), match.tick, now, final=bool(match.end)):
            self.app.sound(sound)
        if match.end and self._ended_at is None and not self._restarting:
            self._ended_at, self._in_menu, self.menu.focus = now, False, None
            self._keys.release_all()
            result = match.end.result
            won = match.seat in result.winners or result.standings[0].outcome == "finished"
            self.app.sound("win" if won or match.seat is None else "lose")
        count = self._countdown()
        if count != self._count and match.phase in (Phase.COUNTDOWN, Phase.RUNNING):
            self.app.sound("count" if count else "go")
        self._count = count
        self.menu.always_focused = self._in_dialog
        self.animated = match.phase in (Phase.COUNTDOWN, Phase.RUNNING)

    def _update_scene(self, now: float) -> None:
        match, scene, room = self.match, self._scene, self._client.session.room
        scene.target = match.next_target
        if room is not self._room:
            self._room, scene.notes = room, seat_notes(match, room)
        own = None if match.seat is None else match.confirmed(match.seat)
        if own and own.status.outcome and match.setup.seats > 2 and not match.end:
            # The match goes on without this player, so after a moment the others fill the screen.
            self._out_at = self._out_at or now
            if now - self._out_at > INPUT_LOCK_SECONDS:
                scene.follow = None

    def _counting_down(self) -> bool:
        return self.match.phase is Phase.COUNTDOWN or self.match.game is None

    def _countdown(self) -> int | None:
        match = self.match
        if match.phase is not Phase.COUNTDOWN or not (match.server_clock and match.timeline):
            return None
        if not match.server_clock.countdown:
            return None
        return max(
            1,
            min(3, math.ceil(3 * (match.timeline.at - match.time) / match.server_clock.countdown)),
        )

    # Keys

    def key_down(self, key: str, now: float) -> None:
        action = action_of(self._keymap, key)
        if self._ended_at is not None:
            if now - self._ended_at >= INPUT_LOCK_SECONDS:
                self._dialog_key(key, action)
        elif self._in_menu:
            self._dialog_key(key, action)
        elif action in PLAY_ACTIONS:
            self._keys.key_down(key, action, now)
        elif action == "pause":
            self._toggle_pause()
        elif action == "new_game":
            self._new_game()
        elif action == "menu":
            self._open_menu()
        elif action == "aim" and self._aims:
            self._next_aim()
        elif action in ("slower", "faster") and self.match.game:
            self._set_speed(self.match.game.speed + (1 if action == "faster" else -1))

    def _dialog_key(self, key: str, action: str | None) -> None:
        if action == "new_game":
            self._new_game()
        elif not self.menu.key(key) and (menu_key(key) == "Esc" or action == "menu"):
            self.back()

    def key_up(self, key: str, now: float) -> None:
        self._keys.key_up(key, now)

    def release_keys(self) -> None:
        self._keys.release_all()

    def back(self) -> None:
        if self._in_menu:
            self._close_menu()
        else:
            self._client.leave_results()

    # Intents

    def _toggle_pause(self) -> None:
        self.match.update(self.app.now)
        if self.match.phase is Phase.PAUSED:
            self.match.resume(self.app.now)
        elif self.match.seat is not None:
            self.match.pause(self.app.now)

    @property
    def _aims(self) -> bool:
        return self.match.setup.battle and self.match.setup.seats > 2

    def _next_aim(self) -> None:
        self.match.set_aim(AIMS[(AIMS.index(self.match.aim) + 1) % len(AIMS)], self.app.now)

    def _set_speed(self, speed: int) -> None:
        if self._alone:
            self._client.speed = max(MIN_SPEED, min(MAX_SPEED, speed))
            self.match.set_speed(self._client.speed, self.app.now)

    def _new_game(self) -> None:
        if self._alone and not self._restarting:
            self._restarting = True
            self._client.play_solo()
        elif not self._alone and self.match.end:
            member = self._client.session.member
            if member and member.watching:
                self._client.rooms.set_watching(False)
            else:
                self._client.rooms.set_ready(True)

    def on_refusal(self) -> None:
        """The server said no to something, which may have been a new game."""
        self._restarting = False

    def _open_menu(self) -> None:
        self._in_menu, self.menu.focus, self.menu.always_focused = True, None, True
        self._keys.release_all()
        self._paused_for_menu = self._alone and self.match.phase is not Phase.PAUSED
        if self._paused_for_menu:
            self.match.pause(self.app.now)

    def _close_menu(self) -> None:
        self._in_menu, self.menu.focus, self.menu.always_focused = False, None, False
        if self._paused_for_menu:
            self.match.resume(self.app.now)

    # Drawing

    def draw(self, ui: Widgets) -> None:
        match = self.match
        draw_header(ui, self._client.session, match, self.app.now)
        areas = self._scene.draw(ui, self.app.settings)
        if self._scene.follow is None:
            ui.footer([("Esc", "menu")] * (match.setup.seats > 2))
        else:
            aim = [(first_key(self._keymap, "aim"), "target")] * self._aims
            pause = [(first_key(self._keymap, "pause"), "pause")] * (match.setup.seats == 2)
            ui.footer([hint for hint in aim + key_hints(self._keymap) + pause if hint[0]])
            self._draw_controls(ui, areas)
        if match.end and self._ended_at is not None:
            note = what_is_next(self._client.session, match)
            draw_results(ui, match, match.end, self._buttons(), note)
        elif self._in_menu:
            self._draw_menu(ui)
        elif match.phase is Phase.PAUSED:
            self._draw_pause(ui, areas.well)
        elif self._count:
            ui.canvas.new_layer()
            well = areas.well
            ui.canvas.text(
                str(self._count), well.centre_x, well.centre_y - 40, HUGE, bold=True, align="center"
            )

    def _draw_controls(self, ui: Widgets, areas: FreeAreas) -> None:
        match, keymap = self.match, self._keymap
        if areas.slider and match.game:
            draw_speed(ui, areas.slider, match.setup, match.game.status(), self._set_speed)
        if not areas.buttons:
            return
        paused = match.phase is Phase.PAUSED
        buttons = [("pause", "Resume" if paused else "Pause", self._toggle_pause)]
        if self._alone:
            buttons.append(("new_game", "New game", self._new_game))
        elif self._aims:
            buttons.insert(0, ("aim", AIM_NAMES[match.aim], self._next_aim))
        buttons.append(("menu", "Menu", self._open_menu))
        height = (areas.buttons.height - 20) / 3
        area = areas.buttons._replace(y=areas.buttons.y + (3 - len(buttons)) * (height + 10))
        for rect, (action, label, activate) in zip(area.rows(height), buttons, strict=False):
            ui.button(rect, label, activate, first_key(keymap, action), id=action)

    def _draw_pause(self, ui: Widgets, well: Rect) -> None:
        match, canvas = self.match, ui.canvas
        lines = []
        if not self._alone and match.paused_by is not None:
            lines.append(f"by {match.names[match.paused_by]}")
            if match.server_clock and match.server_clock.resumes_at:
                lines.append(
                    f"{max(0, math.ceil(match.server_clock.resumes_at - match.time))} s left"
                )
        if (
            match.seat is not None
            and match.paused_by == match.seat
            and (key := first_key(self._keymap, "pause"))
        ):
            lines.append(f"{key} to resume")
        canvas.new_layer()
        for covered in self._scene.wells().values():
            canvas.box(covered.inset(2), palette.WELL, 6, alpha=0.78)
        x, y = well.centre_x, well.centre_y - 50
        canvas.text("PAUSED", x, y, HEADLINE, bold=True, align="center")
        for number, line in enumerate(lines):
            canvas.text(line, x, y + 40 + 26 * number, BODY, align="center", fit=well.width - 20)

    def _draw_menu(self, ui: Widgets) -> None:
        playing = self._scene.follow is not None and not self._alone
        buttons = [("Resume", self._close_menu, "Esc")]
        if self._alone:
            buttons.append(("New game", self._new_game, first_key(self._keymap, "new_game")))
        buttons.append(
            ("Settings", lambda: self.app.open(SettingsScreen(self.app, self._style)), "S")
        )
        if not self._alone:
            buttons.append(("Room and chat", lambda: self.app.open(RoomScreen(self._client)), "R"))
        buttons.append(("Give up and leave" if playing else "Leave", self._client.leave, "Q"))
        area = ui.dialog(380, 98 + 54 * len(buttons))
        title = "Paused" if self._alone else "The match goes on"
        ui.canvas.text(title, area.centre_x, area.y + 20, HEADLINE, bold=True, align="center",
                       fit=area.width, shrink=True)  # fmt: skip
        for rect, button in zip(area._replace(y=area.y + 60).rows(44), buttons, strict=False):
            ui.button(rect, *button)

    def _again_label(self) -> str:
        room, member = self._client.session.room, self._client.session.member
        if not room or not member:
            return "New game"
        if member.watching:
            return "Take a seat"
        mid_set = room.next_round is not None
        return "Ready" if mid_set or member.ready or self.match.seat is None else "Rematch"

    def _buttons(self) -> list[ResultButton]:
        client, saved = self._client, self.match.saved
        watch = (lambda: client.downloads.watch(saved.match)) if saved and saved.path else None
        return [
            ResultButton(
                "again", self._again_label(), self._new_game, first_key(self._keymap, "new_game")
            ),
            ResultButton("watch", "Watch replay", watch, "W"),
            ResultButton("back", "Menu" if self._alone else "Room", self.back, "Esc"),
        ]
