"""Wording for the lesson and practice."""

from typing import Final

from tetris_core.translation import LazyText

EXERCISE_TITLES: Final = {
    "free_play": LazyText.in_context("exercise_free_play", "Free play"),
    "finesse": LazyText.in_context("exercise_finesse", "Finesse"),
    "perfect_clear": LazyText.in_context("exercise_perfect_clear", "Perfect clear"),
    "dig": LazyText.in_context("exercise_dig", "Dig"),
}

LESSON_STEP: Final = LazyText("Step {number} of {total}")
PRESS_THE_LIT_KEY: Final = LazyText("Press the key that is lit.")
YOU_CAN_PLAY: Final = LazyText("You can play!")
LESSON_ENDING: Final = LazyText(
    "Fill rows to make room. The game ends when your pile reaches the top."
)

CLEAR_THE_BOARD: Final = LazyText("Clear the board")
TYPE_A_QUEUE: Final = LazyText("Type a queue")
SET_THE_QUEUE: Final = LazyText("Set the queue")
QUEUE_HELP: Final = LazyText("The first piece is in play, and random ones follow the last.")
QUEUE_HELP_WITH_HOLD: Final = LazyText(
    "The first piece is in play, and random ones follow the last. [S]TILJ also puts an S in hold."
)
