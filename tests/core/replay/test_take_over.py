"""Playing on from a moment of a replay."""

import pytest

from tests.core.replay.samples import SETUPS, sample, scripted
from tests.core.scripted_matches import tidy_keys
from tetris_core import Game
from tetris_core.engine.garbage import GARBAGE_DELAY_TICKS
from tetris_core.replay import Replay
from tetris_core.replay.practice_board import PracticeBoard
from tetris_core.replay.records import Keystroke
from tetris_core.replay.seek_index import SeekIndex
from tetris_core.replay.take_over import TakeOver


def board(view):
    status = view.status
    return view.well, status.piece, status.previews, status.hold, status.score, status.garbage


@pytest.mark.parametrize("began", [0, 217])
@pytest.mark.parametrize("kind", SETUPS)
def test_pressing_the_recorded_keys_gives_the_recorded_game(kind, began):
    replay, views = sample(kind).replay, sample(kind).views
    taken = min(1, SETUPS[kind].seats - 1)
    take_over = TakeOver(SeekIndex(replay), began, taken)
    for tick in range(began + 1, replay.ticks):
        take_over.run_to(tick)
        for _, seat, action in replay.entries.between(tick, tick):
            if seat == taken and isinstance(action, Keystroke):
                take_over.press(action.key)
        assert board(take_over.view()) == board(views[tick][taken])


@pytest.mark.parametrize("kind", ["duel", "teams"])
def test_whatever_the_viewer_does_the_others_and_their_garbage_are_as_recorded(kind):
    seek_index, views = SeekIndex(sample(kind).replay), sample(kind).views
    take_over, arrived = TakeOver(seek_index, 100, 1), []
    game = take_over.seat.game
    for tick in range(101, 700):
        take_over.run_to(tick)
        fresh = [it for it in game.private().garbage if it.ready_at == tick + GARBAGE_DELAY_TICKS]
        arrived += [(tick, batch.rows, batch.hole) for batch in fresh]
        for key in tidy_keys(game) if tick % 16 == 0 else ():
            take_over.press(key)
        shown = take_over.views()
        assert shown[:1] + shown[2:] == views[tick][:1] + views[tick][2:]
    assert (
        arrived
        == [batch for batch in seek_index.histories[1].arrivals if 100 < batch.tick < 700]
        != []
    )
    assert take_over.view().counts.attack > views[100][1].counts.attack
    assert seek_index.at(500).views() == views[500]


def test_the_viewers_attack_cancels_waiting_garbage_and_goes_no_further():
    game = Game("classic", board=["XXXX.XXXXX"] * 4, queue="IO", versus=True)
    game.receive(3, hole=0)
    practice_board = PracticeBoard.of(game)
    practice_board.press("drop")
    view = practice_board.view()
    assert (game.pending, view.counts.attack, view.status.last_lock.sent) == (0, 4, 0)


def test_one_long_wait_is_the_same_as_many_short_ones():
    seek_index = SeekIndex(sample("teams").replay)
    leaping, creeping = TakeOver(seek_index, 50, 1), TakeOver(seek_index, 50, 1)
    leaping.run_to(3000)
    for tick in range(51, 3001):
        creeping.run_to(tick)
    assert leaping.views() == creeping.views()
    assert leaping.seat.game.tick > seek_index.ticks


def test_a_board_that_is_out_is_handed_over_with_its_last_piece():
    seek_index = SeekIndex(sample("teams").replay)
    game = TakeOver(seek_index, seek_index.ticks, 3).seat.game
    assert (game.active, game.pieces) == (True, sample("teams").views[-1][3].status.pieces - 1)


@pytest.mark.parametrize(("script", "tick"), [("drop " * 30, 0), ("9 " + "drop " * 30, 8)])
def test_a_game_that_was_lost_within_one_tick_is_handed_over_before_it(script, tick):
    game = TakeOver(SeekIndex(Replay.from_bytes(scripted(script))), 99, 0).seat.game
    assert (game.active, game.pieces, game.tick) == (True, 0, tick)


@pytest.mark.parametrize("script", ["left drop right drop cw drop", "9 drop left 5 drop cw drop"])
def test_a_piece_is_handed_over_as_it_appeared_whatever_was_pressed_on_that_tick(script):
    replay = Replay.from_bytes(scripted(script))
    for piece in range(3):
        game = TakeOver.at_piece(SeekIndex(replay), 0, piece).seat.game
        assert game.pieces == piece
        assert game.piece == Game(game.rules, queue=game.piece.kind).piece
    with pytest.raises(ValueError, match="locked 3 pieces"):
        TakeOver.at_piece(SeekIndex(replay), 0, 3)
