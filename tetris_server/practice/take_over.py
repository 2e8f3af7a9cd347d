"""Opening practice on a board from a replay, which is read as anyone else would be given it."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Final

from tetris_core.practice.free_play import FreePlay
from tetris_core.protocol.errors import ErrorCode
from tetris_core.replay import ReplayError
from tetris_core.replay.reader import Replay
from tetris_core.replay.seek_index import SeekIndex
from tetris_core.replay.take_over import RecordedSeat, TakeOver
from tetris_core.translation import Phrase, phrase
from tetris_server.match.archive import NO_SUCH_REPLAY, Chunk, PublicReplays
from tetris_server.players.refusal import Refusal
from tetris_server.players.searches import Urgency
from tetris_server.practice.place import PracticePlace

MOST_BYTES: Final = 1024 * 1024

_TITLE: Final = phrase("exercise_take_over", "Take-over")
_INSTRUCTIONS: Final = phrase(
    "take_over_instructions", "Play on from here. The same pieces and garbage will come."
)
_TOO_LARGE: Final = phrase(
    "take_over_too_large",
    "This replay is too long to take over here. Download it, and open it with tetris-replay.",
)
_NO_SUCH_SEAT: Final = phrase("take_over_no_seat", "Nobody played in that seat of the replay.")
_UNREADABLE: Final = phrase("take_over_unreadable", "The server cannot read this replay.")


def recorded_seat(file: bytes, seat: int, tick: int) -> RecordedSeat | Phrase:
    """A worker runs this, since it plays the whole match."""
    try:
        replay = Replay.from_bytes(file)
    except ReplayError:
        return _UNREADABLE
    if seat >= replay.header.setup.seats:
        return _NO_SUCH_SEAT
    board = TakeOver(SeekIndex(replay), tick, seat)
    return board.alone() if board.seat.game.active else _NO_SUCH_SEAT


def open_take_over(
    replays: PublicReplays, new_random: Callable[[], Random], place: PracticePlace, now: float
) -> None:
    asked, file = place.asked, bytearray()

    def on_chunk(found: Chunk | Refusal | None) -> None:
        if not place.is_open:
            return
        try:
            if not isinstance(found, Chunk) or not found.data:
                why = found if isinstance(found, Refusal) else None
                raise why or Refusal(ErrorCode.NO_REPLAY, NO_SUCH_REPLAY)
            if found.size > MOST_BYTES:
                raise Refusal(ErrorCode.NO_REPLAY, _TOO_LARGE)
            file.extend(found.data)
            if len(file) < found.size:
                replays.read(asked.match, len(file), on_chunk)
            else:
                job = partial(recorded_seat, bytes(file), asked.seat, asked.tick)
                place.work(Urgency.REVIEW, job, on_seat)
        except Refusal as refusal:
            place.fail(refusal, now)

    def on_seat(board: RecordedSeat | Phrase | None, now: float) -> None:
        if isinstance(board, RecordedSeat):
            play = FreePlay(board, now, new_random())
            play.instructions = _INSTRUCTIONS
            place.show(play, _TITLE)
        else:
            place.fail(Refusal(ErrorCode.NO_REPLAY, board or _UNREADABLE), now)

    replays.read(asked.match, 0, on_chunk)
