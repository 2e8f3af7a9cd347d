"""What a player changes about themselves on a server: their name, badge, controls and devices."""

import math
from typing import Final

from tetris_client.net.address import Address
from tetris_client.net.connector import is_loopback
from tetris_client.ui.app import App
from tetris_client.ui.client.servers import CurrentServer
from tetris_core.protocol import requests
from tetris_core.protocol.events import Welcome
from tetris_core.protocol.names import printable
from tetris_core.translation import LazyText
from tetris_core.words.players import (
    NAME_AWAITS_APPROVAL,
    NAME_FROM_CLASS_LIST,
    NAME_FROM_ORGANISER,
    NAME_IS_NICKNAME,
)

_CHANGE_INTERVAL: Final = 1.1
"""A server takes a change a second, and a slider or a held key makes them faster."""
_BADGES_KEPT: Final = 2000


class OwnPlayer:
    def __init__(self, app: App, server: CurrentServer) -> None:
        self._app, self._server = app, server
        self.badge = ""
        """As last chosen, although the server may not have been told yet."""
        self._welcome: Welcome | None = None
        self._unsent: dict[type, requests.SetBadge | requests.KeepControls] = {}
        self._sent_at = -math.inf
        self._badges_from: tuple[object, ...] = ()

    def choose_badge(self, badge: str) -> None:
        self.badge = badge
        self.send_soon(requests.SetBadge(badge))

    def send_soon(self, change: requests.SetBadge | requests.KeepControls) -> None:
        """Of several changes of one kind that come quickly, only the last is sent."""
        self._unsent[type(change)] = change

    def has_unsent(self, kind: type) -> bool:
        return kind in self._unsent

    def flush(self) -> None:
        if not self._server.session.interrupted:
            for change in self._unsent.values():
                self._server.session.send(change)
            self._sent_at = self._app.now + _CHANGE_INTERVAL * (len(self._unsent) - 1)
            self._unsent = {}

    def poll(self) -> None:
        welcome, last = self._server.session.welcome, self._welcome
        if welcome is not last:
            if not is_same_player(welcome, last):
                self._unsent = {}
            if not (welcome and last and welcome.server == last.server):
                self._app.badges.clear()
            if not self.has_unsent(requests.SetBadge):
                self.badge = welcome.badge if welcome else ""
            self._welcome = welcome
        if self._unsent and self._app.now >= self._sent_at + _CHANGE_INTERVAL:
            self.flush()
        self._note_badges()

    def link_for_others(self, code: str) -> str | None:
        """None if the window knows no address at which another machine could reach the server."""
        shared, address = self._server.session.shared, self._server.link.address
        if shared and shared.links:
            return f"{printable(shared.links[0])}#code={code}"
        return None if is_loopback(address.host) else link_with_code(address, code)

    def _note_badges(self) -> None:
        """They are kept after a room is left, because chat, tournaments and replays carry none."""
        session, badges = self._server.session, self._app.badges
        welcome, room, start = session.welcome, session.room, session.match and session.match.start
        sources = welcome, room, start, session.lobby, session.rankings, session.daily, self.badge
        if sources == self._badges_from:
            return
        self._badges_from = sources
        if len(badges) > _BADGES_KEPT:
            badges.clear()
        seen = [(it.name, it.badge) for it in welcome.players] if welcome else []
        if rankings := session.rankings:
            names = (name for it in rankings.entries for name in (it.name, it.rival) if name)
            seen += [(name, rankings.badges.get(name, "")) for name in names]
        seen += [(it.name, it.badge) for it in session.daily.rows] if session.daily else ()
        seen += [(it.host, it.badge) for it in session.lobby.rooms]
        seen += zip(start.players, start.badges, strict=False) if start else ()
        seen += [(it.name, it.badge) for it in (*room.departed, *room.members)] if room else ()
        seen.append((session.name, self.badge))
        badges.update((printable(name), badge) for name, badge in seen)


def is_same_player(one: Welcome | None, other: Welcome | None) -> bool:
    return bool(one and other and (one.server, one.player) == (other.server, other.player))


def link_with_code(address: Address, code: str) -> str:
    return f"{address.page}#code={code}"


def explain_name(welcome: Welcome) -> str:
    """Why the name is not simply the player's own choice. Empty if it is."""
    why: LazyText | None = None
    if welcome.awaiting:
        why = NAME_AWAITS_APPROVAL
    elif welcome.name_policy == "nicknames":
        why = NAME_IS_NICKNAME
    elif welcome.name_policy == "class_list" and not welcome.can_share:
        why = NAME_FROM_CLASS_LIST
    elif welcome.name_fixed:
        why = NAME_FROM_ORGANISER
    return why(name=printable(welcome.name)) if why else ""
