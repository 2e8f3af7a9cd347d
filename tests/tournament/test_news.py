"""What players are told beside their next set: who can enter, why they rest, and their group."""

import pytest
from msgspec.structs import replace

from tests.tournament.test_history import change
from tests.tournament.test_running import actions, cup, enter, lose, news
from tetris_core.protocol.requests import Configure, Join, Rest
from tetris_server.match.messages import Decided
from tetris_server.organiser.tournament_terms import Terms
from tetris_server.tournament.pair import PairSchedule


def test_the_listing_says_whether_joining_would_enter(network):
    a, _ = enter(network, "AB", "arena")
    actions(network).create("Final", Configure(), Terms("knockout", qualifier="Cup", top=2))
    passer = network.join("C")

    def enterable():
        network.run(2)
        return [room.name for room in passer.session.lobby.rooms if room.may_enter]

    assert enterable() == ["Cup"]
    network.run_until(lambda: a.running)
    network.run(2)
    cup(network).record.elapsed = 20 * 60
    assert enterable() == [] and news(a).state == "running"


def test_a_rest_after_a_missed_set_is_told_apart_from_a_chosen_one(network):
    a, b = enter(network, "AB", "arena")
    a.ask(Rest("Cup"))
    network.run(1)
    assert (news(a).standing, news(a).resting, news(a).place) == ("playing", True, None)
    b.session.leave()
    network.run(20)
    assert [(news(it).standing, news(it).missed) for it in (a, b)] == [
        ("resting", False),
        ("resting", True),
    ]
    b.ask(Rest("Cup", False))
    network.run(1)
    assert (news(b).standing, news(b).missed) == ("waiting", False)


def test_an_entrant_gets_the_table_of_their_own_group(network):
    actions(network).create("Cup", Configure(), Terms("round_robin", groups=2))
    clients = [network.join(name) for name in "ABCD"]
    for client in clients:
        client.ask(Join("Cup"))
    actions(network).start_in_order("Cup", list("ABCD"))
    change(network, no_show_seconds=600)
    lose(network, clients[1])
    network.run(1)
    table = news(clients[1]).group_standings
    assert [(it.name, it.group_place, it.sets_won) for it in table] == [("C", 1, 1), ("B", 2, 0)]


@pytest.mark.parametrize(
    ("efforts", "draws", "words"),
    [
        (((1, 30), (2, 20)), 1, "B, who cleared more rows"),
        (((2, 30), (2, 20)), 1, "A, who placed more pieces"),
        (((2, 20), (2, 20)), 3, "A, who was seeded higher"),
    ],
)
def test_a_draw_that_is_given_to_someone_says_why(network, efforts, draws, words):
    enter(network, "AB")
    (pair,) = cup(network).seating.in_play
    for _ in range(draws):
        assert pair.schedule.describe_tie_break() is None
        pair.schedule.winners_of(Decided("id", (), False, frozenset(), efforts, None, (), 0))
    assert words in pair.schedule.describe_tie_break().text
    pair.schedule.winners_of(Decided("id", (0,), False, frozenset(), efforts, None, (), 0))
    assert pair.schedule.describe_tie_break() is None


def test_both_players_are_told_of_the_tie_break_until_the_next_round(network, monkeypatch):
    winners_of = PairSchedule.winners_of

    def as_a_draw(schedule, match):
        return winners_of(schedule, replace(match, winners=(), idle=(), efforts=((1, 9), (2, 9))))

    monkeypatch.setattr(PairSchedule, "winners_of", as_a_draw)
    clients = enter(network, "AB", first_to=2)
    lose(network, clients[1])
    network.run(0.3)
    assert {it.session.room.tie_break.code for it in clients} == {"draw_by_rows"}
    network.run_until(lambda: clients[0].running, most=15)
    assert clients[0].session.room.tie_break is None
