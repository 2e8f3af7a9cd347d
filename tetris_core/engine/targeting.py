"""Whom a seat attacks."""

from collections.abc import Mapping
from typing import Final, Literal, get_args

from tetris_core.engine.game import Game

Aim = Literal["random", "in_turn", "attacker", "weakest"]
AIMS: Final[tuple[Aim, ...]] = get_args(Aim)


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
