"""A player's best in each drill, as whole numbers under the keys of their records."""

from collections.abc import Mapping
from typing import Final, NamedTuple

from tetris_core.engine.modes import MODES
from tetris_core.translation import Phrase, phrase, plural_phrase

LESSON: Final = "lesson"
"""A record too, which is 1 once the lesson has been finished."""
FINESSE_STREAK: Final = "drill/finesse"
PERFECT_CLEAR_STREAK: Final = "drill/perfect_clear"


def dig_key(mode: str) -> str:
    return f"drill/{mode}"


class Measure(NamedTuple):
    drill: str
    label: Phrase
    least: int = 1
    is_lowest: bool = False
    """Whether the best is the lowest."""


MEASURES: Final = {
    FINESSE_STREAK: Measure("finesse", phrase("best_finesse", "Finesse: clean pieces in a row")),
    PERFECT_CLEAR_STREAK: Measure(
        "perfect_clear", phrase("best_perfect_clear", "Perfect clears in a row")
    ),
    **{
        dig_key(mode.name): Measure(
            "dig",
            plural_phrase(
                "best_dig",
                "Fewest pieces to dig {count} row",
                "Fewest pieces to dig {count} rows",
                mode.dig_rows,
            ),
            least=-(-mode.dig_rows // 4),  # A piece clears at most four rows.
            is_lowest=True,
        )
        for mode in MODES.values()
        if mode.dig_rows
    },
}


class DrillRecord(NamedTuple):
    key: str
    label: Phrase
    value: int


def drill_records(records: Mapping[str, int]) -> list[DrillRecord]:
    """Those among a player's records that are the drills', in the order to show them."""
    return [
        DrillRecord(key, it.label, records[key]) for key, it in MEASURES.items() if key in records
    ]


class Bests(dict[str, int]):
    def offer(self, key: str, value: int) -> bool:
        """Returns whether it is a new best."""
        measure, best = MEASURES[key], self.get(key)
        is_better = best is None or (value < best if measure.is_lowest else value > best)
        if is_new := is_better and value >= measure.least:
            self[key] = value
        return is_new

    def take_in(self, records: Mapping[str, int]) -> None:
        for record in drill_records(records):
            self.offer(record.key, record.value)
