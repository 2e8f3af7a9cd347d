"""Nothing loses a room's score unasked, and what need not lose it keeps it."""

import pytest

from tetris_core.engine.setup import Handicap
from tetris_core.protocol.requests import (
    WOULD_LOSE,
    Agree,
    Assign,
    Begin,
    Configure,
    Join,
    Leave,
    Ready,
    Remove,
    Say,
)
from tetris_server.organiser.people import People
from tetris_server.organiser.room_losses import RoomLosses
from tetris_server.organiser.rooms import Rooms
from tetris_server.players.refusal import Refusal

TWO_NIL = {"Ada": 2, "Bob": 0, "Cy": 0}
LOST = "The score (Ada 2, Bob 0, Cy 0) will be lost."


@pytest.fixture
def rooms(network):
    return Rooms(network.hub)


@pytest.fixture
def would(rooms):
    return RoomLosses(rooms)


def score(client):
    room = client.session.room
    return {member.name: member.wins for member in (*room.members, *room.departed)}


def texts(losses):
    return [loss.text for loss in losses]


def win(network, winner, clients):
    network.run_until(lambda: all(client.running for client in clients), most=12)
    for client in clients:
        if client is not winner:
            client.top_out()


def two_nil(network, *names, leader=0, **settings):
    clients = network.versus(*(names or ("Ada", "Bob", "Cy")), **{"first_to": 3, **settings})
    for _ in range(2):
        win(network, clients[leader], clients)
    return clients


def test_a_start_while_a_link_is_down_says_who_would_miss_it_and_keeps_the_score(
    network, rooms, would
):
    ada, bob, cy = two_nil(network)
    ada.wire.hang_up()
    network.run(10)
    assert bob.match.end and texts(would.start("club")) == [
        "This round will be played without Ada. The score (Ada 2, Bob 0, Cy 0) stays."
    ]
    rooms.start("club", network.now)
    ada.connect()
    win(network, bob, [bob, cy])
    assert score(ada) == {"Ada": 2, "Bob": 1, "Cy": 0}
    win(network, ada, [ada, bob, cy])
    assert ada.session.room.champions == ("Ada",)


def test_a_start_that_cannot_be_the_next_round_says_so(network, would):
    _, bob = two_nil(network, "Ada", "Bob")
    network.room("Cy")
    assert not would.start("club")
    bob.wire.hang_up()
    network.run(1)
    assert texts(would.start("club")) == [
        "This starts a new set, so the score (Ada 2, Bob 0) will be lost."
    ]


@pytest.mark.parametrize(
    "change",
    [Configure(first_to=5), Configure(win_by_two=True), Configure(seats=3),
     Configure(ranked=False), Configure(pauses=False)],
)  # fmt: skip
def test_a_change_to_the_same_game_keeps_the_score_and_waits_until_all_are_ready(
    network, would, change
):
    clients = ada, *_ = two_nil(network)
    assert not would.configure("club", change)
    ada.ask(change)
    network.crash(clients)
    network.run(20)
    assert ada.match is None and ada.session.room.next_round is None
    assert ada.ask(Begin()) == "too_few"
    assert score(network.start(clients)[0]) == TWO_NIL


@pytest.mark.parametrize(
    "command",
    [Configure(first_to=2), Configure(first_to=1), Configure(seats=2), Configure(speed=9),
     Configure(rules="modern"), Configure(teams=2), Assign("Bob", handicap=Handicap(sent=200))],
)  # fmt: skip
def test_a_host_is_asked_before_a_change_loses_the_score(network, would, command):
    ada, bob, _ = two_nil(network, options={"understands": (WOULD_LOSE,)})
    preview = would.assign if isinstance(command, Assign) else would.configure
    assert texts(preview("club", command)) == [LOST]
    assert (ada.ask(command), ada.session.refusal.message) == ("would_lose", LOST)
    assert bob.ask(Agree()) == "not_host" and score(ada) == TWO_NIL
    assert ada.ask(Agree()) is None and not any(score(ada).values())
    assert ada.ask(Agree()) == "not_allowed"


def test_a_host_is_asked_again_if_the_score_has_moved_on(network):
    clients = ada, bob, _ = two_nil(network, options={"understands": (WOULD_LOSE,)})
    ada.ask(Configure(speed=9))
    win(network, bob, clients)
    assert ada.ask(Agree()) == "would_lose" and "Bob 1" in ada.session.refusal.message


def test_nothing_is_lost_with_a_set_that_is_over_or_a_latecomer_s_handicap(network, would):
    clients = two_nil(network)
    network.room("Dee")
    assert not would.assign("club", Assign("Dee", handicap=Handicap(sent=200)))
    win(network, clients[0], clients)
    assert not would.configure("club", Configure(speed=9)) and not list(would.close("club"))


def test_wins_that_are_part_of_no_set_stay_until_one_begins(network, would):
    ada, bob = network.versus()
    bob.top_out()
    ada.ask(Configure(rules="modern"))
    assert score(ada) == {"Ada": 1, "Bob": 0}
    assert texts(would.configure("club", Configure(first_to=3))) == [
        "The score (Ada 1, Bob 0) will be lost."
    ]


def test_previews_of_closing_ending_and_removing_change_nothing(network, would):
    ada, *_ = two_nil(network)
    assert texts(would.remove("club", "Ada")) == [
        "The set (Ada 2, Bob 0, Cy 0) will go on without Ada."
    ]
    assert list(People(network.hub).ban_losses("Ada")) == list(would.remove("club", "Ada"))
    assert not list(would.remove("club", "Cy"))
    network.run_until(lambda: ada.running, most=10)
    stopping = "The match that is being played by Ada, Bob, Cy will stop with no winner."
    assert texts(would.close("club")) == [stopping, LOST]
    assert texts(would.end_match("club")) == [stopping]
    assert len(list(would.remove("club", "Cy"))) == 1
    network.run(0.2)
    assert ada.running and score(ada) == TWO_NIL


def test_a_second_tap_on_replay_voids_nothing_else(network, rooms, would):
    ada, *_ = two_nil(network)
    good = ada.match.id
    network.run_until(lambda: ada.running, most=10)
    live = rooms.named("club").runner.latest_round
    assert texts(would.replay_round("club", live)) == [
        "Round 3, which is being played by Ada, Bob, Cy, will stop and be voided."
    ]
    rooms.replay_round("club", network.now, live)
    for _ in range(2):
        network.run(0.1)
        with pytest.raises(Refusal, match="no longer the latest"):
            rooms.replay_round("club", network.now, live)
    assert [it.match for it in network.hub.voidings.pending.values()] == [live]
    assert texts(would.replay_round("club", good)) == [
        "Round 2, won by Ada, will be voided. The score goes back to Ada 1, Bob 0, Cy 0."
    ]
    assert score(ada) == TWO_NIL


def test_a_round_that_is_replayed_while_it_is_being_stored_comes_off_the_score(network, rooms):
    ada, bob = network.versus(first_to=3)
    network.archive.finish = lambda *call: None
    bob.top_out()
    rooms.replay_round("club", network.now, ada.match.id)
    network.run(0.2)
    assert score(ada) == {"Ada": 0, "Bob": 0}


def test_a_losing_host_s_removal_waits_for_the_end_and_the_result_counts(network):
    ada, bob = network.contested()
    assert ada.ask(Remove("Bob")) is None
    assert bob.running and bob.ask(Say("hey")) == "muted"
    ada.top_out()
    assert ada.match.end.ranked and ada.match.end.result.winners == (1,)
    assert (bob.session.room, bob.session.refusal.code) == (None, "removed")
    assert bob.ask(Join("club")) == "removed"


@pytest.mark.parametrize("wait", [0, 10], ids=["in the break", "in a round"])
@pytest.mark.parametrize("names", [("Ada", "Bob"), ("Ada", "Bob", "Cy")])
def test_a_host_cannot_take_a_set_from_its_leader_by_a_removal(network, names, wait):
    clients = ada, *_ = two_nil(network, *names, leader=1, first_to=5)
    network.run(wait)
    ada.ask(Remove("Bob"))
    if wait:
        win(network, ada, clients)
    network.run(0.2)
    assert ada.session.room.champions == ("Bob",) and score(ada)["Bob"] == 2


def test_the_organiser_can_take_back_a_removal_that_waits(network, rooms):
    ada, bob = network.versus()
    ada.ask(Remove("Bob"))
    rooms.let_back("club", "Bob")
    ada.top_out()
    assert bob.session.room and bob.ask(Ready()) is None


def test_a_removal_that_waits_outlasts_its_host(network):
    ada, bob = network.versus()
    ada.ask(Remove("Bob"))
    ada.ask(Leave())
    network.run(0.2)
    assert not network.hub.lobby.rooms and bob.session.room is None and not network.hub.bugs
