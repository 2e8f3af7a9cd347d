"""What a duel of the ladder adds to a match's screen: its stars, and the ways on from it."""

from collections.abc import Callable
from functools import partial

from tetris_client.net.client_match import ClientMatch
from tetris_client.settings.palette import GOLD, MUTED
from tetris_client.ui.client.client import Client
from tetris_client.ui.kit.canvas import FIGURE, HUGE, LARGE, Rect
from tetris_client.ui.kit.widgets import Widgets
from tetris_client.ui.screens.match.result_report import ResultReport, ResultText
from tetris_client.ui.screens.stars import STAR_TIMES, draw_stars
from tetris_core.engine.clock_text import clock_text
from tetris_core.engine.units import TICKS_PER_SECOND
from tetris_core.player.ladder import FACES
from tetris_core.protocol.progress import STAR_SECONDS
from tetris_core.words import ladder


def _has_won(match: ClientMatch) -> bool:
    return match.end is not None and match.seat in match.end.result.winners


def _has_lost(match: ClientMatch) -> bool:
    return match.end is not None and bool(match.end.result.winners) and not _has_won(match)


def draw_stars_left(ui: Widgets, match: ClientMatch) -> None:
    """Over the clock: what a win at this moment would earn."""
    count = 1 + sum(match.tick <= seconds * TICKS_PER_SECOND for seconds in STAR_SECONDS)
    draw_stars(ui.canvas, ui.canvas.width / 2, 26, FIGURE, count)


def ladder_report(match: ClientMatch, usual: ResultReport) -> ResultReport:
    if _has_won(match):
        title = ResultText(ladder.YOU_BEAT_LEVEL(level=match.start.bot_level), GOLD)
        time = ladder.YOUR_TIME(time=clock_text(match.tick))
        return usual._replace(title=title, remark=ResultText(time, MUTED))
    if _has_lost(match):
        title, remark = ResultText(ladder.GOOD_TRY()), ResultText(ladder.BOT_WON(), MUTED)
        return usual._replace(title=title, remark=remark)
    return usual


def draw_prize(match: ClientMatch, ui: Widgets, area: Rect, age: float) -> None:
    """The bot's face, the stars that it has given, and how to earn the next."""
    face = FACES[min(match.start.bot_level, len(FACES)) - 1]
    ui.picture(area._replace(height=150), face)
    earned, before = (match.stars.earned, match.stars.before) if match.stars else (0, 0)
    draw_stars(ui.canvas, area.centre_x, area.y + 205, HUGE, earned, age)
    advice = ladder.HOW_TO_BEAT()
    if earned:
        times = STAR_TIMES[max(earned, before) - 1 :]
        advice = ladder.FOR_NEXT_STAR(time=times[0]) if times else ladder.HAS_EVERY_STAR()
    if earned > before:
        ui.canvas.text(
            ladder.NEW_STARS(count=earned - before), area.centre_x, area.y + 266, FIGURE, GOLD,
            bold=True, align="center", fit=area.width,
        )  # fmt: skip
    ui.paragraph(advice, area.foot(54), LARGE, align="center")


def ladder_steps(client: Client, match: ClientMatch) -> list[tuple[str, Callable[[], None]]]:
    """The labels and actions of the results' first buttons."""
    level = match.start.bot_level
    steps = [(ladder.PLAY_BOT_AGAIN(), level)]
    if _has_won(match) and level < len(FACES):
        steps.insert(0, (ladder.NEXT_LEVEL(), level + 1))
    elif _has_lost(match) and level > 1:
        steps.append((ladder.EASIER_LEVEL(), level - 1))
    return [(label, partial(client.bots.play, to, match.setup.rules)) for label, to in steps]
