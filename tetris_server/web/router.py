"""From a request's method and path to its handler."""

import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Final
from urllib.parse import unquote

from tetris_core.translation import phrase
from tetris_server.web.messages import HttpError, Request, Response, Upgrade

Handler = Callable[..., Awaitable[Response | Upgrade]]

SEGMENT: Final = "([^/]+)"
"""For a name in a path. One that holds a slash has it encoded."""


def pattern_of(path: str) -> str:
    """The expression for a path such as `/watch/{name}/state.json`."""
    return SEGMENT.join(part.replace(".", r"\.") for part in re.split(r"\{\w+\}", path))


@dataclass(frozen=True, slots=True)
class Route:
    method: str
    """GET answers HEAD too."""
    path: str
    """A regular expression for the whole path, as it was sent."""
    handler: Handler
    """A handler gets the request, and then each of the path's groups with `%20` decoded.

    Handlers run on the thread that runs the matches. So they may call the hub, and they must
    await whatever takes over a millisecond.
    """
    needs_password: bool = True
    check_upload: Callable[[Request, int], None] | None = None
    """For a route that takes a large body: raises HttpError, given its head and its length."""


class Router:
    def __init__(self, routes: Sequence[Route]) -> None:
        self._routes = [(re.compile(route.path), route) for route in routes]

    def find(self, request: Request) -> tuple[Route, list[str]]:
        """The first route that fits, and its groups. Raises HttpError if none does."""
        path, method = request.path, "GET" if request.method == "HEAD" else request.method
        methods = set()
        for pattern, route in self._routes:
            if found := pattern.fullmatch(path):
                if route.method == method:
                    return route, [unquote(group) for group in found.groups("")]
                methods |= {"GET", "HEAD"} if route.method == "GET" else {route.method}
        if methods:
            allowed = ", ".join(sorted(methods))
            only = phrase("wrong_method", "This address takes only {methods}.", methods=allowed)
            raise HttpError(405, only, {"Allow": allowed})
        raise HttpError(404, phrase("no_such_page", "There is no such page."))
