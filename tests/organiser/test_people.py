"""The organiser's powers over people and chat, and the undo of each."""

import logging

import pytest

from tetris_core.protocol import events
from tetris_core.protocol.requests import Configure, FetchRankings, Join, Mute, Say
from tetris_server.organiser.devices import Devices
from tetris_server.organiser.names import Names
from tetris_server.organiser.overview import overview
from tetris_server.organiser.people import People
from tetris_server.organiser.rooms import Rooms
from tetris_server.players.refusal import Refusal

FAR = "192.0.2.7"


@pytest.fixture
def people(network):
    return People(network.hub)


def said(client):
    return [line.text for line in client.received(events.Chat)]


def test_a_mute_passes_to_a_new_name_on_the_device_and_outlives_a_restart_until_it_is_undone(
    network, people
):
    ada, bob = network.room("Ada", "Bob")
    people.mute("bob")
    assert (bob.ask(Say("boo")), ada.ask(Say("hi"))) == ("muted", None)
    network.crash([])
    (robert,) = network.room("Robert", options={"token": bob.token})
    assert robert.ask(Say("boo")) == "muted"
    People(network.hub).unmute("Robert")
    assert robert.ask(Say("sorry")) is None


def test_a_ban_spoils_no_rating_and_holds_under_any_name(network, people):
    ada, bob = network.contested()
    people.ban("Bob", network.now)
    network.run(0.1)
    assert bob.fatal() == "banned"
    assert ada.received(events.Eligibility)[-1].reason == "the organiser removed Bob"
    assert network.archive.database.rankings(FetchRankings("ratings")) == ()
    network.crash([])
    assert network.join("Robert", token=bob.token).fatal() == "banned"
    People(network.hub).unban("Bob", network.now)
    assert network.join("Bob").session.name == "Bob"


def test_someone_who_is_not_here_or_has_no_token_can_be_banned(network, people):
    network.join("Ada").wire.hang_up()
    bot = network.join("Bot", token=None, bot=True)
    people.ban("Ada", network.now)
    people.ban("Bot", network.now)
    assert network.join("Ada").fatal() == network.join("BOT", token=None).fatal() == "banned"
    assert bot.fatal() == "banned"
    with pytest.raises(Refusal, match="Nobody"):
        people.ban("Cy", network.now)


def test_an_address_can_be_banned_but_not_the_servers_own(network, people):
    network.join("Ada")
    network.join("Bob", address=FAR)
    with pytest.raises(Refusal, match="own address"):
        people.ban("Ada", network.now, by_address=True)
    people.ban("Bob", network.now, by_address=True)
    assert network.join("New", address=FAR).fatal() == "banned"
    assert network.join("New", address="192.0.2.8").fatal() is None


def test_a_new_name_shows_at_once_holds_and_leaves_the_game_going(network, people):
    ada, bob = network.contested("Ada", "Rude")
    with pytest.raises(Refusal, match="Someone else"):
        Names(network.hub).rename("Rude", "ADA", network.now)
    Names(network.hub).rename("Rude", "Bob", network.now)
    network.run(0.2)
    assert (bob.session.name, bob.session.welcome.renamed) == ("Bob", True)
    assert [member.name for member in ada.session.room.members] == ["Ada", "Bob"]
    assert ada.match.names == bob.match.names == ("Ada", "Bob")
    bob.press("drop", gap=0.2)
    assert ada.match.confirmed(1).status.pieces == 1
    bob.wire.hang_up()
    network.run(61)
    again = network.join("Rude", token=bob.token)
    assert again.session.name == "Bob"
    Names(network.hub).undo_rename("Bob", network.now)
    network.run(0.1)
    assert again.session.name == "Rude"


@pytest.mark.parametrize("token", [{}, {"token": None}], ids=["a token", "none"])
@pytest.mark.parametrize("stage", ["invited", "admitted", "inside", "inside by invitation"])
def test_an_admission_can_be_taken_back(network, people, stage, token):
    people.close_door()
    waiting = network.join("Cy", **token) if "invit" not in stage else None
    people.admit("Cy")
    cy = waiting
    if "inside" in stage:
        cy = cy or network.join("Cy", **token)
        if waiting:
            cy.connect()
        network.run(0.2)
        assert [it.name for it in network.hub.lobby.players] == ["Cy"]
    people.unadmit(" cy", network.now)
    assert not network.hub.lobby.players
    cy.connect() if cy else network.join("Cy", **token)
    network.run(0.2)
    shown = overview(network.hub, [], network.now)
    assert (shown.players, shown.waiting, shown.admitted, shown.invited) == ([], ["Cy"], [], [])
    with pytest.raises(Refusal, match="admitted nobody"):
        people.unadmit("Cy", network.now)


def test_a_closed_door_lets_back_those_who_were_in_and_admits_newcomers_by_name(network, people):
    network.join("Ada").wire.cut = True
    people.close_door()
    network.crash([])
    people = People(network.hub)
    assert network.join("Ada").fatal() is None
    assert network.join("Bob").fatal() == "door_closed"
    assert [it.name for it in network.hub.moderation.waiting.values()] == ["Bob"]
    people.admit("bob")
    people.admit("Cy")
    assert network.join("Bob", token="a stranger's own token").fatal() == "door_closed"
    assert network.join("Bob").fatal() is network.join("Cy").fatal() is None
    assert network.join("Cy", token="a stranger's own token").fatal() == "door_closed"
    people.open_door()
    assert network.join("Dee").fatal() is None


def test_chat_can_be_cleared_and_turned_off_and_announcements_reach_everyone(network, people):
    (ada,), idle = network.room("Ada"), network.join("Bob")
    ada.ask(Say("an insult"))
    people.clear_chat()
    people.set_chat(False)
    people.announce("  Final in\nfive minutes ")
    assert ada.ask(Say("another")) == "muted"
    assert ada.received(events.ChatCleared) and said(network.room("Cy")[0]) == []
    announcement = events.Chat("the organiser", "Final in five minutes", announcement=True)
    assert ada.received(events.Chat)[-1] == idle.received(events.Chat)[-1] == announcement
    people.set_chat(True)
    assert ada.ask(Say("sorry")) is None


def test_a_player_can_mute_another_for_themselves_alone(network):
    ada, bob, cy = network.room("Ada", "Bob", "Cy")
    assert ada.ask(Mute("Nobody")) == "no_player"
    ada.ask(Mute("Bob"))
    (robert,) = network.room("Robert", options={"token": bob.token})
    bob.ask(Say("one"))
    robert.ask(Say("two"))
    ada.ask(Mute("Bob", muted=False))
    bob.ask(Say("three"))
    assert (said(ada), said(cy)) == (["three"], ["one", "two", "three"])
    assert [it.names for it in ada.received(events.Muted)] == [
        ("Bob",),
        ("Bob", "Robert"),
        ("Robert",),
    ]


def test_chat_and_actions_are_logged_on_one_line_with_no_password_or_code(network, people, caplog):
    caplog.set_level(logging.INFO, "tetris_server.audit")
    (ada,) = network.room("Ada")
    ada.ask(Say("hi\nthe organiser \x1b[2J"))
    Rooms(network.hub).configure("club", Configure(password="sesame", speed=3), network.now)
    code = Devices(network.hub).seat_code("Ada")
    assert [r.getMessage() for r in caplog.records if r.name.endswith("audit")] == [
        "chat in 'club': 'Ada': hi the organiser \ufffd[2J",
        "the organiser set the starting speed to 3 in 'club'",
        "the organiser set a password in 'club'",
        "the organiser made a seat code for 'Ada'",
    ]
    assert code not in str(network.hub.audit.recent)


@pytest.mark.parametrize("dead_for", [0, 5, 120])
def test_a_code_gives_another_device_the_name_the_seat_and_the_score(network, people, dead_for):
    Rooms(network.hub).open("club", Configure(first_to=2))
    ada, bob = network.start(network.room("Ada", "Bob"))
    ada.top_out()
    bob.wire.cut = True
    network.run(dead_for)
    code = Devices(network.hub).seat_code("Bob")
    spare = network.join(code.lower().replace("-", " "), token="the spare laptop's token")
    assert (spare.session.name, spare.session.welcome.renamed) == ("Bob", True)
    spare.ask(Join("club"))
    network.run_until(lambda: spare.running and not spare.match.end, most=20)
    assert (spare.match.seat, spare.session.member.wins) == (1, 1)
    bob.connect()
    network.run(0.1)
    assert (bob.fatal(), spare.fatal()) == ("moved", None)


def test_a_code_works_once_and_not_for_long_and_guessing_is_limited(network, people):
    network.join("Ada")
    network.join("Bob")
    used, old = (Devices(network.hub).seat_code(name) for name in ("Ada", "Bob"))
    assert network.join(used, token="a" * 16).session.name == "Ada"
    tries = [network.join(used, token="b" * 16, address=FAR).fatal() for _ in range(11)]
    assert tries == ["bad_name"] * 10 + ["too_many_guesses"]
    network.now += 601
    assert network.join(old, token="c" * 16).fatal() == "bad_name"
