"""Who may pause a live match, and what shows while it is paused."""

import math
from collections.abc import Iterable

from tetris_client import palette
from tetris_client.net.client_match import ClientMatch, Phase
from tetris_client.net.session import Session
from tetris_client.ui.kit.canvas import BODY, HEADLINE, Canvas, Rect
from tetris_core.protocol.names import printable


def may_pause(session: Session, match: ClientMatch) -> bool:
    """Whether to offer it. The server has the last word, and counts the pauses."""
    room = session.room
    if room is None:
        return match.seat is not None
    in_duel = match.setup.seats == 2 and match.seat is not None
    return room.pauses and (in_duel or room.host == session.name)


def has_pause_left(session: Session, match: ClientMatch) -> bool:
    spent = match.server_clock is not None and match.server_clock.pauses_left == 0
    return may_pause(session, match) and not spent


def may_resume(session: Session, match: ClientMatch) -> bool:
    if match.server_clock and match.server_clock.paused_by_host:
        return session.room is not None and session.room.host == session.name
    return match.seat is not None and match.paused_by == match.seat


def hides_boards(match: ClientMatch) -> bool:
    """A pause must give no time to plan, unless the server says that the game does not count."""
    return match.phase is Phase.PAUSED and (match.eligibility is None or match.eligibility.ranked)


def draw_pause(
    canvas: Canvas, session: Session, match: ClientMatch, wells: Iterable[Rect], at: Rect, key: str
) -> None:
    """The words go in the middle of `at`. `key` is the one that resumes."""
    clock, lines = match.server_clock, []
    if match.setup.versus and clock:
        if match.paused_by is not None:
            lines.append(f"by {match.names[match.paused_by]}")
        elif clock.paused_by_organiser:
            lines.append("by the organiser")
        elif clock.paused_by_host and session.room:
            lines.append(f"by the host, {printable(session.room.host)}")
        if clock.resumes_at:
            lines.append(f"{max(0, math.ceil(clock.resumes_at - match.time))} s left")
    if key and may_resume(session, match):
        lines.append(f"{key} to resume")
    canvas.new_layer()
    for well in wells:
        canvas.box(well.inset(2), palette.WELL, 6, alpha=0.78)
    x, y = at.centre_x, at.centre_y - 50
    if match.seat is None:  # The words are not inside any one well, so they need a ground.
        panel = Rect(x - at.width / 2, y - 36, at.width, 72 + 26 * len(lines))
        canvas.box(panel.inset(12, 0), palette.RAISED, border=palette.LINE)
    canvas.text("PAUSED", x, y, HEADLINE, bold=True, align="center")
    for number, line in enumerate(lines):
        canvas.text(line, x, y + 40 + 26 * number, BODY, align="center", fit=at.width - 36)
