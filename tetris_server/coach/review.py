"""How far the review of a match has come, and what it has found."""

from collections.abc import Collection
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Final

import msgspec

from tetris_core.engine.setup import Setup
from tetris_core.review.puzzles import Candidate, Puzzle, next_worst
from tetris_server.coach.jobs import Finding, Part, Placed
from tetris_server.players.refusal import Refusal

MOST_PIECES: Final = 3000
MOST_IN_A_MATCH: Final = 60_000
"""The pieces that are kept: of one seat, and of all. A seat's later ones are left out."""

_FIRST_BATCH: Final = 3
_BATCH: Final = 8
_LIKELY: Final = 32
_PLENTY: Final = 5
"""The worst moves are taken to be known once that many pieces have given this many good puzzles."""


@dataclass(slots=True, eq=False)
class SeatReview:
    waiting: list[Placed] = field(default_factory=list)
    """The pieces that are yet to be judged."""
    pieces: int = 0
    judged: int = 0
    findings: dict[Candidate, Finding] = field(default_factory=dict)
    clear_ones: int = 0
    """How many of the findings would make good puzzles."""
    is_played: bool = False
    """Whether the playback is over, so that `pieces` is all of them."""
    is_cut: bool = False
    """Whether the seat played more pieces than are kept."""

    @property
    def is_done(self) -> bool:
        return self.is_played and self.judged == self.pieces

    @property
    def has_something(self) -> bool:
        """Whether there is a mistake to look at, or no likely one."""
        return bool(self.findings) or self.judged >= _LIKELY

    @property
    def knows_worst(self) -> bool:
        return self.is_done or (self.judged >= _LIKELY and self.clear_ones >= _PLENTY)

    def most_suspect(self) -> list[bytes]:
        """The next pieces to judge, which are left at the end of `waiting`. The first are few."""
        if not self.judged:
            self.waiting.sort(key=attrgetter("suspicion"))
        return [it.moment for it in self.waiting[-(_BATCH if self.judged else _FIRST_BATCH) :]]

    def in_order(self) -> list[Finding]:
        return sorted(self.findings.values(), key=lambda it: it.candidate.piece)

    def next_puzzle(self, taken: Collection[Candidate]) -> tuple[Candidate, Puzzle] | None:
        if chosen := next_worst(self.findings, taken):
            return chosen, msgspec.json.decode(self.findings[chosen].puzzle, type=Puzzle)
        return None


@dataclass(slots=True, eq=False)
class MatchReview:
    setup: Setup | None = None
    seats: list[SeatReview] = field(default_factory=list)
    """Empty until the first part has been played."""
    playback: bytes | None = None
    is_playing: bool = False
    """Whether a part is being read or played just now."""
    problem: Refusal | None = None
    _kept_bytes: int = 0

    @property
    def is_played(self) -> bool:
        return self.setup is not None and self.playback is None

    @property
    def size(self) -> int:
        """In bytes, roughly."""
        return self._kept_bytes + len(self.playback or b"")

    def add_part(self, part: Part) -> None:
        self.setup, self.playback = part.setup, part.playback
        self.seats = self.seats or [SeatReview() for _ in part.placed]
        most = min(MOST_PIECES, MOST_IN_A_MATCH // len(self.seats))
        for seat, placed in zip(self.seats, part.placed, strict=True):
            kept = placed[: most - seat.pieces]
            seat.waiting += kept
            seat.pieces += len(kept)
            seat.is_cut |= len(kept) < len(placed)
            self._kept_bytes += sum(len(it.moment) for it in kept)
        if all(seat.is_cut for seat in self.seats):
            self.playback = None
        for seat in self.seats:
            seat.is_played = self.is_played

    def add_findings(self, seat: SeatReview, pieces: int, findings: list[Finding]) -> None:
        """For the last `pieces` of those that were waiting."""
        self._kept_bytes -= sum(len(it.moment) for it in seat.waiting[-pieces:])
        self._kept_bytes += sum(len(it.report + it.shown + it.puzzle) for it in findings)
        del seat.waiting[-pieces:]
        seat.judged += pieces
        seat.clear_ones += sum(it.candidate.is_clear for it in findings)
        seat.findings |= {it.candidate: it for it in findings}
