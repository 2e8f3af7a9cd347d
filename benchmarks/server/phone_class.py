"""A class on phones: 30 fight bots, ten practise, and then all 30 ask for a review at once.

    python -m benchmarks.server.phone_class [--seconds N] [--fighters N] [--practisers N]

The bots are of levels 1 to 6, and each fighter plays as well as their bot. A practiser asks for a
hint every two seconds, to the end. Each fighter's longest game is reviewed: half ask for its
puzzles, as the results screen does, and half for `review.json`, as the viewer does. Last, they all
ask for a level 10 bot, which is too much. A game with no mistake has no target, since every one of
its pieces must be judged before that is known.

In the control, the server's workers are frozen for 1.5 seconds of every 2, so the bots and the
hints must miss their targets. The exit status is 1 if a target is missed, or the control meets one.
"""

import argparse
import http.client
import json
import selectors
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from statistics import median
from typing import Final, NamedTuple

import psutil

from benchmarks.support.phones import Fighter, Phone, Practiser
from testbed.processes import Server, all_verify, load_average, real_server
from tetris_client.net.address import Address
from tetris_core.engine.units import TICKS_PER_SECOND
from tetris_core.player.levels import LEVELS
from tetris_core.protocol import requests

ON_TIME: Final = 0.99
PACE: Final = 0.95
HINT_SECONDS: Final = 0.5
MISTAKE_SECONDS: Final = 10.0

_FRAME: Final = 1 / 60
_PATIENCE: Final = 120


class Figures(NamedTuple):
    pace: float
    """Of the level whose bots kept least of theirs."""
    hint: float
    others_met: bool


class Room:
    """Drives every phone from one thread, a frame at a time."""

    def __init__(self, phones: Sequence[Phone]) -> None:
        self.each_frame: Callable[[], None] = lambda: None
        self._phones, self._selector = phones, selectors.DefaultSelector()
        for phone in phones:
            self._selector.register(phone.link.socket, selectors.EVENT_READ, phone)

    def run(self, seconds: float, until: Callable[[], object] = lambda: False) -> None:
        end = time.monotonic() + seconds
        while (now := time.monotonic()) < end and not until():
            self.each_frame()
            for phone in self._phones:
                phone.act(time.monotonic())
            while (left := now + _FRAME - time.monotonic()) > 0 or self._selector.select(0):
                for ready, _ in self._selector.select(max(0, left)):
                    ready.data.read()


def freezer(server: Server) -> Callable[[], None]:
    def freeze_or_thaw() -> None:
        for worker in psutil.Process(server.process.pid).children():
            with suppress(psutil.NoSuchProcess):
                (worker.suspend if time.monotonic() % 2 < 1.5 else worker.resume)()

    return freeze_or_thaw


def pace_of(fighters: Sequence[Fighter], level: int) -> float:
    """The bots' pieces, against the whole ones that their time had room for."""
    games = [r.standings[1] for it in fighters if it.level == level for r in it.results.values()]
    due = sum(int(it.ticks / TICKS_PER_SECOND * LEVELS[level].pps) for it in games)
    return sum(it.pieces for it in games) / due


def first_mistake_over_http(address: Address, match: str) -> tuple[float, bool]:
    """When there was an answer, and whether it held a mistake. It asks twice a second."""
    with closing(http.client.HTTPConnection(address.host, address.port)) as web:
        while True:
            web.request("GET", f"/replay/{match}/review.json?seat=0")
            reply = web.getresponse()
            assert reply.status in (200, 202), reply.read()
            if (mistakes := json.load(reply)["mistakes"]) or reply.status == 200:
                return time.monotonic(), bool(mistakes)
            time.sleep(0.5)


def review(room: Room, address: Address, fighters: Sequence[Fighter]) -> bool:
    longest = {it: max(it.results, key=lambda id, it=it: it.results[id].ticks) for it in fighters}
    by_puzzle, by_viewer = fighters[: len(fighters) // 2], fighters[len(fighters) // 2 :]
    answers: dict[Fighter, tuple[float, bool]] = {}

    def have_puzzles() -> bool:
        for it in by_puzzle:
            if (state := it.session.practice) and (state.phase != "off" or state.finished):
                answers.setdefault(it, (time.monotonic(), not state.finished))
        return len(answers) == len(by_puzzle)

    began = time.monotonic()
    with ThreadPoolExecutor(len(by_viewer)) as threads:
        asked = [threads.submit(first_mistake_over_http, address, longest[it]) for it in by_viewer]
        for it in by_puzzle:
            it.link.send(requests.Practise("mistakes", match=longest[it]))
        room.run(_PATIENCE, lambda: have_puzzles() and all(it.done() for it in asked))
    pieces = [it.results[id].standings[0].pieces for it, id in longest.items()]
    print(f"  reviews of {min(pieces)} to {max(pieces)} pieces")
    worst = 0.0 if have_puzzles() else _PATIENCE
    for label, found in ("puzzles", answers.values()), ("viewer", [it.result() for it in asked]):
        waits, clean = ([at - began for at, has in found if has is it] for it in (True, False))
        worst = max(worst, *waits)
        print(
            f"    {label}: a first mistake after {median(waits):.1f} s, and at worst "
            f"{max(waits):.1f}; games with none, said after: {[round(it, 1) for it in clean]}"
        )
    return worst <= MISTAKE_SECONDS


def overload(room: Room, fighters: Sequence[Fighter]) -> bool:
    for it in fighters:
        it.session.refusal = None
        it.link.send(requests.PlayBot(10))
    room.run(1)
    refused = [it.session.refusal.message for it in fighters if it.session.refusal]
    print(f"  level 10 for all: {len(refused)} are told {' '.join(set(refused))!r}")
    return 0 < len(refused) < len(fighters)


def measure(seconds: float, fighting: int, practising: int, *, is_control: bool) -> Figures:
    with real_server() as server:
        address = server.address
        fighters = [Fighter(address, n, 1 + n % 6) for n in range(fighting)]
        practisers = [Practiser(address, n, 2.0) for n in range(practising)]
        room = Room([*fighters, *practisers])
        if is_control:
            room.each_frame = freezer(server)
        before, cpu, began = server.readings(), server.cpu_seconds(), time.monotonic()
        room.run(seconds)
        cpu = (server.cpu_seconds() - cpu) / (time.monotonic() - began)
        room.each_frame = lambda: None
        workers = psutil.Process(server.process.pid).children()
        for worker in workers:
            worker.resume()
        for it in fighters:
            it.plays_on = False
        room.run(0.5)
        unfinished = {it: match.id for it in fighters if not (match := it.session.match).end}
        for it in unfinished:
            it.session.leave()
        room.run(1)
        for it, match in unfinished.items():
            if result := server.result_of(match):
                it.results[match] = result
        paces = [pace_of(fighters, level) for level in sorted({it.level for it in fighters})]
        print("  the bots' pace, by level:", *(f"{it:.1%}" for it in paces))
        met = is_control or review(room, address, fighters)
        after, waits = server.readings(), [wait for it in practisers for wait in it.waits]
        on_time = (after["0.017"] - before["0.017"]) / (after["+Inf"] - before["+Inf"])
        print(f"  {len(waits)} hints: {median(waits):.2f} s, and at worst {max(waits):.2f}")
        workers = psutil.Process(server.process.pid).children()
        memory = sum(it.memory_info().rss for it in workers) / 2**20
        print(f"  {on_time:.1%} of ticks under 17 ms late; {cpu:.0%} of a core while they fight")
        print(f"  {len(workers)} workers hold {memory:.0f} MiB")
        met &= is_control or overload(room, fighters)
        replays = server.stop()
        met &= all_verify(replays) and on_time >= ON_TIME and not after["bugs_total"]
    return Figures(min(paces), max(waits), met)


def main() -> int:
    parser = argparse.ArgumentParser(description="Time the work that is done for browsers.")
    parser.add_argument("--seconds", type=float, default=120)
    parser.add_argument("--fighters", type=int, default=30)
    parser.add_argument("--practisers", type=int, default=10)
    arguments = parser.parse_args()
    print(load_average())
    real = measure(arguments.seconds, arguments.fighters, arguments.practisers, is_control=False)
    print("the control")
    control = measure(15, arguments.fighters, arguments.practisers, is_control=True)
    is_met = real.others_met and real.pace >= PACE and real.hint <= HINT_SECONDS
    return int(not is_met or control.pace >= PACE or control.hint <= HINT_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
