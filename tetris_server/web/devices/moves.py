"""Carrying a page's token and settings from the server's address to its lasting name.

    at the address                                    at the name
    1. GET  NAME/device/reach/NONCE ─────────────────► the server notes who reached it there
    2. POST /device/move {nonce, storage}              it keeps that and the token, for a ticket
    3. go to NAME/device/arrive/TICKET ──────────────► it puts the ticket in a cookie, and redirects
                                                       4. POST /device gives them to the page

Step 1 shows that the name leads to this very server, since nothing else could have told it the
nonce from the browser's own address. The token goes only to the server, and is in no link.

A ticket must not work in anyone else's browser, or a link could give a child its maker's token. So
it works once, for a short time, from the same address, and only on the way from one of this
server's own pages, as the Referer shows. Step 1 tries the last two, so a browser that would fail
them stays where it is.
"""

import secrets
from collections import deque
from collections.abc import Collection
from dataclasses import dataclass
from typing import Final, NamedTuple
from urllib.parse import urlsplit

from tetris_server.players.secrets import same_secret
from tetris_server.web.devices.lasting_name import LastingName
from tetris_server.web.loopback import is_loopback_link
from tetris_server.web.messages import Request
from tetris_server.web.origins import host_name

MOVE_SECONDS: Final = 60
_MOVES_AN_ADDRESS: Final = 4
_MAX_ADDRESSES: Final = 256
"""Past this many the oldest is forgotten, which is long after an honest move has ended."""


class Belongings(NamedTuple):
    token: str
    storage: dict[str, str]


@dataclass(slots=True)
class _Move:
    nonce: str
    expires: float
    belongings: Belongings | None = None
    ticket: str = ""
    has_arrived: bool = False


class Moves:
    def __init__(self, name: LastingName, machine_names: Collection[str], *, allowed: bool) -> None:
        self.name = name
        self._allowed = allowed
        own = {it.lower() for it in machine_names if it and not is_loopback_link(f"//{it}")}
        self._machine_names = own | {f"{it}.local" for it in own if "." not in it}
        self._moves: dict[str, deque[_Move]] = {}

    def lasting_link(self) -> str | None:
        """A link that will still work at another address, if the server has one just now."""
        return self.name.origin if self._allowed and self.name.addresses else None

    def may_leave(self, request: Request) -> bool:
        """Whether the page that asks is at one of this server's own addresses."""
        is_there = host_name(request) == self.name.host
        return not is_there and self._is_own(f"http://{request.headers.get('host', '')}")

    def note_reach(self, request: Request, nonce: str, now: float) -> None:
        if self._is_on_the_way(request):
            moves = self._moves.pop(request.address, None) or deque(maxlen=_MOVES_AN_ADDRESS)
            moves.append(_Move(nonce, now + MOVE_SECONDS))
            self._moves[request.address] = moves
            if len(self._moves) > _MAX_ADDRESSES:
                del self._moves[next(iter(self._moves))]

    def depart(
        self, request: Request, nonce: str, belongings: Belongings, now: float
    ) -> str | None:
        """Returns a ticket, if the browser has reached the name."""
        for move in self._moves_of(request, now):
            if move.nonce == nonce and not move.ticket and self.may_leave(request):
                move.belongings, move.ticket = belongings, secrets.token_hex(16)
                return move.ticket
        return None

    def arrive(self, request: Request, ticket: str, now: float) -> str | None:
        """Spends the ticket, and returns another for `collect`, which no link has held."""
        move = self._holder_of(request, ticket, now)
        if not move or move.has_arrived or not self._is_on_the_way(request):
            return None
        move.ticket, move.has_arrived = secrets.token_hex(16), True
        return move.ticket

    def collect(self, request: Request, ticket: str, now: float) -> Belongings | None:
        move = self._holder_of(request, ticket, now)
        if not move or not move.has_arrived:
            return None
        self._moves[request.address].remove(move)
        return move.belongings

    def way_back(self, request: Request) -> str:
        """The origin of the page that the browser has just left, if that is one of ours."""
        referer = request.headers.get("referer", "")
        return f"http://{urlsplit(referer).netloc}" if self._is_own(referer) else ""

    def _moves_of(self, request: Request, now: float) -> list[_Move]:
        return [move for move in self._moves.get(request.address, ()) if now < move.expires]

    def _holder_of(self, request: Request, ticket: str, now: float) -> _Move | None:
        moves = self._moves_of(request, now)
        return next((it for it in moves if it.ticket and same_secret(ticket, it.ticket)), None)

    def _is_on_the_way(self, request: Request) -> bool:
        return host_name(request) == self.name.host and bool(self.way_back(request))

    def _is_own(self, link: str) -> bool:
        name = self.name
        if not (self._allowed and name.addresses):
            return False
        try:
            url = urlsplit(link)
            is_here = url.hostname in (*name.addresses, *self._machine_names)
            is_plain = url.scheme == "http" and url.username is None
            return is_here and is_plain and (url.port or 80) == name.port
        except ValueError:
            return False
