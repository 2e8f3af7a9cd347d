"""A player who comes back, or comes after a guest, has one row and nobody else's."""

from tetris_core.protocol.requests import Configure, Join, Leave
from tetris_server.organiser.devices import Devices
from tetris_server.organiser.names import Names
from tetris_server.organiser.rooms import Rooms
from tetris_server.organiser.tournament_terms import Terms
from tetris_server.organiser.tournaments import TournamentActions

PHONE = "the token of a new phone"


def test_one_who_comes_back_to_watch_their_set_can_take_their_seat_and_score_again(network):
    Rooms(network.hub).open("club", Configure(first_to=3, seats=2))
    ada, bob = network.start(network.room("Ada", "Bob"))
    bob.top_out()
    ada.ask(Leave())
    ada.ask(Join("club", watch=True))
    assert not bob.session.room.departed
    ada.ask(Join("club"))
    assert (ada.session.member.watching, ada.session.member.wins) == (False, 1)


def test_the_entry_of_a_guest_who_has_gone_gives_way_to_a_player_of_that_name(network):
    cup = TournamentActions(network.hub).create("Cup", Configure(), Terms("knockout"))
    guest = network.join("Ada", token=None)
    guest.ask(Join("Cup"))
    guest.wire.hang_up()
    network.join("Ada").ask(Join("Cup"))
    assert [it.name for it in cup.record.entrants] == ["Ada (2)", "Ada"]


def test_a_newcomer_is_not_numbered_into_a_guest_whom_the_organiser_renamed(network):
    network.join("Ada")
    guest = network.join("Ada", token=None)
    Names(network.hub).rename("Ada 2", "Pest", network.now)
    guest.wire.hang_up()
    assert network.join("Ada", token=PHONE).session.name == "Ada 3"
    assert network.join("Ada", token=None).session.name == "Pest"


def test_a_code_that_was_turned_away_still_works_later(network):
    network.join("Ada")
    code, names = Devices(network.hub).seat_code("Ada"), Names(network.hub)
    list(names.change_policy("class_list", None, lambda: network.now))
    assert network.join(code, token=PHONE).fatal() == "bad_name"
    list(names.change_policy("any", None, lambda: network.now))
    assert network.join(code, token=PHONE).session.name == "Ada"


def test_a_bot_under_a_nickname_still_has_its_entry_after_a_restart(network):
    TournamentActions(network.hub).create("Cup", Configure(), Terms("knockout"))
    bot = network.join("Robo", token=None, bot=True, keep_seat=True, address="192.0.2.1")
    bot.ask(Join("Cup"))
    list(Names(network.hub).change_policy("nicknames", None, lambda: network.now))
    network.run(0.1)
    network.crash([bot])
    bot.ask(Join("Cup"))
    (entrant,) = network.hub.tournaments.named("Cup").record.entrants
    assert entrant.name == bot.session.name != "Robo"


def test_a_change_of_policy_that_a_crash_cut_short_is_finished_at_the_start(network):
    network.join("Ada"), network.join("Bob")
    next(Names(network.hub).change_policy("nicknames", None, lambda: network.now))
    network.crash([])
    assert all(person.name == person.nickname for person in network.hub.registry)
    assert not network.hub.labels.policy.unsettled


def test_an_entrant_who_came_after_the_end_is_called_if_the_tournament_goes_on(network):
    actions = TournamentActions(network.hub)
    actions.create("Cup", Configure(), Terms("knockout"))
    for name in ("Ada", "Bob"):
        network.join(name).ask(Join("Cup"))
    actions.start_in_order("Cup", [])
    actions.withdraw("Cup", "Bob", network.now)
    network.run(1)
    network.crash([])
    ada, _ = network.join("Ada"), network.join("Bob")
    TournamentActions(network.hub).reinstate("Cup", "Bob", network.now)
    network.run_until(lambda: ada.running, most=30)
    assert set(ada.match.names) == {"Ada", "Bob"}
