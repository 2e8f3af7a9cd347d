"""`tetris-replay` with no window, called in this process."""

import gzip
import json

import pytest

from tests.core.replay.samples import SETUPS, sample, scripted
from tetris_client.cli.replay import main
from tetris_client.export import formats, inputs
from tetris_core import Game
from tetris_core.engine.setup import Setup
from tetris_core.replay.recording import compress

HOSTILE = ("[bold]\x1b[2J:smile:", "\u202e[/]")


@pytest.fixture
def call(tmp_path, monkeypatch, capsys):
    """Runs the command in a folder of samples. Returns its exit code, output and errors."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    for kind in SETUPS:
        (tmp_path / f"{kind}.replay").write_bytes(sample(kind).file)

    def call(line):
        try:
            code = main(line.split())
        except SystemExit as exit:
            code = exit.code
        return code, *capsys.readouterr()

    return call


def test_verifying_a_folder_reports_each_file(call, tmp_path):
    (folder := tmp_path / "bad" / "folder.replay").mkdir(parents=True)
    file = sample("duel").file
    (folder / "cut.replay").write_bytes(file[:-40])
    (folder / "edited.replay").write_bytes(compress(gzip.decompress(file).replace(b"Ada", b"Eve")))
    (folder / "empty.replay").touch()
    code, out, _ = call("--verify --json bad ./duel.replay missing")
    reports = [json.loads(line) for line in out.splitlines()]
    statuses = ["incomplete", "mismatch", "unreadable", "ok", "unreadable"]
    assert (code, [report["status"] for report in reports]) == (1, statuses)
    assert reports[1]["reason"] == "checkpoint 1, at tick 600 (0:10), is the first that differs"
    last = sample("duel").views[-1][0].status
    assert reports[3]["file"] == "./duel.replay"
    assert reports[3]["players"][0] == {
        "name": "Ada", "score": last.score, "lines": last.lines, "pieces": last.pieces,
    }  # fmt: skip


def test_all_ok_is_exit_0_with_a_summary(call):
    code, out, errors = call("--verify .")
    assert (code, out.count("ok: "), errors) == (0, 7, "7 files: 7 ok\n")


@pytest.mark.parametrize("line", ["--verify --json .", "solo.replay --export out.gif --to 1"])
def test_progress_shows_on_a_terminal_and_stays_out_of_the_output(call, monkeypatch, line):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    code, out, errors = call(line)
    assert (code, "%" in errors) == (0, True)
    assert all(json.loads(report)["status"] == "ok" for report in out.splitlines())


def test_info_as_json(call):
    code, out, _ = call("--info --json teams.replay")
    report = json.loads(out)
    assert (code, report["status"], report["teams"]) == (0, "ok", [0, 1, 0, 1])
    assert report["handicaps"][0] == {"sent": 300, "received": 150, "speed": 4, "gravity": 100}
    for player, view in zip(report["players"], sample("teams").views[-1], strict=True):
        assert (player["score"], player["attack"]) == (view.status.score, view.counts.attack)
        assert {"pps", "apm", "kpp", "finesse", "clears", "longest_combo"} <= set(player)


def test_a_stopped_match_gives_no_places(call, tmp_path):
    (tmp_path / "stopped.replay").write_bytes(scripted("drop 5"))
    players = json.loads(call("--info --json stopped.replay")[1])["players"]
    assert [(it["place"], it["outcome"]) for it in players] == [(None, "stopped")] * 2


def test_a_fumen_that_is_cut_at_its_top_says_so(call, tmp_path, monkeypatch):
    (tmp_path / "high.replay").write_bytes(scripted("drop 1 drop 1 drop 1 drop 1 drop 1"))
    assert "left out" not in call("high.replay --export out.fumen")[2]
    monkeypatch.setattr("tetris_core.practice.fumen._HEIGHT", 3)
    code, _, errors = call("high.replay --export out.fumen")
    assert code == 0 and "what was above them is left out" in errors


def test_info_as_a_table(call):
    code, out, errors = call("--info teams.replay nothing.replay")
    rows = {line.split()[0]: line.split()[1:] for line in out.splitlines() if line.strip()}
    pieces = [view.status.pieces for view in sample("teams").views[-1]]
    assert rows["Pieces"] == [str(pieces[int(seat)]) for seat in rows["Seat"]]
    assert (rows["Verified"], "sends 300%" in out) == (["ok"], True)
    assert (code, errors) == (1, "Cannot read nothing.replay: no such file or directory.\n")


@pytest.mark.parametrize("option", ["--info", "--verify", "--text"])
def test_names_stay_text(call, tmp_path, option):
    (tmp_path / "odd.replay").write_bytes(scripted("drop 5", names=HOSTILE))
    code, out, _ = call(f"{option} odd.replay")
    assert (code, "[bold]\ufffd[2J:smile:" in out, "\ufffd[/]" in out) == (0, True, True)
    assert out.replace("\n", "").isprintable()


def test_text_plays_frame_by_frame_on_a_terminal(call, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    monkeypatch.setattr("time.monotonic", lambda: 1.0)
    code, out, _ = call("--text teams.replay --from 2 --to 4 --speed 8")
    assert [second for second in range(9) if f"0:0{second} / 0:15" in out] == [2, 3, 4]
    assert (code, "2 of 4 boards" in out) == (0, True)


def test_exported_inputs_repeat_a_solo_game(call, tmp_path, monkeypatch):
    monkeypatch.setattr(inputs, "_BATCH", 2)
    file = scripted("left 70 cw drop 9 hold right_wall drop", Setup.newest("modern"))
    (tmp_path / "plain.replay").write_bytes(file)
    assert call("plain.replay --export new/OUT.JSON")[:2] == (0, "")
    document = json.loads((tmp_path / "new" / "OUT.JSON").read_text())
    game = Game(document["rules"], seed=document["seed"])
    for entry in document["inputs"]:
        game.advance(entry["tick"] - game.tick)
        game.press(entry["key"])
    (player,) = json.loads(call("--verify --json plain.replay")[1])["players"]
    assert (game.pieces, game.score) == (2, player["score"])


@pytest.mark.parametrize(
    ("options", "ticks"),
    [
        ("", [0, 30, 60, 90]),
        ("--seat 1", [30, 90]),
        ("--from 0.5 --to 60t", [30, 60]),
        ("--from 0:01 --to 9:59:59", [60, 90]),
        ("--from 1t --to 2t", []),
    ],
)
def test_from_to_and_seat(call, tmp_path, options, ticks):
    (tmp_path / "four.replay").write_bytes(scripted("cw 30 1:cw 30 cw 30 1:cw"))
    call(f"four.replay --export out.json {options}")
    assert [it["tick"] for it in json.loads((tmp_path / "out.json").read_text())["inputs"]] == ticks


def test_a_png_with_only_from_shows_that_moment(call, tmp_path):
    for name, options in {"a": "--from 3", "b": "--to 3", "c": ""}.items():
        call(f"solo.replay --export {name}.png {options}")
    a, b, c = ((tmp_path / f"{name}.png").read_bytes() for name in "abc")
    assert a == b != c


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("--verify", "name a replay"),
        ("--verify --info .", "not allowed with"),
        ("solo.replay --json", "--json goes with"),
        ("solo.replay duel.replay", "several files"),
        ("solo.replay --to 3", "go with --export"),
        ("--info solo.replay --seat 0", "go with watching"),
        ("solo.replay --export out.mp4", ".gif, .png, .json, .fumen"),
        ("solo.replay --export out.gif --seat 1", "only seat 0"),
        ("duel.replay --export out.gif --seat -1", "seats 0 to 1"),
        ("solo.replay --export out.gif --from 5 --to 4", "later than"),
        ("solo.replay --export out.gif --from 16", "past the end, which is at 0:15.000"),
        ("solo.replay --export out.gif --from 1:75", "give a time"),
        ("solo.replay --export out.gif --speed nan", "0.25 to 16"),
    ],
)
def test_a_wrong_call_is_exit_2(call, line, reason):
    code, out, errors = call(line)
    assert (code, out, reason in errors) == (2, "", True)


def test_an_export_never_replaces_its_replay(call, tmp_path):
    (tmp_path / "link.gif").symlink_to("solo.replay")
    code, _, errors = call("solo.replay --export link.gif")
    assert (code, "over the replay itself" in errors) == (2, True)
    assert (tmp_path / "solo.replay").read_bytes() == sample("solo").file


@pytest.mark.parametrize("out", ["folder.png", "solo.replay/out.png", "x" * 300 + ".png"])
def test_a_place_that_cannot_be_written_is_one_sentence(call, tmp_path, out):
    (tmp_path / "folder.png").mkdir()
    code, _, errors = call(f"solo.replay --export {out}")
    assert (code, errors.startswith(f"Cannot write {out}: "), errors.count("\n")) == (1, True, 1)


def test_an_interrupted_export_leaves_the_old_file_and_nothing_else(call, tmp_path, monkeypatch):
    def interrupted(clip, file, progress):
        file.write(b"half")
        raise KeyboardInterrupt

    monkeypatch.setitem(formats.WRITERS, ".gif", interrupted)
    (tmp_path / "out.gif").write_bytes(b"old")
    before = set(tmp_path.iterdir())
    assert call("solo.replay --export out.gif")[0] == 130
    assert (set(tmp_path.iterdir()), (tmp_path / "out.gif").read_bytes()) == (before, b"old")
