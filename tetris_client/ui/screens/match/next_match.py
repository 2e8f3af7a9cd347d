"""After a match in a room: what happens next, and what the player can do about it."""

from collections.abc import Callable
from functools import partial

from tetris_client.net.client_match import ClientMatch
from tetris_client.net.session import Session
from tetris_client.text.direction import isolated
from tetris_client.ui.client.client import Client
from tetris_client.ui.screens.home.daily import DailyScreen, describe_own_try
from tetris_client.ui.screens.match.ladder_duel import ladder_steps
from tetris_core.protocol.events import TournamentState
from tetris_core.protocol.names import printable
from tetris_core.protocol.requests import Begin
from tetris_core.translation import say, tr
from tetris_core.words.daily import DAILY_TABLE, PLAY_FOR_FUN
from tetris_core.words.grammar import listed
from tetris_core.words.rooms import (
    CALLED_BACK,
    PLAY_WHILE_WAITING,
    TAKE_SEAT,
    WAITING_FOR_NAMES,
    describe_champions,
    describe_count,
    dotted,
)
from tetris_core.words.search import FIND_ANOTHER, LOOKING, describe_others
from tetris_core.words.tournaments import (
    OFFER_LABELS,
    describe_situation,
    entrant_figures,
    offer_of,
)


def tournament_of(session: Session, match: ClientMatch) -> TournamentState | None:
    """The one that the match is a round or a try of."""
    state, room = session.tournament, session.room
    is_try = state and state.sprint and state.sprint.match == match.id
    return state if state and (is_try or (room and room.tournament == state.name)) else None


def describe_occasion(session: Session, match: ClientMatch, now: float) -> str:
    """What a tournament or today's challenge adds to the line under the results."""
    if match.start.daily:
        return describe_own_try(session.daily)
    if (state := tournament_of(session, match)) is None:
        return ""
    if session.room and session.room.tie_break:
        return printable(say(session.room.tie_break))
    if state.seconds_left is None or not state.entered:
        return ""
    figures = entrant_figures(state, now - session.tournament_at)
    is_playing_on = offer_of(state) in ("try", "rest")
    news = "" if is_playing_on else describe_situation(state).headline
    return dotted(news, *(f"{value} {caption}" for value, caption in figures))


def other_step(client: Client, match: ClientMatch) -> tuple[str, Callable[[], None]] | None:
    """A second button. An arena's next set comes straight after the results, so a rest is here."""
    state, member = tournament_of(client.session, match), client.session.member
    if match.start.bot_level:
        return next(iter(ladder_steps(client, match)[1:]), None)
    if match.start.daily:
        return DAILY_TABLE(), lambda: client.app.open(DailyScreen(client))
    if match.setup.versus and member and member.ready and client.may_play_beside:
        return PLAY_WHILE_WAITING(), client.play_beside
    if state is None or (offer := offer_of(state)) not in ("try", "rest", "resume"):
        return None
    if offer == "try":
        return tr("Standings"), partial(client.join, state.name)
    return OFFER_LABELS[offer](), partial(client.take_offer, state)


def next_step(client: Client, match: ClientMatch) -> tuple[str, Callable[[], None]]:
    """The label and action of the first button on the results."""
    rooms, room, member = client.rooms, client.session.room, client.session.member
    if client.session.rival:
        return FIND_ANOTHER(), client.find_match
    if client.session.search:
        return tr("New game"), client.find_match
    if match.start.bot_level:
        return ladder_steps(client, match)[0]
    if match.start.daily:
        return PLAY_FOR_FUN(), client.daily.play
    if match.start.in_room:
        return tr("New game"), client.play_beside
    if not match.setup.versus:
        if (state := tournament_of(client.session, match)) is None:
            return tr("New game"), client.play_solo
        if offer_of(state) == "try":
            return OFFER_LABELS["try"](), partial(client.take_offer, state)
        return tr("Standings"), partial(client.join, state.name)
    if room and room.tournament and (room.champions or (member and member.watching)):
        return tr("Standings"), partial(client.join, room.tournament)
    if room and room.hold_start and rooms.is_host:
        return tr("Start now"), partial(rooms.send_host_command, Begin())
    if member and member.watching:
        return TAKE_SEAT(), partial(rooms.set_watching, False)
    mid_set = room is not None and room.next_round is not None
    rematch = not (mid_set or match.seat is None or (member and member.ready))
    label = tr("Rematch") if rematch else tr("Ready")
    if rematch and room and room.mode == "boss" and room.boss != match.setup.boss:
        label = tr("Next boss")
    return label, partial(rooms.set_ready, True)


def what_is_next(session: Session, match: ClientMatch) -> str:
    """The line under a match's results."""
    room, me = session.room, session.member
    if session.search:
        return dotted(LOOKING(), describe_others(session.search.others))
    if room is None or me is None:
        return ""
    if counting := describe_count(room, match.time):
        return counting
    if match.start.in_room:
        return CALLED_BACK()
    others = [member for member in room.members if member is not me and not member.watching]
    if me.ready and others:
        waiting = [isolated(printable(member.name)) for member in others if not member.ready]
        if waiting:
            return WAITING_FOR_NAMES(names=listed(waiting, "unit-short"))
        if not room.hold_start:
            return tr("Starting…")
    if not match.setup.party and (won := describe_champions(room)):
        return won
    if not others and not match.setup.party:
        return tr("Everyone else has left")
    if room.hold_start and room.host:
        return tr("The host is holding the start")
    if room.hold_start:
        return tr("The organiser is holding the start")
    ready = [isolated(printable(member.name)) for member in others if member.ready]
    return tr("Ready for a rematch: {names}", names=listed(ready, "unit-short")) if ready else ""
