"""A line of text as glyphs from left to right. Lengths are in `EM`ths of the font's size.

The line is split into runs of one direction, script and font. HarfBuzz shapes each run, which
joins Arabic letters and places accents, and the runs are put in the order in which they are seen.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, pairwise
from typing import Final, NamedTuple

import regex
import uharfbuzz as hb

from tetris_client.text.clusters import boundaries
from tetris_client.text.direction import positions
from tetris_client.text.system_fonts import SystemFonts

_FEATURES: Final = {"tnum": True}
"""Digits are all as wide, so that a running clock stands still."""
_NOT_IN_A_LINE: Final = regex.compile(r"[\p{Cc}\p{Cs}\u2028\u2029]")


class Run(NamedTuple):
    start: int
    end: int
    from_left: int
    """The position of its first character, which orders the runs."""
    right_to_left: bool
    font: hb.Font
    script: str


class Glyph(NamedTuple):
    number: int
    """In its run's font."""
    x: int
    y: int
    """Upward from the baseline."""
    character: int
    """The index of the first character that it draws."""
    pen: int
    advance: int


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    runs: list[tuple[Run, list[Glyph]]]
    width: int

    def edges(self) -> list[tuple[float, float]]:
        """For each character, where its cluster begins and where it ends, as it is read."""
        edges, cuts = [(0.0, 0.0)] * len(self.text), boundaries(self.text)
        for run, glyphs in self.runs:
            reach: defaultdict[int, list[int]] = defaultdict(list)
            for glyph in glyphs:
                reach[glyph.character] += (glyph.pen, glyph.pen + glyph.advance)
            # Glyphs are grouped by whole clusters, and a ligature is shared out among its own.
            starts = sorted({run.start, *reach.keys() & set(cuts)})
            for start, end in pairwise([*starts, run.end]):
                xs = [x for index in range(start, end) for x in reach[index]] or [0]
                first, last = (max(xs), min(xs)) if run.right_to_left else (min(xs), max(xs))
                within = [cut for cut in cuts if start <= cut <= end]
                step = (last - first) / (len(within) - 1)
                for n, (cut, next_cut) in enumerate(pairwise(within)):
                    edge = (first + n * step, first + (n + 1) * step)
                    edges[cut:next_cut] = [edge] * (next_cut - cut)
        return edges


def shape(text: str, fonts: SystemFonts) -> Line:
    text = _NOT_IN_A_LINE.sub("\ufffd", text)
    shaped, pen = [], 0
    for run in sorted(_runs(text, fonts), key=lambda run: run.from_left):
        buffer = hb.Buffer()
        # HarfBuzz is given the whole line, since a letter's form depends on its neighbours.
        buffer.add_str(text, run.start, run.end - run.start)
        buffer.direction, buffer.script = "rtl" if run.right_to_left else "ltr", run.script
        hb.shape(run.font, buffer, _FEATURES)
        glyphs = []
        for info, at in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True):
            x, y = pen + at.x_offset, at.y_offset
            glyphs.append(Glyph(info.codepoint, x, y, info.cluster, pen, at.x_advance))
            pen += at.x_advance
        shaped.append((run, glyphs))
    return Line(text, shaped, pen)


def _runs(text: str, fonts: SystemFonts) -> Iterator[Run]:
    if text.isascii():
        yield from [Run(0, len(text), 0, False, fonts.main, "Latn")] * bool(text)
        return
    seen, clusters = positions(text), []
    # Spaces, digits and punctuation have no script, and go with the letters before them.
    script = next(filter(None, map(_script, text)), "Latn")
    for start, end in pairwise(boundaries(text)):
        script = _script(text[start]) or script
        clusters.append(Run(start, end, *seen[start], fonts.font_for(text[start:end]), script))
    for _, alike in groupby(clusters, _run_key):
        first, *rest = alike
        yield first._replace(end=rest[-1].end) if rest else first


def _run_key(cluster: Run) -> tuple[object, ...]:
    """The same for neighbours that are also seen side by side, and can be shaped together."""
    offset = cluster.from_left + (cluster.start if cluster.right_to_left else -cluster.start)
    return offset, cluster.right_to_left, cluster.font, cluster.script


@lru_cache(maxsize=4096)
def _script(character: str) -> str | None:
    buffer = hb.Buffer()
    buffer.add_str(character)
    buffer.guess_segment_properties()
    return buffer.script or None
