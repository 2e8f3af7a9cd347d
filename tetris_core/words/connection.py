"""What a player is told when the connection or the seat is lost."""

from typing import Final

from tetris_core.translation import LazyText

SERVER_STOPPED: Final = LazyText("The host stopped the server: you can play again once it is back.")
GAME_STOPPED_RANKED: Final = LazyText(
    "The host stopped the server. Your game ended with a score of {score}, and it counts."
)
GAME_STOPPED_UNRANKED: Final = LazyText(
    "The host stopped the server. Your game ended with a score of {score}, and is not ranked."
)
GAME_LOST_TO_RESTART: Final = LazyText("The server was restarted, so your game has ended.")
GAME_LOST_TO_TIMEOUT: Final = LazyText(
    "You were disconnected for too long, so your game has ended."
)
GAME_LOST: Final = LazyText(
    "The server did not keep your seat while you were disconnected, so your game has ended."
)
SEARCH_LOST_TO_RESTART: Final = LazyText(
    "The server was restarted, so you are no longer looking for a match."
)
SEARCH_LOST: Final = LazyText("You were disconnected, so you are no longer looking for a match.")
DUEL_LOST_TO_RESTART: Final = LazyText(
    "The server was restarted, so your match has ended. Nobody lost it."
)
ROOM_LOST_TO_TIMEOUT: Final = LazyText(
    "You were disconnected for too long, so you are no longer in the room {room}."
)
ROOM_LOST: Final = LazyText(
    "The server did not keep your seat while you were disconnected, "
    "so you are no longer in the room {room}."
)
SET_LOST_TO_RESTART: Final = LazyText(
    "The server was restarted, so the room {room} has closed and its set is off."
)
MATCH_LOST_TO_RESTART: Final = LazyText(
    "The server was restarted, so the room {room} has closed and its match has ended."
)
ROOM_LOST_TO_RESTART: Final = LazyText("The server was restarted, so the room {room} has closed.")
