"""Replay files: writing, reading, playing and verifying. docs/replay-format.md describes them."""
