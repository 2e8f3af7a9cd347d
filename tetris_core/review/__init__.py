"""The coach: finding the placements of a replay that lost the most. docs/replays.md says how.

The modules of this package are private.
"""
