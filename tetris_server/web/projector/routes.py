"""The addresses under `/watch/`."""

from collections.abc import Callable, Mapping, Sequence

from tetris_server.session.hub import Hub
from tetris_server.web.messages import Request, Response
from tetris_server.web.notices import wants_page
from tetris_server.web.projector.invitation_route import Invitations
from tetris_server.web.projector.state_route import ProjectorStates
from tetris_server.web.router import Route
from tetris_server.web.static_files import StaticFile, build_id


def projector_routes(
    hub: Hub, files: Mapping[str, StaticFile], links: Callable[[], Sequence[str]], url: str | None
) -> list[Route]:
    async def page_or_file(request: Request, name: str) -> Response:
        """A room may have the name of one of the page's own scripts."""
        file = None if wants_page(request) else files.get(f"/watch/{name}")
        return await (file or files["/watch/"]).get(request)

    return [
        Route("GET", r"/watch/([^/]+)/state\.json", ProjectorStates(hub, build_id(files)).get),
        Route("GET", r"/watch/([^/]+)/invitation\.json", Invitations(hub, links, url).get),
        Route("GET", r"/watch(?:/([^/]*)/?)?", page_or_file),
    ]
