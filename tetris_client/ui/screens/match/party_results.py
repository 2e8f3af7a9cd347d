"""The results of a climb or a boss. Only a podium and a player's own place are ever ranked."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Final

from tetris_client.net.client_match import ClientMatch
from tetris_client.settings import palette
from tetris_client.settings.palette import GOLD, GOOD, MUTED, TEXT
from tetris_client.ui.boards.party.boss_picture import draw_boss
from tetris_client.ui.boards.party.climb import team_heights
from tetris_client.ui.kit.canvas import BODY, LARGE, SMALL, Rect
from tetris_client.ui.kit.widgets import Widgets
from tetris_client.ui.screens.match.result_report import (
    ResultReport,
    ResultText,
    colour_of,
    podium_of,
)
from tetris_client.ui.screens.podium import draw_podium
from tetris_core.engine.awards import Award
from tetris_core.engine.boss import FULL
from tetris_core.engine.bosses import BOSS_COUNT
from tetris_core.protocol.events import Climbs, End
from tetris_core.scenery import zone_at
from tetris_core.translation import tr
from tetris_core.words.grammar import ordinal
from tetris_core.words.party import (
    AWARD_DETAILS,
    AWARD_TITLES,
    BOSS_NAMES,
    METRES,
    NEXT_BOSS,
    TOGETHER,
    YOUR_BEST,
    ZONE_NAMES,
)
from tetris_core.words.rooms import dotted, verdict

_PANEL: Final = (*palette.PANEL, 0.92)
_OWN_HEIGHT: Final = 100
_AWARD_HEIGHT: Final = 52
_MOST_IN_ONE_COLUMN: Final = 5
_LEAST_FOR_DETAIL: Final = 36
_LEAST_AWARD_HEIGHT: Final = 16


@dataclass(frozen=True, slots=True)
class PartyResults:
    match: ClientMatch
    end: End
    own: Mapping[int, Climbs | None]
    """By each seat that is played at this machine: its player's earlier climbs."""

    @property
    def _is_boss(self) -> bool:
        return bool(self.match.setup.party and self.match.setup.party.boss)

    def report(self) -> ResultReport:
        """Only its title, remark and footnote are filled in."""
        match, result = self.match, self.end.result
        said = verdict(match.setup, result, match.names)
        if self._is_boss:
            celebrates = bool(result.winners)
            title, remark = ResultText(said, GOLD if celebrates else TEXT), self._own_award()
            return ResultReport(title, remark, celebrates, [], ResultText(""))
        total = TOGETHER(height=sum(standing.height for standing in result.standings))
        said = said if match.setup.seats > 1 or result.stopped else ""
        if len(self.own) != 1:
            title = ResultText(said or total, GOLD)
            remark = ResultText(total if said else "")
            return ResultReport(title, remark, not result.stopped, [], ResultText(""))
        (seat,) = self.own
        height, climbs = result.standings[seat].height, self.own[seat]
        title = ResultText(METRES(height=height), GOLD)
        has_won = seat in result.winners and height > 0
        celebrates = has_won or (not result.stopped and height > (climbs.best if climbs else 0))
        footnote = ResultText(dotted(said, total if said else ""))
        return ResultReport(title, self._against_best(seat), celebrates, [], footnote)

    def _own_award(self) -> ResultText:
        awards = [award for award in self.end.awards if [award.seat] == list(self.own)]
        words = (dotted(AWARD_TITLES[it.kind](), _detail(it)) for it in awards)
        return ResultText(next(words, ""), palette.ACCENT)

    def _against_best(self, seat: int) -> ResultText:
        height, climbs = self.end.result.standings[seat].height, self.own[seat]
        if climbs and height > climbs.best:
            return ResultText(AWARD_DETAILS["improved"](value=height - climbs.best), GOOD)
        zone = ZONE_NAMES[zone_at(height)]()
        return ResultText(dotted(zone, YOUR_BEST(best=climbs.best) if climbs else ""))

    def draw(self, ui: Widgets, area: Rect, age: float) -> None:
        if self.own and not self._is_boss:
            cards = area.foot(_OWN_HEIGHT).columns(len(self.own))
            for seat, card in zip(self.own, cards, strict=True):
                self._draw_own(ui, card, seat)
            area = area._replace(height=area.height - _OWN_HEIGHT - 12)
        left = area
        if self.end.awards:
            left = area._replace(width=area.width * (0.3 if self._is_boss else 0.5))
            self._draw_awards(
                ui, area._replace(x=left.right + 24, width=area.width - left.width - 24)
            )
        if self._is_boss:
            self._draw_boss(ui, left)
        else:
            self._draw_podium(ui, left.inset(0, max(0, left.height - 340) / 2), age)

    def _draw_podium(self, ui: Widgets, area: Rect, age: float) -> None:
        setup, result = self.match.setup, self.end.result
        heights = team_heights(setup, enumerate(it.height for it in result.standings))
        steps = [
            step._replace(detail=METRES(height=heights[side]))
            for side, step in podium_of(self.match, result, self.own).items()
        ]
        if steps:
            draw_podium(ui, area, steps, {}, age)

    def _draw_own(self, ui: Widgets, card: Rect, seat: int) -> None:
        canvas, result, climbs = ui.canvas, self.end.result, self.own[seat]
        standing, inner = result.standings[seat], card.inset(16, 12)
        canvas.box(card, _PANEL, 16)
        if climbs and inner.width > 400:
            chart = inner._replace(x=inner.right - inner.width * 0.4, width=inner.width * 0.4)
            _draw_climbs(ui, chart, (*climbs.recent, standing.height))
            inner = inner._replace(width=inner.width - chart.width - 12)
        name, fit = self.match.names[seat], inner.width
        ui.player(
            name, inner.x, inner.y + 13, LARGE, colour_of(self.match, seat, self.own), fit=fit
        )
        has_place = len(result.standings) > 1 and not result.stopped
        figures = dotted(METRES(height=standing.height), ordinal(standing.place) * has_place)
        canvas.text(figures, inner.x, inner.y + 43, LARGE, GOLD, bold=True, fit=fit)
        remark = self._against_best(seat)
        if len(self.own) == 1:  # The heading has said that already.
            remark = ResultText(AWARD_DETAILS["rows"](value=standing.lines), MUTED)
        canvas.text(remark.text, inner.x, inner.y + 67, BODY, remark.colour, fit=fit, shrink=True)

    def _draw_boss(self, ui: Widgets, area: Rect) -> None:
        match, is_beaten = self.match, bool(self.end.result.winners)
        area = area.inset(max(0, area.width - 280) / 2, 0)
        picture = Rect(area.x, area.y + 20, area.width, 210)
        draw_boss(ui.canvas, picture, match.setup.boss, "beaten" if is_beaten else "awake")
        if is_beaten:
            number = (match.setup.boss + 1) % BOSS_COUNT
            draw_boss(ui.canvas, Rect(area.x, picture.bottom + 66, area.width, 90), number)
            words, y = NEXT_BOSS(boss=BOSS_NAMES[number]()), picture.bottom + 44
        else:
            left = match.boss.bar / FULL if match.boss else 1
            ui.bar(Rect(area.x, picture.bottom + 24, area.width, 16), left, palette.DANGER)
            words = tr("Health left: {percent}%", percent=math.ceil(100 * left))
            y = picture.bottom + 64
        ui.canvas.text(
            words, area.centre_x, y, LARGE, bold=True, align="center", fit=area.width, shrink=True
        )

    def _draw_awards(self, ui: Widgets, area: Rect) -> None:
        """The players here come first. Past a few dozen, there is room only for the titles."""
        canvas, awards = ui.canvas, sorted(self.end.awards, key=lambda it: it.seat not in self.own)
        room = area.height - 16
        columns = min(3, math.ceil(len(awards) / int(room / _LEAST_FOR_DETAIL)))
        columns = max(columns, 1 + (len(awards) > _MOST_IN_ONE_COLUMN))
        columns = max(columns, math.ceil(len(awards) / int(room / _LEAST_AWARD_HEIGHT)))
        rows = math.ceil(len(awards) / columns)
        step = min(_AWARD_HEIGHT, room / rows)
        panel = area.inset(0, (room - step * rows) / 2)
        canvas.box(panel, _PANEL, 16)
        strips = panel.inset(14, 8).columns(columns, gap=8)
        for number, award in enumerate(awards):
            strip, name = strips[number // rows], self.match.names[award.seat]
            y, side = strip.y + step * (number % rows + 0.5), min(36, step * 0.8)
            ui.badge(name, strip.x + side / 2, y, side)
            x, fit = strip.x + side + 6, strip.width - side - 6
            title, colour = AWARD_TITLES[award.kind](), colour_of(self.match, award.seat, self.own)
            size = BODY if columns <= 2 else SMALL
            if step >= _LEAST_FOR_DETAIL:
                canvas.text(_detail(award), x, y + 9, SMALL, MUTED, fit=fit)
                y -= 8
            most = max(fit / 2, fit - canvas.text_width(title, size, True) - 6)
            taken = canvas.text(name, x, y, size, colour, bold=True, fit=most) + 6
            canvas.text(title, x + taken, y, size, GOLD, bold=True, fit=fit - taken)


def _detail(award: Award) -> str:
    return AWARD_DETAILS[award.kind](value=award.value)


def _draw_climbs(ui: Widgets, area: Rect, heights: Sequence[int]) -> None:
    """A bar for each, oldest first. The last is this one."""
    across, tallest = min(44, area.width / len(heights)), max(1, *heights)
    for ago, height in enumerate(reversed(heights)):
        rise, x = max(3, (area.height - 16) * height / tallest), area.right - across * (ago + 1)
        colour = palette.mixed(palette.ACCENT, palette.PANEL, 0.4) if ago else GOLD
        ui.canvas.box(Rect(x + 2, area.bottom - rise, across - 4, rise), colour, 4)
        if ui.canvas.text_width(str(height), SMALL) < across:
            y = area.bottom - rise - 9
            ui.canvas.text(str(height), x + across / 2, y, SMALL, MUTED, align="center")
