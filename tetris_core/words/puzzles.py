"""What both clients say around a puzzle from a player's own game."""

from typing import Final

from tetris_core.translation import LazyText

PIECE_WENT_HERE: Final = LazyText("Your piece went here. {fault}")
FIND_BETTER: Final = LazyText("Can you find a better place?")
VERDICTS: Final = {
    "failed": LazyText("No puzzles just now"),
    "missed": LazyText("Not yet"),
    "fixed": LazyText("Fixed!"),
    "shown": LazyText("Here is a better move"),
}
IN_YOUR_GAME: Final = LazyText("In your game")
NEW_MOVE_CAPTIONS: Final = {
    "missed": LazyText("Your try"),
    "fixed": LazyText("Your new move"),
    "shown": LazyText("The coach"),
}
"""Both tables are by the puzzle's stage."""
NOTHING_TO_FIX: Final = LazyText("The coach found nothing to fix. Well played!")
MOVES_FIXED: Final = LazyText("You fixed {fixed} of {total}!")
NONE_FIXED: Final = LazyText("Those were hard ones")
COMING_BACK: Final = LazyText("What was tricky will come back another day.")
