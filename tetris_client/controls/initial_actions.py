"""Initial rotation and initial hold: keys that are held through a countdown act when it ends."""

from tetris_core.engine.keys import Key


class InitialActions:
    def __init__(self) -> None:
        self._held: dict[str, Key] = {}
        """Each key that went down in the countdown and is still down, oldest first."""

    def key_down(self, key: str, keystroke: Key) -> None:
        self._held[key] = keystroke

    def key_up(self, key: str) -> None:
        self._held.pop(key, None)

    def take(self) -> list[Key]:
        """The keystrokes to play now, once. Of several turns, only the newest counts."""
        held, self._held = list(self._held.values()), {}
        turns: list[Key] = [keystroke for keystroke in held if keystroke != "hold"]
        # The hold goes first, so that the turn acts on the piece that will be played.
        return ["hold", *turns[-1:]] if "hold" in held else turns[-1:]
