"""A place where matches are played one after another: by one player alone, or by whoever joins."""

from collections.abc import Callable
from dataclasses import dataclass

from tetris_core.engine.match import Forfeit
from tetris_core.engine.setup import Setup
from tetris_core.protocol import events, requests
from tetris_core.protocol.framing import encode
from tetris_server.live_match import LiveMatch
from tetris_server.player import Player
from tetris_server.refusal import Refusal
from tetris_server.venue import Venue

Play = requests.Input | requests.Pause | requests.Resume


def checked_setup(rules: str, mode: str = "endless", speed: int = 1, seats: int = 1) -> Setup:
    try:
        return Setup.newest(rules, mode, speed, seats)
    except ValueError as error:
        raise Refusal("bad_setting", f"Cannot play that: {error}.") from None


@dataclass(slots=True)
class Member:
    watching: bool
    ready: bool = False
    wins: int = 0


class Room:
    def __init__(
        self, venue: Venue, name: str | None, setup: Setup, on_change: Callable[[], None]
    ) -> None:
        self.name = name
        """None for a solo game, which nobody else can find."""
        self.setup = setup
        """Its `seats` is the most that may play."""
        self.members: dict[Player, Member] = {}
        """In order of arrival."""
        self.live: LiveMatch | None = None
        self._venue = venue
        self._on_change = on_change
        self._changed = False

    @property
    def host(self) -> Player:
        """Whoever has been here longest, and a person rather than a bot."""
        return min(self.members, key=lambda player: player.bot)

    @property
    def seated(self) -> list[Player]:
        return [player for player, member in self.members.items() if not member.watching]

    def listing(self) -> events.Listing:
        return events.Listing(
            self.name or "",
            self.setup.rules,
            self.host.name,
            len(self.seated),
            self.setup.seats,
            self.live is not None,
        )

    def enter(self, player: Player, now: float) -> None:
        self.members[player] = Member(watching=len(self.seated) >= self.setup.seats)
        self._change()
        if self.name is None:
            self._start(now)
            return
        player.send(self._description())
        if self.live:
            self.live.admit(player)

    def leave(self, player: Player, why: Forfeit, now: float) -> None:
        if self.live and player in self.live.seats:
            self.live.referee.forfeit(self.live.seats[player], why, now)
            self._run_match(now)
        if self.live:
            self.live.dismiss(player)
        del self.members[player]
        for member in self.members.values():
            if member.watching and len(self.seated) < self.setup.seats:
                member.watching = False
        self._change()

    def set_ready(self, player: Player, ready: bool) -> None:
        self.members[player].ready = ready
        self._change()

    def configure(self, player: Player, change: requests.Configure) -> None:
        if player is not self.host or self.name is None:
            raise Refusal("not_host", "Only a room's host can change it.")
        if self.live:
            raise Refusal("match_running", "The room can be changed once the match is over.")
        rules, speed = change.rules or self.setup.rules, change.speed or self.setup.speed
        setup = checked_setup(rules, self.setup.mode, speed, self.setup.seats)
        if setup != self.setup:
            self.setup = setup
            for other, member in self.members.items():
                # People agreed to the old settings, not to these.
                member.ready &= other is player or other.bot
            self._change()

    def play(self, player: Player, message: Play, now: float) -> None:
        """Pass on an input. One that is still on its way when a match ends is no fault."""
        if not self.live or (seat := self.live.seats.get(player)) is None:
            return
        referee = self.live.referee
        if isinstance(message, requests.Pause):
            if referee.match.setup.seats > 2 and player is not self.host:
                raise Refusal("not_host", "With more than two players, only the host can pause.")
            referee.pause(seat, message, now)
        elif isinstance(message, requests.Resume):
            referee.resume(seat, message, now)
        else:
            referee.submit(seat, message, now)

    def run(self, now: float) -> None:
        if self.live:
            self._run_match(now)
        if self._changed and self.name is not None:
            self._changed = False
            seated = self.seated
            starting = not self.live and len(seated) >= 2
            starting = starting and all(self.members[player].ready for player in seated)
            if starting:
                self._start(now)
            else:
                self._announce()

    def stop(self, now: float) -> None:
        if self.live:
            self.live.referee.stop(now)
            self._run_match(now)

    def _start(self, now: float) -> None:
        players, setup = self.seated, self.setup
        setup = Setup(setup.rules, setup.rules_version, setup.mode, setup.speed, len(players))
        self.live = LiveMatch(self._venue, setup, players, now)
        for member in self.members.values():
            member.ready = False
        self._announce()
        for player in self.members:
            self.live.admit(player)
        self._on_change()

    def _run_match(self, now: float) -> None:
        assert self.live
        if result := self.live.run(now):
            for player, seat in self.live.seats.items():
                self.members[player].wins += seat in result.winners
            self.live = None
            self._change()

    def _change(self) -> None:
        """News goes out on the next tick, so that a rush of changes makes one message."""
        self._changed = True
        self._on_change()

    def _announce(self) -> None:
        if self.name is not None:
            frame = encode(self._description())
            for player in self.members:
                player.outlet.send(frame)

    def _description(self) -> events.Room:
        members = tuple(
            events.Member(player.name, player.bot, member.ready, member.wins, member.watching)
            for player, member in self.members.items()
        )
        setup = self.setup
        return events.Room(
            self.name or "",
            setup.rules,
            setup.speed,
            setup.seats,
            self.host.name,
            members,
            self.live is not None,
        )
