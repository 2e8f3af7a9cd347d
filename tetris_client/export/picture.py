"""A match as a picture, drawn with Pillow in the game's palette. It needs no display."""

import math
from functools import lru_cache
from typing import BinaryIO, Final

from PIL import Image, ImageDraw

from tetris_client.export.clip import Clip, Progress
from tetris_client.export.lettering import legible, write
from tetris_client.export.party import describe_progress
from tetris_client.settings import palette
from tetris_client.settings.palette import GROUND, MUTED, TEAM_COLOURS, TEXT, Colour
from tetris_core.engine.boss import FULL
from tetris_core.engine.clock_text import clock_text
from tetris_core.engine.match import Match
from tetris_core.engine.positions import drop_distance
from tetris_core.engine.units import COLUMNS, VISIBLE_ROWS
from tetris_core.engine.view import BoardView
from tetris_core.replay import Playback
from tetris_core.replay.history import KNOCKED_OUT
from tetris_core.scenery import BOSS_PICTURES, EYE, PUPIL
from tetris_core.translation import tr
from tetris_core.words.grammar import grouped
from tetris_core.words.party import DAMAGE, FELL, JOINING, METRES, NOT_HERE_YET
from tetris_core.words.replays import mode_text, names_of, result_text

SHADE: Final = 0.27
"""How much darker a cell's lower lip is than its face."""
OUT: Final[Colour] = (72, 77, 94)
"""The cells of a board that is out."""

_ROWS_ABOVE_RIM: Final = 2
_HEADER: Final = 30
_CLIMB_STRIP: Final = 20
_BOSS_STRIP: Final = 66
_BOSS_CELL: Final = 6
_MARGIN: Final = 6
_INSET: Final = 8
_MOST_WITH_PANELS: Final = 4
_PANEL_CELLS: Final = 4
_CROWD_WIDTH: Final = 1200
_CROWD_HEIGHT: Final = 900
_FINER: Final = 4


@lru_cache(maxsize=256)
def _cell(colour: Colour, size: int, ghost: bool = False, mark: str = "") -> Image.Image:
    """Drawn large and reduced, since Pillow does not smooth its shapes."""
    if size < 7:
        return Image.new("RGBA", (size, size), colour)
    large = Image.new("RGBA", (size * _FINER, size * _FINER), (*colour, 0))
    draw, end, radius = ImageDraw.Draw(large), size * _FINER - 1, size * _FINER * 0.13
    if ghost:
        draw.rounded_rectangle((_FINER, _FINER, end, end), radius, None, (*colour, 170), _FINER)
    else:
        lip = palette.mixed(colour, (0, 0, 0), SHADE)
        draw.rounded_rectangle((_FINER, _FINER, end, end), radius, lip)
        draw.rounded_rectangle((_FINER, _FINER, end, end - size // 8 * _FINER), radius, colour)
    cell = large.reduce(_FINER)
    if mark:
        write(cell, mark, size // 2 + 1, size // 2, size * 2 // 3, palette.WELL, "center")
    return cell


class _Tile:
    """Draws one board with its name; and, if there are few, with its pieces and numbers."""

    def __init__(self, clip: Clip, cell: int, panels: bool) -> None:
        self._setup, self._colours = clip.replay.header.setup, clip.colours
        self._rules = self._setup.rule_set
        self._cell, self._panels = cell, panels
        self._side = _PANEL_CELLS * cell if panels else 0
        self._name_size = 14 if cell > 12 else 10
        self._left, self._top = self._side + (_INSET + 16 if panels else 8), _ROWS_ABOVE_RIM * cell
        self._right, self._bottom = self._left + COLUMNS * cell, self._top + VISIBLE_ROWS * cell
        self.size = (self._right + self._side + (18 if panels else 6), self._bottom + 26)
        self._empty = self._draw_empty()

    def _draw_empty(self) -> Image.Image:
        image = Image.new("RGB", self.size, GROUND)
        draw, cell = ImageDraw.Draw(image), self._cell
        left, top, right, bottom = self._left, self._top, self._right, self._bottom
        rim = (left - 3, top - 3, right + 3, bottom + 3)
        draw.rounded_rectangle(rim, cell // 4, palette.WELL, palette.LINE)
        if cell >= 12:
            for x in range(left + cell, right, cell):
                draw.line((x, top, x, bottom), palette.GRID)
            for y in range(top + cell, bottom, cell):
                draw.line((left, y, right, y), palette.GRID)
        if self._panels:
            self._draw_panel(image, tr("NEXT"), right + 9, self._rules.previews)
        if self._panels and self._rules.hold:
            self._draw_panel(image, tr("HOLD"), _INSET, 1)
        return image

    @property
    def _slot(self) -> int:
        """The height for one piece in a panel. The classic ones stand upright."""
        return self._cell * (2 if self._rules.style == "modern" else 4) + 4

    def _draw_panel(self, image: Image.Image, title: str, x: int, slots: int) -> None:
        box = (x, self._top - 3, x + self._side, self._top + 26 + slots * self._slot)
        ImageDraw.Draw(image).rounded_rectangle(box, 6, palette.PANEL)
        write(image, title, x + 8, self._top + 11, 11, MUTED, fit=self._side - 12)

    def draw(self, view: BoardView, name: str, ink: Colour, ready: int) -> Image.Image:
        """`ready` is how many of its waiting attacks are ready to rise."""
        image, status = self._empty.copy(), view.status
        out = status.outcome in KNOCKED_OUT
        for (row, column), letter in view.well.cells():
            self._put(image, row, column, self._sprite(letter, self._cell, grey=out))
        if piece := status.piece:
            if self._panels and self._rules.style == "modern":
                down = drop_distance(view.well, piece)
                ghost = _cell(self._colours.cells[piece.kind], self._cell, ghost=True)
                for row, column in piece.cells:
                    self._put(image, row + down, column, ghost)
            for row, column in piece.cells:
                self._put(image, row, column, self._sprite(piece.kind, self._cell))
        self._draw_meter(image, view, ready)
        middle, fit = (self._left + self._right) // 2, self._right - self._left + 8
        colour = palette.mixed(ink, GROUND, 0.45) if out else ink
        if (party := self._setup.party) and not party.boss:
            name = f"{METRES(height=status.height)} · {name}"
        write(image, name, middle, self._bottom + 15, self._name_size, colour, "center", fit)
        if self._panels:
            self._draw_sides(image, view)
        if status.back_at and not status.outcome:
            self._draw_wait(image, FELL() if view.well.height else JOINING())
        return image

    def draw_absent(self) -> Image.Image:
        """For a latecomer who has yet to join."""
        image = self._empty.copy()
        self._draw_wait(image, NOT_HERE_YET())
        return image

    def _draw_wait(self, image: Image.Image, words: str) -> None:
        x, y, fit = (
            (self._left + self._right) // 2,
            self._top + 8 * self._cell,
            COLUMNS * self._cell,
        )
        image.paste(palette.WELL, (self._left, y - 14, self._right, y + 14))
        write(image, words, x, y, min(12, self._name_size), TEXT, "center", fit)

    def _sprite(self, letter: str, size: int, grey: bool = False) -> Image.Image:
        marked = self._colours.patterns and letter != "X" and size >= 12
        return _cell(OUT if grey else self._colours.cells[letter], size, mark=letter * marked)

    def _put(self, image: Image.Image, row: int, column: int, cell: Image.Image) -> None:
        if row >= -_ROWS_ABOVE_RIM:
            image.paste(
                cell, (self._left + column * cell.width, self._top + row * cell.width), cell
            )

    def _draw_meter(self, image: Image.Image, view: BoardView, ready: int) -> None:
        bottom, right = self._bottom, self._left - (7 if self._panels else 4)
        left = right - (5 if self._panels else 3)
        for number, (rows, _) in enumerate(view.status.garbage):
            top = max(self._top, bottom - rows * self._cell)
            if top + 1 < bottom:
                colour = palette.DANGER if number < ready else palette.WARNING
                image.paste(colour, (left, top + 1, right, bottom))
            bottom = top

    def _draw_sides(self, image: Image.Image, view: BoardView) -> None:
        status = view.status
        for slot, kind in enumerate(status.previews):
            self._draw_piece(image, kind, self._right + 9, slot)
        if status.hold:
            self._draw_piece(image, status.hold, _INSET, 0, grey=status.hold_used)
        figures = [
            (tr("SCORE"), grouped(status.score)),
            (tr("ROWS"), str(status.lines)),
            (tr("PIECES"), str(status.pieces)),
        ]
        if (party := self._setup.party) and party.boss:
            figures.append((DAMAGE().upper(), str(status.height)))
        elif self._setup.battle or party:
            figures.append((tr("ATTACK"), str(view.counts.attack)))
        right = self._side + _INSET
        for number, (caption, figure) in enumerate(figures):
            y = self._bottom - 40 * (len(figures) - number) + 12
            write(image, caption, right, y, 11, MUTED, "right", fit=right)
            write(image, figure, right, y + 17, min(18, 112 // len(figure)), TEXT, "right")

    def _draw_piece(
        self, image: Image.Image, kind: str, x: int, slot: int, grey: bool = False
    ) -> None:
        shape = self._rules.rotation.pieces[kind].states[0]
        size = self._cell * 3 // 4
        cell = self._sprite(kind, size, grey)
        x += (self._side - (shape.right + shape.left + 1) * size) // 2
        y = self._top + 22 + slot * self._slot
        y += (self._slot - (shape.bottom + shape.top + 1) * size) // 2
        for row, column in shape.offsets:
            image.paste(cell, (x + column * size, y + row * size), cell)


class Painter:
    """Draws the frames of one clip. A board is drawn again only when it has changed."""

    def __init__(self, clip: Clip, cell: int) -> None:
        """`cell` is a cell's size in pixels. A crowd's are smaller."""
        self._header, self._seats = clip.replay.header, clip.seats
        count = len(self._seats)
        self._columns = min(count, 2)
        if count > _MOST_WITH_PANELS:
            rows = math.ceil(count / math.sqrt(3.5 * count))
            self._columns = math.ceil(count / rows)
            cell = min(cell, (_CROWD_WIDTH // self._columns - 14) // COLUMNS)
            cell = min(cell, (_CROWD_HEIGHT // rows - 26) // (VISIBLE_ROWS + _ROWS_ABOVE_RIM))
        self._tile = _Tile(clip, cell, panels=count <= _MOST_WITH_PANELS)
        self._names = [
            legible(name, tr("Player {number}", number=seat + 1))
            for seat, name in enumerate(names_of(self._header))
        ]
        teams = self._header.setup.teams
        self._inks = [TEAM_COLOURS[team] for team in teams] or [TEXT] * len(self._names)
        width, height = self._tile.size
        rows = math.ceil(count / self._columns)
        party = self._header.setup.party
        self._colours = clip.colours
        self._top = _HEADER + ((_BOSS_STRIP if party.boss else _CLIMB_STRIP) if party else 0)
        size = (self._columns * width + 2 * _MARGIN, self._top + rows * height + _MARGIN)
        self._image = Image.new("RGB", size, GROUND)
        self._drawn: dict[int, tuple[int, int]] = {}

    def draw(self, playback: Playback) -> Image.Image:
        match, image, (width, height) = playback.match, self._image, self._tile.size
        for place, number in enumerate(self._seats):
            seat = match.seats[number]
            view = BoardView.of(seat)
            ready = sum(ready_at <= match.tick for _, ready_at in view.status.garbage)
            if self._drawn.get(number) != (seat.revision, ready):
                self._drawn[number] = (seat.revision, ready)
                row, column = divmod(place, self._columns)
                if seat.has_played:
                    tile = self._tile.draw(view, self._names[number], self._inks[number], ready)
                else:
                    tile = self._tile.draw_absent()
                image.paste(tile, (_MARGIN + column * width, self._top + row * height))
        image.paste(GROUND, (0, 0, image.width, self._top))
        if match.setup.party:
            self._draw_party(match)
        title, colour = mode_text(self._header.setup), TEXT
        if match.result:
            result = result_text(self._header, match.result, self._names)
            title, colour = tr("{game}: {result}", game=title, result=result), palette.GOLD
        write(image, title, _MARGIN + _INSET, 18, 15, colour, fit=image.width - 90)
        write(image, clock_text(match.tick), image.width - _MARGIN - _INSET, 18, 15, MUTED, "right")
        return image.copy()

    def _draw_party(self, match: Match) -> None:
        """Under the title: how far the room has come, and any boss with its bar."""
        image, left, right = self._image, _MARGIN + _INSET, self._image.width - _MARGIN - _INSET
        if boss := match.boss:
            rows = BOSS_PICTURES[match.setup.boss]
            inks = {**self._colours.cells, EYE: TEXT, PUPIL: palette.WELL}
            for row, letters in enumerate(rows):
                for column, letter in enumerate(letters):
                    if letter in inks:
                        is_grey = boss.beaten and letter not in (EYE, PUPIL)
                        at = left + column * _BOSS_CELL, _HEADER + 2 + row * _BOSS_CELL
                        image.paste(_cell(OUT if is_grey else inks[letter], _BOSS_CELL), at)
            left += (len(rows[0]) + 2) * _BOSS_CELL
            image.paste(palette.LINE, (left, _HEADER + 36, right, _HEADER + 48))
            end = left + math.ceil((right - left) * boss.bar / FULL)
            image.paste(palette.DANGER, (left, _HEADER + 36, end, _HEADER + 48))
        colour = palette.WARNING if boss and boss.attack else MUTED
        y = _HEADER + (20 if boss else 10)
        write(image, describe_progress(match), left, y, 14, colour, fit=right - left)


def write_png(clip: Clip, file: BinaryIO, progress: Progress) -> None:
    """The clip's last moment."""
    playback = Playback(clip.replay)
    playback.run_to(clip.last)
    Painter(clip, cell=24).draw(playback).save(file, "PNG", optimize=True)
