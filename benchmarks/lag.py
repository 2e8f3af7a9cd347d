"""How many pieces the server places differently from what their player saw, through a real proxy.

    python -m benchmarks.lag [--seconds N]

Pairs play versus with the client's own connection, clock and prediction, at 3 pieces a second.
Where each piece first locked on the predicted board is held against the server's replay. The exit
status is 1 if any differs on a steady link, or 1% or more under `modern` on one that stalls.
"""

import argparse
import sys
from collections import Counter
from pathlib import Path

import trio

from benchmarks.processes import Listening, load_average, python, real_server
from tetris_client.bots.key_scheduler import KeyScheduler
from tetris_client.net.address import Address
from tetris_client.net.client_match import ClientMatch, Phase
from tetris_client.net.connection import Connection, now
from tetris_client.net.protocol import News
from tetris_client.net.session import Session
from tetris_core.engine.pieces import Cells
from tetris_core.protocol import requests
from tetris_core.protocol.limits import VERSION
from tetris_core.replay.playback import Playback
from tetris_core.replay.reader import Replay
from tetris_core.replay.records import Action
from tetris_core.search.beam import Skill, best_target
from tetris_core.search.evaluation import STEADY

LINKS = ((0, 0.0), (50, 0.0), (150, 0.0), (300, 0.0), (150, 0.01))
"""The round trip in milliseconds, and the share of packets that stall."""
GAMES = {"modern": (1, 4), "classic": (20, 2), "bricks": (20, 2), "centered": (20, 2)}
"""For each rule set, the speed and how many pairs play."""
PIECES_PER_SECOND = 3

Placed = dict[tuple[str, int, int], Cells]
"""By match, seat and the piece's number."""

_SKILL = Skill(STEADY, noise=100)
_FRAME = 1 / 60


class Witness:
    """A player who remembers where they saw each piece lock."""

    def __init__(self, address: Address, number: int, seen: Placed) -> None:
        self._connection = Connection(
            address, requests.Hello(VERSION, f"player {number}"), self._hear
        )
        self._session = Session(self._connection.send)
        self._number = number
        self._seen = seen

    async def play(self, join: requests.Join) -> None:
        session = self._session
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._connection.run)
            await trio.sleep(1.5)  # As a person would, which gives the clock its first pings.
            session.send(join)
            while True:
                last = session.match
                session.send(requests.Ready())
                while (match := session.match) is last or match is None:
                    await trio.sleep(0.1)
                await self._play_match(match)

    def _hear(self, event: News, arrived: float) -> None:
        self._look()
        self._session.receive(event, arrived)

    async def _play_match(self, match: ClientMatch) -> None:
        scheduler = KeyScheduler(PIECES_PER_SECOND)
        while not match.end:
            self._look()
            if (game := match.game) and match.phase is Phase.RUNNING:
                if scheduler.needs_target(game):
                    scheduler.aim(game, best_target(game, _SKILL, self._number))
                if key := scheduler.next_key(game):
                    match.press(key, now())
                    continue
            await trio.sleep(_FRAME)

    def _look(self) -> None:
        if (match := self._session.match) and match.seat is not None:
            match.update(now())
            if match.game and (lock := match.game.last_lock):
                self._seen.setdefault(
                    (match.start.match, match.seat, match.game.pieces), lock.cells
                )


class Truth(Playback):
    """Where the server's pieces locked."""

    def __init__(self, path: Path) -> None:
        super().__init__(Replay.from_bytes(path.read_bytes()))
        self.placed: Placed = {}
        self._id = path.stem
        for _ in self.steps():
            self._note()

    def _apply(self, seat: int, action: Action) -> None:
        self._note()
        super()._apply(seat, action)

    def _note(self) -> None:
        for seat, game in enumerate(self.match.games):
            if game.last_lock:
                self.placed[self._id, seat, game.pieces] = game.last_lock.cells


async def _play_all(address: Address, seconds: float) -> Placed:
    seen: Placed = {}
    tables = [(rules, speed) for rules, (speed, pairs) in GAMES.items() for _ in range(pairs)]
    with trio.move_on_after(seconds):
        async with trio.open_nursery() as nursery:
            for number in range(2 * len(tables)):
                join = requests.Join(f"room {number // 2}", *tables[number // 2], seats=2)
                nursery.start_soon(Witness(address, number, seen).play, join)
    return seen


def measure(round_trip: int, stalls: float, seconds: float) -> bool:
    with real_server() as server:
        link = (str(server.address.port), str(round_trip), f"--stalls={stalls}")
        with python("-m", "benchmarks.lag_proxy", *link) as proxy:
            seen = trio.run(_play_all, Listening(proxy).address, seconds)
            replays = server.stop()
        pieces, differing = Counter[str](), Counter[str]()
        for truth in map(Truth, replays):
            rules = truth.replay.header.setup.rules
            for piece in truth.placed.keys() & seen.keys():
                pieces[rules] += 1
                differing[rules] += truth.placed[piece] != seen[piece]
    figures = ", ".join(f"{rules} {differing[rules]} of {pieces[rules]}" for rules in GAMES)
    print(f"{round_trip} ms{f', {stalls:.0%} stalling' if stalls else ''}: {figures}", flush=True)
    if not all(pieces[rules] for rules in GAMES):
        return False
    return differing["modern"] < 0.01 * pieces["modern"] if stalls else not differing.total()


def main() -> int:
    parser = argparse.ArgumentParser(description="Count misplaced pieces under lag.")
    parser.add_argument("--seconds", type=float, default=25, help="for each link")
    seconds = parser.parse_args().seconds
    print(load_average())
    met = [measure(round_trip, stalls, seconds) for round_trip, stalls in LINKS]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
