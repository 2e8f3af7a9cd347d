"""What Windows does differently, played by stand-ins so that it is tested on every system."""

import ctypes
import errno
import io
import json
import os
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing, nullcontext
from pathlib import Path, PureWindowsPath
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from testbed.commands import PATIENCE, Server, command, environment
from tetris_client.cli import replay, shell
from tetris_client.files import folders
from tetris_server import cli, private_file, terminal
from tetris_server.net.listener import ListenError, listen
from tetris_server.storage import atomic_file
from tetris_server.storage.database import database_file
from tetris_server.storage.folder import open_folder
from tetris_server.storage.key_file import read_or_make_key
from tetris_server.storage.replays.replay_files import ReplayFiles

MATCH = "20300102-030405-classic-0123abcd"
NAMES = "Zoë שרה 田中"
REGRESSION = Path(__file__).parent.parent / "replays" / "regression"


def on_windows(monkeypatch, module, **more):
    system = SimpleNamespace(platform="win32", **more)
    monkeypatch.setattr(module, "sys", system)
    monkeypatch.setenv("PYTHONIOENCODING", "")  # This has it put back afterwards.
    monkeypatch.delenv("PYTHONIOENCODING")
    return system


def held_open(monkeypatch, method, times):
    """Path's method fails as it does on Windows while another program has the file open."""
    real, left = getattr(Path, method), [times]

    def refusing(*arguments, **options):
        left[0] -= 1
        if left[0] >= 0:
            raise PermissionError(errno.EACCES, "it is being used by another process")
        return real(*arguments, **options)

    monkeypatch.setattr(Path, method, refusing)
    monkeypatch.setattr(time, "sleep", lambda seconds: None)


# Output


def test_a_commands_redirected_output_holds_every_name(tmp_path, monkeypatch):
    with (tmp_path / "out").open("w", encoding="cp1252") as out:
        streams = {"stdout": out, "__stdout__": out, "stderr": None, "__stderr__": None}
        system = on_windows(monkeypatch, shell, **streams)
        shell.command(lambda argv: print(NAMES, file=system.stdout))()
        system.stderr.close()
    assert (tmp_path / "out").read_text(encoding="utf-8") == NAMES + "\n"
    assert os.environ["PYTHONIOENCODING"] == "utf-8"  # For the processes that it starts.


def test_the_log_is_utf8_and_goes_through_the_stream_that_knows_the_console(monkeypatch):
    class Console(io.RawIOBase):
        """It has no descriptor, and takes a little at a time."""

        shown = b""

        def writable(self):
            return True

        def write(self, data):
            self.shown += bytes(data[:5])
            return len(data[:5])

    console = Console()
    stream = io.TextIOWrapper(io.BufferedWriter(console), "cp1252")
    on_windows(monkeypatch, terminal, stdout=stream, stderr=stream)
    terminal.prepare_output()
    terminal.write_to_stderr(NAMES)
    assert console.shown.decode() == NAMES


@pytest.mark.skipif(sys.platform != "linux", reason="it needs a descriptor that gives EINVAL")
def test_an_invalid_argument_on_writing_is_a_closed_pipe():
    counter = os.eventfd(0)  # It refuses a write of under eight bytes with that error.
    with shell._WindowsOutput(counter, "w") as output, pytest.raises(BrokenPipeError):
        output.write(b"ok")


@pytest.mark.slow
@pytest.mark.parametrize(
    "call",
    [
        ["tetris-replay", "--verify", REGRESSION],
        ["tetris-arena", "1", "1", "--games=1", "--option=time_limit=30", "--json"],
        ["tetris-client", "--help"],
        ["tetris-server", "--backup=copy"],
    ],
    ids=lambda call: call[0],
)
def test_a_closed_pipe_ends_every_command_quietly(tmp_path, call):
    with open_folder(tmp_path):
        pass
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [command(call[0]), *call[1:]], stdout=writer, stderr=subprocess.PIPE, cwd=tmp_path,
        env=environment(tmp_path) | {"PYTHONUNBUFFERED": ""}, timeout=2 * PATIENCE,
    )  # fmt: skip
    os.close(writer)
    assert (done.stderr, done.returncode) == (b"", 0 if call[0] == "tetris-server" else 1)


# What the shell leaves to the program


def test_wildcards_and_the_home_folder_are_filled_in(tmp_path, monkeypatch, capsys):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.chdir(tmp_path)
    Path("[1]").mkdir()
    for name in ("b", "a"):
        shutil.copy(min(REGRESSION.glob("*.replay")), f"[1]/{name}.replay")
    assert replay.main(["--verify", "--json", "[1]/*.replay", "~/[1]/a.re?lay", "none*"]) == 1
    reports = map(json.loads, capsys.readouterr().out.splitlines())
    assert [(Path(it["file"]), it["status"]) for it in reports] == [
        (Path("[1]/a.replay"), "ok"),
        (Path("[1]/b.replay"), "ok"),
        (tmp_path / "[1]/a.replay", "ok"),
        (Path("none*"), "unreadable"),
    ]


@pytest.mark.parametrize("parse", [shell.path, cli._path])
def test_a_folder_that_was_really_named_with_a_tilde_is_still_used(tmp_path, monkeypatch, parse):
    monkeypatch.chdir(tmp_path)
    assert parse("~/club") == Path.home() / "club"
    assert parse("~club") == Path("~club")
    Path("~").mkdir()
    assert parse("~/club") == Path("~/club")


# Closing the terminal


@pytest.mark.skipif(sys.platform == "win32", reason="it has no SIGHUP")
def test_closing_the_terminal_stops_the_server_cleanly_unless_nohup_ran_it(tmp_path):
    before = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    try:
        with terminal.stopping_when_closed():
            assert signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        signal.signal(signal.SIGHUP, signal.SIG_DFL)
        server = Server(tmp_path)
    finally:
        signal.signal(signal.SIGHUP, before)
    server.process.send_signal(signal.SIGHUP)
    assert server.process.wait(PATIENCE) == 0
    assert server.log.read_text().endswith("stopped\n")


def test_windows_is_kept_waiting_until_the_server_has_stopped(monkeypatch):
    raised, order = threading.Event(), []
    monkeypatch.setattr(signal, "raise_signal", lambda number: raised.set())
    monkeypatch.setattr(terminal, "_CLOSE_SECONDS", PATIENCE)
    with terminal.stopping_when_closed():
        assert not terminal._on_console_event(0) and not raised.is_set()  # Ctrl-C is Python's.
        windows = threading.Thread(target=lambda: order.append(terminal._on_console_event(2)))
        windows.start()
        assert raised.wait(PATIENCE)
        windows.join(0.05)
        order.append("stopped")
    windows.join()
    assert order == ["stopped", True]


# Files


@pytest.mark.parametrize("times", [3, 99])
def test_a_rename_waits_a_while_for_a_virus_scanner(tmp_path, monkeypatch, times):
    on_windows(monkeypatch, folders)
    on_windows(monkeypatch, atomic_file)
    for write in (
        lambda: folders.write_atomically(tmp_path / "settings.toml", b"new"),
        lambda: ReplayFiles(tmp_path).finish(MATCH, b"whole"),
        lambda: database_file.create(tmp_path / "server.db", "id"),
    ):
        with monkeypatch.context() as scanner:
            held_open(scanner, "replace", times)
            with nullcontext() if times == 3 else pytest.raises(PermissionError):
                write()
    written = {"settings.toml", f"{MATCH}.replay", "server.db"} if times == 3 else set()
    assert {path.name for path in tmp_path.iterdir()} == written


def test_a_replay_is_saved_although_a_backup_has_its_parts_open(tmp_path, monkeypatch):
    with open_folder(tmp_path) as folder:
        folder.replays.append(MATCH, b"part")
        held_open(monkeypatch, "unlink", 1)
        path = folder.replays.finish(MATCH, b"whole")
        assert len(list(path.parent.iterdir())) == 2
        while folder.index.step():
            pass
        assert list(path.parent.iterdir()) == [path]


def test_a_database_on_a_network_share_can_be_opened(tmp_path):
    share, drive = PureWindowsPath(r"\\school\a b\x.db"), PureWindowsPath(r"C:\#1\x.db")
    assert database_file.uri_of(share) == "file:////school/a%20b/x.db"
    assert database_file.uri_of(drive) == "file:///C:/%231/x.db"
    database_file.create(file := tmp_path / "Zoë 100%#.db", "id")
    two_slashes = PureWindowsPath(f"/{file}")  # It is a share's name there, and this file's here.
    with closing(sqlite3.connect(database_file.uri_of(two_slashes), uri=True)) as db:
        assert db.execute("SELECT id FROM server").fetchall() == [("id",)]


def test_a_key_gets_an_access_list_of_its_own_while_it_is_still_empty(tmp_path, monkeypatch):
    on_windows(monkeypatch, private_file)
    system, set_on = Mock(), []
    system.SetFileSecurityW = lambda name, *_: set_on.append((name, Path(name).read_bytes()))
    monkeypatch.setattr(ctypes, "WinDLL", lambda name: system, raising=False)
    key = read_or_make_key(path := tmp_path / "admin.key")
    assert set_on == [(str(path), b"")] and path.read_text() == key


@pytest.mark.parametrize(("port", "advice"), [(80, "above 1023"), (7420, "reserved port 7420")])
def test_a_port_that_is_forbidden_gets_advice_that_fits(monkeypatch, port, advice):
    monkeypatch.setattr(socket, "create_server", Mock(side_effect=OSError(errno.EACCES, "no")))
    with pytest.raises(ListenError, match=advice):
        listen("127.0.0.1", port)
