"""The organiser's API, over HTTP. What each action does is tested in tests/organiser."""

import csv
import json
import re
from urllib.parse import quote

import pytest
import trio

from tests.server.web.served import KEY
from tests.tournament.test_running import hold_jobs
from tetris_server.web.api.slow_tournaments import SETTLE_SECONDS
from tetris_server.web.router import SEGMENT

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

    async def join(self, room, *names, tokens=False):
        sockets = []
        for name in names:
            sockets.append(await self.served.websocket())
            await sockets[-1].say(type="hello", version=1, name=name, identify=tokens)
            if tokens:
                await sockets[-1].say(type="identify", token=name * 16)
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
        hold_jobs(self.hub.tournaments.named(CUP), jobs)
        return jobs


async def play(winner, loser):
    """The loser drops every piece where it appears."""
    await winner.wait_for("start")
    await trio.sleep(4)
    await winner.say(type="press", key="drop", piece=0)
    for piece in range(20):
        await loser.say(type="press", key="drop", piece=piece)
        await trio.sleep(0.1)
    await winner.wait_for("end")


@pytest.fixture
async def api(serve, monkeypatch):
    monkeypatch.setattr(
        "testbed.network.Network._in_background",
        lambda self, job, then: then(job(), trio.current_time()),
    )
    return Script(serve())


async def test_a_preview_says_what_would_be_lost_and_never_acts(api, autojump_clock):
    await api("POST", "rooms", {"name": "club", "first_to": 3})
    await api.join("club", "Dee", "Eve")
    await api("POST", "rooms/club/score", {"wins": {"Dee": 2}})
    await api.cup("Ada", "Bo")
    before = await api("GET", "rooms/club")
    for method, path, body, lost in [
        ("DELETE", "rooms/club", None, "The score (Dee 2, Eve 0)"),
        ("PATCH", "rooms/club", {"speed": 9}, "The score (Dee 2, Eve 0)"),
        ("POST", "rooms/club/assign", {"player": "Eve", "handicap": {"sent": 200}}, "The score"),
        ("POST", "rooms/club/removals", {"player": "Eve"}, "The score (Dee 2, Eve 0)"),
        ("POST", "bans", {"player": "Ada"}, f"Ada is withdrawn from {CUP}"),
    ]:
        (loss,) = (await api(method, f"{path}?preview=1", body))["losses"]
        assert loss["message"].startswith(lost) and loss["phrase"]["text"] == loss["message"]
    assert await api("POST", "rooms/club/start?preview=1") == {"losses": []}
    assert await api.refusal("POST", "rooms/club/score?preview=1", {"wins": {"Dee": 0}}) == (
        400, "bad_message",
    )  # fmt: skip
    assert await api.refusal("POST", "rooms/club/replay", {"match": "old"}) == (409, "not_allowed")
    assert await api("GET", "rooms/club") == before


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
        ("Ada", 1), ("Bo", 2), ("Cy", 3),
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


async def test_the_preview_of_an_undo_says_what_the_set_goes_back_to(api, autojump_clock):
    await api.cup("Ada", "Bo", start={"seeding": ["Ada"]})
    final = f"{CUP_PATH}/sets/main-1-1"
    for change, body, told in [
        ("score", {"wins": [2, 1]}, "has no winner, and is played on from Ada 0–0 Bo"),
        ("score", {"wins": [0, 2]}, "goes back to Ada 2–1 Bo"),
        ("replay", None, "goes back to Ada 0–2 Bo"),
    ]:
        await api("POST", f"{final}/{change}", body)
        (loss,) = (await api("DELETE", f"{final}/correction?preview=1"))["losses"]
        assert loss["message"] == f"Final: the set {told}."


async def test_a_swiss_can_go_back_to_its_usual_rounds(api, autojump_clock):
    await api("POST", "tournaments", {"name": CUP, "format": "swiss", "rounds": 7})
    await api("PATCH", CUP_PATH, {"rounds": 0})
    assert (await api("GET", CUP_PATH))["rounds"] is None


async def test_the_last_sets_of_groups_are_those_of_the_last_round(api, autojump_clock):
    terms = {"format": "round_robin", "groups": 2, "held": True}
    await api("POST", "tournaments", {"name": CUP, **terms})
    await api.join(CUP, *"ABCDEFGH")
    await api("POST", f"{CUP_PATH}/start", {"seeding": "random"})
    while playing := (await api("GET", CUP_PATH))["playing"]:
        await api("POST", f"{CUP_PATH}/sets/{playing[0]['key']}/score", {"wins": [1, 0]})
    last = (await api("GET", f"{CUP_PATH}?last=4"))["sets"]
    assert [it["stage"] for it in last] == ["Round 3"] * 4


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
        then(job(), trio.current_time())

    nursery.start_soon(finish_soon)
    report = await api("GET", CUP_PATH)
    assert (report["state"], report["sets"]) == ("running", [])


async def test_a_correction_voids_what_it_undoes_and_restores_what_comes_back(api, autojump_clock):
    async def voided():
        await trio.sleep(1)
        return [it["voided"] for it in (await api("GET", "results"))["results"]]

    async def correct(wins):
        await api("POST", f"{CUP_PATH}/sets/main-1-2/score", {"wins": wins})
        return await voided()

    await api("POST", "tournaments", {"name": CUP, "rules": "modern"})
    ada, bo, _ = await api.join(CUP, "Ada", "Bo", "Cy")
    await api("POST", f"{CUP_PATH}/start", {"seeding": ["Ada", "Bo", "Cy"]})
    await correct([1, 0])
    await play(ada, bo)
    assert await voided() == [False]
    assert await correct([2, 0]) == [False]
    assert await correct([0, 1]) == [True]
    await ada.wait_for("start")
    await trio.sleep(4)
    # The final that was played counts again, and the one in play is called off. Newest is first.
    assert await correct([1, 0]) == [True, False]
    assert (await api("GET", CUP_PATH))["state"] == "finished"


async def test_a_set_that_is_decided_by_hand_keeps_its_matches(api, autojump_clock):
    await api.cup("Ada", "Bo")
    await trio.sleep(13)
    await api("POST", f"{CUP_PATH}/sets/main-1-1/score", {"wins": [2, 0]})
    await trio.sleep(1)
    assert [it["voided"] for it in (await api("GET", "results"))["results"]] == [False]


async def test_seeding_by_rating_puts_the_unrated_last(api, autojump_clock):
    await api("POST", "rooms", {"name": "4b", "rules": "modern", "hold_start": True})
    players = await api.join("4b", "Ada", "Bo", tokens=True)
    await api("POST", "rooms/4b/start")
    await play(*reversed(players))
    await api("POST", "tournaments", {"name": CUP, "rules": "modern"})
    await api.join(CUP, "Cy")
    for player in players:
        await player.say(type="join", room=CUP)
    await trio.sleep(1)
    await api("POST", f"{CUP_PATH}/start", {"seeding": "rating"})
    assert [it["name"] for it in (await api("GET", CUP_PATH))["entrants"]] == ["Bo", "Ada", "Cy"]


async def test_an_ended_match_has_no_winner_and_holds_its_set(api, autojump_clock):
    await api("POST", "rooms", {"name": "4b", "first_to": 2})
    ada, _ = await api.join("4b", "Ada", "Bo")
    assert (await api.refusal("POST", "rooms/4b/end"))[0] == 409
    await api("POST", "rooms/4b/start")
    await trio.sleep(4)
    await api("POST", "rooms/4b/end")
    assert not (await ada.wait_for("end"))["result"].get("winners")
    await trio.sleep(15)
    room = await api("GET", "rooms/4b")
    assert (room["room"]["state"], [it["wins"] for it in room["members"]]) == ("held", [0, 0])


async def test_a_ban_by_address_keeps_out_new_names_until_it_is_undone(api, autojump_clock):
    async def answer(name, address):
        greeted = await (await api.served.websocket(address=address)).hello(name=name)
        return greeted.get("code", "welcome")

    _, neighbour = await api.join("4b", "Ada", "Bo")
    await api("POST", "bans", {"player": "Ada", "by_address": True})
    assert (await neighbour.wait_for("error"))["code"] == "banned"
    assert [await answer("Cy", f"192.0.2.{n}") for n in (1, 2)] == ["banned", "welcome"]
    await api("DELETE", "bans/Ada")
    assert await answer("Di", "192.0.2.1") == "welcome"


async def test_a_first_screen_with_no_name_does_not_wait_at_the_door(api, autojump_clock):
    await api("PATCH", "door", {"closed": True})
    for name, role in ("visitor", "visitor"), ("Ada", "player"), ("Projector", "projector"):
        refusal = await (await api.served.websocket()).hello(name=name, role=role)
        assert refusal["code"] == "door_closed" and "visitor" not in refusal["message"]
    assert (await api("GET", "overview"))["waiting"] == ["Ada", "Projector"]


async def test_a_room_closes_and_is_not_handed_to_its_projector(api, autojump_clock):
    (ada,) = await api.join("4b", "Ada")
    projector = await api.served.websocket()
    await projector.hello(name="Projector", role="projector")
    await projector.say(type="join", room="4b", watch=True)
    assert (await projector.wait_for("room"))["host"] == "Ada"
    await ada.say(type="leave")
    assert (await projector.wait_for("room", "error")).get("code") == "room_closed"
    assert (await api("GET", "overview"))["rooms"] == []


async def test_an_action_wakes_a_server_with_nobody_on_it(api, autojump_clock):
    await trio.sleep(1)
    api.hub.tick = lambda now: ticks.append(now)
    ticks = []
    await api("POST", "tournaments", {"name": CUP})
    await trio.sleep(0.1)
    assert ticks


async def test_the_lower_places_can_be_kept_off_the_projector(api, autojump_clock):
    async def shown():
        projector = json.loads((await api.served.ask("/watch/club/state.json")).text)
        return projector["lower_places"], (await api("GET", "overview"))["lower_places"]

    assert await shown() == (True, True)
    await api("PATCH", "projector", {"lower_places": False})
    assert await shown() == (False, False)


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


async def test_a_room_is_run_and_a_replayed_round_is_voided(api, autojump_clock, monkeypatch):
    async def at_once(job, *arguments):
        return job(*arguments)

    # While a thread adds up the points, the mock clock would jump until the players time out.
    monkeypatch.setattr(trio.to_thread, "run_sync", at_once)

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


async def test_a_player_is_found_by_a_search_and_then_by_id_under_any_name(api, autojump_clock):
    await api.join("club", "Zoë", "Bo", "Zoe 2")
    first = await api("GET", "players?search=zoe&size=1")
    rest = await api("GET", f"players?search=zoe&after={quote(first['next'])}")
    assert ([it["name"] for it in rest["players"]], rest["next"]) == (["Zoe 2"], None)
    await api("POST", "renamings", {"player": "Zoë", "name": "Eve"})
    report = await api("GET", f"players-by-id/{first['players'][0]['id']}")
    assert (report["name"], report["own_name"]) == ("Eve", "Zoë")


async def test_no_route_fails_on_an_odd_name_or_body(api, autojump_clock):
    for route in api.served.api_routes:
        path = route.path.removeprefix("/api/").replace(SEGMENT, "%ff%00").replace("\\", "")
        for body in b"", b"[]", b'{"player": "\\u0000"}':
            # These use a thread, which a mock clock outruns.
            if not path.startswith(("points", "left-out-events")):
                assert (await api.ask(route.method, path, body)).status < 500, path


async def test_the_reference_lists_exactly_the_routes(api, autojump_clock, pytestconfig):
    text = (pytestconfig.rootpath / "docs" / "api.md").read_text(encoding="utf-8")
    listed = {
        (method, re.sub("[A-Z]+", SEGMENT, path).replace(".", r"\."))
        for method, path in re.findall(r"`(GET|POST|PATCH|DELETE) (/api/[^`]*)`", text)
    }
    assert listed == {(route.method, route.path) for route in api.served.api_routes}
