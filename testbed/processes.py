"""A real server on loopback, in a process of its own, and readings from it."""

import http.client
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import psutil
from prometheus_client.parser import text_string_to_metric_families

from tetris_client.net.address import Address
from tetris_core.engine.result import Result
from tetris_core.protocol.limits import ADMIN_KEY_FILE
from tetris_core.replay.reader import Replay
from tetris_core.replay.verify import verify


class Listening:
    """A process whose first line is "listening on HOST:PORT"."""

    def __init__(self, process: subprocess.Popen[str]) -> None:
        assert process.stdout
        self.process = process
        self.output = process.stdout
        self.address = Address.parse(self.output.readline().split()[-1])
        self._usage = psutil.Process(process.pid)

    def cpu_seconds(self) -> float:
        """Of all its threads, in the kernel too."""
        times = self._usage.cpu_times()
        return times.user + times.system

    def threads(self) -> list[int]:
        return [thread.id for thread in self._usage.threads()]

    def memory(self) -> int:
        """Resident bytes."""
        return self._usage.memory_info().rss


class Server(Listening):
    def __init__(self, process: subprocess.Popen[str], folder: Path) -> None:
        super().__init__(process)
        self._folder = folder
        line = next(line for line in self.output if "metrics are at" in line)
        self._metrics = urlsplit(line.split()[-1])

    @property
    def admin_key(self) -> str:
        return (self._folder / ADMIN_KEY_FILE).read_text().strip()

    def readings(self) -> dict[str, float]:
        """By name without `tetris_`. A bucket of tick lateness is by its bound, as "0.017"."""
        with closing(http.client.HTTPConnection(self._metrics.netloc, timeout=30)) as web:
            web.request("GET", self._metrics.path)
            families = text_string_to_metric_families(web.getresponse().read().decode())
        return {
            sample.labels.get("le", sample.name.removeprefix("tetris_")): sample.value
            for family in families
            for sample in family.samples
        }

    def result_of(self, match: str) -> Result | None:
        """From its replay, if it has one."""
        path = self._folder / "replays" / f"{match}.replay"
        return verify(Replay.from_bytes(path.read_bytes())).match.result if path.exists() else None

    def stop(self) -> list[Path]:
        """Returns its replays."""
        self.process.terminate()
        self.process.wait(120)
        return sorted(self._folder.glob("replays/*.replay"))


def all_verify(replays: Sequence[Path]) -> bool:
    statuses = {verify(Replay.from_bytes(path.read_bytes())).status for path in replays}
    return statuses == {"ok"}


@contextmanager
def python(*arguments: str) -> Iterator[subprocess.Popen[str]]:
    call = [sys.executable, *arguments]
    with subprocess.Popen(call, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as it:
        try:
            yield it
        finally:
            it.kill()


@contextmanager
def real_server(*options: str) -> Iterator[Server]:
    with TemporaryDirectory(prefix="tetris-bench-") as folder:
        where = ["--host=127.0.0.1", "--port=0", "--metrics-port=0", f"--dir={folder}"]
        with python("-m", "tetris_server", *where, *options) as process:
            yield Server(process, Path(folder))


def load_average() -> str:
    return f"load average {psutil.getloadavg()[0]:.1f} on {psutil.cpu_count()} cores"
