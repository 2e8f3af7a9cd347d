"""The season's page of the rankings: the table, and beside it the player's own points."""

from tetris_client.settings import palette
from tetris_client.ui.kit.canvas import BODY, SMALL, Rect
from tetris_client.ui.kit.scroller import Scroller
from tetris_client.ui.kit.widgets import Widgets
from tetris_client.ui.screens.podium import MEDALS
from tetris_client.ui.screens.ranking_rows import local_time
from tetris_core.protocol.events import SeasonEvent, SeasonRow, SeasonTable
from tetris_core.protocol.names import printable
from tetris_core.translation import say
from tetris_core.words import season as words
from tetris_core.words.grammar import grouped, listed, ordinal


def draw_season(ui: Widgets, area: Rect, table: SeasonTable, scroller: Scroller) -> None:
    top, rule = (
        area._replace(height=area.height - 96),
        Rect(area.x, area.bottom - 90, area.width, 90),
    )
    ui.paragraph(say(table.rule), rule, SMALL)
    left, right = top.columns(2, gap=24)
    title = (
        words.SEASON_SINCE(number=table.season, date=local_time(table.began))
        if table.began
        else words.SEASON_NUMBER(number=table.season)
    )
    rows = _draw_heading(ui, left, title)
    if not table.rows:
        ui.nothing_here(rows, words.NO_POINTS_YET())
    for index, rect in scroller.rows(ui, rows, len(table.rows), 42):
        ui.frame(scroller.control(ui, index, rect, "entry {}".format))
        _draw_row(ui, rect, table.rows[index], table.own)
    _draw_own(ui, _draw_heading(ui, right, words.YOUR_POINTS()), table)


def _draw_heading(ui: Widgets, area: Rect, text: str) -> Rect:
    """Returns what is left of the area."""
    ui.canvas.text(text, area.x, area.y + 14, BODY, palette.MUTED, bold=True, fit=area.width)
    return Rect(area.x, area.y + 34, area.width, area.height - 34)


def _draw_row(ui: Widgets, rect: Rect, row: SeasonRow, own: SeasonRow | None) -> None:
    canvas, y, place = ui.canvas, rect.centre_y, str(row.place)
    if medal := MEDALS.get(row.place):
        canvas.box(Rect(rect.x + 30, y, 0, 0).inset(-15, -15), medal, 15)
    ink = palette.GROUND if medal else palette.MUTED
    canvas.text(place, rect.x + 30, y, BODY, ink, bold=True, align="center", fit=44, shrink=True)
    colour = palette.ACCENT if row == own else palette.TEXT
    ui.player(printable(row.name), rect.x + 62, y, BODY, colour, fit=rect.width - 150)
    canvas.text(grouped(row.points), rect.right - 14, y, BODY, bold=True, align="right")


def _draw_own(ui: Widgets, area: Rect, table: SeasonTable) -> None:
    if table.unfinished:
        area = area._replace(height=area.height - 44)
        names = listed(map(printable, table.unfinished))
        ui.paragraph(
            words.POINTS_TO_COME(names=names), Rect(area.x, area.bottom, area.width, 44), SMALL
        )
    if not table.own:
        ui.paragraph(words.NO_OWN_POINTS(), area)
        return
    first, *rects = (
        Rect(area.x, area.y + 48 * number, area.width, 42)
        for number in range(int(area.height / 48))
    )
    ui.canvas.box(first, palette.PANEL, 8)
    _draw_row(ui, first, table.own, table.own)
    for rect, event in zip(rects, table.own_events, strict=False):
        _draw_event(ui, rect.inset(14, 0), event)


def _draw_event(ui: Widgets, rect: Rect, event: SeasonEvent) -> None:
    canvas, upper, lower = ui.canvas, rect.y + 12, rect.y + 32
    colour = palette.TEXT if event.points else palette.MUTED
    name = printable(event.name) or words.UNNAMED_ROOM()
    canvas.text(name, rect.x, upper, BODY, colour, fit=rect.width - 60)
    canvas.text(f"+{event.points}", rect.right, upper, BODY, colour, bold=True, align="right")
    place = words.PLACE_AMONG(place=ordinal(event.place), players=event.players)
    canvas.text(place, rect.x, lower, SMALL, palette.MUTED, fit=140)
    note = local_time(event.date) if event.points else words.ANOTHER_ROOM_COUNTS()
    canvas.text(note, rect.right, lower, SMALL, palette.MUTED, align="right", fit=rect.width - 150)
