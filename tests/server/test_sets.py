"""A set goes on only between the same players on the same terms, and its score is never lost."""

import pytest

from testbed.memory_archive import history_of
from tetris_core.engine.setup import Handicap
from tetris_core.protocol.requests import (
    Assign,
    Begin,
    Configure,
    Join,
    Leave,
    Ready,
    Remove,
    Rename,
)
from tetris_server.rooms.series import Series


def score(client):
    room = client.session.room
    return {member.name: member.wins for member in (*room.members, *room.departed)}


def one_nil(network, *names, **settings):
    """Ada has won the first round of a set."""
    clients = network.versus(*names, **{"first_to": 2, **settings})
    for loser in clients[1:]:
        loser.top_out()
    return clients


@pytest.mark.parametrize(
    ("first_to", "win_by_two", "rounds"),
    [(2, False, "aba"), (2, True, "aa"), (2, True, "ababbb"), (1, True, "abaa"), (2, True, "a-a")],
)
def test_a_set_ends_on_its_last_round_and_no_sooner(first_to, win_by_two, rounds):
    series = Series(first_to, win_by_two)
    for winner in rounds:
        assert series.undecided
        series.record([] if winner == "-" else [winner])
    assert series.champions == (rounds[-1],)


def test_a_team_mate_is_no_rival_to_lead():
    series = Series(2, win_by_two=True)
    series.record("ab")
    series.record("ab")
    assert series.champions == ("a", "b")


def test_a_room_plays_on_until_the_lead_is_two(network):
    ada, bob = one_nil(network, win_by_two=True)
    for loser in (ada, bob, bob):
        assert not ada.session.room.champions
        network.run_until(lambda: ada.running and bob.running, most=10)
        loser.top_out()
    assert (ada.session.room.champions, score(ada)) == (("Ada",), {"Ada": 3, "Bob": 1})


@pytest.mark.parametrize(
    "change", [Assign("Bob", handicap=Handicap(received=400)), Configure(speed=20)]
)
def test_changed_terms_stop_the_set_until_everyone_is_ready(network, change):
    ada, bob = one_nil(network)
    bob.ask(Ready())
    ada.ask(change)
    network.run(20)
    ada.ask(Ready())
    assert ada.match.end and ada.ask(Begin()) == "too_few"
    bob.ask(Ready())
    assert not ada.match.end and score(ada) == {"Ada": 0, "Bob": 0}


@pytest.mark.parametrize("change", [Configure(password="x"), Assign("Bob", handicap=Handicap())])
def test_what_changes_no_terms_leaves_the_set_alone(network, change):
    ada, _ = one_nil(network)
    ada.ask(change)
    network.run(7)
    assert not ada.match.end and score(ada) == {"Ada": 1, "Bob": 0}


def test_a_newcomer_who_takes_a_leavers_place_starts_a_new_set(network):
    ada, bob = one_nil(network)
    bob.ask(Leave())
    (cy,) = network.room("Cy")
    cy.ask(Ready())
    ada.ask(Ready())
    assert (cy.match.names, score(cy)) == (("Ada", "Cy"), {"Ada": 0, "Cy": 0})


def test_a_latecomer_watches_until_the_set_is_over(network):
    ada, bob = one_nil(network)
    (cy,) = network.room("Cy")
    cy.ask(Ready())
    network.run_until(lambda: bob.running, most=10)
    assert cy.match.seat is None
    bob.top_out()
    network.start([ada, bob, cy])
    assert score(cy) == {"Ada": 0, "Bob": 0, "Cy": 0}


def test_the_score_follows_a_player_who_comes_back_under_another_name(network):
    ada, bob = network.versus(first_to=3)
    ada.top_out()
    bob.ask(Leave())
    bob.ask(Rename("Robert"))
    (robert,) = network.room("Robert", options={"token": bob.token})
    network.run(7)
    assert (robert.match.seat, score(ada)) == (1, {"Ada": 0, "Robert": 1})


def test_the_score_stays_when_a_player_leaves_in_the_break(network):
    ada, bob = one_nil(network, first_to=3)
    ada.ask(Leave())
    network.run(30)
    assert (bob.session.room.champions, score(bob)) == (("Bob",), {"Bob": 0, "Ada": 1})


@pytest.mark.parametrize("how", ["leaves", "times out"])
def test_a_forfeit_with_no_key_pressed_is_scored_and_recorded(network, how):
    ada, bob = one_nil(network, first_to=3)
    network.run_until(lambda: ada.running, most=10)
    bob.ask(Leave()) if how == "leaves" else bob.wire.hang_up()
    network.run(70)
    assert (ada.session.room.champions, score(ada)) == (("Ada",), {"Ada": 2, "Bob": 0})
    history = history_of(network.archive.database, "Bob")
    assert [entry.outcome for entry in history] == ["left", "topped_out"]


def test_a_set_of_three_goes_on_without_one_who_leaves(network):
    ada, _, cy = one_nil(network, "Ada", "Bob", "Cy")
    cy.ask(Leave())
    network.run(7)
    assert (ada.match.names, score(ada)) == (("Ada", "Bob"), {"Ada": 1, "Bob": 0})


@pytest.mark.parametrize("wait", [0, 10], ids=["in the break", "in a round"])
def test_a_host_cannot_win_a_set_by_removing_the_rival(network, wait):
    ada, bob = one_nil(network, first_to=3)
    network.run(wait)
    ada.ask(Remove("Bob"))
    if wait:
        bob.top_out()
    network.run(10)
    assert (ada.session.room.champions, score(ada)) == ((), {"Ada": 0})


def test_teams_are_evened_at_the_start(network):
    clients = network.room(*"ABCDEF", teams=2)
    for leaver in (clients.pop(5), clients.pop(3)):
        leaver.ask(Leave())
    network.start(clients)
    assert clients[0].match.setup.teams == (0, 1, 0, 1)
    assert [member.team for member in clients[0].session.room.members] == [0, 1, 0, 1]


def test_two_who_are_left_on_one_team_can_play_each_other(network):
    ada, bob, cy = network.room("Ada", "Bob", "Cy", teams=2)
    bob.ask(Join("club", watch=True))
    assert network.start([ada, cy])[0].match.setup.teams == (0, 1)


def test_a_set_whose_teams_have_become_uneven_is_called_off(network):
    clients = network.versus(*"ABCDEF", teams=2, first_to=2)
    for loser in clients[1::2]:
        loser.top_out()
    for leaver in (clients.pop(5), clients.pop(3)):
        leaver.ask(Leave())
    network.run(10)
    assert clients[0].match.end and set(score(clients[0]).values()) == {0}
