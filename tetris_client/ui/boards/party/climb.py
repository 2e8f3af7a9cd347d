"""A climb beside the boards: the player's height, the mountain, and a ladder of neighbours."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from statistics import fmean
from typing import Final

from tetris_client.settings import palette
from tetris_client.settings.palette import TEAM_COLOURS, Sky
from tetris_client.ui.boards.party.mountain import altitude, draw_mountain, sky_of
from tetris_client.ui.boards.party.stage import Banner, Moment, is_strip
from tetris_client.ui.kit.canvas import BODY, FIGURE, HEADLINE, LARGE, TITLE, Rect
from tetris_client.ui.kit.widgets import Widgets
from tetris_core.engine.awards import PODIUM
from tetris_core.engine.setup import Setup
from tetris_core.scenery import zone_at
from tetris_core.words.party import METRES, NEW_ZONE, TOGETHER, ZONE_NAMES
from tetris_core.words.rooms import TEAM_NAMES

_NEWS_SECONDS: Final = 2.5
_SKY_SECONDS: Final = 1.5
_CLIMB_RATE: Final = 5
"""How quickly a badge closes on its true height, a second."""
_HEADING: Final = 66
_STRIP_COLUMNS: Final = 4
_RUNG: Final = 36
_LEAST_FOR_MOUNTAIN: Final = 340


def nearest(heights: Mapping[int, int], seats: Sequence[int], count: int) -> list[int]:
    """These seats and those nearest to them in height, `count` in all. With none, the highest."""
    own = [heights.get(seat, 0) for seat in seats] or [max(heights.values(), default=0)]

    def distance(seat: int) -> tuple[bool, int]:
        return seat not in seats, min(abs(heights[seat] - height) for height in own)

    return sorted(heights, key=distance)[:count]


def team_heights(setup: Setup, heights: Iterable[tuple[int, int]]) -> dict[int, int]:
    """The mean of each team, from pairs of a seat and its height."""
    teams: dict[int, list[int]] = {}
    for seat, height in heights:
        teams.setdefault(setup.side_of(seat), []).append(height)
    return {team: round(fmean(each)) for team, each in sorted(teams.items())}


class ClimbStage:
    def __init__(self, moment: Moment) -> None:
        self._moment = moment
        self._altitudes: dict[int, float] = {}
        """As they are drawn, a little behind the true ones."""
        self._zones: dict[int, tuple[int, float]] = {}
        """Of each followed seat: its highest zone, and when it got there."""
        self._sky: tuple[int, int, float] | None = None
        """The last zone whose sky showed, the present one, and when it changed."""

    def update(self, moment: Moment) -> list[str]:
        pull = 1 - math.exp(-_CLIMB_RATE * max(0, moment.now - self._moment.now))
        self._moment, before, self._altitudes = moment, self._altitudes, {}
        for seat, height in moment.heights.items():
            goal = altitude(height)
            gap = goal - before.get(seat, goal)
            self._altitudes[seat] = goal - gap * (1 - pull) * (abs(gap) > 0.01)
        sounds = []
        for seat in moment.heights.keys() & moment.followed:
            zone = zone_at(moment.heights[seat])
            if zone > self._zones.setdefault(seat, (zone, -math.inf))[0]:
                self._zones[seat] = zone, moment.now
                sounds.append("zone")
        leaders = moment.followed or moment.heights
        zone = zone_at(max((moment.heights.get(seat, 0) for seat in leaders), default=0))
        if self._sky is None or zone != self._sky[1]:
            self._sky = self._sky[1] if self._sky else zone, zone, moment.now
        return sounds

    def sky(self, still: bool) -> Sky:
        old, new, since = self._sky or (0, 0, 0)
        share = 1 if still else min(1, (self._moment.now - since) / _SKY_SECONDS)
        (top, bottom), (new_top, new_bottom) = sky_of(old), sky_of(new)
        return palette.mixed(top, new_top, share), palette.mixed(bottom, new_bottom, share)

    def banner(self, seat: int) -> Banner | None:
        zone, since = self._zones.get(seat, (0, -math.inf))
        is_news = self._moment.now - since < _NEWS_SECONDS
        return Banner(NEW_ZONE(zone=ZONE_NAMES[zone]()), palette.GOLD) if is_news else None

    def draw(self, ui: Widgets, area: Rect, still: bool) -> None:
        moment = self._moment
        self._draw_heading(ui, area._replace(height=_HEADING))
        ladder = area.foot(area.height - _HEADING)
        if area.width >= _LEAST_FOR_MOUNTAIN and not is_strip(area):
            width = min(250, area.width * 0.42)
            mountain = ladder._replace(width=area.width - width - 12)
            ladder = ladder._replace(x=area.right - width, width=width)
            exact = {seat: altitude(height) for seat, height in moment.heights.items()}
            altitudes = exact if still else self._altitudes
            draw_mountain(ui, mountain, moment.names, altitudes, moment.followed)
        self._draw_ladder(ui, ladder, _STRIP_COLUMNS if is_strip(area) else 1)

    def _draw_heading(self, ui: Widgets, row: Rect) -> None:
        canvas, moment, y = ui.canvas, self._moment, row.y + 28
        if len(moment.followed) != 1:
            total = TOGETHER(height=sum(moment.heights.values()))
            canvas.text(total, row.x, y, HEADLINE, bold=True, fit=row.width, shrink=True)
            return
        height = moment.heights.get(moment.followed[0], 0)
        taken = canvas.text(METRES(height=height), row.x, y, TITLE, palette.GOLD, bold=True)
        taken = max(170, taken + 16)
        rest = Rect(row.x + taken, y + 12, row.width - taken, 8)
        canvas.text(
            ZONE_NAMES[zone_at(height)](), rest.x, y - 8, FIGURE, bold=True, fit=rest.width,
            shrink=True,
        )  # fmt: skip
        ui.bar(rest, altitude(height) % 1, palette.GOLD)

    def _draw_ladder(self, ui: Widgets, area: Rect, columns: int) -> None:
        """It has no places. Those who only watch see the upper half, and so never who is last."""
        canvas, (setup, names, heights, followed, *_) = ui.canvas, self._moment
        teams = team_heights(setup, heights.items()) if setup.teams else {}
        room = max(len(followed), columns * int((area.height - 8) / _RUNG) - len(teams))
        if not followed:
            room = min(room, max(PODIUM, len(heights) // 2))
        seats = sorted(nearest(heights, followed, room), key=lambda it: (-heights[it], it))
        rows = math.ceil((len(teams) + len(seats)) / columns)
        panel = area._replace(height=_RUNG * rows + 8)
        canvas.box(panel, palette.DARK_GLASS, 14)
        strips = panel.inset(10, 4).columns(columns, gap=24)
        rungs = (rung for strip in strips for rung in islice(strip.rows(_RUNG, 0), rows))
        for (team, height), rung in zip(teams.items(), rungs, strict=False):
            colour = palette.for_text(TEAM_COLOURS[team])
            fit = rung.width - _draw_height(ui, rung, height, colour)
            canvas.text(
                TEAM_NAMES[team](), rung.x, rung.centre_y, LARGE, colour, bold=True, fit=fit
            )
        for seat, rung in zip(seats, rungs, strict=False):
            colour = palette.for_text(TEAM_COLOURS[setup.teams[seat]]) if teams else palette.TEXT
            if seat in followed:
                canvas.box(rung.inset(-6, 1), palette.RAISED_GLASS, 10, border=palette.GOLD)
            fit = rung.width - _draw_height(ui, rung, heights[seat], palette.TEXT)
            ui.player(names[seat], rung.x, rung.centre_y, BODY, colour, fit=fit)


def _draw_height(ui: Widgets, rung: Rect, height: int, colour: palette.Colour) -> float:
    """Returns the room that it takes."""
    text = METRES(height=height)
    return 6 + ui.canvas.text(text, rung.right, rung.centre_y, BODY, colour, align="right")
