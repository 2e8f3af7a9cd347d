"""A class loads the game's page at one moment, from one address, while others play.

    python -m benchmarks.server.page_serving [--browsers N] [--players N]

Each browser opens six connections and fetches every file of the client. A tick that falls due waits
for the pass of the server's scheduler that is under way, so the figure is the CPU time of the
longest pass, which a busy machine changes little. The target is under one tick, with every request
answered. The control is a server whose requests do not take turns, and it must miss.
"""

import argparse
import json
import socket
import sys
import time
from array import array
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

import trio

from benchmarks.support.crowd import Crowd
from benchmarks.support.scripted_game import SEED, scripted_keys
from testbed.processes import Server, load_average, python
from tetris_client.net.address import Address
from tetris_core.engine.units import TICKS_PER_SECOND
from tetris_server import cli
from tetris_server.net.descriptors import raise_limit
from tetris_server.net.port import CONNECTIONS_A_BROWSER
from tetris_server.net.turns import Turns
from tetris_server.web.static_files import read_client_files

TARGET = 1 / TICKS_PER_SECOND
ON_TIME = "0.017"

_HEADERS = (
    "Host: club.test:7420\r\nConnection: keep-alive\r\nOrigin: http://club.test:7420\r\n"
    f"User-Agent: {'x' * 110}\r\nAccept: */*\r\nReferer: http://club.test:7420/\r\n"
    "Accept-Encoding: gzip, deflate\r\nAccept-Language: en-GB,en;q=0.9\r\n"
)


class PassTimer(trio.abc.Instrument):
    def __init__(self) -> None:
        # In arrays, since the garbage collector would walk a long list during the server's passes.
        self.ends, self.costs = array("d"), array("d")
        self._began = time.thread_time()

    def after_io_wait(self, timeout: float) -> None:
        self._began = time.thread_time()

    def before_io_wait(self, timeout: float) -> None:
        self.ends.append(time.monotonic())
        self.costs.append(time.thread_time() - self._began)


def serve(folder: str, control: bool) -> None:
    """The real command, which prints its scheduler's passes once it has stopped."""
    timer = PassTimer()
    turn = (lambda turns: trio.lowlevel.checkpoint()) if control else Turns.wait
    with (
        mock.patch.object(trio, "run", partial(trio.run, instruments=[timer])),
        mock.patch.object(Turns, "wait", turn),
    ):
        where = ["--host=127.0.0.1", "--port=0", "--metrics-port=0", f"--dir={folder}"]
        cli.main([*where, f"--seed={SEED}"])
    print(json.dumps([*zip(timer.ends, timer.costs, strict=True)]))


async def _fetch(stream: trio.SocketStream, paths: list[str], answered: list[bool]) -> None:
    async with stream:
        for path in paths:
            await stream.send_all(f"GET {path} HTTP/1.1\r\n{_HEADERS}\r\n".encode())
            head, _, body = bytes(await stream.receive_some()).partition(b"\r\n\r\n")
            missing = int(head.partition(b"Content-Length: ")[2].split()[0]) - len(body)
            while missing and (more := await stream.receive_some()):
                missing -= len(more)
            answered.append(head.startswith(b"HTTP/1.1 200") and not missing)


async def load_pages(address: Address, browsers: int, paths: list[str]) -> int:
    """Returns how many requests were answered in full."""
    each, answered = CONNECTIONS_A_BROWSER, list[bool]()
    # All in one go: the server closes a connection that is silent for five seconds.
    sockets = [
        socket.create_connection((address.host, address.port)) for _ in range(browsers * each)
    ]
    streams = [trio.SocketStream(trio.socket.from_stdlib_socket(it)) for it in sockets]
    await trio.sleep(0.5)  # Once they are all accepted, their first requests come together.
    async with trio.open_nursery() as nursery:
        for number, stream in enumerate(streams):
            nursery.start_soon(_fetch, stream, paths[number % each :: each], answered)
    return sum(answered)


def measure(browsers: int, players: int, control: bool) -> bool:
    paths = [*read_client_files(), "/catalog.json"]
    with (
        TemporaryDirectory(prefix="tetris-bench-") as folder,
        python("-m", __spec__.name, f"--serve={folder}", *["--control"] * control) as process,
    ):
        server = Server(process, Path(folder))
        with closing(Crowd(server.address, players, scripted_keys(1000), relayed=False)) as crowd:
            crowd.run(4)
            quiet_from = time.monotonic()
            crowd.run(2)
            before, cpu, began = server.readings(), server.cpu_seconds(), time.monotonic()
            with ThreadPoolExecutor(1) as thread:
                loading = thread.submit(trio.run, load_pages, server.address, browsers, paths)
                while not loading.done():
                    crowd.run(0.05)
            ended, cpu, after = time.monotonic(), server.cpu_seconds() - cpu, server.readings()
            process.terminate()
            passes = json.loads(server.output.readlines()[-1])
    quiet = max(cost for at, cost in passes if quiet_from < at < began)
    longest = max(cost for at, cost in passes if began < at < ended)
    ticks, asked = after["+Inf"] - before["+Inf"], browsers * len(paths)
    print(
        f"{'control' if control else 'server '}: longest pass {longest * 1000:.1f} ms "
        f"({quiet * 1000:.1f} ms with no pages); {(after[ON_TIME] - before[ON_TIME]) / ticks:.1%} "
        f"of {ticks:.0f} ticks under 17 ms late; {loading.result()} of {asked} requests answered "
        f"in {ended - began:.1f} s, with {cpu:.1f} s of CPU",
        flush=True,
    )
    return longest < TARGET and loading.result() == asked


def main() -> int:
    parser = argparse.ArgumentParser(description="Load the page in a class, during matches.")
    parser.add_argument("--browsers", type=int, default=100)
    parser.add_argument("--players", type=int, default=60)
    parser.add_argument("--serve", help=argparse.SUPPRESS)
    parser.add_argument("--control", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.serve:
        serve(arguments.serve, arguments.control)
        return 0
    raise_limit(arguments.players, arguments.browsers * CONNECTIONS_A_BROWSER)
    print(load_average())
    met, control_met = (measure(arguments.browsers, arguments.players, it) for it in (False, True))
    return 0 if met and not control_met else 1


if __name__ == "__main__":
    sys.exit(main())
