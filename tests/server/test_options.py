"""Rooms under options, and clients that ask for the rules as data."""

import pytest

from tetris_core.engine.rule_data import RuleData
from tetris_core.engine.well import Well
from tetris_core.protocol.requests import Configure, Ready, Solo
from tetris_core.replay.verify import verify


def test_options_reach_everyone_the_match_and_its_replay_and_are_not_ranked(network):
    ada, bob = network.room("Ada", "Bob", rules="modern")
    bob.ask(Ready())
    ada.ask(Configure(options={"previews": 2, "hold": True}))
    room = bob.session.room
    assert (room.options, room.members[1].ready) == ({"previews": 2}, False)
    assert (room.eligibility.ranked, room.eligibility.reason) == (
        False,
        "the room has changed options",
    )
    network.start([ada, bob])
    assert len(bob.match.game.previews) == 2
    ada.press("down")
    bob.top_out()
    replay = network.archive.replay()
    assert (replay.header.setup.options, verify(replay).status) == ({"previews": 2}, "ok")
    assert not ada.match.end.ranked
    ada.ask(Configure(options={}))
    assert bob.session.room.eligibility.ranked


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"previews": 9}, ["previews", "1 to 5"]),
        ({"hold": 1}, ["hold", "true"]),
        ({"kicks": ["srs"]}, ["kicks", "srs+"]),
        ({"gravity\x1b": 1}, ["gravity", "lock_delay"]),
    ],
)
def test_a_bad_option_is_refused_with_its_name_and_what_is_allowed(network, options, words):
    (ada,) = network.room("Ada", rules="league")
    assert ada.ask(Configure(options=options, speed=5)) == "bad_setting"
    message = ada.session.refusal.message
    assert all(word in message for word in words) and message.isprintable()
    assert (ada.session.room.speed, ada.wire.closed) == (1, False)


def test_new_rules_keep_the_options_that_they_take(network):
    (ada,) = network.room("Ada", rules="modern")
    ada.ask(Configure(options={"previews": 2, "garbage_cap": 3}))
    ada.ask(Configure(rules="classic"))
    assert ada.session.room.options == {"garbage_cap": 3}
    assert ada.ask(Configure(options={"previews": 2})) == "bad_setting"


def test_a_hello_may_list_other_words_and_they_change_nothing(network):
    (ada,) = network.room("Ada", rules="league")
    (bob,) = network.room("Bob", options={"understands": ("options", "juggling")})
    network.start([ada, bob])
    assert (bob.match.setup.rules, bob.match.start.rule_data) == ("league", None)


def test_a_client_that_knows_no_rule_set_is_sent_each_as_data(network):
    (ada,) = network.room("Ada", rules="league")
    (bob,) = network.room("Bob", options={"understands": ("rule_data",)})
    network.start([ada, bob])
    assert bob.match.start.rule_data == RuleData.of(bob.match.setup)
    assert ada.match.start.rule_data is None


def test_a_best_sprint_keeps_its_splits(network):
    ada = network.solo("modern", "sprint20")
    game = network.live_match(ada).games[0]
    for lines in (10, 20):
        game.lines, game.well = lines - 1, Well.parse(["XXXXXXXXXX"])
        ada.press("drop", gap=0.5)
    ticks = ada.match.end.result.ticks
    ada.ask(Solo("modern", "sprint20"))
    best = ada.match.start.best
    assert best.splits[-1] == best.ticks == ticks and best.splits[0] == pytest.approx(
        ticks - 30, abs=2
    )
    assert network.archive.finished[0].splits == best.splits
