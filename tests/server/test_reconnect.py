"""A dropped connection does not cost the match."""

import random

import pytest

from testbed.memory_archive import history_of, stored_names
from testbed.network import Network
from tests.sweeps import sweep
from tetris_core.protocol import events
from tetris_core.protocol.requests import Join, Leave, Pause, Ready
from tetris_core.replay.records import Forfeited
from tetris_core.replay.verify import verify


def come_back(client):
    client.connect()
    client.network.run(0.1 + 5 * client.delay)
    return client.session.welcome.resumed


def test_alone_the_game_waits_and_resumes_after_a_countdown(network):
    client = network.solo(speed=20)
    client.press("left_wall drop", gap=0.1)
    client.wire.hang_up()
    network.run(50)
    assert network.live_match(client).games[0].pieces == 1
    assert come_back(client) and client.match.phase.name == "COUNTDOWN"
    network.run(3)
    client.press("right_wall drop", gap=0.1)
    assert client.match.confirmed(0).status.pieces == 2
    assert client.match.corrections == 0


def test_a_link_that_dies_silently_pauses_too_and_may_recover(network):
    client = network.solo()
    client.wire.cut = True
    network.run(20)
    assert network.live_match(client).tick < 3.1 * 60
    client.wire.cut = False
    network.run_until(lambda: client.running, most=5)  # Up to 1.5 s for a ping, and a countdown.


def test_a_pause_that_the_player_made_outlasts_the_reconnection(network):
    client = network.solo()
    client.ask(Pause())
    client.wire.hang_up()
    network.run(5)
    come_back(client)
    network.run(10)
    assert client.match.phase.name == "PAUSED"


def test_against_bots_the_match_waits(network):
    bots = [network.join(name, bot=True, token=None) for name in ("One", "Two")]
    for bot in bots:
        bot.ask(Join("club"))
    (ada,) = network.room("Ada")
    network.start([ada, *bots])
    ada.wire.hang_up()
    network.run(59)
    assert network.live_match(ada).tick < 10
    network.run(5)
    assert bots[0].running and bots[0].match.confirmed(2).status.outcome == "left"


def test_against_people_pieces_fall_and_after_a_minute_it_is_a_logged_forfeit(network):
    ada, bob = network.versus()
    ada.press("left")
    bob.wire.hang_up()
    network.run(59)
    assert ada.running and ada.session.room.members[1].away
    assert ada.match.confirmed(1).status.pieces > 0
    network.run(2)
    assert ada.match.end.result.winners == (0,)
    assert list(network.archive.replay().entries)[-1][1:] == (1, Forfeited("left"))
    assert not come_back(bob)
    assert (bob.session.name, bob.session.room) == ("Bob", None)


def test_a_new_connection_takes_over_from_one_that_seems_alive(network):
    _, bob = network.versus()
    bob.press("left left left")
    old, old.cut = (bob.wire, True)
    assert come_back(bob) and old.closed
    bob.press("drop", gap=0.2)
    assert bob.match.confirmed(1).status.pieces == bob.match.game.pieces == 1


def test_the_seat_goes_only_to_its_own_tokens(network):
    _, bob = network.versus()
    bob.wire.hang_up()
    thief = network.join("Bob", token="a token that is not Bob's")
    assert (thief.session.name, thief.session.room) == ("Bob 2", None)
    restarted = network.join("Bob")
    assert (restarted.session.name, restarted.match.seat) == ("Bob", 1)


def test_the_result_and_the_set_wait_for_a_player_who_missed_them(network):
    ada, bob = network.versus(first_to=2)
    bob.wire.hang_up()
    ada.top_out()
    network.run(30)
    assert len(network.archive.finished) == 1 and ada.match.end
    come_back(bob)
    assert bob.received(events.End) == ada.received(events.End)
    assert bob.session.member.wins == 1
    network.run_until(lambda: ada.running and bob.running, most=4)


def test_a_client_that_cannot_resume_forfeits_at_once(network):
    ada, bob = network.versus(options={"token": None})
    bob.wire.hang_up()
    network.run(0.1)
    assert ada.match.end.result.winners == (0,)


@pytest.mark.parametrize("seed", sweep(range(40), quick=range(15)))
def test_however_things_interleave_a_match_has_one_result(seed, caplog):
    network, chance = Network(seed), random.Random(seed)
    names = ["Ada", "Bob", "Cy"][: chance.choice([2, 3])]
    clients = network.versus(*names, options={"delay": chance.choice([0, 0.05])}, speed=20)
    match = clients[0].match.start.match
    clients[0].press("left", gap=0.3)
    for _ in range(12):
        client, deed = chance.choice(clients), chance.randrange(7)
        if client.wire.cut:
            client.connect()
        elif deed == 0:
            client.wire.hang_up()
        elif deed == 1:
            client.wire.cut = True
        elif deed == 2:
            client.send(chance.choice([Leave(), Pause(), Pause()]))
        elif client.match:
            client.press("drop " * chance.randrange(12), gap=0)
        network.run(chance.choice([0, 0, 0.01, 0.02, 1, 4]))
    network.join("Dee")  # On an empty server the match would wait for its players.
    network.run_until(lambda: network.archive.finished)
    network.run(1)

    (finished,) = network.archive.finished
    replay = network.archive.replay()
    assert verify(replay).status == "ok" and replay.trailer.result == finished.result
    for seat, client in enumerate(clients):
        assert {end.result for end in client.received(events.End)} <= {finished.result}
        (entry,) = history_of(network.archive.database, names[seat])
        standing = finished.result.standings[seat]
        assert (entry.match, entry.place, entry.score) == (match, standing.place, standing.score)
        assert entry.won == (seat in finished.result.winners)
    assert "bug" not in caplog.text


def test_being_away_undoes_a_ready_mark(network):
    ada, bob = network.room("Ada", "Bob")
    bob.ask(Ready())
    bob.wire.hang_up()
    ada.ask(Ready())
    assert ada.match is None


def with_bots(network, *people):
    bots = [network.join(name, bot=True, token=None) for name in ("One", "Two")]
    for bot in bots:
        bot.ask(Join("club"))
    return network.start([*network.room(*people), *bots])


def test_a_match_goes_on_waiting_when_a_bot_leaves(network):
    ada, one, two = with_bots(network, "Ada")
    ada.wire.hang_up()
    network.run(1)
    one.ask(Leave())
    network.run(20)
    assert two.match.phase.name == "PAUSED" and network.live_match(two).tick < 10


@pytest.mark.parametrize("how", ["leaves", "tops out"])
def test_a_match_begins_to_wait_once_the_last_other_person_is_out(network, how):
    ada, bob, one, _ = with_bots(network, "Ada", "Bob")
    ada.wire.hang_up()
    network.run(1)
    assert one.running
    bob.ask(Leave()) if how == "leaves" else bob.top_out()
    network.run(1)
    assert one.match.phase.name == "PAUSED"


@pytest.mark.parametrize(("wait", "resumed"), [(14, True), (16, False)])
def test_a_client_with_no_token_can_have_its_seat_kept_briefly(network, wait, resumed):
    _, bob = network.versus(options={"token": None, "keep_seat": True})
    bob.wire.hang_up()
    network.run(wait)
    back = network.join("Bob", token=None, keep_seat=True, resume=bob.session.welcome.resume)
    assert back.session.welcome.resumed == resumed == (back.match is not None)
    assert not stored_names(network.archive.database)
