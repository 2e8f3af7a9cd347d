"""A real Dask cluster on loopback, whose processes are stopped from using any other address."""

import json
import os
import subprocess
from pathlib import Path

from testbed.commands import command, environment, wait_until

ROOT = Path(__file__).parents[4]
GUARD = """
import os, sys

def refuse_others(event, arguments):
    host = None
    if event in ("socket.bind", "socket.connect", "socket.sendto"):
        host = arguments[1][0] if isinstance(arguments[1], tuple) else None
    elif event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    if host is not None:
        with open(os.environ["HOSTS_USED"], "a") as used:
            print(host or "every-address", file=used)
        if host not in ("127.0.0.1", "::1"):
            raise PermissionError(f"{event} {host} is not loopback")

sys.addaudithook(refuse_others)
"""
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


class LocalCluster:
    def __init__(self, folder):
        self.folder, self.processes = folder, []
        self._used = folder / "hosts"
        (folder / "guard").mkdir()
        (folder / "guard" / "sitecustomize.py").write_text(GUARD)
        self.environment = environment(folder) | {
            # A worker refuses other code than its client's, so every process gets this checkout.
            "PYTHONPATH": os.pathsep.join([str(folder / "guard"), str(ROOT)]),
            "HOSTS_USED": str(self._used),
            "TMPDIR": str(folder),
        }
        self._file = folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", 0, "--scheduler-file", self._file)

    @property
    def address(self):
        def announced():
            text = self._file.read_text() if self._file.exists() else ""
            return text.rstrip().endswith("\n}") and json.loads(text)["address"]

        return wait_until(announced, "the scheduler", patience=60)

    def add_worker(self, **environment):
        return self._start("worker", self.address, "--nthreads", 1, "--no-nanny", **environment)

    def hosts_used(self):
        return set(self._used.read_text().split())

    def close(self):
        for process in self.processes:
            process.kill()
            process.wait()

    def _start(self, *arguments, **environment):
        with (self.folder / "log").open("a") as log:
            call = [command("dask"), *map(str, arguments), *LOOPBACK]
            env = self.environment | environment
            process = subprocess.Popen(call, env=env, cwd=self.folder, stdout=log, stderr=log)
        self.processes.append(process)
        return process
