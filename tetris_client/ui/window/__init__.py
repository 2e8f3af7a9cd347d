"""The one part that uses pyglet: the window, drawing, input devices and sound."""
