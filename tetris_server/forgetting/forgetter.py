"""Forgetting players, from the organiser's request to the last file.

A request only stores an order for each player. The work follows from the orders, every part of it
can be done twice, and an order is deleted last. So after a crash, the next start finishes it.

1. At once: they leave the boards, the hub, the results, the logs and the old copies.
2. A few at a time, in another process: their replays.
3. The orders lose their names, the database is written afresh, and the orders go.
"""

import logging
from collections.abc import Callable, Collection, Iterable
from datetime import datetime
from functools import partial
from typing import Final

import trio
from msgspec import Struct, field
from msgspec.structs import replace

from tetris_core.translation import Phrase, phrase, plural_phrase
from tetris_server.forgetting.files import FolderCleaner, Seats
from tetris_server.organiser.forgetting import forget, mentions_of, names_of
from tetris_server.players.documents import Documents
from tetris_server.players.mentions import Mentions
from tetris_server.players.person import Person
from tetris_server.players.refusal import Refusal
from tetris_server.players.registry import FORGETTING
from tetris_server.session.hub import Hub
from tetris_server.storage import forgotten
from tetris_server.storage.result_store import DatabaseJobs, ResultStore
from tetris_server.web.api.little_by_little import little_by_little

RETRY_SECONDS: Final = 10.0
WAIT_SECONDS: Final = 5.0
"""A request waits so long for the end. Then it is answered with how far the work has come."""

_BUG: Final = phrase("forgetting_bug", "A bug in the server is in the way. Its log says more.")

log = logging.getLogger(__name__)


class _Order(Struct, frozen=True):
    id: str
    names: frozenset[str]
    date: datetime


class Progress(Struct):
    """Of all that has been asked for since the server last had nobody to forget."""

    finished: bool = True
    players: int = 0
    replays: int = 0
    """How many have been rewritten."""
    replays_left: int = 0
    removed_copies: list[str] = field(default_factory=list)
    backup: str | None = None
    """Where the last backup went. It has the names until it is made again."""
    problem: Phrase | None = None
    """Why the work is held up. It is tried again by itself."""


class Forgetter:
    def __init__(
        self,
        hub: Hub,
        documents: Documents,
        jobs: DatabaseJobs,
        results: ResultStore,
        files: FolderCleaner,
        today: Callable[[], datetime],
        wake: Callable[[], None],
    ) -> None:
        """`wake` is the ticker's."""
        self._hub, self._documents, self._jobs, self._results = hub, documents, jobs, results
        self._files, self._today, self._wake = files, today, wake
        self._new = {it.id: it for it in documents.take(FORGETTING, _Order)}
        self._begun: dict[str, _Order] = {}
        self._replays: Seats = {}
        self._asked, self._resting = trio.Event(), trio.Event()
        self.progress = Progress(finished=not self._new, players=len(self._new))

    async def guest_named(self, name: str) -> Person | None:
        """A guest who has left is known only by their results."""
        id = self._hub.registry.guest_id(name)
        has_played = await self._jobs.look_up(partial(forgotten.names_played_under, ids=[id]))
        return Person(id, name) if has_played and not self._hub.registry.record(id) else None

    async def forget(self, persons: Collection[Person]) -> Progress:
        if self.progress.finished:
            self.progress = Progress(finished=False)
        progress, today = self.progress, self._today()
        persons = [it for it in persons if it.id not in self._new]
        progress.players += len(persons)
        for person in persons:
            for part in self._hub.registry.family(person):
                self._save(_Order(part.id, frozenset(names_of(part)), today), self._new)
        self._hub.audit.action(
            plural_phrase(
                "you_forgot",
                "You had {count} player forgotten",
                "You had {count} players forgotten",
                len(persons),
            )
        )
        self._asked.set()
        with trio.move_on_after(WAIT_SECONDS):
            await self._resting.wait()
        return progress

    async def run(self) -> None:
        while True:
            self._asked = trio.Event()
            try:
                await self._work()
            except Refusal as refusal:
                self._note_problem(refusal.phrase)
            except Exception:
                log.exception("a bug in the server stopped the forgetting of players")
                self._note_problem(_BUG)
            self._resting.set()
            self._resting = trio.Event()
            with trio.move_on_after(float("inf") if self.progress.finished else RETRY_SECONDS):
                await self._asked.wait()

    async def _work(self) -> None:
        progress = self.progress
        while self._new or self._begun:
            if self._new:
                await self._begin(dict(self._new))
            elif self._replays:
                progress.replays += await self._files.clean_some(self._replays)
            else:
                await self._end()
            progress.replays_left, progress.problem = len(self._replays), None
        progress.finished = True

    async def _begin(self, orders: dict[str, _Order]) -> None:
        hub, files, mentions = self._hub, self._files, Mentions()
        await files.settle()
        await self._gather(orders)
        ids, names = frozenset(orders), {name for it in orders.values() for name in it.names}
        await self._results.hide_forgotten(ids)
        await little_by_little(mentions_of(hub, ids, names, mentions))
        await little_by_little(forget(hub, ids, mentions, trio.current_time))
        self._wake()
        await self._jobs.correct(partial(forgotten.anonymise, ids=ids, mentions=mentions))
        self._empty_caches()
        await files.clean_logs(mentions)
        own_names = [name for name in names if mentions.is_name(name)]
        self.progress.removed_copies += await files.remove_old_copies(own_names)
        self.progress.backup = await files.last_backup()
        until = f"{max(it.date for it in orders.values()):%Y%m%d-%H%M%S}~"
        found = await files.find_replays(ids, mentions, until)
        for name in found.keys() & self._replays.keys():
            found[name] |= self._replays[name]
        self._replays |= found
        for id, order in orders.items():
            self._begun[id] = order
            self._new.pop(id, None)

    async def _gather(self, orders: dict[str, _Order]) -> None:
        """Add the names that they played under, and whoever played as a guest under their names."""
        registry, date = self._hub.registry, max(it.date for it in orders.values())

        def guests() -> Iterable[str | None]:
            for name in {name for order in orders.values() for name in order.names}:
                id, holder = registry.guest_id(name), registry.named(name)
                is_anothers = registry.record(id) or (holder and holder.id not in orders)
                yield None if is_anothers else id

        ids = [*orders, *await little_by_little(guests())]
        played = await self._jobs.look_up(partial(forgotten.names_played_under, ids=ids))
        for id in {*orders, *played}:
            order, person = orders.get(id, _Order(id, frozenset(), date)), registry.record(id)
            names = order.names | played.get(id, set()) | (names_of(person) if person else set())
            self._save(replace(order, names=names), orders, self._new)

    async def _end(self) -> None:
        ids = list(self._begun)
        for order in list(self._begun.values()):
            self._save(replace(order, names=frozenset()), self._begun)
        await self._files.purge_database()
        self._empty_caches()
        for id in ids:
            del self._begun[id]
            if id not in self._new:
                self._documents.delete(FORGETTING + id)
        log.info("finished forgetting players")

    def _save(self, order: _Order, *lists: dict[str, _Order]) -> None:
        self._documents.save(FORGETTING + order.id, order)
        for orders in lists:
            orders[order.id] = order

    def _empty_caches(self) -> None:
        for empty in self._hub.caches:
            empty()

    def _note_problem(self, problem: Phrase) -> None:
        if problem != self.progress.problem:
            log.warning("forgetting players is held up, and will be tried again: %s", problem.text)
        self.progress.problem = problem
