"""The server's output, and the closing of its terminal, on Windows as elsewhere."""

import contextlib
import ctypes
import io
import os
import shlex
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from typing import Final

_CLOSE_EVENTS: Final = (2, 6)
"""Windows's numbers for the console's window closing, and for the system shutting down."""
_CLOSE_SECONDS: Final = 4.5
"""Windows ends the process after five, whatever it is doing."""
_STANDARD_OUTPUT: Final = -11
_UNDERSTANDS_COLOURS: Final = 0x4

_stopped: Final = threading.Event()


def prepare_output() -> None:
    if sys.stdout is None or sys.stderr is None:  # A task that runs pythonw has no streams.
        sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: PTH123, SIM115
    if sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ:
        for stream in (sys.stdout, sys.stderr):
            # A file or a pipe would get a code page, which has only one script.
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def has_screen() -> bool:
    """Whether the person at this terminal can open a browser on this machine."""
    if "SSH_CONNECTION" in os.environ:
        return False
    has_display = bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
    return has_display or sys.platform in ("win32", "darwin")


def quoted(argument: str) -> str:
    """As it is typed in this system's shell."""
    if sys.platform == "win32":
        return subprocess.list2cmdline([argument])
    return shlex.quote(argument)


def allow_colours() -> None:
    """The older console of Windows prints escape sequences as text until it is told not to."""
    if sys.platform == "win32":
        kernel, mode = ctypes.WinDLL("kernel32"), ctypes.c_ulong()
        kernel.GetStdHandle.restype = ctypes.c_void_p
        console = ctypes.c_void_p(kernel.GetStdHandle(_STANDARD_OUTPUT))
        if kernel.GetConsoleMode(console, ctypes.byref(mode)):
            kernel.SetConsoleMode(console, mode.value | _UNDERSTANDS_COLOURS)


def print_safely(text: str) -> None:
    text = text.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding)
    try:
        print(text, flush=True)
    except OSError:  # Whoever started us has stopped reading. Exiting would flush, and fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def write_to_stderr(line: str) -> None:
    """It takes no lock, so a thread that is stuck here cannot keep the process from ending.

    It does not write to the descriptor itself, where a Windows console would take UTF-8 for its
    own code page.
    """
    data, buffer = line.encode(sys.stderr.encoding, "backslashreplace"), sys.stderr.buffer
    with contextlib.suppress(OSError, ValueError):
        while data and (written := getattr(buffer, "raw", buffer).write(data)):
            data = data[written:]


@contextlib.contextmanager
def stopping_when_closed() -> Iterator[None]:
    """Meanwhile, closing the terminal's window stops the server as cleanly as SIGTERM does."""
    with contextlib.ExitStack() as stack:
        if sys.platform == "win32":
            handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(_on_console_event)
            set_handler = ctypes.WinDLL("kernel32").SetConsoleCtrlHandler
            set_handler(handler, True)
            stack.callback(set_handler, handler, False)
        elif signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:  # `nohup` asks for the opposite.
            signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
            stack.callback(signal.signal, signal.SIGHUP, signal.SIG_DFL)
        _stopped.clear()
        stack.callback(_stopped.set)
        yield


def _on_console_event(event: int) -> bool:
    """Windows calls this on a thread of its own, and ends the process as soon as it returns."""
    if event in _CLOSE_EVENTS:
        signal.raise_signal(signal.SIGTERM)
        _stopped.wait(_CLOSE_SECONDS)
    return event in _CLOSE_EVENTS
