"""Provisional ratings, abandoned games, and the table of bests, on results made to order."""

import random

import pytest
from openskill.models import PlackettLuce

from testbed.memory_archive import history_of
from tests.server.results import solo, versus
from tetris_core.engine.modes import MODES
from tetris_core.engine.setup import Setup
from tetris_core.protocol.events import Best
from tetris_core.protocol.requests import FetchRankings
from tetris_server.match.bests import Bests
from tetris_server.players.person import guest_id
from tetris_server.storage import startup
from tetris_server.storage.database.database import Database


def stored(*matches):
    database = Database(None)
    for match in matches:
        database.add(match)
    return database


def ratings(database):
    return {entry.name: entry for entry in database.rankings(FetchRankings("ratings"))}


@pytest.mark.parametrize(
    ("rivals", "provisional"),
    [("BCDB", True), ("BCBCBCBC", True), ("BCDBB", False), ("BBBBBCD", False)],
)
def test_a_rating_is_provisional_until_five_matches_against_three_rivals(rivals, provisional):
    database = stored(*(versus("Ada", rival) for rival in rivals))
    assert ratings(database)["Ada"].provisional == provisional


@pytest.mark.parametrize("tokens", [[b"one"] * 6, [b"one", b"two", b"hers"] * 2])
def test_six_wins_against_a_few_tokens_fresh_names_are_listed_below_a_settled_loser(tokens):
    farmed = [
        versus("Ada", f"Fresh {n}", origins=(b"hers".hex(), token.hex()))
        for n, token in enumerate(tokens)
    ]
    entries = ratings(stored(*farmed, *(versus(rival, "Bob") for rival in "CDECD")))
    assert list(entries)[:2] == ["Bob", "Ada"] and entries["Ada"].rating > entries["Bob"].rating
    assert [name for name, entry in entries.items() if not entry.provisional] == ["Bob"]


def test_a_teammate_is_no_rival_and_nor_is_a_seat_that_was_left_out():
    in_teams = [versus(*"ABCD", places=(1, 1, 2, 2), teams=(0, 0, 1, 1)) for _ in range(5)]
    database = stored(*in_teams, versus("A", "C", "E", unrated_seats=frozenset({2})))
    assert ratings(database)["A"].provisional
    database.add(versus("A", "E"))
    assert not ratings(database)["A"].provisional


def test_an_unrated_seat_is_as_if_it_had_not_played():
    entries = ratings(stored(versus("Ada", "Idle", "Bob", unrated_seats=frozenset({1}))))
    model = PlackettLuce()
    [[winner], [loser]] = model.rate([[model.rating()], [model.rating()]])
    assert {name: entry.rating for name, entry in entries.items()} == pytest.approx(
        {"Ada": winner.ordinal(), "Bob": loser.ordinal()}
    )
    assert not ratings(stored(versus("Ada", "Idle", unrated_seats=frozenset({1}))))


def test_a_draw_moves_both_ratings_alike_and_raises_neither_mean():
    database = stored(versus("Ada", "Bob", places=(1, 1)))
    means = [mu for (mu,) in database.connection.execute("SELECT mu FROM ratings")]
    assert means == pytest.approx([25, 25])
    assert [entry.wins for entry in ratings(database).values()] == [0, 0]


@pytest.mark.parametrize(("results", "abandoned_shown"), [(1, 49), (45, 10), (70, 10)])
def test_sixty_restarts_are_marked_and_push_no_result_out_of_a_history(results, abandoned_shown):
    games = [solo("Ada") for _ in range(results)]
    restarts = [solo("Ada", outcome="restarted", abandoned=True) for _ in range(60)]
    entries = history_of(stored(*games, *restarts), "Ada")
    expected = [*games[-50:], *restarts[-abandoned_shown:]][::-1]
    assert [(e.match, e.abandoned) for e in entries] == [(m.id, m.abandoned) for m in expected]


@pytest.mark.parametrize("mode", [name for name, mode in MODES.items() if mode.ranked_by])
def test_the_table_and_the_bests_in_memory_agree_in_every_mode(mode):
    chance, setup, live = random.Random(mode), Setup.newest("classic", mode), Bests()
    games = [
        solo(
            chance.choice("ABCD"), chance.randrange(9), 600 + chance.randrange(9), mode, splits=(n,)
        )
        for n in range(60)
    ]
    for game in games:
        name, result = game.header.players[0].name, game.result
        best = Best(
            name, result.standings[0].score, 4, 20, result.ticks, game.counts[0], game.splits
        )
        live.add("classic", mode, guest_id(name), best)
    database = stored(*games)
    loaded = startup.read_bests(database, None)
    assert loaded.record(setup) == live.record(setup)
    for player in map(guest_id, "ABCD"):
        assert loaded.personal(setup, player) == live.personal(setup, player) is not None
    board = database.rankings(FetchRankings("scores", mode=mode))
    assert board[0].match == games[live.record(setup).game.splits[0]].id and len(board) == 4


@pytest.mark.parametrize(
    ("mode", "order"),
    [
        ("sprint20", "Quick Rich Slow"),
        ("dig100", "Quick Rich Slow"),
        ("survival", "Slow Rich Quick"),
    ],
)
def test_each_mode_has_its_own_board_and_order(mode, order):
    games = {"Quick": (5, 100), "Rich": (9, 200), "Slow": (1, 300)}
    database = stored(*(solo(name, *game, mode) for name, game in games.items()))
    boards = {other: database.rankings(FetchRankings("scores", mode=other)) for other in MODES}
    assert [entry.name for entry in boards.pop(mode)] == order.split()
    assert not any(boards.values())


def test_a_tie_stays_with_whoever_got_there_first():
    games = [solo("Bob", 5), solo("Ada", 9), solo("Bob", 9), solo("Ada", 9)]
    board = stored(*games).rankings(FetchRankings("scores"))
    assert [entry.match for entry in board] == [games[1].id, games[2].id]


def test_the_oldest_of_many_bests_is_known_from_the_start():
    setup, database = Setup.newest("classic"), Database(None)
    database.add(first := solo("A", 100))
    database.add(solo("B", 200))
    database.connection.execute(
        "WITH RECURSIVE numbers (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers LIMIT 6000)"
        " INSERT INTO bests SELECT seed, rules, mode, n, merit, match, game"
        " FROM numbers, bests WHERE match = ?",
        (first.id,),
    )
    bests = startup.read_bests(database, None)
    worse = Best.of("A", solo("A", 50).result, first.counts[0])
    bests.add("classic", "endless", guest_id("A"), worse)
    assert bests.personal(setup, guest_id("A")).game.score == 100
