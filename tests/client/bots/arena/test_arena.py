import json
import os
import signal
import subprocess
import sys
from itertools import permutations, product

import psutil
import pytest

from testbed.commands import PATIENCE, command, environment, is_running, run, wait_until
from tests.client.bots.sample_bots import python_bot
from tetris_client.bots.arena.arena import fixtures, in_order, series
from tetris_client.bots.arena.arena_match import ArenaMatch, play
from tetris_client.bots.arena.standings import Totals
from tetris_client.bots.runners.bot import Conditions
from tetris_client.bots.runners.spec import LevelSpec, PythonSpec, TbpSpec, parse_spec
from tetris_client.cli.arena import main
from tetris_client.cli.arena_report import label
from tetris_core.replay.reader import Replay
from tetris_core.replay.verify import verify


def match(first, second, **changes):
    specs = parse_spec(str(first)), parse_spec(str(second))
    return ArenaMatch(specs, **{"rules": "modern", "seed": 1} | changes)


@pytest.mark.parametrize("rules", ["classic", "modern"])
def test_a_match_repeats_and_its_replay_verifies(rules):
    report, again = play(match(1, 6, rules=rules)), play(match(1, 6, rules=rules))
    assert report.result.winners == (1,)
    assert (report.result, report.attack) == (again.result, again.attack)
    verdict = verify(Replay.from_bytes(report.replay))
    assert (verdict.status, verdict.match.result) == ("ok", report.result)


@pytest.mark.parametrize(("pps", "paces"), [(None, (0.5, 1.8)), (3, (3, 3))])
def test_each_bot_has_its_own_pace_unless_one_is_set(pps, paces):
    result = play(match(1, 6, pps=pps)).result
    for standing, pace in zip(result.standings, paces, strict=True):
        assert standing.pieces == pytest.approx(pace * result.ticks / 60, abs=3)


def test_two_of_one_level_do_not_mirror_each_other():
    assert play(match(1, 1)).result.winners


def test_a_forfeit_loses_the_match_and_is_in_the_replay(tmp_path):
    report = play(match(python_bot(tmp_path, "def choose(view):\n    return None\n"), 1))
    assert report.forfeits == {0: "returned rubbish, not a placement: None"}
    result = verify(Replay.from_bytes(report.replay)).match.result
    assert (result.winners, result.standings[0].outcome) == ((1,), "left")


def test_neighbouring_seeds_share_no_games():
    seeds = {each.seed for seed in (1, 2) for each in series(match(1, 1, seed=seed), 5)}
    assert len(seeds) == 10


@pytest.mark.parametrize(
    ("wins", "draws", "interval"),
    [([10, 0], 0, (0.7225, 1)), ([81, 182], 0, (0.2553, 0.3662)), ([4, 4], 2, (0.2366, 0.7634))],
)
def test_wilson_intervals(wins, draws, interval):
    assert Totals(sum(wins) + draws, wins[0], draws).interval == pytest.approx(interval, abs=1e-4)


def test_the_three_forms_of_a_bot():
    assert parse_spec("10") == LevelSpec(10)
    assert parse_spec("py:my.bots:greedy") == PythonSpec("my.bots", "greedy")
    assert parse_spec("tbp:'cold clear' -c a:b") == TbpSpec(("cold clear", "-c", "a:b"))


@pytest.mark.parametrize(
    "text", ["", "0", "11", "²", "hard", "py:bot", "py::f", "py:no-such.py:f", "tbp:", "tbp:'a"]
)
def test_anything_else_is_refused(text):
    with pytest.raises(ValueError, match=r"not a bot|no file|unclosed quote"):
        parse_spec(text)


def test_the_command_takes_options_and_its_replays_keep_them(tmp_path):
    options = ["--option", "time_limit=30", "--option", "hold=false"]
    done = run(
        tmp_path,
        "tetris-arena",
        3,
        4,
        "--rules",
        "league",
        *options,
        "--games",
        1,
        "--replays",
        tmp_path,
    )
    assert "league rules, Hold off, Time limit 0:30" in done.stdout
    (path,) = tmp_path.glob("*.replay")
    info = json.loads(run(tmp_path, "tetris-replay", "--info", "--json", path).stdout)
    assert (info["status"], info["ticks"]) == ("ok", 1800)
    assert info["options"] == {"hold": False, "time_limit": 30}
    assert "Hold off, Time limit 0:30" in run(tmp_path, "tetris-replay", "--info", path).stdout


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--option", "fog=1"], 'unknown option "fog": choose from previews'),
        (["--option", "previews"], "write previews=VALUE"),
        (["--option", "previews=-1"], 'previews is a whole number from 1 to 5, not "-1"'),
        (["--option", "hold=off", "--rules", "classic"], "for the modern and league rules"),
        (["3", "--sprt"], "--sprt decides a duel"),
        (["--margin", "50"], "--margin goes with --sprt"),
    ],
)
def test_the_command_explains_a_wrong_option(capsys, arguments, said):
    with pytest.raises(SystemExit) as stopped:
        main(["1", "2", *arguments])
    assert stopped.value.code == 2 and said in capsys.readouterr().err


def test_a_round_robin_gives_every_pair_the_same_seeds_from_both_seats():
    specs = tuple(map(LevelSpec, (1, 2, 1)))
    games = fixtures(ArenaMatch(specs, "modern", 5), 4)
    assert all(each.specs == (specs[a], specs[b]) for (a, b), each in games)
    seeds = {each.seed for _, each in games}
    played = sorted((bots, each.seed) for bots, each in games)
    assert len(seeds) == 2 and played == sorted(product(permutations(range(3), 2), seeds))
    assert len(fixtures(ArenaMatch(specs, "modern", 5), 3)) == 9


def test_results_can_be_put_in_order_as_they_come():
    results = in_order(iter([(1, "b"), (0, "a"), (3, "d"), (2, "c")]))
    assert list(results) == [(0, "a"), (1, "b"), (2, "c"), (3, "d")]


@pytest.mark.slow
def test_a_round_robin_ranks_its_bots_and_keeps_twins_apart(tmp_path):
    quitter = python_bot(tmp_path, "def choose(view):\n    return None\n")
    done = run(tmp_path, "tetris-arena", 1, quitter, "--games", 2, 5, "--pps", 20, 1, "--json")
    report = json.loads(done.stdout)
    best, *twins, worst = table = report["table"]
    assert [(row["bot"], row["label"], row["wins"]) for row in (best, worst)] == [
        ("5", "C", 6), (quitter, "B", 0),
    ]  # fmt: skip
    assert {(row["bot"], row["label"], row["games"]) for row in twins} == {
        ("1", "A", 6),
        ("1", "D", 6),
    }
    assert report["wins"] == [row["wins"] for row in sorted(table, key=lambda row: row["label"])]
    assert worst["forfeits"] == done.stderr.count(" B (mine.choose) forfeits") == 6
    assert best["interval"][0] < best["rating"] < best["interval"][1]


@pytest.mark.slow
def test_a_sequential_test_stops_a_duel_early(tmp_path):
    done = run(tmp_path, "tetris-arena", 1, 4, "--pps", 20, "--sprt", "--margin", 400, "--jobs", 2)
    assert done.stdout.endswith("Decided after 7 games: B (Level 4 bot) is stronger.\n")
    assert "games: 7," in done.stdout and (done.returncode, done.stderr) == (0, "")


def test_labels_go_on_past_z():
    assert [label(bot) for bot in (0, 25, 26, 27, 702)] == ["A", "Z", "AA", "AB", "AAA"]


def test_a_bot_sees_its_rival_and_the_garbage_that_comes(tmp_path):
    source = """
def choose(view):
    (rival,) = view.rivals
    assert rival.rivals == () and rival.placements
    if view.incoming:
        assert sum(rows for rows, _ in view.incoming) == view.garbage
        assert rival.well != view.well and 0 <= view.incoming[0][1] <= 30
        raise SystemExit("seen")
    return min(view.placements, key=lambda it: (view.after(it).holes, -it.cells[0][0]))
"""
    report = play(match(python_bot(tmp_path, source), 6, conditions=Conditions(timeout=60)))
    assert report.forfeits == {0: "crashed with exit code 1: seen"}


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C is sent to a process group")
def test_ctrl_c_ends_the_workers_and_their_bots_quietly(tmp_path):
    thinking = tmp_path / "thinking"
    source = (
        f"import time\ndef choose(view):\n    open({str(thinking)!r}, 'w')\n    time.sleep(999)"
    )
    with subprocess.Popen(
        [command("tetris-arena"), python_bot(tmp_path, source), "1", "--jobs=1", "--timeout=600"],
        env=environment(tmp_path), stderr=subprocess.PIPE, text=True, start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A shell may ignore it.
    ) as arena:  # fmt: skip
        try:
            wait_until(thinking.exists, "the bot to think")
            children = psutil.Process(arena.pid).children(recursive=True)
            os.killpg(arena.pid, signal.SIGINT)
            _, errors = arena.communicate(timeout=PATIENCE)
        finally:
            arena.kill()
    assert (arena.returncode, errors.strip()) == (130, "Stopped after 0 of 10 games.")
    assert children
    wait_until(lambda: not any(map(is_running, children)), "the children to end")
