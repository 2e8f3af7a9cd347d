"""`/player/NAME`, what that page fetches, and the organiser's view of it and of a class."""

from collections.abc import Callable
from functools import partial
from typing import Annotated
from urllib.parse import parse_qsl

import trio
from msgspec import Meta
from msgspec.structs import asdict

from tetris_core.protocol.player_page import PlayerPage
from tetris_server.class_lists.limits import MAX_CLASS_NAME
from tetris_server.organiser.finding import person_named
from tetris_server.organiser.roster_report import cards_of
from tetris_server.players.rate_limits import address_group
from tetris_server.players.refusal import Refusal
from tetris_server.players.secrets import token_hash
from tetris_server.session.hub import Hub
from tetris_server.session.player_pages import Then
from tetris_server.storage.reports.improvement import (
    LEAST_GAMES,
    beside_classmates,
)
from tetris_server.storage.result_store import ResultStore
from tetris_server.web.api.api import Api
from tetris_server.web.api.bodies import Body
from tetris_server.web.api.little_by_little import little_by_little, result_of
from tetris_server.web.devices.token_cookie import DEVICE_PATH, TokenCookie
from tetris_server.web.messages import HttpError, Request, Response, json_response
from tetris_server.web.router import Route
from tetris_server.web.static_files import FileHandler


class _ClassQuery(Body, frozen=True, rename={"class_name": "class"}):
    class_name: Annotated[str, Meta(max_length=MAX_CLASS_NAME)] | None = None


def player_page_routes(
    api: Api, hub: Hub, results: ResultStore, cookie: TokenCookie, file: FileHandler
) -> list[Route]:
    async def page(request: Request, name: str) -> Response:
        """It is the same for every name, so that it says nothing of who there is."""
        return await file(request)

    async def contents(request: Request, name: str) -> Response:
        """On a shared device, `player` says which of its players is looking."""
        token, chosen = cookie.read(request), dict(parse_qsl(request.query)).get("player", "")
        players = hub.registry.on_device(token_hash(token).hex()) if token else []
        askers = [it for it in players if chosen in it.ids] or players[: len(players) == 1]
        ask = partial(hub.player_pages.for_browser, address_group(request.address), askers, name)
        try:
            return json_response(await _answer(ask))
        except Refusal as refusal:
            raise HttpError(503, refusal.phrase, {"Retry-After": "1"}) from None

    async def in_full(name: str) -> PlayerPage:
        return await _answer(
            partial(hub.player_pages.for_organiser, person_named(hub.registry, name))
        )

    async def improvement(query: _ClassQuery) -> object:
        if query.class_name is None:
            persons = filter(None, map(hub.registry.get, await results.recent_players()))
            pupils = [(it.id, it.own_name) for it in persons]
        else:
            pupils = [(it.id, it.name) for it in await result_of(cards_of(hub, query.class_name))]
        # Each is a job of its own, so that players' own lookups get their turns in between.
        found = [await results.improvement(id) for id, _ in pupils]
        rows = await little_by_little(
            {"id": id, "name": person.name, "full_name": full_name, **asdict(it)}
            for (id, full_name), it in zip(pupils, beside_classmates(found), strict=True)
            if (person := hub.registry.get(id))
        )
        return {"least_games": LEAST_GAMES, "players": rows}

    return [
        Route("GET", r"/player(?:/([^/]*)/?)?", page),
        # Only requests below this path carry the token's cookie.
        Route("POST", rf"{DEVICE_PATH}/player/([^/]*)", contents),
        api.route("GET /api/players/{name}/page", in_full),
        api.reading("GET /api/improvement", _ClassQuery, improvement),
    ]


async def _answer(ask: Callable[[Then], None]) -> PlayerPage:
    answer, answered = trio.open_memory_channel[PlayerPage | Refusal](1)
    ask(answer.send_nowait)
    if isinstance(page := await answered.receive(), Refusal):
        raise page
    return page
