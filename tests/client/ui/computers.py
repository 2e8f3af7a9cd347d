"""Computers with a data folder each, whose windows start as the command starts them."""

from tests.client.ui.headless_window import HeadlessWindow, SimulatedLink
from tetris_client.net.address import Address
from tetris_client.net.connector import Connector

CLUB, OTHER = Address("192.0.2.1"), Address("192.0.2.2")


class Servers:
    """Simulated servers by address. Every link of a window is made to one of them."""

    def __init__(self, monkeypatch, networks):
        self.networks = networks
        monkeypatch.setattr("tetris_client.net.connector.Link", self._link)

    def _link(self, address, **arguments):
        return SimulatedLink(_Machine(self.networks[address]), address, **arguments)

    def open(self, folder, name=None, address=CLUB, identity=None):
        """`name` is as `--name` gives it."""
        return _Window(self, folder, Connector(folder, name, "Calm Fox"), address, identity)


class _Machine:
    delay, address = 0.0, "192.0.2.50"

    def __init__(self, network):
        self.network = network

    @property
    def now(self):
        return self.network.now


class _Window(HeadlessWindow):
    def __init__(self, servers, folder, connector, address, identity):
        self.network = _InStep(servers.networks.values())
        identity = identity or connector.identity_at(address)
        link = connector.connect(address, identity)
        self.network.run(0.2)
        self._open(folder, connector, address, identity, link)
        self.wait(0.3)

    @property
    def name(self):
        return self.client.session.name

    @property
    def id(self):
        return self.client.session.welcome.player

    @property
    def screen(self):
        return type(self.app.screen).__name__.removesuffix("Screen")

    def answer(self, text):
        return self.choose("answer", "Ctrl+A").type(text).press("Enter").wait(0.3)

    def go_to(self, address):
        self.client.server.connect(address)
        return self.wait(0.5)

    def quit(self):
        self.client.close()
        self.network.run(0.2)


class _InStep:
    def __init__(self, networks):
        self._networks = list(networks)

    def run(self, seconds):
        end = max(network.now for network in self._networks) + seconds
        for network in self._networks:
            network.run(end - network.now)
