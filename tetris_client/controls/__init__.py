"""From held keys to keystrokes. No pyglet here."""
