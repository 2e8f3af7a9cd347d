"""The panels of numbers and pieces that stand beside a well."""

from typing import Final

from tetris_client import palette
from tetris_client.splits import Split
from tetris_client.ui.boards.board import draw_piece
from tetris_client.ui.kit.canvas import BODY, HEADLINE, LARGE, SMALL, Rect
from tetris_client.ui.kit.widgets import Widgets
from tetris_core.engine.clock_text import clock_text
from tetris_core.engine.rules import RuleSet
from tetris_core.engine.setup import Setup
from tetris_core.engine.state import Status
from tetris_core.engine.stats import Rates
from tetris_core.engine.units import TICKS_PER_SECOND
from tetris_core.engine.view import BoardView
from tetris_core.protocol.events import Best
from tetris_core.protocol.names import printable

PAD: Final = 20


def level_of(setup: Setup, status: Status) -> int:
    return setup.rule_set.gravity.level(status.score, status.lines, status.tick, setup.battle)


def rows_per_second(setup: Setup, status: Status) -> float:
    gravity = setup.rule_set.gravity
    gain = gravity.gain(level_of(setup, status), status.speed, status.tick, setup.battle)
    return gain * TICKS_PER_SECOND / gravity.row


def rate_texts(rates: Rates) -> dict[str, str]:
    return {
        "PPS": f"{rates.pps:.2f}",
        "APM": f"{rates.apm:.1f}",
        "APP": f"{rates.app:.2f}",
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
    width = (rect.width - 2 * PAD + 12) / 3
    for number, (name, value) in enumerate(rates.items()):
        x, y = rect.x + PAD + number % 3 * width, rect.y + 21 + number // 3 * 48
        ui.figure(name, value, x, y, 2 * width if name == "Finesse" else width - 6, LARGE)


def draw_streak(ui: Widgets, area: Rect, rules: RuleSet, status: Status) -> None:
    """Against the area's right edge: the bonuses paid in a row, and what ending them would send."""
    if status.streak < 2:
        return
    surge = rules.scoring.attack.surge.rows(status.streak) if rules.scoring.attack.surge else 0
    for text, down, size, colour in (
        (f"B2B ×{status.streak - 1}", 10, LARGE, palette.GOLD),
        (f"surge {surge}" * bool(surge), 29, BODY, palette.WARNING),
    ):
        ui.canvas.text(
            text, area.right, area.y + down, size, colour, bold=True, align="right",
            fit=area.width, shrink=True,
        )  # fmt: skip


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
    """A solo game's main panel: what its mode is about, the mark to beat, and how far along."""
    mode = setup.game_mode
    ui.canvas.box(rect)
    x, y, width = rect.x + PAD, rect.y + 26, rect.width - 2 * PAD
    score, exact = f"{status.score:,}", clock_text(tick, exact=True)
    colour, owner = palette.TEXT, printable(record.name) if record else ""
    if mode.ranked_by in ("time", "survival"):
        ui.figure("Time", exact, x, y, width, HEADLINE)
        best = ("Best time", clock_text(record.ticks, exact=True) if record else "–")
        second = ("Score", score)
    else:
        ui.figure("Score", score, x, y, width, HEADLINE)
        if record and status.score > record.score:
            owner = ""
        best = ("High score", f"{max(status.score, record.score if record else 0):,}")
        left = mode.ticks and mode.ticks - tick + TICKS_PER_SECOND - 1
        second = ("Left", clock_text(left)) if left else ("Time", clock_text(tick))
    if split:
        text, colour = split_text(split)
        second = (f"At {split.rows:,}", text)
    if live and mode.ranked_by:
        ui.figure(*best, x, y + 72, width, colour=palette.GOLD)
        ui.canvas.text(owner and f"by {owner}", x, y + 119, SMALL, palette.MUTED, fit=width)
    else:
        ui.figure("Pieces", str(status.pieces), x, y + 76, width)
    ui.figure("Rows", str(status.lines), x, y + 148, width * 0.45)
    ui.figure(*second, x + width * 0.5, y + 148, width * 0.5 + 8, colour=colour)
    caption, share = _goal(setup, status, tick)
    ui.caption(caption, x, y + 214, width + 12)
    ui.bar(Rect(x, y + 230, width, 8), share)


def _goal(setup: Setup, status: Status, tick: int) -> tuple[str, float]:
    mode, gravity, level = setup.game_mode, setup.rule_set.gravity, level_of(setup, status)
    at_level = f"Level {level} · " if gravity.lines_per_level else ""
    if mode.feed:
        gap = mode.feed.gap_after(tick)
        return f"A row every {gap / TICKS_PER_SECOND:.1f} s", round(
            1 - gap / mode.feed.first_gap, 2
        )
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
