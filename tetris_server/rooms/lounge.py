"""A named place with chat and no matches, where a tournament's entrants wait.

To a client a lounge is a room like any other, so one that knows no tournaments can enter.
"""

from collections.abc import Callable, Collection
from typing import Protocol

from tetris_core.engine.setup import MAX_SEATS
from tetris_core.protocol import events, requests
from tetris_core.protocol.errors import ErrorCode
from tetris_core.translation import phrase
from tetris_server.players.mentions import Mentions
from tetris_server.players.person import Person
from tetris_server.players.player import Player
from tetris_server.players.refusal import Refusal
from tetris_server.rooms.admission import MAX_MEMBERS, check_password
from tetris_server.rooms.news import RoomNews
from tetris_server.rooms.place import Activity, ListedPlace
from tetris_server.rooms.settings import RoomSettings


class Gathering(Protocol):
    """What a lounge is for."""

    @property
    def settings(self) -> RoomSettings: ...

    @property
    def entrant_count(self) -> int: ...

    @property
    def has_started(self) -> bool: ...

    @property
    def may_enter(self) -> bool: ...

    def is_entrant(self, player: Player) -> bool: ...

    def is_ready(self, player: Player) -> bool:
        """Whether the player is an entrant who has nothing to get ready for."""

    def needs_no_password(self, player: Player) -> bool:
        """Whether the player is let in for having been in an earlier stage."""

    def is_in_set(self, player: Player) -> bool:
        """Whether the player sits in one of the tournament's sets that is still undecided."""

    def on_join(self, player: Player, watch: bool, now: float) -> None:
        """A player has asked for the lounge, and may come in."""


class Lounge(ListedPlace):
    closes_after_bug = False
    """Only deleting its tournament closes a lounge."""

    def __init__(
        self, name: str, gathering: Gathering, on_change: Callable[["Lounge"], None]
    ) -> None:
        self.name = name
        self.live = None
        self.news = RoomNews(self._describe)
        self._gathering = gathering
        self._players: dict[Player, None] = {}
        self._on_change = on_change

    @property
    def players(self) -> Collection[Player]:
        return self._players

    @property
    def deserted(self) -> bool:
        return False

    @property
    def busy(self) -> bool:
        return self.news.behind.pending

    def activity_of(self, player: Player) -> Activity:
        return "lounge"

    def listing(self) -> events.Listing:
        gathering, settings = self._gathering, self._gathering.settings
        count = gathering.entrant_count
        return events.Listing(
            self.name, settings.rules, events.ORGANISER, count, max(count + 1, MAX_SEATS),
            gathering.has_started, settings.mode, max(0, len(self.players) - count),
            bool(settings.password), tournament=True, may_enter=gathering.may_enter,
        )  # fmt: skip

    def answer_join(
        self, player: Player, request: requests.Join, inviter: Player | None, now: float
    ) -> bool:
        in_set = self._gathering.is_in_set(player)
        if player not in self._players and not in_set:
            self._check_entry(player, request.password, now)
        self._gathering.on_join(player, request.watch, now)
        return not in_set  # A client that joins again after a restart must not forfeit by that.

    def enter(self, player: Player, watch: bool, now: float) -> None:
        if player not in self._players:
            self._players[player] = None
            self.come_back(player, now)

    def come_back(self, player: Player, now: float) -> None:
        self.note_change()
        self.news.add(player)

    def note_absence(self, player: Player, now: float) -> None:
        self.note_change()

    def relabel(self, person: Person, old: str) -> None:
        self.news.relabel(person, old)
        if any(player.person is person for player in self._players):
            self.note_change()

    def forget(self, ids: Collection[str], mentions: Mentions) -> None:
        self.news.forget(ids, mentions)
        self.note_change()

    def leave(self, players: Collection[Player], now: float, *, to_solo: bool = False) -> None:
        for player in players:
            del self._players[player]
            self.news.remove(player)
        self.note_change()

    def say(self, player: Player, line: events.Chat) -> None:
        self.news.say(player, line)
        self._on_change(self)

    def is_due(self, now: float) -> bool:
        return True

    def run(self, now: float) -> None:
        self.news.send_some(now)

    def note_change(self) -> None:
        self.news.note_change()
        self._on_change(self)

    def needs_no_password(self, player: Player) -> bool:
        return self._gathering.needs_no_password(player)

    def _check_entry(self, player: Player, password: str, now: float) -> None:
        if self._gathering.is_entrant(player):
            return
        # Every entrant must be able to come back from a set, so their places are kept.
        spectators = sum(not self._gathering.is_entrant(other) for other in self.players)
        if spectators + self._gathering.entrant_count >= MAX_MEMBERS:
            raise Refusal(
                ErrorCode.ROOM_FULL,
                phrase("tournament_full", "That tournament has no space even to watch."),
            )
        if not self.needs_no_password(player):
            check_password(player, password, self._gathering.settings.password, now)

    def _describe(self) -> events.RoomState:
        settings, is_entrant = self._gathering.settings, self._gathering.is_entrant
        is_ready = self._gathering.is_ready
        members = tuple(
            events.MemberState(
                p.name, p.bot, is_ready(p), 0, not is_entrant(p), p.away, badge=p.person.badge
            )
            for p in self.players
        )
        return events.RoomState(
            self.name, settings.rules, settings.speed, MAX_SEATS, "", members, False,
            settings.mode, settings.first_to, 0, bool(settings.password),
            options=settings.options, win_by_two=settings.win_by_two, ranked=settings.ranked,
            pauses=settings.pauses, hold_start=True, tournament=self.name,
        )  # fmt: skip
