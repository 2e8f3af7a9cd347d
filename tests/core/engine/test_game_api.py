"""The public surface of `Game`, and what it says to wrong arguments."""

import copy

import pytest
from msgspec.structs import replace

from tests.core.positions import ALL_RULES, EMPTY, play, state
from tetris_core import Game
from tetris_core.engine.garbage import Garbage
from tetris_core.engine.pieces import Piece
from tetris_core.engine.rules import rule_set
from tetris_core.engine.well import Well


def test_a_new_game():
    game = Game("modern", board=["XXX...XXXX", "XXXX.XXXXX"], queue="TIO", score=5)
    assert (game.piece.kind, game.piece.rotation) == ("T", 0)
    assert sorted(game.piece.cells) == [(-1, 4), (0, 3), (0, 4), (0, 5)]
    assert game.rows() == [EMPTY] * 18 + ["XXX...XXXX", "XXXX.XXXXX"]
    assert (game.score, game.lines, game.pieces, game.pending) == (5, 0, 0, 0)
    assert (game.over, game.last_lock) == (False, None)


def test_rows_leaves_out_the_hidden_rows_and_the_piece():
    assert Game("modern", board=["T........."] + ["X........."] * 20).rows() == ["X........."] * 20


def test_a_board_with_no_room_is_over_at_once():
    assert Game("classic", board=["XXXXXXXXX."] * 20).over


def test_a_seed_may_be_given_in_hexadecimal():
    assert state(Game("modern", seed="00ff")) == state(Game("modern", seed=255))


@pytest.mark.parametrize("duplicate", [Game.copy, copy.copy, copy.deepcopy])
@pytest.mark.parametrize("rules", ALL_RULES)
def test_a_copy_is_independent_and_plays_the_same(rules, duplicate):
    game = play(Game(rules, seed=7), "floor 5")
    before, twin = state(game), duplicate(game)
    keys = "left 10 hold cw 40 drop " + "left_wall drop right_wall drop " * 3
    twin.receive(2, hole=1)
    play(twin, keys)
    assert state(game) == before
    game.receive(2, hole=1)
    assert state(play(game, keys)) == state(twin)


def test_no_ticks_and_no_rows_change_nothing():
    game = Game()
    game.advance(0)
    game.receive(0, hole=0)
    assert state(game) == state(Game())


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ({"rules": "tetris"}, "classic, bricks, centered, modern"),
        ({"mode": "relay"}, "endless, marathon, sprint20, sprint, .*, zen"),
        ({"seed": -1}, "seed"),
        ({"seed": 2**128}, "seed"),
        ({"seed": 1.5}, "seed"),
        ({"seed": "seven"}, "seven"),
        ({"board": "XXXX.XXXXX"}, "list of rows"),
        ({"board": [EMPTY, "XXX"]}, "row 2"),
        ({"board": ["XXXX XXXXX"]}, "row 1"),
        ({"board": [EMPTY] * 41}, "at most 40"),
        ({"queue": "TX"}, "IOTSZJL"),
        ({"score": -1}, "negative"),
        ({"speed": 0}, "1 to 20"),
        ({"speed": 21}, "1 to 20"),
        ({"speed": 1.5}, "1 to 20"),
    ],
)
def test_a_wrong_argument_is_explained(arguments, complaint):
    with pytest.raises(ValueError, match=complaint):
        Game(**arguments)


def test_a_score_is_a_whole_number():
    with pytest.raises(TypeError):
        Game(score=0.5)


@pytest.mark.parametrize(
    ("method", "arguments", "error"),
    [
        ("press", ["up"], ValueError),
        ("advance", [-1], ValueError),
        ("advance", [1.5], TypeError),
        ("receive", [-1, 0], ValueError),
        ("receive", [1, -1], ValueError),
        ("receive", [1, 10], ValueError),
        ("receive", [1.5, 0], TypeError),
        ("receive", [1, 2.0], TypeError),
    ],
)
def test_a_wrong_call_changes_nothing(method, arguments, error):
    game = Game()
    with pytest.raises(error):
        getattr(game, method)(*arguments)
    assert state(game) == state(Game())


def test_a_rule_set_from_a_later_release_is_refused():
    assert rule_set("modern", 1).version == 1
    with pytest.raises(ValueError, match="newer release"):
        rule_set("modern", 999)


@pytest.mark.parametrize(("rules", "known"), [("classic", 1 + 1 + 4), ("modern", 1 + 5 + 4)])
def test_a_restored_game_waits_when_its_pieces_run_out(rules, known):
    game = Game(rules).restored(*state(Game(rules, queue="O" * 20)))
    play(game, "left_wall drop drop right_wall drop " * 5 + "600")
    assert (game.pieces, game.active, game.over, game.tick) == (known, False, False, 0)


@pytest.mark.parametrize(
    ("status", "private"),
    [
        ({"piece": Piece("Q", 0, ((0, 0), (0, 1), (1, 0), (1, 1)))}, {}),
        ({"piece": Piece("O", 4, ((0, 0), (0, 1), (1, 0), (1, 1)))}, {}),
        ({"piece": Piece("O", 0, ())}, {}),
        ({"piece": Piece("O", 0, ((0, 0), (0, 1), (0, 2), (0, 3)))}, {}),
        ({"piece": Piece("O", 0, ((19, 0), (19, 1), (20, 0), (20, 1)))}, {}),
        ({"previews": "Q"}, {}),
        ({"hold": "IO"}, {}),
        ({"speed": 0}, {}),
        ({"lines": -500}, {}),
        ({}, {"upcoming": "?"}),
        ({}, {"garbage": (Garbage(1, -1, 0),)}),
        ({}, {"garbage": (Garbage(-1, 0, 0),)}),
        ({}, {"dig_holes": (10,)}),
    ],
)
def test_an_impossible_state_is_not_restored(status, private):
    game = Game("modern")
    with pytest.raises(ValueError):
        game.restored(Well(), replace(game.status(), **status), replace(game.private(), **private))
