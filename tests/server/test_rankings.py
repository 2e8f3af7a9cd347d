"""Names, bests, leaderboards, ratings and histories."""

from hashlib import sha256

import pytest
from openskill.models import PlackettLuce

from testbed.memory_archive import history_of
from testbed.network import Network
from tetris_client.ui.screens.ranking_rows import ranking_row
from tetris_core.engine.setup import Handicap
from tetris_core.protocol.requests import Assign, FetchRankings, Leave, Pause, Resume, Solo


def board(client, *query, **fields):
    assert client.ask(FetchRankings(*query, **fields)) is None
    return client.session.rankings.entries


def score(network, drops, **options):
    client = network.solo(**options)
    client.press(" ".join(["left_wall drop", "right_wall drop", "drop"][:drops]), gap=0.1)
    points = client.match.game.score
    client.ask(Leave())
    client.wire.hang_up()
    return points


def sprint(network, seconds, pause=False, **options):
    """Finish a sprint after a wait, on a board that the test hands to the server."""
    client = network.solo("classic", "sprint", **options)
    if pause:
        client.ask(Pause())
        client.ask(Resume())
    network.run(seconds)
    network.live_match(client).games[0].lines = 40
    client.press("drop", gap=0.2)
    client.wire.hang_up()
    return client


def test_a_name_belongs_to_its_first_token(network):
    network.join("Ada").wire.hang_up()
    names = [network.join("ADA", token=token).session.name for token in ("x" * 16, None)]
    assert names == ["ADA 2", "ADA 3"]
    assert network.join("Ada").session.name == "Ada"
    assert network.join("Ada", token="x" * 16).session.name == "ADA 2"
    assert network.join("x" * 24).session.name == "x" * 24
    assert network.join("x" * 24, token="y" * 16).session.name == "x" * 22 + " 2"


def test_tokens_are_stored_only_hashed(network):
    token = network.join("Ada").token
    (stored,) = network.documents.values()
    assert sha256(token.encode()).hexdigest().encode() in stored and token.encode() not in stored


def test_a_client_without_a_token_claims_nothing(network):
    network.join("Ada", token=None).wire.hang_up()
    assert network.join("Ada").session.name == "Ada"


def test_a_leaderboard_has_each_players_best_for_one_rule_set_and_mode(network):
    low, high = score(network, 1), score(network, 3)
    middle = score(network, 2, name="Bob")
    score(network, 3, name="Cy", rules="bricks")
    score(network, 3, name="Dee", mode="marathon")
    score(network, 3, name="Bot", bot=True, token=None)
    assert low < middle < high
    client = network.solo(name="Bob")
    assert [(e.name, e.score) for e in board(client, "scores")] == [("Ada", high), ("Bob", middle)]
    assert (client.match.start.record.score, client.match.start.best.score) == (high, middle)
    assert all(entry.match in network.archive.files for entry in board(client, "scores"))


def test_times_count_only_when_finished_and_never_paused(network):
    slow, quick = sprint(network, 3), sprint(network, 1, name="Bob")
    paused = sprint(network, 0, name="Cy", pause=True)
    score(network, 1, name="Dee", mode="sprint")
    entries = board(network.join("Eve"), "scores", mode="sprint")
    assert [(e.name, e.ticks) for e in entries] == [
        ("Bob", quick.match.tick),
        ("Ada", slow.match.tick),
    ]
    assert network.archive.replay(0).ticks == slow.match.tick
    assert not paused.match.end.ranked


def test_zen_is_not_ranked(network):
    score(network, 2, mode="zen")
    assert network.solo(mode="zen").match.start.best is None


def test_a_fixed_seed_has_bests_of_its_own_and_stays_off_the_boards():
    network = Network(fixed_seed=7)
    points = score(network, 2)
    client = network.join()
    client.ask(Solo())
    assert client.match.start.record.score == points
    assert board(client, "scores") == ()
    database = network.archive.database
    assert [len(list(database.records(seed))) for seed in (7, 8, None)] == [1, 0, 0]
    _, bob = network.versus("Cy", "Bob")
    bob.top_out()
    assert board(client, "ratings") == ()


def test_ratings_are_openskills(network):
    ada, bob = network.contested()
    bob.top_out()
    model = PlackettLuce()
    [[winner], [loser]] = model.rate([[model.rating()], [model.rating()]])
    entries = board(ada, "ratings")
    assert [(e.name, e.games, e.wins) for e in entries] == [("Ada", 1, 1), ("Bob", 1, 0)]
    assert [e.rating for e in entries] == pytest.approx([winner.ordinal(), loser.ordinal()])
    assert {e.match for e in entries} == {ada.match.start.match}
    assert board(ada, "ratings", "modern") == ()


def test_a_team_is_rated_together(network):
    ada, bob, _ = network.contested("Ada", "Bob", "Cy", teams=2)
    bob.top_out()
    assert [(e.name, e.wins) for e in board(ada, "ratings")] == [("Ada", 1), ("Cy", 1), ("Bob", 0)]


@pytest.mark.parametrize("spoiler", ["bot", "handicap", "no token", "race", "shutdown"])
def test_some_matches_are_kept_but_not_rated(network, spoiler):
    options = {"bot": {"bot": True}, "no token": {"token": None}}.get(spoiler)
    (ada,) = network.room("Ada", mode="race" if spoiler == "race" else "endless")
    (bob,) = network.room("Bob", options=options)
    if spoiler == "handicap":
        ada.ask(Assign("Bob", handicap=Handicap(sent=200)))
    network.start([ada, bob])
    if spoiler == "shutdown":
        network.hub.stop_matches(network.now)
    else:
        bob.top_out()
    database = network.archive.database
    assert database.rankings(FetchRankings("ratings")) == ()
    (entry,) = history_of(database, "ada")
    assert (entry.rival, entry.rival_bot) == ("Bob", spoiler == "bot")


def test_a_history_counts_no_teammate_as_a_rival(network):
    network.contested("Ada", "Bob", "Cy", teams=2)
    network.hub.stop_matches(network.now)
    entries = [history_of(network.archive.database, name)[0] for name in ("ada", "bob", "cy")]
    assert [(it.teammates, it.rival) for it in entries] == [(1, "Bob"), (0, "Ada"), (1, "Bob")]
    titles = [ranking_row("history", 1, it).title for it in entries[:2]]
    assert titles == ["Classic against Bob", "Classic against 2 others"]


def test_a_history_is_newest_first(network):
    score(network, 1)
    ada, _ = network.versus()
    ada.top_out()
    entries = board(ada, "history", name="Ada")
    assert [(e.seats, e.place, e.won, e.rival) for e in entries] == [
        (2, 2, False, "Bob"),
        (1, 1, False, None),
    ]
    assert ada.ask(FetchRankings("scores", mode="'; --")) == "bad_setting"
