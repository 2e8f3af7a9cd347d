"""Built-in bots that a player calls into their room.

Each is `tetris-client --bot` in a child process, so its thinking costs the window no frames. It
leaves when its standard input ends, and that happens however its owner goes.
"""

import os
import subprocess
import sys
import threading
from typing import Final

from tetris_client.net.access import OPEN, Access
from tetris_client.net.address import Address
from tetris_core.protocol.names import printable

PASSWORD_VARIABLE: Final = "TETRIS_ROOM_PASSWORD"
"""Where bots find a room's password. On a command line, anyone could read it."""

_PATIENCE_SECONDS: Final = 5


class LocalBots:
    """No method waits."""

    def __init__(self) -> None:
        self._running: dict[subprocess.Popen[bytes], int] = {}
        """With the level of each."""
        self._problems: list[str] = []

    def add(
        self, address: Address, room: str, level: int, password: str = "", access: Access = OPEN
    ) -> None:
        # -P keeps whatever is in the current folder from being imported in the client's place.
        command = [sys.executable, "-P", "-X", "utf8", "-m", "tetris_client", str(address)]
        command += [f"--bot={level}", f"--room={room}", "--until-eof"]
        try:
            process = subprocess.Popen(
                command,
                env=os.environ | access.environment() | {PASSWORD_VARIABLE: password},
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except OSError as error:
            self._problems.append(f"The level {level} bot could not be started: {error.strerror}.")
        else:
            self._running[process] = level

    def problem(self) -> str | None:
        """A sentence about a bot that has failed. Each failure is told once."""
        for process in [process for process in self._running if process.poll() is not None]:
            level, said = self._running.pop(process), process.communicate()[1]
            if process.returncode:
                last_line = said.decode(errors="replace").strip().rpartition("\n")[2]
                reason = printable(last_line.removeprefix("tetris-client: "))
                self._problems.append(f"The level {level} bot has stopped. {reason}".strip())
        return self._problems.pop(0) if self._problems else None

    def dismiss(self) -> None:
        """Send them all away."""
        for process in self._running:
            threading.Thread(target=_see_off, args=(process,), daemon=True).start()
        self._running.clear()
        self._problems.clear()


def _see_off(process: subprocess.Popen[bytes]) -> None:
    try:
        process.communicate(timeout=_PATIENCE_SECONDS)  # This closes its input.
    except subprocess.TimeoutExpired:
        process.kill()
        process.communicate()
