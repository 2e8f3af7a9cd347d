"""The coach's review for the exported page, in the form that `web/viewer/review.js` reads."""

import gzip
from collections.abc import Callable
from contextlib import closing
from itertools import islice
from typing import Final

import msgspec

from tetris_client.export.clip import Clip, Reviewer
from tetris_core.replay.seek_index import SeekIndex
from tetris_core.review.mistakes import Mistake, pieces_between
from tetris_core.translation import phrase
from tetris_core.words.review import for_viewer, summary

MOST_PIECES: Final = 3000
"""Over all seats, which bounds the time that an export takes. A sprint of 1,000 rows fits."""
_MOST_IN_A_CROWD: Final = 800
"""The same with more than two seats, where few of them will ever be looked at."""


def page_review(clip: Clip, reviewer: Reviewer, progress: Callable[[float], None]) -> bytes:
    """Gzipped JSON: a review for each seat, or null. `progress` is told the share that is done."""
    pieces = pieces_between(SeekIndex(clip.replay), clip.first, clip.last)
    found: dict[int, list[Mistake]] = {seat: [] for seat in _seats_to_review(clip, pieces)}
    total = min(MOST_PIECES, sum(pieces[seat] for seat in found))
    with closing(reviewer(clip.replay, list(found), clip.first, clip.last)) as answers:
        for number, mistake in enumerate(islice(answers, total), 1):
            progress(number / total)
            if mistake:
                found[mistake.seat].append(mistake)
    seats = [
        _seat(found[seat], count) if seat in found else None for seat, count in enumerate(pieces)
    ]
    return gzip.compress(msgspec.json.encode(seats), mtime=0)


def _seats_to_review(clip: Clip, pieces: list[int]) -> list[int]:
    """The one that was asked for, then people, then bots, for as long as whole games fit."""
    players = clip.replay.header.players
    first, *others = sorted(range(len(pieces)), key=lambda n: (n != clip.seat, players[n].bot))
    seats, room = [first], (MOST_PIECES if len(others) < 2 else _MOST_IN_A_CROWD) - pieces[first]
    for seat in others:
        if pieces[seat] <= room:
            seats.append(seat)
            room -= pieces[seat]
    return seats


def _seat(mistakes: list[Mistake], pieces: int) -> dict[str, object]:
    words = summary(mistakes, min(pieces, MOST_PIECES))
    if pieces > MOST_PIECES:
        # Translators: {summary} is such as "3 mistakes in 3,000 pieces".
        words = phrase(
            "review_partial", "{summary}, of {total} played", summary=words, total=pieces
        )
    return {"summary": words, "mistakes": [for_viewer(mistake) for mistake in mistakes]}
