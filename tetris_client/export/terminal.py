"""Boards drawn side by side in a terminal. Two of them fit in 80 columns by 24 lines."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import Final, NamedTuple

from rich.color import Color
from rich.columns import Columns
from rich.console import Console, ConsoleOptions, RenderResult
from rich.style import Style
from rich.text import Text

from tetris_client.settings import palette
from tetris_client.settings.palette import PALETTES, Colour, Palette
from tetris_core.engine.modes import Party
from tetris_core.engine.rotation import SRS
from tetris_core.engine.units import COLUMNS, VISIBLE_ROWS
from tetris_core.engine.view import BoardView
from tetris_core.engine.well import EMPTY
from tetris_core.protocol.names import printable

_ROWS_ABOVE_RIM: Final = 2
_PANEL_WIDTH: Final = 14
_PREVIEWS_SHOWN: Final = 3


class _Glyphs(NamedTuple):
    """A cell is two characters wide, to be about square. All can be read without colour."""

    cell: str
    wall: str
    meter: str
    floor: str
    corners: tuple[str, str]


_UNICODE: Final = _Glyphs("██", "│", "┃", "─", ("└", "┘"))
_ASCII: Final = _Glyphs("[]", "|", "!", "-", ("+", "+"))


@cache
def _ink(colour: Colour) -> Style:
    return Style(color=Color.from_rgb(*colour))


@dataclass(frozen=True, slots=True)
class Boards:
    """Something for rich to print. Boards that do not fit across go on below."""

    views: Sequence[BoardView]
    names: Sequence[str]
    colours: Palette = PALETTES["standard"]
    party: Party | None = None

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        painter = _Painter(self.colours, _ASCII if options.ascii_only else _UNICODE, self.party)
        boards = [painter.board(*pair) for pair in zip(self.views, self.names, strict=True)]
        yield Columns(boards, padding=(0, 2, 1, 0))


@dataclass(frozen=True, slots=True)
class _Painter:
    colours: Palette
    glyphs: _Glyphs
    party: Party | None

    def board(self, view: BoardView, name: str) -> Text:
        well = [*self._well(view), self._floor(name)]
        panel = self._panel(view)
        panel += [Text() for _ in range(len(well) - len(panel))]
        for line in panel:
            line.truncate(_PANEL_WIDTH, overflow="crop", pad=True)
        lines = [Text.assemble(left, " ", right) for left, right in zip(well, panel, strict=True)]
        return Text("\n", no_wrap=True, overflow="crop").join(lines)

    def _well(self, view: BoardView) -> list[Text]:
        """The left wall doubles as the meter of waiting garbage."""
        piece, glyphs = view.status.piece, self.glyphs
        falling = dict.fromkeys(piece.cells, piece.kind) if piece else {}
        waiting = sum(rows for rows, _ in view.status.garbage)
        lines = []
        rows = view.well.rows(VISIBLE_ROWS + _ROWS_ABOVE_RIM)
        for row, letters in enumerate(rows, -_ROWS_ABOVE_RIM):
            wall = (glyphs.wall if row >= 0 else " ", _ink(palette.MUTED))
            warned = row >= max(0, VISIBLE_ROWS - waiting)
            shown = [falling.get((row, column), letter) for column, letter in enumerate(letters)]
            cells = self._cells(shown, " ." if row >= 0 else "  ")
            left = (glyphs.meter, _ink(palette.DANGER)) if warned else wall
            lines.append(Text.assemble(left, *cells, wall))
        return lines

    def _cells(self, letters: list[str], empty: str) -> Iterator[tuple[str, Style]]:
        """Like cells go in one run, which spares the terminal most of its changes of colour."""
        for letter, run in groupby(letters):
            glyph, style = self._cell(letter, empty)
            yield glyph * len(list(run)), style

    def _cell(self, letter: str, empty: str) -> tuple[str, Style]:
        if letter == EMPTY:
            return empty, _ink(palette.LINE)
        ink = _ink(self.colours.cells[letter])
        if self.colours.patterns:
            return letter * 2, ink + Style(reverse=True)
        return self.glyphs.cell, ink

    def _floor(self, name: str) -> Text:
        label = Text(printable(name), Style(bold=True))
        label.truncate(2 * COLUMNS - 2, overflow="crop")
        spare = 2 * COLUMNS - 2 - label.cell_len
        (left, right), floor = self.glyphs.corners, self.glyphs.floor
        muted = _ink(palette.MUTED)
        return Text.assemble(
            (f"{left}{floor * (spare // 2)} ", muted),
            label,
            (f" {floor * (spare - spare // 2)}{right}", muted),
        )

    def _panel(self, view: BoardView) -> list[Text]:
        status, muted = view.status, _ink(palette.MUTED)
        lines = [Text(), Text(), Text("next", muted)]
        for kind in status.previews[:_PREVIEWS_SHOWN]:
            lines += [*self._piece(kind), Text()]
        if status.hold:
            lines += [Text("hold", muted), *self._piece(status.hold)]
        lines += [Text() for _ in range(VISIBLE_ROWS - 3 - len(lines))]
        figures = {
            "score": status.score,
            "lines": status.lines,
            "pieces": status.pieces,
            "attack": view.counts.attack,
        }
        if self.party:
            del figures["score"], figures["attack"]
            figures |= {
                "falls": status.falls,
                "damage" if self.party.boss else "height": status.height,
            }
        for label, figure in figures.items():
            lines.append(Text.assemble((label, muted), f"{figure:>{_PANEL_WIDTH - len(label)}}"))
        if status.outcome:
            colour = palette.GOOD if status.outcome in ("survived", "finished") else palette.DANGER
            lines.append(Text(status.outcome.replace("_", " "), _ink(colour)))
        elif status.back_at:
            lines.append(Text("fell" if view.well.height else "joining", _ink(palette.ACCENT)))
        return lines

    def _piece(self, kind: str) -> list[Text]:
        """Lying flat, in two lines."""
        cells = SRS.pieces[kind].states[0].offsets
        letters = [[kind if (r, c) in cells else EMPTY for c in range(4)] for r in range(2)]
        return [Text.assemble(*self._cells(row, "  ")) for row in letters]
