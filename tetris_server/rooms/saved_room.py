"""A room as it is stored, so that a restart loses only the round in play."""

from collections.abc import Collection
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from tetris_core.engine.setup import NO_HANDICAP, Handicap
from tetris_core.protocol.requests import BotLevel
from tetris_server.players.mentions import ANONYMOUS, Mentions
from tetris_server.players.player import Player
from tetris_server.players.registry import Registry
from tetris_server.rooms.members import Member
from tetris_server.rooms.room import Room
from tetris_server.rooms.schedule import Round
from tetris_server.rooms.settings import RoomSettings

_ROUNDS_WITHOUT_A_SET: Final = 20
"""Bots can play hundreds in a room, which is written after each."""


class SavedSeat(Struct, frozen=True):
    person: str
    name: str
    bot: bool
    wins: int
    team: int | None
    team_by_hand: bool
    handicap: Handicap
    champion: bool = False
    """The wins do not show who took a set by forfeit."""


class SavedRoom(Struct, frozen=True):
    name: str
    settings: RoomSettings
    lineup: tuple[SavedSeat, ...]
    """Of the latest match."""
    rounds: tuple[Round, ...]
    watching: dict[str, bool]
    """For each person who was there, whether they were a spectator by choice."""
    bans: dict[str, str]
    bystanders: tuple[SavedSeat, ...] = ()
    """Others who have wins, a team or a handicap. Each is shown only once back, so has no name."""
    agreed: bool = True
    is_class: bool = False
    bots: tuple[tuple[BotLevel, int], ...] = ()
    """The level and the number of each built-in one."""

    @classmethod
    def of(cls, room: Room) -> "SavedRoom":
        schedule, series = room.schedule, room.schedule.series

        def seat(m: Member, name: str, team: int | None) -> SavedSeat:
            return SavedSeat(
                m.entered_as, name, m.player.bot, series.wins[m], team, m.team_by_hand, m.handicap,
                m in series.champions,
            )  # fmt: skip

        lineup = tuple(seat(m, m.player.name, team) for m, team in schedule.lineup.items())
        bystanders = tuple(
            seat(m, "", m.team)
            for m in (*room.members, *schedule.bystanders)
            if m not in schedule.lineup
            and (series.wins[m] or m.team_by_hand or m.handicap != NO_HANDICAP)
        )
        watching = {
            m.player.person.id: not m.wants_seat for m in room.members if not m.player.level
        }
        rounds = tuple(schedule.rounds)[0 if series.is_set else -_ROUNDS_WITHOUT_A_SET :]
        bans = dict(room.admission.bans)
        return cls(
            room.name, room.settings, lineup, rounds, watching, bans, bystanders, schedule.agreed,
            room.is_class, tuple((it.level, -it.ticket) for it in room.bots),
        )  # fmt: skip

    def without(self, ids: Collection[str], mentions: Mentions) -> "SavedRoom":
        """With nothing that names these players."""
        lineup = [replace(it, name=ANONYMOUS) if it.person in ids else it for it in self.lineup]
        bans = {k: it for k, it in self.bans.items() if not mentions.is_order_about(k, it, ids)}
        return replace(self, name=mentions.redact_name(self.name), lineup=tuple(lineup), bans=bans)

    def restore(self, room: Room, registry: Registry) -> None:
        def member(seat: SavedSeat) -> Member:
            return Member(
                Player.absent(registry.recall(seat.person, seat.name), seat.bot),
                team=seat.team, team_by_hand=seat.team_by_hand, handicap=seat.handicap,
                entered_as=seat.person,
            )  # fmt: skip

        schedule, seats = room.schedule, {member(seat): seat for seat in self.lineup}
        schedule.restore({it: seat.wins for it, seat in seats.items()}, self.rounds)
        if champions := [it for it, seat in seats.items() if seat.champion]:
            schedule.series.award(champions)
        others = {member(seat): seat.wins for seat in self.bystanders}
        schedule.series.wins.update(others)
        schedule.bystanders, schedule.agreed = list(others), self.agreed
        room.admission.bans |= self.bans
        room.is_class = self.is_class
        for level, number in self.bots:
            room.bots.add(level, number)
