"""The panels of numbers and pieces that stand beside a well."""

from functools import partial
from typing import Final

from tetris_client.settings import palette
from tetris_client.ui.boards.board import draw_piece
from tetris_client.ui.boards.splits import Split
from tetris_client.ui.kit.canvas import BODY, HEADLINE, LARGE, SMALL, TITLE, Rect
from tetris_client.ui.kit.widgets import Widgets
from tetris_core.engine import levels
from tetris_core.engine.clock_text import clock_text
from tetris_core.engine.rules import RuleSet
from tetris_core.engine.setup import Setup
from tetris_core.engine.state import Status
from tetris_core.engine.stats import Rates
from tetris_core.engine.units import TICKS_PER_SECOND
from tetris_core.engine.view import BoardView
from tetris_core.protocol.events import Best
from tetris_core.protocol.names import printable
from tetris_core.translation import tr, tr_context, tr_plural
from tetris_core.words.grammar import grouped
from tetris_core.words.statistics import STATISTICS, rate_texts

PAD: Final = 20
RATE_HEIGHT: Final = 40
PROGRESS_HEIGHT: Final = 256


def level_of(setup: Setup, status: Status) -> int:
    return levels.level_of(setup.rule_set, setup.game_mode, setup.battle, status)


def rows_per_second(setup: Setup, status: Status) -> float:
    gain = levels.gain_of(setup.rule_set, setup.game_mode, setup.battle, status)
    return gain * TICKS_PER_SECOND / setup.rule_set.gravity.row


def live_rates(view: BoardView, tick: int, final: bool) -> dict[str, str]:
    """While a game runs the rates move a few times a second, which is as fast as anyone reads."""
    if view.status.outcome and not final:
        tick = view.status.tick
    elif not final:
        tick += -tick % 15
    return rate_texts(Rates.of(view.counts, view.status.pieces, tick))


def draw_next(ui: Widgets, rect: Rect, rules: RuleSet, previews: str) -> None:
    _draw_pieces(ui, rect, tr_context("the coming pieces", "Next"), rules, previews, rules.previews)


def draw_hold(ui: Widgets, rect: Rect, rules: RuleSet, status: Status) -> None:
    _draw_pieces(
        ui,
        rect,
        tr_context("the held piece", "Hold"),
        rules,
        status.hold or "",
        1,
        grey=status.hold_used,
    )


def _draw_pieces(
    ui: Widgets, rect: Rect, title: str, rules: RuleSet, kinds: str, slots: int, grey: bool = False
) -> None:
    ui.canvas.box(rect, palette.PANEL if ui.canvas.layers[0].sky else palette.GLASS)
    ui.caption(title, rect.centre_x, rect.y + 17, rect.width, "center")
    height = (rect.height - 36) / slots
    tallest = max(p.states[0].bottom - p.states[0].top + 1 for p in rules.rotation.pieces.values())
    cell = min(26, rect.width * 0.21, height / (tallest + 0.6 * (slots > 1)))
    area = Rect(rect.x, rect.y + 28, rect.width, height)
    for kind, slot in zip(kinds[:slots], area.rows(height, 0), strict=False):
        draw_piece(ui.canvas, rules, kind, slot, cell, grey)


def draw_rates(ui: Widgets, area: Rect, rates: dict[str, str]) -> None:
    """A line each: the number, its short name, and what that means."""
    canvas = ui.canvas
    for (code, value), row in zip(rates.items(), area.rows(22, 0), strict=False):
        x, y = row.x + 54, row.centre_y
        x += canvas.text(STATISTICS[code].name().upper(), x, y + 1, SMALL, bold=True) + 7
        canvas.text(value, row.x + 48, y, BODY, bold=True, align="right", fit=52, shrink=True)
        canvas.text(STATISTICS[code].brief(), x, y + 1, SMALL, palette.MUTED, fit=row.right - x)


def draw_rate_column(ui: Widgets, area: Rect, rates: dict[str, str]) -> None:
    """The same on two lines each, against the right edge of a narrow area."""
    canvas, x = ui.canvas, area.right
    for (code, value), row in zip(rates.items(), area.rows(RATE_HEIGHT, 0), strict=False):
        statistic = STATISTICS[code]
        name, words = statistic.name(), statistic.brief()
        size = BODY if len(name) > 3 else LARGE
        label = canvas.text(name.upper(), x, row.y + 12, SMALL, bold=True, align="right")
        canvas.text(
            value, x - label - 5, row.y + 10 + (size == BODY), size, bold=True, align="right",
            fit=max(40, area.width - label - 5), shrink=True,
        )  # fmt: skip
        if statistic.narrow and canvas.text_width(words, SMALL) > area.width:
            words = statistic.narrow()
        canvas.text(words, x, row.y + 27, SMALL, palette.MUTED, align="right", fit=area.width)


def streak_lines(
    rules: RuleSet, status: Status, statistics: bool
) -> list[tuple[str, int, palette.Colour]]:
    """The bonuses paid in a row, and what ending them would send, each with a size and colour."""
    if status.streak < 2:
        return []
    surge = rules.scoring.attack.surge.rows(status.streak) if rules.scoring.attack.surge else 0
    streak: list[tuple[str, int, palette.Colour]] = [
        (tr("B2B ×{count}", count=status.streak - 1), LARGE, palette.GOLD),
        (STATISTICS["b2b"].brief(), SMALL, palette.MUTED),
    ]
    warning = (tr("surge {rows}", rows=surge), BODY, palette.WARNING)
    return streak * statistics + [warning] * bool(surge)


def draw_streak(ui: Widgets, area: Rect, rules: RuleSet, status: Status, statistics: bool) -> float:
    """Against the area's right edge. Returns the y below it."""
    y = area.y
    for text, size, colour in streak_lines(rules, status, statistics):
        width = ui.canvas.text_width(text, size)
        wraps = size == SMALL and width > area.width
        for line in ui.canvas.wrap(text, 0.65 * width, size) if wraps else [text]:
            ui.canvas.text(
                line, area.right, y + size * 0.6, size, colour, bold=size > SMALL, align="right",
                fit=area.width, shrink=True,
            )  # fmt: skip
            y += size * 1.25
    return y


def split_text(split: Split) -> tuple[str, palette.Colour]:
    """Seconds ahead of the best or behind it, or the time itself if there is no best."""
    if split.behind is None:
        return clock_text(split.ticks, exact=True)[:-2], palette.TEXT
    seconds = split.behind / TICKS_PER_SECOND
    text = f"{seconds:+.{2 if abs(seconds) < 10 else 1}f}".replace("-", "–")
    return text, palette.GOOD if split.behind <= 0 else palette.DANGER


def draw_progress(
    ui: Widgets,
    rect: Rect,
    setup: Setup,
    status: Status,
    tick: int,
    record: Best | None,
    live: bool,
    split: Split | None,
) -> None:
    """Against the right edge: what a solo mode is about, the mark to beat, and how far along."""
    mode = setup.game_mode
    x, y, width = rect.right, rect.y + 10, rect.width
    figure = partial(ui.figure, align="right")
    score, exact = grouped(status.score), clock_text(tick, exact=True)
    colour, owner = palette.TEXT, printable(record.name) if record else ""
    if mode.ranked_by in ("time", "survival"):
        figure(tr("Time"), exact, x, y + 12, width, HEADLINE)
        best = (tr("Best time"), clock_text(record.ticks, exact=True) if record else "–")
        second = (tr("Score"), score)
    else:
        figure(tr("Score"), score, x, y, width, TITLE if len(score) < 7 else HEADLINE)
        if record and status.score > record.score:
            owner = ""
        best = (tr("High score"), grouped(max(status.score, record.score if record else 0)))
        left = mode.ticks and mode.ticks - tick + TICKS_PER_SECOND - 1
        second = (tr_context("time left", "Left") if left else tr("Time"), clock_text(left or tick))
    if split:
        text, colour = split_text(split)
        second = (tr("At {rows}", rows=split.rows), text)
    if live and mode.ranked_by:
        figure(*best, x, y + 78, width, colour=palette.GOLD)
        words = owner and tr("by {name}", name=owner)
        ui.canvas.text(words, x, y + 124, SMALL, palette.MUTED, align="right", fit=width)
    else:
        figure(tr("Pieces"), str(status.pieces), x, y + 82, width)
    figure(tr("Rows"), str(status.lines), x - width * 0.55, y + 152, width * 0.45)
    figure(*second, x, y + 152, width * 0.5, colour=colour)
    caption, share = _goal(setup, status, tick)
    ui.caption(caption, x, y + 216, width, "right")
    ui.bar(Rect(rect.x, y + 232, width, 10), share)


def _goal(setup: Setup, status: Status, tick: int) -> tuple[str, float]:
    mode, gravity, level = setup.game_mode, setup.rule_set.gravity, level_of(setup, status)
    at_level = (
        [tr_context("of gravity", "Level {level}", level=level)] if gravity.lines_per_level else []
    )
    if mode.feed:
        gap = mode.feed.gap_after(tick)
        seconds = f"{gap / TICKS_PER_SECOND:.1f}"
        words = tr("A row every {seconds} s", seconds=seconds)
        return words, round(1 - gap / mode.feed.first_gap, 2)
    if mode.dig_rows:
        words = tr_plural("{count} row to dig", "{count} rows to dig", status.dig_left)
        return words, 1 - status.dig_left / mode.dig_rows
    if mode.lines:
        return " · ".join([*at_level, rows_to_go(mode.lines, status)]), status.lines / mode.lines
    if mode.ticks:
        words = tr("{time} in all", time=clock_text(mode.ticks))
        return " · ".join([*at_level, words]), round(tick / mode.ticks, 2)
    if step := gravity.lines_per_level:
        return at_level[0], status.lines % step / step
    if (step := gravity.points_per_level) and mode.gravity and level != gravity.last_level:
        return tr("Faster at {score}", score=(level + 1) * step), status.score % step / step
    return tr("Top speed") if mode.gravity else tr("No gravity"), 1


def rows_to_go(goal: int, status: Status) -> str:
    return tr("{rows} to go", rows=str(max(0, goal - status.lines)))
