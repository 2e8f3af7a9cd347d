"""Choosing a solo mode: first its group, and then its length if the group has several."""

from collections.abc import Callable, Iterable

from tetris_client.ui.kit.canvas import Rect
from tetris_client.ui.kit.widgets import Widgets
from tetris_core.engine.modes import MODE_GROUPS, MODES
from tetris_core.translation import tr
from tetris_core.words.games import mode_group
from tetris_core.words.grammar import grouped


def draw_mode_choice(
    ui: Widgets,
    group_rect: Rect,
    length_rect: Rect,
    modes: Iterable[str],
    chosen: str,
    choose: Callable[[str], None],
) -> None:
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
