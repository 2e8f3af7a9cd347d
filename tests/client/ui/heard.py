"""What a window has heard, with no network."""

from tetris_client.net.address import Address
from tetris_client.net.nearby import NearbyServer


def server_number(number):
    return NearbyServer(f"tetris-{number}", Address(f"192.0.2.{number}"))


class Heard:
    def __init__(self, *servers):
        self.servers = list(servers)
        self.is_listening = False

    def listen(self):
        self.is_listening = True

    def stop(self):
        self.is_listening = False
