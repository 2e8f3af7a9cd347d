"""Free play: a board whose cells, pieces and garbage the player sets."""

from random import Random
from typing import Final

from tetris_core.engine.game import Game
from tetris_core.engine.game_state import Arrangement
from tetris_core.engine.pieces import Coord
from tetris_core.engine.seat import Seat
from tetris_core.engine.units import COLUMNS
from tetris_core.engine.well import EMPTY, Well
from tetris_core.practice.exercise import (
    PIECES_LABEL,
    Exercise,
    Figure,
    PracticeError,
    Remark,
    UndoStep,
    new_game,
)
from tetris_core.practice.fumen import Fumen, FumenError, read_fumen
from tetris_core.practice.painting import AUTOMATIC, Stroke
from tetris_core.practice.typed_queue import parse_queue
from tetris_core.practice.undo_history import UndoHistory
from tetris_core.replay.practice_board import PracticeBoard
from tetris_core.replay.take_over import RecordedSeat
from tetris_core.search.placements import Target, targets
from tetris_core.translation import phrase

MOST_WAITING_ROWS: Final = 40

_GAME_OVER: Final = phrase("practice_over", "The game is over: undo, or try again.")
_LABELS: Final = (PIECES_LABEL, phrase("figure_rows", "Rows"), phrase("figure_attack", "Attack"))
"""Of the figures, in the order of `_totals`."""


class FreePlay(Exercise):
    """Each change is a step that can be undone, and makes the board that another try begins on."""

    instructions = phrase(
        "free_play_instructions", "Drag on the board to paint it. The right button erases."
    )

    def __init__(
        self, board: PracticeBoard, now: float, random: Random, better: Target | None = None
    ) -> None:
        """`better` is the hint for the first piece, in place of the built-in player's."""
        board.gravity = board.seat.game.mode.gravity
        super().__init__(board, now, random)
        self.brush = AUTOMATIC
        self._better = better and (self.game.arrangement(), better)
        self._stroke: Stroke | None = None
        self._stroke_recorded = False

    @classmethod
    def empty(cls, rules: str, now: float, random: Random) -> "FreePlay":
        """With no gravity, and new pieces on each try."""
        play = cls(PracticeBoard.of(new_game(rules, random)), now, random)
        play.set_gravity(False)
        play._history = UndoHistory(play._history.current._replace(start=None))
        return play

    @property
    def taken_over(self) -> bool:
        return isinstance(self.practice_board, RecordedSeat)

    def figures(self) -> list[Figure]:
        """Of this try alone."""
        seat, start = self.practice_board.seat, self._history.current.start
        now, then = _totals(seat), _totals(start) if start else (0, 0, 0)
        return [Figure(label, str(a - b)) for label, a, b in zip(_LABELS, now, then, strict=True)]

    # Changing the board

    def begin_stroke(self, cell: Coord, erase: bool = False) -> None:
        self._stroke = Stroke(self.game.well, cell, EMPTY if erase else self.brush)
        self._stroke_recorded = False
        self.continue_stroke(cell)

    def continue_stroke(self, cell: Coord) -> None:
        """A whole stroke is one step. Anything else that changes the board ends it."""
        stroke = self._stroke
        if stroke is None:
            return
        well = stroke.reach(cell)
        if well != self.game.well:
            self._stroke = None
            seat = self._rearranged(self.game.arrangement()._replace(well=well), self.game.over)
            self._load(seat)
            if self._stroke_recorded:
                self._history.amend(UndoStep(seat, seat))
            else:
                self._record(seat)
            self._stroke, self._stroke_recorded = stroke, True
        if stroke.kept_a_gap:
            self.remark = Remark(
                phrase("row_keeps_gap", "A row keeps one gap, since a full row would clear.")
            )

    def set_queue(self, text: str) -> None:
        hold, pieces = parse_queue(text)
        if hold and not self.game.rules.hold:
            raise PracticeError(
                phrase("queue_no_hold", "These rules have no hold: leave out the brackets.")
            )
        hold = self.game.hold if hold is None else hold or None
        self._set_up(self._rearranged(Arrangement(self.game.well, hold, pieces), self.game.over))

    def paste(self, text: str) -> None:
        if not text.strip():
            raise PracticeError(
                phrase(
                    "clipboard_empty",
                    "The clipboard has no text: copy a fumen or a link to one first.",
                )
            )
        try:
            pasted = read_fumen(text)
        except FumenError as error:
            raise PracticeError(error.phrase) from None
        self.set_fumen(pasted)

    def set_fumen(self, fumen: Fumen) -> None:
        """A fumen with no pieces brings only its board."""
        pasted = fumen.arrangement
        if not pasted.queue:
            pasted = self.game.arrangement()._replace(well=pasted.well)
        self._set_up(self._rearranged(pasted))
        self.remark = Remark(phrase("fumen_pasted", "The fumen is on the board."), "good")
        if fumen.left_out:
            self.remark = Remark(fumen.left_out)
        elif pasted.hold and not self.game.rules.hold:
            self.remark = Remark(
                phrase(
                    "fumen_hold_left_out",
                    "These rules have no hold, so its {piece} is left out.",
                    piece=pasted.hold,
                )
            )

    def clear(self) -> None:
        """A board that was taken over keeps its pieces. Any other starts afresh."""
        if self.taken_over:
            self._set_up(self._rearranged(self.game.arrangement()._replace(well=Well())))
        else:
            self._load(self._new_seat())
            self._record(None)

    def change_rules(self, rules: str) -> None:
        """Whatever was set up or played stays on the board."""
        seat = PracticeBoard.of(new_game(rules, self._random)).seat
        if self._history.current.start is None and not self.game.well.bits:
            self._load(seat)
            self._record(None)
        else:
            self._set_up(self._rearranged(self.game.arrangement(), True, seat))

    def send_garbage(self, rows: int) -> None:
        game, start = self.game, self._history.current.start
        if not game.active:
            raise PracticeError(_GAME_OVER)
        if game.pending + rows > MOST_WAITING_ROWS:
            raise PracticeError(
                phrase("too_much_garbage", "At most {most} rows can wait.", most=MOST_WAITING_ROWS)
            )
        hole = self._random.randrange(COLUMNS)
        game.receive(rows, hole)
        # Rows that are sent before the first piece is placed belong to what was set up.
        if start and start.game.pieces == game.pieces:
            start = start.copy()
            start.game.receive(rows, hole)
        self.hint = self._search = self._stroke = None
        self._record(start)

    def _rearranged(
        self, arrangement: Arrangement, may_be_blocked: bool = False, seat: Seat | None = None
    ) -> Seat:
        seat = seat or self.practice_board.seat.copy()
        if seat.game.outcome not in (None, "topped_out"):
            raise PracticeError(_GAME_OVER)
        seat.game.rearrange(arrangement)
        seat.stats.new_piece()
        if seat.game.over and not may_be_blocked:
            raise PracticeError(
                phrase("no_room_for_piece", "That leaves no room for the piece to appear.")
            )
        return seat

    def _set_up(self, seat: Seat) -> None:
        self._load(seat)
        self._record(seat)

    def _load(self, seat: Seat) -> None:
        super()._load(seat)
        self._stroke = None

    def _on_lock(self) -> None:
        super()._on_lock()
        self._stroke = None

    def _find_hint(self, game: Game) -> None:
        if self._better and self._better[0] == self._history.current.seat.game.arrangement():
            better = self._better[1]
            # The player may have pressed hold already.
            for target in targets(game):
                if (target.cells, target.spin) == (better.cells, better.spin):
                    self._show_hint(game, target)
                    return
        super()._find_hint(game)


def _totals(seat: Seat) -> tuple[int, int, int]:
    return seat.game.pieces, seat.game.lines, seat.stats.counts().attack
