"""A random secret that outlasts the server's run, in a file that only its owner can read."""

import contextlib
import logging
import secrets
from pathlib import Path
from typing import Final

from tetris_server.private_file import open_private

_DIGITS: Final = 64

log = logging.getLogger(__name__)


def read_or_make_key(path: Path) -> str:
    """A file that is missing or cut short is made again. Failing that, the key is for this run."""
    with contextlib.suppress(OSError, UnicodeError):
        if len(key := path.read_text(encoding="ascii").strip()) >= _DIGITS:
            return key
    key = secrets.token_hex(_DIGITS // 2)
    try:
        path.unlink(missing_ok=True)
        with open_private(path) as file:
            file.write(key.encode())
    except OSError as error:
        log.warning("cannot write %s (%s), so it lasts for this run", path.name, error.strerror)
    return key
