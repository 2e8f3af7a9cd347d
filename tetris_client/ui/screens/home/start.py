"""The first screen: a few large choices, and the way to the room where everyone is."""

from collections.abc import Callable
from functools import partial
from typing import Final, NamedTuple

from tetris_client.files.folders import data_folder
from tetris_client.settings import palette
from tetris_client.text.direction import isolated
from tetris_client.ui.app import Screen
from tetris_client.ui.client.busiest_room import crowd, room_to_watch, rooms_to_join
from tetris_client.ui.client.client import Client
from tetris_client.ui.kit.canvas import BODY, HUGE, SMALL, Rect
from tetris_client.ui.kit.menu import Control
from tetris_client.ui.kit.pictures import PICTURES
from tetris_client.ui.kit.widgets import Widgets
from tetris_client.ui.practice.screen import open_practice
from tetris_client.ui.replays.browser import BrowserScreen
from tetris_client.ui.screens.game_choices import (
    draw_mode_choice,
    draw_rules_choice,
)
from tetris_client.ui.screens.home.daily import DailyScreen, describe_leader
from tetris_client.ui.screens.home.friends import TOGETHER_PICTURE, FriendsScreen
from tetris_client.ui.screens.home.ladder import LadderScreen
from tetris_client.ui.screens.home.rankings import RankingsScreen
from tetris_client.ui.screens.home.settings import SettingsScreen
from tetris_client.ui.screens.lesson import LessonScreen
from tetris_client.ui.screens.player.profile import open_profile
from tetris_client.ui.screens.player_page.screen import PlayerPageScreen
from tetris_core.engine.modes import MODES
from tetris_core.engine.rules import RULE_SETS
from tetris_core.protocol.events import Listing
from tetris_core.protocol.limits import FIRST_ROOM
from tetris_core.protocol.names import printable
from tetris_core.translation import tr
from tetris_core.words.daily import DAILY_TITLE
from tetris_core.words.games import mode_summary, mode_title, rules_summary, rules_title
from tetris_core.words.home import BACK_TO_ROOM, IN_ONE_MINUTE, NEW_HERE, START_ROOM, TAKE_TIME
from tetris_core.words.player_page import MY_PAGE
from tetris_core.words.rooms import describe_listing, dotted
from tetris_core.words.search import COUNT_LOOKING, FIND_MATCH

_GAP: Final = 16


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
        self._friends.update(now)
        self._client.daily.keep_fresh()

    def key_down(self, key: str, now: float) -> None:
        if key == "N":  # N starts a new game on the other screens too.
            self._client.play_solo()
        elif action := self._friends.shortcuts.get(key):
            action()
        else:
            super().key_down(key, now)

    def back(self) -> None:
        self.menu.focus = "quit"

    def draw(self, ui: Widgets) -> None:
        area = ui.canvas.centred(892, 0, 0)
        self._draw_games(ui, area._replace(y=180, height=208))
        self._draw_more(ui, area._replace(y=404, height=84))
        self._draw_choices(ui, area._replace(y=508, height=42))
        self._draw_buttons(ui, area._replace(y=634, height=42))
        self._draw_top(ui, area._replace(y=16, height=40))
        self._draw_room_cards(ui, area._replace(y=72, height=92))
        ui.footer([("↑ ↓ ← →", tr("choose")), ("Pad A" if self.app.pads else "Enter", tr("go"))])

    def _draw_top(self, ui: Widgets, row: Rect) -> None:
        client, rect = self._client, row._replace(x=row.right - 286, width=286)
        ui.frame(Control("name", rect, partial(open_profile, client), shortcut="U"))
        ui.player(printable(client.session.name), rect.x + 10, rect.centre_y, fit=rect.width - 60)
        ui.keycap("U", rect.right - 36, rect.centre_y)
        online = tr("{count} online", count=client.session.lobby.online)
        where = dotted(client.server.description, online)
        ui.canvas.text(where, row.x, row.centre_y, BODY, palette.MUTED, fit=row.width - 300)

    def _draw_games(self, ui: Widgets, row: Rect) -> None:
        client = self._client
        alone, bot, friends, find = row.columns(4, _GAP)
        game = tr(
            "By yourself: {rules}, {mode}",
            rules=rules_title(client.rules),
            mode=mode_title(client.mode),
        )
        ui.card(alone, tr("Play"), game, PICTURES["alone"], client.play_solo, "Enter", id="play")
        ui.card(
            bot, tr("Play the computer"), tr("Play against a bot, and win stars"),
            PICTURES["robot"], lambda: self.app.open(LadderScreen(client)), "B", id="bot",
            colour=palette.WARNING,
        )  # fmt: skip
        ui.card(
            friends, tr("Play with friends"), tr("Invite them, or join their game"),
            PICTURES["friends"], partial(self.app.open, self._friends), "F", id="friends",
            colour=palette.VIOLET,
        )  # fmt: skip
        self._draw_find(ui, find)

    def _draw_find(self, ui: Widgets, rect: Rect) -> None:
        """Nobody could ever come to a server that this window has to itself."""
        client, lobby = self._client, self._client.session.lobby
        go: Callable[[], None] = client.find_match
        if lobby.looking:
            detail = COUNT_LOOKING(count=lobby.looking)
        elif client.server.address or client.session.shared or lobby.online > 1:
            detail = tr("Play someone about as good as you")
        else:
            detail, go = (
                tr("Invite friends or join them first"),
                partial(self.app.open, self._friends),
            )
        ui.card(
            rect, FIND_MATCH(), detail, PICTURES["swords"], go, "D", id="find", colour=palette.GOOD
        )

    def _draw_more(self, ui: Widgets, row: Rect) -> None:
        client = self._client
        lesson, practice, together = row.columns(3, _GAP)
        ui.card(
            lesson, tr("Learn to play"), IN_ONE_MINUTE(), PICTURES["lesson"], self._learn, "H",
            id="lesson", colour=palette.GOLD,
        )  # fmt: skip
        if client.is_new:
            tag = Rect(lesson.centre_x - 48, lesson.y - 9, 96, 22)
            ui.canvas.box(tag, palette.GOLD, 11)
            ui.canvas.text(
                NEW_HERE(), tag.centre_x, tag.centre_y, SMALL, palette.GROUND, bold=True,
                align="center", fit=tag.width - 8,
            )  # fmt: skip
        ui.card(
            practice, tr("Practice"), TAKE_TIME(), PICTURES["practice"],
            lambda: open_practice(self.app, client.rules, client.bests.fetch()), "P", id="practice",
            colour=palette.DANGER,
        )  # fmt: skip
        ui.card(
            together, tr("Play together"), tr("At this computer"), TOGETHER_PICTURE,
            client.local_players.gather, "T", id="together", colour=palette.GOOD,
        )  # fmt: skip

    def _draw_choices(self, ui: Widgets, row: Rect) -> None:
        client = self._client
        mode, rules = row.columns(2, _GAP)
        length, chosen = mode._replace(y=mode.bottom + 8), MODES[client.mode]
        draw_mode_choice(ui, mode, length, MODES, client.mode, partial(setattr, client, "mode"))
        draw_rules_choice(ui, rules, client.rules, partial(setattr, client, "rules"))
        notes = {
            length if chosen.length else mode: mode_summary(chosen),
            rules: rules_summary(RULE_SETS[client.rules]),
        }
        for rect, note in notes.items():
            ui.paragraph(note, Rect(rect.x + 18, rect.bottom + 6, rect.width - 24, 36), SMALL)

    def _draw_buttons(self, ui: Widgets, row: Rect) -> None:
        client, app = self._client, self.app
        page, replays, rankings, settings, leave = row.columns(5, _GAP)
        style = RULE_SETS[client.rules].style
        ui.button(page, MY_PAGE(), lambda: app.open(PlayerPageScreen(client)), "I", id="page")
        ui.button(replays, tr("Replays"), self._browse_replays, "W", id="replays")
        ui.button(
            rankings, tr("Rankings"), lambda: app.open(RankingsScreen(client)), "K", id="rankings"
        )
        ui.button(
            settings,
            tr("Settings"),
            lambda: app.open(SettingsScreen(app, style)),
            "S",
            id="settings",
        )
        ui.button(leave, tr("Quit"), app.quit, id="quit")

    def _draw_room_cards(self, ui: Widgets, area: Rect) -> None:
        """They share the row with today's challenge, and take the title's place."""
        client, cards = self._client, self._room_cards()
        daily = area._replace(x=area.right - 304, width=304)
        area = area._replace(width=area.width - daily.width - _GAP)
        ui.card(
            daily, DAILY_TITLE(), describe_leader(client.session.daily), PICTURES["sun"],
            lambda: self.app.open(DailyScreen(client)), "Y", id="daily", colour=palette.GOLD,
        )  # fmt: skip
        if not cards:
            ui.canvas.text(tr("Tetris"), area.x, 116, HUGE, bold=True, fit=224, shrink=True)
            ui.picture(area._replace(x=area.x + 250, width=220), PICTURES["logo"], most=20)
            return
        for card, rect, key in zip(cards, area.columns(len(cards), _GAP), "JE", strict=False):
            ui.card(
                rect, card.title, card.detail, PICTURES["arrow"], card.go, key, colour=palette.GOOD,
                id=f"lead {key}",
            )  # fmt: skip

    def _room_cards(self) -> list[_RoomCard]:
        """The room to play in, and a busier one that can only be watched."""
        client = self._client
        lobby = client.session.lobby
        if (entry := client.own_tournament) and not entry.out:
            title = BACK_TO_ROOM(name=isolated(printable(entry.name)))
            return [
                _RoomCard(title, tr("You are in this tournament"), partial(client.join, entry.name))
            ]
        free = rooms_to_join(lobby)[:1]
        cards = [_room_card(room, partial(client.join_listed, room)) for room in free]
        full = room_to_watch(lobby, sum(map(crowd, free)))
        if full and lobby.online > 1:  # A tournament counts its entrants after they have gone.
            cards.append(_room_card(full, partial(client.join, full.name, watch=True), watch=True))
        has_others = client.server.address or client.session.shared
        if has_others and client.session.in_lobby and not lobby.rooms:
            start = partial(client.join, FIRST_ROOM)
            cards.append(_RoomCard(START_ROOM(), tr("Whoever comes next is led to it"), start))
        return cards

    def _learn(self) -> None:
        client = self._client
        client.is_new, self.menu.focus = False, "play"
        rules = RULE_SETS[client.rules]
        self.app.open(LessonScreen(self.app, rules, client.play_solo, client.bests.note_lesson))

    def _browse_replays(self) -> None:
        self.app.open(
            BrowserScreen(self.app, [data_folder() / "replays"], self._client.session.name)
        )


def _room_card(room: Listing, go: Callable[[], None], watch: bool = False) -> _RoomCard:
    name, late = isolated(printable(room.name)), ""
    if watch:
        title = tr("Watch {name}", name=name)
    elif room.tournament:
        title = tr("Enter {name}", name=name)
    else:
        title, late = tr("Join {name}", name=name), tr("a match is on") * room.playing
    if room.tournament:
        count = tr("{count} entered", count=room.players)
    else:
        count = tr("{count} here", count=crowd(room))
    return _RoomCard(title, dotted(count, late, describe_listing(room)), go)
