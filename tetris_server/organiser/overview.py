"""What the console shows of the whole server, and of one room."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from tetris_core.engine.setup import Handicap
from tetris_server.players.audit import AuditLine
from tetris_server.players.player import Player
from tetris_server.rooms.place import Activity
from tetris_server.rooms.room import Room
from tetris_server.rooms.settings import RoomSettings
from tetris_server.session.hub import Hub
from tetris_server.session.moderation import Ban, Renaming
from tetris_server.tournament.record import TournamentStatus
from tetris_server.tournament.results import Format


class PlayerRow(Struct, frozen=True):
    name: str
    bot: bool
    away: bool
    muted: bool
    address: str
    room: str | None
    activity: Activity


class RoomRow(Struct, frozen=True):
    name: str
    host: str | None
    """None in the organiser's rooms, and in a tournament's."""
    tournament: str | None
    rules: str
    seated: int
    watching: int
    state: Literal["waiting", "held", "playing", "paused"]


class TournamentRow(Struct, frozen=True):
    name: str
    format: Format
    state: TournamentStatus
    held: bool
    entrants: int


class Overview(Struct, frozen=True):
    links: Sequence[str]
    players: list[PlayerRow]
    rooms: list[RoomRow]
    tournaments: list[TournamentRow]
    bans: list[Ban]
    mutes: list[str]
    renamings: list[Renaming]
    door_closed: bool
    waiting: list[str]
    invited: list[str]
    chat: bool
    projector_chat: bool
    log: list[AuditLine]


class MemberRow(Struct, frozen=True):
    name: str
    present: bool
    """False for someone whose seat in a set is being kept."""
    seated: bool
    ready: bool
    wins: int
    team: int | None
    handicap: Handicap


class RoomDetails(Struct, frozen=True):
    room: RoomRow
    settings: RoomSettings
    members: list[MemberRow]
    champions: list[str]
    matches: list[str]
    """The rounds that made the score."""
    removed: list[str]


def overview(hub: Hub, links: Sequence[str]) -> Overview:
    orders = hub.moderation.orders
    return Overview(
        links,
        [_player_row(hub, player) for player in hub.lobby.players],
        [_room_row(room) for room in hub.lobby.rooms.values()],
        [
            TournamentRow(
                it.record.name, it.record.format, it.status, it.record.held, it.entrant_count
            )
            for it in hub.tournaments
        ],
        list(orders.bans.values()),
        list(orders.mutes.values()),
        list(orders.renamings.values()),
        orders.door_closed,
        list(hub.moderation.waiting.values()),
        sorted(orders.invited),
        orders.chat,
        orders.projector_chat,
        list(hub.audit.recent),
    )


def room_details(room: Room) -> RoomDetails:
    schedule, series = room.schedule, room.schedule.series
    departed = schedule.departed(room.members) if series.is_set else ()
    members = [
        MemberRow(
            it.player.name, it not in departed and not it.player.away, it.seated or it in departed,
            it.ready, series.wins[it], it.team, it.handicap,
        )
        for it in (*room.members, *departed)
    ]  # fmt: skip
    return RoomDetails(
        _room_row(room),
        room.settings,
        members,
        [member.player.name for member in series.champions],
        [played.match for played in schedule.rounds],
        list(room.admission.bans.values()),
    )


def _room_row(room: Room) -> RoomRow:
    host, seated, live = room.members.host, len(room.members.seated), room.live
    idle: Literal["held", "waiting"] = "held" if room.settings.hold_start else "waiting"
    return RoomRow(
        room.name, host.name if host else None, room.tournament, room.settings.rules,
        seated, len(room.members) - seated,
        ("paused" if live.phase == "paused" else "playing") if live else idle,
    )  # fmt: skip


def _player_row(hub: Hub, player: Player) -> PlayerRow:
    place = hub.lobby.place_of(player)
    room = place.name if place and place.name else None
    activity: Activity = place.activity_of(player) if place else "lobby"
    muted = player.person in hub.moderation.orders.mutes
    return PlayerRow(player.name, player.bot, player.away, muted, player.address, room, activity)
