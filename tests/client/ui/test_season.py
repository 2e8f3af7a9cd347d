"""The season's page of the rankings."""

from tests.season.test_tournaments import answer
from tests.server.results import versus


def test_it_shows_the_rule_and_the_players_own_row_from_below_the_top(open_client, network):
    window = open_client("Ada")
    names = [*(f"P{number}" for number in range(50)), "Ada"]
    ids = (*names[:-1], network.hub.registry.named("Ada").id)
    network.archive.database.add(versus(*names, room="Friday", players=ids, ranked=False))
    window.press("K", "4").wait(0.3)
    answer(network)
    window.wait(0.2).check_layout()
    for text in ("Season 1", "P0", "Friday", "51st of 51", "+1", "A tournament gives 30", "never."):
        assert window.shows(text), text
    assert window.press("1").wait(0.3).shows("Nobody is on this board yet.")
