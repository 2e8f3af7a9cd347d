"""The API's addresses for class lists and their cards. docs/api.md describes them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import timedelta, timezone
from typing import Annotated, Final, TypeVar, TypeVarTuple
from urllib.parse import parse_qs

import msgspec
import trio
from msgspec import Meta
from trio import current_time as now

from tetris_core.child_process import ProcessLost
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.names import printable
from tetris_core.translation import phrase
from tetris_server.class_lists.class_list import BadList, Choices
from tetris_server.class_lists.jobs import cards_as_json, read_and_match
from tetris_server.class_lists.limits import MAX_BYTES, MAX_CLASS_NAME, MAX_PUPILS, TOO_LARGE
from tetris_server.organiser.finding import person_named
from tetris_server.organiser.roster import Roster
from tetris_server.organiser.roster_report import card_of, cards_of, class_reports, lines_of
from tetris_server.process_pool import JobTooSlow, run_once
from tetris_server.session.hub import Hub
from tetris_server.storage.reports.selection import zone_of
from tetris_server.web.api.api import Api
from tetris_server.web.api.bodies import AboutPlayer, Body, Name, read_query
from tetris_server.web.api.little_by_little import result_of
from tetris_server.web.messages import JSON, HttpError, Request, Response
from tetris_server.web.router import Route

JOB_SECONDS: Final = 45

_T = TypeVar("_T")
_Arguments = TypeVarTuple("_Arguments")
_ClassName = Annotated[str, Meta(max_length=MAX_CLASS_NAME)]
_CLASS: Final = {"class_name": "class"}


class _ListQuery(Body, frozen=True, rename=_CLASS):
    class_name: _ClassName = ""
    preview: bool = False
    sheet: Annotated[str, Meta(max_length=200)] = ""
    column: str = ""
    """This one may be repeated, so `choices` reads it again."""
    skip: Annotated[str, Meta(pattern=r"^([0-9]{1,5}(,[0-9]{1,5})*)?$")] = ""

    def choices(self, request: Request) -> Choices:
        columns = tuple(parse_qs(request.query).get("column", ()))
        return Choices(columns, self.sheet, frozenset(map(int, filter(None, self.skip.split(",")))))


class _RosterQuery(Body, frozen=True, rename=_CLASS):
    class_name: _ClassName | None = None
    utc_offset: Annotated[int, Meta(gt=-24 * 60, lt=24 * 60)] | None = None
    zone: str = ""


class _CardsQuery(Body, frozen=True, rename=_CLASS):
    class_name: _ClassName | None = None
    player: Name | None = None
    link: Annotated[str, Meta(max_length=200, pattern=r"^https?://[^\s#?]+\Z")] | None = None
    lasting: bool = False
    """Whether the lasting name, if the server has one, comes before `link`."""


class _ClassLists:
    def __init__(
        self, hub: Hub, links: Callable[[], Sequence[str]], lasting_link: Callable[[], str | None]
    ) -> None:
        self._hub = hub
        self._links = links
        self._lasting_link = lasting_link
        self._one_at_a_time = trio.Lock()
        """A list that was sent twice at once would otherwise be new both times."""

    async def load(self, request: Request) -> object:
        query = read_query(request, _ListQuery)
        class_name = _tidy(query.class_name) or ""
        async with self._one_at_a_time:
            lines = msgspec.msgpack.encode(await result_of(lines_of(self._hub)))
            try:
                found = await self._run(
                    read_and_match, request.body, query.choices(request), class_name, lines
                )
            except BadList as error:
                details = {"columns": error.columns, "sheets": error.sheets}
                raise HttpError(400, error.phrase, code=error.code, details=details) from None
            steps = Roster(self._hub).load(found.pupils, now, save=not query.preview)
            with trio.CancelScope(shield=True):  # Half a class must not be left without cards.
                players, missing = await result_of(steps)
        return {"players": players, "missing": missing, "understood": found.understood}

    async def report(self, query: _RosterQuery) -> object:
        fixed = None if query.utc_offset is None else timezone(timedelta(minutes=query.utc_offset))
        zone = zone_of(query.zone, fixed)
        return {"classes": await result_of(class_reports(self._hub, _tidy(query.class_name), zone))}

    async def cards(self, query: _CardsQuery) -> Response:
        hub = self._hub
        if query.player:
            cards = [card_of(hub, person_named(hub.registry, query.player))]
        else:
            cards = await result_of(cards_of(hub, _tidy(query.class_name)))
        if len(cards) > MAX_PUPILS:
            why = phrase(
                "too_many_cards",
                "At most {limit} cards are made at once. Choose a class.",
                limit=MAX_PUPILS,
            )
            raise HttpError(400, why, code=ErrorCode.BAD_MESSAGE)
        lasting = self._lasting_link()
        link = (lasting or query.link) if query.lasting else (query.link or lasting)
        link = (link or self._links()[0]).rstrip("/")
        async with self._one_at_a_time:
            return Response(200, JSON, await self._run(cards_as_json, cards, link, lasting))

    async def _run(self, job: Callable[[*_Arguments], _T], *arguments: *_Arguments) -> _T:
        try:
            return await run_once(JOB_SECONDS, job, *arguments)
        except (JobTooSlow, ProcessLost):
            why = phrase(
                "list_job_failed",
                "That took the server too long, or too much memory. Try again with fewer names.",
            )
            raise HttpError(503, why) from None


def _tidy(class_name: str | None) -> str | None:
    return class_name and printable(" ".join(class_name.split()))


def roster_routes(
    api: Api, hub: Hub, links: Callable[[], Sequence[str]], lasting_link: Callable[[], str | None]
) -> list[Route]:
    roster, lists = Roster(hub), _ClassLists(hub, links, lasting_link)

    def check_upload(head: Request, length: int) -> None:
        api.authorise(head)
        if length > MAX_BYTES:
            raise HttpError(413, TOO_LARGE, code="bad_list")

    async def load(request: Request) -> object:
        api.authorise(request)
        return await lists.load(request)

    return [
        replace(api.open_route("POST /api/roster", load), check_upload=check_upload),
        api.reading("GET /api/roster", _RosterQuery, lists.report),
        api.route("DELETE /api/roster/{name}", lambda name: roster.remove(name, now())),
        api.reading("GET /api/cards", _CardsQuery, lists.cards),
        api.reading(
            "POST /api/cards", AboutPlayer, lambda it: {"code": roster.replace_card(it.player)}
        ),
    ]
