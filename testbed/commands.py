"""The installed commands, run as processes."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import psutil

PATIENCE = 30


def command(name):
    return str(Path(sys.executable).with_name(name))


def environment(home, display=None):
    """An environment whose user folders are all under `home`."""
    env = {key: value for key, value in os.environ.items() if key != "DISPLAY"}
    env |= {"HOME": str(home), "LOGNAME": "tester", "USER": "tester"}
    env |= {"XDG_CONFIG_HOME": str(home / "config"), "XDG_DATA_HOME": str(home / "data")}
    env |= {"XDG_CACHE_HOME": str(home / "cache")}
    return env | ({"DISPLAY": display} if display else {})


def run(home, name, *arguments, display=None):
    return subprocess.run(
        [command(name), *map(str, arguments)],
        env=environment(home, display),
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
    """A real `tetris-server` on loopback."""

    def __init__(self, folder, *arguments):
        self.folder = folder
        folder.mkdir(exist_ok=True)
        self.log = folder / "log"
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [command("tetris-server"), "--host", "127.0.0.1", "--port", "0", "--dir", folder]
                + [str(argument) for argument in arguments],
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
