"""Today's challenge in the window."""

from tests.server.test_daily import play


def test_a_first_try_races_the_leader_and_then_opens_their_replay(open_client, network):
    play(network.join("Mia"), drops=6)
    window = open_client().wait(0.2)
    assert window.shows("Mia") and window.shows("leads.")
    window.press("Y").choose("entry 0", "Enter").check_layout()
    assert window.shows("after your own try") and not window.player.session.download
    window.press("N").wait(3.5).check_layout()
    leader = window.player.session.daily.rows[0]
    assert {"You", "Mia", str(leader.score)} <= set(window.texts)

    first = window.press("Space", "N").player.match.id
    assert window.shows("End your first try?")
    assert window.press("Esc", "Esc").wait(2).player.match.id == first and window.player.running
    window.press("N", "Y").wait(2)
    assert window.player.match.id != first and window.shows("Just for fun")
    window.player.top_out()
    window.wait(1.5).check_layout()
    assert window.shows("Your first try is 2nd of 2 today") and not window.shows("NEW BEST")
    window.press("S").choose("entry 0", "Enter").wait(0.3)
    assert type(window.app.screen).__name__ == "ReplayScreen"
