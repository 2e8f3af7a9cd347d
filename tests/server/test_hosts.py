"""Who hosts a room and what they can do. A player is their token, whatever their name."""

import pytest

from testbed.network import Network
from tetris_core.protocol.requests import (
    Begin,
    Configure,
    Join,
    Leave,
    Pause,
    Ready,
    Remove,
    Rename,
    Resume,
)
from tetris_server.rooms import admission


def names(client):
    return [member.name for member in client.session.room.members]


def bring_bot(network, owner):
    bot = network.join("Bot", bot=True, token=None)
    return bot.ask(Join("club", invitation=owner.session.welcome.invitation if owner else ""))


def test_a_removed_player_stays_out_under_any_name_and_so_do_their_bots(network):
    ada, bob = network.room("Ada", "Bob")
    ada.ask(Remove("Bob"))
    assert (names(ada), bob.session.refusal.code) == (["Ada"], "removed")
    assert network.join("Robert", token=bob.token).ask(Join("club")) == "removed"
    assert bring_bot(network, bob) == "removed"
    assert network.join("Cy").ask(Join("club")) is None


def test_a_host_cannot_remove_themselves(network):
    (ada,) = network.room("Ada")
    assert ada.ask(Remove("Ada")) == "not_allowed"


def test_a_room_remembers_only_so_many_removals(network, monkeypatch):
    monkeypatch.setattr(admission, "MAX_BANS", 1)
    ada, bob, cy = network.room("Ada", "Bob", "Cy")
    ada.ask(Remove("Bob"))
    ada.ask(Remove("Cy"))
    assert (bob.ask(Join("club")), cy.ask(Join("club"))) == (None, "removed")


def test_a_seated_person_hosts_before_a_spectator_who_has_been_there_longer(network):
    ada, bob, cy = network.room("Ada", "Bob", "Cy")
    bob.ask(Join("club", watch=True))
    ada.ask(Leave())
    assert cy.session.room.host == "Cy"
    bob.ask(Join("club"))
    assert cy.session.room.host == "Cy"


@pytest.mark.parametrize("name", ["Ada", "Ms Lovelace"])
def test_whoever_made_the_room_gets_it_back_and_cannot_be_locked_out(network, name):
    ada, bob = network.room("Ada", "Bob")
    ada.ask(Rename(name))
    ada.wire.hang_up()
    network.run(61)
    assert bob.session.room.host == "Bob"
    bob.ask(Configure(password="mine now"))
    back = network.join(name, token=ada.token)
    assert back.ask(Join("club")) is None
    assert (bob.session.room.host, bob.ask(Remove(name))) == (name, "not_host")


def test_a_kept_seat_is_its_players_and_not_the_next_ones_at_that_device(network):
    ada, bob = network.contested()
    bob.wire.hang_up()
    assert not network.join("Robert", token=bob.token).session.welcome.resumed
    back = network.join("Bob", token=bob.token)
    assert (back.session.welcome.resumed, back.match.seat) == (True, 1)
    network.run(0.1)
    back.top_out()
    assert ada.match.end.ranked


def test_of_two_kept_seats_a_token_gets_the_one_of_its_name(network):
    token = "one token for two windows"
    for client in network.versus(options={"token": token}):
        client.wire.hang_up()
    assert network.join("Bob", token=token).match.seat == 1


@pytest.mark.parametrize("players", [("Bob", "Cy"), ("Bob", "Cy", "Dee")])
def test_a_host_who_only_watches_can_pause_and_no_other_spectator(network, players):
    ada, *clients = network.room("Ada", *players)
    ada.ask(Join("club", watch=True))
    bob = network.start(clients)[0]
    (eve,) = network.room("Eve")
    assert eve.ask(Pause()) == "not_host"
    assert ada.ask(Pause()) is None
    clock = bob.match.server_clock
    assert (clock.timeline.paused, clock.paused_by, clock.paused_by_host) == (True, None, True)
    assert (eve.ask(Resume()), bob.ask(Resume())) == ("not_host", "not_allowed")
    assert ada.ask(Resume()) is None
    network.run(3.1)
    assert bob.running and (ada.match.server_clock.pauses_left, clock.pauses_left) == (1, 2)


def test_pauses_can_be_turned_off(network):
    ada, bob = network.versus(pauses=False)
    assert ada.ask(Pause()) == bob.ask(Pause()) == "no_pauses_left"
    assert bob.match.server_clock.pauses_left == 0 and bob.running


def test_the_host_decides_whether_guests_bring_bots(network):
    ada, bob = network.room("Ada", "Bob")
    assert bring_bot(network, bob) is None
    ada.ask(Configure(guest_bots=False))
    assert not bob.session.room.guest_bots
    assert bring_bot(network, bob) == bring_bot(network, None) == "no_guest_bots"
    assert bring_bot(network, ada) is None
    assert ada.session.welcome.invitation.encode() not in bob.bytes


def test_removing_the_one_who_is_not_ready_starts_nothing(network):
    ada, bob, _ = network.room("Ada", "Bob", "Cy")
    ada.ask(Ready())
    bob.ask(Ready())
    ada.ask(Remove("Cy"))
    network.run(1)
    assert ada.match is None
    ada.ask(Ready())
    assert ada.match


def test_while_the_host_holds_the_start_only_begin_starts_a_match_or_a_round(network):
    ada, bob = network.room("Ada", "Bob", hold_start=True, first_to=2, auto_start=2)
    ada.ask(Ready())
    bob.ask(Ready())
    network.run(20)
    assert ada.match is None and ada.session.room.starts_at is None
    ada.ask(Begin())
    network.run_until(lambda: bob.running)
    bob.top_out()
    network.run(20)
    assert ada.match.end and ada.session.room.next_round is None
    ada.ask(Begin())
    assert not ada.match.end and ada.session.member.wins == 1


def test_the_hold_can_be_set_during_a_round_and_lifting_it_lets_the_set_go_on(network):
    ada, bob = network.versus(first_to=2)
    assert ada.ask(Configure(hold_start=True)) is None
    bob.top_out()
    network.run(10)
    assert ada.match.end
    ada.ask(Configure(hold_start=False))
    assert not ada.match.end and ada.session.member.wins == 1


def test_an_idle_host_blocks_nobody_once_enough_are_ready(network):
    ada, bob, cy, dee = network.room("Ada", "Bob", "Cy", "Dee", auto_start=2)
    assert ada.ask(Configure(auto_start=1)) == "bad_setting"
    bob.ask(Ready())
    assert bob.session.room.starts_at is None
    cy.ask(Ready())
    assert bob.session.room.starts_at == pytest.approx(network.now + 15, abs=0.1)
    cy.ask(Ready(False))
    network.run(20)
    assert (bob.session.room.starts_at, bob.match) == (None, None)
    cy.ask(Ready())
    network.run(14)
    dee.ask(Ready())
    assert bob.match is None
    network.run(1)
    assert (bob.match.names, ada.match.seat) == (("Bob", "Cy", "Dee"), None)


def test_a_client_is_told_why_its_seat_is_gone(network):
    _, bob = network.versus()
    resume = bob.session.welcome.resume
    bob.wire.hang_up()
    network.run(61)
    restarted = Network(seed=2)
    restarted.join("Cy")
    for server, why in ((network, "expired"), (restarted, "restarted")):
        assert server.join("Bob", token=None, resume=resume).session.welcome.seat_lost == why
    assert network.join("Dee").session.welcome.seat_lost is None
