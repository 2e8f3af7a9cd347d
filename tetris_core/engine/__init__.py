"""The rules of play: integers in, integers out, and no clock but the tick."""
