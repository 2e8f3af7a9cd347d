"""The coach's findings in words, for the window, the page and the terminal."""

from collections.abc import Sequence

from tetris_core.review.mistakes import Mistake


def summary(mistakes: Sequence[Mistake], pieces: int) -> str:
    """Such as "1 blunder and 3 mistakes in 120 pieces"."""
    blunders = sum(mistake.grade == "blunder" for mistake in mistakes)
    counts = {"blunder": blunders, "mistake": len(mistakes) - blunders}
    found = " and ".join(_counted(count, grade) for grade, count in counts.items() if count)
    return f"{found or 'No mistakes'} in {_counted(pieces, 'piece')}"


def _counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'s' * (count != 1)}"
