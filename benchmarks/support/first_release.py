"""The first release's source, from this clone's history, to run beside today's."""

import subprocess
import sys
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

COMMIT = "58472685d9ec258175c21b3c864f291b177d7c58"


@contextmanager
def first_release() -> Iterator[Path]:
    """A folder. Run in it, `python -m` and `python -c` import that release's packages."""
    with TemporaryDirectory(prefix="tetris-release-") as folder:
        archive = Path(folder) / "source.zip"
        call = ["git", "-C", str(Path(__file__).parents[2]), "archive", "-o", str(archive), COMMIT]
        if subprocess.run(call).returncode:
            sys.exit(f"This clone lacks commit {COMMIT[:7]}: run `git fetch --unshallow`.")
        with zipfile.ZipFile(archive) as source:
            source.extractall(folder)
        yield Path(folder)
