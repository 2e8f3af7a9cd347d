"""The API's routes for rooms."""

from typing import Annotated

import trio
from msgspec import Meta

from tetris_core.protocol import requests
from tetris_server.organiser.overview import room_details
from tetris_server.organiser.rooms import Rooms
from tetris_server.session.hub import Hub
from tetris_server.web.api.bodies import (
    DONE,
    AboutPlayer,
    Body,
    Name,
    SettingsBody,
    read_body,
)
from tetris_server.web.messages import Request, Response, json_response
from tetris_server.web.router import SEGMENT, Route

Wins = Annotated[int, Meta(ge=0, le=9999)]


class NewRoom(SettingsBody, frozen=True, kw_only=True):
    name: Name


class Assignment(requests.Assign, frozen=True, forbid_unknown_fields=True):
    pass


class MatchStart(Body, frozen=True):
    everyone: bool = True


class ScoreCorrection(Body, frozen=True):
    wins: dict[Name, Wins]


class RoomsApi:
    def __init__(self, hub: Hub) -> None:
        self._rooms = Rooms(hub)

    def routes(self) -> list[Route]:
        room = f"/api/rooms/{SEGMENT}"
        return [
            Route("POST", "/api/rooms", self._open),
            Route("GET", room, self._show),
            Route("PATCH", room, self._configure),
            Route("DELETE", room, self._close),
            Route("POST", f"{room}/assign", self._assign),
            Route("POST", f"{room}/start", self._start),
            Route("POST", f"{room}/pause", self._pause),
            Route("POST", f"{room}/resume", self._resume),
            Route("POST", f"{room}/end", self._end_match),
            Route("POST", f"{room}/replay", self._replay_round),
            Route("POST", f"{room}/score", self._correct_score),
            Route("POST", f"{room}/removals", self._remove),
            Route("DELETE", f"{room}/removals/{SEGMENT}", self._let_back),
        ]

    async def _open(self, request: Request) -> Response:
        body = read_body(request, NewRoom)
        return json_response(room_details(self._rooms.open(body.name, body.change)))

    async def _show(self, request: Request, name: str) -> Response:
        return json_response(room_details(self._rooms.named(name)))

    async def _configure(self, request: Request, name: str) -> Response:
        self._rooms.configure(name, read_body(request, SettingsBody).change, trio.current_time())
        return DONE

    async def _close(self, request: Request, name: str) -> Response:
        self._rooms.close(name, trio.current_time())
        return DONE

    async def _assign(self, request: Request, name: str) -> Response:
        self._rooms.assign(name, read_body(request, Assignment))
        return DONE

    async def _start(self, request: Request, name: str) -> Response:
        everyone = read_body(request, MatchStart).everyone
        self._rooms.start(name, trio.current_time(), everyone=everyone)
        return DONE

    async def _pause(self, request: Request, name: str) -> Response:
        self._rooms.pause(name, trio.current_time())
        return DONE

    async def _resume(self, request: Request, name: str) -> Response:
        self._rooms.resume(name, trio.current_time())
        return DONE

    async def _end_match(self, request: Request, name: str) -> Response:
        self._rooms.end_match(name, trio.current_time())
        return DONE

    async def _replay_round(self, request: Request, name: str) -> Response:
        self._rooms.replay_round(name, trio.current_time())
        return DONE

    async def _correct_score(self, request: Request, name: str) -> Response:
        wins = read_body(request, ScoreCorrection).wins
        self._rooms.correct_score(name, wins, trio.current_time())
        return DONE

    async def _remove(self, request: Request, name: str) -> Response:
        self._rooms.remove(name, read_body(request, AboutPlayer).player, trio.current_time())
        return DONE

    async def _let_back(self, request: Request, name: str, player: str) -> Response:
        self._rooms.let_back(name, player)
        return DONE
