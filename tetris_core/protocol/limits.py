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

HELLO_SECONDS: Final = 5.0
SILENCE_SECONDS: Final = 30.0

# How a client finds the server that is already running in its data folder.
ADDRESS_FILE: Final = "tetris-server.address"
EXIT_FOLDER_IN_USE: Final = 3
