"""The timeline: a chart of the followed seat's game, to click and drag."""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from tetris_client.settings import palette
from tetris_client.settings.palette import MUTED, TEXT, Colour
from tetris_client.ui.kit.canvas import BODY, SMALL, Canvas, Rect
from tetris_client.ui.kit.menu import Control
from tetris_client.ui.kit.widgets import Widgets
from tetris_client.ui.replays.coach import Coach
from tetris_client.ui.replays.coach_panels import GRADE_COLOURS
from tetris_client.ui.replays.playback_controls import PlaybackControls
from tetris_core.engine.clock_text import clock_text
from tetris_core.engine.units import VISIBLE_ROWS
from tetris_core.replay.history import History
from tetris_core.translation import tr, tr_context, tr_plural

_FAULT: Final = palette.VIOLET
_FAULT_TEXT: Final = palette.mixed(_FAULT, TEXT, 0.4)
_STACK: Final = palette.mixed(palette.ACCENT, palette.PANEL, 0.62)
_SLICE: Final = 3
"""The width of the chart that one bar stands for."""
_LANE: Final = 12
_LEAST_ATTACK_SCALE: Final = 6


class _Shape(NamedTuple):
    rect: Rect
    colour: Colour
    radius: float = 0


# Each kind of mark has a shape of its own, so that none depends on its colour.
def _big_clear(x: float, y: float) -> _Shape:
    return _Shape(Rect(x - 3, y - 3, 6, 6), palette.GOLD, 3)


def _garbage(x: float, y: float) -> _Shape:
    return _Shape(Rect(x - 2.5, y - 1.5, 5, 3), palette.DANGER)


def _fault(x: float, y: float) -> _Shape:
    return _Shape(Rect(x - 1, y - 4, 2, 8), _FAULT)


def _knock_out(x: float, y: float) -> _Shape:
    return _Shape(Rect(x - 3, y - 3, 6, 6), TEXT)


def _fall(x: float, y: float) -> _Shape:
    return _Shape(Rect(x - 1.5, y - 5, 3, 12), TEXT, 1.5)


def _pin(x: float, y: float, grade: str) -> tuple[_Shape, _Shape]:
    head, colour = 5 if grade == "blunder" else 3, GRADE_COLOURS[grade]
    needle = _Shape(Rect(x - 0.75, y, 1.5, 13), colour)
    return needle, _Shape(Rect(x - head, y - head, 2 * head, 2 * head), colour, head)


def slices(history: History, ticks: int, count: int) -> list[tuple[int, int]]:
    """For each equal part of a replay: the stack's greatest height, and the attack made."""
    placements, at = history.placements, 0
    height = (placements[0].spawn if placements else history.spawn).well.height
    parts = []
    for number in range(count):
        highest, attack = height, 0
        while at < len(placements) and placements[at].tick * count <= (number + 1) * ticks:
            height = placements[at].height
            highest, attack = max(highest, height), attack + placements[at].lock.attack
            at += 1
        parts.append((highest, attack))
        if any(number * ticks < fall * count <= (number + 1) * ticks for fall in history.falls):
            height = 0
        if history.knocked_out is not None and history.knocked_out * count <= (number + 1) * ticks:
            break
    return parts


class SeekBar:
    def __init__(self, controls: PlaybackControls, coach: Coach) -> None:
        self._controls, self._coach = controls, coach
        self._charted: object = None
        self._shapes: list[_Shape] = []

    def draw(self, ui: Widgets, rect: Rect) -> None:
        canvas, controls = ui.canvas, self._controls
        seek_index, ticks = controls.seek_index, max(1, controls.seek_index.ticks)
        track = Rect(rect.x + 14, rect.y + 27, rect.width - 28, rect.height - 32)
        canvas.box(rect)
        ui.menu.add(
            Control(
                "timeline",
                rect._replace(y=track.y - 6, height=track.height + 11),
                point=lambda x: controls.seek(round((x - track.x) / track.width * ticks)),
                drags=True,
            )
        )
        progress = seek_index.reached * 20 // ticks, len(self._coach.mistakes)
        charted = (track, controls.follow, ticks, progress)
        if charted != self._charted:
            self._charted, self._shapes = charted, list(self._chart(track))
        for shape in self._shapes:
            canvas.box(*shape)
        x = track.x + track.width * controls.tick / ticks
        canvas.box(Rect(x, track.y, track.right - x + 4, track.height), radius=0, alpha=0.35)
        canvas.box(Rect(x - 1, track.y - 3, 2, track.height + 3), TEXT, 0)
        canvas.box(Rect(x - 5, track.bottom - _LANE - 6, 10, 10), TEXT, 5)
        now = clock_text(controls.tick, exact=not controls.playing)
        canvas.text(now, track.x, rect.y + 15, BODY, bold=True)
        after = track.x + canvas.text_width(
            "".join("0" if c.isdigit() else c for c in now), bold=True
        )
        canvas.text(f"/ {clock_text(seek_index.ticks)}", after + 8, rect.y + 15, BODY, MUTED)
        if fault := controls.fault:
            text = tr_plural(
                "Fault {number} of {total}: the {piece} piece took {count} press too many "
                "to reach the outline",
                "Fault {number} of {total}: the {piece} piece took {count} presses too many "
                "to reach the outline",
                fault.faults, number=controls.faults.index(fault) + 1, total=len(controls.faults),
                piece=fault.lock.kind,
            )  # fmt: skip
            canvas.text(
                text, track.right, rect.y + 15, BODY, _FAULT_TEXT, bold=True, align="right",
                fit=track.right - after - 80, shrink=True,
            )  # fmt: skip
        else:
            self._draw_legend(canvas, track.right, rect.y + 14)

    def _chart(self, track: Rect) -> Iterator[_Shape]:
        seek_index, history = self._controls.seek_index, self._controls.history
        ticks, count = max(1, seek_index.ticks), int(track.width / _SLICE)
        floor, tallest = track.bottom - _LANE - 1, track.height - _LANE - 1
        width = track.width / count
        parts = slices(history, ticks, count)[: count * max(1, seek_index.reached) // ticks]
        most = max([_LEAST_ATTACK_SCALE, *(attack for _, attack in parts)])
        for number, (height, attack) in enumerate(parts):
            x = track.x + number * width
            if height:
                bar = tallest * min(1, height / VISIBLE_ROWS)
                yield _Shape(Rect(x, floor - bar, width, bar), _STACK)
            if attack:
                bar = tallest * attack / most
                yield _Shape(Rect(x, floor - bar, width - 1, bar), palette.WARNING)
        yield _Shape(Rect(track.x, floor - 1, track.width, 2), palette.LINE)
        lane, placements = floor + _LANE / 2 + 2, history.placements
        knock_outs = [other.knocked_out for other in seek_index.histories if other.knocked_out]
        if seek_index.replay.header.setup.party:
            knock_outs = []
        for mark, y, moments in (
            (_fault, lane, [it.spawn.tick for it in placements if it.faults]),
            (_garbage, lane, [it.tick for it in history.arrivals]),
            (_big_clear, lane, [it.tick for it in placements if it.is_big_clear]),
            (_knock_out, track.y + 3, knock_outs),
            (_fall, track.y + 5, history.falls),
        ):
            for number in sorted({tick * count // ticks for tick in moments}):
                yield mark(track.x + number * width, y)
        pins = {(it.grade, it.tick * count // ticks) for it in self._coach.mistakes}
        for grade, number in sorted(pins, reverse=True):  # Blunders go on top.
            yield from _pin(track.x + number * width, track.y + 6, grade)

    def _draw_legend(self, canvas: Canvas, right: float, y: float) -> None:
        setup = self._controls.seek_index.replay.header.setup
        legend: list[tuple[str, Sequence[_Shape]]] = [
            (tr("stack height"), [_Shape(Rect(-5, -4, 10, 8), _STACK)]),
            (tr("attack"), [_Shape(Rect(-1, -5, 2, 10), palette.WARNING)]),
            (tr("big clear"), [_big_clear(0, 0)]),
            *[(tr("garbage"), [_garbage(0, 0)])] * (setup.battle or bool(setup.party)),
            (tr("fault"), [_fault(0, 0)]),
        ]
        if setup.party:
            legend.append((tr_context("a noun: a well that filled", "fall"), [_fall(0, 0)]))
        else:
            ending = tr("knock-out") if setup.versus else tr("game over")
            legend.append((ending, [_knock_out(0, 0)]))
        if self._coach.mistakes:
            legend.append((tr("mistake"), _pin(0, -5, "mistake")))
            legend.append((tr("blunder"), _pin(0, -5, "blunder")))
        for label, shapes in reversed(legend):
            right -= canvas.text(label, right, y, SMALL, MUTED, align="right") + 10
            for rect, colour, radius in shapes:
                canvas.box(rect._replace(x=rect.x + right, y=rect.y + y), colour, radius)
            right -= 20
