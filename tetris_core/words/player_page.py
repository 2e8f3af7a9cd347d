"""The words of a player's page."""

from typing import Final

from tetris_core.translation import LazyText

MY_PAGE: Final = LazyText("My page")
NO_SUCH_PAGE: Final = LazyText("No games under that name.")
PAGE_TITLES: Final = {
    "stars": LazyText("Stars"),
    "bests": LazyText("Bests"),
    "speeds": LazyText.in_context("a player's pace", "Speed"),
    "climbs": LazyText("Climbs"),
    "learning": LazyText("Learning"),
    "ratings": LazyText("Ratings"),
    "rivals": LazyText("Head to head"),
    "figures": LazyText("Figures"),
    "history": LazyText("Latest games"),
}
PAGE_TOTALS: Final = {
    "games": LazyText("Games"),
    "rows": LazyText("Rows"),
    "wins": LazyText("Wins"),
}
NOTHING_YET: Final = {
    "bests": LazyText("Play a game by yourself to set your first best."),
    "ratings": LazyText("Play a match against a person to get a rating."),
}
"""For the page's own player, by the part that is empty."""
FROM_LATEST_GAMES: Final = LazyText("Totals and charts are from the latest {count} games.")
ONLY_YOU_SEE: Final = LazyText("Only you and the organiser can see your stars and your learning.")

STARS_EARNED: Final = LazyText("{count} of {total} stars")
STARS_OF_LEVEL: Final = LazyText("Stars on level {level}: {count} of {total}")
FIRST_STAR: Final = LazyText("Beat a bot to win your first star.")
PLAY_LEVEL: Final = LazyText("Play level {level}")
THE_LESSON: Final = LazyText("The lesson")
LESSON_STATES: Final = {
    "done": LazyText.in_context("the lesson", "Done"),
    "to_do": LazyText.in_context("the lesson", "Not yet"),
}
START_LESSON: Final = LazyText("Start the lesson")
MISTAKES_FIXED: Final = LazyText("Mistakes fixed")
TRY_A_DRILL: Final = LazyText("Try a drill")

# Translators: A speed, such as "45 pieces a minute".
PIECES_A_MINUTE: Final = LazyText("{count} pieces a minute")
# Translators: {game} is such as "Modern race".
AGAINST_OTHERS: Final = LazyText("{game}, against others")
RULES_BATTLE: Final = LazyText("{rules} battle")
UP_FROM: Final = LazyText("Up from {value}!")
DOWN_FROM: Final = LazyText("Down from {value}!")
CHART_COMES: Final = LazyText("One more game like this starts a chart.")
CHART_NOTES: Final = {
    "score": LazyText("Higher is better."),
    "time": LazyText("Higher up is faster."),
    "survival": LazyText("Higher up is longer."),
    "height": LazyText("The best climb has a star."),
    "speed": LazyText("Higher up is faster."),
    "rating": LazyText("Higher is better."),
}
"""By `Measure`."""
# Translators: Duels against one rival.
DUELS_WON_AND_LOST: Final = LazyText("{won} won, {lost} lost")
FIGURES_NOTE: Final = LazyText("Each line is the latest ten games of its kind.")
NEW_RATING: Final = LazyText("Rating {rating} ({change})")
NEW_PROVISIONAL_RATING: Final = LazyText("Rating {rating} ({change}), provisional")
