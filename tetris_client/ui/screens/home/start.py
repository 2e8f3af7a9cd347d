"""The first screen: a few large choices, and the way to the room where everyone is."""

from collections.abc import Callable
from functools import partial
from typing import Final, NamedTuple

from tetris_client.files.folders import data_folder
from tetris_client.settings import palette
from tetris_client.text.direction import isolated
from tetris_client.ui.app import Screen
from tetris_client.ui.client.bots import BOT_LEVELS
from tetris_client.ui.client.busiest_room import FIRST_ROOM, crowd, room_to_watch, rooms_to_join
from tetris_client.ui.client.client import Client
from tetris_client.ui.kit.canvas import BODY, HUGE, SMALL, Rect
from tetris_client.ui.kit.menu import Control
from tetris_client.ui.kit.widgets import Widgets
from tetris_client.ui.practice.screen import open_practice
from tetris_client.ui.replays.browser import BrowserScreen
from tetris_client.ui.screens.home.friends import TOGETHER_PICTURE, FriendsScreen
from tetris_client.ui.screens.home.lesson import LessonScreen
from tetris_client.ui.screens.home.mode_choice import draw_mode_choice
from tetris_client.ui.screens.home.name import NameScreen
from tetris_client.ui.screens.home.rankings import RankingsScreen
from tetris_client.ui.screens.home.settings import SettingsScreen
from tetris_client.ui.screens.prompt import Field, PromptScreen
from tetris_core.engine.modes import MODES
from tetris_core.engine.rules import RULE_SETS
from tetris_core.protocol.events import Listing
from tetris_core.protocol.limits import MAX_NAME_LENGTH
from tetris_core.protocol.names import printable
from tetris_core.words.rooms import describe_listing

_GAP: Final = 16
_LOGO: Final = ("...T.....L", "JJTTTSS..L", "JOOZSS..LL", "JOOZZ.IIII")
_ALONE: Final = ("..TTT..", "...T...", "L.tttOO", "LSStJOO", "LLSSJJJ")
_ROBOT: Final = ("...Z...", ".XXXXX.", "XXIXIXX", ".XXXXX.", ".XOOOX.")
_FRIENDS: Final = ("....O....", ".S.OOO.Z.", "SSS.O.ZZZ", ".S.O.O.Z.", "S.S...Z.Z")
_LESSON: Final = ("OOO", "..O", ".OO", "...", ".O.")
_PRACTICE: Final = (".ZZZ.", "Z...Z", "Z.O.Z", "Z...Z", ".ZZZ.")
_ARROW: Final = ("...S..", "...SS.", "SSSSSS", "...SS.", "...S..")


class _RoomCard(NamedTuple):
    """A card that leads to a room."""

    title: str
    detail: str
    go: Callable[[], None]


class StartScreen(Screen):
    def __init__(self, client: Client) -> None:
        super().__init__(client.app)
        self._client = client
        self._friends = FriendsScreen(client)
        self.menu.focus = "play"

    def update(self, now: float) -> None:
        if self._client.asks_name:
            self.app.open(NameScreen(self._client))
        self._friends.update(now)

    def key_down(self, key: str, now: float) -> None:
        if key == "N":  # N starts a new game on the other screens too.
            self._client.play_solo()
        elif action := self._friends.shortcuts.get(key):
            action()
        else:
            super().key_down(key, now)

    def back(self) -> None:
        self.menu.focus = "Quit"

    def draw(self, ui: Widgets) -> None:
        area = ui.canvas.centred(892, 0, 0)
        self._draw_games(ui, area._replace(y=180, height=208))
        self._draw_more(ui, area._replace(y=404, height=84))
        self._draw_choices(ui, area._replace(y=508, height=42))
        self._draw_buttons(ui, area._replace(y=634, height=42))
        self._draw_top(ui, area._replace(y=16, height=40))
        ui.canvas.text("Tetris", area.x, 116, HUGE, bold=True)
        self._draw_room_cards(ui, Rect(area.x + 232, 72, area.width - 232, 92))
        ui.footer([("↑ ↓ ← →", "choose"), ("Pad A" if self.app.pads else "Enter", "go")])

    def _draw_top(self, ui: Widgets, row: Rect) -> None:
        client, rect = self._client, row._replace(x=row.right - 286, width=286)
        ui.frame(Control("Change name", rect, self._ask_name, shortcut="U"))
        ui.player(printable(client.session.name), rect.x + 10, rect.centre_y, fit=rect.width - 60)
        ui.keycap("U", rect.right - 36, rect.centre_y)
        where = f"{client.server.description}  ·  {client.session.lobby.online} online"
        ui.canvas.text(where, row.x, row.centre_y, BODY, palette.MUTED, fit=row.width - 300)

    def _draw_games(self, ui: Widgets, row: Rect) -> None:
        client = self._client
        alone, bot, friends = row.columns(3, _GAP)
        game = f"By yourself: {client.rules.capitalize()}, {MODES[client.mode].title}"
        ui.card(alone, "Play", game, _ALONE, client.play_solo, "Enter", id="play")
        level = f"Play against a bot of level {client.bots.level}"
        ui.card(
            bot, "Play the computer", level, _ROBOT, client.play_bot, "B", colour=palette.WARNING
        )
        ui.card(
            friends, "Play with friends", "Invite them, or join their game", _FRIENDS,
            partial(self.app.open, self._friends), "F", colour=palette.VIOLET,
        )  # fmt: skip

    def _draw_more(self, ui: Widgets, row: Rect) -> None:
        client = self._client
        lesson, practice, together = row.columns(3, _GAP)
        ui.card(
            lesson, "Learn to play", "In one minute", _LESSON, self._learn, "H", colour=palette.GOLD
        )
        if client.is_new:
            tag = Rect(lesson.centre_x - 48, lesson.y - 9, 96, 22)
            ui.canvas.box(tag, palette.GOLD, 11)
            ui.canvas.text(
                "New here?", tag.centre_x, tag.centre_y, SMALL, palette.GROUND, bold=True,
                align="center",
            )  # fmt: skip
        ui.card(
            practice, "Practice", "Take your time", _PRACTICE,
            lambda: open_practice(self.app, client.rules), "P", colour=palette.DANGER,
        )  # fmt: skip
        ui.card(
            together, "Play together", "At this computer", TOGETHER_PICTURE,
            client.local_players.gather, "T", colour=palette.GOOD,
        )  # fmt: skip

    def _draw_choices(self, ui: Widgets, row: Rect) -> None:
        client = self._client
        mode, level, rules = row.columns(3, _GAP)
        choose_rules, choose_mode = (partial(setattr, client, name) for name in ("rules", "mode"))
        choose_level = partial(setattr, client.bots, "level")
        length = mode._replace(y=mode.bottom + 8)
        draw_mode_choice(ui, mode, length, MODES, client.mode, choose_mode)
        ui.choice(level, "Bot level", BOT_LEVELS, client.bots.level, choose_level, shortcut="L")
        ui.choice(rules, "Rules", tuple(RULE_SETS), client.rules, choose_rules, shortcut="R")
        notes = {
            length if MODES[client.mode].length else mode: MODES[client.mode].summary,
            level: f"{BOT_LEVELS[0]} is the easiest, and {BOT_LEVELS[-1]} the hardest",
            rules: RULE_SETS[client.rules].summary,
        }
        for rect, note in notes.items():
            ui.paragraph(note, Rect(rect.x + 18, rect.bottom + 6, rect.width - 24, 36), SMALL)

    def _draw_buttons(self, ui: Widgets, row: Rect) -> None:
        client, app = self._client, self.app
        replays, rankings, settings, leave = row.columns(4, _GAP)
        style = RULE_SETS[client.rules].style
        ui.button(replays, "Replays", self._browse_replays, "W")
        ui.button(rankings, "Rankings", lambda: app.open(RankingsScreen(client)), "K")
        ui.button(settings, "Settings", lambda: app.open(SettingsScreen(app, style)), "S")
        ui.button(leave, "Quit", app.quit)

    def _draw_room_cards(self, ui: Widgets, area: Rect) -> None:
        cards = self._room_cards()
        if not cards:
            ui.picture(area._replace(x=area.right - 220, width=220), _LOGO, most=22)
            return
        for card, rect, key in zip(cards, area.columns(len(cards), _GAP), "JE", strict=False):
            ui.card(
                rect, card.title, card.detail, _ARROW, card.go, key, colour=palette.GOOD,
                id=f"lead {key}",
            )  # fmt: skip

    def _room_cards(self) -> list[_RoomCard]:
        """The room to play in, and a busier one that can only be watched."""
        client = self._client
        lobby, removed_from = client.session.lobby, client.rooms.removed_from
        if (entry := client.own_tournament) and not entry.out:
            title = f"Back to {isolated(printable(entry.name))}"
            return [
                _RoomCard(title, "You are in this tournament", partial(client.join, entry.name))
            ]
        free = rooms_to_join(lobby.rooms, removed_from)[:1]
        cards = [
            _room_card(room, "Enter" if room.tournament else "Join", client.join_listed)
            for room in free
        ]
        full = room_to_watch(lobby.rooms, removed_from, sum(map(crowd, free)))
        if full and lobby.online > 1:  # A tournament counts its entrants after they have gone.
            cards.append(_room_card(full, "Watch", lambda room: client.join(room.name, watch=True)))
        has_others = client.server.address or client.session.shared
        if has_others and client.session.in_lobby and not lobby.rooms:
            start = partial(client.join, FIRST_ROOM)
            cards.append(_RoomCard("Start a room", "Whoever comes next is led to it", start))
        return cards

    def _learn(self) -> None:
        client = self._client
        client.is_new, self.menu.focus = False, "play"
        self.app.open(LessonScreen(self.app, RULE_SETS[client.rules], client.play_solo))

    def _browse_replays(self) -> None:
        self.app.open(BrowserScreen(self.app, [data_folder() / "replays"]))

    def _ask_name(self) -> None:
        field, rename = Field("What others see", most=MAX_NAME_LENGTH), self._client.server.rename
        self.app.open(PromptScreen(self.app, "Your name", [field], "Use it", rename))


def _room_card(room: Listing, verb: str, join: Callable[[Listing], None]) -> _RoomCard:
    is_late = room.playing and verb == "Join"
    count = f"{room.players} entered" if room.tournament else f"{crowd(room)} here"
    facts = [count, *["a match is on"] * is_late, describe_listing(room)]
    title = f"{verb} {isolated(printable(room.name))}"
    return _RoomCard(title, "  ·  ".join(facts), partial(join, room))
