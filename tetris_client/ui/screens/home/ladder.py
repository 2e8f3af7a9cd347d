"""The ladder: every built-in bot, the stars that the player has from it, and the way to a duel."""

from functools import partial
from itertools import chain, islice

from tetris_client.settings import palette
from tetris_client.ui.app import Screen
from tetris_client.ui.client.bots import BOT_LEVELS
from tetris_client.ui.client.client import Client
from tetris_client.ui.kit.canvas import BODY, FIGURE, LARGE, TITLE, Rect
from tetris_client.ui.kit.menu import Control
from tetris_client.ui.kit.widgets import Widgets
from tetris_client.ui.screens.game_choices import draw_rules_choice
from tetris_client.ui.screens.stars import STAR_TIMES, draw_star, draw_stars
from tetris_core.player.ladder import FACES, next_level
from tetris_core.protocol.progress import MOST_STARS
from tetris_core.protocol.requests import FetchProgress
from tetris_core.translation import tr
from tetris_core.words.ladder import (
    BOT_LEVEL,
    BOT_TRAITS,
    GOAL_WIN,
    GOAL_WIN_WITHIN,
    HOW_TO_BEAT,
)
from tetris_core.words.player_page import STARS_EARNED


class LadderScreen(Screen):
    def __init__(self, client: Client) -> None:
        super().__init__(client.app)
        self._client = client
        self._level = self._offered = next_level(self._stars)
        """The level that is described, and the one that was chosen for the player."""
        self.menu.focus = _id(self._level)
        client.session.send(FetchProgress())

    @property
    def _stars(self) -> tuple[int, ...]:
        progress = self._client.session.progress
        return ((progress.stars if progress else ()) + (0,) * len(BOT_LEVELS))[: len(BOT_LEVELS)]

    def update(self, now: float) -> None:
        """The stars come a moment after the screen, and by then the player may have chosen."""
        if (level := next_level(self._stars)) != self._offered:
            if self.menu.focus == _id(self._offered):
                self.menu.focus = _id(level)
            self._offered = level

    def draw(self, ui: Widgets) -> None:
        client, stars = self._client, self._stars
        self._level = next((it for it in BOT_LEVELS if _id(it) == self.menu.focus), self._level)
        total = STARS_EARNED(count=sum(stars), total=MOST_STARS * len(stars))
        ui.header(tr("Play the computer"), right=total)
        area = ui.canvas.centred(892, 72, 200)
        self._draw_opponent(ui, area, stars[self._level - 1])
        rows = islice(area._replace(y=area.bottom + 14).rows(156), 2)
        tiles = chain.from_iterable(row.columns(len(BOT_LEVELS) // 2) for row in rows)
        for level, tile, count in zip(BOT_LEVELS, tiles, stars, strict=True):
            self._draw_tile(ui, tile, level, count)
        rules, back = area._replace(y=622, height=44).columns(2)
        draw_rules_choice(ui, rules, client.rules, partial(setattr, client, "rules"))
        ui.button(back, tr("Back"), self.back, "Esc", id="back")
        ui.footer([("↑ ↓ ← →", tr("choose")), ("Enter", tr("go")), ("Esc", tr("back"))])

    def _draw_opponent(self, ui: Widgets, area: Rect, won: int) -> None:
        canvas, level = ui.canvas, self._level
        canvas.box(area, palette.DARK_GLASS, 16)
        ui.picture(Rect(area.x + 24, area.y + 20, 206, area.height - 40), FACES[level - 1])
        x, y, fit = area.x + 260, area.y, 350
        canvas.text(BOT_LEVEL(level=level), x, y + 52, TITLE, bold=True, fit=fit, shrink=True)
        trait = BOT_TRAITS[level - 1]()
        canvas.text(trait, x, y + 100, FIGURE, palette.ACCENT, bold=True, fit=fit, shrink=True)
        ui.paragraph(HOW_TO_BEAT(), Rect(x, y + 126, fit, 64))
        goals = GOAL_WIN(), *(GOAL_WIN_WITHIN(time=time) for time in STAR_TIMES)
        for number, goal in enumerate(goals):
            x, y = area.right - 240, area.y + 58 + 42 * number
            draw_star(canvas, x, y, FIGURE, number < won)
            colour = palette.TEXT if number == won else palette.MUTED
            canvas.text(goal, x + 22, y, LARGE, colour, fit=204, shrink=True)

    def _draw_tile(self, ui: Widgets, tile: Rect, level: int, stars: int) -> None:
        play = partial(self._client.bots.play, level, self._client.rules)
        ui.frame(Control(_id(level), tile, play))
        ui.picture(Rect(tile.x, tile.y + 14, tile.width, 78), FACES[level - 1])
        ui.canvas.text(
            BOT_LEVEL(level=level), tile.centre_x, tile.y + 110, BODY, bold=True, align="center",
            fit=tile.width - 12,
        )  # fmt: skip
        draw_stars(ui.canvas, tile.centre_x, tile.y + 135, LARGE, stars)


def _id(level: int) -> str:
    return f"level {level}"
