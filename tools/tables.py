"""The numbers, tables and colours that the pages share with the window, as JavaScript and CSS."""

import json
from collections.abc import Mapping
from typing import Final

from tetris_client.controls import interrupted_typing, tool_keys
from tetris_client.controls.keymap import DEFAULT_KEYMAPS
from tetris_client.net import client_match, clock, protocol, session
from tetris_client.settings import palette
from tetris_client.settings.values import SETTINGS, Number
from tetris_client.ui.boards.suggestion import KEYSTROKE_ACTIONS
from tetris_client.ui.kit.badges import SHAPES
from tetris_client.ui.kit.pictures import PICTURES
from tetris_client.ui.window.sound import EFFECTS
from tetris_core import scenery, ttc
from tetris_core.ambience import skins
from tetris_core.engine import awards, boss, bosses, gravity, pieces, setup, units, well
from tetris_core.player import ladder
from tetris_core.practice import painting, typed_queue
from tetris_core.protocol import daily, errors, events, limits, names, progress

_CONSTANTS: Final = {
    units: "TICKS_PER_SECOND MAX_TICKS",
    pieces: "KINDS",
    well: "EMPTY GARBAGE",
    setup: "MAX_SEATS MAX_TEAMS",
    bosses: "BOSS_COUNT",
    limits: "MAX_CLIENT_FRAME CODE_LETTERS CODE_DIGITS "
    "VERSION MAX_TICKS_AHEAD HELLO_SECONDS RESUME_SECONDS FIRST_ROOM VERSUS_COUNTDOWN BOT_LEVELS",
    progress: "MOST_STARS",
    errors: "LINK_FAULTS",
    events: "ORGANISER",
    daily: "PASS_COOKIE",
    ttc: "MAX_TTC_BYTES",
    interrupted_typing: "TYPING_PAUSE_SECONDS TYPING_MOST_SECONDS",
    names: "UNPRINTABLE",
    protocol: "CONNECT_SECONDS TIMEOUT_SECONDS RETRY_EVERY PING_EVERY FIRST_PINGS "
    "FIRST_PINGS_EVERY PONG_WAIT STALL_SECONDS",
    clock: "MARGIN MAX_EXTRA_MARGIN MAX_JITTER SLOW_FIRST_PING SLEW SAMPLES ROUND_TRIPS "
    "EXTRA_STEP EXTRA_DECAY",
    session: "CHAT_LINES",
    client_match: "QUIET_SECONDS",
}
_CSS_COLOURS: Final = {
    "ground": palette.GROUND,
    "well": palette.WELL,
    "solid": palette.PANEL,
    "line": palette.LINE,
    "text": palette.TEXT,
    "muted": palette.MUTED,
    "accent": palette.ACCENT,
    "gold": palette.GOLD,
    "silver": palette.SILVER,
    "good": palette.GOOD,
    "warning": palette.WARNING,
}


def constants() -> str:
    return "\n".join(
        f"// From {module.__name__}, which explains them.\n"
        + "".join(export(name, getattr(module, name)) for name in exported.split())
        for module, exported in _CONSTANTS.items()
    )


def tables() -> str:
    palettes = {
        name: {
            "cells": {cell: _hex(it) for cell, it in each.cells.items()},
            "patterns": each.patterns,
        }
        for name, each in palette.PALETTES.items()
    }
    return "\n".join([
        "/** @typedef {{cells: Record<string, string>, patterns: boolean, skin?: string}}"
        " Palette */",
        export("PALETTES", palettes, "Record<string, Palette>"),
        "/** @typedef {[string, number, number, number, number, number, number, number]} Coat */",
        export("SKINS", skins.SKINS, "Record<string, [number, Coat[]]>"),
        export("USUAL_SKIN", skins.USUAL_SKIN),
        export("TEAM_COLOURS", [*map(_hex, palette.TEAM_COLOURS)]),
        export("SHAPES", SHAPES),
        export("PICTURES", PICTURES),
        export("EFFECTS", EFFECTS, "Record<string, [number, number[][]]>"),
        export("DEFAULT_KEYMAPS", DEFAULT_KEYMAPS, "Record<string, Record<string, string[]>>"),
        *_number_settings(),
    ])  # fmt: skip


def party_tables() -> str:
    """These are apart from the rest, since only a party mode loads them."""
    return "\n".join([
        export("ZONES", [zone._asdict() for zone in scenery.ZONES]),
        export("BOSS_PICTURES", scenery.BOSS_PICTURES),
        export("EYE", scenery.EYE),
        export("PUPIL", scenery.PUPIL),
        export("FULL_BAR", boss.FULL),
        export("PODIUM", awards.PODIUM),
    ])  # fmt: skip


def ladder_tables() -> str:
    """These are apart from the rest, since only a screen with a bot loads them."""
    return "\n".join([export("FACES", ladder.FACES), export("STAR_SECONDS", progress.STAR_SECONDS)])


def practice_tables() -> str:
    """These are apart from the rest, since only practice loads them."""
    tools = "undo", "redo", "hint", "again", "gravity", "queue", "clear"
    keys = {tool: tool_keys.PREFERRED[tool] for tool in tools}
    return "\n".join([
        export("TOOL_KEYS", keys, "Record<string, string[]>"),
        export("KEYSTROKE_ACTIONS", KEYSTROKE_ACTIONS, "Record<string, string>"),
        export("GARBAGE_ROWS", tool_keys.GARBAGE_ROWS),
        export("AUTOMATIC", painting.AUTOMATIC),
        export("BRUSHES", painting.BRUSHES),
        export("LONGEST_QUEUE", typed_queue.LONGEST),
        export("MAX_STROKE_CELLS", limits.MAX_STROKE_CELLS),
        export("MAX_FUMEN_BYTES", limits.MAX_FUMEN_BYTES),
    ])  # fmt: skip


def colours() -> str:
    named = "".join(f"  --{name}: {_hex(colour)};\n" for name, colour in _CSS_COLOURS.items())
    return f":root {{\n{named}}}\n" + "".join(
        f".team-{team} {{ --team: {_hex(colour)}; }}\n"
        for team, colour in enumerate(palette.TEAM_COLOURS)
    )


def _number_settings() -> tuple[str, str]:
    """JSON has no infinity, so a page stores one more than the highest number for that."""
    numbers = {
        name: (setting.default, setting.low, setting.high + bool(setting.beyond))
        for (section, name, *_), setting in SETTINGS.items()
        if section in ("handling", "sound") and isinstance(setting, Number)
    }
    numbers["speed"] = gravity.MIN_SPEED, gravity.MIN_SPEED, gravity.MAX_SPEED
    defaults = {name: default for name, (default, _, _) in numbers.items()}
    ranges: dict[str, tuple[float, float]] = {name: it[1:] for name, it in numbers.items()}
    defaults["countdown"], ranges["countdown"] = limits.SOLO_COUNTDOWN, (0, limits.SOLO_COUNTDOWN)
    # Thirty phones in a classroom would each play the tune at its own pace, so a page starts mute.
    defaults["music"], ranges["music"] = 0, ranges["volume"]
    return (
        export("DEFAULT_NUMBERS", defaults),
        export("RANGES", ranges, "Record<string, [number, number]>"),
    )


def export(name: str, value: object, jsdoc_type: str = "") -> str:
    comment = f"/** @type {{{jsdoc_type}}} */\n" if jsdoc_type else ""
    return f"{comment}export const {name} = {_literal(value)};\n"


def _literal(value: object, indent: str = "") -> str:
    if isinstance(value, Mapping):
        inner = indent + "  "
        lines = (
            f"{inner}{key if key.isidentifier() else json.dumps(key)}: {_literal(it, inner)},\n"
            for key, it in value.items()
        )
        return f"{{\n{''.join(lines)}{indent}}}"
    return json.dumps(value)


def _hex(colour: palette.Colour) -> str:
    return f"#{bytes(colour).hex()}"
