"""The deterministic engine that the server, the clients and the replays all run.

The names in `__all__` are the public Python surface. The subpackages are private.
"""

from tetris_core.engine.game import Game
from tetris_core.engine.match import Match

__all__ = ["Game", "Match"]
__version__ = "0.1.0"
