"""Stepping, seeking, and what is noted on the way."""

import gzip
import random
from itertools import pairwise
from pathlib import Path

import pytest
from msgspec.structs import replace

import tetris_core.replay
from tests.core.mutations import mutations
from tests.core.positions import play
from tests.core.replay.samples import SETUPS, sample, scripted
from tetris_core import Game
from tetris_core.engine.setup import Setup
from tetris_core.replay import Playback, Replay, ReplayError, verify
from tetris_core.replay.recording import compress
from tetris_core.replay.seek_index import SeekIndex
from tetris_core.replay.statistics import statistics


def indexed(file):
    seek_index = SeekIndex(Replay.from_bytes(file))
    seek_index.complete()
    return seek_index


def test_the_public_names():
    names = ["Playback", "Replay", "ReplayError", "Verdict", "read", "verify"]
    assert tetris_core.replay.__all__ == names
    assert all(callable(getattr(tetris_core.replay, name)) for name in names)


@pytest.mark.parametrize("kind", SETUPS)
def test_stepping_goes_through_the_states_of_the_live_match(kind):
    playback = Playback(sample(kind).replay)
    assert [playback.views() for _ in playback.steps()] == sample(kind).views


def test_the_manuals_example_runs(tmp_path, monkeypatch, capsys):
    manual = (Path(__file__).parents[3] / "docs" / "replays.md").read_text(encoding="utf-8")
    (tmp_path / "game.replay").write_bytes(sample("duel").file)
    monkeypatch.chdir(tmp_path)
    exec(manual.partition("```python")[2].partition("```")[0])
    lines = capsys.readouterr().out.splitlines()
    first = sample("duel").views[60][0]
    assert (lines[0], lines[2]) == ("ok", f"60 {first.status.score} {first.well.height}")


def test_long_steps_end_on_the_last_tick():
    replay = Replay.from_bytes(scripted("left 130"))
    assert list(Playback(replay).steps(60)) == [0, 60, 120, 130]
    with pytest.raises(ValueError, match="at least one tick"):
        next(Playback(replay).steps(0))


@pytest.mark.parametrize("kind", SETUPS)
def test_any_order_of_seeks_gives_the_states_of_the_live_match(kind):
    views, seek_index = sample(kind).views, SeekIndex(sample(kind).replay)
    last = len(views) - 1
    for tick in [*random.Random(1).sample(range(last), 60), 0, 119, 120, 121, 600, last]:
        playback = seek_index.at(tick)
        assert playback.views() == views[tick]
        playback.run_to(tick + 130)  # Playing on is exact too, and spoils no later seek.
        assert playback.views() == views[min(last, tick + 130)]
    assert (seek_index.at(-5).views(), seek_index.at(10**9).views()) == (views[0], views[-1])
    assert seek_index.verdict.status == "ok"


def test_an_index_goes_no_further_than_it_is_asked_to():
    seek_index = SeekIndex(sample("duel").replay)
    seek_index.at(130)
    assert (seek_index.reached, seek_index.verdict) == (240, None)


@pytest.mark.parametrize("kind", SETUPS)
def test_every_lock_and_every_batch_of_garbage_is_noted_on_its_tick(kind):
    for seat, history in enumerate(indexed(sample(kind).file).histories):
        statuses = [views[seat].status for views in sample(kind).views]
        locks = [
            (tick, after.last_lock)
            for tick, (before, after) in enumerate(pairwise(statuses), 1)
            if after.pieces > before.pieces
        ]
        batches = [
            (tick, rows)
            for tick, status in enumerate(statuses)
            for rows, ready_at in status.garbage
            if ready_at == tick + SETUPS[kind].rule_set.garbage.delay
        ]
        assert [(it.tick, it.lock) for it in history.placements] == locks
        assert [(it.tick, it.rows) for it in history.arrivals] == batches


def test_the_samples_hold_what_the_tests_rely_on():
    solo, duel, teams = (indexed(sample(kind).file) for kind in ("solo", "duel", "teams"))
    for seek_index in (solo, duel):
        assert {it.lock.by_itself for it in seek_index.histories[0].placements} == {False, True}
    assert duel.histories[1].arrivals and teams.histories[1].arrivals
    assert [history.knocked_out is not None for history in teams.histories] == [0, 0, 0, 1]


def test_statistics_of_a_game_worked_out_from_the_rules():
    # Two wasted presses for the first piece and none for the second, in two seconds.
    file = scripted("left right drop 60 left drop 60", Setup.newest("modern"))
    (player,) = statistics(indexed(file))
    assert (player.name, player.outcome, player.ticks, player.pieces) == ("Ada", "stopped", 120, 2)
    assert (player.pps, player.apm, player.kpp) == (1.0, 0.0, 2.5)
    assert (player.finesse, player.finesse_faults) == (0.5, 2)


@pytest.mark.parametrize("kind", SETUPS)
def test_clears_add_up_to_the_rows(kind):
    rows = {"single": 1, "double": 2, "triple": 3, "quad": 4}
    for player in statistics(indexed(sample(kind).file)):
        counted = [n * rows.get(name.split("_")[-1], 0) for name, n in player.clears.items()]
        assert sum(counted) == player.lines


def test_spins_all_clears_and_combos_are_counted_by_kind():
    four = play(Game("modern", board=["XXXXXXXXX."] * 4, queue="I"), "cw right_wall drop").last_lock
    locks = [
        four,
        replace(four, kind="T", perfect=False, cleared=(18, 19), spin="full", combo=1),
        replace(four, kind="T", perfect=False, cleared=(19,), spin="mini", combo=2),
        replace(four, kind="T", perfect=False, cleared=(), spin="full"),
    ]
    seek_index = indexed(scripted("drop"))
    placements = seek_index.histories[0].placements
    placements[:] = [placements[0]._replace(lock=lock) for lock in locks]
    player = statistics(seek_index)[0]
    made = {kind for kind, count in player.clears.items() if count == 1}
    assert made == {"quad", "all_clear", "t_spin_double", "t_spin_mini_single", "t_spin"}
    assert (sum(player.clears.values()), player.longest_combo) == (5, 2)


def test_a_seat_that_went_out_has_its_rates_over_its_own_time():
    seek_index = indexed(sample("teams").file)
    players, standings = statistics(seek_index), seek_index.replay.trailer.result.standings
    assert [player.team for player in players] == [0, 1, 0, 1]
    assert [(it.place, it.ticks) for it in players] == [(None, it.ticks) for it in standings]
    assert players[3].ticks < players[0].ticks
    assert players[3].pps == players[3].pieces * 60 / players[3].ticks


def test_a_cut_off_file_can_be_studied_up_to_the_cut():
    file, views = sample("duel")
    seek_index = indexed(file[: len(file) * 3 // 4])
    assert seek_index.verdict.status == "incomplete"
    assert 0 < seek_index.ticks < len(views) - 1
    assert seek_index.at(seek_index.ticks - 1).views() == views[seek_index.ticks - 1]
    assert [player.place for player in statistics(seek_index)] == [None, None]


def test_an_index_of_a_mutated_replay_agrees_with_verifying_it():
    statuses = set()
    for stream in mutations(gzip.decompress(sample("teams").file), 120):
        try:
            replay = Replay.from_bytes(compress(stream))
        except ReplayError:
            continue
        seek_index, expected = SeekIndex(replay), verify(replay)
        assert len(statistics(seek_index)) == 4
        assert (seek_index.verdict.status, seek_index.verdict.reason) == (
            expected.status,
            expected.reason,
        )
        assert seek_index.at(replay.ticks).match.result == expected.match.result
        statuses.add(expected.status)
    assert "mismatch" in statuses


@pytest.mark.parametrize(
    ("rows", "spin", "perfect", "is_big"),
    [
        (4, "none", False, True),
        (1, "mini", False, True),
        (2, "none", True, True),
        (3, "none", False, False),
        (0, "full", False, False),
    ],
)
def test_what_a_timeline_marks_as_a_big_clear(rows, spin, perfect, is_big):
    seek_index = SeekIndex(sample("solo").replay)
    seek_index.complete()
    piece = seek_index.histories[0].placements[0]
    lock = replace(piece.lock, cleared=tuple(range(rows)), spin=spin, perfect=perfect)
    assert piece._replace(lock=lock).is_big_clear is is_big
