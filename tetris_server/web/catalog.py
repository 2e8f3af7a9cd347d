"""`/catalog.json`: what the engine offers, for the browser's menus."""

from typing import Any

import msgspec

from tetris_core import __version__
from tetris_core.engine.gravity import MAX_SPEED, MIN_SPEED
from tetris_core.engine.modes import MODES, ROOM_MODES, Mode
from tetris_core.engine.options import OPTIONS, Option
from tetris_core.engine.rules import RULE_SETS, RuleSet
from tetris_core.engine.setup import MAX_PERCENT, MAX_SEATS, MAX_TEAMS
from tetris_core.protocol import limits
from tetris_core.words.games import mode_group, mode_summary, mode_title, rules_summary
from tetris_core.words.options import option_choice, option_help, option_label


def catalog_json(build: str) -> bytes:
    return msgspec.json.encode(
        {
            "build": build,
            "version": __version__,
            "rule_sets": [_rule_set(rules) for rules in RULE_SETS.values()],
            "modes": [_mode(mode) for mode in MODES.values()],
            "room_modes": [_mode(mode) for mode in ROOM_MODES.values()],
            "options": [_option(option) for option in OPTIONS.values()],
            "limits": {
                "name": limits.MAX_NAME_LENGTH,
                "chat": limits.MAX_CHAT_LENGTH,
                "password": limits.MAX_PASSWORD_LENGTH,
                "first_to": limits.MAX_FIRST_TO,
                "seats": MAX_SEATS,
                "teams": MAX_TEAMS,
                "handicap": MAX_PERCENT,
                "speeds": [MIN_SPEED, MAX_SPEED],
                "page": limits.PAGE,
                "solo_countdown": limits.SOLO_COUNTDOWN,
            },
        }
    )


def _rule_set(rules: RuleSet) -> dict[str, Any]:
    return {
        "name": rules.name,
        "summary": rules_summary(rules),
        "style": rules.style,
        "has_slider": rules.style == "classic",
        "options": {it.name: it.value_in(rules) for it in OPTIONS.values() if it.applies_to(rules)},
    }


def _mode(mode: Mode) -> dict[str, Any]:
    return {
        "name": mode.name,
        "title": mode_title(mode.name),
        "family": mode.family,
        "group": mode_group(mode),
        "length": mode.length,
        "summary": mode_summary(mode),
        "ranked_by": mode.ranked_by,
        "split_rows": mode.split_rows,
        "timed": mode.timed,
        "ticks": mode.ticks,
        "attacks": mode.attacks,
        "takes_teams": mode.takes_teams,
        "party": mode.party is not None,
    }


def _option(option: Option) -> dict[str, Any]:
    return {
        "name": option.name,
        "label": option_label(option),
        "help": option_help(option),
        "unit": option.unit,
        "values": [(value, option.text(value)) for value in option.menu_values],
        "choices": [(value, option_choice(option, value)) for value in option.menu_values],
    }
