"""How rooms, teams and handicaps are put into words."""

from collections.abc import Sequence
from typing import Final

from tetris_client import palette
from tetris_core.engine.result import Result
from tetris_core.engine.setup import NO_HANDICAP, Handicap, Setup
from tetris_core.protocol.events import Listing
from tetris_core.protocol.names import printable

TEAM_NAMES: Final = ("Red", "Blue", "Green", "Gold")
TEAM_COLOURS: Final = (palette.DANGER, (110, 156, 255), palette.GOOD, palette.GOLD)
AIM_NAMES: Final = {
    "random": "Random",
    "in_turn": "In turn",
    "attacker": "Attacker",
    "weakest": "Weakest",
}


def game_name(mode: str) -> str:
    return "Battle" if mode == "endless" else printable(mode).capitalize()


def describe_listing(room: Listing) -> str:
    parts = [printable(room.rules).capitalize()]
    if room.mode != "endless":
        parts.append(game_name(room.mode).lower())
    if room.host != room.name:
        parts.append(f"host {printable(room.host)}")
    return "  ·  ".join(parts + ["password"] * room.locked)


def describe_handicap(handicap: Handicap | None) -> str:
    """Empty if there is none."""
    handicap = handicap or NO_HANDICAP
    parts = [f"sends {handicap.sent}%"] * (handicap.sent != 100)
    parts += [f"gets {handicap.received}%"] * (handicap.received != 100)
    return " · ".join(parts + [f"speed {handicap.speed}"] * (handicap.speed is not None))


def verdict(setup: Setup, result: Result, names: Sequence[str]) -> str:
    """Who won a versus match."""
    for seat in range(setup.seats):
        if seat in result.winners:
            return (
                f"{TEAM_NAMES[setup.teams[seat]]} team wins"
                if setup.teams
                else f"{names[seat]} wins"
            )
    return "Stopped" if result.stopped else "Draw"


def ordinal(number: int) -> str:
    endings = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"
