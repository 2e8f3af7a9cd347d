"""Practice on this machine alone: free play and the drills. Nothing here draws or reads a clock."""

from tetris_core.practice.timed_game import Practice

__all__ = ["Practice"]
