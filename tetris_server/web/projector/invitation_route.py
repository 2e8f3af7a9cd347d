"""`/watch/NAME/invitation.json`: the link that the projector shows, and its QR code."""

import ipaddress
from collections.abc import Callable, Sequence
from functools import lru_cache
from urllib.parse import urlencode, urlsplit

import trio
from msgspec import json

from tetris_server.players.rate_limits import is_loopback
from tetris_server.session.hub import Hub
from tetris_server.web.messages import JSON, Request, Response
from tetris_server.web.origins import host_name
from tetris_server.web.projector.state_route import place_named


class Invitations:
    def __init__(
        self, hub: Hub, links: Callable[[], Sequence[str]], url: str | None, lasting_name: str
    ) -> None:
        self._hub = hub
        self._links = links
        self._url = url
        self._lasting_name = lasting_name
        self._one_at_a_time = trio.CapacityLimiter(1)

    async def get(self, request: Request, name: str) -> Response:
        # A link to a room that does not exist would make it, and so take a tournament's name.
        place = place_named(self._hub, name)
        query = f"?{urlencode({'room': place.name})}" if place else ""
        if place and place.listing().locked:
            query += "&locked=1"
        link = f"{self.origin(request)}/{query}"
        body = await trio.to_thread.run_sync(_invitation, link, limiter=self._one_at_a_time)
        return Response(200, JSON, body)

    def origin(self, request: Request) -> str:
        """The start of a link that another device can open, if any can."""
        if self._url:
            return self._url.rstrip("/")
        # Behind a proxy that encrypts, only the page's own address shows that it does.
        secure = request.encrypted or request.headers.get("referer", "").startswith("https:")
        host = request.headers["host"] if host_name(request) else "localhost"
        asked = f"{'https' if secure else 'http'}://{host}"
        # An address that worked from another machine is known to be good. But not every phone can
        # find the lasting name.
        is_address = host_name(request) != self._lasting_name
        if is_address and not is_loopback(request.address) and not _is_local(asked):
            return asked
        return next((link for link in self._links() if not _is_local(link)), asked)


def _is_local(link: str) -> bool:
    try:
        host = urlsplit(link).hostname or ""
        if host.rpartition(".")[2] == "localhost":
            return True
        address = ipaddress.ip_address(host)
    except ValueError:
        return False
    return address.is_loopback or address.is_unspecified


def link_with_qr_code(link: str) -> bytes:
    """As JSON. Call it in a thread."""
    import segno  # It is slow to import, and most servers have no projector.

    rows = ["".join(map(str, row)) for row in segno.make_qr(link).matrix]
    return json.encode({"link": link, "local": _is_local(link), "code": rows})


_invitation = lru_cache(maxsize=64)(link_with_qr_code)
