"""Keeping another player at this machine in the first one's room, and as ready as they are."""

import math
from typing import Final

from tetris_client.net.session import Session
from tetris_core.protocol import events, requests

_ASK_AGAIN_SECONDS: Final = 1.0
_JOIN_SECONDS: Final = 3.0


class Following:
    """The two players are compared in the first one's copy of the room, which is of one moment.

    Their own sessions hear of each change at different times, and so can disagree about it.
    """

    def __init__(self) -> None:
        self._asked: requests.Request | None = None
        self._asked_at = -math.inf

    def is_on_the_way(self, room: events.RoomState, name: str, now: float) -> bool:
        """Whether to wait for this player. One who asked a while ago has been refused."""
        refused = isinstance(self._asked, requests.Join) and now - self._asked_at > _JOIN_SECONDS
        return not _member_named(room, name) and not refused

    def poll(
        self, first: Session, other: Session, password: str, all_here: bool, now: float
    ) -> None:
        """Nobody gets ready before `all_here`, or a match could start without the last to come."""
        request = _next_request(first, other, password, all_here)
        # A refused join is not made again: a wrong password or a removal would stay so.
        patience = math.inf if isinstance(request, requests.Join) else _ASK_AGAIN_SECONDS
        if request == self._asked and now - self._asked_at < patience:
            return
        self._asked, self._asked_at = request, now
        if isinstance(request, requests.Leave):
            other.leave()
        elif request:
            other.send(request)


def _member_named(room: events.RoomState, name: str) -> events.MemberState | None:
    return next((member for member in room.members if member.name == name), None)


def _next_request(
    first: Session, other: Session, password: str, all_here: bool
) -> requests.Request | None:
    room, leader = first.room, first.member
    if not other.name or other.interrupted or first.interrupted:
        return None
    if room is None or leader is None or room.tournament:
        # Just after a reconnection the first player is in no room, and not in the lobby either.
        has_left = first.in_lobby or room is not None or first.match is not None
        return requests.Leave() if other.room and has_left else None
    member = _member_named(room, other.name)
    seat_free = sum(not each.watching for each in room.members) < room.seats
    if member is None or (member.watching != leader.watching and (leader.watching or seat_free)):
        return requests.Join(room.name, password=password, watch=leader.watching, create=False)
    if not member.watching and member.ready != leader.ready and all_here:
        return requests.Ready(leader.ready)
    return None
