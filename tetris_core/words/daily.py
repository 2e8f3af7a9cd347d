"""Today's challenge."""

from typing import Final

from tetris_core.translation import LazyText

DAILY_TITLE: Final = LazyText("Today's challenge")
SAME_PIECES: Final = LazyText("The same pieces for all.")
DAILY_GOAL: Final = LazyText("Score all you can in 2 minutes. Everyone gets the same pieces.")
FIRST_TRY_COUNTS: Final = LazyText("Only your first try counts, so start when you are ready.")
PLAY_FIRST_TRY: Final = LazyText("Play my first try")
PLAY_FOR_FUN: Final = LazyText("Play again for fun")
DAILY_PLACE: Final = LazyText(
    "Your first try is {place} of {players} today, with a score of {score}."
)
DAILY_NO_SCORE: Final = LazyText("Your first try has no score. You get a new one tomorrow.")
DAILY_TABLE: Final = LazyText("Today's table")
DAILY_NOBODY: Final = LazyText("Nobody has a score yet. Be the first!")
DAILY_REPLAYS_LATER: Final = LazyText("You can watch these games after your own try.")
DAILY_ENDS_IN: Final = LazyText("New pieces in {hours} h {minutes} min")
END_FIRST_TRY: Final = LazyText("End your first try?")
END_FIRST_TRY_COST: Final = LazyText(
    "The score that you have now goes into today's table. Later tries are just for fun."
)
RACE_YOU: Final = LazyText.in_context("in a race with the leader", "You")
RACE_OWN_TRY: Final = LazyText("First try")
