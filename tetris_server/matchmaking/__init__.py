"""Find a match: one queue for ranked duels, which is always open."""
