"""Up to four players in one window. To the server each is a client like any other."""

from collections.abc import Iterator
from typing import Final

from tetris_client.controls.auto_repeat import Handling
from tetris_client.controls.key_names import is_gamepad
from tetris_client.controls.keymap import Keymap
from tetris_client.controls.shared_keyboard import SHARED_KEYMAPS
from tetris_client.settings.values import Profile
from tetris_client.ui.app import App
from tetris_client.ui.client.following import Following
from tetris_client.ui.client.local_player import LocalPlayer
from tetris_client.ui.client.own_player import is_same_player
from tetris_client.ui.client.rooms import RoomActions
from tetris_client.ui.client.servers import CurrentServer
from tetris_core.protocol.names import printable
from tetris_core.protocol.requests import Join, Ready
from tetris_core.translation import say, tr

MAX_LOCAL_PLAYERS: Final = len(SHARED_KEYMAPS)


class LocalPlayers:
    """The first works the menus, and the others follow them from room to room."""

    def __init__(self, app: App, server: CurrentServer, rooms: RoomActions) -> None:
        self.first = LocalPlayer(1, server)
        self.together = False
        """Whether the window is given to several players, although only one may have come."""
        self._app, self._rooms = app, rooms
        self._others: dict[LocalPlayer, Following] = {}
        self._first_address, self._first_link = server.link.address, server.link
        self._opened_by: Join | None = None
        """The request for the room in which everyone is to get ready once it is full."""

    def __iter__(self) -> Iterator[LocalPlayer]:
        return iter(sorted([self.first, *self._others], key=lambda player: player.number))

    def __len__(self) -> int:
        return 1 + len(self._others)

    def profile(self, player: LocalPlayer, style: str) -> Profile:
        """The usual keys lie all over the keyboard, so they serve only one who has it alone."""
        shares = player.pad is None and any(other.pad is None for other in self._others)
        if player is self.first and not shares:
            return Profile.usual(style)
        return Profile.shared(player.number)

    def keymap(self, player: LocalPlayer, style: str) -> Keymap:
        """What works the player's own board: with others here, only on their own device."""
        keymap = self._app.settings.keymap_of(self.profile(player, style))
        on_pad = player.pad is not None
        return {
            action: tuple(key for key in keys if not self.together or is_gamepad(key) == on_pad)
            for action, keys in keymap.items()
            if action in SHARED_KEYMAPS[player.number]
        }

    def handling(self, player: LocalPlayer) -> Handling:
        return self._app.settings.handling_of(Profile.shared(player.number))

    def with_pad(self, pad: int) -> LocalPlayer | None:
        return next((player for player in self if player.pad == pad), None)

    # Who plays

    def gather(self) -> None:
        """Start with a player for each gamepad, and with the keyboard to make up two."""
        link = self.first.server.link
        self.together, self._first_address, self._first_link = True, link.address, link
        pads = list(self._app.pads)
        if self._app.pad in pads or len(pads) > 1:
            self.first.pad = self._app.pad or pads[0]
            pads.remove(self.first.pad)
        for pad in pads:
            self.add(pad)
        if not pads:
            self.add(None)

    def add(self, pad: int | None) -> None:
        taken = {player.number for player in self}
        if number := next((n for n in SHARED_KEYMAPS if n not in taken), None):
            self._others[LocalPlayer(number, self.first.server.beside(number), pad)] = Following()

    def remove(self, player: LocalPlayer) -> None:
        del self._others[player]
        player.server.close()

    def give_pad(self, player: LocalPlayer, pad: int | None) -> None:
        """Whoever had it gets what this player had."""
        if pad is not None and (holder := self.with_pad(pad)):
            holder.pad = player.pad
        player.pad = pad

    def close(self) -> None:
        for player in list(self._others):
            self.remove(player)
        self.together, self.first.pad, self._rooms.companions = False, None, ()

    # Playing

    def open_room(self, rules: str, bots: int = 0) -> None:
        """A room with just enough seats, whose match starts once they are all taken."""
        self._rooms.open_room(rules, len(self) + bots)
        self._opened_by = self._rooms.last_join

    @property
    def left_out(self) -> list[LocalPlayer]:
        """Those who have a seat in the room, and could jump into its climb or boss."""
        room, match = self.first.session.room, self.first.session.match
        if not (room and match and match.setup.party) or match.end:
            return []
        seated = {member.name for member in room.members if not member.watching}
        out = seated.difference(match.start.players)
        return [player for player in self if player.name in out]

    def jump_in(self) -> None:
        for player in self.left_out:
            player.session.send(Ready())

    def poll(self) -> None:
        if not self.together:
            return
        first, room = self.first.session, self.first.session.room
        link = self.first.server.link
        moved, is_back = link.address != self._first_address, link is not self._first_link
        self._first_address, self._first_link = link.address, link
        for player in list(self._others):
            if moved or (is_back and (player.session.lost or player.session.interrupted)):
                player.server.close()
                player.server = self.first.server.beside(player.number)
            self._take_news(player)
        self._rooms.companions = tuple(player.name for player in self._others)
        if room and room.tournament and self._others:
            self._app.toast(
                tr("A tournament takes one player a window, so only the first has entered.")
            )
            self.close()
        all_here = room is not None and not any(
            following.is_on_the_way(room, player.name, self._app.now)
            for player, following in self._others.items()
        )
        for player, following in self._others.items():
            following.poll(first, player.session, self._rooms.password, all_here, self._app.now)
        is_own_room = self._opened_by is self._rooms.last_join
        if is_own_room and room and len(room.members) >= room.seats and all_here:
            self._opened_by = None
            self._rooms.set_ready(True)

    def _take_news(self, player: LocalPlayer) -> None:
        failed = player.server.poll(self._app.now)
        session, name = player.session, printable(player.name)
        if failed:
            self._app.toast(tr("{name}: {text}", name=name, text=failed.link.session.lost or ""))
        if session.refusal:
            reason = printable(say(session.refusal.phrase))
            self._app.toast(tr("{name}: {text}", name=name, text=reason))
            session.refusal = None
        if self._is_another_here(player):
            player.server.connector.forget(player.server.link)
            self._app.toast(tr("{name} is playing at this computer already.", name=name))
            self.remove(player)
            return
        if self.first.session.match:  # A question for one player must not stop the others' game.
            player.server.give_up()
        is_answering = player.server.turned_away or player.server.attempt
        # When the first player has lost the server too, everyone comes back with them.
        first_is_away = self.first.session.lost or self.first.session.interrupted
        if session.lost and not (is_answering or first_is_away):
            self._app.toast(
                tr("{name} has left the game. {reason}", name=name, reason=session.lost)
            )
            self.remove(player)

    def _is_another_here(self, player: LocalPlayer) -> bool:
        """A code can make one of them an earlier one, whose seat they would then always take."""
        earlier = (other for other in self if other.number < player.number)
        welcome = player.session.welcome
        return player.server.is_player and any(
            is_same_player(welcome, other.session.welcome) for other in earlier
        )
