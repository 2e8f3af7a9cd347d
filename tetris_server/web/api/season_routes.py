"""The API's addresses for points and seasons. docs/api.md describes them."""

from typing import Final

import trio

from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.names import name_key, quoted
from tetris_core.translation import phrase
from tetris_server.players.refusal import Refusal
from tetris_server.season.rule import RULE
from tetris_server.season.seasons import NO_SUCH_SEASON
from tetris_server.session.hub import Hub
from tetris_server.storage.pacing import paced
from tetris_server.storage.reports.points import PointsRow, Table, Wanted
from tetris_server.storage.reports.season_events import Event
from tetris_server.storage.reports.selection import Selection
from tetris_server.storage.reports.spreadsheet import points_file
from tetris_server.storage.season_store import SeasonStore
from tetris_server.web.api.api import Api
from tetris_server.web.api.bodies import Body, Name, ResultFilter
from tetris_server.web.api.downloads import csv_file
from tetris_server.web.api.little_by_little import little_by_little
from tetris_server.web.router import Route

MOST_EVENTS: Final = 200
"""A list of events has the latest ones."""


class PointsFilter(ResultFilter, frozen=True):
    season: int | None = None


class AboutEvent(Body, frozen=True):
    event: Name


def season_routes(api: Api, hub: Hub, store: SeasonStore) -> list[Route]:
    seasons = hub.seasons

    def wanted(query: PointsFilter) -> Wanted:
        """With no filter it is this season, and any filter but `season` looks in them all."""
        selection = query.selection
        if query.season is not None:
            return Wanted(selection, seasons.numbered(query.season).number)
        if selection.names() or selection.first or selection.last:
            return Wanted(selection, None)
        return Wanted(Selection(), seasons.current.number)

    def describe(it: Event) -> dict[str, object]:
        return {
            "id": it.id, "kind": it.kind, "name": it.name, "date": it.date, "season": it.season,
            "players": len(it.finishes), "left_out": it.id in seasons.calendar.left_out,
        }  # fmt: skip

    async def rows_of(table: Table) -> list[PointsRow]:
        name_of = hub.registry.name_of
        rows = await little_by_little(
            table.row(it, name_of(it.player, it.name)) for it in table.totals.values()
        )
        return await trio.to_thread.run_sync(_in_order, rows)

    async def points(query: PointsFilter) -> object:
        table = await store.table(which := wanted(query))
        return {
            "rule": RULE.text,
            "rule_phrase": RULE,
            "table": await rows_of(table),
            "events": [describe(it) for it in table.events[: -MOST_EVENTS - 1 : -1]],
            "unfinished": hub.final_places.unfinished,
            "season": which.season,
            "seasons": seasons.all(),
        }

    async def points_csv(query: PointsFilter) -> object:
        rows = await rows_of(await store.table(wanted(query)))
        return csv_file("points.csv", await trio.to_thread.run_sync(points_file, rows))

    async def events_of(query: PointsFilter, player: str) -> object:
        total = (await store.table(wanted(query))).totals.get(player)
        awards = total.awards[: -MOST_EVENTS - 1 : -1] if total else ()
        return {
            "events": [
                describe(it.event)
                | {"place": it.finish.place, "points": it.points, "counts": it.counts}
                for it in awards
            ]
        }

    def undo_start(number: str) -> None:
        numbers = {str(it.number): it.number for it in seasons.all()}
        if number not in numbers:
            raise Refusal(ErrorCode.NO_ROOM, NO_SUCH_SEASON)
        seasons.undo_start(numbers[number])

    async def set_left_out(id: str, left_out: bool) -> None:
        table = await store.table(Wanted(Selection(), None))
        found = await little_by_little(it if it.id == id else None for it in table.events)
        if not found:
            raise Refusal(ErrorCode.NO_ROOM, phrase("no_such_event", "There is no such event."))
        seasons.set_left_out(id, quoted(found[0].name), left_out)

    return [
        api.reading("GET /api/points", PointsFilter, points),
        api.reading("GET /api/points.csv", PointsFilter, points_csv),
        api.reading("GET /api/points/{player}", PointsFilter, events_of),
        api.route("POST /api/seasons", seasons.start),
        api.route("DELETE /api/seasons/{number}", undo_start),
        api.reading("POST /api/left-out-events", AboutEvent,
                    lambda it: set_left_out(it.event, True)),
        api.route("DELETE /api/left-out-events/{event}", lambda id: set_left_out(id, False)),
    ]  # fmt: skip


def _in_order(rows: list[PointsRow]) -> list[PointsRow]:
    keys = {it.player: name_key(it.name) for it in paced(rows)}
    return sorted(rows, key=lambda it: (it.place, keys[it.player]))
