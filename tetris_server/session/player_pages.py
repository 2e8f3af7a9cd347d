"""Whose page a name means, how much of it an asker may see, and how many may wait for one."""

from collections import Counter, deque
from collections.abc import Callable, Hashable, Sequence
from typing import Final, NamedTuple

from msgspec.structs import replace

from tetris_core.player.ladder import next_level
from tetris_core.practice.bests import drill_records
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.events import Error
from tetris_core.protocol.limits import MAX_NAME_LENGTH
from tetris_core.protocol.names import name_key, printable
from tetris_core.protocol.player_page import DrillRecord, Learning, PlayerPage
from tetris_server.match.archive import NO_RANKINGS, PageQuery
from tetris_server.match.context import MatchContext
from tetris_server.players.person import Person
from tetris_server.players.player import Player
from tetris_server.players.records import MISTAKES_FIXED, Records
from tetris_server.players.refusal import Refusal
from tetris_server.session.lookups import LOOKUPS_BEHIND, MAX_LOOKUPS_EACH

MAX_WAITING: Final = 200
MAX_WAITING_AT_ADDRESS: Final = 50
"""Over HTTP. A whole class may be behind one address."""

Then = Callable[[PlayerPage | Refusal], None]


class _Waiting(NamedTuple):
    asker: Hashable
    asked: str
    query: PageQuery
    own: bool
    then: Then


class PlayerPages:
    """One page is read at a time, so rankings and replays never wait behind more than one.

    Each way of asking raises Refusal if too many are waiting.
    """

    def __init__(self, context: MatchContext, records: Records) -> None:
        self._context, self._records = context, records
        self._waiting: deque[_Waiting] = deque()
        self._counts: Counter[Hashable] = Counter()

    def send(self, player: Player, name: str) -> None:
        def deliver(page: PlayerPage | Refusal) -> None:
            player.send(Error.of(page.code, page.phrase) if isinstance(page, Refusal) else page)

        askers = [player.person] if player.owns_name else []  # Anyone can take a guest's name.
        self._for_players(player, MAX_LOOKUPS_EACH, askers, name, deliver)

    def for_browser(self, address: str, askers: Sequence[Person], name: str, then: Then) -> None:
        """`askers` are the players whom the browser has shown that it can be."""
        self._for_players(address, MAX_WAITING_AT_ADDRESS, askers, name, then)

    def for_organiser(self, person: Person, then: Then) -> None:
        query = PageQuery(person.id, True, None, self._context.fixed_seed)
        self._add(_Waiting(None, person.name, query, False, then), MAX_LOOKUPS_EACH)

    def _for_players(
        self, asker: Hashable, most: int, askers: Sequence[Person], name: str, then: Then
    ) -> None:
        name = name[: 4 * MAX_NAME_LENGTH]
        player = self._whose(name, askers)
        own = any(player == it.id for it in askers)
        ids = tuple(id for it in askers for id in it.ids)
        query = PageQuery(player, own, ids, self._context.fixed_seed)
        self._add(_Waiting(asker, name, query, own, then), most)

    def _whose(self, name: str, askers: Sequence[Person]) -> str:
        """No name means the asker. A covered or an old name leads only its owner to the page."""
        registry, key = self._context.registry, name_key(name)
        shown = registry.id_shown_as(name)
        for person in () if registry.get(shown) else askers:
            names = (it for part in registry.family(person) for it in (*part.names, *part.former))
            if not key or key in map(name_key, names):
                return person.id
        return shown

    def _add(self, waiting: _Waiting, most: int) -> None:
        if self._counts[waiting.asker] >= most or len(self._waiting) >= MAX_WAITING:
            raise Refusal(ErrorCode.BUSY, LOOKUPS_BEHIND)
        self._counts[waiting.asker] += 1
        self._waiting.append(waiting)
        if len(self._waiting) == 1:
            self._read_next()

    def _read_next(self) -> None:
        self._context.archive.player_page(self._waiting[0].query, self._on_read)

    def _on_read(self, found: PlayerPage | None) -> None:
        waiting = self._waiting.popleft()
        self._counts -= Counter([waiting.asker])
        if self._waiting:
            self._read_next()
        failure = Refusal(ErrorCode.NO_RANKINGS, NO_RANKINGS)
        waiting.then(self._completed(waiting, found) if found else failure)

    def _completed(self, waiting: _Waiting, page: PlayerPage) -> PlayerPage:
        """Add what the registry and the records know."""
        registry, asked, query = self._context.registry, waiting.asked, waiting.query
        person = registry.get(query.player)
        if query.player in registry.forgotten or not (page.history or query.in_full):
            return PlayerPage(asked, printable(asked))

        def badge_of(name: str) -> str:
            return it.badge if (it := registry.get(registry.id_shown_as(name))) else ""

        return replace(
            page,
            asked=asked,
            name=person.name if person else page.history[0].name if page.history else asked,
            badge=person.badge if person else "",
            own=waiting.own,
            learning=self._learning(person) if person and query.in_full else None,
            rivals=tuple(replace(it, badge=badge_of(it.name)) for it in page.rivals),
        )

    def _learning(self, person: Person) -> Learning:
        progress, records = self._records.progress(person), self._records.of(person)
        fixed = records.get(MISTAKES_FIXED, 0)
        drills = tuple(DrillRecord(*it) for it in drill_records(records))
        level = next_level(progress.stars)
        return Learning(progress.stars, level, progress.lesson_done, fixed, drills)
