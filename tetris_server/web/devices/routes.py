"""`/device`: which token a browser has, and the steps of its move to the lasting name.

A token is given out only in answer to a POST, whose Origin `Site` checks. A name that another site
has rebound to this server has cookies of its own, so its pages learn nobody's token either.
"""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Final, TypeVar
from urllib.parse import parse_qsl

import msgspec
import trio

from tetris_core.protocol.requests import Secret
from tetris_core.translation import phrase
from tetris_server.web.cookies import cookies_named, set_cookie
from tetris_server.web.devices.moves import MOVE_SECONDS, Belongings, Moves
from tetris_server.web.devices.token_cookie import DEVICE_PATH, TokenCookie
from tetris_server.web.messages import HttpError, Request, Response, json_response
from tetris_server.web.origins import host_name
from tetris_server.web.policy import also_reaching
from tetris_server.web.router import Route
from tetris_server.web.sign_in import SignIn, own_target
from tetris_server.web.static_files import FileHandler

_T = TypeVar("_T")

_HEX: Final = "([0-9a-f]{32})"
_TICKET_COOKIE: Final = "tetris-move"


class _Held(msgspec.Struct, frozen=True):
    token: Secret | None = None
    """The one in the page's storage."""


class _Departure(msgspec.Struct, frozen=True):
    nonce: str
    storage: dict[str, str]


class DeviceRoutes:
    def __init__(
        self,
        sign_in: SignIn,
        join: Callable[[str, str], str],
        links: Callable[[], Sequence[str]],
        moves: Moves,
    ) -> None:
        """`join` takes two tokens of one browser, and returns the one that it is to keep."""
        self._cookie = TokenCookie(moves.name.server)
        self._sign_in = sign_in
        self._join = join
        self._links = links
        self._moves = moves

    def routes(self) -> list[Route]:
        # A browser that is on its way to the name has not signed in there.
        return [
            Route("GET", DEVICE_PATH, self._describe),
            Route("POST", DEVICE_PATH, self._settle_token),
            Route("GET", f"{DEVICE_PATH}/reach/{_HEX}", self._reach, needs_password=False),
            Route("POST", f"{DEVICE_PATH}/move", self._depart),
            Route("GET", f"{DEVICE_PATH}/arrive/{_HEX}", self._arrive, needs_password=False),
        ]

    def movable(self, page: FileHandler) -> FileHandler:
        """The page, with a policy that lets it try the name."""
        # The policy never changes, because Safari may go on using the one that it has cached.
        policy = also_reaching(f"http://{self._moves.name.host}:*{DEVICE_PATH}/reach/")

        async def get(request: Request) -> Response:
            response = await page(request)
            return replace(response, headers={**response.headers, **policy})

        return get

    async def _describe(self, request: Request) -> Response:
        name = self._moves.name
        is_at_name = host_name(request) == name.host
        return json_response(
            {
                "server": name.server,
                "move_to": name.origin if self._moves.may_leave(request) else None,
                "share_at": next(iter(self._links()), None) if is_at_name else None,
            }
        )

    async def _settle_token(self, request: Request) -> Response:
        """The page's own token comes first, then the cookie's, then one that it has moved with."""
        held, now = _body(request, _Held).token, trio.current_time()
        tickets = cookies_named(request, _TICKET_COOKIE)
        brought = next(
            filter(None, (self._moves.collect(request, it, now) for it in tickets)), None
        )
        known = [it for it in (held, self._cookie.read(request), brought and brought.token) if it]
        token = known[0] if known else secrets.token_hex(16)
        for other in known[1:]:
            token = self._join(token, other)
        answer = json_response({"token": token, "storage": brought.storage if brought else {}})
        return replace(answer, cookies=[self._cookie.write(request, token)])

    async def _reach(self, request: Request, nonce: str) -> Response:
        self._moves.note_reach(request, nonce, trio.current_time())
        return Response(204, {"Cross-Origin-Resource-Policy": "cross-origin"})

    async def _depart(self, request: Request) -> Response:
        """A browser that keeps no cookies could not collect its token, so it gets no ticket."""
        departure, ticket = _body(request, _Departure), None
        if token := self._cookie.read(request):
            belongings = Belongings(token, departure.storage)
            ticket = self._moves.depart(request, departure.nonce, belongings, trio.current_time())
        return json_response({"ticket": ticket})

    async def _arrive(self, request: Request, ticket: str) -> Response:
        then = own_target(dict(parse_qsl(request.query)).get("link", ""))
        if receipt := self._moves.arrive(request, ticket, trio.current_time()):
            cookie = set_cookie(request, _TICKET_COOKIE, receipt, MOVE_SECONDS, DEVICE_PATH)
            # Only a page that had signed in could get the ticket.
            signed_in = self._sign_in.cookies_for(request)
            return Response(303, {"Location": then}, cookies=[cookie, *signed_in])
        if origin := self._moves.way_back(request):  # Its token is still there.
            then = f"{origin}{then}{'&' if '?' in then else '?'}stay=1"
        return Response(303, {"Location": then})


def _body(request: Request, kind: type[_T]) -> _T:
    try:
        return msgspec.json.decode(request.body, type=kind)
    except (msgspec.MsgspecError, ValueError, RecursionError):
        why = phrase("bad_device_request", "That is not what the game's page sends here.")
        raise HttpError(400, why) from None
