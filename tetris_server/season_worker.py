"""Answering the players who ask for the season's table, all together and between the ticks."""

import logging
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Final

import trio

from tetris_core.protocol import events
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.limits import PAGE
from tetris_core.protocol.names import name_key
from tetris_server.match.archive import NO_RANKINGS
from tetris_server.players.player import Player
from tetris_server.players.refusal import Refusal
from tetris_server.season.rule import RULE
from tetris_server.session.hub import Hub
from tetris_server.storage.reports.points import Table, Total, Wanted
from tetris_server.storage.reports.selection import Selection
from tetris_server.storage.season_store import SeasonStore
from tetris_server.web.api.little_by_little import little_by_little

OWN_EVENTS: Final = 10
REST_SECONDS: Final = 0.2
"""The least time between two readings, in which those who ask gather."""
LONGEST_REST_SECONDS: Final = 2.0

log = logging.getLogger(__name__)


class SeasonWorker:
    def __init__(self, hub: Hub, store: SeasonStore) -> None:
        self._hub, self._store = hub, store

    async def run(self) -> None:
        while True:
            asked = trio.Event()
            self._hub.season_askers.on_ask = asked.set
            began = trio.current_time()
            await self.answer_waiting()
            # A long history makes answers slower, rather than taking more of the server's time.
            took = trio.current_time() - began
            await trio.sleep(min(REST_SECONDS + 2 * took, LONGEST_REST_SECONDS))
            await asked.wait()

    async def answer_waiting(self) -> None:
        if not (askers := self._hub.season_askers.take()):
            return
        try:
            table = await self._store.table(Wanted(Selection(), self._hub.seasons.current.number))
            await little_by_little(self._answer(askers, table))
        except Exception as error:
            if not isinstance(error, Refusal):
                log.exception("a bug in the server kept players from the season's table")
            failure = events.Error.of(ErrorCode.NO_RANKINGS, NO_RANKINGS)
            await little_by_little(_tell(askers, failure))

    def _answer(self, askers: Sequence[Player], table: Table) -> Iterator[None]:
        season, unfinished = self._hub.seasons.current, tuple(self._hub.final_places.unfinished)
        began = season.began.isoformat(timespec="seconds") if season.began else None
        rows = (self._row(table, it) for it in islice(table.totals.values(), PAGE))
        top = tuple(sorted(rows, key=lambda it: (it.place, name_key(it.name))))
        for player in askers:
            own = table.totals.get(player.person.id)
            row = self._row(table, own) if own else None
            latest = tuple(
                events.SeasonEvent(
                    it.event.name, it.event.date, it.finish.place, len(it.event.finishes), it.points
                )
                for it in (own.awards[: -OWN_EVENTS - 1 : -1] if own else ())
            )
            player.send(
                events.SeasonTable(
                    RULE,
                    season.number,
                    top,
                    row,
                    latest,
                    unfinished,
                    began,
                )
            )
            yield

    def _row(self, table: Table, it: Total) -> events.SeasonRow:
        name = self._hub.registry.name_of(it.player, it.name)
        return events.SeasonRow(table.places[it.points], name, it.points, len(it.awards))


def _tell(players: Sequence[Player], event: events.Event) -> Iterator[None]:
    for player in players:
        player.send(event)
        yield
