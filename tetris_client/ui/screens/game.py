"""A live match, played or watched."""

import math
from collections.abc import Callable

from tetris_client.controls.auto_repeat import PLAY_ACTIONS, AutoRepeat
from tetris_client.controls.keymap import Keymap, action_of, keymap_under
from tetris_client.net.client_match import ClientMatch, Phase
from tetris_client.splits import SplitTimer
from tetris_client.ui.app import INPUT_LOCK_SECONDS, Screen
from tetris_client.ui.boards.key_hints import first_key, key_hints
from tetris_client.ui.boards.scene import FreeAreas, Scene
from tetris_client.ui.boards.speed_panel import draw_speed
from tetris_client.ui.client.client import Client
from tetris_client.ui.kit.canvas import HEADLINE, HUGE
from tetris_client.ui.kit.menu import menu_key
from tetris_client.ui.kit.widgets import Widgets
from tetris_client.ui.screens.match_header import draw_header, seat_notes
from tetris_client.ui.screens.next_match import next_step, what_is_next
from tetris_client.ui.screens.pause import draw_pause, hides_boards, may_pause, may_resume
from tetris_client.ui.screens.results import ResultButton, draw_results
from tetris_client.ui.screens.room import RoomScreen
from tetris_client.ui.screens.settings import SettingsScreen
from tetris_client.words.rooms import AIM_NAMES, describe_eligibility
from tetris_core.engine.gravity import MAX_SPEED, MIN_SPEED
from tetris_core.engine.targeting import AIMS
from tetris_core.protocol.events import RoomState


class GameScreen(Screen):
    def __init__(self, client: Client, match: ClientMatch) -> None:
        super().__init__(client.app)
        self.match = match
        self._client = client
        self._alone = not match.setup.versus
        self._rules = match.setup.rule_set
        self._scene = Scene(match.setup, match.names, match.seat, live=match.seat is not None)
        self._scene.record = match.start.record
        best = match.start.best.splits if match.start.best and self._alone else ()
        self._splits = SplitTimer(match.setup.game_mode.split_rows, best)
        self._keys = AutoRepeat(match, self.app.settings.handling, self._counting_down)
        self._in_menu = False
        self._paused_for_menu = False
        self._restarting = False
        self._ended_at: float | None = None
        self._out_at: float | None = None
        self._room: RoomState | None = None
        self._count: int | None = None
        self._was_ranked = False
        self._wins: dict[str, int] = {}
        """By name. Those who leave stay in it, so that the score does not change behind them."""

    @property
    def _keymap(self) -> Keymap:
        return keymap_under(self._rules, self.app.settings.keymap(self._rules.style))

    @property
    def _in_dialog(self) -> bool:
        return self._in_menu or self._ended_at is not None

    @property
    def repeats_keys(self) -> bool:
        return self._in_dialog

    def inherit_keys(self, previous: "GameScreen") -> None:
        """A direction, turn or hold that is held across a restart counts in the new game."""
        for key, action in previous._keys.keys_to_carry_over():
            if action in self._keymap:
                self._keys.key_down(key, action, self.app.now)

    # Time

    def update(self, now: float) -> None:
        match = self.match
        self._scene.names = match.names
        self._keys.handling = self.app.settings.handling
        self._keys.poll(now)
        self._time_splits()
        self._update_scene(now)
        for sound in self._scene.update(match.views(), match.tick, now, final=bool(match.end)):
            self.app.sound(sound)
        if match.end and self._ended_at is None and not self._restarting:
            self._ended_at, self._in_menu, self.menu.focus = now, False, None
            self._keys.release_all()
            result = match.end.result
            won = match.seat in result.winners or result.standings[0].outcome == "finished"
            self.app.sound("win" if won or match.seat is None else "lose")
        self._announce_loss_of_ranking()
        count = self._countdown()
        if count != self._count and match.phase in (Phase.COUNTDOWN, Phase.RUNNING):
            self.app.sound("count" if count else "go")
        self._count = count
        self.menu.always_focused = self._in_dialog
        self.animated = match.phase in (Phase.COUNTDOWN, Phase.RUNNING)

    def _time_splits(self) -> None:
        if self._alone and self.match.game:
            self._splits.update(self.match.game.status())
            self._scene.split = self._splits.splits[-1] if self._splits.splits else None

    def _announce_loss_of_ranking(self) -> None:
        """The header says it too, but a player's eyes are on the well."""
        eligibility = self.match.eligibility
        ranked = eligibility is not None and eligibility.ranked
        if self._was_ranked and not ranked and not self.match.end:
            self.app.toast(describe_eligibility(eligibility)[0])
        self._was_ranked = ranked

    def _update_scene(self, now: float) -> None:
        match, scene, room = self.match, self._scene, self._client.session.room
        scene.target = match.next_target
        if room is not self._room:
            self._room, scene.notes = room, seat_notes(match, room)
            if room:
                self._wins |= {m.name: m.wins for m in (*room.departed, *room.members)}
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
            self._time_splits()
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
        match, session = self.match, self._client.session
        match.update(self.app.now)
        if match.phase is Phase.PAUSED:
            match.resume(self.app.now)
        elif may_pause(session, match):
            match.pause(self.app.now)
        elif session.room:
            on = session.room.pauses
            self.app.toast("Only the host can pause." if on else "Pauses are off in this room.")

    def _toggle_pause_from_menu(self) -> None:
        self._close_menu()
        self._toggle_pause()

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
            _, action = next_step(self._client, self.match)
            action()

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
        draw_header(ui, self._client.session, match, self._wins, self.app.now)
        # The phase is read here and not in `update`, so that no frame shows a paused well.
        self._scene.hidden = hides_boards(match)
        areas = self._scene.draw(ui, self.app.settings)
        ui.footer([hint for hint in self._hints() if hint[0]])
        if self._scene.follow is not None:
            self._draw_controls(ui, areas)
        if match.end and self._ended_at is not None:
            note = what_is_next(self._client.session, match)
            draw_results(ui, match, match.end, self._result_buttons(), note, self._splits.splits)
        elif self._in_menu:
            self._draw_menu(ui)
        elif match.phase is Phase.PAUSED:
            wells, key = self._scene.wells().values(), first_key(self._keymap, "pause")
            draw_pause(ui.canvas, self._client.session, match, wells, areas.well, key)
        elif self._count:
            ui.canvas.new_layer()
            well = areas.well
            ui.canvas.text(
                str(self._count), well.centre_x, well.centre_y - 40, HUGE, bold=True, align="center"
            )

    def _hints(self) -> list[tuple[str, str]]:
        match, keymap = self.match, self._keymap
        can_pause = not self._alone and may_pause(self._client.session, match)
        pause = [(first_key(keymap, "pause"), "pause")] * can_pause
        if self._scene.follow is None:
            return pause + [("Esc", "menu")] * (match.setup.seats > 2 or can_pause)
        return [(first_key(keymap, "aim"), "target")] * self._aims + key_hints(keymap) + pause

    def _draw_controls(self, ui: Widgets, areas: FreeAreas) -> None:
        match, keymap = self.match, self._keymap
        if areas.slider and match.game:
            draw_speed(ui, areas.slider, match.setup, match.game.status(), self._set_speed)
        if not areas.buttons:
            return
        paused = match.phase is Phase.PAUSED
        buttons: list[tuple[str, str, Callable[[], None] | None]] = []
        if may_pause(self._client.session, match):
            usable = not paused or may_resume(self._client.session, match)
            toggle = self._toggle_pause if usable else None
            buttons.append(("pause", "Resume" if paused else "Pause", toggle))
        if self._alone:
            buttons.append(("new_game", "New game", self._new_game))
        elif self._aims:
            buttons.insert(0, ("aim", AIM_NAMES[match.aim], self._next_aim))
        buttons.append(("menu", "Menu", self._open_menu))
        height = (areas.buttons.height - 20) / 3
        area = areas.buttons._replace(y=areas.buttons.y + (3 - len(buttons)) * (height + 10))
        for rect, (action, label, activate) in zip(area.rows(height), buttons, strict=False):
            ui.button(rect, label, activate, first_key(keymap, action), id=action)

    def _draw_menu(self, ui: Widgets) -> None:
        playing = self._scene.follow is not None and not self._alone
        buttons = [("Resume" if self._alone else "Back", self._close_menu, "Esc")]
        if self._alone:
            buttons.append(("New game", self._new_game, first_key(self._keymap, "new_game")))
        buttons.append(
            ("Settings", lambda: self.app.open(SettingsScreen(self.app, self._rules.style)), "S")
        )
        if self._scene.follow is None and may_pause(self._client.session, self.match):
            label = "Resume the match" if self.match.phase is Phase.PAUSED else "Pause the match"
            buttons.append((label, self._toggle_pause_from_menu, "P"))
        if not self._alone:
            buttons.append(("Room and chat", lambda: self.app.open(RoomScreen(self._client)), "R"))
        buttons.append(("Give up and leave" if playing else "Leave", self._client.leave, "Q"))
        area = ui.dialog(380, 98 + 54 * len(buttons))
        title = "Paused" if self._alone or self.match.phase is Phase.PAUSED else "The match goes on"
        ui.canvas.text(title, area.centre_x, area.y + 20, HEADLINE, bold=True, align="center",
                       fit=area.width, shrink=True)  # fmt: skip
        for rect, button in zip(area._replace(y=area.y + 60).rows(44), buttons, strict=False):
            ui.button(rect, *button)

    def _result_buttons(self) -> list[ResultButton]:
        client, saved = self._client, self.match.saved
        again = "New game" if self._alone else next_step(client, self.match)[0]
        watch = (lambda: client.downloads.watch(saved.match)) if saved and saved.path else None
        return [
            ResultButton("again", again, self._new_game, first_key(self._keymap, "new_game")),
            ResultButton("watch", "Watch replay", watch, "W"),
            ResultButton("back", "Menu" if self._alone else "Room", self.back, "Esc"),
        ]
