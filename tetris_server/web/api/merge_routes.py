"""The API's addresses for merging players. docs/api.md describes them."""

from typing import Final

from trio import current_time as now

from tetris_server.organiser.likely_pairs import likely_pairs
from tetris_server.organiser.merges import Merges
from tetris_server.session.hub import Hub
from tetris_server.storage.result_store import ResultStore
from tetris_server.web.api.api import Api
from tetris_server.web.api.bodies import AboutPlayer, Name
from tetris_server.web.api.little_by_little import little_by_little
from tetris_server.web.router import Route

MOST_PAIRS: Final = 200


class NewMerge(AboutPlayer, frozen=True):
    into: Name


def merge_routes(api: Api, hub: Hub, results: ResultStore) -> list[Route]:
    merges, registry = Merges(hub), hub.registry

    async def report() -> object:
        likely = await little_by_little(likely_pairs(registry))
        done = [{"player": it.name, "into": registry.whole(it).name} for it in registry.merged]
        return {"merges": done, "likely": likely[:MOST_PAIRS]}

    async def merge(body: NewMerge) -> None:
        await results.check_writable()
        merges.merge(body.player, body.into, now())
        await results.follow_merges()

    async def undo(name: str) -> None:
        await results.check_writable()
        merges.undo(name, now())
        await results.follow_merges()

    return [
        api.route("GET /api/merges", report),
        api.reading("POST /api/merges", NewMerge, merge),
        api.route("DELETE /api/merges/{name}", undo),
    ]
