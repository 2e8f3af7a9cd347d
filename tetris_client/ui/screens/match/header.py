"""The top of a live match's screen: its room, the score, the clock, and whether it counts."""

from collections.abc import Mapping, Sequence
from typing import Final

from tetris_client.net.client_match import ClientMatch
from tetris_client.net.session import Session
from tetris_client.settings import palette
from tetris_client.settings.palette import TEAM_COLOURS
from tetris_client.text.direction import isolated
from tetris_client.ui.boards.crowd import places_so_far
from tetris_client.ui.kit.canvas import BODY, FIGURE, HEADLINE, LARGE, SMALL
from tetris_client.ui.kit.widgets import Widgets
from tetris_client.ui.screens.eligibility import describe_eligibility
from tetris_client.ui.screens.match.ladder_duel import draw_stars_left
from tetris_core.engine.clock_text import clock_text
from tetris_core.engine.units import TICKS_PER_SECOND
from tetris_core.protocol.events import RoomState
from tetris_core.protocol.names import printable
from tetris_core.translation import tr, tr_plural
from tetris_core.words.daily import DAILY_TITLE
from tetris_core.words.games import game_title, mode_title, rules_title
from tetris_core.words.grammar import ordinal
from tetris_core.words.ladder import BOT_LEVEL
from tetris_core.words.matches import YOU_CAME
from tetris_core.words.rooms import CALLED_BACK, describe_set, dotted
from tetris_core.words.search import FIND_MATCH, YOUR_RIVAL

POOR_PING: Final = 0.35
"""With a longer round trip than this, garbage can rise before the client hears of it."""
POOR_SILENCE: Final = 2.0
_LAST_SECONDS: Final = 10


def draw_header(
    ui: Widgets,
    session: Session,
    match: ClientMatch,
    wins: Mapping[str, int],
    now: float,
    local_seats: Sequence[int],
) -> None:
    """`wins` are by name."""
    setup, room, canvas = match.setup, session.room, ui.canvas
    rules = rules_title(setup.rules)
    if rival := session.rival:
        ui.header(rules, FIND_MATCH())
        meeting = YOUR_RIVAL(name=isolated(printable(rival)))
        canvas.text(
            meeting, canvas.width / 2, 26, FIGURE, bold=True, align="center", fit=340, shrink=True
        )
        _draw_clock(ui, match)
    elif level := match.start.bot_level:
        ui.header(BOT_LEVEL(level=level), rules)
        draw_stars_left(ui, match)
        _draw_clock(ui, match)
    elif match.start.daily:
        ui.header(DAILY_TITLE())
    elif room is None:
        ui.header(rules, tr("Solo") if setup.mode == "endless" else mode_title(setup.mode))
    elif match.start.in_room:
        canvas.text(printable(room.name), 32, 21, LARGE, bold=True, fit=canvas.width / 2 - 190)
        canvas.text(CALLED_BACK(), 32, 43, SMALL, palette.ACCENT, fit=canvas.width / 2 - 190)
    else:
        game, changed = rules if setup.battle else game_title(rules, setup.mode), len(setup.options)
        options = tr_plural("{count} option", "{count} options", changed) if changed else ""
        side = canvas.width / 2 - 140
        canvas.text(printable(room.name), 32, 21, LARGE, bold=True, fit=side)
        canvas.text(
            dotted(game, describe_set(room), options), 32, 43, SMALL, palette.MUTED, fit=side
        )
        if (setup.teams or setup.seats == 2) and not setup.party:
            _draw_score(ui, match, [wins.get(name, 0) for name in match.start.players])
        elif not setup.party:
            canvas.text(
                _standing(match, local_seats),
                canvas.width / 2,
                26,
                FIGURE,
                bold=True,
                align="center",
            )
        _draw_clock(ui, match)
    _draw_status(ui, session, match, now)


def _draw_status(ui: Widgets, session: Session, match: ClientMatch, now: float) -> None:
    """In the right corner: whether the game is ranked, and under that the connection."""
    canvas, ping = ui.canvas, session.clock.ping or 0.0
    room = session.room if match.setup.versus else None
    poor = ping > POOR_PING or now - match.heard_at > POOR_SILENCE
    watching = sum(m.name not in match.start.players for m in room.members) if room else 0
    warning = tr("poor connection") if poor else "" if match.recorded else tr("not recorded")
    state = warning or (tr("{count} watching", count=watching) if watching else tr("recording"))
    x, fit = canvas.width - 32, canvas.width / 2 - 140
    # A party mode and the ladder are never ranked, which is nothing to warn of.
    is_exempt = match.setup.party or match.start.bot_level
    ranked, colour = describe_eligibility(None if is_exempt else match.eligibility)
    canvas.text(ranked, x, 21, BODY, colour, align="right", fit=fit, shrink=True)
    colour = palette.WARNING if warning else palette.MUTED
    delay = tr("{number} ms", number=str(max(1, round(ping * 1000))))
    canvas.text(dotted(state, delay), x, 43, SMALL, colour, align="right")


def _draw_clock(ui: Widgets, match: ClientMatch) -> None:
    text, colour = clock_text(match.tick), palette.MUTED
    if limit := match.setup.last_tick:
        left = max(0, limit - match.tick)
        text = clock_text(left + TICKS_PER_SECOND - 1)
        colour = palette.WARNING if left <= _LAST_SECONDS * TICKS_PER_SECOND else palette.TEXT
    x = ui.canvas.width / 2
    if match.setup.party:
        ui.canvas.text(text, x, 30, HEADLINE, colour, bold=True, align="center")
    else:
        # Translators: The time that remains.
        text = tr("{time} left", time=text) if limit else text
        ui.canvas.text(text, x, 54, BODY, colour, bold=True, align="center")


def _draw_score(ui: Widgets, match: ClientMatch, by_seat: Sequence[int]) -> None:
    setup, canvas, scores = match.setup, ui.canvas, dict[int, int]()
    for seat, wins in sorted(enumerate(by_seat), key=lambda pair: pair[0] != match.seat):
        scores[setup.side_of(seat)] = max(wins, scores.get(setup.side_of(seat), 0))
    step = 72 if len(scores) == 2 else 48
    for number, (side, score) in enumerate(scores.items()):
        x = canvas.width / 2 + step * (number - (len(scores) - 1) / 2)
        colour = TEAM_COLOURS[side] if setup.teams else palette.TEXT
        canvas.text(str(score), x, 26, HEADLINE, colour, bold=True, align="center")
        if len(scores) == 2 and not setup.teams:
            ui.badge(match.names[side], x + (46 if number else -46), 26, 32)
        if number:
            canvas.text("–", x - step / 2, 26, FIGURE, palette.MUTED, bold=True, align="center")


def _standing(match: ClientMatch, local_seats: Sequence[int]) -> str:
    """A place and knock-outs are shown only if there is one player whose they could be."""
    views = [match.confirmed(seat) for seat in range(match.setup.seats)]
    playing = sum(view is None or view.status.outcome in (None, "survived") for view in views)
    own = views[local_seats[0]] if len(local_seats) == 1 else None
    if (
        own
        and own.status.outcome
        and (place := places_so_far(match.setup, views).get(local_seats[0]))
    ):
        return YOU_CAME(place=ordinal(place))
    knockouts = own.counts.knockouts if own else 0
    # Translators: How many players are still in the match.
    left = tr("{count} left", count=playing)
    return " · ".join([left, tr("{count} KO", count=knockouts)]) if knockouts else left


def seat_notes(match: ClientMatch, room: RoomState | None) -> dict[int, str]:
    """A word after a name: that they are reconnecting, or their wins, or that they are a bot."""
    members = {member.name: member for member in room.members} if room else {}
    departed = {member.name: member for member in room.departed} if room else {}
    show_wins = match.setup.seats > 2 and not (match.setup.teams or match.setup.party)
    notes = {}
    for seat, name in enumerate(match.start.players):
        if member := members.get(name) or departed.get(name):
            wins = tr("{count} won", count=member.wins) * (show_wins and member.wins > 0)
            unmarked = member.bot and "bot" not in name.lower().split()
            notes[seat] = tr("reconnecting") if member.away else wins or tr("bot") * unmarked
    return notes
