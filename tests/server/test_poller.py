"""Reading all sockets at once, and making up for the time that a message waited."""

import select
import socket
import time
from contextlib import ExitStack

import pytest
import trio
import trio.testing

from testbed.network import TICK
from tetris_core.protocol import events, requests
from tetris_core.protocol.framing import encode
from tetris_server.net import poller as module
from tetris_server.net.connection import ClientConnection
from tetris_server.net.poller import MAX_WAITED, QUIET_READS, Poller


@pytest.fixture
def poller():
    with Poller.open() as poller:
        yield poller or pytest.skip("this system has no epoll")


@pytest.fixture
def connect():
    with socket.create_server(("127.0.0.1", 0)) as listener, ExitStack() as sockets:

        def connect():
            theirs = sockets.enter_context(socket.create_connection(listener.getsockname()))
            theirs.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            ours = sockets.enter_context(listener.accept()[0])
            ours.setblocking(False)
            return ours, theirs

        yield connect


def send(ours, theirs, data):
    theirs.send(data)
    select.select([ours], [], [], 30)


def test_without_epoll_there_is_no_poller(monkeypatch):
    monkeypatch.delattr(select, "epoll", raising=False)
    with Poller.open() as poller:
        assert poller is None


@pytest.mark.parametrize(("clock_change", "expected"), [(60, MAX_WAITED), (-60, 0)])
def test_a_message_is_known_to_have_waited_but_never_for_long(
    poller, connect, monkeypatch, clock_change, expected
):
    (ours, theirs), reads, real = connect(), [], time.time
    monkeypatch.setattr(module.time, "time", lambda: real() + clock_change)
    with poller.watching(ours, lambda *read: reads.append(read)):
        # The system begins to note times a moment after it is first asked to.
        for _ in range(1000):
            send(ours, theirs, b"x")
            poller.read(7.0)
            if reads[-1] == (b"x", 7.0, expected):
                break
            time.sleep(0.005)
    assert reads[-1] == (b"x", 7.0, expected)


async def test_a_bug_or_an_end_closes_only_its_own_connection(poller, connect, caplog):
    def receive(data, now, waited):
        assert data != b"bug"
        received.append(data)

    pairs, received = [connect() for _ in range(3)], []
    connections = [ClientConnection(ours, "127.0.0.1") for ours, _ in pairs]
    async with trio.open_nursery() as nursery:
        for connection in connections:
            nursery.start_soon(connection.exchange, b"", receive, poller)
        await trio.testing.wait_all_tasks_blocked()
        send(*pairs[0], b"bug")
        pairs[1][1].close()
        select.select([pairs[1][0]], [], [], 30)
        send(*pairs[2], b"fine")
        poller.read(0.0)
        assert [connection.closed for connection in connections] == [True, True, False]
        assert b"fine" in received and "a bug in the server" in caplog.text
        nursery.cancel_scope.cancel()


async def test_what_is_sent_in_one_pass_is_one_write_even_if_the_connection_is_closed(
    poller, connect
):
    ours, _ = connect()
    connection, writes = ClientConnection(ours, "127.0.0.1"), []
    connection._write = lambda data: writes.append(bytes(data)) or len(data)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(connection.exchange, b"", lambda *read: None, poller)
        await trio.testing.wait_all_tasks_blocked()
        connection.send(b"at once")
        with poller.writing_afterwards():
            connection.send(b"one, ")
            connection.send(b"and why")
            connection.close()
            connection.send(b"too late")
            assert writes == [b"at once"]
    assert writes == [b"at once", b"one, and why"]


async def test_a_quiet_server_reads_at_once_and_a_busy_one_on_its_ticks(
    poller, connect, mock_clock
):
    async def is_read_at_once():
        before = len(reads)
        send(ours, theirs, b"x")
        await trio.testing.wait_all_tasks_blocked()
        at_once = len(reads) > before
        poller.read(0.0)
        return at_once

    (ours, theirs), reads = connect(), []
    with poller.watching(ours, lambda *read: reads.append(read)):
        async with trio.open_nursery() as nursery:
            nursery.start_soon(poller.read_while_quiet)
            for per_second, expected in ((50, True), (2 * QUIET_READS, False), (50, True)):
                for _ in range(4 * per_second):
                    mock_clock.jump(1 / per_second)
                    latest = await is_read_at_once()
                assert latest == expected
            nursery.cancel_scope.cancel()


def test_a_ping_that_waited_gives_the_time_of_its_arrival_and_the_true_round_trip(network):
    client = network.join(delay=0.01, pings=False)
    for _ in range(5):
        stamp, arrived = client.now, network.now + 0.01
        network.run(0.01 + 0.015)
        network.hub.receive(client.wire.peer, encode(requests.Ping(stamp)), network.now, 0.015)
        network.run(0.5)
    assert client.received(events.Pong)[-1].time == pytest.approx(arrived)
    assert client.session.clock.ping == pytest.approx(0.02)


@pytest.mark.parametrize(("waited", "early"), [(0.9 * TICK, 0), (0.0, -1)])
def test_a_key_that_came_in_time_is_not_late_for_having_waited(network, waited, early):
    client = network.solo("modern")
    network.run(1)
    referee = network.hub.lobby.place_of(client.wire.peer.player).live.referee
    tick = referee.timeline.tick_at(network.now) + 1
    read_at = referee.timeline.time_of(tick + 1) + 0.1 * TICK
    network.hub.receive(client.wire.peer, encode(requests.Press("left", 1, tick)), read_at, waited)
    assert referee.input_states[0].early == early
