"""Taking names out of logs, and out of replays that are not whole."""

import gzip
import logging

from tests.core.replay.samples import scripted
from tetris_core.protocol.limits import LOG_FILE
from tetris_core.replay import Replay, verify
from tetris_core.replay.recording import compress
from tetris_core.replay.renaming import names_in
from tetris_server.forgetting.logs import clean_logs
from tetris_server.log import AUDIT_FILE, logging_audit_to, logging_to
from tetris_server.players import audit
from tetris_server.players.mentions import Mentions
from tetris_server.storage.replays.anonymous_seats import anonymised

FILE = scripted("drop 700 1:drop 5")


def test_lines_that_are_still_on_their_way_are_cleaned_too(tmp_path):
    log = logging.getLogger("tetris_server.test")
    with logging_to(tmp_path / LOG_FILE), logging_audit_to(tmp_path):
        for name in ("Ada", "in", "Bob"):
            log.info("%s came from 192.0.2.1", name)
            audit.log.info("chat in 'Ada': %r: hello, Ada", name)
            audit.log.info("the organiser muted %r", name)
        clean_logs(tmp_path, Mentions(["Ada", "in"]))
        log.info("later")

    def lines(name):
        return [it.split(" ", 2)[2] for it in (tmp_path / name).read_text("utf-8").splitlines()]

    assert lines(LOG_FILE) == ["Bob came from 192.0.2.1", "later"]
    assert lines(AUDIT_FILE) == [
        "chat in 'Anonymous': 'Bob': hello, Anonymous",
        "the organiser muted 'Bob'",
    ]


def test_a_file_with_rubbish_at_its_end_keeps_its_game_and_is_not_called_whole():
    file = anonymised(FILE + b"rubbish", {0})
    assert names_in(file) == ("Player 1", "Bo")
    assert verify(Replay.from_bytes(file)).status == "incomplete"


def test_a_file_that_nothing_can_play_is_to_be_deleted():
    stream = gzip.decompress(FILE)
    assert anonymised(compress(stream + b"\x01"), {0}) == b""
    assert anonymised(compress(stream[: stream.index(b"Ada") + 3]), {0}) == b""
