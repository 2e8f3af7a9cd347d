"""The choices of rule set, mode and bot level, which several screens offer."""

from collections.abc import Callable, Iterable
from functools import partial

from tetris_client.ui.client.bots import BOT_LEVELS, Bots
from tetris_client.ui.kit.canvas import Rect
from tetris_client.ui.kit.widgets import Widgets
from tetris_core.engine.modes import MODE_GROUPS, MODES
from tetris_core.engine.rules import RULE_SETS
from tetris_core.translation import tr
from tetris_core.words.games import mode_group, rules_title
from tetris_core.words.grammar import grouped


def draw_rules_choice(
    ui: Widgets, rect: Rect, chosen: str, choose: Callable[[str], None] | None, shortcut: str = "R"
) -> None:
    ui.choice(
        rect, tr("Rules"), tuple(RULE_SETS), chosen, choose, rules_title, shortcut, id="rules"
    )


def draw_level_choice(ui: Widgets, rect: Rect, bots: Bots) -> None:
    choose = partial(setattr, bots, "level")
    ui.choice(rect, tr("Bot level"), BOT_LEVELS, bots.level, choose, shortcut="L", id="level")


def draw_mode_choice(
    ui: Widgets,
    group_rect: Rect,
    length_rect: Rect,
    modes: Iterable[str],
    chosen: str,
    choose: Callable[[str], None],
) -> None:
    """First the family, and then the length if the family has several."""
    mode, families = MODES[chosen], tuple(dict.fromkeys(MODES[name].family for name in modes))
    ui.choice(
        group_rect, tr("Mode"), families, mode.family, choose,
        lambda family: mode_group(MODES[family]), shortcut="M", id="mode",
    )  # fmt: skip
    if mode.length:
        ui.choice(
            length_rect, tr("Rows"), MODE_GROUPS[mode.family], mode,
            lambda other: choose(other.name), lambda other: grouped(other.length or 0),
            shortcut="G", id="length",
        )  # fmt: skip
