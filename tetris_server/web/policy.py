"""The headers that tell a browser what a response may do."""

import base64
import hashlib
from typing import Final

from tetris_server.web.messages import Headers

_ALWAYS: Final = (
    "default-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_OWN_FILES: Final = (
    f"{_ALWAYS}; script-src 'self'; style-src 'self'; manifest-src 'self'; "
    "img-src 'self' data: blob:; connect-src 'self'"
)
_DOCUMENT: Final = {
    "Content-Security-Policy": _OWN_FILES,
    "Cross-Origin-Resource-Policy": "same-origin",
    # With no-referrer, a form would be posted with "Origin: null".
    "Referrer-Policy": "same-origin",
    "X-Frame-Options": "DENY",
}
_EVERY_RESPONSE: Final = {"X-Content-Type-Options": "nosniff", "Cache-Control": "no-store"}


def with_policy(status: int, headers: Headers) -> Headers:
    """A response's own headers win over these.

    A script or a style sheet is ruled by its page's policy, and dozens of copies of that would be
    a large part of the first load.
    """
    if status == 304 or headers.get("Content-Type", "").startswith(("text/javascript", "text/css")):
        return {**_EVERY_RESPONSE, **headers}
    return {**_EVERY_RESPONSE, **_DOCUMENT, **headers}


def also_reaching(source: str) -> Headers:
    """For a page that may make requests to that source too, which say where they come from."""
    return {
        "Content-Security-Policy": f"{_OWN_FILES} {source}",
        "Referrer-Policy": "strict-origin-when-cross-origin",
    }


def inline_policy(style: str, script: str) -> str:
    """The content policy of a page that loads nothing, and holds exactly this style and script."""
    return f"{_ALWAYS}; style-src {_hash(style)}; script-src {_hash(script)}; img-src data:"


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
