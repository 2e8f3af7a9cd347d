"""Free play, the drills and the lesson.

Nothing here draws, reads a clock or knows the player's language: the caller passes in the time, and
all text is a `Phrase`.
"""

from tetris_core.practice.timed_game import Practice

__all__ = ["Practice"]
