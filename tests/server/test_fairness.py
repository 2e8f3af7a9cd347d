"""Which games count, what the players are told of that, and what a stopped clock allows."""

from unittest.mock import ANY

import pytest
from msgspec.structs import replace

from testbed.network import Network
from tetris_core.engine.setup import Handicap
from tetris_core.protocol.events import Eligibility, Snapshot
from tetris_core.protocol.requests import (
    Assign,
    Configure,
    FetchRankings,
    Leave,
    Pause,
    Press,
    Ready,
    Remove,
    Resume,
    Solo,
)
from tetris_core.replay.verify import verify
from tetris_core.translation import Phrase
from tetris_server.match.archive import StorageProblem
from tetris_server.organiser.rooms import Rooms

RANKED = Eligibility(True)


def unranked(reason):
    return Eligibility(False, reason, Phrase(ANY, f"Not ranked: {reason}", ANY))


def told(client):
    return client.received(Eligibility)[-1]


def rated(network):
    entries = network.archive.database.rankings(FetchRankings("ratings"))
    return {entry.name: entry.wins for entry in entries}


def pieces(network, client):
    return network.live_match(client).games[client.match.seat].pieces


def send_placements(client, **fields):
    for key in ("left_wall", "right_wall", "cw", "left", "right"):
        client.send(Press(key, **fields))
        client.send(Press("drop", **fields))


def test_a_fair_duel_is_called_ranked_before_during_and_after(network):
    ada, bob = network.contested()
    assert ada.session.room.eligibility == RANKED
    bob.top_out()
    assert ada.received(Eligibility) == bob.received(Eligibility) == [RANKED]
    assert ada.match.end.ranked and rated(network) == {"Ada": 1, "Bob": 0}


@pytest.mark.parametrize(
    ("bob", "command", "reason"),
    [
        ({"bot": True}, None, "a bot is playing"),
        ({"token": None}, None, "the client of Bob has no token"),
        ({"token": f"the token of {'Ada':>12}"}, None, "Ada and Bob are on the same device"),
        ({}, Configure(ranked=False), "the host has turned ranking off"),
        ({}, Configure(mode="race"), "a race has no rating"),
        ({}, Assign("Bob", handicap=Handicap(sent=50)), "there are handicaps"),
    ],
)
def test_the_room_and_the_match_give_the_same_reason(network, bob, command, reason):
    clients = [*network.room("Ada"), *network.room("Bob", options=bob)]
    if command:
        clients[0].ask(command)
    assert clients[1].session.room.eligibility == unranked(reason)
    for client in network.start(clients):
        assert client.received(Eligibility) == [unranked(reason)]
        client.press("down")
    clients[1].top_out()
    assert not clients[0].match.end.ranked and not rated(network)


def test_a_fixed_seed_is_said_to_limit_a_solo_game_and_to_spoil_a_duel():
    network = Network(fixed_seed=7)
    limit = "only among games with this server's fixed seed"
    assert told(network.solo(name="Cy")) == Eligibility(
        True, limit, Phrase("ranked_fixed_seed", f"Ranked: {limit}")
    )
    assert told(network.versus()[0]) == unranked("the server has a fixed seed")


@pytest.mark.parametrize("names", [("Ada", "Bob"), ("Ada", "Bob", "Cy")])
def test_no_rating_comes_from_the_organiser_s_removal_and_everyone_hears_so(network, names):
    ada, *others = network.contested(*names)
    Rooms(network.hub).remove("club", "Bob", network.now)
    network.run(0.1)
    assert told(ada) == unranked("the organiser removed Bob")
    for other in others[1:]:
        other.top_out()
    assert ada.match.end.result.winners == (0,)
    assert not ada.match.end.ranked and not rated(network)


def test_removing_a_spectator_or_a_player_who_is_out_does_not_save_a_losing_host(network):
    ada, bob, _ = network.contested("Ada", "Bob", "Cy")
    network.room("Dee")
    bob.top_out()
    assert ada.ask(Remove("Bob")) is ada.ask(Remove("Dee")) is None
    ada.top_out()
    assert rated(network) == {"Cy": 1, "Ada": 0, "Bob": 0}


def test_leaving_is_a_rated_loss(network):
    _, bob = network.contested()
    bob.ask(Leave())
    assert rated(network) == {"Ada": 1, "Bob": 0}


def test_a_player_who_got_ready_and_fell_silent_loses_no_rating(network):
    ada, bob = network.room("Ada", "Bob")
    bob.ask(Ready())
    bob.wire.cut = True
    network.run(1)
    network.start([ada])
    ada.press("left_wall drop right_wall")
    network.run_until(lambda: ada.match.end)
    assert ada.match.end.result.winners == (0,) and not rated(network)
    assert told(ada) == unranked("both sides must press a key")


def test_in_a_crowd_only_the_player_who_pressed_nothing_is_left_out(network):
    ada, bob, cy = network.versus("Ada", "Bob", "Cy", speed=20)
    for client in (ada, bob):
        client.press("left_wall drop right_wall drop")
    network.live_match(cy).games[2].end("topped_out")
    network.run(1)
    assert (told(ada), told(cy)) == (RANKED, unranked("you pressed no key"))
    bob.top_out()
    assert rated(network) == {"Ada": 1, "Bob": 0}


def test_a_client_with_no_token_takes_no_record_and_leaves_nothing_in_memory(network):
    small = network.solo(token=None)
    assert told(small) == unranked("the client of Ada has no token")
    small.top_out()
    assert not small.match.end.ranked
    small.ask(Solo())
    assert (small.match.start.record, small.match.start.best) == (None, None)
    assert network.archive.database.rankings(FetchRankings("scores")) == ()


def test_a_pause_spoils_a_timed_game_at_once_and_no_other(network):
    sprinter, other = network.solo(mode="sprint"), network.solo(name="Bob")
    assert told(sprinter) == RANKED
    sprinter.ask(Pause())
    other.ask(Pause())
    assert (told(sprinter), told(other)) == (unranked("a timed game was paused"), RANKED)


def test_players_and_rooms_hear_when_results_cannot_be_stored_and_when_they_can_again(network):
    alone, (waiting,) = network.solo(), network.room("Bob")
    network.archive.problem = StorageProblem.DISK_FULL
    network.run(0.6)
    why = unranked("the server cannot store results, as the server's disk is full")
    assert told(alone) == waiting.session.room.eligibility == why
    network.archive.problem = None
    network.run(0.6)
    assert told(alone) == waiting.session.room.eligibility == RANKED


@pytest.mark.parametrize("pauser", [0, 1])
def test_keys_sent_during_a_pause_lock_one_piece(network, pauser):
    clients = network.versus(rules="modern")
    network.run(0.5)
    clients[pauser].ask(Pause())
    network.run(1.1)
    send_placements(clients[0])
    clients[pauser].ask(Resume())
    network.run(1)
    send_placements(clients[0])  # The countdown is the same standstill.
    network.run(2.5)
    assert pieces(network, clients[0]) == 1
    clients[0].ask(Press("drop", seq=77))
    assert (pieces(network, clients[0]), clients[0].received(Snapshot)[-1].ack) == (2, 77)
    clients[1].top_out()
    assert verify(network.archive.replay()).status == "ok"


@pytest.mark.parametrize("stamp", [None, 0, 50])
@pytest.mark.parametrize("wait", [0, 1.1])
def test_keys_sent_during_the_countdown_lock_one_piece(network, stamp, wait):
    client = network.join()
    client.ask(Solo("modern", "sprint"))
    network.run(wait)
    send_placements(client, tick=stamp)
    network.run(3)
    assert pieces(network, client) == 1


def test_pausing_again_in_the_countdown_gives_no_more(network):
    ada, _ = network.versus(rules="modern")
    network.run(0.5)
    for wait in (1.1, 0):
        ada.ask(Pause())
        network.run(wait)
        send_placements(ada)
        ada.ask(Resume())
    network.run(4)
    assert pieces(network, ada) == 1


def test_keys_that_were_on_their_way_when_the_rival_paused_all_count(network):
    ada, bob = network.versus(rules="modern")
    network.run(0.5)
    ada.wire.stall_uplink(0.8)
    ada.press("left_wall drop right_wall drop drop", gap=0)
    bob.ask(Pause())
    network.run(2)
    bob.ask(Resume())
    network.run(4)
    assert (pieces(network, ada), ada.match.corrections) == (3, 0)


def test_only_moves_can_be_repeats(network):
    client = network.solo("modern")
    for key in ("left", "floor", "cw", "ccw", "flip", "hold", "drop"):
        client.send(Press(key, repeat=True))
    client.ask(Leave())
    assert network.archive.finished[0].counts[0].presses == 5
    assert verify(network.archive.replay()).match.seats[0].stats.counts().presses == 5


@pytest.mark.parametrize("stale", [Press("drop", tick=30, piece=0), Pause()])
def test_an_input_for_another_match_does_nothing(network, stale):
    client = network.solo(mode="sprint")
    old = client.match.start.match
    client.send(Solo("classic", "sprint"))
    client.send(replace(stale, match=old))
    network.run(3)
    assert client.running and pieces(network, client) == 0
    client.ask(Press("drop", match=client.match.start.match))
    assert pieces(network, client) == 1


@pytest.mark.parametrize("countdown", [0, 0.5])
def test_alone_the_countdown_can_be_shortened(network, countdown):
    client = network.join()
    asked = network.now
    client.ask(Solo(countdown=countdown))
    assert client.match.timeline.at == pytest.approx(asked + countdown)
    assert told(client) == RANKED
