"""The part of a tournament that a set belongs to, such as a semi-final or round 3."""

from functools import cache
from typing import Literal, assert_never

from msgspec import Struct

from tetris_core.translation import Phrase, phrase

StageKind = Literal[
    "round", "round_of", "quarter_final", "semi_final", "final", "winners_round", "winners_final",
    "losers_round", "losers_final", "grand_final", "grand_final_reset",
    "third_place", "play_in", "catch_up", "arena",
]  # fmt: skip
"""These are stored, so a released one is never renamed."""


class Stage(Struct, frozen=True, gc=False, omit_defaults=True):
    kind: StageKind
    number: int = 0
    """The round's number, or for "round_of" how many lines of the bracket are left."""

    @property
    def phrase(self) -> Phrase:
        return _phrase_of(self.kind, self.number)


@cache  # A round robin has up to 32,640 sets, but only 255 stages.
def _phrase_of(kind: StageKind, number: int) -> Phrase:
    match kind:
        case "round":
            return phrase("stage_round", "Round {number}", number=number)
        case "round_of":
            return phrase("stage_round_of", "Round of {number}", number=number)
        case "quarter_final":
            return phrase("stage_quarter_final", "Quarter-final")
        case "semi_final":
            return phrase("stage_semi_final", "Semi-final")
        case "final":
            return phrase("stage_final", "Final")
        case "winners_round":
            return phrase("stage_winners_round", "Winners' round {number}", number=number)
        case "winners_final":
            return phrase("stage_winners_final", "Winners' final")
        case "losers_round":
            return phrase("stage_losers_round", "Losers' round {number}", number=number)
        case "losers_final":
            return phrase("stage_losers_final", "Losers' final")
        case "grand_final":
            return phrase("stage_grand_final", "Grand final")
        case "grand_final_reset":
            return phrase("stage_grand_final_reset", "Grand final, second set")
        case "third_place":
            return phrase("stage_third_place", "Third place")
        case "play_in":
            # Translators: An extra set, by which a latecomer gets into a bracket.
            return phrase("stage_play_in", "Play-in")
        case "catch_up":
            # Translators: A set that a latecomer to a round robin plays between the others.
            return phrase("stage_catch_up", "Catch-up set")
        case "arena":
            return phrase("stage_arena", "Arena")
    assert_never(kind)
