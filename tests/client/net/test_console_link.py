"""The link that the window opens for the organiser's console."""

import pytest

from tetris_client.net.address import Address
from tetris_client.net.connector import Connector


@pytest.mark.parametrize(
    ("address", "link"),
    [
        ("127.0.0.1:9", "http://127.0.0.1:9/admin#key=secret"),
        ("[::1]:9", "http://[::1]:9/admin#key=secret"),
        ("tls://localhost:9", "https://localhost:9/admin#key=secret"),
        ("192.0.2.20:9", "http://192.0.2.20:9/admin"),
        ("127.0.0.1.test:9", "http://127.0.0.1.test:9/admin"),
        ("tls://club.test:9", "https://club.test:9/admin"),
    ],
)
def test_only_a_link_to_loopback_holds_the_key(tmp_path, address, link):
    (tmp_path / "admin.key").write_text("secret\n")
    assert Connector(tmp_path, "Ada", "Ada").console_link(Address.parse(address)) == link
