"""The trio shell, on loopback sockets."""

import socket

import pytest
import trio
import trio.testing

from tetris_core.protocol.limits import DEFAULT_PORT
from tetris_server import doors
from tetris_server.connection import MAX_BACKLOG, Connection
from tetris_server.listener import ListenError, join_addresses, listen


async def test_a_reader_that_never_reads_is_dropped_and_nothing_waits():
    ours, theirs = socket.socketpair()
    with ours, theirs:
        ours.setblocking(False)
        connection, most = Connection(ours, "127.0.0.1"), 0
        for _ in range(1000):
            connection.send(b"x" * 4096)
            most = max(most, connection.backlog)
        assert MAX_BACKLOG - 4096 < most <= MAX_BACKLOG
        assert connection.backlog == 0


def test_a_port_in_use_says_what_to_do():
    with listen("127.0.0.1", 0) as first, pytest.raises(ListenError, match="choose another --port"):
        listen("127.0.0.1", first.getsockname()[1])


def test_the_addresses_to_share_leave_out_loopback_and_link_local(monkeypatch):
    class Everywhere:
        family = socket.AF_INET6

        def getsockname(self):
            return ("::", 7420, 0, 0)

    import ifaddr

    ips = [("fe80::1", 0, 2), ("2001:db8::5", 0, 0), "127.0.0.1", ("::1", 0, 0), "192.0.2.5"]
    adapter = ifaddr.Adapter("eth", "eth", [ifaddr.IP(ip, 24, "eth") for ip in ips])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])
    assert join_addresses(Everywhere()) == ["192.0.2.5:7420", "[2001:db8::5]:7420"]


async def test_sharing_opens_one_more_door_even_if_the_usual_port_is_taken(nursery, monkeypatch):
    served = trio.Event()

    async def serve(connection):
        served.set()

    with listen("127.0.0.1", 0) as first:
        taken = first.getsockname()[1]
        monkeypatch.setattr(doors, "DEFAULT_PORT", taken)
        async with trio.open_nursery() as running:
            ways_in = doors.Doors(running, nursery, "127.0.0.1")
            ways_in.open(first, serve)
            (address,) = ways_in.share()
            assert ways_in.share() == (address,)
            port = int(address.removeprefix("127.0.0.1:"))
            assert port not in (taken, DEFAULT_PORT)
            async with await trio.open_tcp_stream("127.0.0.1", port):
                await served.wait()
            running.cancel_scope.cancel()
