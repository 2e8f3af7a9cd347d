"""What every request to the API goes through: who is asking, its body, and an answer in JSON."""

from collections.abc import Awaitable, Callable, Iterable
from inspect import isawaitable
from typing import Final, TypeVar, overload

import trio
from msgspec import Struct

from tetris_core.protocol.errors import ErrorCode
from tetris_core.translation import Phrase, phrase
from tetris_server.organiser.losses import Losses
from tetris_server.players.refusal import Refusal
from tetris_server.web.api.admin_key import AdminKey, bearer_of
from tetris_server.web.api.bodies import read_body, read_query
from tetris_server.web.messages import HttpError, Request, Response, json_response
from tetris_server.web.pairing.consoles import Console, Consoles, is_console_token
from tetris_server.web.router import Route, pattern_of

STORE_SECONDS: Final = 2
"""An answer waits this long for the disk, so that a crash just after the answer undoes nothing."""

_STATUSES: Final = {
    ErrorCode.BAD_NAME: 400,
    ErrorCode.BAD_CHAT: 400,
    ErrorCode.BAD_SETTING: 400,
    ErrorCode.NO_PLAYER: 404,
    ErrorCode.NO_ROOM: 404,
    ErrorCode.NO_REPLAY: 404,
    ErrorCode.NOT_RECORDED: 503,
}
"""Any other refusal is of something that cannot be done just now, which is 409."""

_Body = TypeVar("_Body")
Preview = Callable[..., Iterable[Phrase] | Awaitable[Iterable[Phrase]]]
"""Takes an action's arguments, changes nothing, and says what the action would lose."""


class _PreviewQuery(Struct, frozen=True):
    preview: bool = False


class Api:
    """Makes routes from actions. An action may be async, and its value is the answer.

    A route is named as in "DELETE /api/bans/{name}", and each name in braces is an argument.
    With `?preview=1`, the route's `preview` is called in the action's place.
    """

    def __init__(
        self,
        key: AdminKey,
        consoles: Consoles,
        wake: Callable[[], None],
        catch_up: Callable[[], Awaitable[None]],
    ) -> None:
        """`wake` is the ticker's, and `catch_up` waits until all that was saved is stored."""
        self.consoles = consoles
        self._key = key
        self._wake = wake
        self._catch_up = catch_up

    def authorise(self, request: Request) -> Console | None:
        """The paired console that is asking, or None for the admin key. Raises HttpError."""
        if is_console_token(shown := bearer_of(request)):
            return self.consoles.check(shown, request.address)
        self._key.check(request, trio.current_time())
        return None

    def route(
        self, name: str, action: Callable[..., object], preview: Preview | None = None
    ) -> Route:
        return self._route(name, lambda request: (), action, preview)

    @overload
    def reading(
        self,
        name: str,
        kind: type[_Body],
        action: Callable[[_Body], object],
        preview: Preview | None = None,
    ) -> Route: ...

    @overload
    def reading(
        self,
        name: str,
        kind: type[_Body],
        action: Callable[[_Body, str], object],
        preview: Preview | None = None,
    ) -> Route: ...

    @overload
    def reading(
        self,
        name: str,
        kind: type[_Body],
        action: Callable[[_Body, str, str], object],
        preview: Preview | None = None,
    ) -> Route: ...

    def reading(
        self,
        name: str,
        kind: type[_Body],
        action: Callable[..., object],
        preview: Preview | None = None,
    ) -> Route:
        """The action's first argument is the request's body, or for GET its query."""
        read = read_query if name.startswith("GET ") else read_body
        return self._route(name, lambda request: (read(request, kind),), action, preview)

    def with_caller(self, name: str, action: Callable[[Console | None], object]) -> Route:
        """The action's argument is what `authorise` returns."""
        return self.open_route(name, lambda request: action(self.authorise(request)))

    def _route(
        self,
        name: str,
        read: Callable[[Request], tuple[object, ...]],
        action: Callable[..., object],
        preview: Preview | None,
    ) -> Route:
        def authorised(request: Request, *names: str) -> object:
            self.authorise(request)
            if name.startswith("GET ") or not read_query(request, _PreviewQuery).preview:
                return action(*read(request), *names)
            if preview is None:  # Whoever asks for a preview must never get the action.
                why = phrase("no_preview", "That request has no preview.")
                raise HttpError(400, why, code=ErrorCode.BAD_MESSAGE)
            return _losses(preview(*read(request), *names))

        return self.open_route(name, authorised)

    def open_route(self, name: str, act: Callable[..., object]) -> Route:
        """Anyone may ask for this one. The action's first argument is the request."""

        async def handler(request: Request, *names: str) -> Response:
            try:
                answer = act(request, *names)
                answer = await answer if isawaitable(answer) else answer
            except Refusal as refusal:
                status = _STATUSES.get(refusal.code, 409)
                raise HttpError(status, refusal.phrase, code=refusal.code) from None
            finally:
                self._wake()
            # The answer is encoded before the wait, in which the hub goes on changing.
            if not isinstance(answer, Response):
                answer = json_response({} if answer is None else answer)
            with trio.move_on_after(STORE_SECONDS):
                await self._catch_up()
            return answer

        method, path = name.split()
        return Route(method, pattern_of(path), handler, needs_password=False)


async def _losses(sentences: Iterable[Phrase] | Awaitable[Iterable[Phrase]]) -> Losses:
    return Losses.of(await sentences if isawaitable(sentences) else sentences)
