"""Which tokens may follow a server to a new address, and which records the window lists."""

import pytest
from zeroconf import ServiceInfo

from tetris_client.net.address import Address
from tetris_client.net.address_book import AddressBook
from tetris_client.net.nearby import server_in
from tetris_client.net.proof_check import ProofCheck
from tetris_core.protocol.discovery import SERVICE_TYPE
from tetris_core.protocol.events import Proof
from tetris_core.protocol.proof import device_of, ends_of, proof_of

NEW = Address("192.0.2.11")


@pytest.fixture
def book(tmp_path):
    return AddressBook(tmp_path / "servers.json")


def test_the_latest_address_comes_first_and_a_token_for_tls_stays_encrypted(book):
    old, older, oldest = (book.token_for(Address(host), "A") for host in ("c", "b", "a"))
    encrypted = book.token_for(Address("d", tls=True), "A")
    book.token_for(Address("c"), "B")
    book.remember_address(Address("b"))
    book.remember_address(Address("c"))
    assert book.tokens_elsewhere(NEW, "A") == [old, older, oldest]
    assert book.tokens_elsewhere(NEW._replace(tls=True), "A") == [old, older, encrypted, oldest]
    assert book.tokens_elsewhere(Address("a"), "A") == book.tokens_elsewhere(NEW, "C") == []


def test_a_proof_serves_for_one_connection(book):
    token, check = book.token_for(Address("192.0.2.10"), "A"), ProofCheck(book, NEW)
    check.ends = ends_of(("::ffff:192.0.2.50", 5000, 0, 0), ("192.0.2.11", 7420))
    assert check.ends == "192.0.2.50 5000 192.0.2.11 7420"
    answer = Proof((proof_of(device_of(token), check.ask("A").nonce, check.ends),))
    check.check("A", answer)
    assert book.token_for(NEW, "A") == token
    check.ask("A")
    check.check("A", answer)
    assert book.token_for(NEW, "A") != token


@pytest.mark.parametrize(
    ("hosts", "port", "facts", "address"),
    [
        (["192.0.2.11"], 7420, {}, NEW),
        (["127.0.0.1", "192.0.2.11"], 7420, {"tls": "1"}, NEW._replace(tls=True)),
        (["127.0.0.1", "0.0.0.0", "::1"], 7420, {}, None),
        (["192.0.2.11"], 0, {}, None),
    ],
)
def test_a_record_cannot_lead_to_this_machines_own_ports(hosts, port, facts, address):
    name = f"tetris-abcdef.{SERVICE_TYPE}"
    heard = server_in(ServiceInfo(SERVICE_TYPE, name, port, 0, 0, facts, parsed_addresses=hosts))
    assert (heard and heard.address) == address
