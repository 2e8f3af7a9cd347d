"""The browser client's files. They are read once, so no request ever names a file on the disk."""

import gzip
import hashlib
import re
from collections.abc import Awaitable, Callable, Iterator, Mapping
from functools import cache
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import PurePosixPath
from typing import Final

from tetris_server.web.messages import Request, Response

# The system's own table is not used, because Windows may call a script plain text.
_TYPES: Final = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
_COMMENT: Final = re.compile(
    rb"^[ \t]*(?://[^\r\n]*|/\*(?:[^*]|\*(?!/))*+\*/)(?=\r?$)", re.MULTILINE
)
_CAST: Final = re.compile(rb"/\*\* @type .*?\*/ ?")
_TAKES_GZIP: Final = re.compile(r"\bgzip\b(?!\s*;\s*q=0(?:\.0*)?\s*(?:,|$))", re.IGNORECASE)

FileHandler = Callable[[Request], Awaitable[Response]]


class StaticFile:
    """Making a file compresses it, which is too slow to do during a match."""

    def __init__(self, content: bytes, suffix: str) -> None:
        self.content = content
        self.digest = hashlib.sha256(content).hexdigest()[:12]
        self._type = _TYPES[suffix]
        self._gzipped = gzip.compress(content, mtime=0)

    async def get(self, request: Request) -> Response:
        # The tag is weak because it stands for both encodings. A browser asks again at each load,
        # so it never mixes the files of two releases.
        headers = {"ETag": f'W/"{self.digest}"', "Cache-Control": "private, no-cache"}
        if f'"{self.digest}"' in request.headers.get("if-none-match", ""):
            return Response(304, headers)
        headers["Content-Type"] = self._type
        smaller = len(self._gzipped) < len(self.content)
        if smaller and _TAKES_GZIP.search(request.headers.get("accept-encoding", "")):
            return Response(200, headers | {"Content-Encoding": "gzip"}, self._gzipped)
        return Response(200, headers, self.content)


@cache
def read_client_files() -> Mapping[str, StaticFile]:
    """By the path that each is served at. An `index.html` is at its folder's."""
    return dict(_files_in(resources.files("tetris_client") / "web", ""))


def build_id(files: Mapping[str, StaticFile]) -> str:
    """A digest of all the files, by which an open page can tell that the server was upgraded."""
    listing = " ".join(f"{path} {file.digest}" for path, file in sorted(files.items()))
    return hashlib.sha256(listing.encode()).hexdigest()[:12]


def trimmed(source: bytes) -> bytes:
    """Without casts, indentation, and lines that hold no code, which are a third of the first load.

    This knows nothing of strings, so a test asks a real parser whether each of the client's scripts
    still means the same.
    """
    lines = _CAST.sub(b"", _COMMENT.sub(b"", source)).splitlines()
    return b"\n".join(filter(None, map(bytes.strip, lines)))


def _files_in(folder: Traversable, prefix: str) -> Iterator[tuple[str, StaticFile]]:
    for entry in folder.iterdir():
        path, suffix = f"{prefix}/{entry.name}", PurePosixPath(entry.name).suffix
        if entry.name.startswith("."):
            continue
        if entry.is_dir():
            yield from _files_in(entry, path)
        elif suffix in (".js", ".css"):
            yield path, StaticFile(trimmed(entry.read_bytes()), suffix)
        elif suffix in _TYPES:
            yield path.removesuffix("index.html"), StaticFile(entry.read_bytes(), suffix)
