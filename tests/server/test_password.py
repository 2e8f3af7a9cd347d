"""The server's password."""

import gzip
import logging

import pytest

from testbed.network import Network
from tetris_core.protocol import events
from tetris_core.protocol.requests import Join

AWAY = "192.0.2.1"


@pytest.fixture
def locked():
    return Network(password="sésame ouvre-toi")


@pytest.mark.parametrize("shown", ["", "sésame", "sésame ouvre-toi ", "SÉSAME OUVRE-TOI"])
def test_without_it_a_client_learns_nothing(locked, shown):
    client = locked.join(password=shown)
    assert [type(event) for event in client.events] == [events.Error]
    assert client.fatal() == "wrong_server_password" and not locked.hub.peers


def test_an_open_server_ignores_one(network):
    assert network.join(password="anything").session.name == "Ada"


def test_guesses_are_limited_by_address_and_even_the_right_one_must_wait(locked):
    def attempt(password, address=AWAY):
        return locked.join(password=password, address=address).fatal()

    assert {attempt(f"guess {n}") for n in range(10)} == {"wrong_server_password"}
    assert attempt("guess") == attempt("sésame ouvre-toi") == "too_many_guesses"
    assert attempt("sésame ouvre-toi", "192.0.2.2") is None
    locked.run(6)
    assert [attempt("one more"), attempt("and another")] == [
        "wrong_server_password",
        "too_many_guesses",
    ]


def test_knowing_it_or_not_trying_costs_no_guess(locked):
    for number, password in enumerate(["sésame ouvre-toi", ""] * 15):
        locked.join(f"P{number}", password=password, address=AWAY)
    assert len(locked.hub.lobby.players) == 15


def test_no_secret_reaches_a_log_a_replay_the_database_or_another_player(locked, caplog):
    caplog.set_level(logging.DEBUG)
    locked.join("Eve", password="a near miss")
    ada, bob = (locked.join(name, password="sésame ouvre-toi") for name in ("Ada", "Bob"))
    for client in (ada, bob):
        client.ask(Join("club", password="the room's word"))
    locked.start([ada, bob])
    ada.connect()
    bob.top_out()
    assert "Ada is back" in caplog.text and "a wrong password came" in caplog.text
    (replay,) = locked.archive.files.values()
    places = [caplog.text.encode(), gzip.decompress(replay), bob.bytes]
    places.append(locked.archive.database._db.serialize())
    secrets = ["sésame", "a near miss", "the room's word", ada.token, ada.session.welcome.resume]
    assert not [secret for secret in secrets for place in places if secret.encode() in place]
