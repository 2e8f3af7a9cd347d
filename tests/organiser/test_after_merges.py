"""What is done while two players are one, and whose it is once they are parted."""

import pytest

from tests.organiser.test_merges import PHONE, cup, entrants, merge, undo
from tetris_core.protocol import events
from tetris_core.protocol.requests import AddDevice, Configure, Join, Leave, Mute, Rename, Say
from tetris_server.organiser.devices import Devices
from tetris_server.organiser.names import Names
from tetris_server.organiser.overview import room_details
from tetris_server.organiser.rooms import Rooms
from tetris_server.organiser.tournament_terms import Terms
from tetris_server.organiser.tournaments import TournamentActions
from tetris_server.players.person import Listed
from tetris_server.players.refusal import Refusal
from tetris_server.session.device_joining import join_devices

TABLET = "the token of a shared tablet"


def gone(network, name, **options):
    network.join(name, **options).wire.hang_up()
    network.run(0.1)
    return network.hub.registry.named(name)


def own_names(network):
    return sorted(person.own_name for person in network.hub.registry)


def card_of(network, person):
    return network.hub.registry.issue_card(person, Listed(person.name, person.name))


def set_policy(network, choice):
    list(Names(network.hub).change_policy(choice, None, lambda: network.now))


def test_a_browsers_second_token_goes_with_the_part_that_had_its_first(network):
    gone(network, "Ada")
    gone(network, "Bob", token=PHONE)
    gone(network, "Cy", token=TABLET)
    merge(network, "Bob", "Ada")
    join_devices(network.hub.registry, TABLET, PHONE)
    undo(network, "Bob")
    players = network.join("Cy", token=TABLET).protocol.welcome.players
    assert {it.name for it in players} == {"Bob", "Cy"}


def test_a_device_that_came_by_the_parts_card_goes_with_the_part(network):
    card = card_of(network, gone(network, "Bob"))
    gone(network, "Ada")
    merge(network, "Bob")
    phone = network.join(card, token=PHONE)
    undo(network, "Bob")
    assert [it.name for it in phone.session.welcome.players] == [phone.session.name] == ["Bob"]


def test_a_device_that_the_parts_device_invited_goes_with_the_part(network):
    bob, _ = network.join("Bob"), gone(network, "Ada")
    merge(network, "Bob")
    bob.ask(AddDevice())
    phone = network.join(bob.session.device_code.code, token=PHONE)
    undo(network, "Bob")
    assert phone.session.name == "Bob"


def test_a_device_that_asked_to_be_the_part_goes_with_the_part(network):
    gone(network, "Bob"), gone(network, "Ada")
    network.join("Bob", token=PHONE, if_owned="ask")
    merge(network, "Bob")
    Devices(network.hub).allow([1], network.now)
    undo(network, "Bob")
    assert [it.name for it in network.join("Bob", token=PHONE).session.welcome.players] == ["Bob"]


@pytest.mark.parametrize("asleep", [False, True])
def test_whoever_is_at_a_tablet_that_has_both_is_themselves_again(network, asleep):
    gone(network, "Ada", token=TABLET)
    bob = network.join("Bob", token=TABLET)
    bob.ask(Join("club"))
    merge(network, "Bob")
    bob.wire.cut = asleep
    undo(network, "Bob")
    bob.connect()
    network.run(0.1)
    assert (bob.session.name, bob.session.room.name) == ("Bob", "club")


def test_a_connection_that_takes_over_the_parts_seat_is_never_welcomed_as_the_part(network):
    phone, _ = network.versus("Ada 2", "Bob")
    phone.wire.hang_up()
    ada = network.join("Ada")
    merge(network)
    assert {it.name for it in ada.received(events.Welcome)} == {"Ada"} and ada.running


@pytest.mark.parametrize("policy", ["any", "approved"])
@pytest.mark.parametrize("taken", ["Bob", "B\u043eb"])
def test_the_parts_name_gets_a_number_if_the_whole_has_taken_it_or_its_like(network, policy, taken):
    gone(network, "Bob")
    ada = network.join("Ada")
    set_policy(network, policy)
    merge(network, "Bob")
    assert ada.ask(Rename(taken)) is None
    undo(network, next(iter(network.hub.registry.merged)).name)
    assert own_names(network) == sorted([taken, "Bob 2"])


def test_the_parts_name_still_leads_to_the_whole_after_it_was_borrowed(network):
    gone(network, "Bob")
    ada = network.join("Ada")
    merge(network, "Bob")
    for name in ("Bob", "Ada"):
        ada.ask(Rename(name))
    assert network.hub.registry.named("Bob").name == "Ada"


def test_a_name_from_the_class_list_is_lent_by_a_merge_and_given_back_by_its_undo(network):
    pupil, player = gone(network, "Maya Patel"), gone(network, "maya")
    card_of(network, pupil)
    set_policy(network, "class_list")
    merge(network, "Maya Patel", "maya")
    assert player.name == "Maya Patel"
    undo(network, "Maya Patel")
    assert (pupil.name, player.name) == ("Maya Patel", player.nickname)


def test_two_who_began_one_match_cannot_be_merged_until_it_ends(network):
    ada, *_ = network.versus("Ada", "Bob", "Cy")
    ada.ask(Leave())
    with pytest.raises(Refusal, match="in the match"):
        merge(network, "Ada", "Bob")


def test_the_two_of_a_tournaments_set_cannot_be_merged_while_its_room_shows_them(network):
    tournament = cup(network, network.join("Ada"), network.join("Ada", token=PHONE))
    actions = TournamentActions(network.hub)
    actions.start_in_order("Cup", [])
    network.run(1)
    actions.withdraw("Cup", "Ada", network.now)
    with pytest.raises(Refusal, match="in the set"):
        merge(network)
    network.run_until(lambda: not tournament.seating.pairs)
    merge(network)


def test_a_decided_set_between_the_two_does_not_come_back_after_a_crash(network):
    Rooms(network.hub).open("club", Configure(first_to=2))
    network.room("Ada", "Ada 2")
    Rooms(network.hub).correct_score("club", {"Ada": 2}, network.now)
    saved = network.documents["room/club"]
    merge(network)
    network.documents["room/club"] = saved
    network.crash([])
    (ada,) = network.room("Ada")
    assert (len(ada.session.room.members), ada.session.room.departed) == (1, ())


def test_a_second_entry_gets_a_number_that_no_other_entrant_has(network):
    cup(network, *(network.join(name) for name in ("Ada", "Ada 2", "Ada (2)")))
    actions = TournamentActions(network.hub)
    actions.configure("Cup", Configure(), Terms(held=True))
    actions.start_in_order("Cup", [])
    for name in ("Ada", "Ada 2"):
        actions.withdraw("Cup", name, network.now)
    merge(network)
    assert entrants(network.hub.tournaments.named("Cup")) == ["Ada", "Ada (3)", "Ada (2)"]
    actions.reinstate("Cup", "Ada (3)", network.now)
    assert entrants(network.hub.tournaments.named("Cup")) == ["Ada (3)", "Ada", "Ada (2)"]


def test_the_second_entry_is_played_by_the_whole_once_it_is_reinstated(network):
    tournament = cup(network, *(network.join(name) for name in ("Ada", "Ada 2", "Bob")))
    actions = TournamentActions(network.hub)
    actions.configure("Cup", Configure(), Terms(held=True))
    actions.start_in_order("Cup", [])
    for name in ("Ada", "Ada 2"):
        actions.withdraw("Cup", name, network.now)
    network.join("Ada")
    merge(network)
    actions.reinstate("Cup", "Ada (2)", network.now)
    assert tournament.entrants.player_of(1).name == "Ada"


def test_a_players_mute_follows_a_merge_and_its_undo(network):
    bob, phone = network.room("Bob", "Ada 2")
    gone(network, "Ada")
    bob.ask(Mute("Ada 2"))
    merge(network)
    phone.ask(Say("hello"))
    assert (bob.session.muted, list(bob.session.chat)) == (("Ada",), [])
    undo(network)
    assert bob.session.muted == ("Ada 2",)


def test_two_who_were_both_removed_from_a_room_are_listed_once(network):
    rooms = Rooms(network.hub)
    room = rooms.open("club", Configure())
    for client in network.room("Ada", "Ada 2"):
        rooms.remove("club", client.session.name, network.now)
    merge(network)
    assert room_details(room, network.hub.registry).removed == ["Ada"]


def test_a_guests_name_is_owned_once_one_merged_into_it_gets_a_device(network):
    for name in ("Gus", "Fay"):
        guest = network.join(name, token=None)
        Names(network.hub).rename(name, f"{name}!", network.now)
        guest.wire.hang_up()
    code = Devices(network.hub).seat_code("Fay")
    network.run(0.1)
    merge(network, "Fay", "Gus")
    network.join(code, token=PHONE).wire.hang_up()
    assert network.join("Gus", token=TABLET).session.name == "Gus 2"
