"""Naming the rule set, mode or option that a newer server has and this release lacks."""

from collections.abc import Mapping

import msgspec

from tetris_core.engine.modes import MODES, ROOM_MODES
from tetris_core.engine.options import OPTIONS
from tetris_core.engine.rules import RULE_SETS
from tetris_core.protocol.events import Listing, RoomState
from tetris_core.protocol.limits import MAX_NAME_LENGTH
from tetris_core.protocol.names import printable
from tetris_core.translation import Phrase, phrase


class _Terms(msgspec.Struct):
    """The part of a `Setup` that names things, which can be read whatever it names."""

    rules: str
    mode: str
    seats: int = 2
    rules_version: int = 1
    options: Mapping[str, bool | int | float | str] = {}


def lacking_for_room(room: RoomState | Listing) -> Phrase | None:
    """Why this release cannot play there, if it cannot. A listing does not show the options."""
    options = room.options if isinstance(room, RoomState) else {}
    return _lacking(_Terms(room.rules, room.mode, options=options))


def lacking_for_setup(fields: object) -> Phrase | None:
    """The same for the `setup` of a `start` that could not be decoded."""
    try:
        return _lacking(msgspec.convert(fields, _Terms))
    except msgspec.ValidationError:
        return None


def _lacking(terms: _Terms) -> Phrase | None:
    rules = RULE_SETS.get(terms.rules)
    if rules is None:
        return phrase(
            "lacks_rules",
            "Upgrade to play: this release lacks the rule set {name}.",
            name=_shown(terms.rules),
        )
    if terms.rules_version > rules.version:
        return phrase(
            "lacks_rules_version",
            "Upgrade to play: this release lacks version {version} of the rule set {name}.",
            version=str(terms.rules_version),
            name=rules.name,
        )
    if terms.mode not in (MODES | ROOM_MODES if terms.seats == 1 else ROOM_MODES):
        return phrase(
            "lacks_mode",
            "Upgrade to play: this release lacks the mode {name}.",
            name=_shown(terms.mode),
        )
    for name, value in terms.options.items():
        option = OPTIONS.get(name)
        if not (option and option.applies_to(rules) and option.allows(value)):
            return phrase(
                "lacks_option",
                "Upgrade to play: this release lacks the option {name}={value}.",
                name=_shown(name),
                value=_shown(str(value).lower()),
            )
    return None


def _shown(name: str) -> str:
    return printable(name[:MAX_NAME_LENGTH])
