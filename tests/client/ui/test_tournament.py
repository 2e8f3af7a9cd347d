"""A tournament and the organiser, as a player's window shows them."""

import queue

from tests.client.ui.headless_window import lose
from tests.tournament.test_running import enter
from tetris_core.protocol.events import Shared
from tetris_core.protocol.requests import Configure, Join, Say, Withdraw
from tetris_server.organiser.names import Names
from tetris_server.organiser.people import People
from tetris_server.organiser.rooms import Rooms
from tetris_server.organiser.tournament_terms import Terms
from tetris_server.organiser.tournaments import TournamentActions

LONG = "W" * 24


def test_a_player_enters_plays_alone_is_called_and_wins(open_client, network):
    actions = TournamentActions(network.hub)
    actions.create("Cup", Configure(), Terms("knockout"))
    ada, bob = open_client("Ada").wait(0.3), open_client(LONG).wait(0.3)
    assert ada.shows("Tournament  ·  Classic")
    for window in (ada, bob):
        assert window.press("J").wait(0.7).shows("You have entered")
    bob.check_layout()
    assert ada.press("Esc").wait(0.3).shows("Back to Cup")
    assert ada.press("V").wait(0.3).press("P").wait(0.3).shows("Solo")
    actions.start_at_random("Cup")
    assert ada.wait(0.9).shows("Cup #1") and ada.shows("WWWW")
    network.run_until(lambda: bob.player.running, most=15)
    lose(bob.wait(0.02))
    assert ada.wait(0.9).wait(0.9).shows("Standings")
    network.run(6)
    assert ada.wait(0.02).shows("You won the tournament!") and bob.wait(0.02).shows("You came 2nd")
    bob.check_layout()


def test_a_waiting_player_can_watch_a_set_and_withdraw(open_client, network):
    actions = TournamentActions(network.hub)
    actions.create("Cup", Configure(), Terms("knockout"))
    ada = open_client("Ada").wait(0.3).press("J").wait(0.2)
    for name in ("Bob", "Cy"):
        network.join(name).ask(Join("Cup"))
    actions.start_in_order("Cup", [])
    assert ada.wait(0.9).shows("You have a bye") and ada.shows("still in")
    assert not ada.shows("1st")
    assert ada.click("Bob  0–0  Cy").wait(0.2).room.name == "Cup #1"
    ada.press("Esc").wait(0.2).press("V").wait(0.7).click("Withdraw").press("Y")
    assert ada.wait(0.9).shows("You are no longer in this tournament")


def test_a_latecomer_enters_an_arena_is_rested_for_missing_and_plays_again(open_client, network):
    enter(network, "BC", "arena")[1].ask(Withdraw("Cup"))
    ada = open_client("Ada").wait(1.5)
    assert ada.shows("Enter Cup")
    ada.press("J")
    network.run_until(lambda: ada.room and ada.room.name != "Cup", most=20)
    ada.press("Esc").wait(17).client.join("Cup")
    assert ada.wait(0.9).shows("You missed a set") and ada.shows("TIME LEFT")
    ada.check_layout().click("Play again")
    network.run_until(lambda: ada.player.running, most=20)
    lose(ada.wait(0.02)).wait(0.9).wait(0.9).check_layout()
    assert ada.shows("0 points")
    assert ada.click("Rest").wait(0.7).player.session.tournament.resting


def test_a_sprints_button_and_its_results_start_tries_under_its_rules(open_client, network):
    actions = TournamentActions(network.hub)
    actions.create("Heat", Configure(rules="modern"), Terms("sprint", minutes=5))
    actions.create("Final", Configure(), Terms("knockout", qualifier="Heat", top=2))
    actions.start_in_order("Heat", [])
    ada = open_client("Ada").wait(0.3).press("J").wait(0.9).check_layout()
    assert ada.shows("The best 2 go through to") and ada.shows("yet to play")
    for tries in (1, 2):
        ada.click("Start a try").wait(0.7)
        network.run_until(lambda: ada.player.running, most=5)
        network.live_match(ada.player).games[0].lines = 40
        ada.wait(0.1).press("Space").wait(0.9).wait(0.9).check_layout()
        assert ada.player.session.tournament.sprint.tries == tries and ada.shows("best time")
    assert ada.click("Standings").wait(0.7).shows("1st")
    network.hub.tournaments.named("Heat").record.elapsed = 300
    assert ada.wait(2).check_layout().shows("You are through to")
    assert ada.click("Go to the next stage").wait(0.9).shows("You have entered")
    assert ada.room.name == "Final"


def test_a_latecomer_to_a_knockout_is_told_why_they_watch(open_client, network):
    enter(network, "BC")
    ada = open_client("Ada").wait(0.3)
    ada.client.join("Cup")
    assert "It is too late to enter" in " ".join(ada.wait(0.9).texts)


def test_announcements_clearing_and_muting(open_room, open_client, network):
    (bob,), people = network.room("Bob"), People(network.hub)
    (ada,), idle = open_room("Ada"), open_client("Cy")
    bob.ask(Say("an insult"))
    assert ada.wait(0.02).shows("an insult")
    people.clear_chat()
    people.announce("Pizza is here")
    assert not ada.wait(0.1).shows("an insult")
    assert idle.wait(0.02).shows("From the organiser: Pizza is here")
    ada.click("host · 0 won").check_layout()
    ada.press("Right").wait(0.1).press("Esc")
    bob.ask(Say("another"))
    assert ada.player.session.muted == ("Bob",) and not ada.wait(0.02).shows("another")


def test_the_organisers_pause_and_a_new_name_show_in_the_match(open_room, network):
    (ada,), (rude,) = open_room("Ada"), network.room("Rude")
    network.start([ada.player, rude])
    Names(network.hub).rename("Rude", "Bob", network.now)
    Rooms(network.hub).pause("club", network.now)
    assert ada.wait(0.2).shows("by the organiser") and ada.shows("Bob") and not ada.shows("Rude")


def test_an_embedded_servers_owner_can_open_its_console(open_client, tmp_path, monkeypatch):
    opened = queue.Queue()
    monkeypatch.setattr("webbrowser.open", lambda link: opened.put(link) or True)
    window = open_client()
    window.client.server.address = None
    window.player.session.shared = Shared(("192.0.2.7:7420",), ("http://192.0.2.7:7420",))
    assert window.wait(0.02).press("O", "C").shows("Cannot read the admin key")
    (tmp_path / "admin.key").write_text("secret\n")
    window.press("C")
    assert opened.get(timeout=60) == "http://127.0.0.1:7420/admin#key=secret"
