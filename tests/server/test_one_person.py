"""A player stays one person through a second tab, another device, a new name and a restart."""

import pytest

from testbed.memory_archive import history_of
from tests.season.tables import room_totals
from tetris_core.protocol import events
from tetris_core.protocol.requests import (
    AddDevice,
    Configure,
    FetchDevices,
    FetchRankings,
    Join,
    RemoveDevice,
    Rename,
    Say,
)
from tetris_server.organiser.devices import Devices
from tetris_server.organiser.names import Names
from tetris_server.organiser.overview import overview
from tetris_server.organiser.people import People
from tetris_server.organiser.rooms import Rooms
from tetris_server.players.codes import code_in
from tetris_server.players.person import Listed

PHONE = "the token of a new phone"
SCHOOL = "192.0.2.7"


def members(client):
    return {it.name: it.wins for it in client.session.room.members}


def card_for(network, name):
    registry = network.hub.registry
    return registry.issue_card(registry.make(name), Listed(name, name))


def test_a_second_tab_has_the_live_seat_and_closing_the_first_forfeits_nothing(network):
    ada, bob = network.contested(first_to=2)
    tab = network.join("Ada")
    ada.wire.hang_up()
    network.run(61)
    assert (ada.fatal(), tab.match.seat, tab.match.end) == ("moved", 0, None)
    bob.top_out()
    assert members(bob) == {"Ada": 1, "Bob": 0} and tab.match.end.ranked


def test_a_tab_that_slept_through_the_move_does_not_take_the_seat_back(network):
    ada, _ = network.contested()
    ada.wire.cut = True
    tab = network.join("Ada")
    ada.connect()
    network.run(0.1)
    assert (ada.fatal(), tab.fatal()) == ("moved", None)


def test_a_welcome_that_is_lost_after_a_restart_is_not_taken_for_a_move(network):
    (ada,) = network.room("Ada")
    before = ada.protocol.welcome
    network.crash([ada])
    ada.protocol.welcome = before
    ada.connect()
    network.run(0.1)
    assert ada.online and ada.session.name == "Ada"


def test_a_code_outlasts_a_restart_and_so_does_the_device_that_it_adds(network):
    network.join("Maya")
    code = Devices(network.hub).seat_code("Maya")
    network.crash([])
    assert network.join(code, token=PHONE).session.name == "Maya"
    network.crash([])
    assert network.join("Maya", token=PHONE).session.name == "Maya"
    assert network.join(code, token="a third device's token").fatal() == "bad_name"


def test_a_round_that_is_replayed_after_a_move_takes_its_win_back(network):
    rooms = Rooms(network.hub)
    rooms.open("club", Configure(first_to=3))
    ada, bob = network.start(network.room("Ada", "Bob"))
    bob.top_out()
    ada.ask(AddDevice())
    network.join(ada.received(events.DeviceCode)[0].code, token=PHONE)
    assert members(bob) == {"Ada": 1, "Bob": 0}
    rooms.replay_round("club", network.now)
    network.run(0.1)
    assert members(bob) == {"Ada": 0, "Bob": 0}


@pytest.mark.parametrize("by_organiser", [True, False])
def test_a_winner_who_is_renamed_and_wins_again_has_one_row_everywhere(network, by_organiser):
    ada, bob = network.contested()
    ada.ask(Say("hello"))
    bob.top_out()
    People(network.hub).mute("Ada")
    if by_organiser:
        Names(network.hub).rename("Ada", "Bea", network.now)
    else:
        ada.ask(Rename("Bea"))
    for client in network.start([ada, bob]):
        client.press("down", gap=0.1)
    bob.top_out()
    database = network.archive.database
    assert [(row.name, row.wins) for row in room_totals(database)] == [("Bea", 2), ("Bob", 0)]
    ratings = database.rankings(FetchRankings("ratings"))
    assert [(it.name, it.games) for it in ratings] == [("Bea", 2), ("Bob", 2)]
    assert [it.rival for it in history_of(database, "Bob")] == ["Bea", "Bea"]
    assert overview(network.hub, (), network.now).mutes == ["Bea"]
    assert [line.name for line in network.room("Cy")[0].received(events.Chat)] == ["Bea"]


def test_the_rename_of_someone_who_is_away_can_be_undone(network):
    network.join("Ada").wire.hang_up()
    names = Names(network.hub)
    names.rename("Ada", "Bea", network.now)
    assert network.join("Ada", token=PHONE).session.name == "Ada 2"
    names.undo_rename("Bea", network.now)
    assert network.join("Bea", token=network.join("Ada").token).session.name == "Ada"


def test_a_lone_host_who_changes_name_keeps_the_room_as_it_was(network):
    (ada,) = network.room("Ada", password="sesame", first_to=3)
    assert ada.ask(Rename("Bea")) is None
    room = ada.session.room
    assert (room.name, room.host, room.locked, room.first_to) == ("club", "Bea", True, 3)


@pytest.mark.parametrize(
    ("name", "refusal"),
    [("bob", "name_taken"), ("B0b", "name_taken"), ("", "bad_name"), ("BCDF-234", "bad_name")],
)
def test_a_rename_takes_nobodys_name_and_shows_no_code(network, name, refusal):
    network.join("Bob").wire.hang_up()
    assert network.join("Ada").ask(Rename(name)) == refusal


def test_a_name_that_was_given_up_is_the_next_childs_on_a_shared_tablet(network):
    first = network.join("Ada")
    first.ask(Rename("Bea"))
    assert network.join("Ada", token=first.token).session.name == "Bea"
    second = network.join("Ada", token=first.token, typed=True)
    assert [it.name for it in second.session.welcome.players] == ["Ada", "Bea"]


def test_a_device_that_is_removed_is_a_stranger(network):
    network.join("Ada")
    phone = network.join(Devices(network.hub).seat_code("Ada"), token=PHONE)
    phone.ask(FetchDevices())
    in_use, old = phone.received(events.Devices)[0].devices
    assert (in_use.in_use, old.in_use, phone.ask(RemoveDevice(old.id))) == (True, False, None)
    assert network.join("Ada", if_owned="refuse").fatal() == "name_owned"


@pytest.mark.parametrize(
    "typed",
    ["BCD-FGH-234", "bcdfgh234", "bcd fgh 234", "\uff22\uff23\uff24\uff0dFGH\u30fc\uff1234"],
)
def test_a_code_is_read_however_a_child_types_it(typed):
    assert code_in(typed) == "BCD-FGH-234"


def test_a_card_works_again_and_again_until_it_is_replaced(network):
    card = card_for(network, "Maya")
    assert [network.join(card, token=it * 16).session.name for it in "ab"] == ["Maya"] * 2
    person = network.hub.registry.named("Maya")
    network.hub.registry.issue_card(person, person.listed)
    assert network.join(card, token="c" * 16).fatal() == "bad_name"


def test_a_guesser_is_limited_and_the_class_at_that_address_still_gets_in(network):
    card, other = card_for(network, "Maya"), card_for(network, "Sam")

    def guess(code):
        return network.join(code, token=PHONE, address=SCHOOL, pings=False).fatal()

    wrong = card[:-1] + ("2" if card[-1] != "2" else "3")
    assert [guess(wrong) for _ in range(13)] == ["bad_name"] * 10 + ["too_many_guesses"] * 3
    assert guess(card) == "too_many_guesses"
    assert network.join(other, token="a" * 16, address=SCHOOL).session.name == "Sam"
    assert network.join(card, token="b" * 16, address="192.0.2.8").session.name == "Maya"


def test_a_ban_fits_the_client_that_has_no_token_and_no_other(network):
    first, second = (network.join("Bot", token=None, address=it) for it in ("192.0.2.8", SCHOOL))
    People(network.hub).ban(second.session.name, network.now)
    assert (first.fatal(), network.join("Bot", token=None, address=SCHOOL).fatal()) == (
        None,
        "banned",
    )
    assert network.join("Bot", token=None, address="192.0.2.9").session.name == "Bot 2"


def test_a_ban_leaves_the_other_children_of_a_shared_tablet_alone(network):
    token = network.join("Cy").token
    network.join("Ada", token=token)
    People(network.hub).ban("Cy", network.now)
    tries = [network.join(name, token=token).fatal() for name in ("Cy", "Ada", "Someone new")]
    assert tries == ["banned", None, "banned"]


def test_a_projector_is_no_player_and_takes_nobodys_place(network):
    ada = network.join("Ada")
    wall = network.join("Ada", role="projector")
    wall.ask(Join("club", watch=True))
    assert (ada.fatal(), wall.session.welcome.player) == (None, "")
    assert [row.name for row in overview(network.hub, (), network.now).players] == ["Ada"]


def test_a_device_that_remembers_the_old_capitals_does_not_undo_a_rename(network):
    network.join("Ada").ask(Rename("ada"))
    assert network.join("Ada").session.name == "ada"


def test_only_a_bot_with_no_token_may_have_a_name_that_reads_as_a_code(network):
    assert network.join("MCTS-256", token=None, bot=True).session.name == "MCTS-256"
    assert network.join("MCTS-768", token=None).fatal() == "bad_name"
