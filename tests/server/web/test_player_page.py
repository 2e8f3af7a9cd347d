"""`/player/NAME` and its data over HTTP, and the organiser's view of a class."""

import json
from urllib.parse import quote

import pytest

from tests.server.played import played
from tests.server.web.served import KEY, OWN
from tests.server.web.test_roster import Teacher
from tetris_server.players.secrets import token_hash

TOKEN = "the token of a tablet"


async def on_tablet(served, *names):
    """These players, with one game each, and the headers of the browser that they share."""
    registry = served.hub.registry
    persons = list(map(registry.make, names))
    for person in persons:
        registry.note_use(person, token_hash(TOKEN).hex(), "")
        served.archive.database.add(played(person))
    reply = await served.ask("/device", OWN, "POST", json.dumps({"token": TOKEN}).encode())
    return *persons, OWN | {"Cookie": reply.cookies[0].partition(";")[0]}


async def data(served, path, headers=OWN):
    return json.loads((await served.ask(f"/device/player/{path}", headers, "POST")).body)


async def test_any_name_has_a_page_and_the_html_tells_of_nobody(serve, autojump_clock):
    served, names = serve(), ["main.js", "..", "a/b?c#d%", "<b>Zoë 🩷"]
    await on_tablet(served, *names)
    nobody = await served.ask("/player/Nobody")
    for name in names:
        segment = quote(name.replace("..", "\uff0e\uff0e"), safe="")
        reply = await served.ask(f"/player/{segment}")
        assert (reply.status, reply.body) == (200, nobody.body)
        assert (await data(served, segment))["name"] == name
    for segment in ("%ff%00", "x" * 2000, ""):
        assert set(await data(served, segment)) == {"type", "asked", "name"}


async def test_a_page_is_ones_own_only_by_the_cookie_and_only_for_whose_turn_it_is(
    serve, autojump_clock
):
    served = serve()
    ada, bob, tablet = await on_tablet(served, "Ada", "Bob")
    assert "learning" in await data(served, f"Ada?player={ada.id}", tablet)
    assert (await data(served, f"?player={bob.id}", tablet))["name"] == "Bob"
    for query, headers in [(ada.id, OWN), (bob.id, tablet), ("", tablet)]:
        seen = await data(served, f"Ada?player={query}", headers)
        assert seen["games"] == 1 and not {"own", "learning"} & set(seen)


async def test_a_forgotten_player_has_no_page(serve, autojump_clock):
    served = serve()
    _, tablet = await on_tablet(served, "Ada")
    await Teacher(served).ask("DELETE", "players/Ada")
    assert set(await data(served, "Ada", tablet)) == {"type", "asked", "name"}
    assert (await Teacher(served).ask("GET", "improvement"))["players"] == []


@pytest.mark.parametrize(("method", "path"), [("GET", "/player/A"), ("POST", "/device/player/A")])
async def test_the_servers_password_covers_it(serve, autojump_clock, method, path):
    assert (await serve(password="sesame").ask(path, OWN, method)).status == 401


async def test_only_the_organiser_sees_who_is_improving_and_a_pupils_learning(
    serve, autojump_clock
):
    served = serve()
    teacher = Teacher(served)
    ada, _ = await teacher.load("Ada King\nBo Li", "class=5B")
    await on_tablet(served, "Visitor")
    for rows in range(2, 10):
        served.archive.database.add(played(served.hub.registry.named(ada["name"]), lines=rows))
    pupils = (await teacher.ask("GET", "improvement?class=5b"))["players"]
    assert [(it["full_name"], it["verdict"]) for it in pupils] == [
        ("Ada King", "improving"),
        ("Bo Li", "too_few_games"),
    ]
    assert (pupils[0]["compared"]["before"], pupils[0]["compared"]["now"]) == (3.5, 7.5)
    lately = (await teacher.ask("GET", "improvement"))["players"]
    assert [it["name"] for it in lately] == [ada["name"], "Visitor"]
    assert "learning" in await teacher.ask("GET", "players/Visitor/page")
    await teacher.ask("GET", "improvement?class=6C", status=404)
    for path in ("improvement", "players/Visitor/page"):
        assert (await served.ask(f"/api/{path}", {"Host": KEY["Host"]})).status == 401
