"""Replay files on their way to and from the disk."""

import gzip
import os
import random
import sys

import pytest

from tetris_core.engine.setup import Setup
from tetris_core.protocol.limits import REPLAY_CHUNK
from tetris_core.replay.recording import Recording
from tetris_core.replay.records import Header, Participant
from tetris_server.storage.replays.replay_files import ReplayFiles

MATCH = "20300102-030405-classic-0123abcd"


def test_a_long_replay_comes_back_whole_a_chunk_at_a_time(tmp_path):
    replays = ReplayFiles(tmp_path)
    replays.finish(MATCH, random.Random(1).randbytes(2 * REPLAY_CHUNK))
    chunks = [replays.read(MATCH, n * REPLAY_CHUNK).data for n in range(4)]
    assert [len(chunk) for chunk in chunks[:2]] == [REPLAY_CHUNK] * 2 and chunks[3] == b""
    assert b"".join(chunks) == (tmp_path / f"{MATCH}.replay").read_bytes()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot sync a folder")
def test_a_replay_is_synced_before_its_rename_and_the_folder_before_the_parts_go(
    tmp_path, monkeypatch
):
    replays, seen = ReplayFiles(tmp_path), []
    replays.append(MATCH, b"part")

    def sync(descriptor):
        is_folder = os.path.samestat(os.fstat(descriptor), tmp_path.stat())
        seen.append((is_folder, {path.suffix for path in tmp_path.iterdir()}))

    monkeypatch.setattr(os, "fsync", sync)
    replays.finish(MATCH, b"whole")
    assert seen == [(False, {".part", ".tmp"}), (True, {".part", ".replay"})]


def test_rubbish_after_a_power_failure_costs_only_itself(tmp_path):
    replays = ReplayFiles(tmp_path)
    recording = Recording(Header.of(Setup.newest("classic"), 1, (Participant("Ada"),), ""))
    for tick in (100, 200):
        recording.advance_to(tick)
        replays.append(MATCH, recording.drain())
    with (tmp_path / f"{MATCH}.replay.part").open("ab") as file:
        file.write(b"left over from another file")
    replays.repack(MATCH)
    assert gzip.decompress((tmp_path / f"{MATCH}.replay").read_bytes()) == recording.stream()
