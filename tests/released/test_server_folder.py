"""Today's commands open the folder that the released server left, and lose nothing of it."""

import json
import shutil
from pathlib import Path

import pytest

from tests.e2e.commands import Server, verify
from tests.released.installation import SERVER_FOLDER
from tests.released.wire import PlainClient

HERE = Path(__file__).parent
ANSWERS = json.loads((HERE / "answers.json").read_text(encoding="utf-8"))
OWNERS = ANSWERS["owners"]
ENTRY_DEFAULTS = {
    "bot": False,
    "rival": None,
    "rival_bot": False,
    "rating": None,
    "games": 0,
    "wins": 0,
}


@pytest.fixture(scope="module", params=["first start", "second start"])
def server(request, tmp_path_factory):
    """The first start migrates and recovers the folder, and the second reads what that wrote."""
    folder = tmp_path_factory.mktemp("released") / "server"
    shutil.copytree(SERVER_FOLDER, folder)
    if request.param == "second start":
        first = Server(folder)
        with connect(first, "Ada"):
            pass
        assert first.stop() == 0
    server = Server(folder)
    yield server
    assert server.stop() == 0
    assert "Traceback" not in server.log.read_text(encoding="utf-8")


def connect(server, name, book=None):
    """Ask for a name with the token in an address book: by default, that of the name's owner."""
    tokens = json.loads((HERE / (book or OWNERS[name])).read_bytes())["tokens"]
    return PlainClient(server.port, name, lambda server_id: tokens[f"{server_id} here"])


def released_fields(today, released):
    return {field: today.get(field) for field in released}


def test_the_server_keeps_its_id(server):
    with connect(server, "Ada") as client:
        assert client.welcome["server"] == ANSWERS["server"]


@pytest.mark.parametrize("name", OWNERS)
def test_a_name_is_refused_to_a_stranger_and_given_to_its_owner(server, name):
    # The stranger comes first, because a name that had lost its owner would go to whoever asked.
    with PlainClient(server.port, name, lambda _: f"a stranger who wants {name}") as stranger:
        assert stranger.welcome["name"] not in OWNERS
    with connect(server, name) as owner:
        assert owner.welcome["name"] == name


def test_the_owner_of_a_numbered_name_gets_it_by_asking_for_the_plain_one(server):
    with connect(server, "Ada", book=OWNERS["Ada 2"]) as client:
        assert client.welcome["name"] == "Ada 2"


@pytest.mark.parametrize("board", ["scores", "ratings", "history"])
def test_every_ranking_has_its_entries(server, board):
    rankings = [ranking for ranking in ANSWERS["rankings"] if ranking["query"]["board"] == board]
    assert any(ranking["entries"] for ranking in rankings)
    with connect(server, "Ada") as client:
        for ranking in rankings:
            query = ranking["query"]
            answer = client.ask("rankings", type="fetch_rankings", **query)
            released = [ENTRY_DEFAULTS | entry for entry in ranking["entries"]]
            today = [ENTRY_DEFAULTS | entry for entry in answer["entries"]]
            if board != "scores":  # Only the order of scores is promised.
                for entries in (released, today):
                    entries.sort(key=lambda entry: (entry["match"], entry["name"]))
            assert len(today) == len(released), query
            for entry, expected in zip(today, released, strict=True):
                assert released_fields(entry, expected) == pytest.approx(expected, abs=1e-9), query


def test_a_solo_game_starts_with_the_stored_record_and_best(server):
    for bests in ANSWERS["bests"]:
        with connect(server, bests["name"]) as client:
            start = client.ask("start", type="solo", rules=bests["rules"], mode=bests["mode"])
        for kind in ("record", "best"):
            best, expected = start.get(kind), bests[kind]
            if best and expected:
                best = released_fields(best, expected)
                best["counts"] = best["counts"][: len(expected["counts"])]
            assert best == expected, (kind, bests)


def test_every_replay_gets_its_verdict_and_the_cut_one_is_recovered(server, tmp_path):
    files = [server.folder / "replays" / replay["file"] for replay in ANSWERS["replays"]]
    verdicts = verify(tmp_path, *files)
    assert [verdict["status"] for verdict in verdicts] == ["ok"] * 20 + ["incomplete"]
    for verdict, expected in zip(verdicts, ANSWERS["replays"], strict=True):
        assert (verdict["rules"], verdict["ticks"]) == (expected["rules"], expected["ticks"])
        for player, released in zip(verdict["players"], expected["players"], strict=True):
            assert released_fields(player, released) == released


def test_every_replay_is_served_unchanged(server):
    files = sorted((SERVER_FOLDER / "replays").glob("*.replay"))
    assert len(files) == 20
    with connect(server, "Ada") as client:
        for file in files:
            chunk = client.ask("replay_chunk", type="fetch_replay", match=file.stem)
            assert chunk["data"] == file.read_bytes(), file.name
