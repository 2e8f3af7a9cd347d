"""A closed lid: the client, its own server or both stand still, and a paused game is kept."""

import pytest

from testbed.network import Network
from testbed.simulation.links import RoughClient
from tetris_client.net.client_match import Phase
from tetris_core.protocol.events import Shared, Welcome
from tetris_core.protocol.requests import Solo


class SleepyClient(RoughClient):
    wakes_at = 0.0

    def suspend(self, seconds):
        self.wakes_at = self.network.now + seconds
        self.wire.stall_downlink(seconds + 0.1)  # Its timer is due before its socket is read.

    def _tick(self):
        if self.network.now < self.wakes_at:
            self.network.at(self.wakes_at, self._tick)
        else:
            super()._tick()


def paused(network, **options):
    client = SleepyClient(network, "Ada", **options)
    network.run_until(lambda: client.online)
    client.ask(Solo("modern"))
    network.run_until(lambda: client.running)
    client.press("drop", gap=0.2)
    client.match.pause(client.now)
    network.run(1)
    return client


@pytest.mark.parametrize(
    ("client_stops", "server_stops"),
    [(8, 0), (8, 8), (8, 20), (200, 0), (3600, 3600), (3600, 3610), (3610, 3600), (0, 3600)],
)
def test_a_paused_game_on_the_embedded_server_is_still_paused(client_stops, server_stops):
    network = Network(share=lambda: Shared(()))
    client = paused(network)
    match, tick = client.match, client.match.tick
    client.suspend(client_stops)
    network.stall_server(server_stops)
    network.run(max(client_stops, server_stops) + 0.3)
    assert client.match is match and (match.phase, match.tick) == (Phase.PAUSED, tick)
    match.resume(client.now)
    network.run(0.5)
    client.press("drop", gap=0.2)
    assert match.confirmed(0).status.pieces == 2 and 30 < match.tick - tick < 50
    assert len(client.received(Welcome)) == 1 and not client.session.refusal


def test_a_guest_of_the_embedded_server_is_still_timed_out():
    network = Network(share=lambda: Shared(()))
    network.join("Host")
    paused(network, address="192.0.2.7").suspend(100)
    network.run(95)
    assert [player.name for player in network.hub.lobby.players] == ["Host"]


@pytest.mark.parametrize("seconds", [8, 80])
def test_another_server_keeps_a_paused_game_for_as_long_as_it_keeps_a_seat(network, seconds):
    client = paused(network)
    client.suspend(seconds)
    network.run(seconds + 3)
    assert client.match.phase is Phase.PAUSED and not client.session.notice
