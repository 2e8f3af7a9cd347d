"""The words of the built-in bots: their ladder, its stars, and adding one to a room."""

from typing import Final

from tetris_core.translation import LazyText

BOT_LEVEL: Final = LazyText("Level {level}")
# Translators: Each says what one of the computer's players is like, from the easiest.
BOT_TRAITS: Final = (
    LazyText("Still learning"),
    LazyText("Slow and muddled"),
    LazyText("Keeps things tidy"),
    LazyText("Thinks ahead"),
    LazyText("Loves four rows at once"),
    LazyText("Saves pieces for later"),
    LazyText("Spins into tight spots"),
    LazyText("Quick and clever"),
    LazyText("Hardly ever slips"),
    LazyText("The champion"),
)
"""From level 1, as in `player/levels.py`."""
HOW_TO_BEAT: Final = LazyText("Clear two or more rows at once to fill up the bot's board.")
GOAL_WIN: Final = LazyText("Win")
GOAL_WIN_WITHIN: Final = LazyText("Win within {time}")

YOU_BEAT_LEVEL: Final = LazyText("You beat level {level}!")
YOUR_TIME: Final = LazyText("Your time: {time}")
NEW_STARS: Final = LazyText("New stars: {count}")
FOR_NEXT_STAR: Final = LazyText("Win within {time} for another star.")
HAS_EVERY_STAR: Final = LazyText("You have every star of this level.")
GOOD_TRY: Final = LazyText("Good try!")
BOT_WON: Final = LazyText("The bot won this time. Every game makes you better.")
PLAY_BOT_AGAIN: Final = LazyText("Again")
NEXT_LEVEL: Final = LazyText("Next level")
EASIER_LEVEL: Final = LazyText("Easier level")

ADD_BOT: Final = LazyText("Add bot")
