"""The panels of numbers and pieces that stand beside a well."""

from typing import Final

from tetris_client import palette
from tetris_client.ui.boards.board import draw_piece
from tetris_client.ui.kit.canvas import HEADLINE, LARGE, Rect
from tetris_client.ui.kit.widgets import Widgets
from tetris_core.engine.clock_text import clock_text
from tetris_core.engine.modes import mode_named
from tetris_core.engine.rules import RuleSet
from tetris_core.engine.setup import Setup
from tetris_core.engine.state import Status
from tetris_core.engine.stats import Rates
from tetris_core.engine.units import TICKS_PER_SECOND
from tetris_core.engine.view import BoardView
from tetris_core.protocol.events import Best

PAD: Final = 20


def level_of(setup: Setup, status: Status) -> int:
    return setup.rule_set.gravity.level(status.score, status.lines, status.tick, setup.battle)


def rows_per_second(setup: Setup, status: Status) -> float:
    gravity = setup.rule_set.gravity
    return gravity.gain(level_of(setup, status), status.speed) * TICKS_PER_SECOND / gravity.row


def rate_texts(rates: Rates) -> dict[str, str]:
    return {
        "PPS": f"{rates.pps:.2f}",
        "APM": f"{rates.apm:.1f}",
        "KPP": f"{rates.kpp:.2f}",
        "Finesse": f"{rates.finesse:.0%}",
    }


def live_rates(view: BoardView, tick: int, final: bool) -> dict[str, str]:
    """While a game runs they move a few times a second, which is as fast as anyone reads."""
    if view.status.outcome and not final:
        tick = view.status.tick
    elif not final:
        tick += -tick % 15
    return rate_texts(Rates.of(view.counts, view.status.pieces, tick))


def draw_next(ui: Widgets, rect: Rect, rules: RuleSet, previews: str) -> None:
    _draw_pieces(ui, rect, "Next", rules, previews, rules.previews)


def draw_hold(ui: Widgets, rect: Rect, rules: RuleSet, status: Status) -> None:
    _draw_pieces(ui, rect, "Hold", rules, status.hold or "", 1, grey=status.hold_used)


def _draw_pieces(
    ui: Widgets, rect: Rect, title: str, rules: RuleSet, kinds: str, slots: int, grey: bool = False
) -> None:
    ui.canvas.box(rect)
    ui.caption(title, rect.x + (PAD if rect.width > 150 else 12), rect.y + 20, rect.width)
    height = (rect.height - 42) / slots
    tallest = max(p.states[0].bottom - p.states[0].top + 1 for p in rules.rotation.pieces.values())
    cell = min(26, (rect.width - 20) / 4, height / (tallest + 0.6 * (slots > 1)))
    area = Rect(rect.x, rect.y + 32, rect.width, height)
    for kind, slot in zip(kinds[:slots], area.rows(height, 0), strict=False):
        draw_piece(ui.canvas, rules, kind, slot, cell, grey)


def draw_rates(ui: Widgets, rect: Rect, rates: dict[str, str]) -> None:
    ui.canvas.box(rect)
    width = (rect.width - 2 * PAD) / 2
    for number, (name, value) in enumerate(rates.items()):
        x, y = rect.x + PAD + number % 2 * (width + 6), rect.y + 21 + number // 2 * 48
        ui.figure(name, value, x, y, width, LARGE)


def draw_progress(
    ui: Widgets,
    rect: Rect,
    setup: Setup,
    status: Status,
    tick: int,
    record: Best | None,
    live: bool,
) -> None:
    """A solo game's main panel: what its mode is about, the mark to beat, and how far along."""
    mode = mode_named(setup.mode)
    ui.canvas.box(rect)
    x, y, width = rect.x + PAD, rect.y + 26, rect.width - 2 * PAD
    score, exact = f"{status.score:,}", clock_text(tick, exact=True)
    if mode.ranked_by == "time":
        ui.figure("Time", exact, x, y, width, HEADLINE)
        best = ("Best time", clock_text(record.ticks, exact=True) if record else "–")
        second = ("Score", score)
    else:
        ui.figure("Score", score, x, y, width, HEADLINE)
        best = ("High score", f"{max(status.score, record.score if record else 0):,}")
        left = mode.ticks and mode.ticks - tick + TICKS_PER_SECOND - 1
        second = ("Left", clock_text(left)) if left else ("Time", clock_text(tick))
    if live and mode.ranked_by:
        ui.figure(*best, x, y + 76, width, colour=palette.GOLD)
    else:
        ui.figure("Pieces", str(status.pieces), x, y + 76, width)
    ui.figure("Rows", str(status.lines), x, y + 142, width * 0.45)
    ui.figure(*second, x + width * 0.5, y + 142, width * 0.5 + 8)
    caption, share = _goal(setup, status, tick)
    ui.caption(caption, x, y + 214, width + 12)
    ui.bar(Rect(x, y + 230, width, 8), share)


def _goal(setup: Setup, status: Status, tick: int) -> tuple[str, float]:
    mode, gravity, level = mode_named(setup.mode), setup.rule_set.gravity, level_of(setup, status)
    at_level = f"Level {level} · " if gravity.lines_per_level else ""
    if mode.dig_rows:
        return f"{status.dig_left} rows to dig", 1 - status.dig_left / mode.dig_rows
    if mode.lines:
        return f"{at_level}{max(0, mode.lines - status.lines)} to go", status.lines / mode.lines
    if mode.ticks:
        return f"{at_level}{clock_text(mode.ticks)} in all", round(tick / mode.ticks, 2)
    if step := gravity.lines_per_level:
        return f"Level {level}", status.lines % step / step
    if (step := gravity.points_per_level) and mode.gravity and level != gravity.last_level:
        return f"Faster at {(level + 1) * step:,}", status.score % step / step
    return "Top speed" if mode.gravity else "No gravity", 1
