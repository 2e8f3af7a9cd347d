"""Every address that the server answers. Add a new one here, with its handler in its own file."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from tetris_core.protocol.limits import MATCH_ID
from tetris_server.match.archive import Archive
from tetris_server.session.hub import Hub
from tetris_server.web.api.api import Api
from tetris_server.web.catalog import catalog_json
from tetris_server.web.frame_cache import FrameCache
from tetris_server.web.messages import Request, Response, Upgrade
from tetris_server.web.projector.routes import projector_routes
from tetris_server.web.replay_download import ReplayDownloads
from tetris_server.web.replay_viewer import ReplayViewer
from tetris_server.web.router import Route
from tetris_server.web.sign_in import SIGN_IN_PATH, SignIn
from tetris_server.web.static_files import StaticFile, build_id, read_client_files


@dataclass(frozen=True, slots=True)
class WebContext:
    """What handlers are given from outside."""

    hub: Hub
    archive: Archive
    sign_in: SignIn
    api: Api
    links: Callable[[], Sequence[str]]
    """What players open in a browser, best first."""
    frames: FrameCache
    url: str | None = None
    """The public link, if the server was given one."""


def all_routes(context: WebContext) -> list[Route]:
    files = read_client_files()
    files["/catalog.json"] = StaticFile(catalog_json(build_id(files)), ".json")
    downloads = ReplayDownloads(context.archive)
    viewer = ReplayViewer(files["/viewer/"], downloads, context.frames, context.hub.lobby)
    return [
        # The hub asks for the password itself, in `hello`, unless the request has shown it.
        Route("GET", "/ws", partial(_websocket, context.sign_in), needs_password=False),
        Route("POST", SIGN_IN_PATH, context.sign_in.post, needs_password=False),
        Route("GET", SIGN_IN_PATH, _to_the_game),
        Route("GET", rf"/replay/({MATCH_ID})\.replay", downloads.get),
        Route("GET", rf"/replay/({MATCH_ID})\.frames", viewer.frames),
        Route("GET", rf"/replay/({MATCH_ID})", viewer.page),
        Route("GET", "/admin", files["/admin/"].get),
        *context.api.site_routes(),
        *projector_routes(context.hub, files, context.links, context.url),
        *(Route("GET", re.escape(path), file.get) for path, file in files.items()),
    ]


async def _websocket(sign_in: SignIn, request: Request) -> Upgrade:
    return Upgrade(sign_in.admits(request))


async def _to_the_game(request: Request) -> Response:
    return Response(303, {"Location": "/"})
