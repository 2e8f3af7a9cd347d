"""Who may enter a room."""

from collections.abc import Callable, Collection
from typing import Final

from tetris_core.protocol.errors import ErrorCode
from tetris_core.translation import phrase
from tetris_server.players.mentions import Mentions
from tetris_server.players.person import Person
from tetris_server.players.player import Player
from tetris_server.players.refusal import Refusal
from tetris_server.players.registry import Registry
from tetris_server.players.room_password import RoomPassword, SlowCheckNeeded, quick_digest
from tetris_server.rooms.members import Members
from tetris_server.rooms.settings import RoomSettings

MAX_MEMBERS: Final = 400
"""Players and spectators. With the longest names, this many fit in a frame."""
MAX_BANS: Final = 1000
"""Past this, a room forgets the oldest."""


class Admission:
    def __init__(self, members: Members) -> None:
        self._members = members
        self.bans: dict[str, str] = {}
        """By `Player.order_key`, with the name that each had then."""
        self.expected: dict[str, bool] = {}
        """The ids of those who were here before a restart, and whether each only watched."""
        self.needs_no_password: Callable[[Player], bool] = lambda player: False

    def expects(self, player: Player) -> bool | None:
        """Whether they only watched. None if they are not expected."""
        found = (self.expected[id] for id in player.person.ids if id in self.expected)
        return None if self.is_banned(player) else next(found, None)

    def note_entry(self, player: Player) -> None:
        for id in player.person.ids:
            self.expected.pop(id, None)

    def ban(self, player: Player) -> None:
        self.bans[player.order_key] = player.name
        if len(self.bans) > MAX_BANS:
            del self.bans[next(iter(self.bans))]

    def is_banned(self, player: Player) -> bool:
        return not self.bans.keys().isdisjoint(player.order_keys)

    def pass_on(self, new: Person, mates: Collection[str]) -> None:
        """A device has made another player, which must not undo the removal of one that it had."""
        if not self.bans.keys().isdisjoint(mates) and len(self.bans) < MAX_BANS:
            self.bans[new.id] = new.name

    def forget(self, ids: Collection[str], mentions: Mentions) -> bool:
        """Returns whether any of them had been removed."""
        self.expected = {id: watch for id, watch in self.expected.items() if id not in ids}
        keys = [key for key, name in self.bans.items() if mentions.is_order_about(key, name, ids)]
        for key in keys:
            del self.bans[key]
        return bool(keys)

    def unban(self, name: str, registry: Registry) -> None:
        if not (persons := registry.keys_named(self.bans, name)):
            raise Refusal(
                ErrorCode.NO_PLAYER,
                phrase("nobody_removed", "Nobody of that name was removed from the room."),
            )
        for person in persons:
            del self.bans[person]

    def check(
        self,
        player: Player,
        settings: RoomSettings,
        password: str,
        inviter: Player | None,
        now: float,
    ) -> None:
        """Raises Refusal. `inviter` is the player who brought a bot, if that is known."""
        members = self._members
        if len(members) >= MAX_MEMBERS:
            raise Refusal(
                ErrorCode.ROOM_FULL, phrase("room_full", "That room has no space even to watch.")
            )
        if members.is_owner(player):
            return  # A guest who hosts in their absence cannot lock them out.
        if self.is_banned(player) or (inviter and self.is_banned(inviter)):
            raise Refusal(
                ErrorCode.REMOVED, phrase("kept_out_of_room", "You were removed from that room.")
            )
        is_expected = self.expects(player) is not None
        if is_expected and player.owns_name:
            return
        is_invited = is_expected or (inviter and members.is_host(inviter))
        if player.bot and not settings.guest_bots and not is_invited:
            raise Refusal(
                ErrorCode.NO_GUEST_BOTS,
                phrase("no_guest_bots", "Only the host can bring bots to that room."),
            )
        if not self.needs_no_password(player):
            check_password(player, password, settings.password, now)


def check_password(player: Player, shown: str, password: RoomPassword | None, now: float) -> None:
    """Raises Refusal, or SlowCheckNeeded."""
    if not password:
        return
    if not shown:
        raise Refusal(
            ErrorCode.WRONG_PASSWORD, phrase("room_password_needed", "That room has a password.")
        )
    is_right = password.verdict(guess := quick_digest(shown))
    if is_right is None and player.guesses.available(now):
        raise SlowCheckNeeded(password, guess)
    if not player.guesses.spend(now):
        raise Refusal(
            ErrorCode.TOO_FAST,
            phrase("too_many_room_passwords", "Too many passwords: wait a few seconds."),
        )
    if not is_right:
        raise Refusal(
            ErrorCode.WRONG_PASSWORD,
            phrase("wrong_room_password", "That is not the room's password."),
        )
