"""A live match, played or watched."""

import math
import string
from collections.abc import Callable, Sequence
from functools import partial

from tetris_client.controls.keymap import Keymap, action_of, keymap_under
from tetris_client.net.client_match import ClientMatch, Phase
from tetris_client.ui.app import INPUT_LOCK_SECONDS, Screen
from tetris_client.ui.boards.board import rows_with_garbage
from tetris_client.ui.boards.key_hints import first_key, key_hints
from tetris_client.ui.boards.landscape import Backdrop
from tetris_client.ui.boards.party.scene import scene_of
from tetris_client.ui.boards.scene import FreeAreas
from tetris_client.ui.boards.speed_panel import draw_speed
from tetris_client.ui.boards.splits import SplitTimer
from tetris_client.ui.client.client import Client
from tetris_client.ui.client.daily import is_in_first_try
from tetris_client.ui.kit.canvas import HEADLINE
from tetris_client.ui.kit.menu import menu_key
from tetris_client.ui.kit.widgets import Button, Widgets
from tetris_client.ui.screens.confirm import ConfirmScreen
from tetris_client.ui.screens.eligibility import describe_eligibility
from tetris_client.ui.screens.home.settings import SettingsScreen
from tetris_client.ui.screens.match.header import draw_header, seat_notes
from tetris_client.ui.screens.match.local_seats import LocalSeats, next_aim
from tetris_client.ui.screens.match.next_match import (
    describe_occasion,
    next_step,
    other_step,
    what_is_next,
)
from tetris_client.ui.screens.match.pause import Pauses
from tetris_client.ui.screens.match.puzzles import fix_moves
from tetris_client.ui.screens.match.race import draw_race, leaders_game
from tetris_client.ui.screens.match.results import ResultsOverlay
from tetris_client.ui.screens.match.search import draw_search
from tetris_client.ui.screens.match.waiting import draw_corner, draw_waiting
from tetris_client.ui.screens.room.room import RoomScreen
from tetris_core.engine.gravity import MAX_SPEED, MIN_SPEED
from tetris_core.engine.view import BoardView
from tetris_core.protocol.events import RoomState
from tetris_core.protocol.names import printable
from tetris_core.translation import tr
from tetris_core.words.daily import END_FIRST_TRY, END_FIRST_TRY_COST
from tetris_core.words.home import BACK_TO_ROOM
from tetris_core.words.matches import (
    GIVE_UP,
    MATCH_GOES_ON,
    PAUSE_MATCH,
    RESUME_MATCH,
    ROOM_AND_CHAT,
)
from tetris_core.words.party import JUMP_IN
from tetris_core.words.rooms import AIM_NAMES, PLAY_WHILE_WAITING, dotted
from tetris_core.words.search import STOP_LOOKING


class GameScreen(Screen):
    def __init__(self, client: Client, match: ClientMatch) -> None:
        super().__init__(client.app)
        self.match = match
        self._client = client
        self._alone = match.is_alone
        self._rules = match.setup.rule_set
        self._seats = LocalSeats(self.app, client.local_players, match)
        self._pauses = Pauses(client, self._seats, match)
        seats = self._seats.numbers
        follow = seats[0] if seats else None
        self._scene = scene_of(
            match.setup, match.names, follow, live=bool(seats), local_seats=seats
        )
        self._backdrop = Backdrop()
        self._scene.record = match.start.record
        best = match.start.best.splits if match.start.best and not match.setup.versus else ()
        self._splits = SplitTimer(match.setup.game_mode.split_rows, best)
        self._in_menu = self.menu.always_focused = False
        self._restarting = False
        self._ended_at = math.inf
        self._results: ResultsOverlay | None = None
        self._notes: dict[int, str] = {}
        self._out_at: float | None = None
        self._room: RoomState | None = None
        self._count: int | None = None
        self._was_ranked = False
        self._wins: dict[str, int] = {}
        """By name. A player who leaves is kept, so that the score does not change."""

    @property
    def _keymap(self) -> Keymap:
        return keymap_under(self._rules, self.app.settings.keymap(self._rules.style))

    @property
    def _shared(self) -> bool:
        """Whether several play at this machine, so that no one board is the player's."""
        return self._client.local_players.together

    @property
    def _in_dialog(self) -> bool:
        return self._in_menu or self._results is not None

    @property
    def repeats_keys(self) -> bool:
        return self._in_dialog

    def inherit_keys(self, previous: "GameScreen") -> None:
        self._seats.inherit_keys(previous._seats)

    # Time

    def update(self, now: float) -> None:
        match = self.match
        self._scene.reseat(match.setup, match.names)
        self._seats.poll(now)
        if match.start.daily:
            self._client.daily.keep_fresh()
            self._scene.record = leaders_game(self._client.session.daily)
        self._time_splits()
        self._update_scene(now)
        views = self._seats.views()
        sounds = self._scene.update(views, match.tick, now, final=bool(match.end))
        if match.end and not self._results and not self._restarting:
            self._ended_at, self._in_menu, self.menu.focus = now, False, None
            self._seats.release_keys()
            self._results = ResultsOverlay(
                match, match.end, self._seats.numbers, now, self._seats.climbs()
            )
            sounds.append(self._results.sound)
        for sound in sounds:
            self.app.sound(sound)
        self._follow_own_boards(views, sounds, now)
        self._announce_loss_of_ranking()
        count = self._countdown()
        if count != self._count and match.phase in (Phase.COUNTDOWN, Phase.RUNNING):
            self.app.sound("count" if count else "go")
        self._count = count
        self._scene.countdown.update(count or (0 if match.phase is Phase.RUNNING else None), now)
        self.menu.always_focused = self._in_dialog
        self.animated = match.phase in (Phase.COUNTDOWN, Phase.RUNNING)

    def _follow_own_boards(
        self, views: Sequence[BoardView | None], sounds: list[str], now: float
    ) -> None:
        """The scenery, the music and the rumble. One who only watches gets just the scenery."""
        own = [view for seat in self._seats.numbers if (view := views[seat])]
        if own:
            self._backdrop.follow(self.match.setup, own[0], now)
        # The music is slow to start, which no player notices in a countdown.
        if self.match.phase in (Phase.COUNTDOWN, Phase.RUNNING):
            in_play = (view for view in own if not view.status.outcome)
            self.app.music_rows = max(map(rows_with_garbage, in_play), default=None)
        # Where several play, a frame's sounds do not say whose they are.
        if len(own) == 1 and sounds:
            self.app.vibrate(sounds)

    def _time_splits(self) -> None:
        if self.match.game and not self.match.setup.versus:
            self._splits.update(self.match.game.status())
            self._scene.split = self._splits.splits[-1] if self._splits.splits else None

    def _announce_loss_of_ranking(self) -> None:
        """The header says so too, but a player's eyes are on the well."""
        eligibility = self.match.eligibility
        ranked = eligibility is not None and eligibility.ranked
        if self._was_ranked and not ranked and not self.match.end:
            self.app.toast(describe_eligibility(eligibility)[0])
        self._was_ranked = ranked

    def _update_scene(self, now: float) -> None:
        match, scene, room = self.match, self._scene, self._client.session.room
        scene.local_targets, scene.boss = self._seats.targets(), match.boss
        if (seats := self._seats.numbers) != scene.local_seats:  # Someone here has come in late.
            scene.local_seats, scene.live, scene.follow = (
                seats,
                bool(seats),
                next(iter(seats), None),
            )
        if room is not self._room:
            self._room, self._notes = room, seat_notes(match, room)
            if room:
                self._wins |= {m.name: m.wins for m in (*room.departed, *room.members)}
        scene.notes = self._notes | self._seats.notes() if self._shared else self._notes
        own = [match.confirmed(seat) for seat in self._seats.numbers]
        all_out = own and all(view and view.status.outcome for view in own)
        if all_out and match.setup.seats > 2 and not (match.end or match.setup.party):
            # The match goes on without anyone here, so after a moment the others fill the screen.
            self._out_at = self._out_at or now
            if now - self._out_at > INPUT_LOCK_SECONDS:
                scene.follow = None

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
        if self._results:
            # A late drop must press no button, but the key for a new game is never one.
            if now - self._ended_at >= INPUT_LOCK_SECONDS:
                self._dialog_key(key, action)
            elif action == "new_game" and not self._seats.has_key(key):
                self._new_game()
        elif self._in_menu:
            self._dialog_key(key, action)
        elif self._seats.key_down(key, now):
            self._time_splits()
        elif action == "pause":
            self._pauses.toggle()
        elif action == "new_game":
            self._new_game()
        elif action == "menu":
            self._open_menu()
        elif action in ("slower", "faster") and self.match.game:
            self._set_speed(self.match.game.speed + (1 if action == "faster" else -1))

    def _dialog_key(self, key: str, action: str | None) -> None:
        if self.menu.key(key):
            return
        if action == "new_game":
            self._new_game()
        elif menu_key(key) == "Esc" or action == "menu":
            self.back()

    def _shortcut(self, usual: str) -> str:
        """For a button beside New game: its usual key, unless the player has given that away."""
        taken = self._keymap["new_game"]
        return next((key for key in (usual, *string.digits[1:]) if key not in taken), "")

    def key_up(self, key: str, now: float) -> None:
        self._seats.key_up(key, now)

    def release_keys(self) -> None:
        self._seats.release_keys()

    def on_focus_lost(self) -> None:
        self._pauses.on_focus_lost()

    def on_unplugged(self, pad: int) -> None:
        self._pauses.on_unplugged(pad)

    def back(self) -> None:
        if self._in_menu:
            self._close_menu()
        else:
            self._client.leave_results()

    # Intents

    def _toggle_pause_from_menu(self) -> None:
        self._close_menu()
        self._pauses.toggle()

    def _stop_looking_from_menu(self) -> None:
        self._close_menu()
        self._client.stop_looking()

    def _set_speed(self, speed: int) -> None:
        if not self.match.setup.versus:
            self._client.speed = max(MIN_SPEED, min(MAX_SPEED, speed))
            self.match.set_speed(self._client.speed, self.app.now)

    def _new_game(self) -> None:
        if is_in_first_try(self._client.session):
            self._open_menu()
            question, cost = END_FIRST_TRY(), END_FIRST_TRY_COST()
            self.app.open(ConfirmScreen(self.app, question, tr("New game"), self._restart, cost))
        elif self._alone:
            self._restart()
        elif self.match.end:
            _, action = next_step(self._client, self.match)
            action()
        elif offer := self._offer():
            offer[1]()

    def _restart(self) -> None:
        if not self._restarting:
            self._restarting = True
            next_step(self._client, self.match)[1]()

    def _offer(self) -> tuple[str, Callable[[], None]] | None:
        """What someone who is not playing in the room's match can do about that."""
        client = self._client
        if self.match.end:
            return None
        if client.local_players.left_out:
            return JUMP_IN(), client.local_players.jump_in
        return (PLAY_WHILE_WAITING(), client.play_beside) if client.may_play_beside else None

    def on_refusal(self) -> None:
        """The server said no to something, which may have been a new game."""
        self._restarting = False

    def _open_menu(self) -> None:
        self._in_menu, self.menu.focus, self.menu.always_focused = True, None, True
        self._seats.release_keys()
        if self._alone:
            self.match.pause(self.app.now)

    def _close_menu(self) -> None:
        self._in_menu, self.menu.focus, self.menu.always_focused = False, None, False
        if self._alone:
            self.match.resume(self.app.now)

    def _open_settings(self) -> None:
        players, style = self._client.local_players, self._rules.style
        profile = players.profile(players.first, style) if self._shared else None
        self.app.open(SettingsScreen(self.app, style, profile))

    def _open_room(self) -> None:
        self.app.open(RoomScreen(self._client))

    # Drawing

    def draw(self, ui: Widgets) -> None:
        match = self.match
        if self.app.settings.scenery and not match.setup.party:
            self._backdrop.draw(ui.canvas, self.app.settings, self.app.now)
        draw_header(ui, self._client.session, match, self._wins, self.app.now, self._seats.numbers)
        # The phase is read here and not in `update`, so that no frame shows a paused well.
        self._scene.hidden = self._pauses.hides_boards
        areas = self._scene.draw(ui, self.app.settings)
        self._draw_foot(ui)
        if self._scene.follow is not None and not self._shared:
            self._draw_controls(ui, areas)
        if search := self._client.session.search:
            draw_search(ui, search, self._client.stop_looking)
        session = self._client.session
        if match.start.daily and session.daily:
            draw_race(ui, match, session.daily)
        if match.start.in_room and session.room:
            draw_corner(
                ui, session.room, session.corner, match.time, areas.slider, session.end_solo
            )
        if self._results:
            buttons = self._result_buttons()
            occasion = describe_occasion(session, match, self.app.now)
            note = dotted(occasion, what_is_next(session, match))
            self._results.draw(
                ui, self.app.settings, self.app.now, buttons, note, self._splits.splits, self._wins
            )
        elif self._in_menu:
            self._draw_menu(ui)
        elif match.phase is Phase.PAUSED:
            wells, key = self._scene.wells().values(), first_key(self._keymap, "pause")
            self._pauses.draw(ui.canvas, wells, areas.well, key)

    def _draw_foot(self, ui: Widgets) -> None:
        match, member, offer = self.match, self._client.session.member, self._offer()
        is_seated = member is not None and not member.watching
        is_late = is_seated and not (self._seats.numbers or match.setup.party)
        if offer or is_late:
            draw_waiting(ui, is_late, offer, first_key(self._keymap, "new_game"))
        else:
            ui.footer([hint for hint in self._hints() if hint[0]])

    def _hints(self) -> list[tuple[str, str]]:
        match, keymap = self.match, self._keymap
        can_pause = not self._alone and self._pauses.offered
        pause = [(first_key(keymap, "pause"), tr("pause"))] * can_pause
        if self._shared:
            return [*pause, ("Esc", tr("menu"))]
        if self._scene.follow is None:
            has_menu = match.setup.seats > 2 or can_pause or bool(match.setup.party)
            return pause + [("Esc", tr("menu"))] * has_menu
        return (
            [(first_key(keymap, "aim"), tr("target"))] * self._seats.can_aim
            + key_hints(keymap)
            + pause
        )

    def _draw_controls(self, ui: Widgets, areas: FreeAreas) -> None:
        match, keymap = self.match, self._keymap
        if areas.slider and match.game:
            draw_speed(ui, areas.slider, match.setup, match.game.status(), self._set_speed)
        if not areas.buttons:
            return
        paused = match.phase is Phase.PAUSED
        buttons: list[tuple[str, str, Callable[[], None] | None]] = []
        if self._pauses.offered:
            usable = not paused or self._pauses.can_resume
            toggle = self._pauses.toggle if usable else None
            buttons.append(("pause", tr("Resume") if paused else tr("Pause"), toggle))
        if self._alone:
            buttons.append(("new_game", tr("New game"), self._new_game))
        elif self._seats.can_aim:
            buttons.insert(
                0, ("aim", AIM_NAMES[match.aim](), partial(next_aim, match, self.app.now))
            )
        buttons.append(("menu", tr("Menu"), self._open_menu))
        height = (areas.buttons.height - 20) / 3
        area = areas.buttons._replace(y=areas.buttons.y + (3 - len(buttons)) * (height + 10))
        for rect, (action, label, activate) in zip(area.rows(height), buttons, strict=False):
            ui.button(rect, label, activate, first_key(keymap, action), id=action)

    def _draw_menu(self, ui: Widgets) -> None:
        alone, paused = self._alone, self.match.phase is Phase.PAUSED
        shortcut: Callable[[str], str] = self._shortcut if alone else str
        buttons = [Button("back", tr("Resume") if alone else tr("Back"), self._close_menu, "Esc")]
        if alone:
            key = first_key(self._keymap, "new_game")
            buttons.append(Button("new_game", tr("New game"), self._new_game, key))
        if offer := self._offer():
            buttons.append(Button("offer", *offer, first_key(self._keymap, "new_game")))
        if self._client.session.search:
            buttons.append(
                Button("stop", STOP_LOOKING(), self._stop_looking_from_menu, shortcut("D"))
            )
        buttons.append(Button("settings", tr("Settings"), self._open_settings, shortcut("S")))
        if not alone and self._pauses.offered:
            label = RESUME_MATCH() if paused else PAUSE_MATCH()
            buttons.append(Button("pause", label, self._toggle_pause_from_menu, "P"))
        session = self._client.session
        if session.room and self.match.start.in_room:
            label = BACK_TO_ROOM(name=printable(session.room.name))
            buttons.append(Button("room", label, session.end_solo, shortcut("R")))
        elif session.room:
            buttons.append(Button("room", ROOM_AND_CHAT(), self._open_room, "R"))
        playing = self._scene.follow is not None and not (alone or self.match.setup.party)
        label = GIVE_UP() if playing else tr("Leave")
        buttons.append(Button("leave", label, self._client.leave, shortcut("Q")))
        area = ui.dialog(380, 98 + 54 * len(buttons))
        title = tr("Paused") if alone or paused else MATCH_GOES_ON()
        ui.canvas.text(title, area.centre_x, area.y + 20, HEADLINE, bold=True, align="center",
                       fit=area.width, shrink=True)  # fmt: skip
        for rect, button in zip(area._replace(y=area.y + 60).rows(44), buttons, strict=False):
            button.draw(ui, rect)

    def _result_buttons(self) -> list[Button]:
        client, saved = self._client, self.match.saved
        again, _ = next_step(client, self.match)
        watch = (lambda: client.downloads.watch(saved.match)) if saved and saved.path else None
        other, fix = other_step(client, self.match), fix_moves(client, self.match)
        return [
            Button("again", again, self._new_game, first_key(self._keymap, "new_game")),
            *([Button("other", *other, self._shortcut("S"))] if other else []),
            *([Button("fix", tr("Fix my moves"), fix, self._shortcut("F"))] if fix else []),
            Button("watch", tr("Watch replay"), watch, self._shortcut("W")),
            Button("back", tr("Room") if client.session.room else tr("Menu"), self.back, "Esc"),
        ]
