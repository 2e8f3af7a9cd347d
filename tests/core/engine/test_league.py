"""Spins, attack, the opener, topping out and speeding up in `league`, each on a board."""

import pytest

from tests.core.positions import (
    cells,
    drop_upright_i,
    in_box,
    play,
    shifted,
    t_at,
    top,
    with_piece,
)
from tetris_core import Game, Match
from tetris_core.engine.scoring import Streaks

# The boards are coloured, since a cleared row that held garbage earns a bonus.
OPEN_LEFT = ".LLLLLLLLL"
LEFTOVER = "L.LLLLLLLL"
SINGLE_SLOT = "LLLL...... LLL...LLLL LLLL.LLLL."
DOUBLE_SLOT = "LLLL...... LLL...LLLL LLLL.LLLLL"
TRIPLE_SLOT = "LL........ L......... L.LLLLLLLL L..LLLLLLL L.LLLLLLLL"
MINUTE = 3600


def plain(rows, row=OPEN_LEFT, under=(LEFTOVER,), **settings):
    """A game whose I will clear so many rows, and the keys for it."""
    game = Game("league", board=[row] * rows + list(under), queue="I", **settings)
    return game, "cw left_wall drop"


def full(rows, letter="L", **settings):
    """The same for a T-spin."""
    board = {1: SINGLE_SLOT, 2: DOUBLE_SLOT, 3: TRIPLE_SLOT}[rows].replace("L", letter)
    where = (0, 2, 3) if rows == 3 else (1, 4, 1)
    return t_at(board, *where, "league", **settings), "cw drop"


def mini(rows, **settings):
    """The same for an I that turns half round in a covered slot, and can then move nowhere."""
    board = ["L........."] + [".LLLLLLLL."] * (4 - rows) + [OPEN_LEFT] * rows
    game = Game("league", board=board, **settings)
    return with_piece(game, "I", 1, {(row, 0) for row in range(16, 20)}), "flip drop"


def lock(position, combo=0, streak=0):
    game, keys = position
    game.streaks = Streaks(combo, streak)
    return play(game, keys).last_lock


CLEARS = [
    *[(plain, "none", rows, attack) for rows, attack in enumerate((0, 1, 2, 4), 1)],
    *[(mini, "mini", rows, attack) for rows, attack in enumerate((0, 1, 2, 10), 1)],
    *[(full, "full", rows, attack) for rows, attack in enumerate((2, 4, 6), 1)],
]
every_clear = pytest.mark.parametrize(("position", "spin", "rows", "attack"), CLEARS)


@every_clear
def test_the_attack_of_each_clear(position, spin, rows, attack):
    made = lock(position(rows))
    assert (made.spin, made.rows, made.attack, made.back_to_back) == (spin, rows, attack, False)


@every_clear
def test_a_hard_clear_adds_1_to_its_attack_and_to_a_streak(position, spin, rows, attack):
    game, keys = position(rows)
    made, hard = lock((game, keys), streak=1), rows == 4 or spin != "none"
    assert (made.attack, made.back_to_back) == (attack + hard, hard)
    assert game.status().streak == (2 if hard else 0)


@pytest.mark.parametrize(("combo", "attack"), [(0, 5), (1, 6), (2, 7), (3, 8), (4, 10), (9, 16)])
def test_a_combo_multiplies_a_back_to_back_t_spin_double(combo, attack):
    assert lock(full(2), combo, streak=1).attack == attack


def test_a_long_combo_of_singles_has_a_least_attack():
    assert [lock(plain(1), combo).attack for combo in range(20)] == (
        [0, 0] + [1] * 4 + [2] * 10 + [3] * 4
    )


def test_the_least_attack_is_not_added_to_a_larger_one():
    assert [lock(plain(2), combo).attack for combo in (2, 4, 6, 8, 16)] == [1, 2, 2, 3, 5]


def test_a_hard_clear_of_garbage_adds_1_that_no_combo_multiplies():
    assert lock(plain(4, ".XXXXXXXXX")).attack == 4 + 1
    assert lock(plain(4, ".XXXXXXXXX"), combo=4).attack == 8 + 1
    assert lock(full(2, "X")).attack == 4 + 1
    assert lock(plain(3, under=[".LLLLLLLLX", LEFTOVER])).attack == 4 + 1


def test_garbage_adds_nothing_to_an_easy_clear_or_from_a_row_that_stays():
    assert lock(plain(3, ".XXXXXXXXX")).attack == 2
    assert lock(plain(4, under=["X.XXXXXXXX"])).attack == 4


def test_emptying_the_well_adds_5_that_no_combo_multiplies():
    assert lock(plain(4, under=())).attack == 4 + 5
    assert lock(plain(4, under=()), combo=4, streak=1).attack == 10 + 5


def test_emptying_the_well_keeps_a_streak_but_is_not_hard():
    game = Game("league", board=["XXX....XXX"], queue="I")
    made = lock((game, "drop"), streak=6)
    assert (made.attack, made.surge, game.status().streak) == (0 + 1 + 5, 0, 7)


@pytest.mark.parametrize(("streak", "surge"), [(4, 0), (5, 4), (6, 5), (20, 19)])
def test_ending_a_streak_of_5_or_more_sends_a_surge_that_no_combo_multiplies(streak, surge):
    made = lock(plain(2), combo=4, streak=streak)
    assert (made.attack, made.surge) == (2 + surge, surge)


def test_a_single_that_ends_six_quads_sends_5():
    game, attacks = Game("league", queue="IO" * 6 + "I", mode="zen"), []
    for rows in (4, 4, 4, 4, 4, 4, 1):
        game.well = plain(rows)[0].well
        attacks.append(drop_upright_i(game, 0).last_lock.attack)
        play(game, "drop")  # It ends the combo, and leaves the streak alone.
    assert attacks == [4, 5, 5, 5, 5, 5, 5]


# Spins


@pytest.mark.parametrize("kind", "IOSZJL")
@pytest.mark.parametrize("free", [None, (0, -1), (0, 1), (-1, 0)])
def test_any_piece_that_turned_and_cannot_move_is_a_mini(kind, free):
    before, after = (shifted(in_box(kind, state), 10, 3) for state in (0, 1))
    room = before | after | (shifted(after, *free) if free else set())
    board = [
        "".join("." if row < 2 or (row, column) in room else "X" for column in range(10))
        for row in range(20)
    ]
    stuck = not any(shifted(after, *step) <= room for step in ((0, -1), (0, 1), (-1, 0), (1, 0)))
    assert stuck == (free is None)
    for rules, spin in (("league", "mini" if stuck else "none"), ("modern", "none")):
        game = play(with_piece(Game(rules, board=board), kind, 0, before), "cw")
        assert cells(game) == after
        assert play(game, "drop").last_lock.spin == spin


def test_a_piece_that_cannot_move_but_did_not_turn_is_no_spin():
    assert play(mini(2)[0], "drop").last_lock.spin == "none"


def test_a_t_with_two_corners_that_cannot_move_is_a_mini():
    for rules, spin in (("league", "mini"), ("modern", "none")):
        game = t_at("LLL....... LL...LLLLL LLL..LLLLL", 1, 3, 1, rules)
        assert play(game, "cw").piece.cells == ((18, 2), (18, 3), (18, 4), (19, 3))
        assert play(game, "drop").last_lock.spin == spin


def test_the_fifth_offset_from_state_0_makes_a_full_spin():
    game = t_at("XX........ X......... X.XXXXXXXX X..XXXXXXX X..XXXXXXX", 0, 2, 3, "league")
    assert play(game, "cw drop").last_lock.spin == "full"


@pytest.mark.parametrize(("rules", "spin"), [("modern", "full"), ("league", "mini")])
def test_the_fifth_offset_from_state_r_does_so_only_in_modern(rules, spin):
    board = """
        XXXX.XXXXX
        XXX...XXXX
        XXX..XXXXX
        XXX..XXXXX
        XXX.XXXXXX
    """
    game = play(t_at(board, 1, 3, 1, rules), "cw")
    assert cells(game) == {(16, 3), (16, 4), (16, 5), (17, 4)}
    assert play(game, "drop").last_lock.spin == spin


# The opener


@pytest.mark.parametrize(
    ("pieces", "sent_before", "waiting", "left", "sent"),
    [
        (0, 0, 10, 2, 0),
        (0, 0, 6, 0, 0),
        (0, 0, 3, 0, 1),  # The extra is used last, so it frees nothing to send.
        (0, 0, 0, 0, 4),
        (13, 10, 10, 2, 0),
        (13, 11, 10, 6, 0),
        (14, 0, 10, 6, 0),
    ],
)
def test_early_on_a_seat_that_is_behind_cancels_double(pieces, sent_before, waiting, left, sent):
    game, keys = plain(4)
    game.pieces, game.rows_sent = pieces, sent_before
    game.receive(waiting, 0)
    made = lock((game, keys))
    assert (made.attack, game.pending, made.sent) == (4, left, sent)
    assert game.status().rows_sent == sent_before + sent


# Topping out


def test_a_piece_that_locks_above_the_rim_does_not_end_the_game():
    for rules, over in (("league", False), ("modern", True)):
        game = Game(rules, board=["LLLLLL...."] * 20, queue="OO")
        assert play(game, "left_wall drop").over == over


def buried(top_row):
    """An upright I at the left wall, beside a tower that reaches far above where pieces appear."""
    game = Game("league", queue="IOT")
    game.well = Game("league", board=["...LLLL..."] * 24 + [top_row]).well
    return with_piece(game, "I", 1, {(row, 0) for row in range(10, 14)})


def test_after_a_clear_a_new_piece_is_lifted_until_it_fits():
    game = play(buried(OPEN_LEFT), "drop")
    assert (game.over, cells(game)) == (False, {(-6, 4), (-6, 5), (-5, 4), (-5, 5)})
    assert (play(game, "hold").over, top(game)) == (False, -6)


def test_with_no_clear_it_is_not():
    assert play(buried(".LLLLLLLL."), "drop").outcome == "topped_out"


# Long matches


@pytest.mark.parametrize(
    ("seconds", "rows_a_tick"), [(0, 0.02), (60, 0.02), (61, 0.0225), (120, 0.17), (452, 1)]
)
def test_versus_gravity_gains_each_second_from_one_minute(seconds, rows_a_tick):
    game = Match("league").games[0]
    game.tick, game.lines = 60 * seconds, 50
    assert (game.rows_per_second, game.level) == (pytest.approx(60 * rows_a_tick), 1)


def test_in_versus_a_piece_falls_a_row_in_50_ticks_and_alone_in_60():
    for versus, ticks in ((True, 50), (False, 60)):
        game = Game("league", queue="O", versus=versus)
        assert (top(play(game, f"{ticks - 1}")), top(play(game, "1"))) == (-1, 0)


@pytest.mark.parametrize(
    ("seconds", "attack"), [(0, 10), (180, 10), (192, 10), (193, 11), (305, 20)]
)
def test_versus_attacks_grow_from_three_minutes(seconds, attack):
    for versus in (True, False):
        game, keys = mini(4, versus=versus)
        game.tick = 60 * seconds
        assert lock((game, keys)).attack == (attack if versus else 10)


def test_timed_garbage_still_comes_from_five_minutes():
    match = Match("league")
    match.tick = 5 * MINUTE - 1
    match.advance(1)
    assert [game.pending for game in match.games] == [1, 1]
