"""The API's addresses, each with what it reads and what it does. docs/api.md describes them."""

from collections.abc import Callable, Sequence

import trio
from trio import current_time as now

from tetris_core.translation import Phrase
from tetris_server.organiser.class_room import start_class
from tetris_server.organiser.overview import overview, room_details
from tetris_server.organiser.people import People
from tetris_server.organiser.room_losses import RoomLosses
from tetris_server.organiser.rooms import Rooms
from tetris_server.session.hub import Hub
from tetris_server.storage.result_store import ResultStore
from tetris_server.web.api import bodies
from tetris_server.web.api.api import Api
from tetris_server.web.api.bodies import AboutPlayer, ResultFilter
from tetris_server.web.api.downloads import results_csv
from tetris_server.web.api.little_by_little import result_of
from tetris_server.web.api.merge_routes import merge_routes
from tetris_server.web.api.people_routes import people_routes
from tetris_server.web.api.tournament_routes import tournament_routes
from tetris_server.web.router import Route


def api_routes(
    api: Api, hub: Hub, results: ResultStore, links: Callable[[], Sequence[str]]
) -> list[Route]:
    route, reading = api.route, api.reading
    people, rooms, room = People(hub), Rooms(hub), "/api/rooms/{name}"
    would = RoomLosses(rooms)

    def set_chat(change: bodies.ChatChange) -> None:
        if change.on is not None:
            people.set_chat(change.on)
        if change.projector is not None:
            people.set_projector_chat(change.projector)

    async def open_room(body: bodies.NewRoom) -> object:
        return room_details(rooms.open(body.name, await body.change()), hub.registry)

    async def open_class(body: bodies.NewClass) -> object:
        return room_details(await result_of(start_class(hub, body.name)), hub.registry)

    async def change_room(body: bodies.SettingsBody, name: str) -> None:
        rooms.configure(name, await body.change(), now())

    async def preview_room(body: bodies.SettingsBody, name: str) -> list[Phrase]:
        return would.configure(name, await body.change())

    return [
        route("GET /api/overview", lambda: overview(hub, links(), now())),
        reading("POST /api/qr", bodies.QrText, lambda it: trio.to_thread.run_sync(_qr, it.text)),

        *people_routes(api, hub),
        *merge_routes(api, hub, results),
        reading("PATCH /api/chat", bodies.ChatChange, set_chat),
        route("DELETE /api/chat", people.clear_chat),
        reading("PATCH /api/projector", bodies.ProjectorChange,
                lambda it: people.set_lower_places(it.lower_places)),
        reading("POST /api/announcements", bodies.Announcement,
                lambda it: people.announce(it.text)),

        reading("POST /api/rooms", bodies.NewRoom, open_room),
        reading("POST /api/class", bodies.NewClass, open_class),
        route(f"GET {room}", lambda name: room_details(rooms.named(name), hub.registry)),
        reading(f"PATCH {room}", bodies.SettingsBody, change_room, preview_room),
        route(f"DELETE {room}", lambda name: rooms.close(name, now()), would.close),
        reading(f"POST {room}/assign", bodies.Assignment, lambda it, name: rooms.assign(name, it),
                lambda it, name: would.assign(name, it)),
        reading(f"POST {room}/handicaps", bodies.HandicapChoice,
                lambda it, name: rooms.set_handicaps(name, it),
                lambda it, name: would.assign(name, it)),
        reading(f"POST {room}/bots", bodies.NewBot,
                lambda it, name: rooms.add_bot(name, it.level, now())),
        reading(f"POST {room}/start", bodies.MatchStart,
                lambda it, name: rooms.start(name, now(), everyone=it.everyone),
                lambda it, name: would.start(name, everyone=it.everyone)),
        route(f"POST {room}/pause", lambda name: rooms.pause(name, now())),
        route(f"POST {room}/resume", lambda name: rooms.resume(name, now())),
        route(f"POST {room}/end", lambda name: rooms.end_match(name, now()), would.end_match),
        reading(f"POST {room}/replay", bodies.RoundReplay,
                lambda it, name: rooms.replay_round(name, now(), it.match),
                lambda it, name: would.replay_round(name, it.match)),
        reading(f"POST {room}/score", bodies.ScoreCorrection,
                lambda it, name: rooms.correct_score(name, it.wins, now())),
        reading(f"POST {room}/removals", AboutPlayer,
                lambda it, name: rooms.remove(name, it.player, now()),
                lambda it, name: would.remove(name, it.player)),
        route(f"DELETE {room}/removals/{{player}}", rooms.let_back),

        *tournament_routes(api, hub, results),

        reading("GET /api/results", bodies.ResultPageFilter,
                lambda it: results.recent(it.selection, it.before, it.size)),
        reading("GET /api/results.csv", ResultFilter,
                lambda it: results_csv(results, it.selection)),
        reading("POST /api/voided-matches", bodies.AboutMatch,
                lambda it: results.set_voided(it.match, True)),
        route("DELETE /api/voided-matches/{match}", lambda match: results.set_voided(match, False)),
        route("GET /api/hidden-names", lambda: {"names": results.hidden}),
        reading("POST /api/hidden-names", AboutPlayer,
                lambda it: results.set_hidden(it.player, True)),
        route("DELETE /api/hidden-names/{name}", lambda name: results.set_hidden(name, False)),
    ]  # fmt: skip


def _qr(text: str) -> dict[str, str]:
    import segno  # It is slow to import, and a server with no organiser has no use for it.

    return {"image": segno.make_qr(text).png_data_uri()}
