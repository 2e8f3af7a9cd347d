import json

import pytest

from tests.client.bots.sample_bots import python_bot
from tests.e2e.commands import run
from tetris_client.bots.arena import Score, series
from tetris_client.bots.arena_match import ArenaMatch, play
from tetris_client.bots.spec import LevelSpec, PythonSpec, TbpSpec, parse_spec
from tetris_client.cli.arena import main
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
    assert Score(wins, draws).interval(0) == pytest.approx(interval, abs=1e-4)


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
    ],
)
def test_the_command_explains_a_wrong_option(capsys, arguments, said):
    with pytest.raises(SystemExit) as stopped:
        main(["1", "2", *arguments])
    assert stopped.value.code == 2 and said in capsys.readouterr().err
