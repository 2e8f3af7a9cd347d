"""A player, and the limits and refusals that every other part applies to one. No I/O."""
