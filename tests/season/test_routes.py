"""Points and seasons over HTTP."""

import csv
import json
from dataclasses import replace

import pytest
import trio
from msgspec import structs

from tests.server.results import versus
from tests.server.web.served import Served
from tests.server.web.test_api import Script
from tetris_server.players.person import guest_id


@pytest.fixture
async def api(nursery, monkeypatch):
    async def at_once(job, *arguments):
        return job(*arguments)

    # While a thread adds up the points, the mock clock would jump until the request timed out.
    monkeypatch.setattr(trio.to_thread, "run_sync", at_once)
    return Script(Served(nursery))


def play(api, day, *names):
    """The server's own date is 2 January."""
    match = versus(*names, room="Club")
    header = structs.replace(match.header, date=f"2030-01-0{day}T19:00:00+00:00")
    api.served.archive.database.add(replace(match, header=header))
    return match.id


async def points(api, query=""):
    table = (await api("GET", f"points?{query}"))["table"]
    text = (await api.ask("GET", f"points.csv?{query}")).body.decode("utf-8-sig")
    rows = list(csv.DictReader(text.splitlines()))
    assert rows == [{key: str(it[key]) for key in it if key != "player"} for it in table]
    return [(it["place"], it["name"], it["points"]) for it in table]


async def test_with_no_filter_it_is_this_season_and_a_filter_looks_in_them_all(api, autojump_clock):
    play(api, 1, "Cy", "bo", "Ada")
    assert (await api("POST", "seasons"))["number"] == 2
    play(api, 3, "Ada", "bo", "Cy")
    assert await points(api, "utc_offset=60") == [(1, "Ada", 3), (2, "bo", 2), (3, "Cy", 1)]
    first = [(1, "Cy", 3), (2, "bo", 2), (3, "Ada", 1)]
    assert await points(api, "season=1") == await points(api, "to=2030-01-01") == first
    assert await points(api, "room=club") == [(1, "Ada", 4), (1, "bo", 4), (1, "Cy", 4)]
    events = (await api("GET", f"points/{guest_id('Ada')}?room=club"))["events"]
    assert [(it["season"], it["place"], it["points"]) for it in events] == [(2, 1, 3), (1, 3, 1)]


async def test_a_voiding_and_leaving_out_are_undone_exactly(api, autojump_clock):
    match = play(api, 1, "Ada", "Bo")
    before = await points(api)
    for path, body in ("voided-matches", {"match": match}), ("left-out-events", {"event": match}):
        await api("POST", path, body)
        assert await points(api) == []
        await api("DELETE", f"{path}/{match}")
        assert await points(api) == before == [(1, "Ada", 2), (2, "Bo", 1)]


async def test_bad_input_is_refused(api, autojump_clock):
    for method, path, body, status in [
        ("GET", "points?season=2", None, 404),
        ("GET", "points.csv?season=last", None, 400),
        ("DELETE", "seasons/1", None, 409),
        ("DELETE", "seasons/%C2%B2", None, 404),
        ("POST", "left-out-events", {"event": "none"}, 404),
        ("DELETE", "left-out-events/%00", None, 404),
    ]:
        assert (await api.refusal(method, path, body))[0] == status, path
    assert json.loads((await api.ask("GET", "points/nobody")).body) == {"events": []}
