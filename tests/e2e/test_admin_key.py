"""Where the real server puts its admin key."""

import os
import stat
import subprocess
import sys

import pytest

from testbed.commands import command, end

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it has no terminals to make")


def console_line(folder, ends, *flags):
    ours, theirs = ends
    call = [command("tetris-server"), "--host=127.0.0.1", "--port=0", f"--dir={folder}", *flags]
    process = subprocess.Popen(call, stdout=theirs)
    os.close(theirs)
    with os.fdopen(ours) as printed:
        try:
            return next(line for line in printed if "to organise" in line).strip()
        finally:
            end(process)


@pytest.mark.slow
def test_only_a_terminal_is_shown_the_key_and_it_outlasts_a_restart(tmp_path):
    path = tmp_path / "admin.key"
    piped = console_line(tmp_path, os.pipe())
    key = path.read_text()
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    for line in piped, console_line(tmp_path, os.openpty(), "--embedded"):
        assert line.endswith(f"/admin, with the key in {path}") and key not in line
    assert console_line(tmp_path, os.openpty()).endswith(f"/admin#key={key}")
