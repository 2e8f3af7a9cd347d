"""What the statistics' short names mean, in words that a new player knows."""

from typing import Final, NamedTuple

from tetris_core.engine.stats import Rates


class Meaning(NamedTuple):
    brief: str
    """To stand beside the number in a game."""
    full: str


_STREAK: Final = Meaning("big clears in a row", "quads and spins in a row")
MEANINGS: Final = {
    "PPS": Meaning("pieces a second", "pieces placed a second"),
    "APM": Meaning("attack a minute", "rows of garbage made a minute"),
    "APP": Meaning("attack a piece", "rows of garbage made a piece"),
    "KPP": Meaning("keys a piece", "keys pressed a piece"),
    "Finesse": Meaning("no key wasted", "pieces placed with no key wasted"),
    "Finesse faults": Meaning("keys wasted", "keys wasted"),
    "B2B": _STREAK,
    "Longest streak": _STREAK,
}


def rate_texts(rates: Rates) -> dict[str, str]:
    return {
        "PPS": f"{rates.pps:.2f}",
        "APM": f"{rates.apm:.1f}",
        "APP": f"{rates.app:.2f}",
        "KPP": f"{rates.kpp:.2f}",
        "Finesse": f"{rates.finesse:.0%}",
    }
