"""An arena on the server: who is paired, and how long they wait."""

import random
import statistics
from itertools import pairwise

import pytest

from tests.tournament.test_history import change
from tests.tournament.test_running import cup, enter, lose, news
from tetris_core.protocol.requests import Join, Press, Rest


def play(network, clients, seconds, lengths=(2, 6)):
    """Each match ends after a random time. Returns the waits from an end to the next start."""
    chance, ends, ended_at, waits = random.Random(1), {}, {}, []
    until = network.now + seconds
    while network.now < until and cup(network).record.state == "running":
        network.run(0.25)
        for client in clients:
            match = client.match
            if match and match.end:
                ended_at.setdefault(client, network.now)
            elif client.running:
                if client in ended_at:
                    waits.append(network.now - ended_at.pop(client))
                client.send(Press("cw"))
                new = network.now + chance.uniform(*lengths), chance.choice(match.names)
                at, loser = ends.setdefault(match.start.match, new)
                for _ in range(30 * (network.now >= at and client.session.name == loser)):
                    client.send(Press("drop"))
    return waits


def rivals_of(network, entrant):
    sets = [it.players for it in cup(network).progress.decided if entrant in it.players]
    return [sum(players) - entrant for players in sets]


def test_it_pairs_until_its_time_is_up_and_never_the_same_two_running(network):
    clients = enter(network, "ABCDE", "arena")
    change(network, minutes=2)
    play(network, clients, 200)
    assert cup(network).record.state == "finished" and cup(network).record.elapsed >= 120
    for entrant in range(5):
        rivals = rivals_of(network, entrant)
        assert len(rivals) >= 2 and all(before != after for before, after in pairwise(rivals))


def test_it_ends_early_when_given_fewer_minutes_than_it_has_had(network):
    clients = enter(network, "AB", "arena")
    play(network, clients, 70)
    change(network, minutes=1)
    play(network, clients, 30)
    assert cup(network).record.state == "finished"


def test_someone_joins_rests_and_comes_back_and_two_alone_play_each_other_again(network):
    a, b = enter(network, "AB", "arena")
    late = network.join("C")
    late.ask(Join("Cup"))
    late.ask(Rest("Cup"))
    play(network, [a, b, late], 45)
    assert news(late).standing == "resting" and not rivals_of(network, 2)
    assert len(rivals_of(network, 0)) >= 2
    network.crash([a, b, late])
    network.run(1)
    assert news(late).standing == "resting" and 0 < news(a).seconds_left < 20 * 60 - 30
    late.ask(Rest("Cup", False))
    play(network, [a, b, late], 45)
    assert rivals_of(network, 2)


def test_someone_who_has_left_is_rested_and_their_rival_does_not_wait_long(network):
    a, b = enter(network, "AB", "arena")
    b.wire.hang_up()
    network.run(17)
    assert (news(a).points, news(a).standing) == (2, "waiting")
    assert cup(network).record.entrants[1].resting


def test_its_clock_stops_while_it_is_held(network):
    a, _ = enter(network, "AB", "arena")
    change(network, held=True)
    left = cup(network).record.seconds_left
    lose(network, a)
    network.run(30)
    assert cup(network).record.seconds_left == left and not cup(network).progress.pairings


@pytest.mark.slow
def test_among_thirty_the_median_wait_is_under_fifteen_seconds(network):
    clients = enter(network, [f"P{number}" for number in range(30)], "arena")
    waits = play(network, clients, 420, lengths=(30, 90))
    assert len(waits) > 100 and statistics.median(waits) < 15
