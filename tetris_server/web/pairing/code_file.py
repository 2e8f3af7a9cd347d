"""How `tetris-server --pair` hands a code to the running server: by two files in its folder.

The server leaves a note of where it can be reached, with an id for this run. The command leaves the
code's hashes, with that id, so a code that was used cannot be used again after a restart. No socket
is involved, so this works whatever the server listens on, and whatever certificate it has.
"""

import contextlib
import logging
import secrets
from collections.abc import Iterator
from pathlib import Path
from typing import Final, Literal

import msgspec
import trio
from filelock import FileLock, Timeout
from msgspec import Struct

from tetris_core.protocol.limits import ADMIN_KEY_FILE
from tetris_server.storage.atomic_file import atomic_file
from tetris_server.storage.faults import FolderError
from tetris_server.storage.folder import LOCK
from tetris_server.web.pairing.codes import HashedCode, PairingCode, keyed_hash

RUN_FILE: Final = "tetris-server.run.json"
CODE_FILE: Final = "tetris-server.pairing.json"

log = logging.getLogger(__name__)


class Reach(Struct, frozen=True):
    """The server's links are worked out from this anew, since a machine's addresses change."""

    host: str
    """The address that the server's socket is bound to."""
    port: int
    here: str
    """What its own machine can type."""
    tls: bool
    url: str | None


class _Run(Struct, frozen=True):
    version: Literal[1]
    id: str
    key_hash: str
    reach: Reach


class _LeftCode(Struct, frozen=True):
    version: Literal[1]
    run: str
    code: HashedCode


class CodeFile:
    """The server's end."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._run = secrets.token_hex(8)
        self._one_reader = trio.CapacityLimiter(1)

    @contextlib.contextmanager
    def inviting(self, admin_key: str, reach: Reach) -> Iterator[None]:
        """Meanwhile, the command finds this server. A full disk does not stop it from starting."""
        try:
            _write(self._folder / RUN_FILE, _Run(1, self._run, keyed_hash(admin_key, "run"), reach))
        except OSError as error:
            log.warning("cannot write %s (%s), so --pair will not work", RUN_FILE, error.strerror)
        try:
            yield
        finally:
            for name in (RUN_FILE, CODE_FILE):
                with contextlib.suppress(OSError):
                    (self._folder / name).unlink()

    async def read(self) -> HashedCode | None:
        """The latest code that was left for this run."""
        read = (self._folder / CODE_FILE).read_bytes
        try:
            data = await trio.to_thread.run_sync(
                read, abandon_on_cancel=True, limiter=self._one_reader
            )
            left = msgspec.json.decode(data, type=_LeftCode)
        except (OSError, msgspec.DecodeError):
            return None
        return left.code if left.run == self._run else None


# untranslated: for the command
def leave_code(folder: Path, now: float) -> tuple[PairingCode, Reach]:
    """The command's end. Raises FolderError."""
    try:
        run = _running_server(folder)
        key = (folder / ADMIN_KEY_FILE).read_text(encoding="ascii", errors="replace").strip()
        if keyed_hash(key, "run") != run.key_hash:
            raise FolderError(f"{ADMIN_KEY_FILE} has changed since the server started: restart it.")
        code = PairingCode.random()
        _write(folder / CODE_FILE, _LeftCode(1, run.id, code.hashed(key, now)), for_anyone=True)
    except OSError as error:
        advice = (
            "run this as the user who runs the server"
            if isinstance(error, PermissionError)
            else "fix that, or restart the server for a new link"
        )
        raise FolderError(
            f"Cannot use {error.filename or folder} ({error.strerror}): {advice}."
        ) from None
    return code, run.reach


# untranslated: for the command
def _running_server(folder: Path) -> _Run:
    with contextlib.suppress(FileNotFoundError, NotADirectoryError, msgspec.DecodeError):
        run = msgspec.json.decode((folder / RUN_FILE).read_bytes(), type=_Run)
        # A server that was killed has left its note behind, but holds the lock no longer.
        try:
            FileLock(folder / LOCK, timeout=0).acquire().lock.release()
        except Timeout:
            return run
    raise FolderError(
        f"No server with a console to pair is running in {folder.resolve()}: "
        "check --dir, or start tetris-server there without --no-web."
    )


def _write(path: Path, content: Struct, *, for_anyone: bool = False) -> None:
    with atomic_file(path) as temporary:
        with temporary.open("xb") as file:
            file.write(msgspec.json.encode(content))
        # Root may write a code for a service that runs as another user. It holds no secret.
        if for_anyone:
            with contextlib.suppress(PermissionError):  # Some file systems have no modes.
                temporary.chmod(0o644)
