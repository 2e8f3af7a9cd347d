"""Today's commands open the folder that each released server left, and lose nothing of it."""

from itertools import product

import pytest

from testbed.commands import verify, wait_until
from tests.released.organiser import api_of, csv_rows, wait_for_voidings
from tests.released.releases import FIRST, RELEASES, STARTS, bests_shown, released_part
from tests.released.wire import PlainClient
from tests.sweeps import sweep
from tetris_core.replay import Replay
from tetris_core.replay import verify as verify_replay
from tetris_core.replay.renaming import names_in

ENTRY_DEFAULTS = {
    "bot": False,
    "rival": None,
    "rival_bot": False,
    "rating": None,
    "games": 0,
    "wins": 0,
}
LATER_ENTRY_DEFAULTS = {"abandoned": False, "provisional": False}
LOCKED_ROOM, HIDDEN_NAME = "Клуб/Friday", "Rude"


@pytest.fixture(
    scope="module",
    params=sweep(product(RELEASES, STARTS), quick=[(it, "first start") for it in RELEASES]),
    ids="{0[0]}, {0[1]}".format,
)
def started(request, tmp_path_factory):
    release, start = request.param
    with release.serve(tmp_path_factory.mktemp("released"), start) as server:
        if release is not FIRST:
            api = api_of(release, server)
            api.send("PATCH", "door", closed=False)
            wait_for_voidings(release, api)
        yield release, server


@pytest.fixture
def release(started):
    return started[0]


@pytest.fixture
def server(started):
    return started[1]


def test_the_server_keeps_its_id(release, server):
    with release.connect(server, "Ada") as client:
        assert client.welcome["server"] == release.answers["server"]


def test_each_name_is_refused_to_a_stranger_and_given_to_its_owner(release, server):
    owners = release.answers["owners"]
    for name in owners:
        # The stranger comes first, because a name that had lost its owner would go to who asked.
        token = f"a stranger who wants {name}"
        with PlainClient(server.port, name, lambda _, token=token: token) as stranger:
            assert stranger.welcome["name"] not in owners
        with release.connect(server, name) as owner:
            assert owner.welcome["name"] == name


def test_the_owner_of_a_numbered_name_gets_it_by_asking_for_the_plain_one(release, server):
    with release.connect(server, "Ada", owner="Ada 2") as client:
        assert client.welcome["name"] == "Ada 2"


def shut_to(release, name):
    """The matches of the room with a password, but for those in which this player played."""
    rows = csv_rows("\n".join(release.answers.get("results.csv", ())))
    locked = [row for row in rows if row["room"] == LOCKED_ROOM]
    assert locked or release is FIRST
    return {row["match"] for row in locked} - {it["match"] for it in locked if it["name"] == name}


@pytest.mark.parametrize("board", ["scores", "ratings", "history"])
def test_every_ranking_has_its_entries(release, server, board):
    rankings = [it for it in release.answers["rankings"] if it["query"]["board"] == board]
    assert any(ranking["entries"] for ranking in rankings)
    defaults = ENTRY_DEFAULTS if release is FIRST else ENTRY_DEFAULTS | LATER_ENTRY_DEFAULTS
    shut = shut_to(release, "Ada")
    with release.connect(server, "Ada") as client:
        for ranking in rankings:
            query = ranking["query"]
            answer = client.ask("rankings", type="fetch_rankings", **query)
            released = [defaults | entry for entry in ranking["entries"]]
            released = [it | {"match": ""} if it["match"] in shut else it for it in released]
            today = [defaults | entry for entry in answer["entries"]]
            if release is FIRST and board != "scores":  # It promised only the order of scores.
                for entries in (released, today):
                    entries.sort(key=lambda entry: (entry["match"], entry["name"]))
            assert len(today) == len(released), query
            for entry, expected in zip(today, released, strict=True):
                assert released_part(entry, expected) == pytest.approx(expected, abs=1e-9), query


def test_a_solo_game_starts_with_the_stored_record_and_best(release, server):
    for expected in release.answers["bests"]:
        assert bests_shown(release, server, expected) == expected


def test_every_replay_gets_its_verdict_and_the_cut_one_is_recovered(release, server, tmp_path):
    expected = release.answers["replays"]
    files = [server.folder / "replays" / replay["file"] for replay in expected]
    wait_until(lambda: all(file.exists() for file in files), "the cut replay to be recovered")
    verdicts = verify(tmp_path, *files)
    assert [verdict["status"] for verdict in verdicts] == ["ok"] * (len(files) - 1) + ["incomplete"]
    for verdict, replay in zip(verdicts, expected, strict=True):
        facts = {field: replay[field] for field in ("rules", "ticks", "players")}
        assert released_part(verdict, facts) == facts, replay["file"]


def test_every_replay_is_served_unchanged_but_for_a_hidden_name(release, server):
    files = sorted((release.server_folder / "replays").glob("*.replay"))
    assert len(files) == len(release.answers["replays"]) - 1
    # Each connection has a rate limit of its own, so several wait less than one would.
    for first in range(0, len(files), 15):
        with release.connect(server, "Ada") as client:
            for file in files[first : first + 15]:
                chunk = client.ask("replay_chunk", type="fetch_replay", match=file.stem)
                served, stored = chunk["data"], file.read_bytes()
                if HIDDEN_NAME in names_in(stored):
                    assert HIDDEN_NAME not in names_in(served)
                    assert verify_replay(Replay.from_bytes(served)).status == "ok"
                    served = api_of(release, server).fetch("GET", f"replays/{file.stem}")
                assert served == stored, file.name
