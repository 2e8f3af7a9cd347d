"""A name that the organiser has covered is on no screen, and leads no player to its owner."""

from tests.organiser.test_merges import merge
from tests.organiser.test_name_choices import choose
from tetris_core.protocol import events
from tetris_core.protocol.requests import FetchRankings, Join, Leave, Say
from tetris_server.organiser.names import Names
from tetris_server.organiser.rooms import Rooms


def cover(network, name):
    Names(network.hub).rename(name, "Otter", network.now)
    network.run(0.5)


def rooms(network):
    return [room.name for room in network.hub.lobby.rooms.values()]


def history(asker, name):
    asker.ask(FetchRankings("history", name=name))
    return [it.name for it in asker.received(events.Rankings)[-1].entries]


def test_a_room_loses_its_makers_name_after_she_has_left_it(network):
    rude, bob = network.join("Rude"), network.join("Bob")
    rude.ask(Join())
    bob.ask(Join("Rude"))
    rude.ask(Leave())
    cover(network, "Rude")
    assert rooms(network) == ["Otter"] and bob.session.room.name == "Otter"


def test_so_does_her_second_room_which_has_a_number(network):
    rude, bob = network.join("Rude"), network.join("Bob")
    rude.ask(Join())
    bob.ask(Join("Rude"))
    rude.ask(Join())
    assert rooms(network) == ["Rude", "Rude 2"]
    cover(network, "Rude")
    assert rooms(network) == ["Otter", "Otter 2"]


def test_so_does_a_room_that_waits_for_her_after_a_restart(network):
    rude = network.join("Rude")
    rude.ask(Join())
    network.run(1.5)
    network.crash([])
    cover(network, "Rude")
    network.crash([rude])
    assert rooms(network) == ["Otter"] and rude.session.room.name == "Otter"


def test_a_strangers_room_keeps_a_name_that_happens_to_be_hers(network):
    network.join("Bob").ask(Join("Friday"))
    network.join("Friday")
    cover(network, "Friday")
    assert rooms(network) == ["Friday"]


def test_the_name_of_a_merged_player_does_not_give_away_her_nickname(network):
    ada, bob = network.contested()
    bob.top_out()
    network.join("Ada King").wire.hang_up()
    network.run(0.1)
    merge(network, "Ada King", "Ada")
    assert history(bob, "Ada King") == ["Ada"]
    choose(network, "nicknames")
    assert history(bob, ada.session.name) == [ada.session.name]
    assert history(bob, "Ada King") == history(bob, "Ada") == []


def test_nor_does_the_name_of_a_guest(network):
    _, bob = network.contested("Rude", "Bob", options={"token": None})
    bob.top_out()
    cover(network, "Rude")
    assert (history(bob, "Otter"), history(bob, "Rude")) == (["Otter"], [])


def test_the_reason_why_a_match_is_not_ranked_loses_the_name_too(network):
    _, bob, _ = network.contested("Rude", "Bob", "Cy")
    Rooms(network.hub).remove("club", "Rude", network.now)
    network.run(0.5)
    cover(network, "Rude")
    assert bob.received(events.Eligibility)[-1].reason == "the organiser removed Otter"


def test_so_does_one_that_was_given_at_the_start(network):
    _, bob = network.versus("Rude", "Bob", options={"token": None})
    cover(network, "Rude")
    assert bob.received(events.Eligibility)[-1].reason == "the client of Otter has no token"


def test_a_name_that_is_swapped_for_a_nickname_leaves_what_was_said(network):
    _, ben = network.room("Turnip", "Ben")
    ben.ask(Say("ha ha, turnip!"))
    Names(network.hub).rename("Ben", "Benjamin", network.now)
    Names(network.hub).rename("Turnip", None, network.now)
    network.run(1)
    assert [(it.name, it.text) for it in ben.session.chat] == [("Benjamin", "ha ha, Anonymous!")]
