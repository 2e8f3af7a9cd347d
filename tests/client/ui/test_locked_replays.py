"""A line of the rankings whose replay is not this player's to see."""

from tests.server.test_locked_replays import play


def test_it_says_why_and_asks_for_nothing(open_client, network):
    play(network, "sesame")
    window = open_client("Eve").press("K", "2").wait(0.3).check_layout()
    window.click("Ada")
    assert window.wait(0.1).shows("only those who were there")
    assert window.press("S").player.session.download is None
