"""Every address that the server answers. The API's part of the table is `api/routes.py`."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from tetris_core.protocol.limits import MATCH_ID
from tetris_core.translation import Language, speaking
from tetris_core.words.pages import PAGES, translated_page
from tetris_server.session.device_joining import join_devices
from tetris_server.session.hub import Hub
from tetris_server.storage.result_store import ResultStore
from tetris_server.storage.season_store import SeasonStore
from tetris_server.web.api.api import Api
from tetris_server.web.api.pairing import pairing_routes
from tetris_server.web.api.roster_routes import roster_routes
from tetris_server.web.api.routes import api_routes
from tetris_server.web.api.season_routes import season_routes
from tetris_server.web.catalog import catalog_json
from tetris_server.web.closed_replays import guarded
from tetris_server.web.devices.code_link import CodeLinks
from tetris_server.web.devices.moves import Moves
from tetris_server.web.devices.routes import DeviceRoutes
from tetris_server.web.devices.token_cookie import TokenCookie
from tetris_server.web.languages import Languages, TranslatedFile
from tetris_server.web.messages import Request, Response, Upgrade
from tetris_server.web.notices import wants_page
from tetris_server.web.player_page_routes import player_page_routes
from tetris_server.web.projector.invitation_route import Invitations
from tetris_server.web.projector.state_route import ProjectorStates
from tetris_server.web.replay_download import ReplayDownloads
from tetris_server.web.replay_review import ReviewRoutes
from tetris_server.web.replay_viewer import ReplayViewer
from tetris_server.web.router import Route, pattern_of
from tetris_server.web.served_replays import ServedReplays
from tetris_server.web.sign_in import SIGN_IN_PATH, SignIn
from tetris_server.web.static_files import FileHandler, StaticFile, build_id, read_client_files
from tetris_server.web.ttc_route import ttc_route


@dataclass(frozen=True, slots=True)
class WebContext:
    """What handlers are given from outside."""

    hub: Hub
    results: ResultStore
    sign_in: SignIn
    api: Api
    links: Callable[[], Sequence[str]]
    """What players open in a browser, best first."""
    replays: ServedReplays
    languages: Languages
    moves: Moves
    season: SeasonStore
    url: str | None = None
    """The public link, if the server was given one."""


def all_routes(context: WebContext) -> list[Route]:
    hub, client_files = context.hub, read_client_files()
    build = build_id(client_files)
    files = _in_each_language(client_files, build, context.languages)
    join = partial(join_devices, hub.registry)
    devices = DeviceRoutes(context.sign_in, join, context.links, context.moves)
    files["/"] = devices.movable(files["/"])
    cookie = TokenCookie(context.moves.name.server)
    downloads = ReplayDownloads(context.replays)
    viewer = ReplayViewer(files["/viewer/"], context.replays, hub.lobby)
    reviews = ReviewRoutes(hub.coach.reviews, viewer.check_exists)
    states = ProjectorStates(hub, build)
    invitations = Invitations(hub, context.links, context.url, context.moves.name.host)

    async def projector(request: Request, name: str) -> Response:
        """A room may have the name of one of the page's own scripts."""
        file = None if wants_page(request) else files.get(f"/watch/{name}")
        return await (file or files["/watch/"])(request)

    routes = [
        # The hub asks for the password itself, in `hello`, unless the request has shown it.
        Route("GET", "/ws", partial(_websocket, context.sign_in), needs_password=False),
        Route("POST", SIGN_IN_PATH, context.sign_in.post, needs_password=False),
        Route("GET", SIGN_IN_PATH, _to_the_game),
        Route("GET", rf"/replay/({MATCH_ID})\.replay", downloads.get),
        Route("GET", rf"/replay/({MATCH_ID})\.frames", viewer.frames),
        Route("GET", rf"/replay/({MATCH_ID})/review\.json", reviews.for_program),
        Route("GET", rf"/replay/({MATCH_ID})\.review", reviews.for_viewer),
        Route("GET", rf"/replay/({MATCH_ID})\.worst", reviews.worst),
        Route("GET", rf"/replay/({MATCH_ID})", viewer.page),
        Route("GET", "/admin", files["/admin/"]),
        Route("GET", pattern_of("/watch/{name}/state.json"), states.get),
        Route("GET", pattern_of("/watch/{name}/invitation.json"), invitations.get),
        Route("GET", r"/watch(?:/([^/]*)/?)?", projector),
        *(Route("GET", re.escape(path), get) for path, get in files.items()),
        *devices.routes(),
        ttc_route(),
        Route("POST", "/device/code-link", CodeLinks(invitations.origin).post),
        context.api.route("GET /api/replays/{match}", downloads.original),
        *player_page_routes(context.api, hub, context.results, cookie, files["/player-page/"]),
        *pairing_routes(context.api),
        *season_routes(context.api, hub, context.season),
        *roster_routes(context.api, hub, context.links, context.moves.lasting_link),
        *api_routes(context.api, hub, context.results, context.links),
    ]
    return guarded(routes, hub.challenge, context.moves.name.server)


def _in_each_language(
    files: Mapping[str, StaticFile], build: str, languages: Languages
) -> dict[str, FileHandler]:
    def catalog(language: Language) -> str:
        with speaking(language):
            return catalog_json(build).decode()

    handlers: dict[str, FileHandler] = {path: file.get for path, file in files.items()}
    handlers["/catalog.json"] = TranslatedFile(languages, catalog, ".json").get
    for path, part in PAGES.items():
        page = partial(translated_page, files[path].content.decode(), part)
        handlers[path] = TranslatedFile(languages, page, ".html").get
    return handlers


async def _websocket(sign_in: SignIn, request: Request) -> Upgrade:
    return Upgrade(sign_in.admits(request))


async def _to_the_game(request: Request) -> Response:
    return Response(303, {"Location": "/"})
