"""The coach's findings in words, for the window, the page and the terminal."""

from collections.abc import Sequence
from typing import Protocol

from tetris_core.replay.tracks import Track
from tetris_core.review.mistakes import Grade, Mistake
from tetris_core.translation import Phrase, plural_phrase
from tetris_core.words.keystrokes import keystroke_steps


class Graded(Protocol):
    @property
    def grade(self) -> Grade: ...


def summary(found: Sequence[Graded], pieces: int) -> Phrase:
    """Such as "1 blunder and 3 mistakes in 120 pieces".

    A message can follow the plural of only one number, so each other count is a message of its own.
    """
    grave = sum(mistake.grade == "blunder" for mistake in found)
    slight = len(found) - grave
    blunders = plural_phrase("review_blunders", "{count} blunder", "{count} blunders", grave)
    mistakes = plural_phrase("review_mistakes", "{count} mistake", "{count} mistakes", slight)
    if grave and slight:
        # Translators: The values are such as "1 blunder" and "3 mistakes".
        return plural_phrase(
            "review_both_grades",
            "{blunders} and {mistakes} in {count} piece",
            "{blunders} and {mistakes} in {count} pieces",
            pieces, blunders=blunders, mistakes=mistakes,
        )  # fmt: skip
    if found:
        # Translators: {found} is such as "1 blunder" or "3 mistakes".
        return plural_phrase(
            "review_one_grade", "{found} in {count} piece", "{found} in {count} pieces",
            pieces, found=blunders if grave else mistakes,
        )  # fmt: skip
    return plural_phrase(
        "review_clean", "No mistakes in {count} piece", "No mistakes in {count} pieces", pieces
    )


def for_viewer(mistake: Mistake) -> dict[str, object]:
    """In the form that `web/viewer/review.js` reads."""
    # The frames may be sampled, or show keys of the same tick, so a mistake has its own frame.
    track = Track()
    track.add(mistake.tick, mistake.view)
    return {
        "piece": mistake.piece,
        "tick": mistake.tick,
        "locked_at": mistake.locked_at,
        "loss": mistake.loss,
        "grade": mistake.grade,
        "reason": mistake.reason,
        "played": mistake.played.cells,
        "better": mistake.better.cells,
        "kind": mistake.better.kind,
        "steps": [words for _, words in keystroke_steps(mistake.better.keys)],
        "block": track.finish()[0].decode(),
    }
