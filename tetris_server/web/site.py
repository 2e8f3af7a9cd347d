"""The checks that every request passes on its way to a handler."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from typing import Final

import trio

from tetris_core.translation import phrase
from tetris_server.players.rate_limits import BucketsByAddress
from tetris_server.web.languages import Languages
from tetris_server.web.messages import HttpError, Request, Response, Upgrade
from tetris_server.web.notices import error_response
from tetris_server.web.origins import Origins, host_name
from tetris_server.web.router import Route, Router
from tetris_server.web.sign_in import SignIn

REQUEST_BURST: Final = 25_000
REQUESTS_PER_SECOND: Final = 500
"""From one address, which may be a whole school's. A load of the game is about 100 requests."""
HANDLER_SECONDS: Final = 60

log = logging.getLogger(__name__)


class Site:
    def __init__(
        self,
        routes: Sequence[Route],
        sign_in: SignIn,
        origins: Origins,
        languages: Languages,
        *,
        tls: bool = False,
    ) -> None:
        self._router = Router(routes)
        self._sign_in = sign_in
        self._origins = origins
        self._languages = languages
        self._tls = tls
        self._requests = BucketsByAddress(REQUESTS_PER_SECOND, REQUEST_BURST)

    async def answer(self, request: Request) -> Response | Upgrade:
        """A bug in a handler costs only its own request."""
        request = replace(request, language=self._languages.of(request))
        try:
            with trio.move_on_after(HANDLER_SECONDS):
                return await self._answer(request)
            why = phrase("request_too_slow", "That took the server too long. Try again later.")
            raise HttpError(503, why)
        except HttpError as error:
            return error_response(error, request)
        except Exception:
            log.exception("a bug in the server spoiled a page")
            bug = phrase("page_bug", "A bug in the server spoiled this page.")
            return error_response(HttpError(500, bug), request)

    def takes_upload(self, head: Request, length: int) -> bool:
        """Whether to read a large body. Raises HttpError if its route refuses it unread."""
        try:
            route, _ = self._router.find(head)
        except HttpError:
            return False
        if route.check_upload:
            self._origins.check_origin(head)
            route.check_upload(head, length)
        return route.check_upload is not None

    async def _answer(self, request: Request) -> Response | Upgrade:
        now = trio.current_time()
        if not self._requests.of(request.address, now).spend(now):
            wait = phrase(
                "too_many_requests", "Too many requests came from your address: wait a moment."
            )
            raise HttpError(429, wait, {"Retry-After": "1", "Connection": "close"})
        if self._tls and not request.encrypted:
            return _to_https(request)
        self._origins.check_origin(request)
        if self._could_be_rebound(request):
            self._origins.check_name(request)
        route, groups = self._router.find(request)
        if route.needs_password and not self._sign_in.admits(request):
            return self._sign_in.ask(request)
        return await route.handler(request, *groups)

    def _could_be_rebound(self, request: Request) -> bool:
        """Another site has neither the certificate nor the cookie, and its sockets have Origins."""
        is_program = request.path == "/ws" and "origin" not in request.headers
        return not (request.encrypted or self._sign_in.required or is_program)


def _to_https(request: Request) -> Response:
    """The redirect is temporary, or browsers would keep to it after the host gave up TLS."""
    if request.method not in ("GET", "HEAD") or not host_name(request):
        why = phrase("use_https", "This server is encrypted: put https:// before its address.")
        raise HttpError(400, why)
    return Response(307, {"Location": f"https://{request.headers['host']}{request.target}"})
