"""One round of the differential test. `.ci/run` plays 100,000 pieces of it."""

from collections import Counter

import pytest

from tests.browser.differential import SCRIPT, WANTED, round_of_games
from tests.browser.node import run_node

NOT_FOR_PREDICTION = [
    "version",
    "rules.version",
    "rules.rotation.pieces.O.kicks",  # It has none.
    # Only the server makes garbage, and a snapshot tells of it.
    "rules.garbage.messiness",
    "rules.garbage.messy_batches",
    "rules.garbage.timed.start",
    "rules.garbage.timed.every",
    "rules.garbage.timed.grows_every",
    "mode.party.boss",
    # These come again, as `versus` and in the rules' gravity.
    "mode.attacks",
    "mode.last_level",
    "mode.split_rows",
]


@pytest.fixture(scope="module")
def played():
    reached = Counter()
    games = round_of_games(0, reached)
    return reached, run_node(SCRIPT, {"games": games, "alterAllBut": NOT_FOR_PREDICTION})


@pytest.mark.slow
def test_the_predictor_agrees_with_the_engine_on_every_tick(played):
    reached, report = played
    assert report["difference"] is None, report["difference"]
    assert reached["pieces"] > 2000
    assert {name for name in WANTED if not reached[name]} == set()


@pytest.mark.slow
def test_it_disagrees_when_any_one_table_number_or_flag_is_altered(played):
    _, report = played
    assert report["difference"] is None
    assert report["unnoticed"] == []
    assert {"rules.rotation.pieces.I.kicks", "rules.gravity.gains"} < set(report["noticed"])
