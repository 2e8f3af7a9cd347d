"""The queue of those who are looking for a match, and their way into a duel and out of it.

A player is in the queue only while they are in a `WaitingGame`. So nobody is called out of a room,
a match or a set, and whatever takes a player elsewhere ends their search. Nothing here is stored.
"""

from collections import deque
from collections.abc import Collection, Mapping
from functools import partial
from itertools import islice
from operator import attrgetter
from typing import Final

from tetris_core.protocol import events
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.limits import DUEL_RULES
from tetris_core.translation import Phrase, phrase
from tetris_server.match.context import MatchContext
from tetris_server.matchmaking.duel import Duel
from tetris_server.matchmaking.pairing import Seeker, choose_pairs
from tetris_server.matchmaking.waiting_game import WaitingGame
from tetris_server.players.fan_out import FanOut
from tetris_server.players.player import Player
from tetris_server.players.recipient import Ticket
from tetris_server.players.refusal import Refusal
from tetris_server.rooms.lobby import Lobby
from tetris_server.tournament.tournaments import Tournaments

_LOOK_EVERY: Final = 0.25
_TELL_EVERY: Final = 0.5
_TOLD_PER_TICK: Final = 40
_RATINGS_AT_ONCE: Final = 100
_RIVALS_KEPT: Final = 10_000

_ONLY_PEOPLE: Final = phrase(
    "find_only_people", "Only a person with a name of their own can find a match."
)
_STILL_PLAYING: Final = phrase("find_still_playing", "Finish the match that you are in first.")
_RIVAL_MISSING: Final = phrase("find_rival_missing", "Your rival did not come. Looking again…")
_YOU_WERE_MISSING: Final = phrase(
    "find_you_were_missing", "You missed your match, so you are no longer looking."
)


class Matchmaker:
    def __init__(self, context: MatchContext, lobby: Lobby, tournaments: Tournaments) -> None:
        self._context, self._lobby, self._tournaments = context, lobby, tournaments
        self._queue: dict[Player, Seeker] = {}
        self._called: dict[Player, Seeker] = {}
        """Those in a duel that may yet be called off, who would then have their turn back."""
        self._aside: dict[Player, WaitingGame] = {}
        self._pairs: deque[tuple[Seeker, Seeker]] = deque()
        self._called_off: deque[tuple[Duel, Collection[Player]]] = deque()
        self._last_rivals: dict[str, str] = {}
        """Each player's latest rival, by id. The oldest entry is first, and is dropped first."""
        self._counted: set[Ticket] = set()
        """Those who were in the queue, and not away, at the latest look."""
        self._is_reading = False
        self._news = FanOut[Player, None](_TOLD_PER_TICK)
        self._look_at = 0.0

    # What players ask for

    def find(self, player: Player, now: float) -> None:
        """Someone who is looking already gets a new game, and keeps their turn."""
        place = self._lobby.place_of(player)
        if player.bot or player.role != "player" or not player.owns_name:
            raise Refusal(ErrorCode.NOT_ALLOWED, _ONLY_PEOPLE)
        if place and not place.can_spare(player):
            if isinstance(place, Duel):
                return  # The request crossed with the call.
            raise Refusal(ErrorCode.MATCH_RUNNING, _STILL_PLAYING)
        if why := self._engagement(player):
            raise Refusal(ErrorCode.NOT_ALLOWED, why)
        seeker = self._queue.pop(player, None) or Seeker(player, now, self._last_rival(player))
        self._give_game(player, now)
        self._enqueue(seeker)

    def stop(self, player: Player, now: float) -> None:
        """Their game goes on. If the request crossed with a call, they get that game back."""
        place = self._lobby.place_of(player)
        if isinstance(place, Duel) and place.is_calling:
            place.call_off([player])
            self._give_game(player, now)
        self._queue.pop(player, None)
        self._called.pop(player, None)
        self._tell(player)

    def on_arrival(self, player: Player) -> None:
        """A welcome may follow a merge, so the player's rating is read again."""
        if seeker := self._queue.get(player):
            seeker.rating = None
            self._tell(player)

    # Time

    def run(self, now: float) -> None:
        """A tick starts one duel or undoes one, however many are waiting."""
        if self._called_off:
            self._send_back(*self._called_off.popleft(), now)
        elif self._pairs:
            self._start(self._pairs.popleft(), now)
        elif now >= self._look_at:
            self._look(now)
        if self._news.pending:
            if not self._news.waiting and self._news.begin_round(now, _TELL_EVERY):
                self._news.add(dict.fromkeys(self._queue))
            for player, _ in self._news.take():
                if player in self._queue:
                    self._tell(player)

    def _look(self, now: float) -> None:
        for player in [it for it in self._aside if not self._lobby.place_of(it)]:
            self._on_left_duel(player, now)  # A bug has closed it.
        queue = sorted(self._queue.values(), key=attrgetter("since"))
        self._count({it.player.ticket for it in queue if not it.player.away})
        self._read_ratings(queue)
        self._pairs.extend(choose_pairs(queue, now))
        self._look_at = now + _LOOK_EVERY

    def _read_ratings(self, queue: list[Seeker]) -> None:
        if self._is_reading:
            return
        unread = islice((it for it in queue if it.rating is None), _RATINGS_AT_ONCE)
        if seekers := {it.player.person.id: it for it in unread}:
            self._is_reading = True
            self._context.archive.ratings(DUEL_RULES, list(seekers), partial(self._rate, seekers))

    def _rate(self, seekers: Mapping[str, Seeker], ratings: Mapping[str, float] | None) -> None:
        self._is_reading = False
        for id, seeker in seekers.items():
            seeker.rating = (ratings or {}).get(id, 0.0)

    # Duels

    def _start(self, pair: tuple[Seeker, Seeker], now: float) -> None:
        first, second = pair[0].player, pair[1].player
        games = [self._game_to_leave(seeker) for seeker in pair]
        if None in games or first.client.device == second.client.device:
            return  # Something has changed in the few ticks since they were chosen.
        duel = Duel(
            self._context, (first, second), self._aside, now, on_begun=self._on_begun,
            on_called_off=lambda *told: self._called_off.append(told), on_left=self._on_left_duel,
        )  # fmt: skip
        for seeker, game in zip(pair, games, strict=True):
            player = seeker.player
            self._called[player] = self._queue.pop(player)
            if game and game.is_in_play:
                game.set_aside(now)
                self._aside[player] = game
            self._lobby.put(player, duel, now)
            self._tell(player)
        duel.show(now)

    def _game_to_leave(self, seeker: Seeker) -> WaitingGame | None:
        """The game that a duel would interrupt, or None if its player cannot be called now."""
        player = seeker.player
        if self._queue.get(player) is not seeker or player.away:
            return None
        game, why = self._lobby.place_of(player), self._engagement(player)
        if isinstance(game, WaitingGame) and not why:
            return game
        self._dequeue(player)  # A tournament has started, or a bug has closed their game.
        if why:
            player.send(events.Error.of(ErrorCode.CALLED_OFF, why))
        return None

    def _on_begun(self, first: Player, second: Player) -> None:
        rivals = self._last_rivals
        for player, rival in ((first, second), (second, first)):
            self._called.pop(player, None)
            rivals.pop(player.person.id, None)
            rivals[player.person.id] = rival.person.id
            if len(rivals) > _RIVALS_KEPT:
                del rivals[next(iter(rivals))]

    def _send_back(self, duel: Duel, blamed: Collection[Player], now: float) -> None:
        for player in list(duel.players):
            seeker = self._called.get(player)
            game = self._give_game(player, now)
            if seeker and player not in blamed:
                self._enqueue(seeker)
                player.send(events.Error.of(ErrorCode.CALLED_OFF, _RIVAL_MISSING))
            else:
                game.pause(now)  # Nobody may be there to play it.
                player.send(events.Error.of(ErrorCode.CALLED_OFF, _YOU_WERE_MISSING))

    def _on_left_duel(self, player: Player, now: float) -> None:
        self._called.pop(player, None)
        if (game := self._aside.pop(player, None)) and game in self._lobby.places:
            game.give_up(now)
            self._lobby.close(game)

    def _give_game(self, player: Player, now: float) -> WaitingGame:
        """Put the player in the game that was set aside, or else in a new one."""
        lobby, game = self._lobby, self._aside.get(player)
        if game and game.is_in_play and game in lobby.places:
            lobby.put(player, self._aside.pop(player), now)
            game.take_up(now)
        else:
            lobby.vacate(player, now, to_solo=True)
            game = WaitingGame(
                self._context,
                player,
                now,
                is_looking=self._queue.__contains__,
                on_left=self._dequeue,
            )
            lobby.put(player, game, now)
        return game

    # The queue

    def _enqueue(self, seeker: Seeker) -> None:
        self._queue[seeker.player] = seeker
        self._tell(seeker.player)

    def _dequeue(self, player: Player) -> None:
        if self._queue.pop(player, None):
            self._tell(player)

    def _last_rival(self, player: Player) -> str | None:
        return next(filter(None, map(self._last_rivals.get, player.person.ids)), None)

    def _engagement(self, player: Player) -> Phrase | None:
        """A duel would keep an entrant from their next set, which they would then forfeit."""
        for tournament in self._tournaments:
            record = tournament.record
            if record.state != "running" or record.held:
                continue
            entrant = tournament.entrants.number_of(player.person)
            if entrant is None or record.entrants[entrant].resting:
                continue
            if not tournament.is_out(entrant):
                return phrase(
                    "find_in_tournament",
                    "You are still in the tournament {name}: find a match after that.",
                    name=record.name,
                )
        return None

    def _count(self, present: set[Ticket]) -> None:
        if present != self._counted:
            self._counted = present
            self._lobby.news.set_looking(len(present))
            self._news.note_change()

    def _tell(self, player: Player) -> None:
        others = len(self._counted) - (player.ticket in self._counted)
        player.send(events.Search(True, others) if player in self._queue else events.Search(False))
