"""A client that reconnects by itself, against the real server on the simulated network."""

import pytest

from tests.simulation.links import RoughClient
from tetris_core.protocol.requests import Solo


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
