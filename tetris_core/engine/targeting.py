"""Whom a seat attacks."""

from collections.abc import Mapping
from heapq import nsmallest
from typing import Final, Literal, get_args

from tetris_core.engine.game import Game
from tetris_core.engine.setup import MAX_SEATS

Aim = Literal["random", "in_turn", "attacker", "weakest"]
AIMS: Final[tuple[Aim, ...]] = get_args(Aim)
NEIGHBOURS: Final = 4


def neighbours(seat: int, height: int, rivals: Mapping[int, Game]) -> dict[int, Game]:
    """The rivals who are nearest in height, in order. A tie goes to the seats that come next."""
    nearest = nsmallest(
        NEIGHBOURS, rivals, lambda it: (abs(rivals[it].height - height), (it - seat) % MAX_SEATS)
    )
    return {number: rivals[number] for number in sorted(nearest)}


def choose_target(
    aim: Aim, rivals: Mapping[int, Game], last_target: int, last_attacker: int | None, draw: int
) -> int:
    """`rivals` are by seat, in order. The draw settles whatever the aim leaves open."""
    seats = list(rivals)
    if aim == "in_turn":
        return next((seat for seat in seats if seat > last_target), seats[0])
    if aim == "attacker" and last_attacker is not None and last_attacker in rivals:
        return last_attacker
    if aim == "weakest":
        heights = {seat: game.well.height + game.pending for seat, game in rivals.items()}
        highest = max(heights.values())
        seats = [seat for seat in seats if heights[seat] == highest]
    return seats[draw % len(seats)]
