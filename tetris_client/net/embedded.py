"""The server that a client starts for itself when it is given no address.

The server is an ordinary one on loopback, in a process of its own. Only one can use the data
folder, so a second client joins the first one's. The server stops when its last local client goes.
"""

import contextlib
import os
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

from tetris_client.net.address import Address
from tetris_client.net.link import Link
from tetris_client.net.protocol import Disconnected
from tetris_core import child_process
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.limits import ADDRESS_FILE, EXIT_FOLDER_IN_USE, LOG_FILE
from tetris_core.translation import tr

_READY = "listening on "
_ATTEMPTS = 20


def connect(folder: Path, link_to: Callable[[Address], Link]) -> Link:
    """A link to the folder's server, which has welcomed or refused it. Raises Disconnected."""
    for _ in range(_ATTEMPTS):
        # Another client's server may be just starting, or just stopping.
        if address := _start(folder) or _running_at(folder):
            link = link_to(address)
            with contextlib.suppress(Disconnected):
                link.wait_for_welcome()
            if link.session.name or link.session.lost_code not in (None, ErrorCode.SHUTDOWN):
                return link
        time.sleep(0.1)
    raise Disconnected(
        tr(
            "The server that uses {folder} does not answer: stop it, and try again.",
            folder=str(folder),
        )
    )


def command(folder: Path) -> list[str]:
    options = "--embedded", "--host", "127.0.0.1", "--port", "0", "--dir", str(folder)
    return child_process.command("tetris_server.cli:main", *options)


def announced_address(server: "subprocess.Popen[bytes]") -> Address | None:
    """Waits for the server's first line. None if the server did not start."""
    assert server.stdout
    with server.stdout:
        line = server.stdout.readline().decode(errors="replace")
    return Address.parse(line.removeprefix(_READY)) if line.startswith(_READY) else None


def last_logged(log_file: Path) -> str:
    return log_file.read_text("utf-8", "replace").strip().rpartition("\n")[2]


def _running_at(folder: Path) -> Address | None:
    try:
        return Address.parse((folder / ADDRESS_FILE).read_text(encoding="utf-8"))
    except (OSError, ValueError):
        return None


def _open_log(file: Path) -> BinaryIO:
    """A log that others can read is from a release that wrote chat there too, so it is dropped."""
    if os.name == "posix" and file.exists() and file.stat().st_mode & 0o077:
        file.unlink(missing_ok=True)
    return open(file, "ab", opener=lambda path, flags: os.open(path, flags, 0o600))


def _start(folder: Path) -> Address | None:
    """Start a server, unless one has the folder already."""
    log_file = folder / LOG_FILE
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with _open_log(log_file) as log:
            server = child_process.start(
                command(folder),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=log,
                # Ctrl-C in this client's terminal must not take the server from the others.
                start_new_session=True,
            )
        if address := announced_address(server):
            return address
        if server.wait() == EXIT_FOLDER_IN_USE:
            return None
        last_line = last_logged(log_file)
    except OSError as error:
        raise Disconnected(
            tr(
                "Cannot use {folder} ({reason}): fix that, or give a server's address.",
                folder=str(folder),
                reason=str(error.strerror),
            )
        ) from None
    # Translators: {reason} is the last line of the server's log, in English.
    raise Disconnected(tr("The game's own server did not start. {reason}", reason=last_line))
