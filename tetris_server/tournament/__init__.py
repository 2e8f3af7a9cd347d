"""Tournaments: the formats, and seating each pair in a room. No I/O."""
