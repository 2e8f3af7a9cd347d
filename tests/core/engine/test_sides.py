"""Teams, races, aims and handicaps."""

import pytest

from tests.core.matches import attack, pending, places, top_out
from tetris_core import Game, Match
from tetris_core.engine.setup import Handicap, Setup


def match_of(seats, mode="endless", seed=1, **more):
    return Match(Setup.newest("classic", mode, seats=seats, **more), seed)


def strike(match, seat, rows=1):
    attack(match, seat, rows)
    match.advance(1)
    return match.seats[seat].last_target


def finish_race(match, seat):
    match.seats[seat].game = Game("classic", board=["XXXX.XXXXX"], queue="I", mode="race")
    match.games[seat].lines = 39
    match.press(seat, "drop")
    match.advance(1)


def test_attacks_never_hit_a_team_mate():
    match = match_of(4, teams=(0, 1, 0, 1))
    assert {strike(match, 0) for _ in range(20)} == {1, 3}
    assert pending(match)[2] == 0


def test_a_team_wins_with_its_last_survivor():
    match = match_of(4, teams=(0, 1, 0, 1))
    for seat in (0, 1, 3):
        assert not match.over
        top_out(match, seat)
        match.advance(1)
    assert match.result.winners == (0, 2)
    assert places(match) == [
        (1, "topped_out"),
        (2, "topped_out"),
        (1, "survived"),
        (2, "topped_out"),
    ]
    assert [standing.ticks for standing in match.result.standings] == [1, 2, 3, 3]


def test_in_turn_goes_round_the_living():
    match = match_of(4)
    match.set_aim(1, "in_turn")
    assert [strike(match, 1) for _ in range(4)] == [2, 3, 0, 2]
    match.forfeit(3)
    match.advance(1)
    assert match.target_of(1) == strike(match, 1) == 0


def test_attacker_hits_back():
    match = match_of(5)
    match.set_aim(3, "in_turn")
    match.set_aim(4, "attacker")
    assert strike(match, 3) == 4
    assert [strike(match, 4) for _ in range(5)] == [3] * 5


def test_weakest_counts_the_stack_and_waiting_garbage():
    match = match_of(4)
    match.set_aim(0, "weakest")
    match.seats[2].game = Game("classic", board=["X........."] * 5, versus=True)
    assert match.target_of(0) == 2
    match.games[3].receive(6, hole=0)
    assert strike(match, 0) == 3


def test_the_target_shown_is_the_one_that_is_hit():
    match = match_of(8)
    for _ in range(20):
        assert match.target_of(0) == strike(match, 0)


def test_a_knock_out_goes_to_the_last_attacker():
    match = match_of(3)
    victim = strike(match, 0)
    top_out(match, victim)
    match.advance(1)
    assert [seat.stats.counts().knockouts for seat in match.seats] == [1, 0, 0]


@pytest.mark.parametrize(
    ("sent", "received", "totals"),
    [(50, 100, [0, 1, 1, 2]), (100, 200, [2, 4, 6, 8]), (150, 50, [0, 1, 2, 3]), (0, 400, [0] * 4)],
)
def test_handicaps_scale_garbage_and_carry_fractions(sent, received, totals):
    match = match_of(2, handicaps=(Handicap(sent=sent), Handicap(received=received)))
    seen = []
    for _ in totals:
        strike(match, 0)
        seen.append(pending(match)[1])
    assert seen == totals


def test_a_speed_handicap_is_one_seats_alone():
    match = match_of(2, speed=2, handicaps=(Handicap(speed=10), Handicap()))
    assert [game.rows_per_second for game in match.games] == [10, 2]


def test_a_race_has_no_garbage_and_places_finishers_by_time():
    match = match_of(4, "race")
    attack(match, 0, 4)
    match.advance(1)
    assert pending(match) == [0] * 4
    top_out(match, 0)
    finish_race(match, 3)
    assert not match.over
    finish_race(match, 1)
    assert places(match) == [(4, "topped_out"), (2, "finished"), (3, "survived"), (1, "finished")]
    assert match.result.winners == (3,)


@pytest.mark.parametrize(
    "setup",
    [
        {"seats": 2, "teams": (0, 0)},
        {"seats": 2, "teams": (0, 4)},
        {"seats": 3, "teams": (0, 1)},
        {"seats": 2, "mode": "race", "teams": (0, 1)},
        {"seats": 1, "mode": "race"},
        {"seats": 2, "handicaps": (Handicap(),)},
    ],
)
def test_a_setup_that_makes_no_sense_cannot_be_built(setup):
    with pytest.raises(ValueError):
        Setup.newest("classic", **setup)
