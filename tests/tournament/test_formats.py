"""Each format, at every size, under random results, withdrawals and corrections."""

import random
from collections import Counter
from itertools import combinations

import pytest

from tests.sweeps import sweep
from tetris_server.tournament.formats import work_out
from tetris_server.tournament.results import FORMATS, SetResult, Withdrawal


def win(pairing, winner, wins=(2, 1)):
    wins = wins if winner == pairing.players[0] else wins[::-1]
    return SetResult(pairing.key, pairing.players, wins, winner)


def play_out(format, entrants, winner=min):
    log = []
    while (progress := work_out(format, entrants, log)).pairings:
        log += [win(pairing, winner(pairing.players)) for pairing in progress.pairings]
    return progress


def places(progress):
    return {rank.entrant: rank.place for rank in progress.standings}


def check_standings(format, entrants, progress):
    """They are worked out here again, from the sets alone."""
    sets = progress.decided
    won = Counter(it.winner for it in sets)
    lost = Counter(player for it in sets for player in it.players if player != it.winner)
    lead = Counter()
    for it in sets:
        lead[it.players[0]] += it.wins[0] - it.wins[1]
        lead[it.players[1]] += it.wins[1] - it.wins[0]
    if format == "swiss":
        won += Counter(slot.players[0] for slot in progress.bracket if slot.bye)
    ranks = {rank.entrant: rank for rank in progress.standings}
    assert sorted(ranks) == list(range(entrants)) and all(rank.out for rank in ranks.values())
    assert all((it.sets_won, it.sets_lost) == (won[e], lost[e]) for e, it in ranks.items())
    if format in ("knockout", "double"):
        lives, unplayed = 1 if format == "knockout" else 2, [it for it in sets if it.winner is None]
        alive = [
            e for e in ranks if lost[e] < lives and not any(e in it.players for it in unplayed)
        ]
        assert max(lost.values()) <= lives and len(alive) <= 1
        assert unplayed or alive == [e for e in ranks if ranks[e].place == 1]
        last = {player: it for it in sets for player in it.players}
        for entrant, it in last.items():
            if it.winner not in (None, entrant):
                assert ranks[it.winner].place < ranks[entrant].place
        return
    rivals = {e: [(sum(it.players) - e, it) for it in sets if e in it.players] for e in ranks}
    if format == "swiss":
        merit = {e: (won[e], sum(won[r] for r, _ in rivals[e]), lead[e]) for e in ranks}
    else:
        assert sorted(tuple(sorted(it.players)) for it in sets) == [
            *combinations(range(entrants), 2)
        ]
        level = {e: sum(it.winner == e and won[r] == won[e] for r, it in rivals[e]) for e in ranks}
        merit = {e: (won[e], level[e], lead[e]) for e in ranks}
    assert places(progress) == {e: 1 + sum(m > merit[e] for m in merit.values()) for e in ranks}


@pytest.mark.parametrize("entrants", sweep(range(2, 65), quick=range(2, 18)))
@pytest.mark.parametrize("format", FORMATS)
def test_it_ends_nobody_is_in_two_sets_and_the_standings_follow(format, entrants):
    chance, log, upsets, playing = random.Random(entrants), [], 4, ()
    for _ in range(8 * entrants + 40):
        progress = work_out(format, entrants, log)
        busy = [player for pairing in progress.pairings for player in pairing.players]
        withdrawn = {entry.entrant for entry in log if isinstance(entry, Withdrawal)}
        assert len(busy) == len(set(busy)) and not withdrawn.intersection(busy)
        assert not {rank.entrant for rank in progress.standings if rank.out}.intersection(busy)
        # Only a correction calls off a set between two who are still there.
        assert all(it in progress.pairings for it in playing if withdrawn.isdisjoint(it.players))
        logged = set(log)
        playing, results = progress.pairings, [it for it in progress.decided if it in logged]
        if upsets and results and chance.random() < 0.2:
            upsets, playing, wrong = upsets - 1, (), chance.choice(results)
            log[log.index(wrong)] = win(wrong, chance.choice(wrong.players), (3, 0))
        elif not playing:
            break
        elif upsets and chance.random() < 0.1:
            upsets -= 1
            log.append(Withdrawal(chance.randrange(entrants)))
        else:
            # A large round robin has too many sets to take a few at a time.
            fewest = len(playing) if len(log) > 150 else (len(playing) + 1) // 2
            played = chance.sample(playing, chance.randint(fewest, len(playing)))
            playing = [pairing for pairing in playing if pairing not in played]
            for it in played:
                absent = SetResult(it.key, it.players, (0, 0), None, forfeit=True)
                result = win(it, chance.choice(it.players), (2, chance.randrange(2)))
                log.append(absent if chance.random() < 0.02 else result)
    assert not progress.pairings, "it never ended"
    check_standings(format, entrants, progress)


def test_a_knockout_gives_its_byes_to_the_best_seeds_and_keeps_them_apart():
    first = work_out("knockout", 6, [])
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
    first, second, slow = work_out("round_robin", 6, []).pairings
    after = work_out("round_robin", 6, [win(it, it.players[0]) for it in (first, second)])
    assert slow in after.pairings and "Round 2" in [it.stage.phrase.text for it in after.pairings]


def test_a_correction_drops_what_followed_from_the_wrong_result_and_nothing_else():
    upper, lower = work_out("knockout", 4, []).pairings
    log = [win(upper, 0), win(lower, 1)]
    log.append(win(work_out("knockout", 4, log).pairings[0], 0))
    log[0] = win(upper, 3)
    progress = work_out("knockout", 4, log)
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
    slots = work_out("swiss", 7, []).bracket
    assert [slot.players for slot in slots] == [(0, 3), (1, 4), (2, 5), (6, None)]


@pytest.mark.parametrize("format", ["knockout", "double"])
def test_the_best_seed_of_256_wins_if_every_better_seed_does(format):
    assert [rank.entrant for rank in play_out(format, 256).standings[:4]] == [0, 1, 2, 3]
