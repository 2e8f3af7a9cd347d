"""Choosing a solo mode: first its group, and then its length if the group has several."""

from collections.abc import Callable, Iterable

from tetris_client.ui.kit.canvas import Rect
from tetris_client.ui.kit.widgets import Widgets
from tetris_core.engine.modes import MODE_GROUPS, MODES, Mode


def _usual(group: str) -> Mode:
    """The mode that bears its group's own name, such as the sprint of 40 rows."""
    return MODES.get(group.lower(), MODE_GROUPS[group][0])


def draw_mode_choice(
    ui: Widgets,
    group_rect: Rect,
    length_rect: Rect,
    modes: Iterable[str],
    chosen: str,
    choose: Callable[[str], None],
) -> None:
    mode, groups = MODES[chosen], tuple(dict.fromkeys(MODES[name].group for name in modes))
    ui.choice(
        group_rect, "Mode", groups, mode.group, lambda group: choose(_usual(group).name),
        shortcut="M",
    )  # fmt: skip
    if mode.length:
        ui.choice(
            length_rect, "Rows", MODE_GROUPS[mode.group], mode, lambda other: choose(other.name),
            lambda other: f"{other.length:,}", shortcut="G",
        )  # fmt: skip
