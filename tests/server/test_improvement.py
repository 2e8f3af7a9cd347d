"""The measure of who is improving: like with like, and no claim that luck could explain."""

from collections import Counter
from random import Random

import pytest

from tests.server.played import played
from tetris_server.players.person import Person
from tetris_server.storage.database.database import Database
from tetris_server.storage.reports.improvement import beside_classmates, improvement_of, verdict_of

ADA = Person("ada", "Ada")


def judged(*games):
    """Each game is its rows in a minute, or the fields of `played`."""
    database = Database(None)
    for game in games:
        database.add(played(ADA, **game if isinstance(game, dict) else {"lines": game}))
    found = improvement_of(database.connection, ADA.id)
    database.close()
    return found


@pytest.mark.parametrize(
    ("rows", "verdict", "concern"),
    [
        ([], "too_few_games", None),
        ([2, 3, 4, 5, 6, 7, 8], "too_few_games", None),
        ([2, 3, 4, 5, 6, 7, 8, 9], "improving", None),
        ([9, 8, 7, 6, 5, 4, 3, 2], "slowing", None),
        ([5, 6, 5, 6, 5, 6, 5, 60], "no_clear_change", None),
        ([40, 40, 40, 40, 41, 41, 41, 41], "no_clear_change", None),
        ([0, 4, 1, 3, 0], "too_few_games", "few_rows"),
        ([0, 0, 0, 0, 2, 3, 4, 5], "improving", None),
    ],
)
def test_a_verdict_needs_enough_games_and_a_clear_change(rows, verdict, concern):
    found = judged(*rows)
    assert (found.verdict, found.concern) == (verdict, concern)


@pytest.mark.parametrize(
    "other", [{"mode": "zen"}, {"rules": "classic"}, {"presses": 0}, {"outcome": "stopped"}]
)
def test_games_of_another_kind_or_that_were_not_played_prove_nothing(other):
    found = judged(*[5] * 8, *[{"lines": 20, "ranked": False} | other] * 7)
    assert (found.verdict, found.compared.games, found.compared.now) == ("no_clear_change", 8, 5)


def test_moving_up_to_a_harder_bot_is_not_getting_worse():
    database = Database(None)
    for name, rows in [("Level 1", 9)] * 4 + [("Level 2", 3)] * 5:
        database.add(played(ADA, Person(name, name), lines=rows))
    database.connection.execute("UPDATE standings SET bot = seat")
    found = improvement_of(database.connection, ADA.id)
    assert (found.verdict, found.compared.bot, found.compared.games) == (
        "too_few_games",
        "Level 2",
        5,
    )


def test_luck_alone_seldom_looks_like_a_change_and_a_real_gain_usually_does():
    random = Random(1)

    def verdicts(gain):
        def games(level):
            return [random.gauss(level, 3) for _ in range(10)]

        return Counter(verdict_of(games(10), games(10 + gain)) for _ in range(400))

    assert verdicts(0)["no_clear_change"] > 370 and verdicts(5)["improving"] > 340


def test_far_behind_is_judged_only_among_enough_who_play_the_same_game():
    slow, usual, gaining = judged(*[3] * 5), judged(*[10] * 5), judged(2, 2, 2, 2, 4, 4, 4, 4)
    elsewhere = judged(*[{"lines": 3, "mode": "marathon"}] * 5)
    found = beside_classmates([slow, gaining, elsewhere, *[usual] * 3])
    assert [it.concern for it in found] == ["far_behind", *[None] * 5]
    assert not any(it.concern for it in beside_classmates([slow, *[usual] * 3]))
