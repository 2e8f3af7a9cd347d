"""Who is in a room: the host, the seats and the teams."""

from collections import Counter
from dataclasses import dataclass

from tetris_core.engine.setup import NO_HANDICAP, Handicap
from tetris_core.protocol import events
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.names import name_key
from tetris_server.players.player import Player
from tetris_server.players.refusal import Refusal


@dataclass(slots=True)
class Member:
    came_to_watch: bool
    wants_seat: bool
    seated: bool = False
    ready: bool = False
    team: int | None = None
    handicap: Handicap = NO_HANDICAP


class Members:
    def __init__(self) -> None:
        self.by_player: dict[Player, Member] = {}
        """In order of arrival."""

    @property
    def host(self) -> Player:
        """Whoever has been here longest; but not a bot or a projector, if there is anyone else."""
        return min(self.by_player, key=lambda p: (self.by_player[p].came_to_watch, p.bot))

    @property
    def seated(self) -> list[Player]:
        return [player for player, member in self.by_player.items() if member.seated]

    def named(self, name: str) -> Player:
        for player in self.by_player:
            if name_key(player.name) == name_key(name):
                return player
        raise Refusal(ErrorCode.NO_PLAYER, "Nobody of that name is in the room.")

    def arrange(self, seats: int, teams: int) -> None:
        """Fill the seats, leaving those who have one in it, and give everyone seated a team."""
        queue = sorted(self.by_player.values(), key=lambda member: not member.seated)
        taken = 0
        for member in queue:
            member.seated = member.wants_seat and taken < seats
            taken += member.seated
            if not member.seated:
                member.ready = False
            if not member.seated or member.team not in range(teams):
                member.team = None
        sizes = Counter(member.team for member in queue)
        for member in queue:
            if teams and member.seated and member.team is None:
                member.team = min(range(teams), key=lambda team: sizes[team])
                sizes[member.team] += 1

    def unready_people(self, but: Player) -> None:
        for player, member in self.by_player.items():
            member.ready &= player is but or player.bot

    def describe(self, wins: Counter[Player]) -> tuple[events.MemberState, ...]:
        return tuple(
            events.MemberState(
                player.name,
                player.bot,
                member.ready,
                wins[player],
                not member.seated,
                player.away,
                member.team,
                None if member.handicap == NO_HANDICAP else member.handicap,
            )
            for player, member in self.by_player.items()
        )
