"""Files that only their owner can read."""

import ctypes
import os
import sys
from pathlib import Path
from typing import BinaryIO, Final

_OWNER_AND_ADMINISTRATORS: Final = "D:P(A;;FA;;;OW)(A;;FA;;;SY)(A;;FA;;;BA)"
"""A Windows access list that inherits nothing. Python gives its private folders the same."""
_PROTECTED_ACCESS_LIST: Final = 0x80000004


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
        if security.ConvertStringSecurityDescriptorToSecurityDescriptorW(
            _OWNER_AND_ADMINISTRATORS, 1, ctypes.byref(descriptor), None
        ):
            security.SetFileSecurityW(str(path), _PROTECTED_ACCESS_LIST, descriptor)
            ctypes.WinDLL("kernel32").LocalFree(descriptor)
