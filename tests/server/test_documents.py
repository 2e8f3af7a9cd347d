"""Documents on the disk: their order with results, a faulty disk, backups and a real kill."""

import signal
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import pytest
import trio

from tests.server.results import versus
from tetris_server.storage.database.database import Database
from tetris_server.storage.folder import open_folder
from tetris_server.storage.maintenance import back_up
from tetris_server.storage.startup import read_startup_state
from tetris_server.storage.worker import StorageWorker

KILLED_AT_A_RESULT = """
import os, pathlib, signal, sys, trio
from tests.server.results import versus
from tetris_server.storage.folder import open_folder
from tetris_server.storage.worker import StorageWorker

async def main(folder):
    worker = StorageWorker(folder)
    worker.save_document("room/closed", b"0")
    await worker.catch_up()
    worker.save_document("room/closed", None)
    worker.save_document("room/club", b"1")
    worker.finish(versus("Ada", "Bob"), b"", lambda stored: os.kill(os.getpid(), signal.SIGKILL))
    await trio.sleep_forever()

with open_folder(pathlib.Path(sys.argv[1])) as folder:
    trio.run(main, folder)
"""


def documents_in(path):
    with open_folder(path) as folder:
        return read_startup_state(folder, None).documents


@pytest.mark.skipif(sys.platform == "win32", reason="it needs SIGKILL")
def test_a_score_survives_a_kill_as_its_result_is_announced_and_is_in_a_backup(tmp_path, request):
    call = [sys.executable, "-c", KILLED_AT_A_RESULT, tmp_path / "club"]
    done = subprocess.run(call, cwd=request.config.rootpath, timeout=120)
    assert done.returncode == -signal.SIGKILL
    back_up(tmp_path / "club", tmp_path / "copy")
    assert documents_in(tmp_path / "club") == documents_in(tmp_path / "copy") == {"room/club": b"1"}


async def test_a_slow_disk_gets_only_the_last_of_a_run_of_saves(tmp_path, monkeypatch):
    written, began, go_on = [], threading.Event(), threading.Event()

    def slowly(database, documents):
        began.set()
        go_on.wait(30)
        written.append(dict(documents))

    monkeypatch.setattr(Database, "save_documents", slowly)
    with open_folder(tmp_path) as folder, closing(StorageWorker(folder)) as worker:
        for number in range(50):
            worker.save_document("key", b"%d" % number)
            await trio.to_thread.run_sync(began.wait, 30)
        go_on.set()
        while len(written) < 2:
            await trio.sleep(0.01)
    assert written == [{"key": b"0"}, {"key": b"49"}]


async def test_what_the_disk_refused_is_written_later_with_its_result(tmp_path, monkeypatch):
    def refuse(*arguments):
        raise sqlite3.OperationalError("disk I/O error")

    match = versus("Ada", "Bob")
    with open_folder(tmp_path) as folder, closing(StorageWorker(folder)) as worker:
        monkeypatch.setattr(Database, "_change_documents", refuse)
        worker.save_document("early", b"1")
        await worker.catch_up()
        worker.save_document("score", b"2")
        worker.finish(match, b"", lambda stored: None)
        await worker.catch_up()
        assert worker.problem and not folder.database.has(match.id)
        monkeypatch.undo()
        await worker.maintain()
        assert not worker.problem and folder.database.has(match.id)
        worker.save_document("at the close", b"3")
    assert documents_in(tmp_path) == {"early": b"1", "score": b"2", "at the close": b"3"}
