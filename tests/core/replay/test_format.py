"""The bytes of a replay, written out from docs/replay-format.md."""

import gzip
import os
import subprocess
import sys
from hashlib import blake2b
from pathlib import Path

import msgpack
import pytest

from tests.core.positions import ALL_RULES, play
from tests.core.scripted_matches import last_digest, new_recording, versus
from tetris_core import Game, Match
from tetris_core.engine.setup import Setup
from tetris_core.replay import Replay
from tetris_core.replay.digest import state_bytes
from tetris_core.replay.recording import Recording, compress
from tetris_core.replay.records import (
    Discarded,
    Forfeited,
    Header,
    Keystroke,
    Participant,
    Paused,
    Resumed,
    Speed,
    Stopped,
)

HEADER = (
    b"\x86"  # a map of six
    b"\xa6format\xadtetris-replay"
    b"\xa7version\x02"
    b"\xa5setup\x85"
    b"\xa5rules\xa7classic\xadrules_version\x01\xa4mode\xa3zen\xa5speed\x01\xa5seats\x01"
    b"\xa4seed\xc4\x10\x00\x01\x02\x03\x04\x05\x06\x07\x08\x09\x0a\x0b\x0c\x0d\x0e\x0f"
    b"\xa7players\x91\x81\xa4name\xa3Ada"
    b"\xa4date\xb42025-01-02T03:04:05Z"
)

# These change only if a released rule set plays differently, or the digest's byte form does.
# Either would turn players' replays into mismatches: add a version instead of updating them.
PINNED = {
    "classic": "95d9ddc207816aff",
    "bricks": "0f01a90cef24ad36",
    "centered": "0c11ebbbf31ff564",
    "modern": "33ebca0fedbdf8e5",
    "league": "8ed1754e9688cc2f",
}


def digest(data):
    return blake2b(data, digest_size=8).digest()


def test_a_whole_file():
    recording = new_recording(mode="zen")
    recording.advance_to(5)
    recording.act(0, Keystroke("left"))
    recording.act(0, Keystroke("left", repeat=True))
    recording.act(0, Discarded("drop"))
    recording.advance_to(600)
    at_600 = state_bytes(recording.match, 2)
    for action in (Speed(4), Paused(), Resumed(), Forfeited("restarted")):
        recording.act(0, action)
    recording.advance_to(999)

    early = (
        b"\x05"  # 5 ticks pass
        b"\xff"  # -1: left
        b"\xef"  # -17: left, as a repeat
        b"\x92\xa9discarded\xa4drop"
        b"\xcd\x02\x53"  # 595 ticks pass
    )
    late = (
        b"\x92\xa5speed\x04"
        b"\x91\xa6paused"
        b"\x91\xa7resumed"
        b"\x92\xa9forfeited\xa9restarted"
        b"\x01"  # the tick of the forfeit ends
    )
    trailer = (
        b"\x82\xa6result\x83"
        b"\xa5ticks\xcd\x02\x59"  # 601
        b"\xa7winners\x90"
        b"\xa9standings\x91\x86"
        b"\xa5place\x01\xa7outcome\xa9restarted\xa5score\x00\xa5lines\x00\xa6pieces\x00"
        b"\xa5ticks\xcd\x02\x59"
        b"\xa6digest\xc4\x08"
    )
    checkpoint = digest(digest(HEADER) + early + at_600)
    last = digest(checkpoint + late + state_bytes(recording.match, 2))
    expected = HEADER + early + b"\xc4\x08" + checkpoint + late + trailer + last
    assert gzip.decompress(compress(recording.stream())) == expected


def test_key_codes():
    keys = "left right down left_wall right_wall floor cw ccw flip hold drop"
    for number, key in enumerate(keys.split(), 1):
        assert (Keystroke(key).code, Keystroke(key, repeat=True).code) == (-number, -number - 16)


def test_a_seat_is_named_only_when_it_changes():
    recording = new_recording(seats=2)
    recording.drain()
    for seat in (0, 1, 1, 0):
        recording.act(seat, Keystroke("right"))
    recording.act(0, Stopped())
    assert recording.drain().startswith(
        b"\xfe\x92\xa4seat\x01\xfe\xfe\x92\xa4seat\x00\xfe\x91\xa7stopped\x82\xa6result"
    )


def state_of(game, version=1):
    match = Match(game.rules.name, seats=1)
    match.seats[0].game, match.tick = game, game.tick
    return state_bytes(match, version)


def test_the_byte_form_of_a_classic_state():
    game = play(Game("classic", board=["XXXX.XXXXX"], queue="OT"), "down 10")
    game.receive(2, hole=7)
    assert state_of(game) == (
        b"\x92\x0a"  # tick 10, and one seat
        b"\x9d"  # of 13 fields
        b"\x91\xaaXXXX.XXXXX"  # the well
        b"\x94\xa1O\x00"  # the piece and its rotation
        b"\x94\x92\x01\x04\x92\x01\x05\x92\x02\x04\x92\x02\x05"  # its cells
        b"\xcc\xc8"  # it has gained 200 of a row's 1,200
        b"\xa1T\xc0\xc2"  # the preview; nothing held; hold not used
        b"\x01\x00\x00\x01"  # score, rows, pieces, speed slider
        b"\x00\xc2"  # no combo, no back-to-back
        b"\x91\x93\x02\x07\x28"  # 2 rows open in column 7 are ready on tick 40
        b"\xc0"  # not over
    )


def test_the_byte_form_of_a_modern_state():
    game = play(Game("modern", queue="TOIJLSZ"), "hold floor left cw 3")
    piece = ["O", 1, [[18, 3], [18, 4], [19, 3], [19, 4]], 3 * 20_000, 1, 19, 3, 2, True]
    seat = [[], piece, "IJLSZ", "T", True, 19, 0, 0, 1, 0, False, [], None]
    assert state_of(game) == msgpack.packb([3, seat])
    game.end("left")
    assert state_of(game) == msgpack.packb([3, [[], None, *seat[2:-1], "left"]])


def test_version_2_adds_the_streak_and_the_rows_sent_to_a_state():
    game = play(Game("league", board=[".LLLLLLLLL"] * 4, queue="I"), "cw left_wall drop")
    game.end("left")
    seat = [[], None, game.previews, None, False, game.score, 4, 1, 1, 1, True, [], "left", 1, 9]
    assert state_of(game, 2) == msgpack.packb([0, seat])


@pytest.mark.parametrize(
    "setup",
    [
        Setup.newest("modern", "sprint", options={"hold": True}),
        Setup.newest("modern", "sprint20"),
        Setup.newest("classic", options={"garbage_cap": 2}),
        Setup.newest("league"),
    ],
)
def test_an_ordinary_file_has_version_2_and_only_the_options_that_differ(setup):
    stream = Recording(Header.of(setup, 0, (Participant("Ada"),), "")).stream()
    header = msgpack.unpackb(stream)
    assert (header["version"], "options" in header["setup"]) == (2, bool(setup.options))
    assert Replay.from_bytes(compress(stream)).header.setup == setup


@pytest.mark.parametrize("rules", ALL_RULES)
def test_a_scripted_match_keeps_its_digest(rules):
    match = versus(rules).match
    assert match.tick > 1200
    assert all(game.lines for game in match.games)
    assert any(seat.attacks_received for seat in match.seats)
    assert last_digest(rules) == PINNED[rules]


@pytest.mark.slow
@pytest.mark.parametrize("hash_seed", ["0", "1", "4242"])
def test_the_digest_is_the_same_under_any_hash_seed(hash_seed):
    printed = subprocess.check_output(
        [sys.executable, "-B", "-m", "tests.core.scripted_matches"],
        cwd=Path(__file__).parents[3],
        env={**os.environ, "PYTHONHASHSEED": hash_seed},
        text=True,
    )
    assert printed.split() == [PINNED[rules] for rules in ALL_RULES]
