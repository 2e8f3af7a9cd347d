"""A place that holds one match and is in no list: a solo game or a duel."""

from collections.abc import Collection

from tetris_core.protocol import events, requests
from tetris_server.match.context import MatchContext
from tetris_server.match.handle import MatchHandle, start_match
from tetris_server.match.messages import MatchPlan
from tetris_server.players.mentions import Mentions
from tetris_server.players.person import Person
from tetris_server.players.player import Player
from tetris_server.rooms.place import Place


class PrivateMatch(Place):
    def __init__(
        self, context: MatchContext, plan: MatchPlan, players: Collection[Player], now: float
    ) -> None:
        self.name = ""
        self._players = list(players)
        self._match = start_match(context, plan, now)
        self.live: MatchHandle | None = self._match

    @property
    def players(self) -> Collection[Player]:
        return self._players

    @property
    def deserted(self) -> bool:
        return not self._players

    @property
    def shows_match(self) -> bool:
        return True

    @property
    def busy(self) -> bool:
        return self.live is not None

    def come_back(self, player: Player, now: float) -> None:
        self._match.readmit(player.ticket, player.person.id, now)

    def note_absence(self, player: Player, now: float) -> None:
        if self.live:
            self.live.note_presence(player.ticket, player.away, now)

    def relabel(self, person: Person, old: str) -> None:
        self._match.relabel(person.ids, person.name, person.badge)

    def forget(self, ids: Collection[str], mentions: Mentions) -> None:
        self._match.forget(ids, mentions)

    def play(self, player: Player, message: requests.Play, now: float) -> None:
        if (live := self.live) and message.match in (None, live.id):
            live.play(player.ticket, message, now)

    def say(self, player: Player, line: events.Chat) -> None:
        player.send(line)
