"""The wording of the settings for skins."""

from typing import Final

from tetris_core.translation import LazyText

SKIN_NAMES: Final = {
    "soft": LazyText("Soft"),
    "flat": LazyText("Flat"),
    "retro": LazyText("Retro"),
    "gem": LazyText("Gems"),
    "jelly": LazyText("Jelly"),
}
