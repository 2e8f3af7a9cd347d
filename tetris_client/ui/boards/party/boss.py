"""A boss beside the boards: its health, its warnings, and how it takes a hit."""

import math
from typing import Final, NamedTuple

from tetris_client.settings import palette
from tetris_client.settings.palette import Sky
from tetris_client.ui.boards.call_outs import pop
from tetris_client.ui.boards.party.boss_picture import Pose, draw_boss
from tetris_client.ui.boards.party.stage import Banner, Moment, is_strip
from tetris_client.ui.kit.canvas import BODY, FIGURE, LARGE, SMALL, TITLE, Canvas, Rect
from tetris_client.ui.kit.widgets import Widgets
from tetris_core.engine.boss import FULL, BossView
from tetris_core.engine.units import TICKS_PER_SECOND
from tetris_core.words.party import ATTACK_WARNINGS, BLOCKED, BOSS_NAMES, CLEAR_TO_BLOCK

BOSS_SKY: Final[Sky] = ((62, 24, 64), (16, 14, 28))

_HEADING: Final = 54
_WARNING: Final = 72
_HIT_SECONDS: Final = 1.2
_WINCE_SECONDS: Final = 0.22
_WINCE_EVERY: Final = 0.9
"""A class hits several times a second, and a boss that winced at each would never look up."""
_STRIKE_SECONDS: Final = 0.5
_BLOCKED_TICKS: Final = TICKS_PER_SECOND
"""How long after a strike those who blocked it are still told so."""
_HIT_PLACES: Final = ((0, 0.3), (1, 0.55), (0, 0.8), (1, 0.2), (0, 0.55), (1, 0.85))
"""Which side of the boss, and how far down."""
_COUNTED_SECONDS: Final = 3


class _Hit(NamedTuple):
    at: float
    seat: int
    damage: int


class BossStage:
    def __init__(self, moment: Moment) -> None:
        self._moment = moment
        self._hits: dict[int, _Hit] = {}
        """By its place in `_HIT_PLACES`."""
        self._winced_at = self._struck_at = -math.inf

    @property
    def _boss(self) -> BossView:
        return self._moment.boss or BossView(FULL)

    @property
    def _count(self) -> int:
        """The seconds until it strikes, or 0 if it has announced nothing."""
        ticks = self._boss.strikes_at - self._moment.tick
        return max(1, math.ceil(ticks / TICKS_PER_SECOND)) if self._boss.attack else 0

    def update(self, moment: Moment) -> list[str]:
        before, was, count = self._moment, self._boss, self._count
        self._moment = moment
        self._note_hits(before)
        boss, sounds = self._boss, []
        blocked = set(boss.blockers).intersection(moment.followed)
        if before.boss is None:
            return []
        if boss.attack and not was.attack:
            sounds.append("warning")
        elif was.attack and not boss.attack and boss.bar:
            self._struck_at = moment.now
            sounds.append("strike")
        elif count > self._count > 0 and self._count <= _COUNTED_SECONDS:
            sounds += ["count"] * (len(blocked) < len(moment.followed))
        earlier = was.blockers if was.strikes_at == boss.strikes_at else ()
        return sounds + ["block"] * bool(blocked.difference(earlier))

    def _note_hits(self, before: Moment) -> None:
        moment, now = self._moment, self._moment.now
        self._hits = {place: it for place, it in self._hits.items() if now - it.at < _HIT_SECONDS}
        for seat, height in moment.heights.items():
            if (damage := height - before.heights.get(seat, height)) <= 0:
                continue
            if now - self._winced_at > _WINCE_EVERY:
                self._winced_at = now
            free = (place for place in range(len(_HIT_PLACES)) if place not in self._hits)
            # When every place is taken, a hit of one's own still shows.
            if (place := next(free, 0 if seat in moment.followed else None)) is not None:
                self._hits[place] = _Hit(now, seat, damage)

    def sky(self, still: bool) -> Sky:
        return BOSS_SKY

    def banner(self, seat: int) -> Banner | None:
        boss = self._boss
        if seat in boss.blockers:
            is_recent = boss.attack or self._moment.tick < boss.strikes_at + _BLOCKED_TICKS
            return Banner(BLOCKED(), palette.GOOD) if is_recent and boss.bar else None
        if boss.attack and seat in self._moment.followed:
            return Banner(f"{self._count} · {CLEAR_TO_BLOCK()}", palette.WARNING)
        return None

    def draw(self, ui: Widgets, area: Rect, still: bool) -> None:
        canvas, boss, number = ui.canvas, self._boss, self._moment.setup.boss
        arena = Rect(area.x, area.y + _HEADING, area.width, area.height - _HEADING - _WARNING)
        if is_strip(area):
            arena, area = area.columns(2)
        canvas.text(BOSS_NAMES[number](), area.x, area.y + 12, FIGURE, bold=True, fit=area.width)
        ui.bar(Rect(area.x, area.y + 30, area.width, 16), boss.bar / FULL, palette.DANGER)
        height = min(arena.height - 24, arena.width * 0.5)
        body = Rect(arena.centre_x, arena.centre_y, 0, 0).inset(-0.65 * height, -height / 2)
        if boss.attack:
            canvas.box(body.inset(height / 3), palette.DANGER, height, alpha=0.6, blur=height / 1.8)
        moved, pose = self._posed(body, still)
        draw_boss(canvas, moved, number, pose)
        self._draw_hits(canvas, arena, body, still)
        self._draw_warning(canvas, area.foot(_WARNING))

    def _posed(self, body: Rect, still: bool) -> tuple[Rect, Pose]:
        """It bobs ever faster as it weakens, trembles as it winds up, and leaps as it strikes."""
        boss, now, step = self._boss, self._moment.now, body.height / 30
        if still or not boss.bar:
            return body, "awake" if boss.bar else "beaten"
        seconds = self._moment.tick / TICKS_PER_SECOND
        x, y = 0.0, step * math.sin(seconds * (5 if 2 * boss.bar < FULL else 2.5))
        if boss.attack:
            x = step * math.sin(seconds * 22) / self._count
        if (age := (now - self._struck_at) / _STRIKE_SECONDS) < 1:
            body = body.inset(-4 * step * math.sin(math.pi * age))
        is_wincing = now - self._winced_at < _WINCE_SECONDS
        body = body._replace(x=body.x + x + step * is_wincing, y=body.y + y)
        return body, "wincing" if is_wincing else "awake"

    def _draw_hits(self, canvas: Canvas, arena: Rect, body: Rect, still: bool) -> None:
        moment, fit = self._moment, body.x - arena.x
        for place, (at, seat, damage) in self._hits.items():
            side, down = _HIT_PLACES[place]
            age = 0 if still else (moment.now - at) / _HIT_SECONDS
            x = body.right + fit / 2 if side else body.x - fit / 2
            y, alpha = arena.y + arena.height * down - 14 * age, min(1, 3 - 3 * age)
            colour = palette.GOLD if seat in moment.followed else palette.TEXT
            canvas.text(
                f"−{damage}", x, y - 10, FIGURE, colour, bold=True, align="center", alpha=alpha,
                zoom=1 if still else pop(moment.now - at),
            )  # fmt: skip
            name = moment.names[seat]
            canvas.text(name, x, y + 10, SMALL, colour, align="center", fit=fit, alpha=alpha)

    def _draw_warning(self, canvas: Canvas, row: Rect) -> None:
        boss, followed = self._boss, self._moment.followed
        if boss.attack is None:
            return
        is_safe = bool(followed) and set(followed) <= set(boss.blockers)
        colour = palette.GOOD if is_safe else palette.WARNING
        canvas.box(row.inset(0, 4), palette.DARK_GLASS, 14, border=colour, thickness=2)
        canvas.text(
            str(self._count), row.x + 32, row.centre_y, TITLE, colour, bold=True, align="center"
        )
        x, y, fit = row.x + 60, row.centre_y, row.width - 70
        warning = ATTACK_WARNINGS[boss.attack]()
        canvas.text(warning, x, y - 12, LARGE, bold=True, fit=fit, shrink=True)
        advice = BLOCKED() if is_safe else CLEAR_TO_BLOCK()
        canvas.text(advice, x, y + 12, BODY, colour, bold=True, fit=fit, shrink=True)
