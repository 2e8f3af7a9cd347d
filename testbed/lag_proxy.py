"""A TCP proxy on loopback that delays what passes through it.

    python -m testbed.lag_proxy PORT ROUND_TRIP_MS [--jitter MS] [--stalls SHARE]

Each packet takes half the round trip and up to `--jitter` more, each way. A packet that stalls
takes 350 ms more again, and as in TCP, those behind it wait.
"""

import argparse
import contextlib
import math
import random
from functools import partial

import trio

STALL_SECONDS = 0.35


async def carry(source: trio.SocketStream, to: trio.SocketStream, link: argparse.Namespace) -> None:
    sender, in_flight = trio.open_memory_channel[tuple[float, bytes | bytearray]](math.inf)

    async def deliver() -> None:
        with contextlib.suppress(trio.BrokenResourceError):
            async for due, packet in in_flight:
                await trio.sleep_until(due)
                await to.send_all(packet)
            await to.send_eof()

    async with trio.open_nursery() as nursery:
        nursery.start_soon(deliver)
        with sender, contextlib.suppress(trio.BrokenResourceError):
            async for packet in source:
                delay = (link.round_trip / 2 + random.uniform(0, link.jitter)) / 1000
                delay += STALL_SECONDS * (random.random() < link.stalls)
                sender.send_nowait((trio.current_time() + delay, packet))


async def connect_through(link: argparse.Namespace, client: trio.SocketStream) -> None:
    server = await trio.open_tcp_stream("127.0.0.1", link.port)
    async with server, trio.open_nursery() as nursery:
        nursery.start_soon(carry, client, server, link)
        nursery.start_soon(carry, server, client, link)


async def main() -> None:
    parser = argparse.ArgumentParser(description="Delay the traffic of a server on this machine.")
    parser.add_argument("port", type=int)
    parser.add_argument("round_trip", type=float, metavar="round_trip_ms")
    parser.add_argument("--jitter", type=float, default=10, metavar="MS")
    parser.add_argument("--stalls", type=float, default=0, metavar="SHARE")
    link = parser.parse_args()
    random.seed(1)
    (listener,) = await trio.open_tcp_listeners(0, host="127.0.0.1")
    print(f"listening on 127.0.0.1:{listener.socket.getsockname()[1]}", flush=True)
    await trio.serve_listeners(partial(connect_through, link), [listener])


if __name__ == "__main__":
    with contextlib.suppress(KeyboardInterrupt):
        trio.run(main)
