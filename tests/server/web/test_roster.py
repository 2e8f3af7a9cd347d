"""Class lists and cards, over HTTP. How a file is read is tested in tests/class_lists."""

import base64
import io
import json

import pytest
import segno
import trio
from PIL import Image

from testbed.workbook import xlsx
from tests.server.web.served import HOST, KEY, request_bytes
from tetris_server.class_lists.limits import MAX_BYTES
from tetris_server.organiser import roster
from tetris_server.organiser.merges import Merges


class Teacher:
    def __init__(self, served):
        self.served, self.registry = served, served.hub.registry

    async def ask(self, method, path, body=b"", status=200):
        data = json.dumps(body) if isinstance(body, dict) else body
        data = data.encode() if isinstance(data, str) else data
        reply = await self.served.ask(f"/api/{path}", KEY, method, data)
        assert reply.status == status, reply.text
        return json.loads(reply.body)

    async def load(self, file, query=""):
        return (await self.ask("POST", f"roster?{query}", file))["players"]

    async def codes(self, file, query=""):
        return [it["code"] for it in await self.load(file, query)]

    async def classes(self):
        found = (await self.ask("GET", "roster"))["classes"]
        return {it["name"]: [pupil["name"] for pupil in it["pupils"]] for it in found}

    async def come(self, name, token, **fields):
        socket = await self.served.websocket()
        await socket.say(type="hello", version=1, name=name, identify=True, **fields)
        await socket.say(type="identify", token=token * 32)
        socket.answer = await socket.wait_for("welcome", "error")
        return socket

    async def name_for(self, name, token):
        return (await self.come(name, token)).answer.get("name")


@pytest.fixture
async def teacher(serve):
    return Teacher(serve())


def column(rows, field):
    return [row[field] for row in rows]


async def test_a_card_lets_its_child_in_again_and_again_until_it_is_replaced(
    teacher, autojump_clock
):
    ada, ben = await teacher.load("Ada Lovelace\nBen Okafor")
    assert (ada["name"], ben["name"]) == ("Ada Lovelace", "Ben Okafor")
    assert [await teacher.name_for(ada["code"], token) for token in "ab"] == ["Ada Lovelace"] * 2
    new = (await teacher.ask("POST", "cards", {"player": "ada lovelace"}))["code"]
    assert await teacher.name_for(ada["code"], "c") is None
    assert await teacher.name_for(new, "c") == "Ada Lovelace"
    assert await teacher.codes("Ben Okafor\nAda Lovelace") == [ben["code"], new]


async def test_a_preview_saves_nothing_and_says_what_loading_then_does(teacher, autojump_clock):
    await teacher.load("Ada Roy")
    ben = (await teacher.come("Ben Day", "b")).answer
    text = "Ada Roy\nBen Day\nCy Ng\nCy Ng"
    shown = await teacher.load(text, "preview=1")
    assert column(shown, "status") == ["listed", "player", "new", "new"]
    assert column(shown, "code")[1:] == [None] * 3
    assert await teacher.classes() == {"": ["Ada Roy"]} and not teacher.registry.named("Cy Ng")
    saved = await teacher.load(text)
    assert column(shown, "name") == column(saved, "name")
    assert column(saved, "name") == ["Ada Roy", "Ben Day", "Cy Ng", "Cy Ng (2)"]
    assert await teacher.name_for(saved[1]["code"], "c") == ben["name"]


async def test_a_list_that_is_loaded_again_keeps_each_code(teacher, autojump_clock):
    ada, ben, cy = await teacher.codes("Ada Roy\nBen Day\nZoë Ng")
    await teacher.ask("POST", "renamings", {"player": "Ben Day", "name": "Otter"})
    book = xlsx({"S": [["Surname", "Forename"], ["NG", "Zoe"], ["Day", "Ben"], ["Roy", "Ada"]]})
    assert await teacher.codes(book, "class=5B") == [cy, ben, ada]
    assert await teacher.classes() == {"5B": ["Ada Roy", "Otter", "Zoe NG"]}
    answer = await teacher.ask("POST", "roster?class=6B", "Ben Day\nDi Wu\nAda Roy")
    assert column(answer["players"], "code")[::2] == [ben, ada]
    assert column(answer["players"], "was_in") == ["5B", None, "5B"]
    assert column(answer["missing"], "name") == ["Zoe NG"]
    assert await teacher.codes("Ada Roy") == [ada]
    assert await teacher.classes() == {"6B": ["Ada Roy", "Otter", "Di Wu"], "5B": ["Zoe NG"]}


async def test_a_pupil_who_was_merged_keeps_their_card_and_their_one_row(teacher, autojump_clock):
    merges = Merges(teacher.served.hub)
    await teacher.come("Ace", "a")
    codes = await teacher.codes("Ada Roy\nBen Day\nBenjamin Day")
    merges.merge("Ada Roy", "Ace", trio.current_time())
    merges.merge("Benjamin Day", "Ben Day", trio.current_time())
    answer = await teacher.ask("POST", "roster", "Benjamin Day\nAda Roy")
    assert column(answer["players"], "code") == [codes[2], codes[0]] and not answer["missing"]
    assert await teacher.classes() == {"": ["Ace", "Ben Day"]}
    assert await teacher.name_for(codes[0], "b") == "Ace"
    await teacher.ask("POST", "cards", {"player": "Ben Day"})
    assert [await teacher.name_for(code, "c") for code in codes[1:]] == [None, None]
    merges.undo("Ada Roy", trio.current_time())
    assert await teacher.name_for(codes[0], "d") == "Ada Roy"


async def test_namesakes_keep_their_own_cards_in_any_order(teacher, autojump_clock):
    one, two = await teacher.codes("UPN,Name\nA1001,Sam Day\nA1002,Sam Day")
    assert await teacher.codes("Sam Day\nSam Day") == [one, two]
    assert await teacher.codes("UPN,Name\nA1002,Sam Day\nA1001,Sam Day") == [two, one]
    assert await teacher.codes("UPN,Name\nA1002,Samuel Day") == [two]
    (third,) = await teacher.load("UPN,Name\nA1003,Sam Day")
    assert third["status"] == "new"
    assert await teacher.classes() == {"": ["Sam Day", "Samuel Day", "Sam Day (2)"]}


async def test_a_namesake_in_another_class_is_another_child(teacher, autojump_clock):
    await teacher.load("Sam Day\nAda Roy\nBen Wu", "class=5A")
    await teacher.load("Sam Day\nCy Ng", "class=5B")
    await teacher.load("Roy Ada", "class=5A")
    assert await teacher.classes() == {
        "5A": ["Sam Day", "Ada Roy", "Ben Wu", "Roy Ada"],
        "5B": ["Sam Day (5B)", "Cy Ng"],
    }


async def test_ids_that_only_count_the_rows_move_nobody_s_card(teacher, autojump_clock):
    codes = await teacher.codes("ID,Name\n1001,Ada Day\n1002,Ben Day\n1003,Cy Day")
    assert await teacher.codes("ID,Name\n1001,Cy Day\n1002,Ada Day\n1003,Ben Day") == [
        codes[2],
        *codes[:2],
    ]


async def test_a_preferred_name_that_comes_or_goes_makes_no_double(teacher, autojump_clock):
    plain, preferred = "Elizabeth Day", "First,Last,Known as\nElizabeth,Day,Beth"
    codes = await teacher.codes(plain)
    assert await teacher.codes(preferred) == codes
    assert await teacher.name_for(codes[0], "a") == "Beth Day"
    assert await teacher.codes(plain) == codes


async def test_a_player_who_could_be_either_namesake_is_taken_for_neither(teacher, autojump_clock):
    await teacher.come("Sam", "s")
    await teacher.come("Rex", "r", bot=True)
    loaded = await teacher.load("Sam\nSam\nRex")
    assert column(loaded, "name") == ["Sam (2)", "Sam (3)", "Rex (2)"]


async def test_a_pupil_who_is_taken_off_stays_a_player_and_can_be_put_back(teacher, autojump_clock):
    first = await teacher.load("Sam\nSam\nAda")
    await teacher.come(first[0]["code"], "s")
    for name in "Sam", "Sam%20(2)", "Ada":
        await teacher.ask("DELETE", f"roster/{name}")
    assert (await teacher.ask("DELETE", "roster/Ada", status=404))["code"] == "no_player"
    assert await teacher.classes() == {}
    assert await teacher.name_for(first[0]["code"], "x") is None
    assert (await teacher.name_for("Sam", "s"), await teacher.name_for("Ada", "a")) == (
        "Sam",
        "Ada",
    )
    assert column(await teacher.load("Sam\nSam\nAda"), "id") == column(first, "id")


async def test_the_list_shows_who_has_come(teacher, autojump_clock):
    ada, ben, cy, _ = await teacher.codes("Ada\nBen\nCy\nDi")
    for code, token in (ada, "a"), (ben, "b"):
        (await teacher.come(code, token)).client.close()
    await trio.sleep(1)
    person = teacher.registry.named("Ada")
    person.seen = person.seen.replace(year=person.seen.year - 1)
    await trio.sleep(70)
    await teacher.come(cy, "c")
    (group,) = (await teacher.ask("GET", "roster?utc_offset=60"))["classes"]
    assert [(it["has_come"], it["came_today"], it["here"]) for it in group["pupils"]] == [
        (True, False, False),
        (True, True, False),
        (True, True, True),
        (False, False, False),
    ]


async def test_a_class_s_cards_have_full_names_and_a_qr_code_of_the_link(teacher, autojump_clock):
    long = "Alexandra Montgomery-Featherstone"
    codes = await teacher.codes(f"Name,Class\n{long},5B\n{long},5B\nCy,5C")
    cards = (await teacher.ask("GET", "cards?class=5b"))["cards"]
    assert [(it["name"], it["screen_name"], it["link"]) for it in cards] == [
        (long, "Alexandra M.", f"http://{HOST}/#code={codes[0]}"),
        (f"{long} (2)", "Alexandra M. (2)", f"http://{HOST}/#code={codes[1]}"),
    ]
    (card,) = (await teacher.ask("GET", "cards?player=Cy&link=https://club.test/"))["cards"]
    image = Image.open(io.BytesIO(base64.b64decode(card["image"].partition(",")[2])))
    expected = segno.make_qr(f"https://club.test/#code={codes[2]}", error="m").matrix_iter()
    assert [it == 0 for it in image.convert("L").tobytes()] == [
        bool(it) for row in expected for it in row
    ]
    await teacher.ask("GET", "cards?class=6A", status=404)


async def test_a_card_leads_to_the_lasting_name_while_the_server_has_one(teacher, autojump_clock):
    async def link_for(query):
        (card,) = (await teacher.ask("GET", f"cards?{query}"))["cards"]
        return card["link"].partition("/#")[0]

    await teacher.load("Ada Roy")
    name, chosen = teacher.served.name, "http://192.0.2.10:7420"
    assert await link_for(f"link={chosen}&lasting=true") == chosen
    name.addresses = ("192.0.2.10",)
    assert await link_for("") == await link_for(f"link={chosen}&lasting=true") == name.origin
    assert await link_for(f"link={chosen}") == chosen


async def test_allowing_all_passes_over_a_name_that_two_pupils_have(teacher, autojump_clock):
    await teacher.load("Sam Day\nSam Day\nAda Roy")
    for name, token in ("sam day", "a"), ("Sam Day (2)", "b"), ("Ada Roy", "c"):
        refused = await teacher.come(name, token, typed=True, if_owned="refuse")
        assert refused.answer["phrase"]["code"] == "name_listed"
        await teacher.come(name, token, typed=True, if_owned="ask")
    await teacher.ask("POST", "allowed-claims")
    claims = (await teacher.ask("GET", "overview"))["claims"]
    assert column(claims, "doubt") == ["namesake", None, None]
    assert column(claims, "state") == ["waiting", "allowed", "allowed"]


async def test_a_first_name_is_taken_for_its_pupil_once_allowed(teacher, autojump_clock):
    async def answer(name, token, if_owned="refuse"):
        said = (await teacher.come(name, token, typed=True, if_owned=if_owned)).answer
        return said.get("name") or said["phrase"]["code"]

    await teacher.load("Sam Day\nSam Hill\nAda Roy\nBo Li")
    assert await answer("Sam", "a") == "name_of_several"
    assert await answer("sam h.", "a") == await answer("ada", "b") == "name_listed"
    assert await answer("ada", "b", "ask") == "claim_waiting"
    await teacher.ask("POST", "allowed-claims")
    assert await answer("ada", "b", "ask") == "Ada Roy"
    assert await answer("Ada", "c") == "name_listed"
    assert await answer("Ada B", "c") == "Ada B"
    assert await answer("Bo", "d", "number") == await answer("Bo", "d") == "Bo"
    await teacher.ask("DELETE", "roster/Ada%20Roy")
    assert await answer("Ada", "e") == "Ada"


async def test_a_listed_name_is_covered_if_the_organiser_chose_nicknames(teacher, autojump_clock):
    await teacher.ask("PATCH", "names", {"policy": "nicknames"})
    (ada,) = await teacher.load("Ada Roy")
    assert await teacher.name_for(ada["code"], "a") == ada["name"] != "Ada Roy"
    assert await teacher.codes("Ada Roy") == [ada["code"]]


async def test_an_unclear_column_is_a_400_with_the_choices(teacher, autojump_clock):
    text = "Suku;Etu\nRoy;Ada\nDay;Ben"
    error = await teacher.ask("POST", "roster", text, status=400)
    assert (error["code"], column(error["columns"], "letter")) == ("column_needed", ["A", "B"])
    assert column(await teacher.load(text, "column=Etu&column=Suku&skip=3"), "name") == ["Ada Roy"]
    assert (await teacher.ask("POST", "roster", status=400))["code"] == "bad_list"
    assert (await teacher.ask("POST", "roster?colum=A", text, status=400))["code"] == "bad_message"


async def test_full_lists_take_no_new_pupil(teacher, autojump_clock, monkeypatch):
    monkeypatch.setattr(roster, "MAX_LISTED", 2)
    codes = await teacher.codes("Ada\nBen")
    await teacher.ask("POST", "roster", "Cy", status=409)
    assert await teacher.codes("Ada\nBen") == codes


async def test_a_list_that_is_sent_twice_at_once_is_loaded_once(teacher, autojump_clock):
    async with trio.open_nursery() as nursery:
        for _ in range(2):
            nursery.start_soon(teacher.load, "Ada\nBen")
    assert await teacher.classes() == {"": ["Ada", "Ben"]}


@pytest.mark.parametrize(
    ("path", "headers", "length", "status"),
    [
        ("roster", {"Host": KEY["Host"]}, 20_000, 401),
        ("roster", KEY, MAX_BYTES + 1, 413),
        ("cards", KEY, 20_000, 413),
    ],
)
async def test_a_large_body_is_refused_before_it_is_sent(
    teacher, autojump_clock, path, headers, length, status
):
    client = teacher.served.connect("127.0.0.1")
    await client.send(request_bytes(f"/api/{path}", headers | {"Content-Length": length}, "POST"))
    reply = await client.reply()
    assert reply.status == status and json.loads(reply.body)["message"]


async def test_the_organiser_s_large_file_may_come_slowly(teacher, autojump_clock):
    request = request_bytes("/api/roster", KEY, "POST", b"Ada" + b" " * 50_000)
    client = teacher.served.connect("127.0.0.1")
    await client.send(request[:20_000])
    await trio.sleep(30)
    await client.send(request[20_000:])
    assert column(json.loads((await client.reply()).body)["players"], "name") == ["Ada"]
