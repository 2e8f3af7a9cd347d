"""Opening the game's own server to the network."""

import pytest

from testbed.network import Network
from tetris_core.protocol.events import Shared

LINK = "http://192.0.2.7:7420"


@pytest.fixture
def network():
    return Network(share=lambda: Shared(("192.0.2.7:7420",), (LINK,)))


def test_the_link_is_shown_once_it_is_open_and_again_on_request(open_client):
    window = open_client()
    window.client.server.address = None
    window.wait(0.2).press("O").wait(0.2).check_layout()
    assert window.shows(LINK)
    window.press("Esc", "F").wait(0.2)
    assert window.shows("Others join at 192.0.2.7:7420") and not window.shows(LINK)
    assert window.press("O").shows(LINK)
