"""Whether forgetting a class delays any tick.

    python -m benchmarks.server.forgetting_load [--replays N] [--pupils N]

A real server has a class, 2,000 other players, a full audit log, and a duel's result and replay for
each of N. Someone plays while the class is forgotten, and before that for ten seconds as a control.
The exit status is 1 if any tick during the forgetting is over 17 ms late.
"""

import argparse
import json
import socket
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.request import Request, urlopen

import msgspec

from benchmarks.support.scripted_game import SEED, scripted_keys
from testbed.processes import Server, load_average, python
from tetris_core.engine.setup import Setup
from tetris_core.protocol import requests
from tetris_core.protocol.framing import encode
from tetris_core.protocol.limits import VERSION
from tetris_core.replay.recording import Recording, compress
from tetris_core.replay.records import Forfeited, Header, Keystroke, Participant
from tetris_server.log import AUDIT_FILE, MAX_AUDIT_BYTES
from tetris_server.match.archive import FinishedMatch
from tetris_server.players.person import Listed, Person
from tetris_server.players.registry import PREFIX
from tetris_server.storage.folder import open_folder

OTHERS = 2000
PIECES = 40
CONTROL_SECONDS = 10
LATE = 0.017


def duel() -> Recording:
    setup, players = Setup.newest("modern", seats=2), (Participant("A"), Participant("B"))
    recording = Recording(Header.of(setup, SEED, players, "2020-01-01T00:00:00+00:00"))
    for key in scripted_keys(PIECES):
        for seat in (0, 1):
            recording.act(seat, Keystroke(key))
        recording.advance_to(recording.match.tick + 15)
    recording.act(1, Forfeited("left"))
    recording.advance_to(recording.match.tick + 1)
    return recording


def make_folder(path: Path, replays: int, pupils: int) -> None:
    names = [f"Pupil{n}" for n in range(pupils)] + [f"Other{n}" for n in range(OTHERS)]
    persons = [Person(f"{n:016x}", name) for n, name in enumerate(names)]
    for person in persons[:pupils]:
        person.listed = Listed(f"{person.name} Surname", person.name, "4B")
    recording = duel()
    result, counts = recording.match.result, [it.stats.counts() for it in recording.match.seats]
    assert result
    with open_folder(path) as folder:
        folder.database.connection.execute("PRAGMA synchronous = OFF")
        folder.database.save_documents({PREFIX + it.id: msgspec.json.encode(it) for it in persons})
        for number in range(replays):
            pair = persons[number % pupils], persons[pupils + number % OTHERS]
            match = f"20200101-000000-modern-{number:08x}"
            recording.rename([it.name for it in pair])
            folder.replays.path_of(match).write_bytes(compress(recording.stream()))
            finished = FinishedMatch(
                match, recording.header, result, tuple(counts), True, False,
                tuple(it.id for it in pair), room=pair[0].name,
            )  # fmt: skip
            folder.database.add(finished)
    lines = "".join(
        f"2020-01-01 00:00:00+0000 chat in 'Club': '{name}': good game, {names[0]}\n"
        for name in names[: 2 * pupils]
    )
    (path / AUDIT_FILE).write_text(lines * (MAX_AUDIT_BYTES // len(lines)), encoding="utf-8")


def ticks_so_far(server: Server) -> dict[float, float]:
    """How many were done within each bound."""
    return {float(key): it for key, it in server.readings().items() if not key[0].isalpha()}


def play_until(done: Callable[[], bool], player: socket.socket, server: Server, what: str) -> int:
    """Returns how many ticks were late."""
    before, began = ticks_so_far(server), time.monotonic()
    while not done():
        player.sendall(encode(requests.Solo("modern", "zen", countdown=0)))
        player.recv(2**20)
        time.sleep(0.5)
    counts = {bound: count - before[bound] for bound, count in ticks_so_far(server).items()}
    total = counts[float("inf")]
    worst = min(bound for bound, count in counts.items() if count == total)
    print(
        f"{what:<12}{time.monotonic() - began:>6.0f} s{total:>8.0f} ticks"
        f"{total - counts[LATE]:>5.0f} late, and all within {worst * 1000:g} ms"
    )
    return int(total - counts[LATE])


def measure(path: Path, replays: int) -> int:
    options = ["--host=127.0.0.1", "--port=0", "--metrics-port=0", f"--dir={path}"]
    with python("-m", "tetris_server", *options) as process:
        server = Server(process, path)

        def call(method: str, route: str) -> Any:
            link = f"http://127.0.0.1:{server.address.port}/api/{route}"
            headers = {"Authorization": f"Bearer {server.admin_key}"}
            with urlopen(Request(link, headers=headers, method=method)) as answer:
                return json.load(answer)

        answers: list[Any] = []

        def is_forgotten() -> bool:
            answers.append(call("GET", "forgetting") if answers else call("DELETE", "classes/4B"))
            return bool(answers[-1]["finished"])

        with socket.create_connection(("127.0.0.1", server.address.port)) as player:
            player.sendall(encode(requests.Hello(VERSION, "Watcher")))
            until = time.monotonic() + CONTROL_SECONDS
            play_until(lambda: time.monotonic() > until, player, server, "control")
            late = play_until(is_forgotten, player, server, "forgetting")
        assert answers[-1]["replays"] == replays, answers[-1]
        return late


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--replays", type=int, default=5000)
    parser.add_argument("--pupils", type=int, default=30)
    arguments = parser.parse_args()
    with TemporaryDirectory(prefix="tetris-bench-") as folder:
        make_folder(Path(folder), arguments.replays, arguments.pupils)
        late = measure(Path(folder), arguments.replays)
    print(load_average())
    return 1 if late else 0


if __name__ == "__main__":
    sys.exit(main())
