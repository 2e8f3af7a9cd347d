"""What someone who is about to give a name should know of the server's rule for names."""

from tetris_core.protocol.events import Welcome
from tetris_core.translation import tr
from tetris_core.words.players import CARD_OR_LISTED_NAME


def needs_class_list(welcome: Welcome | None) -> bool:
    return bool(welcome and welcome.name_policy == "class_list" and not welcome.can_share)


def what_a_name_gets(welcome: Welcome | None) -> str:
    """Empty if a name is simply shown as it is."""
    if needs_class_list(welcome):
        return CARD_OR_LISTED_NAME()
    if welcome is None or welcome.name_policy == "any":
        return ""
    if welcome.name_policy == "approved":
        return tr("You will have a made-up name until the organiser has seen yours.")
    return tr("You will have a made-up name here. Only the organiser sees your own.")
