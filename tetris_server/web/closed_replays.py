"""Keeping the replays of today's challenge from browsers whose player has not tried it.

Every route below `/replay/` is guarded, whatever it makes of the replay. A browser shows its pass
in a cookie, which the game's page sets for a player, and any list of games for the organiser.
"""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Final
from urllib.parse import quote

from tetris_core.protocol.daily import PASS_COOKIE
from tetris_server.daily.challenge import CLOSED, Challenge
from tetris_server.web.cookies import cookies_named, set_cookie
from tetris_server.web.messages import HttpError, Request, Response, Upgrade
from tetris_server.web.router import Handler, Route, pattern_of

_REPLAYS: Final = "/replay/"
_LISTS_OF_GAMES: Final = (pattern_of("/api/results"), pattern_of("/api/players/{name}/page"))
_ORGANISERS_SECONDS: Final = 3600


def guarded(routes: Iterable[Route], challenge: Challenge, server: str) -> list[Route]:
    # Browsers share cookies between the ports of a host, so each server names its own.
    players_cookie = PASS_COOKIE + quote(server, safe="")
    organisers_cookie = f"{players_cookie}-organiser"

    async def guard(handler: Handler, request: Request, *groups: str) -> Response | Upgrade:
        if any(map(challenge.is_closed, groups)):
            names = players_cookie, organisers_cookie
            if not challenge.takes_any(it for name in names for it in cookies_named(request, name)):
                raise HttpError(403, CLOSED)
        return await handler(request, *groups)

    async def give_pass(handler: Handler, request: Request, *groups: str) -> Response | Upgrade:
        # The handler raises HttpError for anyone but the organiser.
        response = await handler(request, *groups)
        if isinstance(response, Response) and (key := challenge.organisers_pass()):
            cookie = set_cookie(request, organisers_cookie, key, _ORGANISERS_SECONDS, _REPLAYS)
            return replace(response, cookies=[cookie])
        return response

    def wrapped(route: Route) -> Route:
        if route.path.startswith(_REPLAYS):
            return replace(route, handler=partial(guard, route.handler))
        if route.path in _LISTS_OF_GAMES:
            return replace(route, handler=partial(give_pass, route.handler))
        return route

    return list(map(wrapped, routes))
