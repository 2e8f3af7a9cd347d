"""What goes on while a format is still being worked out, or after its job has failed."""

import pytest

from tests.tournament.test_arena import play
from tests.tournament.test_running import actions, cup, enter, hold_jobs, lose
from tetris_core.protocol.requests import Join
from tetris_server.format_worker import is_large
from tetris_server.tournament.formats import FormatJob
from tetris_server.tournament.log import LateEntry, Opening
from tetris_server.tournament.results import Plan


def in_play(network):
    return {pair.pairing.players for pair in cup(network).seating.in_play}


def answer(network, jobs):
    job, then = jobs.pop(0)
    then(job(), network.now)


def test_an_answer_that_only_results_have_outrun_seats_its_pairs_and_none_twice(network):
    clients, jobs = enter(network, "ABCDEFGH"), []
    hold_jobs(cup(network), jobs)
    for loser in (7, 4):
        lose(network, clients[loser])
    answer(network, jobs)
    lose(network, clients[6])
    answer(network, jobs)
    network.run(7)
    assert not cup(network).settled and in_play(network) == {(0, 3), (2, 5)}


def test_nobody_is_seated_by_an_answer_that_a_correction_has_outrun(network):
    (_, _, c), jobs = enter(network, "ABC"), []
    hold_jobs(cup(network), jobs)
    lose(network, c)
    actions(network).correct("Cup", "main-1-2", (0, 1), network.now)
    answer(network, jobs)
    network.run(7)
    assert not in_play(network)
    answer(network, jobs)
    network.run(1)
    assert in_play(network) == {(0, 2)}


@pytest.mark.parametrize(("format", "entered"), [("round_robin", 4), ("arena", 4), ("swiss", 3)])
def test_a_latecomer_waits_for_the_answer_only_if_it_says_where_they_go(network, format, entered):
    enter(network, "ABC", format)
    cup(network).record.late_entry, jobs = True, []
    hold_jobs(cup(network), jobs)
    actions(network).correct("Cup", cup(network).progress.pairings[0].key, (1, 0), network.now)
    network.join("D").ask(Join("Cup"))
    network.run(0.1)
    assert cup(network).entrant_count == entered
    while jobs:
        answer(network, jobs)
        network.run(0.1)
    assert len(cup(network).progress.standings) == 4


def test_a_job_that_failed_is_tried_again_and_seats_nobody_meanwhile(network):
    (_, _, c), jobs = enter(network, "ABC"), []
    lose(network, c)
    network.run(0.1)
    hold_jobs(cup(network), jobs)
    actions(network).withdraw("Cup", "A", network.now)
    jobs.pop()[1](None, network.now)
    network.run(15)
    assert not in_play(network)
    answer(network, jobs)
    assert cup(network).status == "finished"


@pytest.mark.slow
def test_an_arena_whose_answers_are_slower_than_its_results_keeps_its_players_busy(network):
    clients = enter(network, [f"P{number}" for number in range(16)], "arena")
    network.job_seconds = 3
    waits = sorted(play(network, clients, 120, lengths=(2, 20)))
    assert waits[len(waits) // 2] < 16


def test_latecomers_count_towards_the_size_of_a_job():
    late = tuple(LateEntry(number, Opening()) for number in range(4, 256))
    assert [is_large(FormatJob(Plan("round_robin", 4), it)) for it in ((), late)] == [False, True]
