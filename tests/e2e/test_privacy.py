"""What another user of the machine can read: the server's folder, its backups and its logs."""

import os
import shutil
import sys
from contextlib import closing

import pytest

from testbed.commands import Server, run, wait_until
from tests.released.releases import SECOND
from tests.released.wire import PlainClient
from tetris_client.files import folders
from tetris_client.net.connector import Connector
from tetris_core.protocol.limits import LOG_FILE
from tetris_core.protocol.requests import Join, Say
from tetris_server.log import AUDIT_FILE

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it has no modes")


@pytest.fixture(autouse=True)
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def open_to_others(folder):
    return {path.name for path in folder.rglob("*") if path.stat().st_mode & 0o077}


def test_a_new_folder_and_its_backup_are_private_and_chat_is_only_in_the_audit_log(tmp_path):
    server = Server(tmp_path / "server")
    try:
        with PlainClient(server.port, "Ada", lambda _: "a" * 16) as ada:
            ada.ask("room", type="join", room="club")
            ada.ask("chat", type="say", text="my secret")
            ada.ask("start", type="solo", countdown=0)
            ada.ask("snapshot", type="press", key="drop")
            wait_until(lambda: any(server.folder.glob("replays/*.part")), "a live replay")
            assert open_to_others(server.folder) == {server.log.name}
    finally:
        server.stop()
    assert server.replays() and open_to_others(server.folder) == {server.log.name}
    assert "my secret" in (server.folder / AUDIT_FILE).read_text()
    assert "Ada" in server.log.read_text() and "my secret" not in server.log.read_text()
    run(tmp_path, "tetris-server", "--dir", server.folder, "--backup", tmp_path / "disk" / "copy")
    assert any(tmp_path.glob("disk/copy/replays/*")) and not open_to_others(tmp_path / "disk")


@pytest.mark.slow
def test_an_upgraded_folder_and_an_earlier_backup_become_private(tmp_path):
    folder, backup = tmp_path / "server", tmp_path / "backup"
    for copy in (folder, backup):
        shutil.copytree(SECOND.server_folder, copy)
        (copy / "tetris-server.service").touch()
        for path in (copy, *copy.rglob("*")):
            path.chmod(0o755 if path.is_dir() else 0o644)
    (backup / "tetris-server.address").unlink()
    server = Server(folder)
    try:
        assert (folder / "tetris-server.db-wal").exists()
        assert open_to_others(folder) == {"tetris-server.service", server.log.name}
    finally:
        server.stop()
    assert run(tmp_path, "tetris-server", "--dir", folder, "--backup", backup).returncode == 0
    assert open_to_others(backup) == {"tetris-server.service"}
    assert folder.stat().st_mode & 0o777 == 0o755


@pytest.mark.slow
def test_the_windows_own_server_keeps_chat_only_in_the_audit_log(tmp_path, monkeypatch):
    monkeypatch.setattr(folders, "data_folder", lambda: tmp_path / "data")
    folder = folders.data_folder()
    folder.mkdir()
    (folder / LOG_FILE).write_text("chat in 'club': 'Ada': an old secret\n")
    folders.make_data_private()
    with closing(Connector(folder, "Ada", "").connect(None)) as link:
        link.session.send(Join("club"))
        link.session.send(Say("my secret"))
        wait_until(lambda: (link.pump(), link.session.chat)[1], "the line")
    wait_until(lambda: "stopped" in (folder / LOG_FILE).read_text(), "the server to end")
    assert "secret" not in (folder / LOG_FILE).read_text()
    assert "my secret" in (folder / AUDIT_FILE).read_text()
    assert not open_to_others(tmp_path) - {"servers.lock"}
