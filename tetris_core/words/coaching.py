"""The coach's reasons in a child's words, for the puzzles. Each is true of a move just made too."""

from typing import Final

from tetris_core.protocol.puzzles import Sketch
from tetris_core.translation import Phrase, phrase, plural_phrase

_TOO_HIGH: Final = phrase("fault_too_high", "That made the pile too high.")
_BIG_CLEAR: Final = phrase("fault_big_clear", "That missed a big clear.")
_SPIN: Final = phrase("fault_spin", "That missed a spin, where a piece turns into a gap.")
_BY_REASON: Final = {
    "tops_out": phrase("fault_tops_out", "That left no room for the next piece."),
    "risks_topping_out": _TOO_HIGH,
    "builds_high": _TOO_HIGH,
    "delays_finish": phrase("fault_delays", "There was a quicker way to finish."),
    "misses_all_clear": phrase("fault_all_clear", "That missed a way to clear the whole board."),
    "misses_triple": _BIG_CLEAR,
    "misses_quad": phrase("fault_quad", "That missed four rows at once."),
    "misses_attack": _BIG_CLEAR,
    "misses_rows": phrase("fault_rows", "That missed a chance to fill a row."),
    "leaves_garbage": phrase("fault_garbage", "That did not block the grey rows on their way."),
    "covers_garbage_hole": phrase("fault_garbage_hole", "That covered the gap in the grey rows."),
    "covers_well": phrase("fault_well", "That covered the long gap."),
    "spoils_t_slot": phrase("fault_t_slot", "That spoiled a gap that a T could spin into."),
    "misses_t_setup": phrase("fault_t_setup", "That missed making a gap for a T to spin into."),
    "breaks_streak": phrase("fault_streak", "That ended your run of big clears."),
    "misses_tuck": phrase("fault_tuck", "That missed a gap that the piece could slide into."),
    "buries_hole": phrase("fault_buries", "That buried a hole even deeper."),
    "small_clear": phrase("fault_small_clear", "That used up rows that could make a big clear."),
    "leaves_deep_gap": phrase("fault_deep_gap", "That left a gap that only the long piece fits."),
    "rougher_surface": phrase("fault_bumpy", "That made the top of the pile bumpy."),
}
_NEXT_PIECES: Final = phrase("fault_next_pieces", "That left no good place for the next pieces.")


def plain_fault(reason: Phrase, move: Sketch) -> Phrase:
    """Of two faults, only the graver is told. A hole is any cell that the picture marks as one."""
    if isinstance(first := reason.values.get("first"), Phrase):
        return plain_fault(first, move)
    if reason.code in ("makes_holes", "leaves_overhang"):
        holes = max(1, len(move.holes))
        return plural_phrase("fault_holes", "That made a hole.", "That made {count} holes.", holes)
    if reason.code.startswith(("misses_spin", "misses_mini")):
        return _SPIN
    return _BY_REASON.get(reason.code, _NEXT_PIECES)
