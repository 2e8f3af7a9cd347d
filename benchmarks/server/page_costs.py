"""What a player's page and the view of who is improving cost on a server with a long history.

    python -m benchmarks.server.page_costs [--results N]

The regular is in a tenth of the results, and everyone else in about 500. The times are those of the
storage thread, but for the encoding, which is the ticks'. The control reads the regular's whole
history. The exit status is 1 if a page takes over 100 ms or outgrows a frame, or if the
control is that quick too.
"""

import argparse
import statistics
import sys
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import msgspec

from benchmarks.support.stored_history import REGULAR, make_folder
from testbed.processes import load_average
from tetris_core.protocol.limits import MAX_SERVER_FRAME
from tetris_server.match.archive import PageQuery
from tetris_server.storage.database.database import Database
from tetris_server.storage.folder import DATABASE
from tetris_server.storage.players import ids_named
from tetris_server.storage.reports import player_page
from tetris_server.storage.reports.improvement import improvement_of

MOST_MS = 100


def measure(label: str, job: Callable[[], object]) -> float:
    times = []
    for _ in range(9):
        began = time.perf_counter()
        job()
        times.append(1000 * (time.perf_counter() - began))
    print(f"{label:<34} median {statistics.median(times):7.1f} ms, first {times[0]:7.1f} ms")
    return statistics.median(times)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--results", type=int, default=200_000)
    results = parser.parse_args().results
    with TemporaryDirectory() as name:
        make_folder(Path(name), results, 0, players=results // 400, regular_every=10)
        with closing(Database(Path(name, DATABASE))) as database:
            names = [REGULAR, *(f"Player {number}" for number in range(2, 32))]
            regular, *pupils = ids_named(database.connection, names)
            count = "SELECT count(*) FROM standings WHERE player = ?"
            (games,) = database.connection.execute(count, (regular,)).fetchone()
            print(f"{games:,} games among {results:,} results; {load_average()}")

            def read(in_full: bool) -> object:
                query = PageQuery(regular, in_full, (regular,), None)
                return database.read(partial(player_page.read_page, query=query))

            own = measure("their own page", lambda: read(True))
            measure("as a stranger sees it", lambda: read(False))
            encode = partial(msgspec.json.encode, read(True))
            measure(f"encoding its {len(encode()):,} bytes", encode)
            jobs = [partial(improvement_of, player=it) for it in pupils]
            measure("who of 30 is improving", lambda: list(map(database.read, jobs)))
            with patch.object(player_page, "OWN_GAMES", results):
                control = measure("control: every game", lambda: read(True))
    return int(not own <= MOST_MS < control or len(encode()) > MAX_SERVER_FRAME)


if __name__ == "__main__":
    sys.exit(main())
