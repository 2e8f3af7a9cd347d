"""In today's challenge, the player's score beside the one that the leader had at the same time."""

from tetris_client.net.client_match import ClientMatch
from tetris_client.settings import palette
from tetris_client.ui.kit.canvas import BODY, Rect
from tetris_client.ui.kit.widgets import Widgets
from tetris_core.engine.stats import Counts
from tetris_core.engine.units import TICKS_PER_SECOND
from tetris_core.protocol.daily import Daily
from tetris_core.protocol.events import Best
from tetris_core.protocol.names import printable
from tetris_core.words.daily import RACE_OWN_TRY, RACE_YOU
from tetris_core.words.grammar import grouped


def draw_race(ui: Widgets, match: ClientMatch, daily: Daily) -> None:
    """Above the score. The bars end at the leader's final score."""
    if not (daily.rows and daily.pace and match.game):
        return
    leader, own = daily.rows[0], match.game.score
    theirs = (0, *daily.pace)[min(match.tick // TICKS_PER_SECOND, len(daily.pace))]
    name = RACE_OWN_TRY() if leader == daily.own else printable(leader.name)
    canvas, goal = ui.canvas, max(1, leader.score, own)
    lanes = (RACE_YOU(), own, palette.ACCENT, 346), (name, theirs, palette.GOLD, 388)
    for label, score, colour, y in lanes:
        lane = Rect(canvas.width / 2 - 378, y, 200, 12)
        width = canvas.text(
            grouped(score), lane.right, y - 14, BODY, colour, bold=True, align="right"
        )
        canvas.text(label, lane.x, y - 14, BODY, fit=lane.width - width - 8)
        ui.bar(lane, score / goal, colour)


def leaders_game(daily: Daily | None) -> Best | None:
    """What stands in for the high score."""
    if not (daily and daily.rows):
        return None
    leader = daily.rows[0]
    return Best(leader.name, leader.score, leader.lines, 0, 0, Counts())
