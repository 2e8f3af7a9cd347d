"""Whether a match is ranked, in words and a colour."""

from tetris_client.settings import palette
from tetris_core.protocol.events import Eligibility
from tetris_core.protocol.names import printable
from tetris_core.translation import say, tr


def describe_eligibility(eligibility: Eligibility | None) -> tuple[str, palette.Colour]:
    """The words are empty until the server has said."""
    if eligibility is None:
        return "", palette.MUTED
    if eligibility.phrase:
        text = printable(say(eligibility.phrase))
    else:
        text = tr("Ranked") if eligibility.ranked else tr("Not ranked")
    return text, palette.GOOD if eligibility.ranked else palette.WARNING
