"""`tetris-replay --review`, and the review in an exported page."""

import base64
import gzip
import json
import re

import pytest

from tests.core.replay.samples import scripted
from tetris_client.cli.replay import main
from tetris_client.export import page_review

NAMES = ("[bold]Ada", "Bo")
DUEL = scripted("30 drop 1:drop 30 drop 1:drop 30 drop 1:drop 30 drop 30", names=NAMES)


@pytest.fixture
def run(tmp_path, capsys):
    def run(*flags, file=DUEL):
        path = tmp_path / "game.replay"
        path.write_bytes(file)
        return main([str(path), *map(str, flags)]), *capsys.readouterr()

    return run


def test_json_is_a_line_a_mistake_and_a_seat_or_a_time_narrows_it(run):
    code, out, errors = run("--review", "--json")
    lines = [json.loads(line) for line in out.splitlines()]
    assert (code, errors) == (0, "")
    assert {line["seat"] for line in lines} == {0, 1}
    for line in lines:
        assert line["tick"] == 30 * line["piece"] and line["loss"] >= 3
        assert len(line["played"]) == len(line["better"]) == 4 and line["played"] != line["better"]
        assert line["phrase"]["text"] == line["reason"] and line["phrase"]["code"].isidentifier()
    part = run("--review", "--json", "--seat", 1, "--from", "60t")[1]
    wanted = [line for line in lines if line["seat"] == 1 and line["piece"] >= 2]
    assert wanted and [json.loads(line) for line in part.splitlines()] == wanted


def test_the_table_names_each_player_and_draws_the_worst(run):
    out = run("--review")[1]
    assert re.search(r"\[bold\]Ada \(seat 0\): .* in 4 pieces", out)
    assert re.search(r"Played +Better", out) and "hard drop" in " ".join(out.split())
    assert "Ada" not in run("--review", "--hide-names")[1]
    assert run("--review", file=scripted("30"))[1].count("No mistakes in 0 pieces") == 2


def test_a_damaged_file_is_reviewed_as_far_as_it_plays_or_refused(run):
    stream = gzip.decompress(DUEL)
    whole = run("--review", "--json")[1]
    for file, doubt in [
        (stream[:-9], "is incomplete"),
        (stream.replace(b"Bo", b"Al"), "not verify"),
    ]:
        code, out, errors = run("--review", "--json", file=gzip.compress(file))
        assert (code, out) == (0, whole) and doubt in errors
    code, out, errors = run("--review", "--json", file=b"rubbish")
    assert (code, out) == (1, "") and "not a Tetris replay" in errors


@pytest.mark.parametrize(
    "flags", [["--review", "--speed", 2], ["--review", "--info"], ["--review", "--no-review"]]
)
def test_a_wrong_call_is_refused(run, flags):
    with pytest.raises(SystemExit, match="2"):
        run(*flags)


def test_a_page_reviews_the_chosen_seat_first_and_as_many_as_fit(run, tmp_path, monkeypatch):
    def summaries(*flags):
        assert run("--export", tmp_path / "game.html", *flags)[0] == 0
        found = re.search(r'id="review".*?>(.*?)<', (tmp_path / "game.html").read_text("utf-8"))
        seats = json.loads(gzip.decompress(base64.b64decode(found[1]))) if found else []
        return [seat and seat["summary"]["text"].partition(" in ")[2] for seat in seats]

    assert summaries() == ["4 pieces", "3 pieces"]
    assert summaries("--no-review") == []
    monkeypatch.setattr(page_review, "MOST_PIECES", 3)
    assert summaries() == ["3 pieces, of 4 played", None]
    assert summaries("--seat", 1) == [None, "3 pieces"]
