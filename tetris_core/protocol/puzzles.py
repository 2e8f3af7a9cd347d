"""What a client is shown of the puzzles that are made from a player's own mistakes."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from tetris_core.engine.bounds import Signed
from tetris_core.engine.pieces import FourCells, Kind
from tetris_core.protocol.requests import Count

PuzzleStage = Literal["looking", "failed", "solving", "judging", "missed", "fixed", "shown", "done"]
PuzzleResult = Literal["first_try", "helped", "skipped"]


class Sketch(Struct, frozen=True):
    """A move, to draw small."""

    stack: Annotated[tuple[str, ...], Meta(max_length=40)]
    """The well before it."""
    kind: Kind
    cells: FourCells
    holes: Annotated[tuple[tuple[Signed, Signed], ...], Meta(max_length=160)]
    """The empty cells that it covers."""


class PuzzleState(Struct, frozen=True, omit_defaults=True):
    stage: PuzzleStage
    total: Annotated[int, Meta(ge=0, le=20)] = 0
    results: Annotated[tuple[PuzzleResult, ...], Meta(max_length=20)] = ()
    """Of the puzzles that are over."""
    old: Sketch | None = None
    """The move that was made in the game."""
    new: Sketch | None = None
    """The move that has just been tried, or the coach's once the puzzle is skipped."""
    columns: Annotated[tuple[Count, ...], Meta(max_length=4)] = ()
    """After the first hint, those of the coach's move."""
    coming_back: Count = 0
    """How many of these puzzles will be set again on a later day."""
