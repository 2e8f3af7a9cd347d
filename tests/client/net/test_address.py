"""Addresses as people type them, and what the client remembers of servers."""

import json
import stat
import sys

import pytest

from tetris_client.net.address import Address, request_in_link
from tetris_client.net.address_book import AddressBook
from tetris_core.protocol.requests import Join, Solo


@pytest.mark.parametrize(
    ("link", "request_"),
    [
        ("http://club/?room=Year+6&rules=Modern#code=x", Join("Year 6", "modern")),
        ("https://club/?room=a%26b&watch&locked=1", Join("a&b", watch=True, create=False)),
        ("http://club/?room=a&watch=0", Join("a")),
        ("http://club/watch/Year%206?overlay=1", Join("Year 6", watch=True, create=False)),
        ("http://club/?solo=1&rules=modern&mode=sprint", Solo("modern", "sprint")),
        ("http://club/?daily=1", Solo(daily=True)),
        ("http://club/?room=", None),
        ("club:7420", None),
    ],
)
def test_where_a_link_leads(link, request_):
    assert request_in_link(link) == request_


@pytest.mark.parametrize(
    ("text", "host", "port"),
    [
        ("club", "club", 7420),
        ("club.local:9000", "club.local", 9000),
        ("  192.0.2.1 : 9000 ", "192.0.2.1", 9000),
        ("[::1]:9000", "::1", 9000),
        (" [ ::1 ] ", "::1", 7420),
        ("2001:db8::1", "2001:db8::1", 7420),
        ("club:", "club", 7420),
        (":9000", "127.0.0.1", 9000),
        ("0.0.0.0:9000", "127.0.0.1", 9000),
        ("http://192.0.2.1:7420", "192.0.2.1", 7420),
        (" HTTP://[::1]:9000/?room=a:b ", "::1", 9000),
        ("http://club/admin#key=k", "club", 80),
    ],
)
def test_addresses(text, host, port):
    assert Address.parse(text) == (host, port, False)
    assert Address.parse(str(Address(host, port))) == (host, port, False)


@pytest.mark.parametrize(
    "text", ["", " ", "a b", "club:0", "club:65536", "club:x", "[::1", "a/b", "http://", "ftp://a"]
)
def test_what_is_no_address_is_explained(text):
    with pytest.raises(ValueError, match=r"is not (an address|a port): "):
        Address.parse(text)


@pytest.mark.parametrize("text", ["tls://club:9000", " TLS://club:9000/ ", "https://club:9000/"])
def test_an_encrypted_address(text):
    assert Address.parse(text) == ("club", 9000, True)
    assert str(Address.parse(text)) == "tls://club:9000"


def test_a_token_follows_its_server_to_tls_and_never_back(tmp_path):
    book, plain, tls = AddressBook(tmp_path / "book"), Address("club"), Address("club", tls=True)
    assert book.token_for(plain, "old") == book.token_for(tls, "old")
    assert book.token_for(tls, "new") != book.token_for(plain, "new")


def test_a_token_is_shown_to_one_server_alone(tmp_path):
    def token(address, server):
        return AddressBook(tmp_path / "servers.json").token_for(Address.parse(address), server)

    assert token("127.0.0.1:1", "A") == token("localhost:2", "A")
    assert token("club:1", "A") == token("CLUB:1", "A")
    others = [
        ("127.0.0.1", "A"),
        ("127.0.0.1", "B"),
        ("club:1", "A"),
        ("club:2", "A"),
        ("x:1", "A"),
    ]
    assert len({token(*other) for other in others}) == len(others)
    if sys.platform != "win32":
        assert stat.S_IMODE((tmp_path / "servers.json").stat().st_mode) == 0o600


def test_two_clients_keep_each_others_entries(tmp_path):
    first, second = (AddressBook(tmp_path / "servers.json") for _ in range(2))
    for book, host in [(first, "a"), (second, "b"), (first, "c"), (second, "a")]:
        book.remember_address(Address(host))
    first.remember_name("Ada")
    book = AddressBook(tmp_path / "servers.json")
    assert (book.recent, book.name) == (["a:7420", "c:7420", "b:7420"], "Ada")


@pytest.mark.parametrize(
    ("text", "why"), [("{oops", "damaged"), (json.dumps({"version": 3}), "newer")]
)
def test_a_book_that_cannot_be_read_is_not_written_over(tmp_path, text, why):
    (tmp_path / "servers.json").write_text(text)
    book = AddressBook(tmp_path / "servers.json")
    assert book.token_for(Address("club"), "A") == book.token_for(Address("club"), "A")
    assert why in book.problem
    assert (tmp_path / "servers.json").read_text() == text
