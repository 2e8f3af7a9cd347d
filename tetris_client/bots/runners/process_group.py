"""A process and all that it starts, which cannot outlive this one, however this one ends.

A killed process runs no code, so something else must do the ending. On Windows that is the system,
through a job object. Elsewhere it is a shell that waits for our end of its pipe to close.
"""

import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from subprocess import DEVNULL, PIPE
from typing import Any


def _start(command: Sequence[str], folder: str | None, **how: Any) -> "subprocess.Popen[bytes]":
    return subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, cwd=folder, **how)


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
        can_suspend = False

        def __init__(self, command: Sequence[str], folder: str | None = None) -> None:
            """Raises OSError if the command cannot be run."""
            # It runs only once it is in the job, so that nothing it starts is left out. Ctrl-C
            # must not reach it, or it would crash and forfeit before it is stopped.
            flags = _CREATE_SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP
            self.leader = _start(command, folder, creationflags=flags)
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
            """Call it once."""
            _kernel.CloseHandle(self._job)
            self.leader.kill()
            self.leader.wait()

else:

    class ProcessGroup:
        can_suspend = True

        def __init__(self, command: Sequence[str], folder: str | None = None) -> None:
            """Raises OSError if the command cannot be run."""
            # Each has a session of its own, so that Ctrl-C and signals to our group miss them.
            self._watchdog = subprocess.Popen(
                ["/bin/sh", "-c", 'read group && { read end; kill -s KILL -- "-$group"; }'],
                bufsize=0, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, start_new_session=True,
            )  # fmt: skip
            try:
                self.leader = _start(command, folder, start_new_session=True)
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
            """Call it once."""
            self._signal(signal.SIGKILL)
            self._watchdog.kill()
            self._watchdog.communicate()
            self.leader.wait()

        def _signal(self, number: int) -> None:
            # macOS answers with PermissionError when all that is left of a group is a zombie.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.leader.pid, number)
