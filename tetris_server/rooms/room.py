"""A place where matches are played one after another, by whoever joins.

A match starts when two or more are seated and all of them are ready, or when the host begins it.
In a set of more than one win, the next round starts by itself after a short break.
"""

from collections.abc import Callable, Collection, Sequence
from typing import Final

from tetris_core.engine.match import ForfeitReason
from tetris_core.protocol import events, requests
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.framing import encode
from tetris_core.protocol.names import name_key
from tetris_server.match.context import MatchContext
from tetris_server.match.live_match import LiveMatch
from tetris_server.players.player import Player
from tetris_server.players.refusal import Refusal
from tetris_server.players.secrets import same_secret
from tetris_server.rooms.chat import ChatLog, chat_line
from tetris_server.rooms.members import Member, Members
from tetris_server.rooms.series import Series
from tetris_server.rooms.settings import RoomSettings

MAX_MEMBERS: Final = 400
"""Players and spectators. With the longest names, this many fit in a frame."""
BREAK_SECONDS: Final = 6.0

_NEWS_SECONDS_PER_MEMBER: Final = 0.003
"""Every member hears about every member, so a large room's news comes less often."""


class Room:
    def __init__(
        self,
        context: MatchContext,
        name: str,
        settings: RoomSettings,
        on_change: Callable[[], None],
    ) -> None:
        self.name = name
        self.settings = settings
        self.members = Members()
        self.live: LiveMatch | None = None
        self._last: LiveMatch | None = None
        self._context = context
        self._on_change = on_change
        self._changed = False
        self._news_at = 0.0
        self._chat = ChatLog()
        self._removed: set[str] = set()
        self._series = Series[Player](settings.first_to)
        self._next_round: float | None = None

    @property
    def players(self) -> Collection[Player]:
        return self.members.by_player

    def listing(self) -> events.Listing:
        settings, seated = self.settings, len(self.members.seated)
        return events.Listing(
            self.name, settings.rules, self.members.host.name, seated, settings.seats,
            self.live is not None, settings.mode, len(self.members.by_player) - seated,
            bool(settings.password),
        )  # fmt: skip

    # Coming and going

    def check_entry(self, player: Player, password: str, now: float) -> None:
        if name_key(player.name) in self._removed:
            raise Refusal(ErrorCode.REMOVED, "The host removed you from that room.")
        if len(self.members.by_player) >= MAX_MEMBERS:
            raise Refusal(ErrorCode.ROOM_FULL, "That room has no space even to watch.")
        if not self.settings.password:
            return
        if password and not player.guesses.spend(now):
            raise Refusal(ErrorCode.TOO_FAST, "Too many passwords: wait a few seconds.")
        if not same_secret(password, self.settings.password):
            problem = (
                "That is not the room's password." if password else "That room has a password."
            )
            raise Refusal(ErrorCode.WRONG_PASSWORD, problem)

    def enter(self, player: Player, watch: bool, now: float) -> None:
        self.members.by_player[player] = Member(came_to_watch=watch, wants_seat=not watch)
        self._change()
        self._send_state(player)
        if self.live:
            self.live.admit(player)

    def come_back(self, player: Player, now: float) -> None:
        """Tell a player's new connection all that the old one knew."""
        self._send_state(player)
        if match := self.live or self._last:
            match.readmit(player, now)

    def note_absence(self, player: Player, now: float) -> None:
        """A player has gone out of touch, or is in touch again."""
        if player.away:
            self.members.by_player[player].ready = False
        if self.live:
            self.live.wait_if_away(now)
        self._change()

    def leave(self, player: Player, why: ForfeitReason, now: float) -> None:
        if match := self.live or self._last:
            match.leave(player, why, now)
            self._score_if_over(now)
        self._series.wins.pop(player, None)
        del self.members.by_player[player]
        self._change()

    # What members ask for

    def set_watching(self, player: Player, watch: bool) -> None:
        if self.live and player in self.live.seats:
            raise Refusal(
                ErrorCode.MATCH_RUNNING, "You can give up your seat once the match is over."
            )
        self.members.by_player[player].wants_seat = not watch
        self._change()

    def set_ready(self, player: Player, ready: bool) -> None:
        member = self.members.by_player[player]
        if ready and not member.seated:
            raise Refusal(ErrorCode.NO_SEAT, "You are watching: take a seat first, if one is free.")
        member.ready = ready
        self._change()

    def say(self, player: Player, text: str, now: float) -> None:
        self._send_all(self._chat.add(chat_line(player, text, now)))

    def play(self, player: Player, message: requests.Play, now: float) -> None:
        """An input that outlives its match does nothing."""
        if not self.live or player not in self.live.seats:
            return
        crowd = self.live.header.setup.seats > 2
        if isinstance(message, requests.Pause) and crowd and player is not self.members.host:
            raise Refusal(
                ErrorCode.NOT_HOST, "With more than two players, only the host can pause."
            )
        self.live.play(player, message, now)

    # What the host orders

    def configure(self, change: requests.Configure) -> None:
        self._check_idle()
        before, self.settings = self.settings, self.settings.changed(change)
        if self.settings.teams != before.teams:
            for member in self.members.by_player.values():
                member.team = None
        if self.settings.changed(requests.Configure(password=before.password)) != before:
            self._terms_changed()
        self._change()

    def assign(self, command: requests.Assign) -> None:
        self._check_idle()
        member = self.members.by_player[self.members.named(command.player)]
        if command.team is not None and command.team >= self.settings.teams:
            raise Refusal(ErrorCode.BAD_SETTING, "The room has no such team.")
        member.team = member.team if command.team is None else command.team
        member.handicap = command.handicap or member.handicap
        self.members.unready_people(but=self.members.host)
        self._change()

    def begin(self, now: float) -> None:
        self._check_idle()
        members, host = self.members.by_player, self.members.host
        players = [p for p in self.members.seated if members[p].ready or p is host]
        if not self._can_play(players):
            needed = "two teams" if self.settings.teams else "two players"
            raise Refusal(ErrorCode.TOO_FEW, f"A match needs {needed} who are ready.")
        self._start(players, now)

    def ban(self, name: str) -> Player:
        """Keep a member from coming back. The lobby then takes them out."""
        player = self.members.named(name)
        if player is self.members.host:
            raise Refusal(ErrorCode.NOT_ALLOWED, "The host leaves like anyone else.")
        self._removed.add(name_key(player.name))
        return player

    def _check_idle(self) -> None:
        if self.live:
            raise Refusal(ErrorCode.MATCH_RUNNING, "That has to wait until the match is over.")

    def _terms_changed(self) -> None:
        """People agreed to the old settings, and the score was made under them."""
        self.members.unready_people(but=self.members.host)
        self._series, self._next_round = Series(self.settings.first_to), None

    # Time

    def run(self, now: float) -> None:
        if self.live:
            self.live.run(now)
            self._score_if_over(now)
        due = self._next_round is not None and now >= self._next_round
        if not self.live and (self._changed or due) and (players := self._next_players(due)):
            self._start(players, now)
        elif self._changed and now >= self._news_at:
            self._announce(now)

    def stop(self, now: float) -> None:
        if self.live:
            self.live.stop(now)
            self._score_if_over(now)

    def _next_players(self, round_due: bool) -> list[Player]:
        """Who plays, if a match is to start now."""
        members, seated = self.members.by_player, self.members.seated
        if round_due and self._last:
            in_set = [player for player in seated if player in self._last.seats]
            if any(player.away for player in in_set):
                return []
            players = [p for p in seated if p in in_set or members[p].ready]
            if not self._can_play(players):
                self._terms_changed()
                self._change()
                return []
            return players
        all_ready = all(members[player].ready for player in seated)
        return seated if all_ready and self._can_play(seated) else []

    def _can_play(self, players: Sequence[Player]) -> bool:
        teams = {self.members.by_player[player].team for player in players}
        return len(teams if self.settings.teams else players) >= 2

    def _start(self, players: Sequence[Player], now: float) -> None:
        members = self.members.by_player
        if self._series.champions:
            self._series = Series(self.settings.first_to)
        self._next_round, self._last = None, None
        setup = self.settings.setup_for([members[player] for player in players])
        self.live = LiveMatch(self._context, setup, players, now)
        for member in members.values():
            member.ready = False
        self._announce(now)
        for player in members:
            self.live.admit(player)
        self._on_change()

    def _score_if_over(self, now: float) -> None:
        if self.live and (result := self.live.result):
            self._last, self.live = self.live, None
            seats = self._last.seats
            self._series.record([player for player in seats if seats[player] in result.winners])
            if self._series.in_progress:
                self._next_round = now + BREAK_SECONDS
            self._announce(now)  # At once, so that the score is there beside the result.
            self._change()

    # News

    def _change(self) -> None:
        """News goes out on a later tick, so that a rush of changes makes one message."""
        self.members.arrange(self.settings.seats, self.settings.teams)
        self._changed = True
        self._on_change()

    def _announce(self, now: float) -> None:
        self._changed = False
        self._news_at = now + _NEWS_SECONDS_PER_MEMBER * len(self.players)
        self._send_all(encode(self._description()))

    def _send_state(self, player: Player) -> None:
        player.transport.send(encode(self._description()) + self._chat.history())

    def _send_all(self, frame: bytes) -> None:
        for player in self.members.by_player:
            player.transport.send(frame)

    def _description(self) -> events.RoomState:
        settings, champions = self.settings, tuple(player.name for player in self._series.champions)
        return events.RoomState(
            self.name, settings.rules, settings.speed, settings.seats, self.members.host.name,
            self.members.describe(self._series.wins), self.live is not None, settings.mode, settings.first_to,
            settings.teams, bool(settings.password), champions, self._next_round,
        )  # fmt: skip
