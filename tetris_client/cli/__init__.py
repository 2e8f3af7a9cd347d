"""The commands. None of them imports pyglet until it needs a window."""
