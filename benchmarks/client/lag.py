"""How often the server's well differs from the one that its player saw, through a real proxy.

    python -m benchmarks.client.lag [--seconds N] [--only NAME]

Pairs play versus with the client's own protocol, clock and prediction. The whole well, as it was
first predicted after each lock, is compared with the server's replay. A piece is wrong if the wells
differ, if the player saw it lock and the server never locked it, or if they saw it slide into place
and the server undid that before it locked.

The exit status is 1 if any piece is wrong on a steady link, if 1% of an ordinary player's are under
`modern` on a link that stalls, or if under 10% are in the control, where a broken clock makes
every key late.
"""

import argparse
import sys
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Final, NamedTuple

import trio

from testbed.last_moment_player import LastMomentPlayer
from testbed.processes import Listening, load_average, python, real_server
from tetris_client.net.address import Address
from tetris_client.net.client_match import ClientMatch, Phase
from tetris_client.net.clock import ServerClock
from tetris_client.net.connection import Connection, now
from tetris_client.net.protocol import Disconnected, Interrupted, News
from tetris_client.net.session import Session
from tetris_core.engine.game import Game
from tetris_core.engine.pieces import Cells
from tetris_core.engine.well import Well
from tetris_core.player.key_scheduler import KeyScheduler
from tetris_core.protocol import events, requests
from tetris_core.protocol.limits import VERSION
from tetris_core.protocol.requests import Hello
from tetris_core.replay.playback import Playback
from tetris_core.replay.reader import Replay
from tetris_core.replay.records import Action
from tetris_core.search.beam import Skill, best_target
from tetris_core.search.evaluation import STACKING

SPEEDS: Final = {"modern": 1, "league": 1, "classic": 20, "bricks": 20, "centered": 20}
PAIRS: Final = {"modern": 4, "league": 4, "classic": 1, "bricks": 1, "centered": 1}
ORDINARY_PIECES_PER_SECOND: Final = 3
BROKEN_CLOCK_SECONDS: Final = 0.1
FAULTS: Final = ("well differs", "never locked", "slide undone")

_SKILL: Final = Skill(STACKING, noise=100)
_FRAME: Final = 1 / 60
_SETTLE_SECONDS: Final = 1.5

Tally = dict[str, Counter[str]]
"""By rule set: how many pieces were "seen", and how many of those had each other outcome."""
PieceId = tuple[str, int, int]
"""The match, the seat, and how many pieces had locked."""


def wrong_share(counts: Counter[str]) -> float:
    return sum(counts[fault] for fault in FAULTS) / counts["seen"]


def none_wrong(tally: Tally) -> bool:
    return not any(map(wrong_share, tally.values()))


def few_wrong_in_modern(tally: Tally) -> bool:
    return wrong_share(tally["modern"]) < 0.01


def many_wrong_in_all(tally: Tally) -> bool:
    return min(map(wrong_share, tally.values())) > 0.1


class Scenario(NamedTuple):
    round_trip_ms: int
    target: Callable[[Tally], bool] | None
    stalls: float = 0.0
    """The share of packets that stall."""
    last_moment: bool = True
    broken_clock: bool = False


SCENARIOS: Final = {
    "0ms": Scenario(0, none_wrong),
    "50ms": Scenario(50, none_wrong),
    "150ms": Scenario(150, none_wrong),
    "300ms": Scenario(300, none_wrong),
    # No client can get a key for the last tick through a stall, so this has no target.
    "stalls": Scenario(150, None, stalls=0.01),
    "stalls-ordinary": Scenario(150, few_wrong_in_modern, stalls=0.01, last_moment=False),
    # This one meets its target by failing.
    "control": Scenario(150, many_wrong_in_all, broken_clock=True),
}


class Sighting(NamedTuple):
    well: Well
    tick: int
    slid_to: Cells | None
    """Where the player saw a slide put it, if it was then left to lock by itself."""


class BrokenClock(ServerClock):
    """It runs behind, and does not learn from the server that its keys are late."""

    def read(self, now: float) -> float:
        return super().read(now) - BROKEN_CLOCK_SECONDS

    def on_early(self, ticks: int) -> None:
        pass


class ObservingClient:
    """A player who notes the well as they first see it after each lock."""

    def __init__(self, address: Address, number: int, scenario: Scenario, turns: trio.Lock) -> None:
        """`turns` is held to think, so that a crowd's thinking does not hold up anyone's keys."""
        self.seen: dict[PieceId, Sighting] = {}
        self.late_reports = 0
        """How many snapshots said that a key had come late."""
        self.connection = Connection(address, Hello(VERSION, f"player {number}"), self._receive)
        self._session = Session(self.connection.send)
        if scenario.broken_clock:
            self._session.clock = BrokenClock()
        self._number, self._scenario, self._turns = number, scenario, turns
        self._playing = True
        self._slides: dict[PieceId, Cells] = {}

    async def play(self, join: requests.Join, seconds: float) -> None:
        session = self._session
        while not session.in_lobby:
            await trio.sleep(0.1)
        # A person takes this long too, which gives the clock its first pings.
        await trio.sleep(1 + self._number / 50)
        session.send(join)
        with trio.move_on_after(seconds):
            while True:
                last = session.match
                session.send(requests.Ready())
                while (match := session.match) is last or match is None:
                    await trio.sleep(0.1)
                await self._play_match(match)
        self._playing = False
        await trio.sleep(_SETTLE_SECONDS)  # The server has yet to get its last keys.

    def _receive(self, news: News, arrived: float) -> None:
        if isinstance(news, Interrupted | Disconnected):
            raise ConnectionError(news)
        self._look()  # Before a snapshot can correct what was shown.
        self._session.receive(news, arrived)
        self.late_reports += isinstance(news, events.Snapshot) and (news.early or 0) < 0

    async def _play_match(self, match: ClientMatch) -> None:
        last_moment = self._scenario.last_moment
        keys = LastMomentPlayer() if last_moment else KeyScheduler(ORDINARY_PIECES_PER_SECOND)
        while not match.end:
            moment = self._look()
            if not (game := match.game) or match.phase is not Phase.RUNNING or not match.timeline:
                await trio.sleep(_FRAME)
            elif keys.needs_target(game):
                async with self._turns:
                    self._look()
                    if (game := match.game) and game.active:
                        keys.aim(game, best_target(game, _SKILL, self._number))
            elif key := keys.next_key(game):
                is_slide = last_moment and keys.next_tick is None and key != "drop"
                match.press(key, moment)
                if is_slide and match.seat is not None:
                    self._slides[match.id, match.seat, game.pieces + 1] = _landing(game)
            else:
                due = match.timeline.time_of(keys.next_tick or match.tick + 1) - match.time
                await trio.sleep(min(max(due, 0.001), _FRAME))

    def _look(self) -> float:
        """Returns the time of looking."""
        moment, match = now(), self._session.match
        if self._playing and match and match.seat is not None:
            match.update(moment)
            if (game := match.game) and game.pieces:
                piece = match.id, match.seat, game.pieces
                self.seen.setdefault(piece, Sighting(game.well, game.tick, self._slides.get(piece)))
        return moment


def _landing(game: Game) -> Cells:
    return game.position.landing(game.well.bits).cells


class ServerGames(Playback):
    """The server's game just after each lock of a match."""

    def __init__(self, path: Path) -> None:
        super().__init__(Replay.from_bytes(path.read_bytes()))
        self.after_lock: dict[tuple[int, int], Game] = {}
        for _ in self.steps():
            self._note()

    def _apply(self, seat: int, action: Action) -> None:
        self._note()
        super()._apply(seat, action)

    def _note(self) -> None:
        for seat, game in enumerate(self.match.games):
            if (seat, game.pieces) not in self.after_lock:
                self.after_lock[seat, game.pieces] = game.copy()


async def play_all(address: Address, scenario: Scenario, seconds: float) -> list[ObservingClient]:
    rooms = [rules for rules, pairs in PAIRS.items() for _ in range(pairs)]
    turns = trio.Lock()
    clients = [ObservingClient(address, n, scenario, turns) for n in range(2 * len(rooms))]
    async with trio.open_nursery() as connections:
        async with trio.open_nursery() as players:
            for number, client in enumerate(clients):
                rules = rooms[number // 2]
                join = requests.Join(f"room {number // 2}", rules, SPEEDS[rules], seats=2)
                connections.start_soon(client.connection.run)
                players.start_soon(client.play, join, seconds)
        connections.cancel_scope.cancel()
    return clients


def compare(seen: dict[PieceId, Sighting], replays: list[Path]) -> Tally:
    matches = {path.stem: ServerGames(path) for path in replays}
    tally: Tally = defaultdict(Counter)
    for (match, seat, pieces), sighting in seen.items():
        server = matches[match]
        game = server.after_lock.get((seat, pieces))
        counts = tally[server.replay.header.setup.rules]
        survived = server.match.games[seat].outcome != "topped_out"
        if game is None and survived and sighting.tick >= server.replay.ticks:
            # A winner plays on until the news of the rival's top-out has crossed the network.
            counts["after the end"] += 1
            continue
        counts["seen"] += 1
        if game is None or game.last_lock is None:
            counts["never locked"] += 1
        elif game.well != sighting.well:
            counts["well differs"] += 1
        elif sighting.slid_to not in (None, game.last_lock.cells):
            counts["slide undone"] += 1
        counts["with garbage"] += bool(sighting.well.garbage_rows())
    return tally


def measure(name: str, seconds: float) -> bool:
    scenario = SCENARIOS[name]
    with real_server() as server:
        link = (str(server.address.port), str(scenario.round_trip_ms))
        with python("-m", "testbed.lag_proxy", *link, f"--stalls={scenario.stalls}") as proxy:
            clients = trio.run(play_all, Listening(proxy).address, scenario, seconds)
            seen = {piece: it for client in clients for piece, it in client.seen.items()}
            tally = compare(seen, server.stop())
    measured = all(tally[rules]["seen"] for rules in SPEEDS)
    met = measured and (scenario.target is None or scenario.target(tally))
    verdict = "MISSED" if not met else "met" if scenario.target else "no target"
    late = sum(client.late_reports for client in clients)
    print(f"{name}: {verdict}; the server reported a late key {late} times")
    for rules in SPEEDS:
        counts = tally[rules]
        print(
            f"  {rules:8} of {counts['seen']:4} pieces ({counts['with garbage']:3} on garbage): "
            f"{', '.join(f'{counts[fault]} {fault}' for fault in FAULTS)}; "
            f"{counts['after the end']} more seen after the match's end",
            flush=True,
        )
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description="Count wrongly predicted wells under lag.")
    parser.add_argument("--seconds", type=float, default=40, help="for each scenario")
    parser.add_argument("--only", choices=SCENARIOS, action="append", help="run this scenario")
    arguments = parser.parse_args()
    print(load_average())
    met = [measure(name, arguments.seconds) for name in arguments.only or SCENARIOS]
    print(load_average())
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
