"""Bots: the built-in levels, other people's, and the arena in which they meet.

The names in `__all__` are what a Python bot is written against, and `tetris_client.bots.rl` has
the learning environments. The other modules are private.
"""

from tetris_client.bots.view import Stack, View
from tetris_core.search.placements import Placement

__all__ = ["Placement", "Stack", "View"]
