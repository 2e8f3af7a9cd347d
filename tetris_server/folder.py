"""The server's folder, which one server uses at a time."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from tetris_core.protocol.limits import ADDRESS_FILE
from tetris_server.recorder import Recorder
from tetris_server.store import Store, StoreError

DATABASE = "tetris-server.db"


class FolderError(Exception):
    """A sentence that says what went wrong and what to do."""


class FolderInUse(FolderError):
    pass


@dataclass(frozen=True, slots=True)
class Folder:
    recorder: Recorder
    store: Store
    address_file: Path
    """Where a running server leaves its address for clients on this machine."""


@contextmanager
def open_folder(path: Path) -> Iterator[Folder]:
    database, address_file = path / DATABASE, path / ADDRESS_FILE
    with ExitStack() as stack:
        try:
            recorder = Recorder(path / "replays")
            stack.enter_context(FileLock(path / "tetris-server.lock", timeout=0))
            address_file.unlink(missing_ok=True)
            stack.callback(address_file.unlink, missing_ok=True)
            store = stack.enter_context(closing(Store(database)))
        except Timeout:
            raise FolderInUse(
                f"Another server is using {path.resolve()}: stop it, or choose another --dir."
            ) from None
        except OSError as error:
            raise FolderError(
                f"Cannot use the folder {path} ({error.strerror}): choose another --dir."
            ) from None
        except StoreError as error:
            raise FolderError(
                f"Cannot open {database} ({error}): move it away, or choose another --dir."
            ) from None
        recorder.recover()
        yield Folder(recorder, store, address_file)
