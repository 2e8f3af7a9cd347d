"""The words of `climb` and `boss`."""

from typing import Final

from tetris_core.translation import LazyText

# Translators: A height on the mountain, in metres.
METRES: Final = LazyText("{height} m")
# Translators: The sum of everyone's heights.
TOGETHER: Final = LazyText("Together: {height} m")
ZONE_NAMES: Final = (
    LazyText("Base camp"),
    LazyText("Meadow"),
    LazyText("Forest"),
    LazyText("Waterfall"),
    LazyText("Cliffs"),
    LazyText("Clouds"),
    LazyText("Peak"),
    LazyText("Sky"),
    LazyText("Stars"),
    LazyText("Moon"),
)
"""In the order of `scenery.ZONES`."""
# Translators: {zone} is a part of the mountain, such as "Forest".
NEW_ZONE: Final = LazyText("New zone: {zone}")
FELL: Final = LazyText("Oops! Back in a moment")
JOINING: Final = LazyText("Get ready!")
NOT_HERE_YET: Final = LazyText("Not here yet")
YOUR_BEST: Final = LazyText("Your best: {best} m")
JUMP_IN: Final = LazyText("Jump in")

BOSS_NAMES: Final = (
    LazyText("Stomper"),
    LazyText("Gloop"),
    LazyText("Horns"),
    LazyText("King Block"),
)
"""In the order of `bosses.BOSSES`."""
ATTACK_WARNINGS: Final = {
    "stamp": LazyText("It is about to stamp!"),
    "spit": LazyText("It is about to spit!"),
    "charge": LazyText("It is about to charge!"),
}
CLEAR_TO_BLOCK: Final = LazyText("Clear a row to block")
BLOCKED: Final = LazyText("Blocked!")
BOSS_BEATEN: Final = LazyText("{boss} is beaten!")
BOSS_GOT_AWAY: Final = LazyText("{boss} got away")
NEXT_BOSS: Final = LazyText("Next boss: {boss}")
DAMAGE: Final = LazyText("Damage")

AWARD_TITLES: Final = {
    "improved": LazyText("Most improved"),
    "final_blow": LazyText("Final blow"),
    "big_clear": LazyText("Big clear"),
    "combo": LazyText("Combo"),
    "blocks": LazyText("Shield"),
    "no_fall": LazyText("Steady"),
    "came_back": LazyText("Never gave up"),
    "rows": LazyText("Row clearer"),
    "pieces": LazyText("Builder"),
}
AWARD_DETAILS: Final = {
    "improved": LazyText("{value} m higher than ever before"),
    "final_blow": LazyText("Struck the last hit"),
    "big_clear": LazyText("Rows at once: {value}"),
    "combo": LazyText("Clears in a row: {value}"),
    "blocks": LazyText("Attacks blocked: {value}"),
    "no_fall": LazyText("Rows with no fall: {value}"),
    "came_back": LazyText("Comebacks: {value}"),
    "rows": LazyText("Rows cleared: {value}"),
    "pieces": LazyText("Pieces placed: {value}"),
}
"""Both are by `Award.kind`."""
