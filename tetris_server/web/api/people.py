"""The API's routes for people, the door and chat."""

from typing import Annotated

import trio
from msgspec import Meta

from tetris_server.organiser.people import People
from tetris_server.session.hub import Hub
from tetris_server.session.seat_codes import CODE_SECONDS
from tetris_server.web.api.bodies import DONE, AboutPlayer, Body, Name, read_body
from tetris_server.web.messages import Request, Response, json_response
from tetris_server.web.router import SEGMENT, Route


class NewBan(AboutPlayer, frozen=True):
    by_address: bool = False


class NewName(AboutPlayer, frozen=True):
    name: Name


class DoorChange(Body, frozen=True):
    closed: bool


class ChatChange(Body, frozen=True):
    on: bool | None = None
    projector: bool | None = None


class Announcement(Body, frozen=True):
    text: Annotated[str, Meta(max_length=1000)]


class PeopleApi:
    def __init__(self, hub: Hub) -> None:
        self._people = People(hub)

    def routes(self) -> list[Route]:
        return [
            Route("POST", "/api/bans", self._ban),
            Route("DELETE", f"/api/bans/{SEGMENT}", self._unban),
            Route("POST", "/api/mutes", self._mute),
            Route("DELETE", f"/api/mutes/{SEGMENT}", self._unmute),
            Route("POST", "/api/renamings", self._rename),
            Route("DELETE", f"/api/renamings/{SEGMENT}", self._undo_rename),
            Route("POST", "/api/seat-codes", self._seat_code),
            Route("PATCH", "/api/door", self._set_door),
            Route("POST", "/api/admissions", self._admit),
            Route("PATCH", "/api/chat", self._set_chat),
            Route("DELETE", "/api/chat", self._clear_chat),
            Route("POST", "/api/announcements", self._announce),
        ]

    async def _ban(self, request: Request) -> Response:
        ban = read_body(request, NewBan)
        self._people.ban(ban.player, trio.current_time(), by_address=ban.by_address)
        return DONE

    async def _unban(self, request: Request, name: str) -> Response:
        self._people.unban(name)
        return DONE

    async def _mute(self, request: Request) -> Response:
        self._people.mute(read_body(request, AboutPlayer).player)
        return DONE

    async def _unmute(self, request: Request, name: str) -> Response:
        self._people.unmute(name)
        return DONE

    async def _rename(self, request: Request) -> Response:
        renaming = read_body(request, NewName)
        self._people.rename(renaming.player, renaming.name, trio.current_time())
        return DONE

    async def _undo_rename(self, request: Request, name: str) -> Response:
        self._people.undo_rename(name, trio.current_time())
        return DONE

    async def _seat_code(self, request: Request) -> Response:
        code = self._people.seat_code(read_body(request, AboutPlayer).player, trio.current_time())
        return json_response({"code": code, "seconds": int(CODE_SECONDS)})

    async def _set_door(self, request: Request) -> Response:
        if read_body(request, DoorChange).closed:
            self._people.close_door()
        else:
            self._people.open_door()
        return DONE

    async def _admit(self, request: Request) -> Response:
        self._people.admit(read_body(request, AboutPlayer).player)
        return DONE

    async def _set_chat(self, request: Request) -> Response:
        change = read_body(request, ChatChange)
        if change.on is not None:
            self._people.set_chat(change.on)
        if change.projector is not None:
            self._people.set_projector_chat(change.projector)
        return DONE

    async def _clear_chat(self, request: Request) -> Response:
        self._people.clear_chat()
        return DONE

    async def _announce(self, request: Request) -> Response:
        self._people.announce(read_body(request, Announcement).text)
        return DONE
