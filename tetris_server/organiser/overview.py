"""What the console shows of the whole server, and of one room."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from tetris_core.engine.setup import Handicap
from tetris_core.protocol.events import NameChoice
from tetris_core.translation import Phrase
from tetris_server.organiser.devices import ClaimRow, claim_rows
from tetris_server.players.audit import AuditLine
from tetris_server.players.player import Player
from tetris_server.players.registry import Registry
from tetris_server.rooms.place import Activity
from tetris_server.rooms.room import Room
from tetris_server.session.hub import Hub
from tetris_server.session.moderation import Ban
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
    own_name: str
    """The same as `name`, unless that is a nickname or one that the organiser gave."""
    badge: str
    id: str
    renamed: bool
    """Whether the organiser gave them their `name`."""


class Renaming(Struct, frozen=True):
    old: str
    new: str


class DoorRow(Struct, frozen=True):
    number: int
    name: str
    known: bool
    """Whether they have proved that they are the player of that name."""
    device: str
    address: str


class RoomRow(Struct, frozen=True):
    name: str
    host: str | None
    """None in the organiser's rooms, and in a tournament's."""
    tournament: str | None
    rules: str
    seated: int
    watching: int
    state: Literal["waiting", "held", "playing", "paused"]
    is_class: bool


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
    at_door: list[DoorRow]
    """Those of `waiting`, with what tells them apart."""
    claims: list[ClaimRow]
    name_policy: NameChoice
    blocked_words: tuple[str, ...]
    unapproved: list[Renaming]
    """Those who are here under a nickname until the organiser approves their own name."""
    admitted: list[str]
    """Those whom the organiser has let through the closed door."""
    disk_warning: str | None
    """What is wrong with the server's disk, and what to do about it."""
    disk_warning_phrase: Phrase | None
    lower_places: bool


class MemberRow(Struct, frozen=True):
    name: str
    present: bool
    """False for someone whose seat in a set is being kept."""
    seated: bool
    ready: bool
    wins: int
    team: int | None
    handicap: Handicap
    level: int
    """Unless 0, a built-in bot's."""


class RoomDetails(Struct, frozen=True):
    room: RoomRow
    settings: dict[str, object]
    members: list[MemberRow]
    champions: list[str]
    matches: list[str]
    """The rounds that made the score."""
    removed: list[str]
    round: str | None
    """The match in play, or else the last of `matches`: the one that a replay would void."""


def overview(hub: Hub, links: Sequence[str], now: float) -> Overview:
    orders, name_of, policy = hub.moderation.orders, hub.registry.name_of, hub.labels.policy
    players = [player for player in hub.lobby.players if player.role == "player"]
    waiting, warning = hub.moderation.waiting.values(), hub.archive.warning
    return Overview(
        links,
        [_player_row(hub, player) for player in players],
        [_room_row(room) for room in hub.lobby.rooms.values()],
        [
            TournamentRow(
                it.record.name, it.record.format, it.status, it.record.held, it.entrant_count
            )
            for it in hub.tournaments
        ],
        [Ban(name_of(key, ban.name), ban.address) for key, ban in orders.bans.items()],
        list(dict.fromkeys(name_of(key, then) for key, then in orders.mutes.items())),
        [Renaming(it.own_name, it.name) for it in hub.registry.renamed if not it.merged_into],
        orders.door_closed,
        [it.name for it in waiting],
        sorted(orders.invited),
        orders.chat,
        orders.projector_chat,
        list(hub.audit.recent),
        [
            DoorRow(it.number, it.name, it.is_known, it.client.label, it.client.address)
            for it in waiting
        ],
        claim_rows(hub, now),
        policy.choice,
        policy.words,
        [
            Renaming(it.person.own_name, it.name)
            for it in players
            if policy.awaits_approval(it.person)
        ],
        list(dict.fromkeys(name_of(key, then) for key, then in orders.let_in.items())),
        warning.text if warning else None,
        warning,
        orders.lower_places,
    )


def room_details(room: Room, registry: Registry) -> RoomDetails:
    schedule, series = room.schedule, room.schedule.series
    departed = schedule.departed(room.members) if series.is_set else ()
    members = [
        MemberRow(
            it.player.name, it not in departed and not it.player.away, it.seated or it in departed,
            it.ready, series.wins[it], it.team, it.handicap, it.player.level,
        )
        for it in (*room.members, *departed)
    ]  # fmt: skip
    return RoomDetails(
        _room_row(room),
        room.settings.shown,
        members,
        [member.player.name for member in series.champions],
        [played.match for played in schedule.rounds],
        list(dict.fromkeys(registry.name_of(*ban) for ban in room.admission.bans.items())),
        room.runner.latest_round,
    )


def _room_row(room: Room) -> RoomRow:
    host, seated, live = room.members.host, len(room.members.seated), room.live
    idle: Literal["held", "waiting"] = "held" if room.settings.hold_start else "waiting"
    return RoomRow(
        room.name, host.name if host else None, room.tournament, room.settings.rules,
        seated, len(room.members) - seated,
        ("paused" if live.phase == "paused" else "playing") if live else idle, room.is_class,
    )  # fmt: skip


def _player_row(hub: Hub, player: Player) -> PlayerRow:
    place = hub.lobby.place_of(player)
    room = place.name if place and place.name else None
    activity: Activity = place.activity_of(player) if place else "lobby"
    person, muted = player.person, hub.moderation.is_muted(player.person)
    return PlayerRow(
        player.name, player.bot, player.away, muted, player.address, room, activity,
        person.own_name, person.badge, person.id, person.is_renamed,
    )  # fmt: skip
