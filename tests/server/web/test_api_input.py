"""What the API takes although it is loosely written, and what it says of what it cannot take."""

import codecs
import json
from urllib.parse import quote

import pytest

from tests.server.web.served import KEY
from tetris_core.protocol.requests import Configure
from tetris_server.organiser.changes import changes_in
from tetris_server.organiser.tournament_terms import Terms
from tetris_server.tournament.results import FORMATS


@pytest.fixture
async def served(serve):
    return serve()


@pytest.fixture
def send(served):
    async def send(method, path, body=b"", headers=None):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        reply = await served.ask(f"/api/{path}", KEY | (headers or {}), method, data)
        assert reply.headers["content-type"] == "application/json"
        return reply.status, json.loads(reply.body)

    return send


@pytest.mark.parametrize(("given", "format"), [("Swiss", "swiss"), ("Round robin", "round_robin")])
async def test_choices_in_any_case_and_a_byte_order_mark_are_taken(
    send, autojump_clock, given, format
):
    body = json.dumps({"name": "Cup", "format": given, "rules": "Modern"}).encode()
    _, made = await send("POST", "tournaments", codecs.BOM_UTF8 + body)
    assert (made["format"], made["settings"]["rules"]) == (format, "modern")


@pytest.mark.parametrize("typed", ["  Year   4 ", "Year\u00a04", "Year\u30004\n"])
async def test_a_name_is_found_as_it_was_typed_before_it_was_tidied(
    send, autojump_clock, served, typed
):
    for kind in ("rooms", "tournaments"):
        assert (await send("POST", kind, {"name": typed}))[0] == 200
        for method in ("GET", "PATCH", "DELETE"):
            assert (await send(method, f"{kind}/{quote(typed)}"))[0] == 200
    served.hub.registry.save(served.hub.registry.make_guest("Year 4"))
    for kind in ("mutes", "bans", "hidden-names"):
        assert (await send("POST", kind, {"player": typed}))[0] == 200
        assert (await send("DELETE", f"{kind}/{quote(typed)}"))[0] == 200


@pytest.mark.parametrize(
    ("path", "body", "message"),
    [
        ("rooms", {"name": ""}, 'The field "name" cannot be empty.'),
        ("rooms", {}, 'The field "name" is missing.'),
        ("rooms", {"name": 4}, 'The field "name" must be text, in quotation marks.'),
        ("rooms", {"name": "x" * 201}, 'The field "name" can have at most 200 characters.'),
        ("rooms", {"name": "a", "frist_to": 2}, 'There is no field "frist_to" here.'),
        ("rooms", {"name": "a", "ranked": "yes"}, 'The field "ranked" must be true or false.'),
        ("rooms", {"name": "a", "teams": 1}, 'The field "teams" must be one of these: 0, 2, 3, 4.'),
        ("rooms", {"name": "a", "options": []},
         'The field "options" must be an object, in braces.'),
        ("rooms", ["name"], "The request's body must be a JSON object, in braces."),
        ("rooms", b"{name: 1}", "The request's body must be JSON, in UTF-8."),
        ("rooms", "{}".encode("utf-16"), "The request's body must be JSON, in UTF-8."),
        ("rooms/a/score", {"wins": {"Bo": -1}},
         "The field \"wins['Bo']\" must be a whole number from 0 to 9,999."),
        ("rooms/a/assign", {"player": "Bo", "handicap": {"sent": "all"}},
         'The field "handicap.sent" must be a whole number.'),
        ("rooms/a/assign", {"player": "Bo", "handicap": {"sent": -1}},
         "The request cannot be used: a handicap is from 0 to 400 percent."),
        ("tournaments/a/start", {"seeding": ["Bo", ""]}, 'The field "seeding[1]" cannot be empty.'),
        ("tournaments/a/sets/k/score", {"wins": [1]},
         'The field "wins" must be a list of 2 values.'),
        ("results?size=0", None, 'The field "size" must be a whole number from 1 to 100.'),
        ("results?zone=Berlin", None, "'Berlin' is not a time zone such as Europe/Berlin."),
        ("results?zone=../x", None, "'../x' is not a time zone such as Europe/Berlin."),
        ("results?zone=Europe", None, "'Europe' is not a time zone such as Europe/Berlin."),
    ],
)  # fmt: skip
async def test_a_refusal_names_the_field_and_what_is_wrong(
    send, autojump_clock, path, body, message
):
    status, answer = await (send("GET", path) if body is None else send("POST", path, body))
    assert (status, answer["message"]) == (400, message)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Content-Length": 99_999}, 413),
        ({"Transfer-Encoding": "chunked"}, 411),
        ({"Cookie": "x" * 20_000}, 431),
        ({f"X-{number}": 1 for number in range(200)}, 431),
        ({"Content-Length": "many"}, 400),
        ({"Content-Length": 5}, 408),
    ],
)
async def test_a_request_that_cannot_be_read_is_refused_in_json(
    send, autojump_clock, headers, status
):
    found, answer = await send("POST", "rooms", headers=headers)
    assert found == status and answer["code"] and answer["message"].endswith(".")


def test_the_log_has_its_own_words_for_every_setting():
    samples = {"format": "round_robin", "rules": "modern", "mode": "endless"}
    names = [*Configure.__struct_fields__, *Terms.__struct_fields__]
    texts = [it.text for it in changes_in({name: samples.get(name, 2) for name in names})]
    assert len(set(texts)) == len(names)
    assert len({changes_in({"format": it})[0].text for it in FORMATS}) == len(FORMATS)
    assert not [text for text in texts if "_" in text or not text.startswith("You ")]
