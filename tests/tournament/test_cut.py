"""Who goes through, and their seeds."""

import random

import pytest

from tetris_server.tournament.cut import Tie, make_cut, seeded
from tetris_server.tournament.formats import work_out
from tetris_server.tournament.log import SetResult, TimeUp, Try
from tetris_server.tournament.results import Plan


def played(plan, score):
    log = []
    while (progress := work_out(plan, log)).pairings:
        for it in progress.pairings:
            wins = score(*it.players)
            log.append(SetResult(it.key, it.players, wins, it.players[wins[1] > wins[0]]))
    return progress


@pytest.mark.parametrize(
    ("close", "tie"), [((), Tie((2, 3), "seed")), ((0, 3), Tie((3, 2), "rounds"))]
)
def test_of_two_beaten_semi_finalists_the_closer_goes_through_or_else_the_better_seed(close, tie):
    cut = make_cut(played(Plan("knockout", 4), lambda *it: (2, int(it == close))), 3, {})
    assert (cut.tie, cut.through) == (tie, [0, 1, tie.entrants[0]])
    assert (cut.rows[-1].entrant, cut.rows[-1].verdict) == (tie.entrants[1], "lost_tie")


def test_equal_times_go_to_whoever_was_first_and_a_passed_over_equal_makes_no_tie():
    log = [Try(2, "a", 900, 40), Try(0, "b", 500, 40), Try(1, "c", 900, 40), Try(2, "d", 900, 40)]
    progress = work_out(Plan("sprint", 3), [*log, TimeUp()])
    assert make_cut(progress, 2, {}).tie == Tie((2, 1), "earlier")
    cut = make_cut(progress, 2, {2: "banned"})
    assert (cut.through, cut.tie) == ([0, 1], None)


@pytest.mark.parametrize(
    ("format", "groups", "top"),
    [("knockout", 2, 4), ("knockout", 4, 8), ("knockout", 3, 6), ("double", 4, 16),
     ("knockout", 3, 8), pytest.param("swiss", 4, 8, marks=pytest.mark.slow)],
)  # fmt: skip
def test_two_from_one_group_do_not_meet_first_and_nobody_changes_rank_for_it(format, groups, top):
    avoided = 0
    for seed in range(12):
        skill = random.Random(seed).sample(range(100), 4 * groups)
        lost = random.Random(seed).randrange

        def score(a, b, skill=skill, lost=lost):
            return (3, lost(3)) if skill[a] > skill[b] else (lost(3), 3)

        progress = played(Plan("round_robin", 4 * groups, groups=groups), score)
        ranks = {rank.entrant: rank for rank in progress.standings}
        plain = make_cut(progress, top, {}).through
        order = seeded(plain, progress, format, top)
        firsts = [it.players for it in work_out(Plan(format, top), []).pairings]
        assert not [a for a, b in firsts if ranks[order[a]].group == ranks[order[b]].group]
        assert [ranks[it].group_place for it in order] == [ranks[it].group_place for it in plain]
        clashed = any(ranks[plain[a]].group == ranks[plain[b]].group for a, b in firsts)
        assert clashed == (order != plain) and sorted(order) == sorted(plain)
        avoided += clashed
    assert avoided
