"""The organiser's API, over HTTP. What each action does is tested in tests/organiser."""

import csv
import json
import re
from urllib.parse import quote

import pytest
import trio

from tests.server.web.served import ADMIN_KEY
from tetris_server.web.api.tournaments import SETTLE_SECONDS
from tetris_server.web.router import SEGMENT

KEY = {"Authorization": f"Bearer {ADMIN_KEY}"}
CUP = "Кубок/1 ?#%"
CUP_PATH = f"tournaments/{quote(CUP, safe='')}"


class Script:
    def __init__(self, served):
        self.served, self.hub = served, served.hub

    async def ask(self, method, path, body=None):
        data = body if isinstance(body, bytes) else json.dumps(body).encode() if body else b""
        return await self.served.ask(f"/api/{path}", KEY, method, data)

    async def __call__(self, method, path, body=None):
        reply = await self.ask(method, path, body)
        assert reply.status == 200, reply.text
        return json.loads(reply.body)

    async def refusal(self, method, path, body=None):
        reply = await self.ask(method, path, body)
        error = json.loads(reply.body)
        assert error["message"].endswith(".")
        return reply.status, error["code"]

    async def join(self, room, *names):
        sockets = []
        for name in names:
            sockets.append(await self.served.websocket())
            await sockets[-1].hello(name=name)
            await sockets[-1].say(type="join", room=room)
            await sockets[-1].wait_for("room")
        return sockets

    async def cup(self, *names, start=None):
        terms = {"name": CUP, "format": "knockout", "rules": "modern", "first_to": 2}
        await self("POST", "tournaments", terms)
        await self.join(CUP, *names)
        await self("POST", f"{CUP_PATH}/start", start or b"{}")

    def hold_formats(self):
        """Returns the list on which jobs wait from now on."""
        jobs = []
        self.hub.tournaments.named(CUP)._background = lambda *job: jobs.append(job)
        return jobs


@pytest.fixture
async def api(serve, monkeypatch):
    monkeypatch.setattr("tests.network.Network._in_background", lambda self, job, then: then(job()))
    return Script(serve())


async def test_a_tournament_from_its_making_to_its_standings(api, autojump_clock):
    await api.cup("Ada", "Bo", "Cy", start={"seeding": ["Cy", "bo"]})
    report = await api("GET", CUP_PATH)
    assert (report["state"], report["sets"]) == ("running", [])
    assert [it["players"] for it in report["playing"]] == [["Bo", "Ada"]]
    await api("POST", f"{CUP_PATH}/sets/main-1-2/score", {"wins": [1, 2]})
    await api("POST", f"{CUP_PATH}/withdrawals", {"player": "Cy"})
    report = await api("GET", CUP_PATH)
    assert report["state"] == "finished"
    assert [(it["name"], it["place"]) for it in report["standings"]] == [
        ("Ada", 1), ("Cy", 2), ("Bo", 3),
    ]  # fmt: skip
    assert [(it["players"], it["wins"], it["matches"]) for it in report["sets"]] == [
        (["Bo", "Ada"], [1, 2], []),
        (["Cy", "Ada"], [0, 0], []),
    ]
    for query, stage in ("last=1", "Final"), ("player=BO", "Semi-final"):
        assert [it["stage"] for it in (await api("GET", f"{CUP_PATH}?{query}"))["sets"]] == [stage]
    await api("DELETE", f"{CUP_PATH}/withdrawals/Cy")
    await api("PATCH", CUP_PATH, {"held": True, "no_show_seconds": 30})
    report = await api("GET", CUP_PATH)
    assert (report["state"], report["held"], report["no_show_seconds"]) == ("running", True, 30)
    await api("DELETE", CUP_PATH)
    assert await api.refusal("GET", CUP_PATH) == (404, "no_room")


async def test_a_corrected_tournament_is_not_shown_as_finished(api, autojump_clock, nursery):
    await api.cup("Ada", "Bo")
    await api("POST", f"{CUP_PATH}/sets/main-1-1/score", {"wins": [2, 0]})
    jobs = api.hold_formats()
    await api("POST", f"{CUP_PATH}/sets/main-1-1/replay")
    assert (await api("GET", "overview"))["tournaments"][0]["state"] == "running"
    assert await api.refusal("GET", CUP_PATH) == (503, "service_unavailable")

    async def finish_soon():
        await trio.sleep(SETTLE_SECONDS / 10)
        ((job, then),) = jobs
        then(job())

    nursery.start_soon(finish_soon)
    report = await api("GET", CUP_PATH)
    assert (report["state"], report["sets"]) == ("running", [])


async def test_an_action_wakes_a_server_with_nobody_on_it(api, autojump_clock):
    await trio.sleep(1)
    api.hub.tick = lambda now: ticks.append(now)
    ticks = []
    await api("POST", "tournaments", {"name": CUP})
    await trio.sleep(0.1)
    assert ticks


async def test_people_and_the_undoing_of_each_order(api, autojump_clock):
    ada, bo = await api.join("club", "Ада", "..")
    await api("POST", "mutes", {"player": ".."})
    await api("POST", "renamings", {"player": "ада", "name": "Eve"})
    await api("PATCH", "chat", {"on": False, "projector": True})
    await api("POST", "announcements", {"text": "Pizza"})
    assert (await bo.wait_for("chat"))["text"] == "Pizza"
    assert len((await api("POST", "seat-codes", {"player": "Eve"}))["code"]) == 8
    await api("PATCH", "door", {"closed": True})
    assert (await (await api.served.websocket()).hello(name="Late"))["code"] == "door_closed"
    shown = await api("GET", "overview")
    assert [(it["name"], it["muted"], it["room"]) for it in shown["players"]] == [
        ("Eve", False, "club"),
        ("..", True, "club"),
    ]
    assert (shown["waiting"], shown["chat"], shown["projector_chat"]) == (["Late"], False, True)
    await api("POST", "admissions", {"player": "Late"})
    await api("DELETE", f"mutes/{quote(2 * chr(0xFF0E))}")
    await api("DELETE", "renamings/Eve")
    await api("POST", "bans", {"player": "Ада"})
    assert (await ada.wait_for("error"))["code"] == "banned"
    await api("DELETE", f"bans/{quote('Ада')}")
    await api("DELETE", "chat")
    shown = await api("GET", "overview")
    assert [shown[it] for it in ("bans", "mutes", "renamings", "waiting")] == [[]] * 4
    assert shown["log"][-1]["text"] == "cleared the chat"


async def test_a_room_is_run_and_a_replayed_round_is_voided(api, autojump_clock):
    async def state():
        return (await api("GET", "rooms/4b"))["room"]["state"]

    async def voided():
        text = (await api.ask("GET", "results.csv?room=4b")).body.decode("utf-8-sig")
        return {row["voided"] for row in csv.DictReader(text.splitlines())}

    await api("POST", "rooms", {"name": "4b", "first_to": 3, "hold_start": True})
    ada, _ = await api.join("4b", "Ada", "Bo")
    await api("POST", "rooms/4b/assign", {"player": "Bo", "handicap": {"sent": 50}})
    assert await state() == "held"
    await api("POST", "rooms/4b/start")
    await trio.sleep(4)
    await api("POST", "rooms/4b/pause")
    assert await state() == "paused"
    assert await api.refusal("PATCH", "rooms/4b", {"rules": "modern"}) == (409, "match_running")
    await api("POST", "rooms/4b/resume")
    await trio.sleep(4)
    await ada.say(type="leave")
    await trio.sleep(2)
    (result,) = (await api("GET", "results"))["results"]
    assert (result["voided"], (await api("GET", "points"))["table"][0]["name"]) == (False, "Bo")
    standing = await voided()
    await api("POST", "rooms/4b/replay")
    assert (await api("GET", "results"))["results"][0]["voided"]
    assert await voided() != standing
    await api("DELETE", f"voided-matches/{result['match']}")
    assert await voided() == standing
    await api("POST", "hidden-names", {"player": "Bo"})
    assert await api("GET", "hidden-names") == {"names": ["Bo"]}
    assert b"Bo" not in (await api.ask("GET", "points.csv")).body
    await api("POST", "rooms/4b/score", {"wins": {"Bo": 2}})
    members = {it["name"]: it for it in (await api("GET", "rooms/4b"))["members"]}
    assert (members["Bo"]["wins"], members["Bo"]["handicap"]["sent"]) == (2, 50)
    await api("POST", "rooms/4b/removals", {"player": "Bo"})
    assert (await api("GET", "rooms/4b"))["removed"] == ["Bo"]
    await api("DELETE", "rooms/4b/removals/Bo")
    await api("DELETE", "rooms/4b")
    assert (await api("GET", "overview"))["rooms"] == []


async def test_bad_input_gets_a_code_and_a_sentence(api, autojump_clock):
    for method, path, body, expected in [
        ("POST", "tournaments", b"{", (400, "bad_message")),
        ("POST", "tournaments", b'{"name": "\xff"}', (400, "bad_message")),
        ("POST", "tournaments", b'{"options": {"a": ' + b"[" * 9000, (400, "bad_message")),
        ("POST", "tournaments", {"name": "a", "format": "ladder"}, (400, "bad_message")),
        ("POST", "tournaments", {"name": "a", "firstto": 2}, (400, "bad_message")),
        ("POST", "tournaments", {"name": "a", "first_to": 0}, (400, "bad_message")),
        ("POST", "tournaments", {"name": "a", "rules": "chess"}, (400, "bad_setting")),
        ("POST", "rooms", {"name": "a\n b"}, (400, "bad_name")),
        ("POST", "rooms", {"name": "a", "password": "p" * 257}, (400, "bad_message")),
        ("POST", "bans", {"player": "Nobody"}, (404, "no_player")),
        ("POST", "voided-matches", {"match": "none"}, (404, "no_replay")),
        ("GET", "results.csv?from=soon", None, (400, "bad_setting")),
        ("GET", "results?size=0", None, (400, "bad_message")),
        ("GET", "nothing", None, (404, "not_found")),
        ("PUT", "bans", None, (405, "method_not_allowed")),
    ]:
        assert await api.refusal(method, path, body) == expected, (path, body)


async def test_no_route_fails_on_an_odd_name_or_body(api, autojump_clock):
    for route in api.served.api.routes:
        path = route.path.removeprefix("/api/").replace(SEGMENT, "%ff%00").replace("\\", "")
        for body in b"", b"[]", b'{"player": "\\u0000"}':
            if not path.startswith("points"):  # It uses a thread, which a mock clock outruns.
                assert (await api.ask(route.method, path, body)).status < 500, path


async def test_the_reference_lists_exactly_the_routes(api, autojump_clock, pytestconfig):
    text = (pytestconfig.rootpath / "docs" / "api.md").read_text(encoding="utf-8")
    listed = {
        (method, re.sub("[A-Z]+", SEGMENT, path).replace(".", r"\."))
        for method, path in re.findall(r"`(GET|POST|PATCH|DELETE) (/api/[^`]*)`", text)
    }
    assert listed == {(route.method, route.path) for route in api.served.api.routes}
