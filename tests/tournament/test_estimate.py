"""How long a tournament is said to take. benchmarks/server/estimates.py compares that with play."""

import pytest

from tests.tournament.test_voiding import results_of
from tetris_core.protocol.requests import Leave
from tetris_server.match.timings import USUAL_TIMINGS, Timings
from tetris_server.rooms.settings import RoomSettings
from tetris_server.tournament.estimate import estimate
from tetris_server.tournament.record import TournamentRecord
from tetris_server.tournament.results import FORMATS

NO_WAITS = Timings(0, 0, 0, 0)


def guess(format, entrants, duels=(60,) * 10, timings=NO_WAITS, first_to=1, **terms):
    settings = RoomSettings("classic", "endless", 1, 2, first_to)
    return estimate(TournamentRecord("", format, settings, **terms), entrants, duels, timings)


@pytest.mark.parametrize(
    ("format", "entrants", "terms", "rounds"),
    [("knockout", 16, {}, 4), ("knockout", 17, {}, 5), ("swiss", 30, {"rounds": 7}, 7),
     ("round_robin", 8, {}, 7), ("round_robin", 7, {}, 7), ("round_robin", 16, {"groups": 4}, 3),
     ("double", 8, {"single_final": True}, 6)],
)  # fmt: skip
def test_rounds_of_a_minute_each_add_up(format, entrants, terms, rounds):
    said = guess(format, entrants, **terms)
    assert (said.low, said.high, said.duels) == (rounds - 1, rounds + 1, 10)


def test_longer_sets_and_the_servers_waits_count():
    plain = guess("knockout", 8)
    long_final = guess("knockout", 8, final_first_to=5)
    assert long_final.low >= 2 + 5 and long_final.high <= 2 + 9 + 1
    assert guess("knockout", 8, timings=Timings(60, 0, 0, 0)).low == plain.low + 3


def test_too_few_duels_give_the_usual_round_and_a_wider_range():
    usual, measured = (guess("swiss", 16, [45, 135] * n, USUAL_TIMINGS) for n in (4, 25))
    assert (usual.round_seconds, usual.duels, measured.duels) == (90, 0, 50)
    assert usual.low < measured.low < measured.high < usual.high


@pytest.mark.parametrize("format", FORMATS)
def test_every_size_that_can_start_has_a_range(format):
    assert (guess(format, 1) is None) == (format != "sprint")
    for entrants in 2, 3, 5, 256:
        said = guess(format, entrants, (), USUAL_TIMINGS, first_to=3)
        assert 1 <= said.low < said.high


async def test_only_duels_that_were_played_out_under_those_rules_are_measured(network):
    ada, bob = network.versus()
    ada.top_out()
    played, results = ada.match.end, results_of(network)
    network.start([ada, bob])
    network.run(0.5)
    bob.ask(Leave())
    assert await results.duel_lengths("classic", "endless", False, 50) == [played.result.ticks / 60]
    assert await results.duel_lengths("modern", "endless", False, 50) == []
    await results.set_voided(played.match, True)
    assert await results.duel_lengths("classic", "endless", False, 50) == []
