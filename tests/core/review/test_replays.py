"""The coach on whole replays."""

import pytest

from tests.core.replay.samples import SETUPS, sample, scripted
from tetris_core.replay import Replay
from tetris_core.replay.seek_index import SeekIndex
from tetris_core.replay.take_over import TakeOver
from tetris_core.review.decisions import decisions
from tetris_core.review.mistakes import pieces_between, review


@pytest.mark.parametrize("kind", SETUPS)
def test_both_placements_are_reached_by_their_keys_on_the_real_game(kind):
    seats = range(SETUPS[kind].seats)
    moves = ["drop", "cw left_wall drop", "hold right drop", "right_wall drop", "floor ccw drop"]
    script = "".join(f"{seat}:{key} 3 " for it in moves for key in it.split() for seat in seats)
    replay, first, last = Replay.from_bytes(scripted(script * 2, SETUPS[kind])), 1, 200
    seek_index = SeekIndex(replay)
    answers = list(review(replay, seats, first, last))
    assert len(answers) == sum(pieces_between(seek_index, first, last))
    assert any(answers)
    for mistake in filter(None, answers):
        recorded = seek_index.histories[mistake.seat].placements[mistake.piece]
        assert (mistake.tick, mistake.locked_at) == (recorded.spawn.tick, recorded.tick)
        assert mistake.played.cells == recorded.lock.cells != mistake.better.cells
        for placement in (mistake.played, mistake.better):
            game = TakeOver.at_piece(seek_index, mistake.seat, mistake.piece).seat.game
            for key in placement.keys:
                game.press(key)
            lock = game.last_lock
            assert game.pieces == mistake.piece + 1
            assert (lock.cells, lock.spin) == (placement.cells, placement.spin)


def test_a_seat_is_judged_alike_alone_and_whatever_follows():
    start = "drop 9 1:drop drop 9 1:left 1:drop drop 9 "
    one, other = (Replay.from_bytes(scripted(start + end)) for end in ("", "drop 1:drop drop"))
    verdicts = [it for it in review(one, [0, 1]) if it and it.seat == 0]
    assert verdicts
    assert verdicts == [it for it in review(other, [0], last=20) if it]


def test_the_judge_is_given_no_hidden_piece_or_hole():
    replay = sample("custom").replay
    games = [decision.game for decision in decisions(replay, [0, 1])]
    assert {game.private().upcoming for game in games} == {""}
    assert {batch.hole for game in games for batch in game.private().garbage} == {0}
    game = games[0]
    while game.active:
        game.press("drop")
    assert game.pieces == 1 + game.rules.previews


def test_pieces_of_one_tick_are_told_apart_and_hold_is_noted():
    replay = Replay.from_bytes(scripted("drop hold drop drop 5"))
    found = [(it.game.pieces, it.locked_at, it.played.hold) for it in decisions(replay, [0])]
    assert found == [(0, 0, False), (1, 0, True), (2, 0, False)]
