"""The games that a timed sprint's entrants play alone, from its start until its time is up."""

from collections.abc import Callable
from typing import Final

from tetris_core.protocol import requests
from tetris_server.match.messages import Decided
from tetris_server.players.player import Player
from tetris_server.rooms.lobby import Lobby
from tetris_server.rooms.lounge import Lounge
from tetris_server.rooms.settings import checked_setup
from tetris_server.rooms.solo import Occasion, SoloGame
from tetris_server.tournament.entrants import Entrants
from tetris_server.tournament.log import TimeUp, Try
from tetris_server.tournament.record import TournamentRecord

OVERTIME_A_ROW: Final = 7.5
"""Seconds for which a try that began in time is waited for, for each row of its goal."""
_LOOK_EVERY: Final = 0.1
_RETURNS_AT_ONCE: Final = 4


class Tries:
    def __init__(
        self,
        record: TournamentRecord,
        entrants: Entrants,
        lobby: Lobby,
        lounge: Lounge,
        *,
        write: Callable[[Try | TimeUp], None],
        on_change: Callable[[], None],
    ) -> None:
        self._record = record
        self._entrants = entrants
        self._lobby = lobby
        self._lounge = lounge
        self._write = write
        self._on_change = on_change
        self._games: dict[SoloGame, int] = {}
        """Each try whose player may still be looking at it, with their number."""
        self._ended_at: dict[SoloGame, float] = {}
        self._look_at = 0.0
        self._waits_until: float | None = None
        """The `record.elapsed` at which the last tries are stopped. It is set once time is up."""
        self._is_over = False

    @property
    def busy(self) -> bool:
        return bool(self._games)

    @property
    def are_open(self) -> bool:
        record = self._record
        is_running = record.format == "sprint" and record.state == "running"
        return is_running and not record.held and bool(record.seconds_left)

    @property
    def matches(self) -> dict[int, str]:
        """By entrant, the try that they are playing or have just played."""
        return {entrant: game.match for game, entrant in self._games.items() if game.players}

    @property
    def trying(self) -> set[int]:
        return {self._games[game] for game in self._in_play()}

    def is_here(self, player: Player) -> bool:
        place = self._lobby.place_of(player)
        return place is self._lounge or place in self._games

    def takes(self, player: Player, request: requests.Solo | requests.Ready) -> bool:
        """Whether this request is for a try."""
        if not self.are_open or self._entrant_of(player) is None:
            return False
        if isinstance(request, requests.Solo):
            record = self._record
            return (request.rules, request.mode) == (record.settings.rules, record.sprint_mode)
        place = self._lobby.place_of(player)
        return request.ready and self.is_here(player) and not (place and place.live)

    def begin(self, player: Player, countdown: float, now: float) -> None:
        record, settings, entrant = self._record, self._record.settings, self._entrant_of(player)
        assert entrant is not None
        setup = checked_setup(
            settings.rules, record.sprint_mode, settings.speed, 1, settings.options
        )
        occasion = Occasion(record.name, settings.ranked, bool(settings.password), self._hear)
        self._games[self._lobby.play_alone(player, setup, countdown, now, occasion)] = entrant
        self._on_change()

    def run(self, now: float) -> None:
        if now < self._look_at:
            return
        self._look_at = now + _LOOK_EVERY
        for game in [it for it in self._games if it not in self._lobby.places]:
            del self._games[game]
            self._ended_at.pop(game, None)
            self._on_change()
        if not self.are_open:
            self._bring_back(now)
        if self._record.state == "running" and self._record.seconds_left == 0:
            self._finish(now)

    def let_go(self) -> None:
        """The tournament is gone, and its tries go on as games like any other."""
        self._games.clear()
        self._ended_at.clear()

    def _entrant_of(self, player: Player) -> int | None:
        entrant = self._entrants.number_of(player.person)
        if entrant is None or self._entrants.player_of(entrant) is not player:
            return None
        return None if self._entrants.has_withdrawn(entrant) else entrant

    def _in_play(self) -> list[SoloGame]:
        return [it for it in self._games if it.live and it not in self._ended_at]

    def _hear(self, game: SoloGame, match: Decided, now: float) -> None:
        if (entrant := self._games.get(game)) is None:
            return
        self._ended_at[game] = now
        ((rows, _),) = match.efforts
        if not match.idle:
            self._write(Try(entrant, match.match, match.time, min(rows, self._record.rows)))
        self._on_change()

    def _bring_back(self, now: float) -> None:
        """Those who have had a moment to see their result go where the standings are."""
        seen = now - self._lobby.timings.result
        over = [game for game, ended in self._ended_at.items() if ended <= seen and not game.live]
        for game in over[:_RETURNS_AT_ONCE]:
            for player in list(game.players):
                self._lobby.move(player, self._lounge, False, now)

    def _finish(self, now: float) -> None:
        record, in_play = self._record, self._in_play()
        if self._waits_until is None:
            self._waits_until = record.elapsed + OVERTIME_A_ROW * record.rows
            self._on_change()
        if not in_play and not self._is_over:
            self._is_over = True
            self._write(TimeUp())
        matches = [game.live for game in in_play if game.live]
        if record.elapsed >= self._waits_until or all(it.phase == "paused" for it in matches):
            for match in matches[:_RETURNS_AT_ONCE]:
                match.stop(now)
