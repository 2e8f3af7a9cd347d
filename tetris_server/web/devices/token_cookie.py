"""A browser's token in a cookie.

Safari deletes what a script has stored after a week without a visit, but not a cookie that the
server has set. Browsers also share cookies between a host's ports, so this outlasts a new port.
"""

import base64
import contextlib
from typing import Final
from urllib.parse import quote

import msgspec

from tetris_core.protocol.requests import Secret
from tetris_server.web.cookies import cookies_named, set_cookie
from tetris_server.web.messages import Request

DEVICE_PATH: Final = "/device"
"""Only requests below this path carry the cookie, which keeps it out of most logs."""
_SECONDS: Final = 400 * 86400
"""The longest that a browser allows."""
_VERSION: Final = "v1."


class TokenCookie:
    def __init__(self, server: str) -> None:
        self._name = f"tetris-device-{quote(server, safe='')}"

    def read(self, request: Request) -> str | None:
        for value in cookies_named(request, self._name):
            with contextlib.suppress(ValueError, msgspec.ValidationError):
                if value.startswith(_VERSION):
                    token = base64.urlsafe_b64decode(value.removeprefix(_VERSION)).decode()
                    return str(msgspec.convert(token, Secret))
        return None

    def write(self, request: Request, token: str) -> str:
        """The value of a Set-Cookie header. A token may hold a semicolon, so it is encoded."""
        value = _VERSION + base64.urlsafe_b64encode(token.encode()).decode()
        return set_cookie(request, self._name, value, _SECONDS, DEVICE_PATH)
