"""The API's routes for stored results: listing, downloading, voiding and hiding."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Annotated

from msgspec import Meta, field

from tetris_server.storage.reports.points import POINTS_RULE
from tetris_server.storage.reports.selection import Selection
from tetris_server.storage.result_store import ResultStore
from tetris_server.web.api.bodies import (
    DONE,
    AboutPlayer,
    Body,
    Name,
    read_body,
    read_query,
)
from tetris_server.web.messages import Headers, Request, Response, Streamed, json_response
from tetris_server.web.router import SEGMENT, Route


class ResultFilter(Body, frozen=True):
    room: str = ""
    tournament: str = ""
    first: str = field(default="", name="from")
    last: str = field(default="", name="to")
    utc_offset: str = ""

    @property
    def selection(self) -> Selection:
        return Selection.parse(self.room, self.tournament, self.first, self.last, self.utc_offset)


class ResultPageFilter(ResultFilter, frozen=True):
    before: Name | None = None
    size: Annotated[int, Meta(ge=1, le=100)] = 25


class AboutMatch(Body, frozen=True):
    match: Name


class ResultsApi:
    def __init__(self, results: ResultStore) -> None:
        self._results = results

    def routes(self) -> list[Route]:
        return [
            Route("GET", "/api/results", self._recent),
            Route("GET", r"/api/results\.csv", self._results_csv),
            Route("GET", "/api/points", self._points),
            Route("GET", r"/api/points\.csv", self._points_csv),
            Route("POST", "/api/voided-matches", self._void),
            Route("DELETE", f"/api/voided-matches/{SEGMENT}", self._restore),
            Route("GET", "/api/hidden-names", self._hidden),
            Route("POST", "/api/hidden-names", self._hide),
            Route("DELETE", f"/api/hidden-names/{SEGMENT}", self._show),
        ]

    async def _recent(self, request: Request) -> Response:
        wanted = read_query(request, ResultPageFilter)
        page = await self._results.recent(wanted.selection, wanted.before, wanted.size)
        return json_response(page)

    async def _results_csv(self, request: Request) -> Response:
        pieces = self._results.csv(read_query(request, ResultFilter).selection)
        first = await anext(pieces)  # A fault can still be answered with a status of its own.
        return Response(200, _csv_headers("results.csv"), Streamed(None, _chained(first, pieces)))

    async def _points(self, request: Request) -> Response:
        table = await self._results.points(read_query(request, ResultFilter).selection)
        return json_response({"rule": POINTS_RULE.text, "rule_phrase": POINTS_RULE, "table": table})

    async def _points_csv(self, request: Request) -> Response:
        table = await self._results.points_csv(read_query(request, ResultFilter).selection)
        return Response(200, _csv_headers("points.csv"), table)

    async def _void(self, request: Request) -> Response:
        await self._results.set_voided(read_body(request, AboutMatch).match, True)
        return DONE

    async def _restore(self, request: Request, match: str) -> Response:
        await self._results.set_voided(match, False)
        return DONE

    async def _hidden(self, request: Request) -> Response:
        return json_response({"names": self._results.hidden})

    async def _hide(self, request: Request) -> Response:
        await self._results.set_hidden(read_body(request, AboutPlayer).player, True)
        return DONE

    async def _show(self, request: Request, name: str) -> Response:
        await self._results.set_hidden(name, False)
        return DONE


def _csv_headers(file_name: str) -> Headers:
    return {
        "Content-Type": "text/csv; charset=utf-8",
        "Content-Disposition": f'attachment; filename="{file_name}"',
    }


async def _chained(first: bytes, rest: AsyncGenerator[bytes, None]) -> AsyncGenerator[bytes, None]:
    async with aclosing(rest):
        yield first
        async for piece in rest:
            yield piece
