"""Stages and estimates over HTTP. What they do is tested in tests/tournament."""

from tests.server.web.test_api import CUP, CUP_PATH, api

__all__ = ["api"]

FINAL = "tournaments/Final"


async def test_a_stage_is_planned_filled_and_started(api, autojump_clock):
    await api.cup("A", "B", "C", start={"seeding": ["A", "B", "C"]})
    made = await api("POST", "tournaments", {"name": "Final", "qualifier": CUP, "top": 2})
    assert (made["qualifier"], made["cut"]["state"]) == (CUP, "waiting")
    assert (made["estimate"]["entrants"], made["estimate"]["duels"]) == (2, 0)
    assert await api.refusal("POST", f"{FINAL}/start", {"seeding": ["A"]}) == (409, "not_allowed")
    await api("POST", f"{CUP_PATH}/sets/main-1-2/score", {"wins": [2, 0]})
    await api("POST", f"{CUP_PATH}/sets/main-2-1/score", {"wins": [0, 2]})
    assert (await api("GET", CUP_PATH))["next_stages"] == [
        {"name": "Final", "top": 2, "state": "open", "through": ["B", "A"]}
    ]
    replay = f"{CUP_PATH}/sets/main-2-1/replay?preview=1"
    assert "Final cannot start" in (await api("POST", replay))["losses"][0]["message"]
    await api("POST", f"{FINAL}/start")
    report = await api("GET", FINAL)
    assert ([it["name"] for it in report["entrants"]], report["estimate"]) == (["B", "A"], None)
    assert "Final has begun" in (await api("POST", replay))["losses"][0]["message"]


async def test_an_estimate_is_for_any_number_and_makes_nothing(api, autojump_clock):
    planned = await api("POST", "estimates", {"entrants": 30, "format": "swiss", "first_to": 2})
    assert not list(api.hub.tournaments)
    made = await api("POST", "tournaments", {"name": "Final", "format": "swiss", "first_to": 2})
    assert made["estimate"] is None
    assert (await api("GET", f"{FINAL}?entrants=30"))["estimate"] == planned["estimate"]
    assert planned["estimate"]["entrants"] == 30


async def test_bad_terms_are_refused(api, autojump_clock):
    for terms, refusal in (
        ({"qualifier": "Nothing", "top": 4}, (404, "no_room")),
        ({"top": 4}, (400, "bad_setting")),
        ({"top": 1}, (400, "bad_message")),
        ({"rows": 20}, (400, "bad_setting")),
        ({"format": "sprint", "rows": 30}, (400, "bad_message")),
    ):
        assert await api.refusal("POST", "tournaments", {"name": "Final", **terms}) == refusal
