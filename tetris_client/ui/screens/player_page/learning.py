"""The part of a player's page that only they see: stars, the lesson, mistakes and drills."""

from functools import partial

from tetris_client.settings import palette
from tetris_client.ui.client.client import Client
from tetris_client.ui.kit.canvas import BODY, FIGURE, LARGE, SMALL, Rect
from tetris_client.ui.kit.widgets import Widgets
from tetris_client.ui.practice.screen import open_practice
from tetris_client.ui.screens.lesson import LessonScreen
from tetris_client.ui.screens.stars import draw_stars
from tetris_core.engine.rules import RULE_SETS
from tetris_core.protocol.limits import BOT_LEVELS
from tetris_core.protocol.player_page import Learning
from tetris_core.protocol.progress import MOST_STARS
from tetris_core.translation import say
from tetris_core.words import player_page as words
from tetris_core.words.grammar import grouped


def draw_learning(ui: Widgets, area: Rect, learning: Learning, client: Client) -> None:
    """Its buttons work only from the lobby, since each would take the player out of a room."""
    left, right = area._replace(height=area.height - 30).columns(2, gap=20)
    _draw_levels(ui, ui.panel(left, words.PAGE_TITLES["stars"]()), learning, client)
    _draw_records(ui, ui.panel(right, words.PAGE_TITLES["learning"]()), learning, client)
    ui.paragraph(words.ONLY_YOU_SEE(), area.foot(20), SMALL, align="center")


def _draw_levels(ui: Widgets, area: Rect, learning: Learning, client: Client) -> None:
    canvas, inner = ui.canvas, area.inset(8, 0)
    if count := sum(learning.stars):
        earned = words.STARS_EARNED(count=count, total=MOST_STARS * len(learning.stars))
        canvas.text(earned, inner.x, inner.y + 22, FIGURE, palette.GOLD, bold=True, fit=inner.width)
    else:
        ui.paragraph(
            words.FIRST_STAR(), inner._replace(y=inner.y + 6, height=44), BODY, palette.TEXT
        )
    rows = inner._replace(y=inner.y + 64).rows(96, gap=8)
    tiles = [*next(rows).columns(BOT_LEVELS // 2, 8), *next(rows).columns(BOT_LEVELS // 2, 8)]
    for level, (stars, tile) in enumerate(zip(learning.stars, tiles, strict=False), 1):
        canvas.box(tile, (*palette.GOLD, 0.14) if stars else palette.GLASS)
        colour, x = palette.GOLD if stars else palette.MUTED, tile.centre_x
        canvas.text(grouped(level), x, tile.y + 34, FIGURE, colour, bold=True, align="center")
        draw_stars(canvas, x, tile.y + 66, LARGE, stars)
    label = words.PLAY_LEVEL(level=learning.next_level)
    play = partial(client.bots.play, learning.next_level, client.rules)
    ui.button(
        inner.foot(52),
        label,
        play if client.session.in_lobby else None,
        "B",
        id="play level",
        primary=True,
    )


def _draw_records(ui: Widgets, area: Rect, learning: Learning, client: Client) -> None:
    app, canvas, inner = client.app, ui.canvas, area.inset(8, 0)
    lesson = words.LESSON_STATES["done" if learning.lesson_done else "to_do"]()
    lines = [
        (words.THE_LESSON(), lesson, learning.lesson_done),
        (words.MISTAKES_FIXED(), grouped(learning.mistakes_fixed), learning.mistakes_fixed > 0),
        *((say(it.label), grouped(it.value), True) for it in learning.drills),
    ]
    step = min(44, (inner.height - 60) / len(lines))
    for (label, value, is_good), row in zip(lines, inner.rows(step - 4, gap=4), strict=False):
        canvas.box(row, radius=8)
        colour, y = palette.GOOD if is_good else palette.TEXT, row.centre_y
        taken = canvas.text(value, row.right - 12, y, BODY, colour, bold=True, align="right")
        canvas.text(label, row.x + 12, y, fit=row.width - taken - 36, shrink=True)

    def learn() -> None:
        rules = RULE_SETS[client.rules]
        app.open(LessonScreen(app, rules, client.play_solo, client.bests.note_lesson))

    def practise() -> None:
        open_practice(app, client.rules, client.bests.fetch())

    is_free = client.session.in_lobby
    drill, *first = inner.foot(52).columns(1 if learning.lesson_done else 2)[::-1]
    for rect in first:
        ui.button(rect, words.START_LESSON(), learn if is_free else None, "H", id="lesson")
    ui.button(drill, words.TRY_A_DRILL(), practise if is_free else None, "P", id="drill")
