"""The API's addresses for pairing a console. docs/api.md describes them."""

from datetime import datetime
from typing import Annotated, Final

import trio
from msgspec import Meta, Struct

from tetris_core.translation import phrase
from tetris_server.web.api.admin_key import bearer_of
from tetris_server.web.api.api import Api
from tetris_server.web.api.bodies import Body, read_body
from tetris_server.web.messages import HttpError, Request
from tetris_server.web.pairing.codes import CODE_SECONDS
from tetris_server.web.pairing.consoles import Console
from tetris_server.web.router import Route

PAIRINGS_PATH: Final = "/api/pairings"
"""The one address of the API that needs neither the key nor a session."""


class NewPairing(Body, frozen=True):
    code: Annotated[str, Meta(max_length=100)]
    device: Annotated[str, Meta(min_length=1, max_length=60)]


class ConsoleRow(Struct, frozen=True):
    id: str
    device: str
    address: str
    paired: datetime
    expires: datetime


def pairing_routes(api: Api) -> list[Route]:
    consoles = api.consoles

    async def pair(request: Request) -> object:
        wanted = read_body(request, NewPairing)
        console, token = await consoles.pair(
            wanted.code, wanted.device, request.address, trio.current_time(), bearer_of(request)
        )
        return {"token": token, "console": _row(console)}

    def issue_code(caller: Console | None) -> object:
        _require_key(caller)
        code = consoles.issue_code("api")
        return {"code": code.short, "path": code.path, "seconds": CODE_SECONDS}

    def withdraw_code(caller: Console | None) -> None:
        _require_key(caller)
        consoles.withdraw_code("api")

    def list_consoles(caller: Console | None) -> object:
        return {"consoles": list(map(_row, consoles.paired)), "you": caller and caller.id}

    return [
        api.open_route(f"POST {PAIRINGS_PATH}", pair),
        api.with_caller("POST /api/pairing-code", issue_code),
        api.with_caller("DELETE /api/pairing-code", withdraw_code),
        api.with_caller("GET /api/consoles", list_consoles),
        api.route("DELETE /api/consoles/{id}", consoles.end),
    ]


def _require_key(caller: Console | None) -> None:
    """A code for a paired console would cross the network in the clear, for a listener to use
    first. It would also let a session renew itself for ever.
    """
    if caller:
        why = phrase(
            "paired_cannot_pair",
            "A paired console cannot pair another. Use the console on the server's own machine, "
            "or run tetris-server --pair there.",
        )
        raise HttpError(403, why, code="key_needed")


def _row(console: Console) -> ConsoleRow:
    return ConsoleRow(console.id, console.device, console.address, console.paired, console.expires)
