"""Replay files: reading, stepping through and verifying them. docs/replays.md shows how.

The names in `__all__` are public. The modules of this package are private.
"""

from tetris_core.replay.playback import Playback
from tetris_core.replay.reader import Replay, ReplayError, read
from tetris_core.replay.verify import Verdict, verify

__all__ = ["Playback", "Replay", "ReplayError", "Verdict", "read", "verify"]
