"""The server's phrases, and the English beside them that programs read."""

import pytest

from testbed.made_up_language import missed, speaking_made_up
from tetris_core.protocol.requests import Join
from tetris_core.translation import say
from tetris_server.match.archive import Stored
from tetris_server.organiser.people import People
from tetris_server.storage.phrases import Unwritten, what_went_wrong

RESULTS = {
    None: None,
    Unwritten("a: b", waits=True): "the server could not store the result yet (a: b)",
    Unwritten("a: b", waits=False): "the server could not store the result (a: b)",
}
REPLAYS = {
    None: None,
    Unwritten("full", waits=True): "the server could not save the replay yet (full)",
    Unwritten("full", waits=False): "the server could not save the replay (full)",
}


@pytest.mark.parametrize("result", RESULTS)
@pytest.mark.parametrize("replay", REPLAYS)
def test_each_way_for_the_disk_to_fail_has_a_sentence_and_a_clause(result, replay):
    stored = Stored(None, what_went_wrong(result, replay), "lost")
    clause = " and ".join(filter(None, (RESULTS[result], REPLAYS[replay]))) or None
    assert stored.problem == clause
    opening = "Not saved:" if replay else "The replay was saved, but"
    assert (stored.phrase and stored.phrase.text) == (clause and f"{opening} {clause}.")


def test_a_refusal_keeps_its_english_and_is_translated_with_the_reason_inside_it(network):
    ada = network.join()
    assert ada.ask(Join("x" * 25)) == "bad_name"
    refusal = ada.session.refusal
    english = "Choose another name: a name has at most 24 characters, not 25."
    assert refusal.message == refusal.phrase.text == english
    with speaking_made_up():
        assert not missed([say(refusal.phrase)])


def test_the_organisers_action_is_a_sentence_for_the_console_and_a_clause_for_the_log(network):
    network.join("Ada")
    People(network.hub).mute("Ada")
    (line,) = network.hub.audit.recent
    assert (line.text, line.phrase.text) == ("muted 'Ada'", "You muted 'Ada'")
