"""A window whose server comes back at another address, and one that only pretends to."""

import contextlib
import json
import socket
import threading

import pytest

from testbed.commands import wait_until
from tests.e2e.announced import announced_name
from tetris_client.net.address import Address
from tetris_client.net.connector import Connector
from tetris_client.net.protocol import Disconnected
from tetris_core.protocol import requests
from tetris_core.protocol.framing import request_decoder


def name_given(folder, port):
    """As a window connects. A stranger to the server gets a refusal's code instead."""
    with contextlib.closing(Connector(folder, "Ada", "").connect(Address("127.0.0.1", port))) as it:
        with contextlib.suppress(Disconnected):
            it.wait_for_welcome()
        return it.session.name or it.session.lost_code


def tokens_in(folder):
    return json.loads((folder / "servers.json").read_text())["tokens"]


@pytest.fixture
def by_address(monkeypatch):
    """Each port of loopback is another machine to the address book."""
    monkeypatch.setattr("tetris_client.net.address_book._is_this_machine", lambda host: False)


def test_a_token_follows_its_server_and_is_not_kept_for_the_new_address(
    start_server, by_address, tmp_path
):
    first = start_server()
    assert name_given(tmp_path, first.port) == "Ada"
    tokens = tokens_in(tmp_path)
    first.stop()
    with socket.create_server(("127.0.0.1", first.port)):
        port = start_server().port
    assert name_given(tmp_path, port) == "Ada"
    assert name_given(tmp_path / "stranger", port) == "name_owned"
    assert tokens_in(tmp_path) == tokens


def test_a_server_that_passes_the_question_on_to_the_true_one_gets_no_token(
    server, by_address, tmp_path
):
    name_given(tmp_path, server.port)
    known, overheard = (tmp_path / "servers.json").read_text(), bytearray()

    def copy(source, sink, record):
        with contextlib.suppress(OSError):
            while data := source.recv(4096):
                record += data
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)

    def relay():
        with listener.accept()[0] as near, socket.create_connection(true_one) as far:
            threading.Thread(target=copy, args=(far, near, bytearray()), daemon=True).start()
            copy(near, far, overheard)

    true_one = ("127.0.0.1", server.port)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=relay, daemon=True).start()
        assert name_given(tmp_path, listener.getsockname()[1]) == "name_owned"
    sent = {type(message): message for message in request_decoder().feed(bytes(overheard))}
    assert requests.Prove in sent and sent[requests.Identify].token not in known


def test_a_window_lists_the_server_and_is_the_same_player_at_its_new_address(
    lan, start_server, desktop, tmp_path
):
    laptop, own = lan.add_host("192.0.2.10"), lan.add_host("192.0.2.50")
    server = start_server(host=laptop)
    announced_name(server)
    for arrivals, address in enumerate(("192.0.2.10", "192.0.2.11"), 1):
        laptop.change_address(address)
        window = desktop.open(tmp_path, "tetris-client", "--name", "Ada", host=own)
        window.wait_for("Play with friends")
        window.press("f")
        window.click(f"{address}:7420")
        wait_until(lambda n=arrivals: server.log.read_text().count("192.0.2.50") == n, "it to join")
        window.wait_for("Play with friends")
        desktop.close_windows()
    assert "Ada 2" not in server.log.read_text() and not window.errors()
