"""From a request's method and path to its handler."""

import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Final
from urllib.parse import unquote

from tetris_server.web.messages import HttpError, Request, Response, Upgrade

Handler = Callable[..., Awaitable[Response | Upgrade]]

SEGMENT: Final = "([^/]+)"
"""For a name in a path. One that holds a slash has it encoded."""


@dataclass(frozen=True, slots=True)
class Route:
    method: str
    """GET answers HEAD too."""
    path: str
    """A regular expression for the whole path, as it was sent."""
    handler: Handler
    """It gets the request, and then each of the path's groups, with `%20` and its like decoded.

    It runs on the thread that runs the matches. So it may call the hub, and it must await
    whatever takes over a millisecond.
    """
    needs_password: bool = True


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
            raise HttpError(405, f"This address takes only {allowed}.", {"Allow": allowed})
        raise HttpError(404, "There is no such page.")
