"""Reading and setting cookies, none of which a script can read."""

import re
from typing import Final

from tetris_server.web.messages import Request

_MOST: Final = 4


def cookies_named(request: Request, name: str) -> list[str]:
    """There may be several, since any server on the same host can set one of the same name."""
    pattern = rf"(?:^|[;,]\s*){re.escape(name)}=([^;,\s]+)"
    return re.findall(pattern, request.headers.get("cookie", ""))[:_MOST]


def set_cookie(request: Request, name: str, value: str, seconds: int, path: str = "/") -> str:
    """The value of a Set-Cookie header, in answer to the request."""
    # Behind a proxy that encrypts, only the page's origin shows that it does.
    secure = request.encrypted or request.headers.get("origin", "").startswith("https:")
    return (
        f"{name}={value}; Max-Age={seconds}; Path={path}; HttpOnly; "
        f"SameSite=Lax{'; Secure' if secure else ''}"
    )
