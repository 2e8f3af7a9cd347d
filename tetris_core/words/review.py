"""The coach's findings in words, for the window, the page and the terminal."""

from collections.abc import Sequence

from tetris_core.review.mistakes import Mistake
from tetris_core.words.grammar import counted


def summary(mistakes: Sequence[Mistake], pieces: int) -> str:
    """Such as "1 blunder and 3 mistakes in 120 pieces"."""
    blunders = sum(mistake.grade == "blunder" for mistake in mistakes)
    counts = {"blunder": blunders, "mistake": len(mistakes) - blunders}
    found = " and ".join(counted(count, grade) for grade, count in counts.items() if count)
    return f"{found or 'No mistakes'} in {counted(pieces, 'piece')}"
