"""Whether a real server's memory stays flat as players come, play a short match and go.

    python -m benchmarks.server.server_memory [--matches N]

Each match has a new room and two new connections, and is recorded and rated. The first 500 fill
the caches and are not counted. The exit status is 1 if the rest cost 1 KiB each or more.
"""

import argparse
import sys
from collections.abc import Iterator

import trio

from testbed.processes import all_verify, real_server
from tetris_client.net.address import Address
from tetris_client.net.connection import Connection
from tetris_client.net.protocol import Disconnected, News
from tetris_core.protocol import events, requests
from tetris_core.protocol.limits import VERSION

TABLES = 25
BATCH = 500


async def visit(address: Address, name: str, room: str, gives_up: bool) -> None:
    started = False

    async def give_up() -> None:
        await trio.sleep(0.05)
        connection.send(requests.Leave())

    def receive(event: News, arrived: float) -> None:
        nonlocal started
        if isinstance(event, Disconnected):
            raise event
        if isinstance(event, events.Welcome):
            connection.send(requests.Join(room, "modern", seats=2))
            connection.send(requests.Ready())
        elif isinstance(event, events.Start):
            started = True
            connection.send(requests.Press("drop"))
            if gives_up:
                nursery.start_soon(give_up)
        elif isinstance(event, events.Saved):
            connection.send(requests.Leave())
        elif isinstance(event, events.LobbyState) and started:
            nursery.cancel_scope.cancel()

    hello = requests.Hello(VERSION, name)
    connection = Connection(address, hello, receive, lambda server: f"the token of {name:>10}")
    with trio.fail_after(60):
        async with trio.open_nursery() as nursery:
            await connection.run()


async def play_batch(address: Address, first: int) -> None:
    async def table(number: int, matches: Iterator[int]) -> None:
        for match in matches:
            async with trio.open_nursery() as pair:
                for side in "ab":
                    pair.start_soon(visit, address, f"{number}{side}", f"room {match}", side == "a")

    matches = iter(range(first, first + BATCH))
    async with trio.open_nursery() as nursery:
        for number in range(TABLES):
            nursery.start_soon(table, number, matches)


def main() -> int:
    parser = argparse.ArgumentParser(description="Watch a server's memory over many matches.")
    parser.add_argument("--matches", type=int, default=2000)
    batches = max(1, parser.parse_args().matches // BATCH)
    sizes = []
    with real_server() as server:
        for batch in range(batches + 1):
            trio.run(play_batch, server.address, batch * BATCH)
            sizes.append(server.memory())
        replays = server.stop()
        # A match is not kept if its one keystroke was slower than the other player's leaving.
        verified = len(replays) >= 0.9 * len(sizes) * BATCH and all_verify(replays)
    each = (sizes[-1] - sizes[0]) / (batches * BATCH)
    print(f"MiB after each {BATCH} matches:", *(f"{size / 2**20:.1f}" for size in sizes))
    print(f"{each:.0f} bytes a match over the last {batches * BATCH}")
    print(f"{len(replays)} replays {'verify' if verified else 'DO NOT VERIFY'}")
    return 0 if verified and each < 1024 else 1


if __name__ == "__main__":
    sys.exit(main())
