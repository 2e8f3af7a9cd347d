"""One request does a bounded amount of work. These count it, and a benchmark times it."""

import unicodedata

import pytest

from testbed.network import Network
from tetris_core.protocol import events
from tetris_core.protocol.requests import (
    Assign,
    Browse,
    FetchRankings,
    Join,
    Leave,
    Ready,
    Remove,
    Say,
)
from tetris_server.match import broadcast
from tetris_server.rooms import lobby_news, news
from tetris_server.rooms.directory import Directory
from tetris_server.rooms.room import Room
from tetris_server.session.capacity import Capacity

ACCENTS = "a" + "\u0301\u0316" * 1000
QUIET = {"pings": False, "token": None}


@pytest.fixture
def calls(monkeypatch):
    """`calls(owner, name)` is a list that gets the arguments of every later call."""

    def spy(owner, name):
        seen, real = [], getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *args: seen.append(args) or real(*args))
        return seen

    return spy


def crowd(network, count, request):
    clients = [network.join(f"p{number}", **QUIET) for number in range(count)]
    for client in clients:
        client.send(request(client))
    network.run(1)
    return clients


@pytest.mark.parametrize(
    "request_",
    [Remove(ACCENTS), Assign(ACCENTS), Say(ACCENTS), Join(ACCENTS), Browse(ACCENTS),
     FetchRankings("history", name=ACCENTS), "hello"],
    ids=lambda request: type(request).__name__,
)  # fmt: skip
def test_a_long_text_is_never_normalised_nor_any_once_for_each_member(network, calls, request_):
    host, *_ = crowd(network, 30, lambda client: Join("club"))
    host = network.join("Ada") if isinstance(request_, Browse) else host
    normalised = calls(unicodedata, "normalize")
    if request_ == "hello":
        assert network.join(ACCENTS, token=None).fatal() == "bad_name"
    else:
        host.ask(request_)
    assert len(normalised) < 10 and all(len(text) <= 600 for _, text in normalised)


@pytest.mark.parametrize(
    ("capacity", "address"),
    [(Capacity(connections=3), "127.0.0.1"), (Capacity(per_address=3), "192.0.2.1")],
)
def test_kept_seats_count_against_the_limits_and_their_owners_can_come_back(capacity, address):
    network, refusals = Network(capacity=capacity), []
    for number in range(5):
        client = network.join(f"p{number}", address=address)
        refusals.append(client.fatal())
        client.send(Join())
        client.wire.hang_up()
    network.run(1)
    assert (refusals, len(network.hub.lobby.places)) == ([None] * 3 + ["server_full"] * 2, 3)
    assert network.join("p1", address=address).session.welcome.resumed
    network.run(60)
    assert network.join("p4", address=address).fatal() is None


def test_a_start_encodes_each_board_once_and_reaches_a_few_on_each_tick(network, calls):
    players = crowd(network, 10, lambda client: Join("club"))
    spectators = crowd(network, 60, lambda client: Join("club", watch=True))
    encoded = calls(broadcast.Broadcast, "_public_frame")
    for client in players:
        client.send(Ready())
    network.run_until(lambda: players[0].session.match)
    assert all(client.session.match for client in players)
    assert not spectators[-1].session.match
    network.run(0.5)
    assert all(None not in client.match.views() for client in spectators)
    assert len(encoded) == 2 * 10  # Once for those who are in step, and once for those who are not.


def test_chat_reaches_a_few_on_each_tick_and_everyone_in_order(network):
    clients = crowd(network, 3 * news.MEMBERS_PER_TICK, lambda client: Join("club"))
    for line, client in enumerate(clients[:3]):
        client.send(Say(str(line)))
        network.run(1 / 60)
        assert line == 2 or not clients[-1].session.chat
    network.run(0.2)
    assert {"".join(line.text for line in client.session.chat) for client in clients} == {"012"}


def test_joining_and_ticking_do_not_visit_other_rooms(network, calls):
    crowd(network, 60, lambda client: Join())
    ada = network.join()
    listed, run = calls(Room, "listing"), calls(Room, "run")
    ada.ask(Join("club"))
    ada.ask(Leave())
    network.run(1)
    assert {room.name for room, *_ in listed + run} == {"club"}


def test_many_different_searches_are_answered_a_few_on_each_tick(network, calls):
    readers = crowd(network, 20, lambda client: Browse(client.session.name))
    network.join("p7 again").send(Join())
    pages = calls(Directory, "page")
    network.run(1 / 60)
    assert len(pages) <= lobby_news.PAGES_PER_TICK
    network.run(1)
    assert [room.name for room in readers[7].received(events.LobbyState)[-1].rooms] == ["p7 again"]
