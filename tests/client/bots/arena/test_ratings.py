import random
from itertools import combinations

import pytest

from testbed.arena_trials import duel_findings, interval_misses
from tetris_client.bots.arena.ratings import ratings
from tetris_client.bots.arena.sequential_test import SequentialTest


def test_three_wins_in_four_is_a_lead_of_191_points():
    first, second = ratings([[0, 3000], [1000, 0]])
    assert first.estimate - second.estimate == pytest.approx(190.85, abs=0.1)
    # The standard error of the lead is 400 / ln 10 / sqrt(4000 * 3/4 * 1/4), and each has half.
    assert first.high - first.low == pytest.approx(1.96 * 6.343, abs=0.3)


def test_a_chain_of_results_adds_up():
    a, b, c = (it.estimate for it in ratings([[0, 3000, 0], [1000, 0, 3000], [0, 1000, 0]]))
    assert (a - c, b) == pytest.approx((2 * 190.85, 0), abs=0.2)


def test_an_unbeaten_bot_has_a_finite_rating_that_could_be_far_higher():
    best, *rest = ratings([[0, 10, 10], [0, 0, 5], [0, 5, 0]])
    assert rest[0] == pytest.approx(rest[1]) and rest[0].high < 0 < best.low
    assert best.high - best.estimate > 2 * (best.estimate - best.low)


def test_many_bots_in_a_strict_order_keep_it():
    points = [[0.0] * 12 for _ in range(12)]
    for better, worse in combinations(range(12), 2):
        points[better][worse] = 500
    estimates = [rating.estimate for rating in ratings(points)]
    assert estimates == sorted(estimates, reverse=True) and sum(estimates) == pytest.approx(
        0, abs=0.1
    )


def test_a_bot_that_has_not_played_could_be_anything():
    *_, unknown = ratings([[0, 1, 0], [0, 0, 0], [0, 0, 0]])
    assert unknown.low < -1500 and unknown.high > 1500


def test_intervals_miss_about_one_rating_in_twenty():
    assert 0.01 < interval_misses(random.Random(1), [-150, 0, 150], 20, True, runs=200) < 0.08


@pytest.mark.parametrize(("lead", "right"), [(0, "close"), (100, "A"), (-100, "B")])
def test_the_sequential_test_keeps_its_error_rate(lead, right):
    findings, _ = duel_findings(random.Random(lead), lead, runs=600)
    assert 0.93 < findings[right] < 0.99


@pytest.mark.parametrize(
    ("share", "games", "finding"), [(1, 15, "A"), (0, 15, "B"), (0.5, 74, "close")]
)
def test_how_soon_a_one_sided_duel_is_decided(share, games, finding):
    test = SequentialTest(100)
    for _ in range(games):
        assert test.decision is None
        test.add(share)
    assert test.decision == finding
