"""The organiser's choice of names: approval, nicknames and blocked words."""

import pytest

from tetris_core.protocol.requests import Join, Rename, Say
from tetris_server.organiser.names import Names
from tetris_server.organiser.overview import overview
from tetris_server.players.refusal import Refusal
from tetris_server.session import blocked_words


@pytest.fixture
def names(network):
    return Names(network.hub)


def choose(network, choice=None, words=None):
    list(Names(network.hub).change_policy(choice, words, lambda: network.now))
    network.run(0.1)


def shown(network, client):
    network.run(0.1)
    return [member.name for member in client.session.room.members]


def unapproved(network):
    return [it.old for it in overview(network.hub, [], network.now).unapproved]


def test_a_name_is_shown_only_while_it_is_approved(network, names):
    choose(network, "approved")
    ada, _ = network.room("Ada", "Bob")
    nicknames = shown(network, ada)
    assert unapproved(network) == ["Ada", "Bob"] and not {"Ada", "Bob"} & {*nicknames}
    names.set_approved("Ada", True, network.now)
    assert (shown(network, ada), unapproved(network)) == (["Ada", nicknames[1]], ["Bob"])
    names.set_approved("Ada", False, network.now)
    assert shown(network, ada) == nicknames


def test_an_approval_passes_no_name_that_the_organiser_has_not_seen(network, names):
    choose(network, "approved")
    (ada,) = network.room("Ada")
    names.set_approved("Ada", True, network.now)
    ada.ask(Rename("Rude"))
    for stale in ("Ada", ada.session.name):
        with pytest.raises(Refusal):
            names.set_approved(stale, True, network.now)
    assert unapproved(network) == ["Rude"]


def test_a_name_that_is_turned_down_keeps_its_nickname_and_waits_no_more(network, names):
    choose(network, "approved")
    (rude,) = network.room("Rude")
    nickname = rude.session.name
    names.rename("Rude", nickname, network.now)
    assert unapproved(network) == []
    choose(network, "any")
    assert shown(network, rude) == [nickname]
    names.undo_rename(nickname, network.now)
    assert shown(network, rude) == ["Rude"]


def test_nicknames_cover_those_who_have_gone_too_and_outlive_a_restart(network):
    (ada,) = network.room("Ada")
    network.hub.registry.make("Bob")
    choose(network, "nicknames")
    before = {it.own_name: it.name for it in network.hub.registry}
    assert not {"Ada", "Bob"} & {*before.values()}
    network.crash([ada])
    assert {it.own_name: it.name for it in network.hub.registry} == before
    choose(network, "any")
    assert sorted(it.name for it in network.hub.registry) == ["Ada", "Bob"]


def test_each_nickname_is_a_new_one_until_it_is_undone(network, names):
    ada, _ = network.room("Ada", "Rude")
    first = names.rename("Rude", None, network.now)
    second = names.rename(first, None, network.now)
    assert len({"Rude", first, second}) == 3 and shown(network, ada) == ["Ada", second]
    names.undo_rename(second, network.now)
    assert shown(network, ada) == ["Ada", "Rude"]


def test_a_blocked_word_covers_a_name_and_keeps_others_and_chat_out(network):
    ada, _ = network.room("Ada", "Big Turnip")
    choose(network, words=["turnip"])
    assert "Big Turnip" not in shown(network, ada)
    assert (network.join("Turn1p").fatal(), ada.ask(Say("a TURNIP"))) == ("bad_name", "bad_chat")
    choose(network, words=[])
    assert shown(network, ada) == ["Ada", "Big Turnip"]


@pytest.mark.parametrize("word", ["x" * 25, " ", "a\x07"])
def test_a_word_that_cannot_be_blocked_changes_nothing(network, word):
    with pytest.raises(Refusal, match="cannot be blocked"):
        choose(network, "nicknames", ["turnip", word])
    after = overview(network.hub, [], network.now)
    assert (after.name_policy, after.blocked_words) == ("any", ())


@pytest.mark.parametrize("role", ["visitor", "projector"])
def test_where_only_the_class_plays_an_onlooker_can_only_watch(network, role):
    network.room("Ada")
    network.hub.labels.policy.change("class_list", ())
    other = network.join("Rude", role=role)
    asked = [Join("club"), Join("club", watch=True), Say("boo")]
    assert [other.ask(it) for it in asked] == ["not_allowed", None, "not_allowed"]


def test_a_line_of_ligatures_is_not_folded_in_full_for_each_reading(monkeypatch):
    blocked, folded = blocked_words.BlockedWords(["turnip"]), []
    skeleton = blocked_words.skeleton
    monkeypatch.setattr(blocked_words, "skeleton", lambda it: folded.append(it) or skeleton(it))
    assert blocked.found_in("\ufdfa\ufdfb" * 90 + " tuuurn1p", across_spaces=False)
    assert len("".join(folded)) < 50


def test_a_rooms_name_that_is_too_long_is_not_searched_for_blocked_words(network, monkeypatch):
    ada, searched = network.join("Ada"), []
    monkeypatch.setattr(
        blocked_words.BlockedWords, "found_in", lambda _, text, **how: searched.append(text)
    )
    assert (ada.ask(Join("\ufdfa" * 1300)), ada.ask(Join("Den"))) == ("bad_name", None)
    assert searched == ["Den"]
