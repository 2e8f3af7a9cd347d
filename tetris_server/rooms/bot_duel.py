"""A duel with a built-in bot, for a step of the ladder. Nobody else can find it."""

from collections.abc import Collection

from tetris_core.engine.setup import Setup
from tetris_core.engine.units import TICKS_PER_SECOND
from tetris_core.protocol.progress import STAR_SECONDS, Stars
from tetris_server.match.context import MatchContext
from tetris_server.match.messages import Decided, MatchPlan
from tetris_server.players.player import Player
from tetris_server.players.records import Records, stars_key
from tetris_server.rooms.bots import bot_player
from tetris_server.rooms.lineup import competitor
from tetris_server.rooms.place import Activity
from tetris_server.rooms.private_match import PrivateMatch


def stars_for(match: Decided) -> int:
    """For the first seat."""
    if match.winners != (0,) or match.stopped or 0 in match.idle:
        return 0
    return 1 + sum(match.ticks <= seconds * TICKS_PER_SECOND for seconds in STAR_SECONDS)


class BotDuel(PrivateMatch):
    """Like a solo game, it lasts until its player leaves, and can be paused for any time."""

    def __init__(
        self,
        context: MatchContext,
        records: Records,
        setup: Setup,
        player: Player,
        level: int,
        now: float,
    ) -> None:
        pair = competitor(player), competitor(bot_player(level, 1))
        plan = MatchPlan(setup, pair, context.timings.countdown, bot_level=level)
        super().__init__(context, plan, [player], now)
        self._records, self._player, self._level = records, player, level
        self._stars: Stars | None = None
        self._match.admit(player.ticket, player.person.id, now)

    @property
    def bot_levels(self) -> Collection[int]:
        return (self._level,) if self.live else ()

    def activity_of(self, player: Player) -> Activity:
        return "solo"

    def come_back(self, player: Player, now: float) -> None:
        super().come_back(player, now)
        if self._stars:
            player.send(self._stars)

    def leave(self, players: Collection[Player], now: float, *, to_solo: bool = False) -> None:
        for player in players:
            self._match.forfeit(player.ticket, "left", now)
            self._match.dismiss(player.ticket)
            self._players.remove(player)
            self.run(now)  # Nothing runs the match once its player has gone.

    def is_due(self, now: float) -> bool:
        return now >= self._match.due

    def run(self, now: float) -> None:
        event = self._match.run(now)
        if isinstance(event, Decided):
            self._award(event)
            event = self._match.store(now)
        if event:
            self.live = None

    def _award(self, match: Decided) -> None:
        player, key, stars = self._player, stars_key(self._level), stars_for(match)
        before = self._records.of(player.person).get(key, 0)
        if stars:
            self._records.note(player, key, "highest", stars)
        if self._players:
            self._stars = Stars(match.match, stars, before)
            player.send(self._stars)
