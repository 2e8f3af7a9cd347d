"""The wording of the first screen, the lobby, the rankings and the settings."""

from typing import Final

from tetris_core.translation import LazyText

PALETTE_NAMES: Final = {"standard": LazyText("Standard"), "colour-blind": LazyText("Colour-blind")}

TITLE_WITH_NAME: Final = LazyText("Tetris – {name}")
GO_TO_GAME: Final = LazyText("Go to the game")
# Translators: {name} is a room or a tournament.
BACK_TO_ROOM: Final = LazyText("Back to {name}")
NEW_HERE: Final = LazyText("New here?")
IN_ONE_MINUTE: Final = LazyText("In one minute")
TAKE_TIME: Final = LazyText("Take your time")
START_ROOM: Final = LazyText("Start a room")
MAKE_ROOM: Final = LazyText("Make a room")
NO_ROOM_MATCHES: Final = LazyText("No room matches.")
# Translators: How many of a room's seats are taken.
SEATS_TAKEN: Final = LazyText("{count} of {seats}")
GAMES_WON: Final = LazyText("won {wins} of {games}")
EMPTY_LEADERBOARD: Final = LazyText("Nobody is on this board yet.")
PLAYER_NAME_HINT: Final = LazyText("A player's name")
PROVISIONAL_HELP: Final = LazyText(
    "A rating is provisional, and listed last, until five matches against three rivals."
)
LOOK_AND_SOUND: Final = LazyText("Look and sound")
