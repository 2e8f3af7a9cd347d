"""Files that are cut off, damaged, too large, or not replays at all."""

import gzip
import io
import pickle
from collections import Counter
from pathlib import Path

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.core.mutations import msgpack_values, mutations, quick, with_one_odd_value
from tests.core.scripted_matches import new_recording, versus
from tetris_core.replay import reader
from tetris_core.replay.reader import Replay, ReplayError, read, unpack
from tetris_core.replay.recording import compress
from tetris_core.replay.records import Discarded, Forfeited, Keystroke, Speed
from tetris_core.replay.verify import verify


def short_match(rules="modern", **terms):
    """The parts of a stream, as they would be saved while it is played."""
    recording = new_recording(rules, seats=2, **terms)
    parts = [recording.drain()]
    actions = [Keystroke("cw"), Keystroke("drop"), Speed(2), Discarded("cw"), Forfeited("left")]
    for number, action in enumerate(actions):
        recording.act(number % 2, action)
        recording.advance_to(recording.match.tick + 160)
        parts.append(recording.drain())
    return parts


FOLDER = Path(__file__).parents[3] / "replays" / "regression"
PARTS = short_match()
STREAM = b"".join(PARTS)
HEADER, *RECORDS, TRAILER = msgpack.Unpacker(io.BytesIO(STREAM))


def file_of(*values):
    return compress(b"".join(map(msgpack.packb, values)))


def status(file):
    """Anything but a ReplayError, or one that is unsafe to print, fails the test."""
    try:
        return verify(Replay.from_bytes(file)).status
    except ReplayError as error:
        assert str(error).isprintable()
        return "unreadable"


def test_a_file_on_disk(tmp_path):
    path = tmp_path / "match.replay"
    with gzip.open(path, "wb") as packed:  # With a name and a time in its gzip header.
        packed.write(STREAM)
    with path.open("rb") as file:
        assert verify(read(file)).status == "ok"


@pytest.mark.parametrize("parts", [[STREAM], PARTS], ids=["packed", "in-members"])
def test_a_file_cut_at_any_byte_plays_up_to_the_cut(parts):
    file = b"".join(map(compress, parts))
    whole, ticks = Replay.from_bytes(file), []
    for size in range(len(file)):
        try:
            replay = Replay.from_bytes(file[:size])
        except ReplayError:
            assert not ticks, size  # Only a cut inside the header is unreadable.
            continue
        assert list(replay.entries) == list(whole.entries)[: len(replay.entries)]
        verdict = verify(replay)
        assert (verdict.status, verdict.match.tick) == ("incomplete", replay.ticks)
        ticks.append(replay.ticks)
    assert ticks == sorted(ticks)
    assert set(ticks) == {0, 160, 320, 480, 600, 640, 641}


def test_a_stream_cut_inside_a_value_is_incomplete():
    sizes = range(len(PARTS[0]), len(STREAM))
    assert {status(compress(STREAM[:size])) for size in sizes} == {"incomplete"}


def test_many_members_and_padding_read_as_one_stream():
    stream = versus("classic").stream()
    file = b"".join(compress(stream[at : at + 1]) for at in range(len(stream)))
    assert unpack(io.BytesIO(file + bytes(20_000))) == (stream, True)


@pytest.mark.parametrize("rubbish", [b"", bytes(4096), b"\xff" * 50], ids=["none", "zeros", "ones"])
def test_salvage_keeps_the_members_that_pass_their_check(rubbish):
    sound, torn = compress(PARTS[0]) + compress(PARTS[1]), compress(b"".join(PARTS[2:]))
    for size in range(1, len(torn) - 4):
        file = io.BytesIO(sound + torn[:size] + rubbish)
        assert unpack(file, salvage=True) == (PARTS[0] + PARTS[1], False)


def test_salvage_of_a_single_cut_member_keeps_what_there_is():
    assert unpack(io.BytesIO(compress(STREAM)[:-8]), salvage=True) == (STREAM, False)


def with_setup(**changes):
    return {**HEADER, "setup": {**HEADER["setup"], **changes}}


UNREADABLE = {
    "empty": (b"", "empty"),
    "text": (b"hello, world", "not a Tetris replay"),
    "not compressed": (STREAM, "not a Tetris replay"),
    "empty gzip": (compress(b""), "not a Tetris replay"),
    "gzipped text": (compress(b"hello, world"), "not a Tetris replay"),
    "another format": (file_of({**HEADER, "format": "chess"}), "not a Tetris replay"),
    "cut in the header": (compress(STREAM)[:40], "cut off"),
    "newer format": (file_of({"format": "tetris-replay", "version": 4}), "upgrade"),
    "options in version 1": (
        file_of(with_setup(options={"messiness": 9}) | {"version": 1}),
        "needs format version 2",
    ),
    "unknown option": (file_of(with_setup(options={"fog": 9})), "unknown option"),
    "version 0": (file_of({**HEADER, "version": 0}), "header"),
    "newer rules": (file_of(with_setup(rules_version=99)), "newer release"),
    "unknown rules": (file_of(with_setup(rules="other")), "unknown rule set"),
    "too few players": (file_of(with_setup(seats=3)), "one player for each seat"),
    "short seed": (file_of({**HEADER, "seed": b"1"}), "seed"),
    "wrong checksum": (compress(STREAM)[:-8] + bytes(8), "damaged"),
    "rubbish after": (compress(STREAM) + b"rubbish", "damaged"),
    "not msgpack": (compress(PARTS[0] + b"\xc1"), "damaged"),
    "no ticks": (file_of(HEADER, 0), "damaged"),
    "over six hours": (file_of(HEADER, 6 * 60 * 3600, 1), "damaged"),
    "unknown key": (file_of(HEADER, 7, -12), "tick 7"),
    "unknown record": (file_of(HEADER, ["teleport"]), "damaged"),
    "speed too high": (file_of(HEADER, ["speed", 21]), "damaged"),
    "no such seat": (file_of(HEADER, ["seat", 2]), "seat that is not there"),
    "short digest": (file_of(HEADER, b"1234"), "damaged"),
    "huge array": (compress(PARTS[0] + b"\xdd\xff\xff\xff\xff"), "damaged"),
    "deep nesting": (compress(PARTS[0] + b"\x91" * 5000), "damaged"),
    "endless checkpoints": (file_of(HEADER, *[bytes(8)] * 2162), "more checkpoints"),
    "a record after the result": (compress(STREAM + b"\x01"), "after its result"),
    "half a record after the result": (compress(STREAM + b"\x92"), "after its result"),
}


@pytest.mark.parametrize("case", UNREADABLE)
def test_an_unreadable_file_says_why(case):
    file, reason = UNREADABLE[case]
    with pytest.raises(ReplayError, match=reason):
        Replay.from_bytes(file)


@pytest.mark.parametrize("salvage", [False, True])
def test_unpacking_stops_at_64_mib(salvage):
    mebibyte = compress(b"\xff" * 2**20)
    file = io.BytesIO(compress(PARTS[0]) + mebibyte * 1000)
    with pytest.raises(ReplayError, match="more than 64 MiB"):
        unpack(file, salvage=salvage)
    assert file.tell() < 100 * len(mebibyte)


@pytest.mark.parametrize("record", [b"\xff", b"\x01", b"\x92\xa4seat\x01", b"\x91\xa6paused"])
def test_there_is_a_limit_to_the_number_of_records(record, monkeypatch):
    monkeypatch.setattr(reader, "MAX_RECORDS", 500)
    assert status(compress(PARTS[0] + record * 500)) == "incomplete"
    with pytest.raises(ReplayError, match="more than 500 records"):
        Replay.from_bytes(compress(PARTS[0] + record * 501))


def test_a_damaged_file_is_ok_only_if_its_stream_is_intact():
    for file in mutations(compress(STREAM), 1000):
        assert status(file) != "ok" or unpack(io.BytesIO(file))[0] == STREAM


OPTIONS = {"previews": 2, "hold": False, "kicks": "srs", "time_limit": 60}
VERSION_1 = gzip.decompress((FOLDER / "classic-pause-forfeit.replay").read_bytes())
BOTH_VERSIONS = pytest.mark.parametrize(
    "sound", [VERSION_1, b"".join(short_match("league", options=OPTIONS))], ids=["1", "2"]
)


@BOTH_VERSIONS
def test_a_damaged_stream_is_never_ok(sound):
    damaged = [stream for stream in mutations(sound, 1500) if stream != sound]
    statuses = Counter(status(compress(stream)) for stream in damaged)
    assert set(statuses) == {"unreadable", "mismatch", "incomplete"}


@pytest.mark.slow
@BOTH_VERSIONS
def test_an_odd_value_anywhere_is_never_ok(sound):
    values = list(msgpack.Unpacker(io.BytesIO(sound)))
    assert values[0]["version"] == (1 if sound is VERSION_1 else 2)
    files = {file_of(*odd) for odd in with_one_odd_value(values) if isinstance(odd, list)}
    assert "ok" not in {status(file) for file in files - {file_of(*values)}}


@quick(150)
@given(noise=st.binary(max_size=40), values=st.lists(msgpack_values, max_size=4))
def test_fuzzed_files_raise_only_replay_error(noise, values):
    files = [noise, b"\x1f\x8b\x08" + noise, compress(noise), compress(PARTS[0] + noise)]
    for file in [*files, file_of(*values), file_of(HEADER, *values, TRAILER)]:
        assert status(file) != "ok"


def test_an_error_keeps_its_phrase_and_its_english_in_another_process():
    with pytest.raises(ReplayError) as raised:
        Replay.from_bytes(file_of(HEADER, 1200, "nonsense"))
    error = pickle.loads(pickle.dumps(raised.value))
    assert (type(error), error.phrase.code) == (ReplayError, "replay_bad_record")
    assert str(error) == "it is damaged: a record on tick 1200 makes no sense"
