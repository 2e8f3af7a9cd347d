"""Replays in other forms. No pyglet here."""
