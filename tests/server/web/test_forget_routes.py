"""Whom the API's requests forget, and what they answer."""

import pytest
import trio

from testbed.no_folder import NoFolder
from tests.server.results import versus
from tests.server.web.test_api import Script
from tetris_core.protocol.errors import ErrorCode
from tetris_core.translation import Phrase
from tetris_server.forgetting.forgetter import RETRY_SECONDS
from tetris_server.players.refusal import Refusal


@pytest.fixture
async def api(serve):
    return Script(serve())


def known(api):
    return sorted(person.name for person in api.hub.registry)


async def names_in_results(api):
    results = (await api("GET", "results"))["results"]
    return [placing["name"] for result in results for placing in result["players"]]


async def test_a_class_is_only_those_on_its_list(api, autojump_clock):
    await api("POST", "roster", b"Name,Class\nAda,4B\nBob,4B\nCy,4C\n")
    await api("POST", "roster", b"Name\nDee\n")
    await api.join("club", "Eve", tokens=True)
    assert await api.refusal("DELETE", "classes/5A") == (404, "no_player")
    assert (await api.ask("DELETE", "classes/")).status == 404
    assert (await api("DELETE", "classes/4B"))["players"] == 2
    assert known(api) == ["Cy", "Dee", "Eve"]
    answer = await api("DELETE", "unnamed-class")
    assert (answer["players"], answer["finished"], known(api)) == (1, True, ["Cy", "Eve"])
    assert [line.text for line in api.hub.audit.recent][-1] == "had 1 player forgotten"


async def test_a_guest_who_has_left_is_found_by_their_results(api, autojump_clock):
    api.served.archive.database.add(versus("Ada", "Bob"))
    await api("DELETE", "players/ada")
    assert await names_in_results(api) == ["Anonymous", "Bob"]
    assert await api.refusal("DELETE", "players/Ada") == (404, "no_player")


async def test_a_name_that_another_child_has_now_stays_theirs(api, autojump_clock):
    (first,) = await api.join("club", "Ada", tokens=True)
    await first.say(type="rename", name="Zed")
    await first.wait_for("welcome")
    (second,) = await api.join("club", "Bob", tokens=True)
    await second.say(type="rename", name="Ada")
    await second.say(type="say", text="I am Ada, not Zed")
    await second.wait_for("chat")
    await api("DELETE", "players/Zed")
    line = api.hub.audit.recent[0]
    assert (known(api), line.speaker, line.text) == (["Ada"], "Ada", "I am Ada, not Anonymous")


async def test_a_disk_that_refuses_is_reported_and_tried_again(api, autojump_clock, monkeypatch):
    async def refuse(*_):
        raise Refusal(ErrorCode.NOT_RECORDED, Phrase("full", "The disk is full."))

    await api.join("club", "Ada", tokens=True)
    with monkeypatch.context() as patch:
        patch.setattr(NoFolder, "purge_database", refuse)
        answer = await api("DELETE", "players/Ada")
    assert (answer["finished"], answer["problem"]["code"], known(api)) == (False, "full", [])
    await trio.sleep(RETRY_SECONDS + 1)
    answer = await api("GET", "forgetting")
    assert (answer["finished"], answer["problem"]) == (True, None)
