"""Files that only their owner can read."""

import ctypes
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, Final

_OWNER_AND_ADMINISTRATORS: Final = "D:P(A;;FA;;;OW)(A;;FA;;;SY)(A;;FA;;;BA)"
"""A Windows access list that inherits nothing. Python gives its private folders the same."""
_THE_SAME_INHERITED: Final = _OWNER_AND_ADMINISTRATORS.replace("(A;;", "(A;OICI;")
"""For a folder, whose new files then have it too."""
_PROTECTED_ACCESS_LIST: Final = 0x80000004
_OTHERS: Final = stat.S_IRWXG | stat.S_IRWXO


@contextmanager
def private_by_default() -> Iterator[None]:
    """Meanwhile, every file and folder that this process makes is its owner's alone."""
    before = os.umask(_OTHERS)
    try:
        yield
    finally:
        os.umask(before)


def is_private(path: Path) -> bool:
    """By its mode, so it is never so on Windows, nor on a disk that has no modes."""
    return not path.stat().st_mode & _OTHERS


def make_private(path: Path) -> None:
    """A file may have gone, or be on a disk that is read-only or has no modes: that is no error."""
    with suppress(OSError):
        if not is_private(path):
            path.chmod(stat.S_IMODE(path.stat().st_mode) & ~_OTHERS)
    _restrict_on_windows(path)


def open_private(path: Path, *, append: bool = False) -> BinaryIO:
    """Open a file to write. Unless it is appended to, it must be new."""
    flags = os.O_WRONLY | os.O_CREAT | (os.O_APPEND if append else os.O_EXCL)
    file = os.fdopen(os.open(path, flags | getattr(os, "O_BINARY", 0), 0o600), "ab")
    if not file.tell():
        _restrict_on_windows(path)
    return file


def _restrict_on_windows(path: Path) -> None:
    """Windows ignores a mode, and outside a user's own folder lets every user read a new file.

    It fails only on a disk that has no permissions, such as a memory stick, so that is no error.
    """
    if sys.platform == "win32":
        security, descriptor = ctypes.WinDLL("advapi32"), ctypes.c_void_p()
        access = _THE_SAME_INHERITED if path.is_dir() else _OWNER_AND_ADMINISTRATORS
        if security.ConvertStringSecurityDescriptorToSecurityDescriptorW(
            access, 1, ctypes.byref(descriptor), None
        ):
            security.SetFileSecurityW(str(path), _PROTECTED_ACCESS_LIST, descriptor)
            ctypes.WinDLL("kernel32").LocalFree(descriptor)
