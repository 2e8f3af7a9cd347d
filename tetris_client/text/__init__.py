"""Lines of text in any script, laid out and drawn alike for the window and for pictures."""
