"""The pairings and places that each format gives."""

import random

import pytest

from tests.sweeps import sweep
from tetris_server.tournament.formats import work_out
from tetris_server.tournament.log import LateEntry, Paired, Ruling, SetResult, TimeUp, Withdrawal
from tetris_server.tournament.results import Plan


def win(pairing, winner, wins=(2, 1)):
    wins = wins if winner == pairing.players[0] else wins[::-1]
    return SetResult(pairing.key, pairing.players, wins, winner)


def play_out(format, entrants, winner=min, **plan):
    log = []
    while (progress := work_out(Plan(format, entrants, **plan), log)).pairings:
        log += progress.paired
        log += [win(pairing, winner(pairing.players)) for pairing in progress.pairings]
    return progress


def places(progress):
    return {rank.entrant: rank.place for rank in progress.standings}


def test_a_knockout_gives_its_byes_to_the_best_seeds_and_keeps_them_apart():
    first = work_out(Plan("knockout", 6), [])
    assert [(it.players, it.stage.phrase.text) for it in first.pairings] == [
        ((3, 4), "Quarter-final"),
        ((2, 5), "Quarter-final"),
    ]
    final = play_out("knockout", 6)
    assert (len(final.decided), final.decided[-1].players) == (5, (0, 1))
    assert places(final) == {0: 1, 1: 2, 2: 3, 3: 3, 4: 5, 5: 5}


def test_double_elimination_places_by_the_losers_round_and_may_need_a_second_final():
    by_seed = play_out("double", 8)
    assert (len(by_seed.decided), [*places(by_seed).values()]) == (14, [1, 2, 3, 4, 5, 5, 7, 7])
    winners = iter([0, 1, 1])
    comeback = play_out("double", 2, lambda players: next(winners))
    assert [slot.stage.phrase.text for slot in comeback.bracket][1:] == [
        "Grand final",
        "Grand final, second set",
    ]
    assert places(comeback) == {1: 1, 0: 2}


def test_a_round_robin_does_not_wait_for_a_round_to_end():
    first, second, slow = work_out(Plan("round_robin", 6), []).pairings
    after = work_out(Plan("round_robin", 6), [win(it, it.players[0]) for it in (first, second)])
    assert slow in after.pairings and "Round 2" in [it.stage.phrase.text for it in after.pairings]


def test_a_correction_drops_what_followed_from_the_wrong_result_and_nothing_else():
    upper, lower = work_out(Plan("knockout", 4), []).pairings
    log = [win(upper, 0), win(lower, 1)]
    log.append(win(work_out(Plan("knockout", 4), log).pairings[0], 0))
    log[0] = win(upper, 3)
    progress = work_out(Plan("knockout", 4), log)
    assert ([it.players for it in progress.pairings], len(progress.decided)) == ([(3, 1)], 2)


@pytest.mark.parametrize("entrants", sweep([*range(2, 34), 128], quick=range(2, 18)))
def test_swiss_has_no_rematch_nor_second_bye_and_pairs_equals(entrants):
    progress = play_out("swiss", entrants, random.Random(entrants).choice)
    sets = [frozenset(slot.players) for slot in progress.bracket]
    assert len(sets) == len(set(sets)) == (entrants - 1).bit_length() * -(-entrants // 2)
    if entrants.bit_count() == 1:
        wins = [rank.sets_won for rank in progress.standings]
        assert wins[0] == (entrants - 1).bit_length() and wins.count(0) == wins.count(wins[0]) == 1


def test_swiss_begins_with_the_upper_half_against_the_lower_and_a_bye_for_the_last():
    slots = work_out(Plan("swiss", 7), []).bracket
    assert [slot.players for slot in slots] == [(0, 3), (1, 4), (2, 5), (6, None)]


@pytest.mark.parametrize("format", ["knockout", "double"])
def test_the_best_seed_of_256_wins_if_every_better_seed_does(format):
    assert [rank.entrant for rank in play_out(format, 256).standings[:4]] == [0, 1, 2, 3]


def absent(pairing):
    return SetResult(pairing.key, pairing.players, (0, 0), None, forfeit=True)


@pytest.mark.parametrize("entrants", [16, 24, 32, 64])
def test_the_losers_side_has_no_early_rematch(entrants):
    earliest = 99
    for seed in range(30):
        met = set()
        for slot in play_out("double", entrants, random.Random(seed).choice).bracket:
            if slot.result and slot.section == "losers" and frozenset(slot.players) in met:
                earliest = min(earliest, slot.round)
            met.add(frozenset(slot.players))
    assert earliest >= (4 if entrants == 16 else 5)


def test_both_who_miss_a_first_set_of_a_double_elimination_have_a_second():
    plan = Plan("double", 8)
    missed, *others = work_out(plan, []).pairings
    log = [absent(missed), *(win(it, min(it.players)) for it in others)]
    while (progress := work_out(plan, log)).pairings:
        log += [win(it, max(it.players)) for it in progress.pairings]
    for entrant in missed.players:
        second = [slot for slot in progress.bracket if slot.result and entrant in slot.players][1]
        assert second.section == "losers"
    assert [rank.sets_lost for rank in progress.standings[1:]] == [2] * 7


def test_a_final_that_nobody_comes_to_has_no_champion_and_no_shows_come_last():
    plan = Plan("knockout", 4)
    upper, lower = work_out(plan, []).pairings
    log = [win(upper, 0), SetResult(lower.key, lower.players, (0, 0), 1, forfeit=True)]
    progress = work_out(plan, [*log, absent(*work_out(plan, log).pairings)])
    assert [(it.entrant, it.place, it.came) for it in progress.standings] == [
        (0, 2, True), (1, 2, True), (3, 3, True), (2, 4, False),
    ]  # fmt: skip


def test_byes_alone_make_no_champion():
    plan = Plan("knockout", 3)
    assert 1 not in places(work_out(plan, [absent(*work_out(plan, []).pairings)])).values()


@pytest.mark.parametrize("format", ["knockout", "double"])
@pytest.mark.parametrize("order", [(1, 2), (2, 1)])
def test_the_holder_of_a_bye_is_champion_once_both_rivals_have_withdrawn(format, order):
    progress = work_out(Plan(format, 3), [Withdrawal(entrant) for entrant in order])
    assert progress.finished
    assert [(it.entrant, it.came) for it in progress.standings if it.place == 1] == [(0, True)]


@pytest.mark.parametrize("format", ["knockout", "double"])
def test_withdrawing_after_a_walkover_undoes_no_set_that_was_played_since(format):
    plan, log = Plan(format, 8), [Withdrawal(7)]
    for _ in range(2):
        pairings = work_out(plan, log).pairings
        log += [SetResult(it.key, it.players, (0, 1), it.players[1], (it.key,)) for it in pairings]
    assert any(0 in result.players for result in log[1:])
    after = work_out(plan, [*log, Withdrawal(0)])
    assert set(log[1:]) <= set(after.decided) and not after.set_aside


def test_a_set_for_third_place_parts_the_losers_of_the_semi_finals():
    assert places(play_out("knockout", 5, third_place=True)) == {0: 1, 1: 2, 2: 3, 3: 4, 4: 5}


def test_a_single_grand_final_is_not_played_again():
    winners = iter([0, 1])
    assert places(play_out("double", 2, lambda _: next(winners), single_final=True)) == {1: 1, 0: 2}


def test_a_swiss_has_the_rounds_that_were_chosen_and_a_bye_costs_no_tie_break():
    progress = play_out("swiss", 3, rounds=1, first_to=2)
    assert [(it.entrant, it.sets_won, it.tie_breaks) for it in progress.standings] == [
        (2, 1, (1, 2)), (0, 1, (0, 1)), (1, 0, (1, -1)),
    ]  # fmt: skip


def test_a_correction_of_a_swiss_changes_no_pairing_that_was_announced():
    plan, log = Plan("swiss", 16), []
    while (before := work_out(plan, log)).pairings:
        log += [*before.paired, *(win(it, min(it.players)) for it in before.pairings)]
    first = before.decided[0]
    after = work_out(plan, [*log, Ruling(first.key, first.players, (0, 2))])
    assert after.decided[1:] == before.decided[1:] and after.finished and not after.set_aside
    assert places(after) != places(before)


def test_the_winners_of_groups_come_first_and_nobody_plays_outside_their_own():
    progress = play_out("round_robin", 7, groups=2)
    assert [(it.entrant, it.group, it.group_place) for it in progress.standings][:4] == [
        (0, 1, 1), (1, 2, 1), (2, 2, 2), (3, 1, 2),
    ]  # fmt: skip
    assert len(progress.decided) == 3 + 6


@pytest.mark.parametrize(
    ("format", "entrants", "stage"),
    [("knockout", 7, "quarter_final"), ("knockout", 8, "play_in"), ("double", 7, "winners_round"),
     ("double", 8, "play_in"), ("swiss", 7, "round"), ("round_robin", 5, "catch_up")],
)  # fmt: skip
def test_a_latecomer_gets_a_set_and_stops_nobody_elses(format, entrants, stage):
    plan = Plan(format, entrants)
    before = work_out(plan, [])
    log = [*before.paired, LateEntry(entrants, before.opening)]
    assert {*before.pairings} <= {*work_out(plan, log, before.pairings).pairings}
    while (progress := work_out(plan, log)).pairings:
        log += [*progress.paired, *(win(it, max(it.players)) for it in progress.pairings)]
    assert next(it for it in progress.bracket if entrants in it.players).stage.kind == stage
    assert places(progress)[entrants] == 1


def test_an_arenas_third_win_in_a_row_is_worth_double():
    winners, log = [0, 0, 0, 1, 0], []
    for number, winner in enumerate(winners, 1):
        log.append(Paired(number, ((0, 1),)))
        log.append(win(*work_out(Plan("arena", 3), log).pairings, winner))
    assert not work_out(Plan("arena", 3), log).finished
    progress = work_out(Plan("arena", 3), [*log, TimeUp()])
    assert [(it.points, it.streak) for it in progress.standings] == [(10, 1), (2, 0), (0, 0)]
    assert progress.finished
