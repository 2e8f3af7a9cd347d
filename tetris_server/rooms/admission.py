"""Who may enter a room."""

from typing import Final

from tetris_core.protocol.errors import ErrorCode
from tetris_server.players.player import Player
from tetris_server.players.refusal import Refusal
from tetris_server.players.secrets import same_secret
from tetris_server.rooms.members import Members
from tetris_server.rooms.settings import RoomSettings

MAX_MEMBERS: Final = 400
"""Players and spectators. With the longest names, this many fit in a frame."""
MAX_BANS: Final = 1000
"""Past this, a room forgets the oldest."""


class Admission:
    def __init__(self, members: Members) -> None:
        self._members = members
        self._bans: dict[bytes | str, None] = {}

    def ban(self, player: Player) -> None:
        self._bans[_ban_key(player)] = None
        if len(self._bans) > MAX_BANS:
            del self._bans[next(iter(self._bans))]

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
            raise Refusal(ErrorCode.ROOM_FULL, "That room has no space even to watch.")
        if members.is_owner(player):
            return  # A guest who hosts in their absence cannot lock them out.
        if _ban_key(player) in self._bans or (inviter and _ban_key(inviter) in self._bans):
            raise Refusal(ErrorCode.REMOVED, "The host removed you from that room.")
        if player.bot and not settings.guest_bots and not (inviter and members.is_host(inviter)):
            raise Refusal(ErrorCode.NO_GUEST_BOTS, "Only the host can bring bots to that room.")
        if settings.password:
            _check_password(player, password, settings.password, now)


def _ban_key(player: Player) -> bytes | str:
    """A client with no token can be known only by its name."""
    return player.identity or player.key


def _check_password(player: Player, shown: str, password: str, now: float) -> None:
    if not shown:
        raise Refusal(ErrorCode.WRONG_PASSWORD, "That room has a password.")
    if not player.guesses.spend(now):
        raise Refusal(ErrorCode.TOO_FAST, "Too many passwords: wait a few seconds.")
    if not same_secret(shown, password):
        raise Refusal(ErrorCode.WRONG_PASSWORD, "That is not the room's password.")
