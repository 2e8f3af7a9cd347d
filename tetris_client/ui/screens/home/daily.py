"""Today's challenge: what it is and how the player stands, beside the day's table."""

from functools import partial

from tetris_client.settings import palette
from tetris_client.text.direction import isolated
from tetris_client.ui.app import Screen
from tetris_client.ui.client.client import Client
from tetris_client.ui.kit.canvas import BODY, LARGE, SMALL, Rect
from tetris_client.ui.kit.pictures import PICTURES
from tetris_client.ui.kit.scroller import Scroller
from tetris_client.ui.kit.widgets import Widgets
from tetris_client.ui.screens.podium import MEDALS
from tetris_core.protocol.daily import Daily, DailyRow
from tetris_core.protocol.names import printable
from tetris_core.translation import tr
from tetris_core.words import daily as words
from tetris_core.words.grammar import grouped, ordinal


def describe_leader(daily: Daily | None) -> str:
    if not daily or not daily.rows:
        return words.SAME_PIECES()
    if daily.rows[0] == daily.own:
        return tr("You lead!")
    return tr("{name} leads.", name=isolated(printable(daily.rows[0].name)))


def describe_own_try(daily: Daily | None) -> str:
    if not daily or daily.first_try != "over":
        return words.FIRST_TRY_COUNTS()
    if not (own := daily.own):
        return words.DAILY_NO_SCORE()
    return words.DAILY_PLACE(place=ordinal(own.place), players=daily.players, score=own.score)


class DailyScreen(Screen):
    def __init__(self, client: Client) -> None:
        super().__init__(client.app)
        self._client = client
        self._list = Scroller()
        self.menu.focus = "play"

    def update(self, now: float) -> None:
        self._client.daily.keep_fresh()

    def scroll(self, steps: int) -> None:
        self._list.scroll(3 * steps)

    def draw(self, ui: Widgets) -> None:
        ui.header(words.DAILY_TITLE(), "", self._client.server.description)
        about, table = ui.canvas.centred(880, 80, 570).columns(2, gap=32)
        daily = self._client.session.daily
        self._draw_about(ui, about, daily)
        if daily:
            self._draw_table(ui, ui.panel(table, words.DAILY_TABLE()), daily)
        ui.footer([("↑ ↓ ← →", tr("choose")), ("Enter", tr("go"))])

    def _draw_about(self, ui: Widgets, area: Rect, daily: Daily | None) -> None:
        has_tried = daily is not None and daily.first_try == "over"
        ui.picture(Rect(area.x, area.y + 10, area.width, 150), PICTURES["sun"])
        goal, own = (Rect(area.x, area.y + y, area.width, 90) for y in (190, 290))
        ui.paragraph(words.DAILY_GOAL(), goal, LARGE, palette.TEXT, "center")
        ui.paragraph(describe_own_try(daily), own, LARGE, palette.GOLD, "center")
        label = words.PLAY_FOR_FUN() if has_tried else words.PLAY_FIRST_TRY()
        play = Rect(area.x, area.bottom - 150, area.width, 56)
        ui.button(play, label, self._client.daily.play, "N", id="play", primary=True)
        back = play._replace(y=play.bottom + 10, height=44)
        ui.button(back, tr("Back"), self.back, "Esc", id="back")
        if daily:
            hours, minutes = divmod(daily.seconds_left // 60, 60)
            ui.canvas.text(
                words.DAILY_ENDS_IN(hours=hours, minutes=minutes), area.centre_x, area.bottom - 14,
                SMALL, palette.MUTED, align="center", fit=area.width,
            )  # fmt: skip

    def _draw_table(self, ui: Widgets, area: Rect, daily: Daily) -> None:
        if not daily.rows:
            ui.nothing_here(area, words.DAILY_NOBODY())
            return
        rows = area._replace(height=area.height - 44)
        for index, rect in self._list.rows(ui, rows, len(daily.rows), 42):
            row = daily.rows[index]
            control = self._list.control(ui, index, rect, "entry {}".format)
            if row.match:
                control.activate = partial(self._client.downloads.watch, row.match)
            ui.frame(control)
            _draw_row(ui, rect, row, row == daily.own)
        is_open = daily.first_try == "over"
        note = tr("Choose a game to watch it.") if is_open else words.DAILY_REPLAYS_LATER()
        ui.paragraph(note, area.foot(36), SMALL, align="center")


def _draw_row(ui: Widgets, rect: Rect, row: DailyRow, is_own: bool) -> None:
    canvas, y, place = ui.canvas, rect.centre_y, str(row.place)
    if medal := MEDALS.get(row.place):
        canvas.box(Rect(rect.x + 30, y, 0, 0).inset(-15, -15), medal, 15)
    ink = palette.GROUND if medal else palette.MUTED
    canvas.text(place, rect.x + 30, y, BODY, ink, bold=True, align="center", fit=44, shrink=True)
    colour = palette.ACCENT if is_own else palette.TEXT
    ui.player(printable(row.name), rect.x + 62, y, BODY, colour, fit=rect.width - 170)
    canvas.text(grouped(row.score), rect.right - 14, y, BODY, bold=True, align="right")
