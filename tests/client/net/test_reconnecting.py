"""A client that reconnects by itself, against the real server on the simulated network."""

import pytest

from testbed.network import Network
from testbed.simulation.links import RoughClient
from tetris_core.protocol.events import LobbyState, Welcome
from tetris_core.protocol.requests import Configure, Join, Solo


def playing_alone(network, **options):
    client = RoughClient(network, "Ada", delay=0.025, **options)
    network.run_until(lambda: client.online)
    client.ask(Solo("modern"))
    network.run_until(lambda: client.running)
    client.press("drop", gap=0.2)
    return client


@pytest.mark.parametrize("stall", [1.2, 4])
def test_reconnecting_to_a_stalled_server_does_not_put_the_clock_ahead(network, stall):
    client = playing_alone(network)
    client.drop(0)
    network.run(0.1)
    network.stall_server(stall)
    network.run_until(lambda: client.session.welcome.resumed and client.running, most=10)
    assert client.match.time - network.now < 0.1
    client.press("drop", gap=0.2)
    assert client.match.confirmed(0).status.pieces == 2


def in_a_set(network, **options):
    ada, bob = (RoughClient(network, name, **options) for name in ("Ada", "Bob"))
    network.run(0.1)
    for client in (ada, bob):
        client.ask(Join("club"))
    ada.ask(Configure(first_to=3))
    return network.start([ada, bob])


def restart_server(network, *clients):
    """As a new start with nothing stored would."""
    network.hub = Network(seed=2).hub
    for client in clients:
        client.wire.cut = True
        client.drop(1)
    network.run(3)


@pytest.mark.parametrize("options", [{}, {"token": None, "keep_seat": True}])
def test_a_silent_cut_is_noticed_and_the_seat_taken_back(network, options):
    client = playing_alone(network, **options)
    client.wire.cut = True
    network.run_until(lambda: client.session.interrupted, most=6)
    # A client with no token is sent its match before its first pong.
    network.run_until(lambda: not client.session.interrupted and client.running, most=5)
    assert abs(client.match.tick - network.live_match(client).tick) < 40
    client.press("drop", gap=0.2)
    assert (client.match.confirmed(0).status.pieces, client.session.notice) == (2, None)


def test_a_restart_that_loses_a_set_is_explained(network):
    ada, bob = in_a_set(network)
    restart_server(network, ada, bob)
    assert ada.session.in_lobby and ada.session.notice == (
        "The server was restarted, so the room club has closed and its set is off."
    )


def test_a_crash_in_a_match_is_explained_in_the_room_that_was_kept(network):
    ada, bob = network.versus()
    network.crash([ada, bob])
    assert ada.session.room.name == "club"
    assert ada.session.notice == (
        "The server was restarted, so your match has ended. Nobody lost it."
    )

    ada.session.notice = None
    network.crash([ada, bob])
    assert (ada.session.room.name, ada.session.notice) == ("club", None)

    network.start([ada, bob])
    assert bob.session.notice is None  # It would cover his game.


def test_a_restart_in_a_solo_game_is_explained_and_one_in_the_lobby_needs_no_word(network):
    ada, bob = playing_alone(network), RoughClient(network, "Bob")
    network.run(1)
    restart_server(network, ada, bob)
    assert ada.session.notice == "The server was restarted, so your game has ended."
    assert bob.session.in_lobby and bob.session.notice is None


@pytest.mark.parametrize(("mode", "fate"), [("endless", "it counts"), ("sprint", "is not ranked")])
def test_a_solo_game_that_a_stop_ends_is_told_of_before_and_after_the_restart(network, mode, fate):
    ada = network.solo("modern", mode)
    ada.press("drop", gap=0.2)
    network.hub.close_all(network.now)
    network.run(0.1)
    (game,) = network.archive.finished
    score = game.result.standings[0].score
    told = f"The host stopped the server. Your game ended with a score of {score}, and {fate}."
    assert ada.session.interrupted == told and game.ranked == (mode == "endless") and score
    network.crash([ada])
    assert ada.session.notice == told


def test_a_seat_that_has_expired_is_explained_once(network):
    ada, _ = in_a_set(network, token=None, keep_seat=True)
    ada.drop(20)
    network.run(22)
    assert ada.session.notice == (
        "You were disconnected for too long, so you are no longer in the room club."
    )
    ada.session.notice = None
    ada.drop(0)
    network.run(2)
    assert ada.session.in_lobby and ada.session.notice is None


def test_a_lost_seat_is_explained_even_if_the_server_gives_no_reason(network):
    ada, _ = in_a_set(network)
    for event in [Welcome(1, "id", "Ada")] * 2 + [LobbyState((), 1)]:
        ada.receive(event)
    assert ada.session.notice.startswith("The server did not keep your seat")


def test_leaving_while_disconnected_is_not_a_lost_seat(network):
    ada, _ = in_a_set(network)
    ada.drop(1)
    ada.session.leave()
    network.run(3)
    assert ada.session.in_lobby and ada.session.notice is None
