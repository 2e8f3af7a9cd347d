"""A place where matches are played one after another: by one player alone, or by whoever joins.

A match starts when two or more are seated and all of them are ready, or when the host begins it.
In a set of more than one win, the next round starts by itself after a short break.
"""

from collections import deque
from collections.abc import Callable, Sequence
from typing import Final

from tetris_core.engine.match import ForfeitReason
from tetris_core.engine.result import Result
from tetris_core.protocol import events, requests
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.framing import encode
from tetris_core.protocol.names import name_key
from tetris_server.match.context import MatchContext
from tetris_server.match.live_match import LiveMatch
from tetris_server.players.player import Player
from tetris_server.players.refusal import Refusal
from tetris_server.players.secrets import same_secret
from tetris_server.rooms.chat import tidy_chat
from tetris_server.rooms.members import Member, Members
from tetris_server.rooms.settings import RoomSettings

MAX_MEMBERS: Final = 400
"""Players and spectators. With the longest names, this many fit in a frame."""
BREAK_SECONDS: Final = 6.0
CHAT_HISTORY: Final = 20

_NEWS_SECONDS_PER_MEMBER: Final = 0.003
"""Every member hears about every member, so a large room's news comes less often."""


class Room:
    def __init__(
        self,
        context: MatchContext,
        name: str | None,
        settings: RoomSettings,
        on_change: Callable[[], None],
    ) -> None:
        self.name = name
        """None for a solo game, which nobody else can find."""
        self.settings = settings
        self.roster = Members()
        self.live: LiveMatch | None = None
        self._last: LiveMatch | None = None
        self._context = context
        self._on_change = on_change
        self._changed = False
        self._news_at = 0.0
        self._chat: deque[bytes] = deque(maxlen=CHAT_HISTORY)
        self._removed: set[str] = set()
        self._champions: tuple[str, ...] = ()
        self._next_round: float | None = None

    def listing(self) -> events.Listing:
        settings, seated = self.settings, len(self.roster.seated)
        return events.Listing(
            self.name or "", settings.rules, self.roster.host.name, seated, settings.seats,
            self.live is not None, settings.mode, len(self.roster.members) - seated,
            bool(settings.password),
        )  # fmt: skip

    # Coming and going

    def check_entry(self, player: Player, password: str, now: float) -> None:
        if name_key(player.name) in self._removed:
            raise Refusal(ErrorCode.REMOVED, "The host removed you from that room.")
        if len(self.roster.members) >= MAX_MEMBERS:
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
        self.roster.members[player] = Member(came_to_watch=watch, wants_seat=not watch)
        self._change()
        if self.name is None:
            self._start([player], now)
        else:
            self._brief(player)
            if self.live:
                self.live.admit(player)

    def come_back(self, player: Player, now: float) -> None:
        """Tell a player's new connection all that the old one knew."""
        self._brief(player)
        if match := self.live or self._last:
            match.readmit(player, now)

    def note_absence(self, player: Player, now: float) -> None:
        """A player has gone out of touch, or is in touch again."""
        if player.away:
            self.roster.members[player].ready = False
        if self.live:
            self.live.mind_absence(now)
        self._change()

    def leave(self, player: Player, why: ForfeitReason, now: float) -> None:
        if self.live and player in self.live.seats:
            self.live.referee.forfeit(self.live.seats[player], why, now)
            self._run_match(now)
        for match in (self.live, self._last):
            if match:
                match.dismiss(player)
        del self.roster.members[player]
        self._change()

    # What members ask for

    def set_watching(self, player: Player, watch: bool) -> None:
        if self.live and player in self.live.seats:
            raise Refusal(
                ErrorCode.MATCH_RUNNING, "You can give up your seat once the match is over."
            )
        self.roster.members[player].wants_seat = not watch
        self._change()

    def set_ready(self, player: Player, ready: bool) -> None:
        member = self.roster.members[player]
        if ready and not member.seated:
            raise Refusal(ErrorCode.NO_SEAT, "You are watching: take a seat first, if one is free.")
        member.ready = ready
        self._change()

    def say(self, player: Player, text: str, now: float) -> None:
        frame = encode(events.Chat(player.name, tidy_chat(text)))
        if not player.chat.spend(now):
            raise Refusal(ErrorCode.TOO_FAST, "Chat is limited to 5 lines in 10 seconds.")
        self._chat.append(frame)
        self._send_all(frame)

    def play(self, player: Player, message: requests.Play, now: float) -> None:
        """Pass on an input. A spectator's does nothing, nor does one that outlives its match."""
        if not self.live or (seat := self.live.seats.get(player)) is None:
            return
        referee = self.live.referee
        if isinstance(message, requests.Pause):
            if referee.match.setup.seats > 2 and player is not self.roster.host:
                raise Refusal(
                    ErrorCode.NOT_HOST, "With more than two players, only the host can pause."
                )
            referee.pause(seat, message, now)
        elif isinstance(message, requests.Resume):
            referee.resume(seat, message, now)
        else:
            referee.submit(seat, message, now)

    # What the host orders

    def check_host(self, player: Player) -> None:
        if self.name is None or player is not self.roster.host:
            raise Refusal(ErrorCode.NOT_HOST, "Only a room's host can do that.")

    def configure(self, change: requests.Configure) -> None:
        self._check_idle()
        before, self.settings = self.settings, self.settings.changed(change)
        if self.settings.teams != before.teams:
            for member in self.roster.members.values():
                member.team = None
        if self.settings.changed(requests.Configure(password=before.password)) != before:
            self._terms_changed()
        self._change()

    def assign(self, order: requests.Assign) -> None:
        self._check_idle()
        member = self.roster.members[self.roster.named(order.player)]
        if order.team is not None and order.team >= self.settings.teams:
            raise Refusal(ErrorCode.BAD_SETTING, "The room has no such team.")
        member.team = member.team if order.team is None else order.team
        member.handicap = order.handicap or member.handicap
        self.roster.unready_people(but=self.roster.host)
        self._change()

    def begin(self, now: float) -> None:
        self._check_idle()
        members, host = self.roster.members, self.roster.host
        players = [p for p in self.roster.seated if members[p].ready or p is host]
        if not self._can_play(players):
            needed = "two teams" if self.settings.teams else "two players"
            raise Refusal(ErrorCode.TOO_FEW, f"A match needs {needed} who are ready.")
        self._start(players, now)

    def ban(self, name: str) -> Player:
        """Keep a member from coming back. The lobby then takes them out."""
        player = self.roster.named(name)
        if player is self.roster.host:
            raise Refusal(ErrorCode.NOT_ALLOWED, "The host leaves like anyone else.")
        self._removed.add(name_key(player.name))
        return player

    def _check_idle(self) -> None:
        if self.live:
            raise Refusal(ErrorCode.MATCH_RUNNING, "That has to wait until the match is over.")

    def _terms_changed(self) -> None:
        """People agreed to the old settings, and the score was made under them."""
        self.roster.unready_people(but=self.roster.host)
        self.roster.clear_wins()
        self._champions, self._next_round = (), None

    # Time

    def run(self, now: float) -> None:
        if self.live:
            self._run_match(now)
        if self.name is None:
            return
        due = self._next_round is not None and now >= self._next_round
        if not self.live and (self._changed or due) and (players := self._next_players(due)):
            self._start(players, now)
        elif self._changed and now >= self._news_at:
            self._announce(now)

    def stop(self, now: float) -> None:
        if self.live:
            self.live.referee.stop(now)
            self._run_match(now)

    def _next_players(self, round_due: bool) -> list[Player]:
        """Who plays, if a match is to start now."""
        members, seated = self.roster.members, self.roster.seated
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
        teams = {self.roster.members[player].team for player in players}
        return len(teams if self.settings.teams else players) >= 2

    def _start(self, players: Sequence[Player], now: float) -> None:
        members = self.roster.members
        if self._champions:
            self.roster.clear_wins()
        self._champions, self._next_round, self._last = (), None, None
        setup = self.settings.setup_for([members[player] for player in players])
        self.live = LiveMatch(self._context, setup, players, now)
        for member in members.values():
            member.ready = False
        self._announce(now)
        for player in members:
            self.live.admit(player)
        self._on_change()

    def _run_match(self, now: float) -> None:
        assert self.live
        if result := self.live.run(now):
            self._last, self.live = self.live, None
            self._score(self._last.seats, result, now)
            self._announce(now)  # At once, so that the score is there beside the result.
            self._change()

    def _score(self, seats: dict[Player, int], result: Result, now: float) -> None:
        members, first_to = self.roster.members, self.settings.first_to
        winners = [player for player, seat in seats.items() if seat in result.winners]
        for player in winners:
            members[player].wins += 1
        if first_to > 1 and any(members[player].wins >= first_to for player in winners):
            self._champions = tuple(player.name for player in winners)
        elif first_to > 1:
            self._next_round = now + BREAK_SECONDS

    # News

    def _change(self) -> None:
        """News goes out on a later tick, so that a rush of changes makes one message."""
        self.roster.arrange(self.settings.seats, self.settings.teams)
        self._changed = True
        self._on_change()

    def _announce(self, now: float) -> None:
        if self.name is not None:
            self._changed = False
            self._news_at = now + _NEWS_SECONDS_PER_MEMBER * len(self.roster.members)
            self._send_all(encode(self._description()))

    def _brief(self, player: Player) -> None:
        if self.name is not None:
            player.transport.send(encode(self._description()) + b"".join(self._chat))

    def _send_all(self, frame: bytes) -> None:
        for player in self.roster.members:
            player.transport.send(frame)

    def _description(self) -> events.RoomState:
        settings = self.settings
        return events.RoomState(
            self.name or "", settings.rules, settings.speed, settings.seats, self.roster.host.name,
            self.roster.describe(), self.live is not None, settings.mode, settings.first_to,
            settings.teams, bool(settings.password), self._champions, self._next_round,
        )  # fmt: skip
