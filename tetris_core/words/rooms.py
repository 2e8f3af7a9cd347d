"""How rooms, teams and handicaps are put into words."""

import math
from collections.abc import Sequence
from typing import Final

from tetris_core.engine.result import Result
from tetris_core.engine.setup import NO_HANDICAP, Handicap, Setup
from tetris_core.protocol.events import Listing, RoomState
from tetris_core.protocol.names import printable

TEAM_NAMES: Final = ("Red", "Blue", "Green", "Gold")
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
    if room.tournament:
        parts.insert(0, "Tournament")
    elif room.host != room.name:
        parts.append(f"host {printable(room.host)}")
    return "  ·  ".join(parts + ["password"] * room.locked)


def describe_handicap(handicap: Handicap | None) -> str:
    """Empty if there is none."""
    handicap = handicap or NO_HANDICAP
    parts = [f"sends {handicap.sent}%"] * (handicap.sent != 100)
    parts += [f"gets {handicap.received}%"] * (handicap.received != 100)
    return " · ".join(parts + [f"speed {handicap.speed}"] * (handicap.speed is not None))


def describe_set(room: RoomState) -> str:
    """Empty for single matches."""
    parts = [f"first to {room.first_to}"] * (room.first_to > 1)
    return ", ".join(parts + ["win by two"] * room.win_by_two)


def describe_count(room: RoomState, server_time: float) -> str:
    """The count to a set's next round or to the automatic start. Empty if there is none."""
    if room.next_round is not None:
        seconds = math.ceil(room.next_round - server_time)
        return f"Next round in {seconds}" if seconds > 0 else "Waiting for a player to reconnect…"
    if room.starts_at is not None:
        return f"Starting in {max(1, math.ceil(room.starts_at - server_time))}"
    return ""


def describe_champions(room: RoomState) -> str:
    """Who has just won the set, and the score if their rival left. Empty if nobody has."""
    everyone = (*room.members, *room.departed)
    champion = next((member for member in everyone if member.name in room.champions), None)
    if champion is None:
        return ""
    if champion.team is not None:
        return f"{TEAM_NAMES[champion.team]} team wins the set"
    words = f"{printable(champion.name)} wins the set"
    if len(room.departed) == 1 and (left := room.departed[0]) is not champion:
        words += f": {printable(left.name)} left at {champion.wins}–{left.wins}"
    return words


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
