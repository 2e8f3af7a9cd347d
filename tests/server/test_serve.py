"""The trio shell, on loopback sockets."""

import socket
import sys
from types import SimpleNamespace

import pytest
import trio
import trio.testing

from tetris_core.protocol.limits import DEFAULT_PORT
from tetris_server.net import acceptor
from tetris_server.net.connection import MAX_BACKLOG, ClientConnection
from tetris_server.net.descriptors import raise_limit
from tetris_server.net.listener import ListenError, join_addresses, listen
from tetris_server.net.ticker import Ticker


async def test_a_reader_that_never_reads_is_dropped_and_nothing_waits():
    ours, theirs = socket.socketpair()
    with ours, theirs:
        ours.setblocking(False)
        connection, most = ClientConnection(ours, "127.0.0.1"), 0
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

    def windows(*named):
        adapters = [ifaddr.Adapter("id", name, [ifaddr.IP(ip, 24, name)]) for name, ip in named]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
        return [address.removesuffix(":7420") for address in join_addresses(Everywhere())]

    unplugged, wifi = ("Realtek PCIe GbE", "169.254.7.7"), ("Intel(R) Wi-Fi 6", "192.0.2.5")
    virtual = ("Hyper-V Virtual Ethernet Adapter", "198.51.100.1"), ("docker0", "203.0.113.1")
    assert windows(unplugged, *virtual, wifi) == ["192.0.2.5", "198.51.100.1", "203.0.113.1"]
    assert windows(unplugged) == ["169.254.7.7"]


async def test_sharing_opens_one_more_socket_even_if_the_usual_port_is_taken(nursery, monkeypatch):
    served = trio.Event()

    async def serve(connection):
        served.set()

    with listen("127.0.0.1", 0) as first:
        taken = first.getsockname()[1]
        monkeypatch.setattr(acceptor, "DEFAULT_PORT", taken)
        async with trio.open_nursery() as running:
            accepting = acceptor.Acceptor(running, nursery, "127.0.0.1")
            accepting.open(first, serve)
            (address,) = accepting.share()
            assert accepting.share() == (address,)
            port = int(address.removeprefix("127.0.0.1:"))
            assert port not in (taken, DEFAULT_PORT)
            async with await trio.open_tcp_stream("127.0.0.1", port):
                await served.wait()
            running.cancel_scope.cancel()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on sockets")
@pytest.mark.parametrize(
    ("soft", "hard", "raised_to", "fit"),
    [(1024, 10**6, 10_064, 5000), (1024, 4096, 4096, 4064), (65_536, 10**6, 65_536, 5000)],
)
def test_the_server_raises_its_own_limit_on_descriptors(monkeypatch, soft, hard, raised_to, fit):
    import resource

    limits = [soft, hard]

    def set_limits(kind, wanted):
        if wanted[0] > hard:
            raise ValueError("not allowed")
        limits[:] = wanted

    monkeypatch.setattr(resource, "getrlimit", lambda kind: tuple(limits))
    monkeypatch.setattr(resource, "setrlimit", set_limits)
    assert (raise_limit(5000), limits) == (fit, [raised_to, hard])


async def test_a_tick_that_is_skipped_counts_as_late(nursery, autojump_clock):
    hub, lateness = SimpleNamespace(idle=False, tick=lambda now: None), []
    ticker = Ticker(hub)
    ticker.on_tick = lateness.append
    nursery.start_soon(ticker.run)
    await trio.sleep(0.01)
    autojump_clock.jump(0.045)
    await trio.sleep(0.001)
    assert lateness == pytest.approx([0, 0.055 - 1 / 60, 0.055 - 2 / 60, 0.055 - 3 / 60])
