"""What the organiser can ask of the stored results. The work is done on the storage threads."""

from collections.abc import AsyncGenerator, Callable, Collection, Mapping, Sequence
from contextlib import suppress
from functools import partial
from sqlite3 import Connection
from typing import Final, Protocol, TypeVar

import trio
from msgspec import Struct

from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.names import BadName, name_key, printable, quoted, tidy_name
from tetris_core.translation import Phrase, phrase
from tetris_server.match.bests import BestGame, Bests
from tetris_server.match.voidings import VoidCause
from tetris_server.players.audit import AuditLog
from tetris_server.players.mentions import ANONYMOUS
from tetris_server.players.person import Person
from tetris_server.players.refusal import Refusal
from tetris_server.players.registry import Registry
from tetris_server.storage import forgotten
from tetris_server.storage.rankings import best_games, corrections
from tetris_server.storage.rankings.merges import Whole, refile
from tetris_server.storage.rankings.ratings import ratings_of
from tetris_server.storage.rankings.rerating import rate_some
from tetris_server.storage.reports import spreadsheet
from tetris_server.storage.reports.duel_lengths import duel_lengths
from tetris_server.storage.reports.improvement import Improvement, improvement_of, recent_players
from tetris_server.storage.reports.result_pages import ResultsPage, read_page
from tetris_server.storage.reports.selection import Selection

EVERYTHING: Final = Selection()

_T = TypeVar("_T")


class DatabaseJobs(Protocol):
    """Each job sees every result that has been handed in. A disk fault raises Refusal."""

    async def look_up(self, job: Callable[[Connection], _T]) -> _T: ...

    async def correct(self, job: Callable[[Connection], _T]) -> _T:
        """Run a job that writes, in one transaction."""


class Voided(Struct, frozen=True):
    voided: bool
    void_causes: tuple[VoidCause, ...]


class ResultStore:
    """Every method raises Refusal for bad input or a disk fault."""

    def __init__(
        self,
        jobs: DatabaseJobs,
        bests: Bests,
        registry: Registry,
        audit: AuditLog,
        fixed_seed: int | None = None,
    ) -> None:
        self.on_voided: Callable[[Mapping[str, bool]], None] = lambda matches: None
        """Hears, by their ids, whether some matches are void now."""
        self._jobs = jobs
        self._bests = bests
        self._registry = registry
        self._audit = audit
        self._seed = best_games.seed_text(fixed_seed)
        self._correcting = trio.Lock()
        self._rating = trio.Lock()
        self._filed: dict[str, Whole] | None = None
        """The merges that the stored results are known to follow."""

    @property
    def hidden(self) -> list[str]:
        persons = {id: self._registry.recall(id, then) for id, then in self._bests.hidden.items()}
        kept = (it for id, it in persons.items() if it.id == id not in self._registry.forgotten)
        return sorted((it.name for it in kept), key=name_key)

    async def ratings(self, rules: str, players: Sequence[str]) -> dict[str, float]:
        """By id. Those who have none are left out."""
        return await self._jobs.look_up(lambda db: ratings_of(db, rules, players))

    async def improvement(self, player: str) -> Improvement:
        return await self._jobs.look_up(lambda db: improvement_of(db, player))

    async def recent_players(self) -> list[str]:
        return await self._jobs.look_up(recent_players)

    async def duel_lengths(self, rules: str, mode: str, bots: bool, most: int) -> list[float]:
        return await self._jobs.look_up(lambda db: duel_lengths(db, rules, mode, bots, most))

    async def repeat_voidings(self, matches: Sequence[str]) -> None:
        """A crash can come between storing a voiding and storing what `on_voided` made of it."""
        if matches:
            async with self._correcting:
                void = await self._jobs.look_up(corrections.voided_matches)
                self.on_voided({match: match in void for match in matches})

    async def recent(
        self, selection: Selection = EVERYTHING, before: str | None = None, size: int = 50
    ) -> ResultsPage:
        """Newest first. `before` is the `next` of the last page."""
        following = printable(before) if before else None
        return await self._jobs.look_up(
            lambda db: read_page(db, selection, following, max(1, size), newest_first=True)
        )

    async def set_voided(self, match: str, voided: bool, cause: VoidCause = "hand") -> Voided:
        def change(db: Connection) -> tuple[str | None, tuple[VoidCause, ...], Phrase]:
            player = corrections.set_voided(db, match, voided, cause)
            return player, corrections.void_causes(db, match), corrections.match_in_words(db, match)

        match = printable(match)
        async with self._correcting:
            # Once the write is asked for, the bests in memory must follow it.
            with trio.CancelScope(shield=True):
                player, causes, which = await self._jobs.correct(change)
                self.on_voided({match: bool(causes)})
                self._audit.action(_voiding_done(which, voided, causes))
                if player:
                    await self._read_bests_again(player)
        if cause == "hand":  # The organiser waits for the ratings. A room or tournament does not.
            await self._await_ratings()
        return Voided(bool(causes), causes)

    async def finish_rating(self) -> None:
        """Do what is left of the rating that corrections have called for."""
        async with self._rating:
            while await self._jobs.correct(rate_some):
                pass

    async def _await_ratings(self) -> None:
        with suppress(Refusal):  # The correction itself is stored, and the server goes on trying.
            await self.finish_rating()

    async def set_hidden(self, name: str, hidden: bool) -> None:
        if not (person := self._registry.named(name)):
            try:
                name = tidy_name(name)
            except BadName as error:
                why = phrase("not_a_name", "That is not a name: {why}", why=error.after_colon)
                raise Refusal(ErrorCode.BAD_NAME, why) from None
            if not hidden:
                return
            person = await self._departed_guest(name)
        self._registry.save(person)  # Whoever takes a guest's name is then hidden too.
        key = person.id
        async with self._correcting:
            with trio.CancelScope(shield=True):
                await self._jobs.correct(partial(corrections.set_hidden, player=key, hidden=hidden))
                self._audit.action(
                    phrase("you_hid_name", "You hid the name {name}", name=quoted(name))
                    if hidden
                    else phrase(
                        "you_showed_name", "You stopped hiding the name {name}", name=quoted(name)
                    )
                )
                if hidden:
                    self._bests.hidden[key] = name
                else:
                    self._bests.hidden.pop(key, None)
                await self._read_bests_again(key)

    async def _departed_guest(self, name: str) -> Person:
        """A guest who has left is known only by their results."""
        ids = [self._registry.guest_id(name)]
        if not await self._jobs.look_up(partial(forgotten.names_played_under, ids=ids)):
            why = phrase(
                "nobody_to_hide",
                "Nobody has played or is here as {name}. Check the spelling.",
                name=quoted(name),
            )
            raise Refusal(ErrorCode.NO_PLAYER, why)
        return self._registry.named(name) or self._registry.make_guest(name)

    async def hide_forgotten(self, ids: Collection[str]) -> None:
        async with self._correcting:
            await self._jobs.correct(partial(forgotten.hide, ids=ids))
            for id in ids:
                self._bests.hidden[id] = ANONYMOUS
                await self._read_bests_again(id)

    async def check_writable(self) -> None:
        await self._jobs.correct(lambda db: None)

    async def follow_merges(self) -> None:
        """File the results as the registry has merged the players, if they are not so already."""
        if await self.file_merges():
            await self._await_ratings()

    async def file_merges(self) -> bool:
        """As `follow_merges`, but with no wait for the ratings. Returns whether it had work."""
        async with self._correcting:
            wholes = {part.id: self._registry.whole(part) for part in self._registry.merged}
            merges = {part: Whole(it.id, it.origin) for part, it in wholes.items() if it.id != part}
            if has_work := merges != self._filed:
                with trio.CancelScope(shield=True):
                    for player in await self._jobs.correct(partial(refile, merges=merges)):
                        await self._read_bests_again(player)
                self._filed = merges
        return has_work

    async def csv(self, selection: Selection = EVERYTHING) -> AsyncGenerator[bytes, None]:
        """Oldest first. Each piece is read only when it is asked for."""

        def read(db: Connection, following: str | None) -> tuple[bytes, str | None]:
            page = read_page(db, selection, following)
            return spreadsheet.result_rows(page.results, selection), page.next

        piece, following = await self._jobs.look_up(partial(read, following=None))
        yield spreadsheet.header(spreadsheet.RESULT_COLUMNS) + piece
        while following:
            piece, following = await self._jobs.look_up(partial(read, following=following))
            yield piece

    async def _read_bests_again(self, player: str) -> None:
        def read(db: Connection) -> list[BestGame]:
            records = best_games.records(db, self._seed)
            return [*records, *best_games.bests_of(db, self._seed, player)]

        with self._bests.correcting(player) as games:
            games += await self._jobs.look_up(read)


def _voiding_done(match: Phrase, voided: bool, causes_left: Collection[VoidCause]) -> Phrase:
    if voided:
        return phrase("you_voided", "You voided the result of {match}", match=match)
    if causes_left:
        return phrase(
            "you_undid_voiding",
            "You undid one voiding of {match}, which stays void for another reason",
            match=match,
        )
    return phrase("you_restored", "You restored the result of {match}", match=match)
