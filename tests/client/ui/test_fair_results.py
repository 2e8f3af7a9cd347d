"""What the window shows of whether a game counts, of pauses, and of sets that end early."""

import pytest

from tests.client.ui.headless_window import lose, start_match
from tetris_core.protocol.requests import WOULD_LOSE, Join, Leave
from tetris_server.organiser.rooms import Rooms


def test_ranked_shows_in_the_room_the_countdown_the_game_and_the_results(open_room):
    ada, bob = open_room()
    assert "Ranked" in ada.texts and "Ranked" in bob.texts
    bob.press("Enter")
    assert "3" in ada.press("Enter").wait(0.1).texts and "Ranked" in ada.texts
    assert "Ranked" in ada.wait(3.1).press("Left").texts
    lose(bob.wait(0.1), "Space")
    assert "Ranked" in [text.text for text in ada.wait(0.1).canvas.layers[-1].texts]
    assert ada.shows("YOU WIN")


def test_the_room_gives_the_reason_as_soon_as_a_bot_sits_down(open_room, network):
    (ada,) = open_room("Ada")
    network.join("Robo", token=None, bot=True).ask(Join("club"))
    assert ada.wait(0.1).shows("Not ranked: a bot is playing")


def test_the_host_is_asked_before_a_change_loses_the_score(open_client):
    ada, bob = open_client(understands=(WOULD_LOSE,)), open_client("Bob")
    for window in (ada, bob):
        window.client.join("club")
    ada.wait(0.2).client.rooms.configure(first_to=3)
    start_match(ada.wait(0.2), bob)
    lose(bob).wait(0.2)
    for key, speed, wins in ("Esc", 1, 1), ("Y", 9, 0):
        ada.client.rooms.configure(speed=9)
        assert ada.wait(0.2).check_layout().shows("(Ada 1, Bob 0)")
        ada.press(key).wait(0.2)
        assert (ada.client.rooms.room.speed, ada.client.session.member.wins) == (speed, wins)


def test_a_removal_is_announced_at_once_to_those_who_play_on(open_room, network):
    _, bob, _ = start_match(*open_room("Ada", "Bob", "Cy"))
    Rooms(network.hub).remove("club", "Cy", network.now)
    words = "Not ranked: the organiser removed Cy"
    assert bob.wait(0.6).texts.count(words) == 2 and not bob.player.match.end
    assert bob.wait(6).texts.count(words) == 1


def test_a_pause_costs_a_sprint_its_ranking_and_the_results_say_so(open_client):
    window = open_client(rules="modern", mode="sprint").press("Enter").wait(1.6)
    assert "Ranked" in window.texts
    assert window.press("P").shows("Not ranked: a timed game was paused") and window.shows_cells
    lose(window.press("P").wait(6), "Space")
    assert window.texts.count("Not ranked: a timed game was paused") == 2


@pytest.mark.parametrize("pause", ["P", "Esc"])
@pytest.mark.parametrize("rules", ["classic", "modern"])
def test_a_paused_solo_game_is_hidden_from_the_first_frame(open_client, rules, pause):
    window = open_client(rules=rules, delay=0.1).press("Enter").wait(2).press("C", "Down")
    assert window.shows_cells
    window.hold(pause)
    assert not window.shows_cells and not window.wait(2).shows_cells
    assert window.press(pause).shows_cells


@pytest.mark.parametrize(("ranked", "seats"), [(True, 2), (False, 2), (True, 3)])
def test_a_paused_match_is_hidden_from_everyone_if_it_counts(open_room, open_client, ranked, seats):
    windows = start_match(*open_room(*["Ada", "Bob", "Cy"][:seats], ranked=ranked))
    projector = open_client("Projector")
    projector.client.join("club", watch=True)
    assert projector.wait(0.5).shows_cells
    windows[0].press("C", "Space", "P")
    for window in (*windows, projector):
        assert window.wait(0.1).shows("PAUSED") and window.shows_cells is not ranked
    assert windows[0].press("P").shows_cells  # The count before play goes on shows the boards.


def test_a_host_who_only_watches_pauses_by_key_and_resumes_from_the_menu(open_room):
    host, ada, bob = open_room("Host", "Ada", "Bob")
    host.press("W")
    start_match(ada, bob)
    assert "pause" in host.wait(0.1).texts
    assert host.press("P").shows("P to resume")
    assert ada.wait(0.1).shows("by the host, Host") and not ada.shows("to resume")
    host.press("Esc").click("Resume the match")
    assert ada.wait(3.1).player.running


def test_a_guest_who_watches_is_told_who_can_pause(open_room):
    ada, bob, guest = open_room("Ada", "Bob", "Guest")
    guest.press("W")
    start_match(ada, bob)
    assert "pause" not in guest.wait(0.1).texts
    assert guest.press("P").shows("Only the host can pause") and ada.player.running


def test_the_host_holds_the_start_of_a_match_and_of_the_next_round(open_room):
    ada, bob = open_room(first_to=2)
    ada.press("H", "Enter")
    assert bob.press("Enter").wait(1).shows("2 of 2 ready, and the host is holding the start")
    ada.press("G").wait(3.2)
    first = lose(bob.wait(0.1), "Space").player.match
    assert bob.wait(8).shows("The host is holding the start") and bob.player.match is first
    ada.wait(1.1).click("Start now")
    assert bob.wait(0.2).player.match is not first


def test_only_the_host_adds_bots(open_room):
    ada, bob = open_room()
    assert bob.press("B").shows("Only the host adds bots") and not bob.shows("Add bot")
    assert [it.level for it in ada.press("B").wait(0.2).room.members] == [0, 0, 1]


def score(window):
    return [text.text for text in window.canvas.layers[0].texts if text.size == 34]


def test_the_score_stays_when_a_player_leaves_a_set(open_room):
    ada, bob = start_match(*open_room(first_to=3))
    lose(ada, "Space")
    bob.client.leave()
    assert ada.wait(7).shows("Ada wins the set: Bob left at 0–1") and score(ada) == ["0", "1"]
    ada.press("Esc")
    assert ada.shows("Bob left at 0–1") and "left" in ada.texts and "1 won" in ada.texts


def test_the_tally_of_single_matches_stays_when_a_player_leaves(open_room):
    ada, bob = start_match(*open_room())
    lose(ada, "Space").wait(0.2)
    bob.client.leave()
    assert score(ada.wait(0.5)) == ["0", "1"]


def test_a_provisional_rating_and_an_abandoned_game_are_marked(open_client, network):
    network.contested("Bob", "Cy")[1].top_out()
    window = open_client().press("Enter").wait(1.6).press("D", "N").wait(1.6)
    lose(window).wait(1.1).press("Esc", "K", "2").wait(0.3)
    assert window.under("Bob") == window.under("Cy") == "provisional"
    assert window.press("3").wait(0.3).texts.count("Classic endless") == 2
    assert window.texts.count("abandoned") == 1


def test_an_expired_seat_is_explained_until_the_player_closes_the_notice(open_room, network):
    ada, _ = start_match(*open_room(first_to=2))
    ada.player.wire.hang_up()
    network.run(62)
    ada.player.connect()
    ada.wait(0.2).press("Space", "Enter", "Esc")
    assert ada.wait(30).shows("You were disconnected for too long")
    assert ada.press("Enter").shows("Play against a bot")


def test_a_stopped_match_gives_nobody_a_place(open_room, network):
    ada, _ = start_match(*open_room())
    Rooms(network.hub).end_match("club", network.now)
    results = [text.text for text in ada.wait(2).canvas.layers[-1].texts]
    assert "Stopped" in results and not ada.shows("1st")
    assert sum("Ada" in text for text in results) == 1  # In the table, and on no podium.
    ada.check_layout()
    ada.player.send(Leave())
    assert "Stopped" in ada.wait(1).press("K", "3").wait(0.5).texts and not ada.shows("1st")
