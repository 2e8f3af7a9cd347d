"""A replay under other names is judged as the original is."""

import gzip
from pathlib import Path

import pytest

from tests.core.replay.samples import SETUPS, file_of, new_recording, sample, scripted
from tetris_core.replay import Replay, ReplayError, verify
from tetris_core.replay.recording import compress
from tetris_core.replay.records import Keystroke, Stopped
from tetris_core.replay.renaming import names_in, renamed

OTHERS = ("Mia 🩷", "A much longer name than it", "C", "D")
SCRIPT = "drop 700 1:left 1:drop 600 cw 30"
FIRST_RELEASE = Path(__file__).parents[2] / "released" / "5847268"


def verdict(file):
    found = verify(Replay.from_bytes(file))
    return found.status, found.reason


@pytest.mark.parametrize("kind", ["solo", "teams", "custom"])
def test_it_verifies_and_the_old_names_give_the_old_file_back(kind):
    file, seats = sample(kind).file, SETUPS[kind].seats
    other = renamed(file, OTHERS[:seats])
    assert (verdict(other), names_in(other)) == (("ok", ""), OTHERS[:seats])
    assert b"Ada" in gzip.decompress(file) and b"Ada" not in gzip.decompress(other)
    assert renamed(other, names_in(file)) == file


def test_it_is_the_file_that_those_players_would_have_made():
    assert renamed(scripted(SCRIPT), OTHERS[:2]) == scripted(SCRIPT, names=OTHERS)


def test_the_first_format_stays_the_first():
    file = min(FIRST_RELEASE.rglob("*.replay"), key=lambda it: it.stat().st_size).read_bytes()
    other = renamed(file, OTHERS[: len(names_in(file))])
    assert (verdict(other), Replay.from_bytes(other).header.version) == (verdict(file), 1)


def test_a_file_that_is_cut_anywhere_stays_cut_there():
    file = scripted(SCRIPT)
    stream = gzip.decompress(file)
    cuts = [file[:-3], *(compress(stream[:-cut]) for cut in (1, 150, 200))]
    for cut in cuts:
        assert verdict(cut)[0] == "incomplete"
        assert verdict(renamed(cut, OTHERS[:2])) == verdict(cut)


def test_a_wrong_digest_stays_the_first_that_differs():
    file = scripted(SCRIPT)
    for checkpoint in Replay.from_bytes(file).checkpoints:
        forged = compress(gzip.decompress(file).replace(checkpoint.digest, bytes(8)))
        assert verdict(forged)[0] == "mismatch"
        assert verdict(renamed(forged, OTHERS[:2])) == verdict(forged)


def test_a_file_whose_names_were_edited_does_not_verify_with_the_true_ones_either():
    forged = compress(gzip.decompress(scripted(SCRIPT)).replace(b"Ada", b"Eve"))
    assert verdict(renamed(forged, ["Ada", "Bo"]))[0] == "mismatch"


def test_what_is_no_replay_has_no_names():
    for file in (b"", b"a file", compress(b"\x01"), compress(b"\x81\xa7players\x91\x01")):
        assert names_in(file) is None
        with pytest.raises(ReplayError):
            renamed(file, [])


@pytest.mark.parametrize("at", [0, 5, 600, 1250, 1300])
def test_a_recording_can_be_renamed_at_any_moment(at):
    def play(names, new_names):
        recording = new_recording(SETUPS["duel"], names)
        for tick in (0, 5, 600, 1250, 1300):
            recording.advance_to(tick)
            recording.act(tick % 2, Stopped() if tick == 1300 else Keystroke("left"))
            if tick == at and new_names:
                recording.drain()
                recording.rename(new_names)
                assert recording.drain() == recording.stream()
        return file_of(recording)

    assert play(("Ada", "Bo"), OTHERS[:2]) == play(OTHERS, None)
