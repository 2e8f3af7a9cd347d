"""What makes the commands behave alike in every shell, and on Windows as elsewhere."""

import argparse
import errno
import glob
import io
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, TextIO, TypeVar

from tetris_core.child_process import hand_over_if_child

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


_T = TypeVar("_T")


class Main(Protocol):
    def __call__(self, argv: Sequence[str] | None = None) -> int: ...


def command(main: Callable[[Sequence[str] | None], int]) -> Main:
    """Lets a command be frozen, print any name, and end quietly once nobody reads its output."""

    @wraps(main)
    def run(argv: Sequence[str] | None = None) -> int:
        hand_over_if_child()
        sys.stdout, sys.stderr = _prepared(sys.stdout), _prepared(sys.stderr)
        try:
            try:
                return main(argv)
            finally:
                sys.stdout.flush()
        except BrokenPipeError:
            discard_output()
            return 1

    return run


def discard_output() -> None:
    """For when the output's pipe has closed: exiting would flush the output and fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def argument(parse: Callable[[str], _T]) -> Callable[[str], _T]:
    """An argument type whose ValueError is shown. argparse would put its own words in its place."""

    def parsed(text: str) -> _T:
        try:
            return parse(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return parsed


def path(text: str) -> Path:
    """With `~` as the user's folder, which the shells of Windows leave to the program."""
    given = Path(text)
    return given.expanduser() if given.parts[:1] == ("~",) and not Path("~").exists() else given


def expanded(patterns: Iterable[str]) -> list[str]:
    """Paths with `*`, `?` and `~` filled in. One that exists, or matches nothing, is kept."""
    paths = []
    for text in patterns:
        text = str(path(text)) if text.startswith("~") else text
        pattern = glob.escape(text) if os.path.lexists(text) else text.replace("[", "[[]")
        paths += sorted(glob.glob(pattern)) or [text]  # noqa: PTH207
    return paths


class _WindowsOutput(io.FileIO):
    """Raises BrokenPipeError for a closed pipe, which Windows calls an invalid argument."""

    def write(self, data: "ReadableBuffer", /) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if error.errno != errno.EINVAL:
                raise
            raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from None


def _prepared(stream: TextIO | None) -> TextIO:
    if stream is None:  # A shortcut to pythonw gives a program no streams.
        return Path(os.devnull).open("w", encoding="utf-8")
    original = stream is sys.__stdout__ or stream is sys.__stderr__
    if sys.platform == "win32" and original and not stream.isatty():
        stream = _redirected_on_windows(stream)
    if isinstance(stream, io.TextIOWrapper):  # The terminal may lack a name's script.
        stream.reconfigure(errors="replace")
    return stream


def _redirected_on_windows(stream: TextIO) -> TextIO:
    """In UTF-8, since the code page that Python would use has only one script."""
    stream.flush()
    # The arena's processes write to the same place, and inherit the variable.
    encoding = os.environ.setdefault("PYTHONIOENCODING", "utf-8").partition(":")[0] or "utf-8"
    output = io.BufferedWriter(_WindowsOutput(stream.fileno(), "w", closefd=False))
    return io.TextIOWrapper(output, encoding, line_buffering=bool(stream.line_buffering))
