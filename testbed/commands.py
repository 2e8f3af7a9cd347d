"""The installed commands, run as processes."""

import json
import os
import subprocess
import sys
import time
from dataclasses import asdict
from pathlib import Path

import psutil

from tetris_core.protocol.discovery import MDNS_VARIABLE
from tetris_server.match.timings import USUAL_TIMINGS, Timings

PATIENCE = 30
QUICK = Timings(countdown=0.2)
"""A test that acts during a countdown, or looks at one, needs `USUAL_TIMINGS` instead."""
HURRIED = Timings(countdown=0.2, between_rounds=0.2, call=0.2, result=0.2)
"""For a test that does nothing between the matches of a set or a tournament."""


def command(name):
    return str(Path(sys.executable).with_name(name))


def environment(home, display=None):
    """An environment whose user folders are all under `home`, and that allows no multicast."""
    env = {key: value for key, value in os.environ.items() if key != "DISPLAY"}
    env |= {"HOME": str(home), "LOGNAME": "tester", "USER": "tester"}
    env |= {"XDG_CONFIG_HOME": str(home / "config"), "XDG_DATA_HOME": str(home / "data")}
    env |= {"XDG_CACHE_HOME": str(home / "cache"), MDNS_VARIABLE: "1"}
    return env | ({"DISPLAY": display} if display else {})


def run(home, name, *arguments):
    return subprocess.run(
        [command(name), *map(str, arguments)],
        env=environment(home),
        cwd=home,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )


def verify(home, *paths):
    done = run(home, "tetris-replay", "--verify", "--json", *paths)
    return [json.loads(line) for line in done.stdout.splitlines()]


def wait_until(condition, what, patience=PATIENCE):
    """Returns the condition's first true value. `what` may be a function, called on failure."""
    deadline = time.monotonic() + patience
    while not (value := condition()):
        assert time.monotonic() < deadline, f"waited for {what() if callable(what) else what}"
        time.sleep(0.02)
    return value


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def end(process):
    """Stop a process that we started, and return its exit code."""
    if process.poll() is None:
        process.terminate()
    try:
        return process.wait(PATIENCE)
    except subprocess.TimeoutExpired:
        process.kill()
        raise


class Server:
    """A real `tetris-server` on loopback. With the usual timings it is the installed command.

    On a `host` from `namespaces.py` it listens on every interface, at the usual port.
    """

    def __init__(self, folder, *arguments, timings=QUICK, host=None):
        quick = [sys.executable, "-P", Path(__file__).with_name("quick_server.py")]
        quick.append(json.dumps(asdict(timings)))
        program = [command("tetris-server")] if timings == USUAL_TIMINGS else quick
        program = host.command(*program) if host else [*program, "--host=127.0.0.1", "--port=0"]
        self.folder = folder
        folder.mkdir(exist_ok=True)
        self.log = folder / "log"
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*program, "--dir", folder, *map(str, arguments)],
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        with self.process.stdout as out:
            self.first_line = out.readline()
        self.address = self.first_line.removeprefix("listening on ").strip()
        self.port = int(self.address.rpartition(":")[2])

    def replays(self):
        return sorted((self.folder / "replays").glob("*.replay"))

    def stop(self):
        return end(self.process)
