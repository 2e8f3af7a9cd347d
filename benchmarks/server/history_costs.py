"""Whether any of a server's costs grows with its history.

    python -m benchmarks.server.history_costs [--results N] [--results-a-player N]

It makes a folder of the first release with 10,000 results and another with N, each with a tenth as
many replays, and lets today's code migrate them. Then it measures the two in turns, and compares
medians. A start is the real command, until it listens. The rest is the storage thread's own work.

The control does the same without the indexes, and reads the whole folder at the start. The exit
status is 1 if a cost more than doubles, or if one of the control's does not.
"""

import argparse
import os
import sqlite3
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from functools import cache, partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.support.stored_history import REGULAR, REPLAY_BYTES, ROOM, make_folder, rated_duel
from testbed.processes import Listening, load_average, python
from tetris_core.protocol.limits import PAGE
from tetris_core.protocol.requests import FetchRankings
from tetris_server.storage.folder import DATABASE, REPLAYS, Folder, open_folder
from tetris_server.storage.players import ids_named
from tetris_server.storage.rankings.corrections import set_voided
from tetris_server.storage.reports.result_pages import read_page
from tetris_server.storage.reports.selection import Selection
from tetris_server.storage.writer import Writer

SMALL = 10_000
MOST = 2.0
RANKINGS = {
    "a leaderboard": FetchRankings("scores"),
    "a leaderboard of times": FetchRankings("scores", mode="sprint"),
    "the ratings": FetchRankings("ratings"),
    "a history": FetchRankings("history", name=REGULAR),
}
SERVER = "import tetris_server.__main__"
SERVER_THAT_READS_EVERYTHING = f"""
from tetris_server.storage import folder
folder.STEPS_AT_START = 10**9
{SERVER}
"""
WITHOUT_INDEXES = """
    DROP INDEX bests_in_order; DROP INDEX ratings_in_order; DROP INDEX replays_by_age;
    DROP INDEX matches_by_date; DROP INDEX matches_by_room; DROP INDEX rated_seats_by_match;
    DROP INDEX standings_by_player; CREATE INDEX by_player ON standings (player, score, abandoned);
"""
_SERIAL = count()


def start(program: str, after_a_crash: bool, folder: Path) -> float:
    if after_a_crash:
        os.utime(folder / REPLAYS)  # The table of replays can no longer be trusted.
    options = ["--host=127.0.0.1", "--port=0", f"--dir={folder}", "--max-replay-mb=100000"]
    began = time.perf_counter()
    with python("-c", program, *options) as process:
        Listening(process)
        took = time.perf_counter() - began
        process.terminate()
        process.wait(120)
    return took


@cache
def _ids(folder: Folder) -> dict[str, str]:
    names = [REGULAR, *(f"Player {number}" for number in range(1, 401))]
    return dict(zip(names, ids_named(folder.database.connection, names), strict=True))


def look_up(query: FetchRankings, folder: Folder) -> float:
    player, began = _ids(folder)[REGULAR], time.perf_counter()
    assert len(folder.database.rankings(query, player)) == PAGE
    return time.perf_counter() - began


def store(folder: Folder) -> float:
    """Store a rated duel and its replay, and remove an old replay to make room."""
    finished, before = rated_duel(next(_SERIAL), _ids(folder)), folder.index.size
    writer, stream = Writer(folder), os.urandom(REPLAY_BYTES)
    began = time.perf_counter()
    stored = writer.finish(finished, stream)
    while writer.tidy():
        pass
    took = time.perf_counter() - began
    assert stored.problem is None and folder.index.size < before + REPLAY_BYTES
    return took


def list_results(selection: Selection, folder: Folder) -> float:
    began = time.perf_counter()
    page = folder.database.read(lambda db: read_page(db, selection, None, 10, newest_first=True))
    assert len(page.results) == 10
    return time.perf_counter() - began


def void(folder: Folder) -> float:
    """Void and restore the tenth latest of the duels that `store` has added."""
    query = "SELECT id FROM matches ORDER BY rowid DESC LIMIT 1 OFFSET 9"
    (match,) = folder.database.connection.execute(query).fetchone()
    began = time.perf_counter()
    for voided in (True, False):
        folder.database.write(partial(set_voided, match=match, voided=voided))
    return time.perf_counter() - began


def compare(name: str, pair: Sequence[Callable[[], float]], times: int) -> float:
    rounds = [[measure() for measure in pair] for _ in range(times)]
    small, large = (statistics.median(column) for column in zip(*rounds, strict=True))
    print(
        f"  {name:<32}{small * 1000:>10.2f}{large * 1000:>10.2f}{large / small:>8.2f}", flush=True
    )
    return large / small


def settle(folder: Folder) -> int:
    while folder.index.step():
        pass
    return folder.index.size


def measure_all(paths: Sequence[Path], control: bool) -> list[float]:
    ratios = []
    with ExitStack() as stack:
        caps = []
        for path in paths:
            with open_folder(path) as folder:
                caps.append(settle(folder))
        folders = [
            stack.enter_context(open_folder(*pair)) for pair in zip(paths, caps, strict=True)
        ]
        times = 15 if control else 101
        for name, query in RANKINGS.items():
            ratios.append(compare(name, [partial(look_up, query, f) for f in folders], times))
        pair = [partial(store, folder) for folder in folders]
        ratios.append(compare("storing a result under the cap", pair, times))
        for name, room in (("recent results", ""), ("a room's results", ROOM)):
            pair = [partial(list_results, Selection(room), folder) for folder in folders]
            ratios.append(compare(name, pair, times))
        ratios.append(compare("voiding a recent duel", [partial(void, f) for f in folders], times))
    if control:
        pair = [partial(start, SERVER_THAT_READS_EVERYTHING, True, path) for path in paths]
        return [*ratios, compare("starting after a crash", pair, 3)]
    for name, crashed in (("starting", False), ("starting after a crash", True)):
        ratios.append(compare(name, [partial(start, SERVER, crashed, path) for path in paths], 7))
    return ratios


def main() -> int:
    parser = argparse.ArgumentParser(
        description="Compare a server's costs at two sizes of history."
    )
    parser.add_argument("--results", type=int, default=1_000_000)
    parser.add_argument("--results-a-player", type=int, default=20)
    arguments = parser.parse_args()
    with TemporaryDirectory(prefix="tetris-bench-") as scratch:
        paths = [Path(scratch, name) for name in ("small", "large")]
        for path, results in zip(paths, (SMALL, arguments.results), strict=True):
            players = results // arguments.results_a_player
            make_folder(path, results, results // 10, players)
            megabytes, began = (path / DATABASE).stat().st_size / 1e6, time.perf_counter()
            with open_folder(path):
                print(
                    f"{results:,} results, {results // 10:,} replays and {players:,} players: "
                    f"{megabytes:.0f} MB, migrated in {time.perf_counter() - began:.1f} s",
                    flush=True,
                )
        print(f"{'milliseconds':<34}{'small':>10}{'large':>10}{'ratio':>8}")
        ratios = measure_all(paths, control=False)
        print("the control")
        for path in paths:
            with closing(sqlite3.connect(path / DATABASE)) as db:
                db.executescript(WITHOUT_INDEXES)
        controls = measure_all(paths, control=True)
    print(load_average())
    return 0 if max(ratios) <= MOST < min(controls) else 1


if __name__ == "__main__":
    sys.exit(main())
