"""A match in brief, for someone who is playing alone beside it."""

from collections.abc import Sequence
from heapq import nlargest
from typing import Final

from tetris_core.engine.match import Match
from tetris_core.protocol.events import Corner, CornerBoard

_BOARDS: Final = 2


def corner_of(match: Match, names: Sequence[str]) -> Corner:
    if match.result:
        return Corner(winners=tuple(names[seat] for seat in match.result.winners))
    living = [seat for seat in match.seats if not seat.game.over]
    leaders = nlargest(_BOARDS, living, key=lambda seat: seat.game.height)
    leaders.sort(key=lambda seat: seat.number)
    boards = tuple(CornerBoard(names[it.number], it.game.well.stack) for it in leaders)
    return Corner(len(living), boards)
