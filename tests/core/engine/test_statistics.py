"""Finesse, and the running counts behind PPS, APM and KPP."""

import pytest

from tests.core.positions import ALL_RULES, KINDS, in_box, play, shifted, steer
from tetris_core import Game, Match
from tetris_core.engine.finesse import fewest_presses
from tetris_core.engine.rules import rule_set
from tetris_core.engine.seat import Seat
from tetris_core.engine.setup import NO_HANDICAP
from tetris_core.engine.stats import Counts, Rates

FINESSE = [
    ("O", (0,), "1 2 2 1 0 1 2 2 1"),
    ("I", (0, 2), "1 2 1 0 1 2 1"),
    ("I", (1, 3), "2 2 2 2 1 1 2 2 2 2"),
    ("SZ", (0, 2), "1 2 1 0 1 2 2 1"),
    ("JLT", (0,), "1 2 1 0 1 2 2 1"),
    ("SZ", (1, 3), "2 2 2 1 1 2 3 2 2"),
    ("JLT", (1,), "2 2 3 2 1 2 3 3 2"),
    ("JLT", (2,), "3 4 3 2 3 4 4 3"),
    ("JLT", (3,), "2 3 2 1 2 3 3 2 2"),
]


def counts(keys, queue="OOO", board=(), rules="modern"):
    """The counts after these keys. A star marks a repeat."""
    seat = Seat(0, Game(rules, board=board, queue=queue), 0, NO_HANDICAP)
    for key in keys.split():
        seat.press(key.rstrip("*"), repeat=key.endswith("*"))
    return seat.stats.counts()


@pytest.mark.parametrize(("kinds", "rotations", "presses"), FINESSE)
def test_the_finesse_table(kinds, rotations, presses):
    for kind in kinds:
        for rotation in rotations:
            shape = in_box(kind, rotation)
            columns = [column for _, column in shape]
            found = [
                fewest_presses(rule_set("modern"), kind, tuple(sorted(shifted(shape, 15, across))))
                for across in range(-min(columns), 10 - max(columns))
            ]
            assert found == [int(count) for count in presses.split()], (kind, rotation)


@pytest.mark.parametrize("rules", ALL_RULES)
def test_every_placement_costs_no_more_than_a_way_that_reaches_it(rules):
    for kind in KINDS:
        for turns in range(4):
            game = play(Game(rules, queue=kind), "down " * 4 + "cw " * turns + "left_wall")
            for presses in range(turns + 1, turns + 11):
                assert fewest_presses(game.rules, kind, game.piece.cells) <= presses
                game.press("right")
        unmoved = Game(rules, queue=kind)
        assert fewest_presses(unmoved.rules, kind, unmoved.piece.cells) == 0
        assert fewest_presses(unmoved.rules, kind, steer(unmoved, 0).piece.cells) == 1


def test_a_hold_to_the_wall_is_one_press():
    assert counts("left left* left* left* drop") == Counts(presses=2, judged=1, clean=1)
    assert counts("left left_wall* drop") == Counts(presses=2, judged=1, clean=1)


def test_each_press_beyond_the_fewest_is_a_fault():
    assert counts("left left left left drop drop") == Counts(presses=6, faults=3, judged=2, clean=1)


def test_a_needless_soft_drop_is_judged_and_is_no_fault():
    assert counts("down floor drop") == Counts(presses=3, judged=1, clean=1)


def test_a_tuck_is_not_judged():
    board = ["XX........", "..........", ".........."]
    assert counts("floor left left left left drop", board=board) == Counts(presses=6)


def test_a_spin_is_not_judged_and_its_attack_counts():
    board = ["XXXX......", "XXX...XXXX", "XXXX.XXXXX"]
    assert counts("cw floor cw drop", "T", board) == Counts(attack=4, presses=4)


def test_half_turns_count_only_on_a_piece_that_used_one():
    assert counts("cw cw drop", "T").faults == 0
    assert counts("flip flip flip drop", "T").faults == 2
    assert counts("flip drop cw cw drop", "TT").faults == 0


def test_hold_starts_the_count_afresh():
    assert counts("left right hold drop") == Counts(presses=4, judged=1, clean=1)
    assert counts("hold left right hold drop").faults == 2


def test_attack_is_counted_before_cancelling():
    seat = Seat(0, Game("classic", board=["XXXX.XXXXX"] * 4, queue="I"), 0, NO_HANDICAP)
    seat.game.receive(3, hole=0)
    seat.press("drop", repeat=False)
    assert (seat.stats.counts().attack, seat.outgoing) == (4, 1)


def test_a_piece_that_locks_by_itself_is_counted_once():
    match = Match("classic", seats=1)
    match.press(0, "floor")
    match.advance(600)
    assert match.seats[0].stats.counts() == Counts(presses=1, judged=1, clean=1)


def test_rates():
    rates = Rates.of(Counts(attack=12, presses=150, faults=9, judged=40, clean=30), 60, 30 * 60)
    assert rates == Rates(pps=2.0, apm=24.0, kpp=2.5, finesse=0.75, app=0.2)


def test_rates_before_anything_has_happened():
    assert Rates.of(Counts(), pieces=0, ticks=0) == Rates(pps=0, apm=0, kpp=0, finesse=1, app=0)
