"""What the organiser's actions on players take, and how long each holds up everyone else.

    python -m benchmarks.server.player_costs [--players N]

It runs the real server on a club's folder and on one with N players, each with four results a
player. While an action is done through the API, another process pings without rest, and its longest
wait is the hold-up. Each figure is the median of five.

The control's server never rests in its work on every player. The exit status is 1 if an action
holds the large server up for two ticks, or if none does in the control.
"""

import argparse
import http.client
import json
import multiprocessing
import socket
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from benchmarks.support.stored_history import make_folder
from testbed.processes import Listening, load_average, python
from tetris_core.engine.units import TICKS_PER_SECOND
from tetris_core.protocol import events, requests
from tetris_core.protocol.framing import encode, event_decoder
from tetris_core.protocol.limits import ADMIN_KEY_FILE, VERSION

CLUB = 300
TIMES = 5
MOST = 2 / TICKS_PER_SECOND
PINGERS = 30
"""Each may send 20 requests a second, so they take turns."""
SERVER = "import tetris_server.__main__"
SERVER_THAT_NEVER_RESTS = f"""
from tetris_server.web.api import little_by_little
little_by_little.WORK_SECONDS = 1e9
{SERVER}
"""


class Link:
    def __init__(self, port: int) -> None:
        self.socket = socket.create_connection(("127.0.0.1", port))
        self._decoder = event_decoder()

    def ask(self, request: requests.Request, answer: type[events.Event]) -> None:
        self.socket.sendall(encode(request))
        while not any(isinstance(it, answer) for it in list(self._decoder.feed(self._read()))):
            pass

    def _read(self) -> bytes:
        data = self.socket.recv(65536)
        assert data, "the server closed the connection"
        return data


def ping(port: int, longest: "multiprocessing.sharedctypes.Synchronized[float]") -> None:
    links = [Link(port) for _ in range(PINGERS)]
    for link in links:
        link.ask(requests.Hello(VERSION, role="visitor"), events.Welcome)
    for turn in count():
        began = time.perf_counter()
        links[turn % PINGERS].ask(requests.Ping(), events.Pong)
        longest.value = max(longest.value, time.perf_counter() - began)
        time.sleep(0.002)


def actions(port: int, key: str) -> dict[str, Callable[[int], object]]:
    def api(method: str, path: str, **body: object) -> None:
        with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=120)) as web:
            headers = {"Authorization": f"Bearer {key}"}
            web.request(method, f"/api/{quote(path, '/?=')}", json.dumps(body), headers)
            answer = web.getresponse()
            assert answer.status == 200, (path, answer.read())
            answer.read()

    def greet(n: int) -> None:
        link = Link(port)
        with link.socket:
            link.ask(requests.Hello(VERSION, f"New {n}", identify=True), events.Challenge)
            link.ask(requests.Identify(f"the token of newcomer {n}"), events.Welcome)

    def choose(n: int) -> None:
        api("PATCH", "names", policy=["nicknames", "any"][n % 2])

    return {
        "a new player's greeting": greet,
        "the overview": lambda n: api("GET", "overview"),
        "a nickname": lambda n: api("POST", "renamings", player=f"Player {10 + n}"),
        "a search": lambda n: api("GET", f"players?search=er {n + 1}"),
        "the likely pairs": lambda n: api("GET", "merges"),
        "a merge": lambda n: api("POST", "merges", player=f"Player {20 + n}", into="Player 1"),
        "its undoing": lambda n: api("DELETE", f"merges/Player {20 + n}"),
        "forgetting a player": lambda n: api("DELETE", f"players/Player {30 + n}"),
        "another choice of names": choose,
    }


@contextmanager
def serving(program: str, folder: Path) -> Iterator[int]:
    with python("-c", program, "--host=127.0.0.1", "--port=0", f"--dir={folder}") as process:
        yield Listening(process).address.port


def measure(program: str, folder: Path, only: str | None = None) -> list[float]:
    """Returns the hold-up of each action."""
    longest, hold_ups = multiprocessing.Value("d", 0.0), []
    with serving(program, folder) as port:
        pinger = multiprocessing.Process(target=ping, args=(port, longest), daemon=True)
        pinger.start()
        while not longest.value:
            time.sleep(0.1)
        for name, act in actions(port, (folder / ADMIN_KEY_FILE).read_text().strip()).items():
            if only in (None, name):
                rounds = []
                for n in range(TIMES):
                    longest.value, began = 0.0, time.perf_counter()
                    act(n)
                    took = time.perf_counter() - began
                    time.sleep(0.05)  # The ping that was held up has yet to be counted.
                    rounds.append((took, longest.value))
                took, held = map(statistics.median, zip(*rounds, strict=True))
                print(f"  {name:<28}{took * 1000:>10.1f}{held * 1000:>10.1f}", flush=True)
                hold_ups.append(held)
        pinger.terminate()
    return hold_ups


def main() -> int:
    parser = argparse.ArgumentParser(description="Time the organiser's actions on players.")
    parser.add_argument("--players", type=int, default=20_000)
    with TemporaryDirectory(prefix="tetris-bench-") as scratch:
        for players in (CLUB, parser.parse_args().players):
            folder = Path(scratch, str(players))
            make_folder(folder, 4 * players, 0, players)
            print(f"{f'{players:,} players, ms':<30}{'took':>10}{'held up':>10}")
            hold_ups = measure(SERVER, folder)
        print("the control")
        control = measure(SERVER_THAT_NEVER_RESTS, folder, only="the likely pairs")
    print(load_average())
    return 0 if max(hold_ups) < MOST < max(control) else 1


if __name__ == "__main__":
    sys.exit(main())
