"""The servers that the friends screen lists."""

import pytest

from tests.client.ui.heard import Heard, server_number
from tetris_client.net.address import Address
from tetris_core.protocol.discovery import lasting_label
from tetris_core.protocol.requests import Join


@pytest.fixture
def window(open_client):
    window = open_client()
    window.client.server.connector.nearby = Heard()
    return window.wait(0.2)


def test_it_listens_only_while_the_friends_screen_is_open(window):
    nearby = window.client.server.connector.nearby
    assert not nearby.is_listening
    assert not window.press("F").wait(0.1).shows("Servers on your network")
    assert nearby.is_listening
    window.press("Esc").wait(0.1)
    assert not nearby.is_listening


def test_every_other_server_can_be_reached_and_joined(window, network, monkeypatch):
    joined, server = [], window.client.server
    monkeypatch.setattr(server, "connect", joined.append)
    here = server_number(9)._replace(label=lasting_label(server.session.welcome.server))
    server.connector.nearby.servers += [here, *map(server_number, range(1, 5))]
    for number in range(7):
        network.join(f"Host {number}").ask(Join(f"room {number}"))
    window.wait(1).press("F").check_layout()
    assert [it for it in window.texts if "tetris-" in it] == ["tetris-1", "tetris-2", "tetris-3"]
    assert window.shows("room ")
    window.click("More servers").check_layout().click("tetris-4")
    assert joined == [Address("192.0.2.4", 7420)]
    assert window.click("More servers").shows("tetris-1")
