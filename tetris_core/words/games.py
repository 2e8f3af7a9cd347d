"""Rule sets and modes as a menu shows them.

A title is asked for by name, because a newer server may send a name that this release lacks.
"""

from typing import Final

from tetris_core.engine.modes import MODES, ROOM_MODES, Mode
from tetris_core.engine.rules import RuleSet
from tetris_core.protocol.names import printable
from tetris_core.translation import LazyText, tr

_MODES: Final = MODES | ROOM_MODES
RULES_TITLES: Final = {
    "classic": LazyText("Classic"),
    "bricks": LazyText("Bricks"),
    "centered": LazyText("Centered"),
    "modern": LazyText("Modern"),
    "league": LazyText("League"),
}
MODE_TITLES: Final = {name: mode.lazy_title for name, mode in _MODES.items()}
GAME_TITLES: Final = {
    "endless": LazyText("{rules} endless"),
    "marathon": LazyText("{rules} marathon"),
    "sprint": LazyText("{rules} sprint {rows}"),
    "ultra": LazyText("{rules} ultra"),
    "dig": LazyText("{rules} dig {rows}"),
    "survival": LazyText("{rules} survival"),
    "zen": LazyText("{rules} zen"),
    "race": LazyText("{rules} race"),
    "climb": LazyText("{rules} climb"),
    "boss": LazyText("{rules} boss"),
}
"""By a mode's `family`."""


def rules_title(name: str) -> str:
    return RULES_TITLES[name]() if name in RULES_TITLES else printable(name).capitalize()


def rules_summary(rules: RuleSet) -> str:
    return tr(rules.summary)


def mode_title(name: str) -> str:
    """Such as "Ultra" or "Sprint 1,000"."""
    return MODE_TITLES[name]() if name in MODE_TITLES else printable(name).capitalize()


def mode_group(mode: Mode) -> str:
    """Such as "Sprint"."""
    return tr(mode.group)


def mode_summary(mode: Mode) -> str:
    return tr(mode.summary)


def room_mode_title(name: str) -> str:
    return tr("Battle") if name == "endless" else mode_title(name)


def game_title(rules: str, mode_name: str) -> str:
    """Such as "Modern sprint 40". `rules` is the rule set's title."""
    if mode := _MODES.get(mode_name):
        return GAME_TITLES[mode.family](rules=rules, rows=mode.length or 0)
    return f"{rules} {printable(mode_name)}"
