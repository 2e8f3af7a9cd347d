"""The numbers that both ends of a connection rely on."""

from typing import Final

VERSION: Final = 1
DEFAULT_PORT: Final = 7420

MAX_CLIENT_FRAME: Final = 4 * 1024
MAX_SERVER_FRAME: Final = 128 * 1024
REPLAY_CHUNK: Final = 64 * 1024

MAX_TICKS_AHEAD: Final = 60
"""How far ahead of the server an input may be stamped."""
MAX_NAME_LENGTH: Final = 24
MAX_CHAT_LENGTH: Final = 200
MAX_PASSWORD_LENGTH: Final = 256
CODE_LETTERS: Final = "BCDFGHJKMNPQRSTVWXZ"
CODE_DIGITS: Final = "23456789"
"""With no vowels a code spells no name, and no two of these look alike."""
BOT_LEVELS: Final = 10
MAX_STROKE_CELLS: Final = 12
"""In one `paint`. A longer stroke takes several."""
MAX_FUMEN_BYTES: Final = MAX_CLIENT_FRAME - 100
MAX_FIRST_TO: Final = 99
PAGE: Final = 50
"""Rooms in a lobby message, and entries in a ranking."""
FIRST_ROOM: Final = "Main room"  # untranslated: players of every language must meet there
"""Those who arrive together at an empty server all ask for this room, and so they meet."""

DUEL_RULES: Final = "modern"
"""Those of Find a match. With one queue, a class is never split between several."""

HELLO_SECONDS: Final = 5.0
SILENCE_SECONDS: Final = 30.0
RESUME_SECONDS: Final = 60.0
"""How long a seat is kept for a player whose connection has dropped."""
TOKENLESS_RESUME_SECONDS: Final = 15.0
"""The same for one with no token, such as a bot, whom people should not wait long for."""

SOLO_COUNTDOWN: Final = 1.5
VERSUS_COUNTDOWN: Final = 3.0
AUTO_START_SECONDS: Final = 15.0

LOCKED_ID_DIGITS: Final = 32
"""The id of a locked room's match is the key to its replay, so it has too many digits to guess."""
MATCH_ID: Final = r"[0-9]{8}-[0-9]{6}-[a-z]{1,24}-(?:[0-9a-f]{32}|[0-9a-f]{8})"
"""Both ends make file names of a match's id, and of nothing that does not match this."""

SERVER_PASSWORD_VARIABLE: Final = "TETRIS_SERVER_PASSWORD"
"""Where both ends find the password. On a command line, other users could read it."""

# How a client finds the server that is already running in its data folder.
LOG_FILE: Final = "tetris-server.log"
ADDRESS_FILE: Final = "tetris-server.address"
EXIT_FOLDER_IN_USE: Final = 3
ADMIN_KEY_FILE: Final = "admin.key"
