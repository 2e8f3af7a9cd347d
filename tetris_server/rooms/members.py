"""Who is in a room, who has a seat, and who is the host."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Final

from tetris_core.engine.setup import NO_HANDICAP, Handicap
from tetris_core.protocol import events
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.names import name_key
from tetris_core.translation import phrase
from tetris_server.players.player import Player
from tetris_server.players.refusal import Refusal

NO_SUCH_MEMBER: Final = phrase("no_such_member", "Nobody of that name is in the room.")


@dataclass(slots=True, eq=False)
class Member:
    """A player in a room. One who leaves in mid-set and comes back is the same member again."""

    player: Player
    came_to_watch: bool = False
    wants_seat: bool = False
    seated: bool = False
    ready: bool = False
    team: int | None = None
    team_by_hand: bool = False
    """Whether the host chose their team."""
    handicap: Handicap = NO_HANDICAP
    entered_as: str = ""
    """The id under which they took the seat, so that it goes back there if a merge is undone."""

    def __post_init__(self) -> None:
        self.entered_as = self.entered_as or self.player.person.id

    @property
    def can_host(self) -> bool:
        return not self.player.level and (self.wants_seat or self.player.role != "projector")

    def describe(self, wins: int, *, playing: bool) -> events.MemberState:
        player, team = self.player, self.team if playing else None
        handicap = None if self.handicap == NO_HANDICAP else self.handicap
        return events.MemberState(
            player.name, player.bot, self.ready, wins, not playing, player.away, team, handicap,
            player.person.badge, player.level,
        )  # fmt: skip


class Members:
    """Call `arrange` after any change."""

    def __init__(self, *, hosted: bool) -> None:
        self.by_player: dict[Player, Member] = {}
        """In order of arrival."""
        self.clients: dict[Player, None] = {}
        self.bots: dict[Player, None] = {}
        """The built-in ones. Every member is in either this or `clients`."""
        self.seated: list[Member] = []
        self.host: Player | None = None
        """None in the organiser's rooms."""
        self._hosted = hosted
        self.owner: Player | None = None
        """The first person who came to play. Whenever they are here, they are the host."""

    def __iter__(self) -> Iterator[Member]:
        return iter(self.by_player.values())

    def __len__(self) -> int:
        return len(self.by_player)

    @property
    def deserted(self) -> bool:
        """Whether this is a players' room with nobody left but projectors and built-in bots."""
        return self._hosted and not any(member.can_host for member in self)

    def add(self, member: Member, watch: bool) -> None:
        member.came_to_watch, member.wants_seat = watch, not watch
        self.by_player[member.player] = member
        (self.bots if member.player.level else self.clients)[member.player] = None

    def remove(self, player: Player) -> None:
        member = self.by_player.pop(player)
        del (self.bots if player.level else self.clients)[player]
        member.seated = member.ready = False

    def is_owner(self, player: Player) -> bool:
        return self.owner is not None and player.is_same(self.owner)

    def is_host(self, player: Player) -> bool:
        return player is self.host

    def disown(self, player: Player) -> None:
        """If the room is theirs, it becomes the next host's."""
        if self.is_owner(player):
            self.owner = None

    def named(self, name: str) -> Member:
        key = name_key(name)
        for member in self:
            if member.player.key == key:
                return member
        raise Refusal(ErrorCode.NO_PLAYER, NO_SUCH_MEMBER)

    def arrange(self, seats: int, teams: int, reserved: Collection[Member] = ()) -> None:
        """Fill the seats, leaving those who have one in it, give each a team, and pick a host.

        If seats are too few, a built-in bot gives way to a person.
        """
        taken = len(reserved)
        for member in sorted(self, key=lambda member: (not member.seated, member.player.level > 0)):
            member.seated = member.wants_seat and (member in reserved or taken < seats)
            member.ready = member.seated and (member.ready or member.player.level > 0)
            taken += member.seated and member not in reserved
        self.seated = [member for member in self if member.seated]
        sizes = Counter(member.team for member in self.seated)
        for member in self.seated:
            if not teams:
                member.team = None
            elif member.team not in range(teams):
                member.team = min(range(teams), key=lambda team: sizes[team])
                sizes[member.team] += 1
        if self._hosted and not self.deserted:
            self._pick_host()

    def unready_guests(self) -> None:
        """A bot's mark stays, since it agrees to anything and would not ask again."""
        for member in self:
            member.ready &= member.player.bot or self.is_host(member.player)

    def _pick_host(self) -> None:
        def unfitness(member: Member) -> tuple[bool, ...]:
            """The owner; else a person who came to play; else a bot; and a spectator last."""
            player, spectator = member.player, member.came_to_watch and not member.seated
            guest = not self.is_owner(player)
            return (
                guest,
                guest and spectator,
                player.bot,
                player is not self.host,
                not member.seated,
            )

        host = min((member for member in self if member.can_host), key=unfitness)
        self.host = host.player
        if self.owner is None and host.seated and not host.player.bot:
            self.owner = host.player
