"""A room as its members and the lobby are told of it."""

from tetris_core.engine.modes import mode_named
from tetris_core.engine.setup import NO_HANDICAP
from tetris_core.protocol import events
from tetris_server.match.context import MatchContext
from tetris_server.match.eligibility import judge_storage, judge_terms
from tetris_server.rooms.lineup import competitor
from tetris_server.rooms.members import Members
from tetris_server.rooms.schedule import Schedule
from tetris_server.rooms.settings import RoomSettings


def listing_of(
    name: str, settings: RoomSettings, members: Members, schedule: Schedule, playing: bool
) -> events.Listing:
    """A seat that is reserved counts as taken."""
    seated, host = len(members.seated), members.host.name if members.host else events.ORGANISER
    taken = seated + sum(not member.seated for member in schedule.reserved)
    return events.Listing(
        name, settings.rules, host, taken, settings.seats, playing, settings.mode,
        len(members) - seated, bool(settings.password),
        badge=members.host.person.badge if members.host else "",
    )  # fmt: skip


def state_of(
    context: MatchContext,
    name: str,
    settings: RoomSettings,
    members: Members,
    schedule: Schedule,
    *,
    playing: bool,
    tournament: str | None,
    id: int,
) -> events.RoomState:
    series, wins, seated = schedule.series, schedule.series.wins, members.seated
    departed = schedule.departed(members) if series.is_set else ()
    eligibility = judge_terms(
        context,
        mode_named(settings.mode),
        [competitor(member.player) for member in seated],
        versus=True,
        ranked=settings.ranked,
        handicaps=any(member.handicap != NO_HANDICAP for member in seated),
        options=bool(settings.options),
    )
    return events.RoomState(
        name, settings.rules, settings.speed, settings.seats,
        members.host.name if members.host else "",
        tuple(member.describe(wins[member], playing=member.seated) for member in members),
        playing, settings.mode, settings.first_to, settings.teams,
        locked=bool(settings.password),
        champions=tuple(member.player.name for member in series.champions),
        next_round=schedule.next_round if schedule.agreed and not settings.hold_start else None,
        departed=tuple(member.describe(wins[member], playing=True) for member in departed),
        eligibility=judge_storage(eligibility, context),
        options=settings.options,
        win_by_two=settings.win_by_two,
        ranked=settings.ranked,
        pauses=settings.pauses,
        auto_start=settings.auto_start,
        starts_at=schedule.starts_at,
        hold_start=settings.hold_start,
        guest_bots=settings.guest_bots,
        tournament=tournament,
        id=id,
        tie_break=None if playing else schedule.describe_tie_break(),
        boss=settings.boss,
    )  # fmt: skip
