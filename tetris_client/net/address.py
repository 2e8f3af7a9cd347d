"""Server addresses, as people type them."""

import re
from typing import NamedTuple
from urllib.parse import parse_qs, unquote, urlsplit

from tetris_core.protocol.codes import code_in
from tetris_core.protocol.limits import DEFAULT_PORT
from tetris_core.protocol.requests import Join, Solo
from tetris_core.translation import tr
from tetris_core.words.players import NOT_A_CODE

# A server prints these when it listens on every interface. To a client they mean this machine.
_THIS_MACHINE = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}
_TLS = "tls://"
_LONGEST = 100
"""Of a value in a link, so that the request fits in a frame and the server can answer it."""
# The scheme, and the host with its port, of a link for browsers.
_LINK = re.compile(r"(https?)://([^/?#]+)(?:[/?#].*)?", re.IGNORECASE)


class Address(NamedTuple):
    host: str
    port: int = DEFAULT_PORT
    tls: bool = False

    @classmethod
    def parse(cls, text: str) -> "Address":
        """Read `host`, `host:port`, `[::1]:port` or `::1`, with `tls://` before it or not.

        A link to a server's pages is its address too. Raises ValueError with a sentence.
        """
        host, port, default_port = text.strip(), "", DEFAULT_PORT
        if link := _LINK.fullmatch(host):
            host, tls = link[2], link[1].lower() == "https"
            default_port = 443 if tls else 80
        elif tls := host.lower().startswith(_TLS):
            host = host[len(_TLS) :].strip().removesuffix("/")
        if bracketed := re.fullmatch(r"\[([^\]]*)\]\s*(?::(.*))?", host):
            host, port = bracketed[1], bracketed[2] or ""
        elif host.count(":") == 1:
            host, port = host.split(":")
        host, port = host.strip(), port.strip()
        if "/" in port or not (host or port) or not re.fullmatch(r"[\w.:%-]*", host):
            raise ValueError(
                tr(
                    "{text} is not an address: "
                    "write it as host, host:port, [::1]:port or tls://host:port.",
                    text=repr(text),
                )
            )
        if port and not (re.fullmatch("[0-9]{1,5}", port) and 0 < int(port) < 65536):
            raise ValueError(
                tr("{text} is not a port: give a number from 1 to 65535.", text=repr(port))
            )
        return cls(_THIS_MACHINE.get(host, host), int(port or default_port), tls)

    @property
    def page(self) -> str:
        """The link to the server's game for browsers."""
        return f"{'https' if self.tls else 'http'}://{self._replace(tls=False)}/"

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{_TLS if self.tls else ''}{host}:{self.port}"


def is_link(text: str) -> bool:
    return _LINK.fullmatch(text.strip()) is not None


def code_in_link(text: str) -> str:
    """The code in a link's fragment, if it has one. Raises ValueError with a sentence."""
    given = parse_qs(text.strip().partition("#")[2]).get("code")
    if not given:
        return ""
    if code := code_in(given[0]):
        return code
    raise ValueError(NOT_A_CODE())


def request_in_link(text: str) -> Join | Solo | None:
    """Where a link leads in a browser, if that is a room or a game alone."""
    if not is_link(text):
        return None
    link = urlsplit(text.strip())
    query = {key: it[0].strip() for key, it in parse_qs(link.query, keep_blank_values=True).items()}
    switches = {key for key, value in query.items() if value not in ("0", "false")}
    chosen = {key: query[key].lower()[:_LONGEST] for key in ("rules", "mode") if query.get(key)}
    if projected := re.fullmatch("/watch/([^/]+)/?", link.path):
        return Join(unquote(projected[1])[:_LONGEST], watch=True, create=False)
    if room := query.get("room"):
        rules, create = chosen.get("rules", "classic"), "locked" not in switches
        return Join(room[:_LONGEST], rules, watch="watch" in switches, create=create)
    if switches & {"solo", "daily"}:
        rules, mode = chosen.get("rules", "classic"), chosen.get("mode", "endless")
        return Solo(rules, mode, daily="daily" in switches)
    return None
