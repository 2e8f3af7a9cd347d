"""The file of chat and of the organiser's actions."""

import logging
import sys
import threading
from datetime import datetime

import pytest

from testbed.commands import wait_until
from tetris_core.translation import Phrase
from tetris_server import log
from tetris_server.players.audit import AuditLog

AUDIT = AuditLog(datetime.now)


def test_it_has_chat_and_actions_a_line_each_and_nothing_else(tmp_path):
    file = tmp_path / log.AUDIT_FILE
    with log.logging_audit_to(tmp_path):
        logging.getLogger("tetris_server.serve").warning("stopped")
        AUDIT.chat("club", "Zoë", "你好")
        AUDIT.action(Phrase("done", "You muted 'Bob'\nand more"))
        wait_until(lambda: file.exists() and b"more" in file.read_bytes(), "the last line")
    lines = [line.split(" ", 2)[2] for line in file.read_text(encoding="utf-8").splitlines()]
    assert lines == ["chat in 'club': 'Zoë': 你好", "the organiser muted 'Bob'\ufffdand more"]


@pytest.mark.skipif(sys.platform == "win32", reason="it has no modes")
def test_it_is_bounded_and_only_its_owner_can_read_it(tmp_path, monkeypatch):
    monkeypatch.setattr(log, "MAX_AUDIT_BYTES", 500)
    (tmp_path / log.AUDIT_FILE).touch(0o644)
    writer = log._AuditFile(tmp_path / log.AUDIT_FILE)
    for number in range(107):
        writer.write(f"{number:9}\n")
        assert {path.stat().st_mode & 0o777 for path in tmp_path.iterdir()} == {0o600}
    assert [path.stat().st_size for path in sorted(tmp_path.iterdir())] == [70, 500]


def test_a_disk_that_hangs_holds_up_no_caller(tmp_path, monkeypatch):
    written, go_on = [], threading.Event()
    monkeypatch.setattr(log._AuditFile, "write", lambda *call: written.append(go_on.wait(30)))
    with log.logging_audit_to(tmp_path):
        AUDIT.action(Phrase("done", "You one"))
        AUDIT.action(Phrase("done", "You two"))
        assert not written
        go_on.set()
        wait_until(lambda: written == [True, True], "both lines")


def test_a_fault_is_reported_once_and_later_lines_are_written(tmp_path, caplog):
    writer = log._AuditFile(file := tmp_path / "gone" / log.AUDIT_FILE)
    writer.write("one\n")
    writer.write("two\n")
    file.parent.mkdir()
    writer.write("three\n")
    assert file.read_text() == "three\n" and caplog.text.count("cannot write") == 1


def test_the_log_of_a_windows_server_starts_again_at_its_cap(tmp_path, monkeypatch):
    monkeypatch.setattr(log, "MAX_LOG_BYTES", 300)
    file = tmp_path / "log"
    with log.logging_to(file):
        for number in range(25):
            logging.getLogger("tetris_server.serve").info("%9d", number)
        wait_until(lambda: file.exists() and " 24\n" in file.read_text(), "the last line")
    # A line is 30 bytes with its date, so the file has started again twice.
    assert [int(line[-9:]) for line in file.read_text().splitlines()] == [20, 21, 22, 23, 24]
