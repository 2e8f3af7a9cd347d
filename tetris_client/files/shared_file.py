"""A small, versioned JSON file that several programs may change at once."""

import errno
import stat
from collections.abc import Callable
from pathlib import Path
from typing import Final, Generic, TypeVar

import msgspec
from filelock import FileLock, Timeout

from tetris_client.files.folders import write_atomically
from tetris_core.translation import tr

_LOCK_SECONDS: Final = 2


class Versioned(msgspec.Struct):
    """The base of a file's contents. Every other field needs a default."""

    version: int


_Contents = TypeVar("_Contents", bound=Versioned)


class DamagedFile(ValueError):
    pass


class SharedFile(Generic[_Contents]):
    """`read` and `edit` raise OSError or ValueError, which `explain` puts into words.

    `replace_damaged` is for contents that are worth less than a file that works.
    """

    def __init__(
        self, path: Path, kind: type[_Contents], version: int, *, replace_damaged: bool = False
    ) -> None:
        self.contents = kind(version)
        """As last read or changed."""
        self._path, self._kind, self._version = path, kind, version
        self._replace_damaged = replace_damaged

    def read(self) -> None:
        """Reading takes no lock, and so works in a read-only folder. Every write is atomic."""
        try:
            data = self._path.read_bytes()
        except FileNotFoundError:
            return
        # The version is read alone first, since a newer file may have any shape.
        if _decode(data, Versioned).version > self._version:
            raise ValueError(tr("a newer release wrote it"))
        self.contents = _decode(data, self._kind)

    def edit(self, change: Callable[[_Contents], object]) -> None:
        """Apply a change to what the file holds now, so that another program's is kept too."""
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(self._path.with_suffix(".lock"), timeout=_LOCK_SECONDS):
            try:
                self.read()
                before = msgspec.json.encode(self.contents)
            except DamagedFile:
                if not self._replace_damaged:
                    raise
                before = b""
            change(self.contents)
            if msgspec.json.encode(self.contents) != before:
                self.contents.version = self._version
                self._write(msgspec.json.format(msgspec.json.encode(self.contents)))

    def explain(self, error: Exception) -> dict[str, str]:
        """The values for a message such as "Cannot use {path} ({reason})"."""
        reason = getattr(error, "strerror", None) or error
        if isinstance(error, Timeout):
            reason = tr("another program holds it")
        return {"path": str(self._path), "reason": str(reason)}

    def _write(self, data: bytes) -> None:
        # An atomic write needs only the folder to be writable, so it would ignore the file's mode.
        if self._path.exists() and not self._path.stat().st_mode & stat.S_IWUSR:
            raise PermissionError(errno.EACCES, tr("it is read-only"))
        write_atomically(self._path, data, private=True)


def _decode(data: bytes, kind: type[_Contents]) -> _Contents:
    try:
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise DamagedFile(tr("it is damaged")) from None
