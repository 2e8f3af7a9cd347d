"""`/device/code-link`: the link that holds a player's code, and its QR code.

The code comes in the body, which no proxy logs. Only its form is checked, since an answer that
told a good code from a bad one would be a way round the limit on guessing.
"""

from collections.abc import Callable
from typing import Final

import msgspec
import trio

from tetris_core.protocol.codes import code_in
from tetris_core.translation import phrase
from tetris_server.players.rate_limits import BucketsByAddress
from tetris_server.web.messages import JSON, HttpError, Request, Response
from tetris_server.web.projector.invitation_route import link_with_qr_code

LINKS_AT_ONCE: Final = 60
"""An address can ask for so many, as a whole class may, and then for one a second."""
_LONGEST_BODY: Final = 64


class _Asked(msgspec.Struct, frozen=True):
    code: str


class CodeLinks:
    def __init__(self, origin: Callable[[Request], str]) -> None:
        """`origin` gives the start of a link that another device can open."""
        self._origin = origin
        self._allowed = BucketsByAddress(1, LINKS_AT_ONCE)
        self._one_at_a_time = trio.CapacityLimiter(1)

    async def post(self, request: Request) -> Response:
        link, now = f"{self._origin(request)}/#code={_code_of(request)}", trio.current_time()
        if not self._allowed.of(request.address, now).spend(now):
            why = phrase("too_many_qr_codes", "That is too many QR codes: wait a few seconds.")
            raise HttpError(429, why, {"Retry-After": "1"})
        body = await trio.to_thread.run_sync(link_with_qr_code, link, limiter=self._one_at_a_time)
        return Response(200, JSON, body)


def _code_of(request: Request) -> str:
    try:
        code = code_in(msgspec.json.decode(request.body[:_LONGEST_BODY], type=_Asked).code)
    except (msgspec.MsgspecError, ValueError):
        code = None
    if code is None:
        raise HttpError(400, phrase("not_a_code", "That is not a player's code."))
    return code
