"""Today's server keeps the tournaments, rooms, orders and results of a released organiser."""

from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlencode

import pytest

from testbed.commands import PATIENCE
from tests.released.organiser import (
    all_results,
    api_of,
    carry_on,
    csv_rows,
    download,
    report,
    wait_for_voidings,
)
from tests.released.releases import SECOND, STARTS, bests_shown, released_part
from tests.released.wire import PlainClient, Refused
from tests.sweeps import sweep

ANSWERS = SECOND.answers
RESULTS = csv_rows("\n".join(ANSWERS["results.csv"]))
LOCKED_ROOM, ROOM_PASSWORD = "Клуб/Friday", "très secret"


def serving(scratch, start):
    with SECOND.serve(scratch, start) as server:
        wait_for_voidings(SECOND, api_of(SECOND, server))
        yield server


@pytest.fixture(scope="module", params=sweep(STARTS, quick=STARTS[:1]))
def api(request, tmp_path_factory):
    """The API of a server that is only asked questions."""
    for server in serving(tmp_path_factory.mktemp("asked"), request.param):
        yield api_of(SECOND, server)


@pytest.fixture(scope="module", params=sweep(STARTS, quick=STARTS[:1]))
def server(request, tmp_path_factory):
    """A server that players come to. No test depends on what another does there."""
    yield from serving(tmp_path_factory.mktemp("visited"), request.param)


def greet(server, name, token):
    return PlainClient(server.port, name, lambda _: token)


def refusal(action, *arguments, **fields):
    with pytest.raises(Refused) as caught:
        action(*arguments, **fields)
    return caught.value.code


def admit(server, name):
    api_of(SECOND, server).send("POST", "admissions", player=name)


@pytest.mark.parametrize("released", ANSWERS["tournaments"], ids=lambda it: it["name"])
def test_a_tournament_has_its_pairings_stages_scores_and_standings(api, released):
    if released["held"]:  # That release showed a held set as 0–0, and kept its score.
        released = released | {"playing": [it | {"wins": [1, 0]} for it in released["playing"]]}
    assert released_part(report(api, released["name"]), released) == released


@pytest.mark.parametrize("released", ANSWERS["rooms"], ids=lambda it: it["room"]["name"])
def test_a_standing_room_has_its_settings_score_and_removals(api, released):
    if released["settings"]["password"]:  # Only its hash is kept.
        released = released | {"settings": released["settings"] | {"password": True}}
    assert released_part(api.get("rooms", released["room"]["name"]), released) == released


def test_the_overview_has_every_tournament_and_order(api):
    # The overview calls a tournament running until its log is worked through. A report waits.
    for tournament in ANSWERS["tournaments"]:
        api.get("tournaments", tournament["name"])
    assert released_part(api.get("overview"), ANSWERS["overview"]) == ANSWERS["overview"]
    assert api.get("hidden-names")["names"] == ANSWERS["hidden"] == ["Rude"]


def test_the_results_are_those_of_the_release(api):
    assert released_part(download(api, "results.csv?utc_offset=0"), RESULTS) == RESULTS
    listed = {(result["match"], result["voided"]) for result in all_results(api)}
    assert listed == {(row["match"], row["voided"] == "1") for row in RESULTS}


def test_results_are_found_by_their_room_and_their_tournament(api):
    for released in ANSWERS["filters"]:
        rows = download(api, f"results.csv?{released['query']}")
        assert sorted({row["match"] for row in rows}) == released["matches"] != []


def test_the_points_keep_the_columns_and_the_fields_of_the_release(api):
    rows, table = download(api, "points.csv"), api.get("points")["table"]
    assert ",".join(rows[0]).startswith(ANSWERS["points.csv"][0])
    assert table[0].keys() >= ANSWERS["points"][0].keys()
    assert [(it["name"], int(it["points"])) for it in rows] == [
        (it["name"], it["points"]) for it in table
    ]
    # These played only in events that finished, and against no bot.
    then = {it["name"]: (it["matches"], it["wins"]) for it in ANSWERS["points"]}
    now = {it["name"]: (it["matches"], it["wins"]) for it in table}
    for name in ("Ada", "ゆき", "Bea", "Lea", "Dev", "Hana", "Оля", "عمر"):
        assert now[name] == then[name], name
    assert not now.keys() & {"Rude", "Level 6 bot", "Bao"}


def test_a_finished_tournament_gives_points_by_its_standings(api):
    def points(tournament):
        rows = download(api, f"points.csv?{urlencode({'tournament': tournament})}")
        return {it["name"]: int(it["points"]) for it in rows}

    assert points("Spring cup") == {"Ada": 30, "Zoë": 20, "ゆき": 15, "عمر": 15}
    assert points("春の大会") == {"Bea": 30, "Оля": 20, "Cy": 15}
    assert points("No-shows") == points("Half Swiss") == {}
    dates = {it["name"]: it["date"] for it in api.get("points")["events"]}
    assert dates["Spring cup"].startswith("2027-01-02T06:49")


@pytest.mark.slow
def test_every_half_played_tournament_carries_on_to_the_end_that_the_release_reached(server):
    released = {it["name"]: it for it in ANSWERS["carried on"]}
    assert len({it["format"] for it in released.values()}) == 4
    assert released_part(carry_on(SECOND, server, list(released)), released) == released


def test_a_ban_follows_the_token_to_another_name(server):
    assert refusal(greet, server, "Angel", ANSWERS["other tokens"]["banned"]) == "banned"


def test_the_closed_door_lets_in_only_the_admitted_and_the_invited(server):
    assert refusal(greet, server, "Stranger", "a stranger's token") == "door_closed"
    with greet(server, "Latecomer", "the latecomer's token") as client:
        assert client.welcome["name"] == "Latecomer"


def test_a_muted_player_cannot_chat(server):
    with SECOND.connect(server, "Loud") as client:
        client.ask("room", type="join", room="Empty", watch=True)
        assert refusal(client.ask, "chat", type="say", text="hello") == "muted"


def test_a_room_keeps_out_whoever_was_removed_or_lacks_its_password(server):
    join = {"type": "join", "room": LOCKED_ROOM, "watch": True}
    with SECOND.connect(server, "Pest") as client:
        assert refusal(client.ask, "room", **join, password=ROOM_PASSWORD) == "removed"
    with SECOND.connect(server, "Ada") as client:
        assert refusal(client.ask, "room", **join, password="a guess") == "wrong_password"
        room = client.ask("room", **join, password=ROOM_PASSWORD)
    assert {it["name"]: it["wins"] for it in room["departed"]} == {"Hana": 1, "Ιάσων": 0}


def test_a_renamed_player_gets_the_new_name_by_asking_for_the_old_one(server):
    admit(server, "Typo")
    with SECOND.connect(server, "Typo", owner="Théo") as client:
        assert client.welcome["name"] == "Théo"


def test_a_released_name_goes_to_whoever_asks(server):
    admit(server, "Lost")
    with greet(server, "Lost", "a new owner's token") as client:
        assert client.welcome["name"] == "Lost"


def test_the_audit_log_keeps_its_lines(server):
    released = (SECOND.server_folder / "tetris-server.audit.log").read_bytes()
    assert "héllo, みんな".encode() in released
    assert (server.folder / "tetris-server.audit.log").read_bytes().startswith(released)


def test_a_fixed_seed_has_its_own_bests(tmp_path):
    (released,) = ANSWERS["bests with seed 7"]
    with SECOND.serve(tmp_path, "first start", "--seed", 7) as server:
        assert bests_shown(SECOND, server, released) == released


def test_a_browser_that_signed_in_is_still_signed_in(tmp_path):
    def status(headers):
        with closing(HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)) as connection:
            connection.request("GET", "/", headers=headers)
            return connection.getresponse().status

    with SECOND.serve(tmp_path, "first start", "--password", "sesame") as server:
        assert (status({}), status({"Cookie": ANSWERS["cookie"]})) == (401, 200)
