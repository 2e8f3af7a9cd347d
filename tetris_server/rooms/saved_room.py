"""One of the organiser's rooms as it is stored, so that a restart loses only the round in play."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from tetris_core.engine.setup import Handicap
from tetris_server.players.mentions import ANONYMOUS, Mentions
from tetris_server.players.player import Player
from tetris_server.players.registry import Registry
from tetris_server.rooms.members import Member
from tetris_server.rooms.room import Room
from tetris_server.rooms.schedule import Round
from tetris_server.rooms.settings import RoomSettings


class SavedSeat(Struct, frozen=True):
    person: str
    name: str
    bot: bool
    wins: int
    team: int | None
    team_by_hand: bool
    handicap: Handicap


class SavedRoom(Struct, frozen=True):
    name: str
    settings: RoomSettings
    lineup: tuple[SavedSeat, ...]
    """Of the latest match."""
    rounds: tuple[Round, ...]
    watching: dict[str, bool]
    """For each person who was there, whether they were a spectator by choice."""
    bans: dict[str, str]

    @classmethod
    def of(cls, room: Room) -> "SavedRoom":
        wins = room.schedule.series.wins
        lineup = tuple(
            SavedSeat(
                m.entered_as, m.player.name, m.player.bot, wins[m], team, m.team_by_hand,
                m.handicap,
            )
            for m, team in room.schedule.lineup.items()
        )  # fmt: skip
        watching = {member.player.person.id: not member.wants_seat for member in room.members}
        rounds = tuple(room.schedule.rounds)
        return cls(room.name, room.settings, lineup, rounds, watching, room.admission.bans)

    def without(self, ids: Collection[str], mentions: Mentions) -> "SavedRoom":
        """With nothing that names these players."""
        lineup = [replace(it, name=ANONYMOUS) if it.person in ids else it for it in self.lineup]
        bans = {k: it for k, it in self.bans.items() if not mentions.is_order_about(k, it, ids)}
        return replace(self, name=mentions.redact_name(self.name), lineup=tuple(lineup), bans=bans)

    def restore(self, room: Room, registry: Registry) -> None:
        wins = {
            Member(
                Player.absent(registry.recall(seat.person, seat.name), seat.bot),
                team=seat.team, team_by_hand=seat.team_by_hand, handicap=seat.handicap,
                entered_as=seat.person,
            ): seat.wins
            for seat in self.lineup
        }  # fmt: skip
        room.schedule.restore(wins, self.rounds)
        room.admission.bans |= self.bans
