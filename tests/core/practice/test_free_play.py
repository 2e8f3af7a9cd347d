"""Free play's tools, with no screen."""

from random import Random

import pytest

from tests.core.positions import ALL_RULES
from tests.core.replay.samples import sample
from tetris_client.bots import View
from tetris_client.controls.keymap import DEFAULT_KEYMAPS, action_of
from tetris_client.controls.tool_keys import tool_keys
from tetris_core import Game
from tetris_core.engine.pieces import Coord
from tetris_core.practice import undo_history
from tetris_core.practice.exercise import PracticeError
from tetris_core.practice.free_play import FreePlay
from tetris_core.practice.fumen import fumen_of
from tetris_core.replay.practice_board import PracticeBoard
from tetris_core.replay.seek_index import SeekIndex
from tetris_core.replay.take_over import TakeOver
from tetris_core.search.placements import targets


def finish_search(play):
    steps = 0
    while play.searching:
        play.search()
        steps += 1
    return steps


def free_play(rules="modern", **game):
    if not game:
        return FreePlay.empty(rules, 0, Random(1))
    return FreePlay(PracticeBoard.of(Game(rules, mode="zen", **game)), 0, Random(1))


def press(play, keys, now=0):
    for key in keys.split() if isinstance(keys, str) else keys:
        play.press(key, now)


def paint(play, *cells, erase=False):
    first, *rest = (Coord(*cell) for cell in cells)
    play.begin_stroke(first, erase)
    for cell in rest:
        play.continue_stroke(cell)
    return list(play.game.well.stack)


def state(play):
    return play.game.arrangement(), play.game.score, play.game.pending, play.view().counts


@pytest.mark.parametrize("rules", ALL_RULES)
def test_every_kind_of_step_is_undone_and_redone(rules):
    play = free_play(rules)
    steps = [
        lambda: press(play, "left_wall drop"),
        lambda: paint(play, (10, 0), (10, 5)),
        lambda: play.set_queue("tilj"),
        lambda: play.send_garbage(4),
        lambda: press(play, "drop"),
        lambda: play.paste("v115@9gF8DeF8DeF8DeF8NeAgH"),
        lambda: play.change_rules("league"),
        lambda: press(play, "drop"),
        play.try_again,
        play.clear,
    ]
    states = [state(play)]
    for step in steps:
        step()
        assert state(play) != states[-1]
        states.append(state(play))
    for expected in reversed(states[:-1]):
        play.undo()
        assert state(play) == expected
    with pytest.raises(PracticeError, match="nothing to undo"):
        play.undo()
    assert play.game.rules.name == rules
    for expected in states[1:]:
        play.redo()
        assert state(play) == expected
    assert not play.can_redo


def test_undo_takes_back_a_hold_first_and_a_new_step_drops_the_redo():
    play = free_play(queue="TIL")
    press(play, "drop hold")
    play.undo()
    assert (play.game.pieces, play.game.hold, play.game.piece.kind) == (1, None, "I")
    play.undo()
    press(play, "left drop")
    assert not play.can_redo


def test_the_history_keeps_its_newest_steps():
    steps = undo_history.UndoHistory(0)
    for number in range(1, 10):
        steps.record(number, 3)
    for _ in range(9):
        steps.undo()
    assert steps.current == 6


def test_a_quick_drag_skips_no_cell_and_leaves_a_row_one_gap():
    play = free_play()
    assert paint(play, (19, 0), (19, 30)) == ["XXXXXXXXX."]
    assert "one gap" in play.remark.phrase.text
    assert paint(play, (19, 2), (19, 3)) == ["XX..XXXXX."]
    assert paint(play, (19, 3), (19, 5), erase=True) == ["XX....XXX."]


def test_four_cells_in_one_stroke_take_their_pieces_colour():
    play = free_play()
    assert paint(play, (18, 0), (19, 0), (19, 2)) == ["J.........", "JJJ......."]
    assert paint(play, (19, 4), (19, 8))[1] == "JJJ.XXXXX."
    play.brush = "T"
    assert paint(play, (19, 0), (19, 1))[1] == "TTJ.XXXXX."
    assert paint(play, (19, 0))[1] == ".TJ.XXXXX."


def test_a_lock_ends_a_stroke():
    play = free_play(queue="O")
    paint(play, (19, 0))
    press(play, "drop")
    play.continue_stroke(Coord(19, 1))
    assert play.game.well.stack == ("....OO....", "X...OO....")


def test_erasing_brings_a_topped_out_game_back():
    play = free_play("classic", queue="O" * 20)
    press(play, "drop " * 10)
    assert play.game.over
    paint(play, (0, 0), (0, 9), (1, 9), (1, 0), erase=True)
    assert play.game.active


def test_a_typed_queue_is_dealt_and_whole_bags_follow():
    play = free_play()
    play.set_queue(" [s] t,i l j")
    _, hold, queue = play.game.arrangement()
    assert (hold, queue[:4], sorted(queue[4:11])) == ("S", "TILJ", sorted("IOTSZJL"))
    play.set_queue("O")
    assert play.game.hold == "S"
    play.set_queue("[]O")
    assert play.game.hold is None


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda play: play.set_queue("TIX"), '"X" is not a piece'),
        (lambda play: play.set_queue("\u017f"), "is not a piece"),
        (lambda play: play.set_queue("T\x1b"), "That is not a piece"),
        (lambda play: play.set_queue(" "), "at least one piece"),
        (lambda play: play.set_queue("T[I]"), "in brackets"),
        (lambda play: play.set_queue("[T]I"), "no hold"),
        (lambda play: play.set_queue("T" * 201), "at most 200"),
        (lambda play: play.paste(""), "no text"),
        (lambda play: play.paste("hello"), "not a fumen"),
        (lambda play: play.paste("v115@9gF8De"), "damaged"),
        (lambda play: paint(play, play.game.piece.cells[0]), "no room"),
        (lambda play: play.send_garbage(41), "At most 40"),
        (lambda play: play.redo(), "nothing to redo"),
    ],
)
def test_a_refused_change_says_why_and_changes_nothing(change, reason):
    play = free_play("classic", board=["XX.XXXXXXX"], queue="OI")
    before = state(play)
    with pytest.raises(PracticeError, match=reason):
        change(play)
    assert (state(play), play.can_undo) == (before, False)


@pytest.mark.parametrize("rules", ALL_RULES)
def test_without_gravity_a_piece_neither_falls_nor_locks(rules):
    play = free_play(rules, queue="T")
    press(play, "left")
    piece = play.game.piece
    play.update(60)
    assert (play.game.piece, play.game.tick) == (piece, 3600)
    press(play, "floor", 60)
    play.update(120)
    assert play.game.pieces == 0
    play.set_gravity(True)
    play.update(123.5)
    assert play.game.pieces == 1
    assert play.game.piece.cells != Game(rules, queue=play.game.piece.kind).piece.cells


def test_after_an_undo_the_clock_waits_for_a_key_and_gravity_stays_as_set():
    play = free_play()
    press(play, "drop")
    play.set_gravity(True)
    play.set_speed(10)
    play.undo()
    play.update(50)
    top = play.game.piece.cells[0][0]
    press(play, "left", 50)
    play.update(51)
    assert (play.game.tick, play.game.piece.cells[0][0]) == (60, top + 10)


def test_garbage_rises_and_is_part_of_what_is_tried_again():
    play = free_play(queue="OO")
    play.send_garbage(4)
    press(play, "left")
    press(play, "drop", 1)
    risen = play.game.well
    assert risen.garbage_rows() == 4
    play.try_again()
    press(play, "left", 5)
    press(play, "drop", 6)
    assert play.game.well == risen


def test_another_try_has_new_pieces_until_something_is_set_up():
    play = free_play()
    first = play.game.arrangement()
    play.try_again()
    assert play.game.arrangement() != first
    paint(play, (19, 0))
    painted = play.game.arrangement()
    press(play, "drop")
    play.try_again()
    assert play.game.arrangement() == painted


def test_a_fumen_carries_a_game_to_another_board():
    play, other = free_play(), free_play()
    press(play, "hold left drop cw drop")
    other.paste(fumen_of(play.game.arrangement()))
    assert other.game.arrangement() == play.game.arrangement()


@pytest.mark.parametrize("rules", ALL_RULES)
def test_a_hints_keys_follow_the_piece_and_play_the_hint(rules):
    play = free_play(rules, board=["XXXXXXXXX."] * 4, queue="IOOOOO")
    play.toggle_hint()
    finish_search(play)
    hint = play.hint
    press(play, "left left")
    hint.update(play.game)
    press(play, hint.keys)
    assert (play.game.last_lock.cells, play.game.pieces, play.hint) == (hint.cells, 1, None)


@pytest.mark.parametrize("rules", ALL_RULES)
def test_a_hint_is_the_suggestion_found_a_little_at_a_time_while_the_piece_moves(rules):
    play = free_play(rules, board=["XXXXXXX.X.", "XXXXXXXXX."], queue="LOTSZJI")
    suggested = View.of(play.game).suggest()
    play.toggle_hint()
    play.search()
    press(play, "left")
    assert play.hint is None
    assert finish_search(play) > 20
    assert (play.hint.kind, play.hint.cells) == (suggested.kind, suggested.cells)


@pytest.mark.parametrize(
    "interrupt",
    [FreePlay.toggle_hint, lambda play: press(play, "drop"), lambda play: play.send_garbage(4)],
)
def test_a_hint_that_is_no_longer_wanted_never_appears(interrupt):
    play = free_play()
    play.toggle_hint()
    play.search()
    interrupt(play)
    finish_search(play)
    assert play.hint is None


def test_a_take_over_offers_the_better_placement_and_undoes_the_whole_match():
    seek_index = SeekIndex(sample("duel").replay)
    board = TakeOver.at_piece(seek_index, 1, 5)
    better = max(targets(board.seat.game), key=lambda target: (target.hold, target.cells))
    play = FreePlay(board, 0, Random(1), better)
    first = board.views()
    press(play, "hold")
    play.toggle_hint()
    finish_search(play)
    assert play.hint.cells == better.cells
    press(play, "drop", 8)
    later = board.views()
    assert later[0] != first[0]
    play.undo()
    assert board.views() == first
    press(play, "hold", 20)
    press(play, "drop", 28)
    assert board.views() == later


@pytest.mark.parametrize("seed", range(20))
def test_every_tool_has_a_key_of_its_own_whatever_the_player_has_bound(seed):
    usual = [key for keys in tool_keys({}).values() for key in keys]
    taken = Random(seed).sample([*usual, "F2", "F3", "B"], seed)
    own = {**DEFAULT_KEYMAPS["classic" if seed % 2 else "modern"], "hold": tuple(taken)}
    tools = tool_keys(own)
    keys = [key for keys in tools.values() for key in keys]
    assert len(set(keys)) == len(keys)
    assert not any(action_of(own, key) for key in keys)
    assert all(any(not key.startswith("Pad ") for key in keys) for keys in tools.values())


@pytest.mark.parametrize(("mode", "outcome"), [("survival", None), ("ultra", "finished")])
def test_a_modes_own_timers_run_without_gravity(mode, outcome):
    hovering, ticking = Game("modern", mode=mode), Game("modern", mode=mode)
    hovering.hover(8000)
    for _ in range(8000):
        ticking.hover(1)
    assert hovering.status() == ticking.status()
    assert (hovering.outcome, hovering.pending > 30) == (outcome, mode == "survival")
    assert hovering.tick == (hovering.mode.ticks or 8000)
