"""The connection, the clock and prediction. No pyglet here."""
