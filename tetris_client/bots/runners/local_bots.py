"""Built-in bots that a player adds to their room.

Each is `tetris-client --bot` in a child process, so its thinking costs the window no frames. A
bot leaves when its standard input ends, which also happens if the window crashes.
"""

import os
import subprocess
import threading
from typing import Final

from tetris_client.net.access import OPEN, Access
from tetris_client.net.address import Address
from tetris_core import child_process
from tetris_core.protocol.names import printable
from tetris_core.translation import tr

PASSWORD_VARIABLE: Final = "TETRIS_ROOM_PASSWORD"
INVITATION_VARIABLE: Final = "TETRIS_ROOM_INVITATION"
"""Where bots find these two secrets. On a command line, anyone could read them."""

_EXIT_TIMEOUT_SECONDS: Final = 5


class LocalBots:
    """No method waits."""

    def __init__(self) -> None:
        self._running: dict[subprocess.Popen[bytes], int] = {}
        """Each process, and its bot's level."""
        self._problems: list[str] = []

    def add(
        self,
        address: Address,
        room: str,
        level: int,
        password: str = "",
        access: Access = OPEN,
        invitation: str = "",
    ) -> None:
        """`invitation` is from the player's welcome, and shows the room who brought the bot."""
        secrets = {PASSWORD_VARIABLE: password, INVITATION_VARIABLE: invitation}
        arguments = str(address), f"--bot={level}", f"--room={printable(room)}", "--until-eof"
        try:
            process = child_process.start(
                child_process.command("tetris_client.cli.client:main", *arguments, utf8=True),
                env=os.environ | access.environment() | secrets,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
            )
        except OSError as error:
            self._problems.append(
                tr(
                    "The level {level} bot could not be started: {reason}.",
                    level=level,
                    reason=str(error.strerror),
                )
            )
        else:
            self._running[process] = level

    def problem(self) -> str | None:
        """A sentence about a bot that has failed. Each failure is returned once."""
        for process in [process for process in self._running if process.poll() is not None]:
            level, errors = self._running.pop(process), process.communicate()[1]
            if process.returncode:
                last_line = errors.decode(errors="replace").strip().rpartition("\n")[2]
                reason = printable(last_line.removeprefix("tetris-client: "))
                # Translators: {reason} is a sentence, or nothing.
                text = tr("The level {level} bot has stopped. {reason}", level=level, reason=reason)
                self._problems.append(text.strip())
        return self._problems.pop(0) if self._problems else None

    def dismiss(self) -> None:
        """Make every bot leave."""
        for process in self._running:
            threading.Thread(target=_stop, args=(process,), daemon=True).start()
        self._running.clear()
        self._problems.clear()


def _stop(process: subprocess.Popen[bytes]) -> None:
    try:
        process.communicate(timeout=_EXIT_TIMEOUT_SECONDS)  # This closes its input.
    except subprocess.TimeoutExpired:
        process.kill()
        process.communicate()
