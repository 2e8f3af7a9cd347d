"""Running a child process, from Python or from a frozen program.

This is the one module of core that does I/O, and nothing else in core imports it.

- `command` is the command line that calls one of our functions, and `start` runs it.
- A `Worker` is such a child that exchanges pickles with its parent, and ends when its parent does.
- A `ProcessGroup` is for code that we do not trust to end. It runs any command, which cannot
  outlive the parent even if the parent is killed, and nor can anything that the command starts.

In a frozen program `sys.executable` is one of our commands and takes none of Python's options. So
a child is that command again, and every command calls `hand_over_if_child` before all else.
"""

import os
import pickle
import pkgutil
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from queue import SimpleQueue
from subprocess import DEVNULL, PIPE, Popen
from typing import Any, BinaryIO, Final, NoReturn, TypeVar, TypeVarTuple, cast

_T = TypeVar("_T")
_Arguments = TypeVarTuple("_Arguments")

_CHILD_FLAG: Final = "--as-child"
_RUN_ENTRY: Final = f"import {__name__} as it; it._run_entry()"  # untranslated: this is code.


def command(entry: str, *arguments: str, utf8: bool = False, our_path: bool = False) -> list[str]:
    """`entry` is "module:function". The function takes the arguments and returns the exit status.

    `utf8` asks for Python's UTF-8 mode, which in a frozen program only the build can choose.
    `our_path` lets the child import from the same folders as this process.
    """
    folders = [it for it in sys.path if it and isinstance(it, str)]
    set_path = f"import sys; sys.path[:] = {folders!a}; "  # untranslated: this is code.
    # -P keeps whatever is in the current folder from being imported in the place of our modules.
    python = ["-P", *["-X", "utf8"] * utf8, "-c", set_path * our_path + _RUN_ENTRY]
    return [sys.executable, *([] if _is_frozen() else python), _CHILD_FLAG, entry, *arguments]


def start(command: Sequence[str], **options: Any) -> Popen[bytes]:
    """`Popen` for a child whose output is redirected, and which so needs no console on Windows."""
    return Popen(command, creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0), **options)


def hand_over_if_child() -> None:
    """If a frozen program was started by `command`, run the child's entry and exit."""
    if _is_frozen() and sys.argv[1:2] == [_CHILD_FLAG]:
        _run_entry()


def take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """A child's pipes from and to its parent, which no stray `print` or `input` can then reach."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return pipes


def _is_frozen() -> bool:
    return getattr(sys, "frozen", False)


def _run_entry() -> NoReturn:
    entry = sys.argv[2]
    del sys.argv[1:3]  # The entry may be a command, which must not hand over again.
    sys.exit(pkgutil.resolve_name(entry)(sys.argv[1:]))


class ProcessLost(Exception):
    """A worker ended before it answered."""


def _run_jobs(jobs: Iterator[Any]) -> Iterator[tuple[object, Exception | None]]:
    for job, arguments in jobs:
        try:
            yield job(*arguments), None
        except Exception as error:
            error.add_note(traceback.format_exc())  # A pickle leaves the traceback behind.
            yield None, error


class Worker:
    """A child that runs `serve`, a generator from the messages that it is sent to its answers.

    The usual `serve` answers `call`. Every method blocks, and any thread may `close` a worker that
    another is waiting for.
    """

    def __init__(
        self, serve: Callable[[Iterator[Any]], Iterable[object]] = _run_jobs, niceness: int = 0
    ) -> None:
        """Raises OSError if the process cannot be started."""
        entry = f"{serve.__module__}:{serve.__name__}"
        # A pickle names its modules, which the child must find where the parent found them.
        work = command(f"{__name__}:_work", entry, str(niceness), our_path=True)
        # This is not `start`, because a worker shares its parent's standard error and console.
        self._process = Popen(work, stdin=PIPE, stdout=PIPE)

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def send(self, message: object) -> None:
        assert self._process.stdin
        # The outer pickle only frames the message, so the child's reader thread imports nothing.
        data = pickle.dumps(pickle.dumps(message))
        try:
            self._process.stdin.write(data)
            self._process.stdin.flush()
        except (OSError, ValueError):  # A file that `close` has closed raises ValueError.
            raise ProcessLost("it ended") from None

    def receive(self) -> Any:
        assert self._process.stdout
        try:
            return pickle.load(self._process.stdout)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            raise ProcessLost("it ended") from None

    def call(self, job: Callable[[*_Arguments], _T], *arguments: *_Arguments) -> _T:
        """Return or raise what the job does in the worker."""
        self.send((job, arguments))
        answer, error = self.receive()
        if error:
            raise error
        return cast(_T, answer)

    def close(self) -> None:
        # Leaving the block closes the pipes, which fails if a message was only partly sent.
        with suppress(OSError), self._process:
            self._process.kill()


def _work(arguments: Sequence[str]) -> None:
    # Ctrl-C reaches every process of a terminal, and it is the parent that acts on it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    serve, niceness = arguments
    if hasattr(os, "nice"):
        os.nice(int(niceness))
    from_parent, to_parent = take_pipes()
    messages: SimpleQueue[bytes] = SimpleQueue()

    def read_until_parent_ends() -> None:
        with suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                messages.put(pickle.load(from_parent))
        os._exit(1)

    threading.Thread(target=read_until_parent_ends, daemon=True).start()
    for answer in pkgutil.resolve_name(serve)(map(pickle.loads, iter(messages.get, None))):
        try:
            pickle.dump(answer, to_parent)
            to_parent.flush()
        except OSError:
            os._exit(1)


def _piped(command: Sequence[str], folder: str | None, **how: Any) -> Popen[bytes]:
    return Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, cwd=folder, **how)


if sys.platform == "win32":
    import ctypes
    from ctypes import c_size_t, c_uint32, c_uint64, c_void_p

    _CREATE_SUSPENDED = 0x4
    _KILL_ON_JOB_CLOSE = 0x2000
    _EXTENDED_LIMITS = 9

    _kernel = ctypes.WinDLL("kernel32", use_last_error=True)
    _kernel.CreateJobObjectW.restype = c_void_p

    class _Limits(ctypes.Structure):
        """JOBOBJECT_EXTENDED_LIMIT_INFORMATION."""

        _fields_ = (
            ("times", c_uint64 * 2),
            ("flags", c_uint32),
            ("working_set", c_size_t * 2),
            ("processes", c_uint32),
            ("affinity", c_size_t),
            ("classes", c_uint32 * 2),
            ("io", c_uint64 * 6),
            ("memory", c_size_t * 4),
        )

    class ProcessGroup:
        """A job object, whose processes the system ends when our handle to the job closes."""

        can_suspend = False

        def __init__(self, command: Sequence[str], folder: str | None = None) -> None:
            """Raises OSError if the command cannot be run."""
            # The leader runs only once it is in the job, so that nothing it starts is left out.
            # Ctrl-C must not reach a bot, which would crash and forfeit before it is stopped.
            flags = _CREATE_SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP
            self.leader = _piped(command, folder, creationflags=flags)
            handle = c_void_p(self.leader._handle)  # type: ignore[attr-defined]
            self._job = job = c_void_p(_kernel.CreateJobObjectW(None, None))
            limits = _Limits(flags=_KILL_ON_JOB_CLOSE)
            size = ctypes.sizeof(limits)
            if not (
                _kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, ctypes.byref(limits), size)
                and _kernel.AssignProcessToJobObject(job, handle)
            ):
                error = ctypes.WinError(ctypes.get_last_error())
                self.kill()
                raise error
            ctypes.WinDLL("ntdll").NtResumeProcess(handle)

        def suspend(self) -> None:
            """Windows has no way to suspend a whole job."""

        def resume(self) -> None:
            """See `suspend`."""

        def kill(self) -> None:
            """Call this only once."""
            _kernel.CloseHandle(self._job)
            self.leader.kill()
            self.leader.wait()

else:

    class ProcessGroup:
        """A process group, which a shell kills when our end of the shell's pipe closes."""

        can_suspend = True

        def __init__(self, command: Sequence[str], folder: str | None = None) -> None:
            """Raises OSError if the command cannot be run."""
            # Both processes get sessions of their own, out of reach of signals to our group.
            self._watchdog = Popen(
                ["/bin/sh", "-c", 'read group && { read end; kill -s KILL -- "-$group"; }'],
                bufsize=0, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, start_new_session=True,
                env={},  # A frozen program's library path could break the system's shell.
            )  # fmt: skip
            try:
                self.leader = _piped(command, folder, start_new_session=True)
            except BaseException:
                self._watchdog.communicate()
                raise
            assert self._watchdog.stdin is not None
            self._watchdog.stdin.write(b"%d\n" % self.leader.pid)

        def suspend(self) -> None:
            self._signal(signal.SIGSTOP)

        def resume(self) -> None:
            self._signal(signal.SIGCONT)

        def kill(self) -> None:
            """Call this only once."""
            self._signal(signal.SIGKILL)
            self._watchdog.kill()
            self._watchdog.communicate()
            self.leader.wait()

        def _signal(self, number: int) -> None:
            # macOS answers with PermissionError when all that is left of a group is a zombie.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.leader.pid, number)
