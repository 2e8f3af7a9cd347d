"""Whether a request, or a link, stays on this machine."""

import ipaddress
from typing import Final
from urllib.parse import urlsplit

from tetris_server.players.rate_limits import is_loopback
from tetris_server.web.messages import Request

_FORWARDING_PREFIXES: Final = ("forwarded", "x-forwarded", "x-original-", "x-envoy-", "tailscale-")
_FORWARDING_SUFFIXES: Final = ("-real-ip", "client-ip", "-connecting-ip")


def came_from_loopback(request: Request) -> bool:
    """A proxy on this machine connects from loopback too, for a client that may be anywhere.

    Most proxies add a header or keep the client's `Host`. One that does neither still passes on
    the address of the page that made the request.
    """
    headers = request.headers
    links = [headers[name] for name in ("origin", "referer") if name in headers]
    if "host" in headers:
        links.append(f"//{headers['host']}")
    return (
        is_loopback(request.address)
        and not any(map(_is_forwarding_header, headers))
        and all(map(is_loopback_link, links))
    )


def is_loopback_link(link: str) -> bool:
    """Any name but `localhost` itself may be looked up, and so may lead anywhere."""
    try:
        host = urlsplit(link).hostname or ""
        return host.removesuffix(".") == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def _is_forwarding_header(name: str) -> bool:
    return (
        name == "via"
        or name.startswith(_FORWARDING_PREFIXES)
        or name.endswith(_FORWARDING_SUFFIXES)
    )
