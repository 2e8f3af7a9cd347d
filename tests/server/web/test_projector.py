import json
from urllib.parse import quote

import pytest
import segno
import trio
import trio.testing
from msgspec.structs import replace

from tests.server.web.served import ADMIN_KEY, PAGE
from tetris_core.protocol import requests
from tetris_server.organiser.tournament_terms import Terms
from tetris_server.organiser.tournaments import TournamentActions
from tetris_server.players.room_password import RoomPassword
from tetris_server.rooms.settings import HashedChange
from tetris_server.session.guess_limit import GUESSES
from tetris_server.tournament.formats import work_out
from tetris_server.tournament.log import SetResult
from tetris_server.tournament.record import Entrant
from tetris_server.tournament.results import FORMATS, Plan
from tetris_server.web.messages import Request
from tetris_server.web.projector import state_route
from tetris_server.web.projector.invitation_route import Invitations

STATE = "/watch/cup/state.json"


@pytest.fixture
def clock():
    """It does not jump by itself, or a handler would time out while its thread works."""
    return trio.testing.MockClock(rate=1)


def open_cup(served, format="knockout", entrants=3, password=None):
    change = HashedChange.slowly(requests.Configure(password=password), bytes(16))
    cup = TournamentActions(served.hub).create("Cup", change, Terms(format))
    cup.record.entrants += [Entrant(f"secret-{n}", f"{n:0>16}", False) for n in range(entrants)]
    cup.entrants.renumber()
    return cup


async def state(served, target=STATE, headers=None):
    trio.lowlevel.current_clock().jump(state_route.FRESH_SECONDS)
    return json.loads((await served.ask(target, headers)).body)


async def test_any_name_gets_the_page_even_that_of_one_of_its_scripts(serve, clock):
    served = serve()
    for name in ("", "cup", "main.js", quote("a/b ü?", safe="")):
        assert "/watch/main.js" in (await served.ask(f"/watch/{name}", PAGE)).text
    assert (await served.ask("/watch/main.js")).headers["content-type"] == "text/javascript"


async def test_the_state_says_what_a_name_stands_for_and_whether_chat_is_on(serve, clock):
    served = serve()
    before = await state(served)
    assert (before["kind"], before["chat"]) == ("nothing", False)
    open_cup(served)
    assert (await state(served))["scoreboard"]["state"] == "open"
    served.hub.moderation.orders.projector_chat = True
    after = await state(served)
    assert (after["kind"], after["name"], after["chat"]) == ("tournament", "Cup", True)


async def test_a_bracket_has_its_byes_results_and_sets_to_come(serve, clock):
    served = serve()
    log = [SetResult("main-1-2", (1, 2), (1, 2), 2)]
    open_cup(served).progress = work_out(Plan("knockout", 3), log)
    results = (await state(served))["results"]
    sets = [it for round in results["bracket"] for it in round["sets"]]
    assert [(it["players"], it["wins"], "bye" in it) for it in sets] == [
        ([0, None], None, True),
        ([1, 2], [1, 2], False),
        ([0, 2], None, False),
    ]
    assert results["stages"] == ["Final"]


@pytest.mark.parametrize("format", [it for it in FORMATS if it != "swiss"])
async def test_the_largest_is_small_and_holds_no_secret(serve, clock, format):
    served = serve()
    open_cup(served, format, 256, "sesame").progress = work_out(Plan(format, 256), [])
    reply = await served.ask(STATE, {"Room-Password": "sesame"})
    assert len(json.loads(reply.body)["results"]["standings"]) == 256
    assert len(reply.body) < 100_000
    assert not [word for word in ("secret-", "sesame", "192.0.2", ADMIN_KEY) if word in reply.text]


async def test_it_is_encoded_once_for_each_change(serve, clock, monkeypatch):
    served, encoded, encode = serve(), [], state_route._encode
    monkeypatch.setattr(state_route, "_encode", lambda *it: encoded.append(it) or encode(*it))
    cup = open_cup(served)
    assert await state(served) == await state(served)
    tag = (await served.ask(STATE)).headers["etag"]
    assert (await served.ask(STATE, {"If-None-Match": tag})).status == 304
    assert len(encoded) == 1
    cup.record.entrants[0].name = "Ada"
    assert (await state(served))["scoreboard"]["entrants"][0] == "Ada"
    assert len(encoded) == 2


async def test_it_is_behind_the_servers_password(serve, clock):
    served = serve(password="sesame")
    for target in ("/watch/cup", STATE, "/watch/cup/invitation.json"):
        assert (await served.ask(target)).status == 401


async def test_a_locked_tournament_wants_its_password_and_limits_guesses(serve, clock):
    served = serve()
    open_cup(served, password="sésame")
    (record,) = (tournament.record for tournament in served.hub.tournaments)
    after_restart = RoomPassword.from_stored(record.settings.password.stored)
    record.settings = replace(record.settings, password=after_restart)
    wrong = await served.ask(STATE, {"Room-Password": "no"}, address="192.0.2.3")
    assert json.loads(wrong.body)["kind"] == "locked"
    right = {"Room-Password": quote("sésame")}
    assert (await state(served, headers=right))["scoreboard"]
    for guess in ["", *map(str, range(GUESSES))]:
        shown = json.loads((await served.ask(STATE, {"Room-Password": guess})).body)
        assert (shown["kind"], shown["scoreboard"]) == ("locked", None)
    for _ in range(GUESSES):
        await served.ask(STATE, {"Room-Password": "wrong"})
    assert (await served.ask(STATE, right)).status == 429
    assert (await served.ask(STATE, right, address="192.0.2.2")).status == 200


@pytest.mark.parametrize(
    ("address", "host", "links", "url", "origin"),
    [
        ("127.0.0.1", "localhost:1", ["http://192.0.2.9:1"], None, "http://192.0.2.9:1"),
        ("127.0.0.1", "own-name:1", ["http://192.0.2.9:1"], None, "http://192.0.2.9:1"),
        ("192.0.2.1", "192.0.2.8:2", ["http://192.0.2.9:1"], None, "http://192.0.2.8:2"),
        ("192.0.2.1", "192.0.2.8:2", [], "https://club.example", "https://club.example"),
        ("127.0.0.1", "127.0.0.1:1", ["http://127.0.0.1:1"], None, "http://127.0.0.1:1"),
    ],
)
async def test_the_link_is_one_that_others_can_reach(
    serve, clock, address, host, links, url, origin
):
    served = serve()
    invitations = Invitations(served.hub, lambda: links, url, served.name.host)
    request = Request("GET", "/", {"host": host}, b"", address, False)
    assert json.loads((await invitations.get(request, "cup")).body)["link"] == f"{origin}/"
    open_cup(served)
    shown = json.loads((await invitations.get(request, "cup")).body)
    assert (shown["link"], shown["local"]) == (f"{origin}/?room=Cup", "127." in origin)
    squares = [[int(square) for square in row] for row in shown["code"]]
    assert squares == [list(row) for row in segno.make_qr(shown["link"]).matrix]
