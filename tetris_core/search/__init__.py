"""Where a piece can go, the keys that take it there, and which place is best."""
