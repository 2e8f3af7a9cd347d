"""A player's page in the window."""

from tests.client.ui.headless_window import lose, start_match
from tests.server.played import MINUTE, played
from tetris_core.practice.bests import MEASURES
from tetris_server.players.records import stars_key


def fill_page(window, rival):
    """Give the window's player something in every part."""
    hub, add = window.network.hub, window.network.archive.database.add
    own, other = (hub.registry.named(it.client.session.name) for it in (window, rival))
    for day in range(3):
        add(played(own, rules="classic", day=day, score=1000 + 500 * day, pieces=30 + 5 * day))
        add(played(own, other, day=day))
    for day in range(2):
        add(played(own, mode="climb", day=day, height=10 + day))
        add(played(own, mode="sprint", outcome="finished", day=day, ticks=(3 - day) * MINUTE))
    for key in (stars_key(1), *MEASURES):
        hub.records.note(hub.sessions.of(own), key, "highest", 3)


def test_rankings_lead_to_a_page_whose_chart_follows_the_focus_and_on_to_a_rival(open_client):
    ada, bob = open_client("Ada"), open_client("Bob")
    fill_page(ada, bob)
    for window in (ada, bob):
        window.press("K").wait(0.3).choose("entry 0", "P").wait(0.1)
    assert ada.shows("3 of 30 stars") and ada.shows("Play level 2") and not bob.shows("Stars")
    assert bob.shows("Up from 1,000!") and bob.choose("row 0", "Down").shows("Down from 3:00.000!")
    assert bob.press("2").shows("pieces a minute") and bob.shows("PPS")
    assert bob.press("5").shows("3 won, 0 lost")
    assert bob.choose("row 0", "Enter").wait(0.1).shows("Beat a bot to win your first star.")


def test_the_results_of_a_rated_match_show_each_players_own_rating(open_client):
    windows = open_client("Ada"), open_client("Bob")
    for window in windows:
        window.client.join("club")
        window.wait(0.2)
    ada, bob = start_match(*windows)
    assert lose(bob).wait(0.3).shows("Rating -1.8 (\u22121.8), provisional")
    assert ada.wait(0.1).shows("Rating 3.4 (+3.4), provisional")


def test_a_newcomers_page_leads_to_the_first_bot_but_never_out_of_a_room(open_client):
    ada, bob = open_client("Ada"), open_client("Bob")
    assert ada.press("I", "B").wait(0.2).player.match.names == ("Ada", "Level 1 bot")
    assert not ada.shows("Mistakes fixed")
    bob.client.join("club")
    assert bob.wait(0.2).press("U", "I", "B").shows("Play level 1") and bob.room.name == "club"
