"""The digests that tie a replay's records to the states that they lead to.

The byte form of the state is part of the file format. That form is spelled out here, field by
field, so that reshaping the engine's classes cannot change a digest.
"""

from hashlib import blake2b

import msgpack

from tetris_core.engine.match import Match
from tetris_core.engine.seat import Seat
from tetris_core.replay.records import DIGEST_BYTES


def first_digest(header: bytes) -> bytes:
    return blake2b(header, digest_size=DIGEST_BYTES).digest()


def next_digest(previous: bytes, records: bytes, match: Match, version: int) -> bytes:
    return chain_digest(previous, records, state_bytes(match, version))


def chain_digest(previous: bytes, records: bytes, state: bytes) -> bytes:
    return blake2b(previous + records + state, digest_size=DIGEST_BYTES).digest()


def state_bytes(match: Match, version: int) -> bytes:
    """The match's state, laid out as that version of the file format has it."""
    # An empty seat is left out, since a live match does not have it until its player comes.
    seats = [seat for seat in match.seats if seat.has_played]
    states = [_seat_state(seat) for seat in seats]
    for state, game in zip(states, (seat.game for seat in seats), strict=True):
        if version >= 2:
            state += [game.streaks.back_to_back, game.rows_sent]
        if game.mode.party:
            state += [game.falls, game.back_at, game.lines_at_fall]
    if boss := match.boss:
        states.append([boss.damage, boss.health, boss.attack, boss.strikes_at])
    packed: bytes = msgpack.packb([match.tick, *states])
    return packed


def _seat_state(seat: Seat) -> list[object]:
    status, private = seat.game.status(), seat.game.private()
    piece: list[object] | None = None
    if status.piece:
        piece = [status.piece.kind, status.piece.rotation, status.piece.cells, private.fall]
        if seat.game.rules.lock_delay:
            piece += [private.last_move, private.lowest, private.waited, private.resets]
            piece += [private.touched]
    return [
        seat.game.well.stack,
        piece,
        status.previews,
        status.hold,
        status.hold_used,
        status.score,
        status.lines,
        status.pieces,
        status.speed,
        private.clears,
        private.back_to_back,
        [[batch.rows, batch.hole, batch.ready_at] for batch in private.garbage],
        status.outcome,
    ]
