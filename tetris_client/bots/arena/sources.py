"""A Python file and the neighbours that it imports, to be run on another machine."""

import ast
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

PACKAGES: Final = ("tetris_core", "tetris_server", "tetris_client")
"""Every machine has these installed."""


@dataclass(frozen=True, slots=True)
class Sources:
    folder: str
    files: dict[str, bytes]
    """By their paths within the folder."""

    @classmethod
    def of(cls, folder: Path, paths: list[str]) -> "Sources":
        """The files at `paths` that exist, and every file in the folder that they `import`."""
        files: dict[str, bytes] = {}
        waiting = list(paths)
        while waiting:
            path = waiting.pop()
            if path not in files and (folder / path).is_file():
                files[path] = (folder / path).read_bytes()
                for module in _imports(files[path], path):
                    waiting += paths_of(module)
        return cls(str(folder.resolve()), files)

    @property
    def first(self) -> str:
        """The file that the others were found from."""
        return next(iter(self.files), "")

    @contextmanager
    def unpacked(self) -> Iterator[Path]:
        """The folder itself if this machine has the same files there, and else a temporary copy."""
        if self._are_in(Path(self.folder)):
            yield Path(self.folder)
            return
        with TemporaryDirectory(prefix="tetris-", ignore_cleanup_errors=True) as folder:
            for path, text in self.files.items():
                Path(folder, path).parent.mkdir(parents=True, exist_ok=True)
                Path(folder, path).write_bytes(text)
            yield Path(folder)

    def _are_in(self, folder: Path) -> bool:
        with suppress(OSError):
            same = ((folder / path).read_bytes() == text for path, text in self.files.items())
            return folder.is_dir() and all(same)
        return False


def paths_of(module: str) -> list[str]:
    """Every file that importing a module could run."""
    parts = module.split(".")
    if parts[0] in PACKAGES or not all(part.isidentifier() for part in parts):
        return []
    stems = ["/".join(parts[:count]) for count in range(1, len(parts) + 1)]
    return [stem + ending for stem in stems for ending in (".py", "/__init__.py")]


def _imports(source: bytes, path: str) -> Iterator[str]:
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError):  # Whoever runs the file will report it.
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = path.split("/")[: -node.level] if node.level else []
            package += [node.module] if node.module else []
            yield ".".join(package)
            yield from (".".join([*package, alias.name]) for alias in node.names)
