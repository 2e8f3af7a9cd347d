"""What the mountain and the boss have in common: each stands beside the boards, and reacts."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from tetris_client.settings.palette import Colour, Sky
from tetris_client.ui.kit.canvas import Rect
from tetris_client.ui.kit.widgets import Widgets
from tetris_core.engine.boss import BossView
from tetris_core.engine.setup import Setup


class Moment(NamedTuple):
    """A party match as one frame shows it."""

    setup: Setup
    names: Sequence[str]
    heights: Mapping[int, int]
    """By seat, of all who have joined. Against a boss, this is damage."""
    followed: Sequence[int]
    boss: BossView | None
    tick: int
    now: float


class Banner(NamedTuple):
    """A few words at the top of a well, where its player is looking."""

    text: str
    colour: Colour


def is_strip(area: Rect) -> bool:
    """Whether a stage's area is the one above a row of boards, and not one beside them."""
    return area.width > 3 * area.height


class Stage(Protocol):
    def update(self, moment: Moment) -> list[str]:
        """Returns the sounds to play."""

    def sky(self, still: bool) -> Sky: ...

    def banner(self, seat: int) -> Banner | None: ...

    def draw(self, ui: Widgets, area: Rect, still: bool) -> None: ...
