"""The statistics' short names, and what they mean in words that a new player knows."""

from typing import Final, NamedTuple

from tetris_core.engine.stats import Rates
from tetris_core.translation import LazyText

NO_KEY_WASTED: Final = LazyText("no key wasted")


class Statistic(NamedTuple):
    name: LazyText
    full: LazyText
    brief: LazyText
    """The meaning that stands beside the number in a game."""
    narrow: LazyText | None = None
    """For a column in which `brief` does not fit."""


_STREAK: Final = (LazyText("quads and spins in a row"), LazyText("big clears in a row"))
STATISTICS: Final = {
    "pps": Statistic(
        LazyText("PPS"), LazyText("pieces placed a second"),
        LazyText("pieces a second"), LazyText("pieces/second"),
    ),
    "apm": Statistic(
        LazyText("APM"), LazyText("rows of garbage made a minute"),
        LazyText("attack a minute"), LazyText("attack/minute"),
    ),
    "app": Statistic(
        LazyText("APP"), LazyText("rows of garbage made a piece"),
        LazyText("attack a piece"), LazyText("attack/piece"),
    ),
    "kpp": Statistic(
        LazyText("KPP"), LazyText("keys pressed a piece"),
        LazyText("keys a piece"), LazyText("keys/piece"),
    ),
    "finesse": Statistic(
        LazyText("Finesse"), LazyText("pieces placed with no key wasted"), NO_KEY_WASTED
    ),
    "finesse_faults": Statistic(
        LazyText("Finesse faults"), LazyText("keys wasted"), LazyText("keys wasted")
    ),
    "b2b": Statistic(LazyText("B2B"), *_STREAK),
    "longest_streak": Statistic(LazyText("Longest streak"), *_STREAK),
}  # fmt: skip
RATE_NAMES: Final = {
    code: STATISTICS[code].name for code in ("pps", "apm", "app", "kpp", "finesse")
}
STATISTIC_MEANINGS: Final = {code: STATISTICS[code].full for code in RATE_NAMES}


def rate_texts(rates: Rates) -> dict[str, str]:
    """By the keys of `STATISTICS`."""
    return {
        "pps": f"{rates.pps:.2f}",
        "apm": f"{rates.apm:.1f}",
        "app": f"{rates.app:.2f}",
        "kpp": f"{rates.kpp:.2f}",
        "finesse": f"{rates.finesse:.0%}",
    }
