"""Whom a seat attacks."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Final, Literal, get_args

if TYPE_CHECKING:
    from tetris_core.engine.seat import Seat

Aim = Literal["random", "in_turn", "attacker", "weakest"]
AIMS: Final[tuple[Aim, ...]] = get_args(Aim)


def choose_target(seat: "Seat", rivals: Sequence["Seat"], draw: int) -> "Seat":
    """`rivals` are in seat order. The draw settles whatever the seat's aim leaves open."""
    if seat.aim == "in_turn":
        after = seat.number if seat.last_target is None else seat.last_target
        return next((rival for rival in rivals if rival.number > after), rivals[0])
    if seat.aim == "attacker":
        rivals = [rival for rival in rivals if rival.number == seat.last_attacker] or rivals
    elif seat.aim == "weakest":
        heights = [rival.game.well.height + rival.game.pending for rival in rivals]
        highest = max(heights)
        rivals = [rival for rival, height in zip(rivals, heights, strict=True) if height == highest]
    return rivals[draw % len(rivals)]
