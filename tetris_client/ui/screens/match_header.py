"""What a live match's screen says about its room: the set's score, and what comes next."""

import math
from typing import Final

from tetris_client import palette
from tetris_client.net.client_match import ClientMatch
from tetris_client.net.session import Session
from tetris_client.ui.boards.crowd import places_so_far
from tetris_client.ui.kit.canvas import FIGURE, HEADLINE
from tetris_client.ui.kit.widgets import Widgets
from tetris_client.words.rooms import TEAM_COLOURS, TEAM_NAMES, game_name, ordinal
from tetris_core.protocol.events import RoomState
from tetris_core.protocol.names import printable

POOR_PING: Final = 0.35
"""With a longer round trip than this, garbage can rise before the client hears of it."""
POOR_SILENCE: Final = 2.0


def draw_header(ui: Widgets, session: Session, match: ClientMatch, now: float) -> None:
    setup, room, ping = match.setup, session.room, session.clock.ping or 0.0
    poor = ping > POOR_PING or now - match.heard_at > POOR_SILENCE
    watching = sum(m.name not in match.start.players for m in room.members) if room else 0
    warning = "poor connection" if poor else "" if match.recorded else "not recorded"
    state = warning or (f"{watching} watching" if watching else "recording")
    right = f"{state}  ·  {max(1, round(ping * 1000))} ms"
    if room is None:
        detail = "Solo" if setup.mode == "endless" else setup.mode.capitalize()
        ui.header(setup.rules.capitalize(), detail, right, bool(warning))
        return
    detail = setup.rules.capitalize() + (
        "" if setup.battle else f" {game_name(setup.mode).lower()}"
    )
    detail += f"  ·  first to {room.first_to}" * (room.first_to > 1)
    ui.header(printable(room.name), detail, right, bool(warning))
    if setup.teams or setup.seats == 2:
        _draw_score(ui, match, room)
    else:
        ui.canvas.text(_standing(match), ui.canvas.width / 2, 34, FIGURE, bold=True, align="center")


def _wins(match: ClientMatch, room: RoomState) -> list[int]:
    wins = {member.name: member.wins for member in room.members}
    return [wins.get(name, 0) for name in match.start.players]


def _draw_score(ui: Widgets, match: ClientMatch, room: RoomState) -> None:
    setup, canvas, scores = match.setup, ui.canvas, dict[int, int]()
    for seat, wins in sorted(enumerate(_wins(match, room)), key=lambda pair: pair[0] != match.seat):
        scores[setup.side_of(seat)] = max(wins, scores.get(setup.side_of(seat), 0))
    step = 72 if len(scores) == 2 else 48
    for number, (side, score) in enumerate(scores.items()):
        x = canvas.width / 2 + step * (number - (len(scores) - 1) / 2)
        colour = TEAM_COLOURS[side] if setup.teams else palette.TEXT
        canvas.text(str(score), x, 34, HEADLINE, colour, bold=True, align="center")
        if number:
            canvas.text("–", x - step / 2, 34, FIGURE, palette.MUTED, bold=True, align="center")


def _standing(match: ClientMatch) -> str:
    views = [match.confirmed(seat) for seat in range(match.setup.seats)]
    playing = sum(view is None or view.status.outcome in (None, "survived") for view in views)
    own = None if match.seat is None else views[match.seat]
    if (
        own
        and own.status.outcome
        and (place := places_so_far(match.setup, views).get(match.seat or 0))
    ):
        return f"You came {ordinal(place)}"
    knockouts = own.counts.knockouts if own else 0
    return f"{playing} left" + f" · {knockouts} KO" * bool(knockouts)


def seat_notes(match: ClientMatch, room: RoomState | None) -> dict[int, str]:
    """A word after a name: that they are reconnecting, or their wins, or that they are a bot."""
    members = {member.name: member for member in room.members} if room else {}
    show_wins = match.setup.seats > 2 and not match.setup.teams
    notes = {}
    for seat, name in enumerate(match.start.players):
        if member := members.get(name):
            wins = f"{member.wins} won" * (show_wins and member.wins > 0)
            unmarked = member.bot and "bot" not in name.lower().split()
            notes[seat] = "reconnecting" if member.away else wins or "bot" * unmarked
    return notes


def what_is_next(session: Session, match: ClientMatch) -> str:
    """The line under a versus match's results. It is never empty in a room."""
    room, me = session.room, session.member
    if room is None or me is None:
        return ""
    if room.next_round is not None:
        seconds = math.ceil(room.next_round - match.time)
        return f"Next round in {seconds}" if seconds > 0 else "Waiting for a player to reconnect"
    others = [member for member in room.members if member is not me and not member.watching]
    if me.ready and others:
        waiting = [printable(member.name) for member in others if not member.ready]
        return f"Waiting for {', '.join(waiting)}" if waiting else "Starting…"
    if champions := [member for member in room.members if member.name in room.champions]:
        team = champions[0].team
        who = printable(champions[0].name) if team is None else f"{TEAM_NAMES[team]} team"
        return f"{who} wins the set"
    if not others:
        return "Everyone else has left"
    ready = [printable(member.name) for member in others if member.ready]
    return f"Ready for a rematch: {', '.join(ready)}" if ready else " "
