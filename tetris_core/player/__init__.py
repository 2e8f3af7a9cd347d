"""The built-in player: its levels, and the timing of its keys."""
