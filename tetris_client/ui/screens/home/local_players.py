"""Who plays at this machine, with which keys or gamepad, and what they play together."""

from functools import partial
from typing import Final

from tetris_client.controls.key_labels import key_symbol
from tetris_client.controls.key_names import is_gamepad
from tetris_client.controls.keymap import actions_of, keymap_under
from tetris_client.settings import palette
from tetris_client.ui.app import Screen
from tetris_client.ui.client.client import Client
from tetris_client.ui.client.local_player import LocalPlayer
from tetris_client.ui.client.local_players import MAX_LOCAL_PLAYERS
from tetris_client.ui.kit.canvas import BODY, LARGE, SMALL, Rect
from tetris_client.ui.kit.widgets import Widgets
from tetris_client.ui.screens.game_choices import draw_level_choice, draw_rules_choice
from tetris_client.ui.screens.home.lobby import LobbyScreen
from tetris_client.ui.screens.home.settings import SettingsScreen
from tetris_client.ui.screens.player.rename import RenameScreen
from tetris_client.ui.screens.player.turn import TurnScreen
from tetris_core.engine.rules import RULE_SETS
from tetris_core.protocol.names import printable
from tetris_core.translation import tr
from tetris_core.words.controls import ACTION_LABELS

_KEY_ROW: Final = 27


class LocalPlayersScreen(Screen):
    def __init__(self, client: Client) -> None:
        super().__init__(client.app)
        self._client, self._players = client, client.local_players
        self.menu.focus = "play"

    def key_down(self, key: str, now: float) -> None:
        pad, players = self.app.pad, self._players
        if pad is None or players.with_pad(pad):
            super().key_down(key, now)
        elif len(players) < MAX_LOCAL_PLAYERS:
            players.add(pad)
        elif on_keyboard := next((each for each in players if each.pad is None), None):
            players.give_pad(on_keyboard, pad)

    def back(self) -> None:
        self._players.close()

    def draw(self, ui: Widgets) -> None:
        client, canvas = self._client, ui.canvas
        ui.header(tr("Play together"), tr("at this computer"), client.server.description)
        area = canvas.centred(min(1160, canvas.width - 40), 66, 480)
        by_number = {player.number: player for player in self._players}
        for number, card in enumerate(area.columns(MAX_LOCAL_PLAYERS, gap=12), 1):
            if player := by_number.get(number):
                self._draw_player(ui, card, player)
            else:
                self._draw_free_place(ui, card, number)
        self._draw_games(ui, Rect(area.x, area.bottom + 14, area.width, 52))
        ui.footer([("↑ ↓ ← →", tr("choose")), ("Enter", tr("go")), ("Esc", tr("back"))])

    def _draw_games(self, ui: Widgets, row: Rect) -> None:
        client = self._client
        each_other, with_bot, rooms = row.columns(3, gap=12)
        play = partial(self._players.open_room, client.rules) if len(self._players) > 1 else None
        ui.button(each_other, tr("Play each other"), play, "Enter", id="play", primary=True)
        ui.button(with_bot, tr("Play with a bot"), self._play_with_bot, "B", id="bot")
        ui.button(rooms, tr("Join or make a room"), self._list_rooms, "A", id="rooms")
        rules, level, back = row._replace(y=row.bottom + 10, height=44).columns(3, gap=12)
        draw_rules_choice(ui, rules, client.rules, partial(setattr, client, "rules"))
        draw_level_choice(ui, level, client.bots)
        ui.button(back, tr("Back"), self.back, "Esc", id="back")

    def _list_rooms(self) -> None:
        self.app.open(LobbyScreen(self._client))

    def _play_with_bot(self) -> None:
        self._players.open_room(self._client.rules, bots=1)
        self._client.bots.add_on_entry()

    def _draw_free_place(self, ui: Widgets, card: Rect, number: int) -> None:
        ui.canvas.box(card, None, 14, border=palette.LINE, dashed=True)
        taken = {player.number for player in self._players}
        if all(earlier in taken for earlier in range(1, number)):
            inner = card.inset(14)
            text = tr("Press a button on another gamepad to join, or")
            ui.paragraph(text, inner._replace(y=card.centre_y - 90), align="center")
            add = partial(self._players.add, None)
            button = inner._replace(y=card.centre_y - 10, height=44)
            ui.button(button, tr("Add a player"), add, "K", id="add")

    def _draw_player(self, ui: Widgets, card: Rect, player: LocalPlayer) -> None:
        canvas, players, number = ui.canvas, self._players, player.number
        canvas.box(card, radius=14)
        inner = card.inset(12)
        name = printable(player.name)
        ui.player(name, inner.x + 4, inner.y + 20, LARGE, fit=inner.width - 8)
        ui.choice(
            inner._replace(y=inner.y + 48, height=38), "", [None, *self.app.pads],
            player.pad, partial(players.give_pad, player), self._describe_pad, id=f"pad {number}",
        )  # fmt: skip
        self._draw_keys(ui, inner._replace(y=inner.y + 112).inset(4, 0), player)
        settings, last = inner._replace(y=inner.bottom - 84, height=38), inner.bottom - 38
        ui.button(
            settings, tr("Keys and handling"), partial(self._open_settings, player), str(number),
            id=f"settings {number}",
        )  # fmt: skip
        rename, remove = inner._replace(y=last, height=38).columns(2, gap=8)
        ui.button(rename, tr("Name"), partial(self._ask_name, player), id=f"name {number}")
        if player is not players.first:
            ui.button(remove, tr("Remove"), partial(players.remove, player), id=f"remove {number}")

    def _describe_pad(self, pad: int | None) -> str:
        if pad is None:
            return tr("Keyboard")
        return tr("Gamepad {number}", number=pad) if pad in self.app.pads else tr("Unplugged")

    def _draw_keys(self, ui: Widgets, area: Rect, player: LocalPlayer) -> None:
        rules = RULE_SETS[self._client.rules]
        keymap = keymap_under(rules, self._players.keymap(player, rules.style))
        for line, (action, keys) in enumerate(keymap.items()):
            y = area.y + _KEY_ROW * line
            shared = [key for key in keys if self._is_anothers(key, player, rules.style)]
            key = key_symbol((shared or keys)[0].removeprefix("Pad ")) if keys else tr("none")
            colour = palette.DANGER if shared or not keys else palette.TEXT
            width = ui.keycap(key, area.right - ui.keycap_width(key), y, colour)
            label = tr("Another's key") if shared else ACTION_LABELS[action]()
            size = BODY if area.width > 200 else SMALL
            ui.canvas.text(label, area.x, y, size, palette.MUTED, fit=area.width - width - 6)

    def _is_anothers(self, key: str, player: LocalPlayer, style: str) -> bool:
        """Of two players who have chosen the same key, the first gets it."""
        earlier = [other for other in self._players if other.number < player.number]
        theirs = [self._players.keymap(other, style) for other in earlier]
        return not is_gamepad(key) and any(actions_of(keymap, key) for keymap in theirs)

    def _open_settings(self, player: LocalPlayer) -> None:
        style = RULE_SETS[self._client.rules].style
        profile = self._players.profile(player, style)
        self.menu.focus = "play"  # So that Enter does as its button says, once this is closed.
        self.app.open(SettingsScreen(self.app, style, profile, printable(player.name)))

    def _ask_name(self, player: LocalPlayer) -> None:
        """Another name at a place is usually another person, who must not get this one's scores."""
        app, server, welcome = self.app, player.server, player.session.welcome
        can_rename = server.is_player and welcome and not welcome.name_fixed
        rename = partial(app.open, RenameScreen(app, server)) if can_rename else None
        self.menu.focus = "play"
        app.open(TurnScreen(app, server, rename))
