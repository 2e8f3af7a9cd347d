"""The clipboard, as screens see it."""


class Clipboard:
    """This one keeps its text to itself. The window puts the system's in its place."""

    def __init__(self) -> None:
        self._text = ""

    def copy(self, text: str) -> None:
        self._text = text

    def paste(self) -> str:
        """Empty if it holds no text, or if the program that copied it does not answer soon."""
        return self._text
