"""Putting a member out of a room and keeping them out, for its host or the organiser."""

from collections.abc import Collection
from typing import Final

from tetris_core.protocol import events
from tetris_core.protocol.errors import ErrorCode
from tetris_core.translation import Phrase, phrase
from tetris_server.players.player import Player
from tetris_server.players.refusal import Refusal
from tetris_server.rooms.members import Member
from tetris_server.rooms.room_events import Amended, Removed
from tetris_server.rooms.room_parts import RoomParts
from tetris_server.rooms.round_runner import RoundRunner

_REMOVED_BY_HOST: Final = phrase("removed_by_host", "The host removed you from the room.")
_REMOVED_AFTER_MATCH: Final = phrase(
    "removed_after_match", "The host removed you from the room. The match's result stands."
)


class Removals:
    def __init__(self, room: RoomParts, runner: RoundRunner) -> None:
        self.waiting: list[Player] = []
        """Those whom the host has removed during their match, which they play to its end."""
        self._room, self._runner = room, runner

    def check_may_speak(self, player: Player) -> None:
        if player in self.waiting and self._room.admission.is_banned(player):
            raise Refusal(ErrorCode.MUTED, _REMOVED_BY_HOST)

    def remove(self, host: Player | None, name: str, now: float) -> None:
        """A host's removal waits for the end of the member's match, so it changes no result."""
        named = self.removable(host, name).player
        if not named.level:
            self._room.admission.ban(named)
        self._room.members.disown(named)
        if host is None:
            self.prepare([named], by_host=False)
            why = phrase("removed_by_organiser", "The organiser removed you from the room.")
            self._put_out([named], why, now)
        elif named not in self._runner.competing:
            self.prepare([named], by_host=True)
            self._put_out([named], _REMOVED_BY_HOST, now)
        elif named not in self.waiting:
            self.waiting.append(named)
            self._room.report(Amended())

    def removable(self, host: Player | None, name: str) -> Member:
        member = self._room.members.named(name)
        if host and member.player in (host, self._room.members.host):
            raise Refusal(
                ErrorCode.NOT_ALLOWED,
                phrase("host_cannot_be_removed", "The host leaves like anyone else."),
            )
        return member

    def finish(self, now: float) -> None:
        """The match is over. Meanwhile a player may have left, or been let back."""
        here, is_banned = self._room.members.by_player, self._room.admission.is_banned
        due = [it for it in self.waiting if it in here and (it.level or is_banned(it))]
        self.waiting = []
        if due:
            self.prepare(due, by_host=True)
            self._put_out(due, _REMOVED_AFTER_MATCH, now)

    def prepare(self, players: Collection[Player], *, by_host: bool) -> None:
        """Keep these players' going from winning anyone a set or a rating."""
        room, members = self._room, self._room.members
        leaving = [members.by_player[player] for player in players]
        room.schedule.note_removal(leaving, room.settings, by_host=by_host)
        for member in members:  # Or removing the last who was not ready would start a match.
            member.ready &= not members.is_host(member.player)
        if self._runner.live and not by_host:
            for player in players:
                self._runner.live.note_removal(player.ticket)

    def _put_out(self, players: Collection[Player], why: Phrase, now: float) -> None:
        if bots := [it for it in players if it.level]:
            self._room.leave(bots, now)
        if clients := tuple(it for it in players if not it.level):
            self._room.report(Removed(clients, events.Error.of(ErrorCode.REMOVED, why), now))
