"""Whether a match is ranked, in words and a colour."""

from tetris_client.settings import palette
from tetris_core.protocol.events import Eligibility
from tetris_core.protocol.names import printable


def describe_eligibility(eligibility: Eligibility | None) -> tuple[str, palette.Colour]:
    """The words are empty if the server has not said, as the first release's never does."""
    if eligibility is None:
        return "", palette.MUTED
    word = "Ranked" if eligibility.ranked else "Not ranked"
    text = f"{word}: {printable(eligibility.reason)}" if eligibility.reason else word
    return text, palette.GOOD if eligibility.ranked else palette.WARNING
