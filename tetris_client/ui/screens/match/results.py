"""What is shown over the boards when a match has ended."""

import math
from collections.abc import Mapping, Sequence
from typing import Final

from tetris_client.net.client_match import ClientMatch
from tetris_client.settings import palette
from tetris_client.settings.palette import MUTED
from tetris_client.settings.values import Settings
from tetris_client.ui.boards.call_outs import pop
from tetris_client.ui.boards.panels import split_text
from tetris_client.ui.boards.splits import Split
from tetris_client.ui.kit.canvas import BODY, FIGURE, HUGE, LARGE, SMALL, TITLE, Rect
from tetris_client.ui.kit.widgets import Button, Widgets
from tetris_client.ui.screens.confetti import draw_confetti
from tetris_client.ui.screens.eligibility import describe_eligibility
from tetris_client.ui.screens.match.ladder_duel import draw_prize, ladder_report
from tetris_client.ui.screens.match.party_results import PartyResults
from tetris_client.ui.screens.match.result_report import (
    ResultReport,
    ResultText,
    solo_report,
    versus_report,
)
from tetris_client.ui.screens.podium import draw_podium
from tetris_core.protocol.events import Climbs, End
from tetris_core.protocol.names import printable
from tetris_core.translation import say, tr, tr_plural

_BODY_TOP: Final = 160
_BODY_BOTTOM: Final = 582
_LIST_ROW: Final = 17
_FADE_SECONDS: Final = 0.7
_CUP: Final = (
    "OOOOOOOOO",
    "O.OOOOO.O",
    "O.OOOOO.O",
    ".OOOOOOO.",
    "...OOO...",
    "....O....",
    "..LLLLL..",
)


class ResultsOverlay:
    """Made when the match ends. With no `local_seats`, the match was only watched."""

    def __init__(
        self,
        match: ClientMatch,
        end: End,
        local_seats: Sequence[int],
        now: float,
        climbs: Mapping[int, Climbs | None] | None = None,
    ) -> None:
        """`climbs` are the earlier ones of each local seat's player."""
        self._match, self._end, self._local_seats, self._began = match, end, local_seats, now
        own = {seat: (climbs or {}).get(seat) for seat in local_seats}
        self._party = PartyResults(match, end, own) if match.setup.party else None

    @property
    def sound(self) -> str:
        if party := self._match.setup.party:  # Nobody loses a climb.
            return "lose" if party.boss and not self._end.result.winners else "win"
        finished = (
            not self._match.setup.versus and self._end.result.standings[0].outcome == "finished"
        )
        return "win" if self._report().celebrates or finished or not self._local_seats else "lose"

    def _report(self, statistics: bool = True) -> ResultReport:
        if self._party:
            return self._party.report()
        if self._match.setup.versus:
            report = versus_report(self._match, self._end.result, self._local_seats, statistics)
            return ladder_report(self._match, report) if self._match.start.bot_level else report
        return solo_report(self._match, self._end, statistics)

    def draw(
        self,
        ui: Widgets,
        settings: Settings,
        now: float,
        buttons: Sequence[Button],
        note: str,
        splits: Sequence[Split],
        wins: Mapping[str, int],
    ) -> None:
        """`wins` are those of the set or the evening, by name."""
        canvas, report = ui.canvas, self._report(settings.statistics)
        age = math.inf if settings.reduced_motion else now - self._began
        ui.menu.clear()
        canvas.dim(0.5 + 0.5 * min(1, age / _FADE_SECONDS))
        if report.celebrates:
            draw_confetti(canvas, age)
        canvas.new_layer()
        area = canvas.centred(min(1080, canvas.width - 48), _BODY_TOP, _BODY_BOTTOM - _BODY_TOP)

        def line(text: str, colour: palette.Colour, y: float, size: int, zoom: float = 1) -> None:
            canvas.text(
                text, area.centre_x, y, size, colour, bold=size > BODY, align="center",
                fit=area.width, shrink=True, zoom=zoom,
            )  # fmt: skip

        line(report.outcome, MUTED, 15, SMALL)
        line(report.title.text, report.title.colour, 56, HUGE, pop(age))
        line(report.remark.text, report.remark.colour, 108, FIGURE)
        if self._party:
            line(report.footnote.text, report.footnote.colour, 138, BODY)
            self._party.draw(ui, area, age)
        elif self._match.start.bot_level:
            left = area._replace(width=area.width * 0.4)
            draw_prize(self._match, ui, left.inset(0, 36), age)
            beside = area._replace(x=left.right + 24, width=area.width - left.width - 24)
            _draw_table(ui, beside, report)
        else:
            line(*describe_eligibility(self._match.eligibility), 138, BODY)
            _draw_body(ui, area, report, splits, wins, age)
        line(note, palette.ACCENT, 600, BODY)
        row = canvas.centred(min(area.width, max(660, 210 * len(buttons))), 620, 48)
        for rect, button in zip(row.columns(len(buttons), gap=12), buttons, strict=True):
            button.draw(ui, rect, primary=button is buttons[0])
        where = Rect(area.x, 680, area.width, 36)
        ui.paragraph(_replay_location(self._match), where, SMALL, MUTED, "center")


def _draw_body(
    ui: Widgets,
    area: Rect,
    report: ResultReport,
    splits: Sequence[Split],
    wins: Mapping[str, int],
    age: float,
) -> None:
    """The podium or the headline on the left, the table on the right, and any more under both."""
    if report.other_places:
        columns = 6 if len(report.other_places) <= 54 else 8
        height = _LIST_ROW * math.ceil(len(report.other_places) / columns) + 16
        area = area._replace(height=area.height - height - 8)
        _draw_places(
            ui, Rect(area.x, area.bottom + 8, area.width, height), report.other_places, columns
        )
    elif splits:
        area = area._replace(height=area.height - 70)
        _draw_splits(ui, Rect(area.x, area.bottom + 10, area.width, 60), splits)
    if not (report.headline or report.podium):
        _draw_table(ui, area.inset(area.width * 0.2, 0), report)
        return
    left = area._replace(width=area.width * 0.4).inset(0, max(0, area.height - 340) / 2)
    if report.headline:
        _draw_headline(ui, left, report.headline, report.celebrates)
    else:
        draw_podium(ui, left, report.podium, wins, age)
    _draw_table(
        ui, Rect(left.right + 24, area.y, area.width - left.width - 24, area.height), report
    )


def _draw_headline(ui: Widgets, area: Rect, headline: ResultText, is_best: bool) -> None:
    x, y = area.centre_x, area.centre_y
    if is_best:
        ui.canvas.box(Rect(x, y - 76, 0, 0).inset(-40), palette.GOLD, 40, alpha=0.3, blur=110)
        ui.picture(Rect(area.x, y - 156, area.width, 175), _CUP)
        ui.player(headline.player, x, y + 126, FIGURE, fit=area.width, align="center")
    else:
        ui.badge(headline.player, x, y - 60, 140)
        ui.canvas.text(
            headline.player, x, y + 126, FIGURE, bold=True, align="center", fit=area.width
        )
    ui.canvas.text(
        headline.text, x, y + 68, TITLE, headline.colour, bold=True, align="center", fit=area.width,
        shrink=True,
    )  # fmt: skip


def _draw_table(ui: Widgets, area: Rect, report: ResultReport) -> None:
    canvas, (footnote, footnote_colour, *_) = ui.canvas, report.footnote
    foot = 8 + 17 * min(2, len(canvas.wrap(footnote, area.width - 32, SMALL))) * bool(footnote)
    step = min(46, (area.height - foot - 10) / len(report.table))
    height = step * len(report.table) + foot + 10
    panel = area.inset(0, (area.height - height) / 2)
    canvas.box(panel, (*palette.PANEL, 0.92), 16)
    inner = panel.inset(18, 5)
    across = 96 if report.headline else 68
    for number, (first, *rest) in enumerate(report.table):
        row = Rect(inner.x, inner.y + step * number, inner.width, step)
        size, y = BODY if number else SMALL, row.centre_y
        if number % 2:
            canvas.box(row.inset(-10, 1), radius=8)
        fit = inner.width - across * len(rest) - 16 * bool(first.player)
        if first.player:
            ui.player(first.player, row.x, y, BODY, first.colour, fit=fit, text=first.text)
        else:
            taken = max(76, canvas.text(first.text, row.x, y, size, first.colour, bold=True) + 4)
            canvas.text(first.meaning, row.x + taken, y + 1, SMALL, MUTED, fit=fit + 10 - taken)
        for place, entry in enumerate(rest, 1 - len(rest)):
            x, most = row.right + across * place, None if number else across
            canvas.text(entry.text, x, y, size, entry.colour, bold=True, align="right", fit=most)
    words = Rect(panel.x + 16, panel.bottom - foot, panel.width - 32, foot)
    ui.paragraph(footnote, words, SMALL, footnote_colour, "center")


def _draw_places(ui: Widgets, area: Rect, places: Sequence[ResultText], columns: int) -> None:
    ui.canvas.box(area, (*palette.PANEL, 0.92), 16)
    inner, rows = area.inset(14, 8), math.ceil(len(places) / columns)
    across = inner.width / columns
    for number, place in enumerate(places):
        column, line = divmod(number, rows)
        x, y = inner.x + across * column, inner.y + _LIST_ROW * (line + 0.5)
        ui.badge(place.player, x + 7, y, 15)
        ui.canvas.text(place.text, x + 19, y, SMALL, place.colour, fit=across - 23)


def _draw_splits(ui: Widgets, row: Rect, splits: Sequence[Split]) -> None:
    ui.canvas.box(row, (*palette.PANEL, 0.92), 16)
    for cell, split in zip(row.columns(len(splits), gap=0), splits, strict=True):
        text, colour = split_text(split)
        caption = tr_plural("{count} row", "{count} rows", split.rows)
        ui.figure(caption, text, cell.centre_x, row.y + 18, cell.width - 4, LARGE, colour, "center")


def _replay_location(match: ClientMatch) -> str:
    if match.saved is None:
        return tr("Saving the replay…")
    if match.saved.phrase:
        return printable(say(match.saved.phrase))
    path = printable(match.saved.path or "")
    if path.startswith("replays/"):
        return tr("Replay saved on the server as {path}", path=path)
    return tr("Replay saved as {path}", path=path)
