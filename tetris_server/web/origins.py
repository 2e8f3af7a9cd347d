"""Keeping other sites' pages out, though the browser that shows them can reach this server.

Such a page can post a form or open a WebSocket, and its `Origin` header gives it away. It can also
point its own name at this server's address (DNS rebinding). Then `Origin` and `Host` agree, and
what gives it away is a name that anyone could have registered.
"""

import ipaddress
import re
from collections.abc import Iterable
from typing import Final
from urllib.parse import urlsplit

from tetris_core.translation import phrase
from tetris_server.web.messages import HttpError, Request

_HOST: Final = re.compile(r"(?:([a-z0-9_.-]{1,253})|\[([0-9a-f:.]{2,45})\])(?::[0-9]{1,5})?")
_PRIVATE_DOMAINS: Final = (
    ".local", ".localhost", ".localdomain", ".lan", ".home", ".home.arpa", ".internal", ".corp",
    ".test", ".example",
)  # fmt: skip
"""Nobody can register a name under these."""


class Origins:
    def __init__(self, url: str | None = None, names: Iterable[str] = ()) -> None:
        """`url` is the server's public link, and `names` are others that are known to be its."""
        self._url = url
        public = urlsplit(url).hostname if url else None
        self._names = {name.lower() for name in (*names, public) if name}

    def check_origin(self, request: Request) -> None:
        """A program that is no browser sends no Origin, and passes."""
        origin, host = request.headers.get("origin"), request.headers.get("host", "").lower()
        # Behind a proxy that encrypts, an https page makes requests that arrive here as plain.
        own = [None, self._url, f"https://{host}", None if request.encrypted else f"http://{host}"]
        if (origin and origin.lower()) not in own:
            why = phrase("foreign_origin", "Only this server's own pages may ask it for that.")
            raise HttpError(403, why)

    def check_name(self, request: Request) -> None:
        name = host_name(request)
        private = "." not in name or name.endswith(_PRIVATE_DOMAINS)
        if not (private or name in self._names or _is_address(name)):
            unknown = phrase(
                "unknown_host",
                "This server does not know the name {name}. Use the link that it printed, or ask "
                "whoever runs it to add --url http://{host} or a --password.",
                name=name,
                host=request.headers["host"],
            )
            raise HttpError(421, unknown)


def host_name(request: Request) -> str:
    """Without the port. It is empty for HTTP/1.0, which need not send one."""
    host = request.headers.get("host", "").lower()
    found = _HOST.fullmatch(host)
    if host and not found:
        why = phrase("bad_host_header", "The Host header is not a host's name or address.")
        raise HttpError(400, why)
    return (found[1] or found[2]).removesuffix(".") if found else ""


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
