"""Frames that Python writes, read by the viewer's own modules in Node."""

import base64
import gzip
import hashlib
import json
import random

import msgspec
import pytest
from msgspec.structs import astuple

from tests.browser.node import ROOT, run_node
from tests.core.replay.samples import file_of, new_recording, sample, scripted
from tetris_client.ui.replays.playback_controls import SPEEDS
from tetris_core.engine.setup import Setup
from tetris_core.replay import Playback, Replay
from tetris_core.replay.frames import frames_of
from tetris_core.replay.seek_index import SeekIndex
from tetris_core.replay.statistics import statistics
from tetris_core.words.figures import HEADINGS, figure_rows
from tetris_core.words.replays import mode_text, names_of, result_text

FILES = sorted((ROOT / "replays" / "regression").glob("*.replay"))


def frames(replay, *arguments, **options):
    return frames_of(replay, names_of(replay.header), *arguments, **options)


def overview(gzipped):
    return json.loads(gzip.decompress(gzipped).partition(b"\n")[0])


def digest(views):
    boards = []
    for view in views:
        status = view.status
        fields = [astuple(it) if it and it is status.last_lock else it for it in astuple(status)]
        boards.append([view.well.stack, fields, view.counts, view.target])
    return hashlib.md5(msgspec.json.encode(boards)).hexdigest()[:8]


def digests_by_tick(replay):
    playback = Playback(replay)
    return {tick: digest(playback.views()) for tick in playback.steps()}


def read_all_in_node(jobs):
    data = [{"frames": base64.b64encode(it).decode(), "ticks": list(ticks)} for it, ticks in jobs]
    return run_node(ROOT / "tests" / "browser" / "replay-views.js", data)


def read_in_node(gzipped, ticks):
    return read_all_in_node([(gzipped, ticks)])[0]


def differing_ticks(answer, ticks, expected):
    return [t for t, found in zip(ticks, answer["digests"], strict=True) if found != expected[t]]


def rounded_alike(ours, theirs):
    """Python rounds a half to the even digit, and JavaScript rounds it up."""
    if ours == theirs:
        return True
    digits = [int(text.replace(".", "").rstrip("%")) for text in (ours, theirs)]
    return ("." in ours or "%" in ours) and digits[1] - digits[0] == 1 and digits[0] % 2 == 0


@pytest.mark.slow
def test_the_viewer_has_the_engines_views_on_every_tick_and_the_windows_words():
    replays = [Replay.from_bytes(path.read_bytes()) for path in FILES]
    expected = [digests_by_tick(replay) for replay in replays]
    ticks = [[*it, *random.Random(1).choices(list(it), k=20)] for it in expected]
    answers = read_all_in_node(zip(map(frames, replays), ticks, strict=True))
    differing = zip(FILES, map(differing_ticks, answers, ticks, expected), strict=True)
    assert len(answers) > 30
    assert {path.stem: wrong[:5] for path, wrong in differing if wrong} == {}
    for replay, answer in zip(replays, answers, strict=True):
        check_words(replay, answer)


def check_words(replay, answer):
    assert answer["mode"] == mode_text(replay.header.setup)
    result = answer["result"].replace("\u2068", "").replace("\u2069", "")
    assert result == result_text(replay.header, replay.trailer.result)
    players = statistics(SeekIndex(replay))
    rows = figure_rows(players, replay.header.setup)
    for player, shown in zip(players, answer["figures"], strict=True):
        figures = {HEADINGS[code](): row[player.seat] for code, row in rows.items()}
        assert list(shown) == list(figures)
        assert [it for it in figures if not rounded_alike(figures[it], shown[it])] == []


def test_a_climb_alone_ends_with_its_height_and_not_a_draw():
    recording = new_recording(Setup.newest("modern", "climb", options={"time_limit": 30}))
    recording.advance_to(1800)
    replay = Replay.from_bytes(file_of(recording))
    answer = read_in_node(frames(replay), [])
    assert answer["result"] == "0 m"
    check_words(replay, answer)


def test_the_comparison_sees_one_key_that_is_a_tick_late():
    early, late = (Replay.from_bytes(scripted(it)) for it in ("5 left 5", "6 left 4"))
    answer = read_in_node(frames(late), range(11))
    assert differing_ticks(answer, range(11), digests_by_tick(early)) == [5]


def test_a_large_replay_is_sampled_and_each_sample_is_exact():
    replay = sample("teams").replay
    gzipped = frames(replay, 33, 801, most=200)
    every, lines = overview(gzipped)["every"], gzip.decompress(gzipped).split(b"\n")
    assert every > 1
    assert sum(len(json.loads(block)) for block in lines[1:]) <= 200 + 2 * 4
    ticks = [*range(33, 801, every), 801]
    assert differing_ticks(read_in_node(gzipped, ticks), ticks, digests_by_tick(replay)) == []
    assert {tick for seat in overview(gzipped)["seats"] for tick in seat["locks"]} <= set(ticks)


def test_a_file_that_is_cut_off_has_frames_up_to_the_cut():
    stream = gzip.decompress(sample("duel").file)
    replay = Replay.from_bytes(gzip.compress(stream[: len(stream) // 2]))
    gzipped, expected = frames(replay), digests_by_tick(replay)
    assert (overview(gzipped)["status"], overview(gzipped)["last"]) == ("incomplete", replay.ticks)
    assert differing_ticks(read_in_node(gzipped, expected), expected, expected) == []


def test_the_playhead_steps_both_ways_and_stays_on_samples():
    script = """
    import assert from "node:assert/strict";
    import { Playhead, SPEEDS } from "./viewer/playhead.js";
    const seats = [{ locks: [14, 42] }, { locks: [22] }];
    const head = new Playhead({ first: 10, last: 51, every: 4, seats });
    const walk = (step, by, count) =>
      Array.from({ length: count }, () => (head[step](by), head.tick));
    assert.deepEqual(walk("stepPiece", 1, 5), [14, 22, 42, 51, 51]);
    assert.deepEqual(walk("stepTick", -1, 2), [50, 46]);
    assert.deepEqual(walk("stepTick", 1, 3), [50, 51, 51]);
    head.followNext(1);
    assert.deepEqual(walk("stepPiece", -1, 4), [42, 14, 10, 10]);
    head.toggle();
    head.advance(3600);
    assert.deepEqual([head.tick, head.playing], [22, true]);
    head.changeSpeed(1);
    head.advance(0.25);
    assert.deepEqual([head.tick, head.playing], [51, false]);
    head.toggle();
    assert.deepEqual([head.tick, head.playing], [10, true]);
    console.log(JSON.stringify(SPEEDS));
    """
    assert run_node(script) == list(SPEEDS)
