"""What a player's page holds, who may see which part, and the rating that follows a match."""

from functools import partial

import pytest

from tests.server.played import MINUTE, played
from tetris_core.protocol.player_page import MOST_POINTS, PlayerPage, Rivalry
from tetris_core.protocol.requests import FetchPlayerPage, FetchRankings, Rename
from tetris_server.organiser.merges import Merges
from tetris_server.organiser.names import Names
from tetris_server.players.records import LESSON, stars_key
from tetris_server.session import player_pages
from tetris_server.storage.rankings.corrections import set_hidden, set_voided
from tetris_server.storage.rankings.merges import Whole, refile
from tetris_server.storage.reports import player_page


@pytest.fixture
def club(network):
    class Club:
        ada, bob, eve = (network.join(name) for name in ("Ada", "Bob", "Eve"))
        Ada, Bob, Eve = map(network.hub.registry.named, ("Ada", "Bob", "Eve"))
        write = network.archive.database.write

        def add(self, *persons, **fields):
            network.archive.database.add(match := played(*persons, **fields))
            return match.id

    return Club()


def page(asker, name=""):
    assert asker.ask(FetchPlayerPage(name)) is None
    return asker.session.player_page


def values(trend):
    return [it.value for it in trend.points]


def test_bests_speeds_and_climbs_keep_each_kind_of_game_apart(club):
    for day, (score, pieces) in enumerate([(100, 20), (900, 30), (400, 45)]):
        club.add(club.Ada, day=day, score=score, pieces=pieces)
    for ticks in (3 * MINUTE, 2 * MINUTE):
        sprint = club.add(club.Ada, mode="sprint", outcome="finished", ticks=ticks, pieces=120)
    for minutes, height in [(1, 10), (1, 14), (3, 40)]:
        club.add(club.Ada, mode="climb", ticks=minutes * MINUTE, height=height, pieces=5)
    club.add(club.Ada, outcome="left", abandoned=True, pieces=99)
    own = page(club.ada)
    assert (own.own, own.games, own.rows, own.wins, len(own.history)) == (True, 8, 48, 0, 9)
    assert [(it.measure, it.value, values(it)) for it in own.bests] == [
        ("score", 900, [100, 900, 400]),
        ("time", 2 * MINUTE, [3 * MINUTE, 2 * MINUTE]),
    ]
    assert own.bests[1].best.match == sprint
    assert [(it.mode, values(it)) for it in own.speeds] == [
        ("endless", [20, 30, 45]),
        ("sprint", [40, 60]),
    ]
    assert [(it.ticks, values(it)) for it in own.climbs] == [(MINUTE, [10, 14]), (3 * MINUTE, [40])]
    assert (own.figures[0].pps, own.figures[0].kpp) == pytest.approx((95 / 180, 270 / 95))


def test_the_ratings_chart_is_what_the_board_showed_and_follows_a_voiding(club):
    def on_board():
        club.eve.ask(FetchRankings("ratings", "modern"))
        return next(
            round(it.rating, 1) for it in club.eve.session.rankings.entries if it.name == "Ada"
        )

    shown = []
    for duel in [(club.Ada, club.Bob), (club.Bob, club.Ada), (club.Ada, club.Eve)]:
        club.add(*duel)
        shown.append(on_board())
    void = club.add(club.Bob, club.Ada)
    club.add(club.Ada, club.Bob)
    club.write(partial(set_voided, match=void, voided=True))
    own = page(club.ada)
    assert values(own.ratings[0]) == [*shown, on_board()]
    assert own.rivals == (Rivalry("Bob", 2, 1), Rivalry("Eve", 1, 0))


def test_a_long_history_is_cut_short_and_others_see_only_as_far_as_a_history(club, monkeypatch):
    monkeypatch.setattr(player_page, "OWN_GAMES", 60)
    for number in range(64):
        club.add(club.Ada, score=1000 - number)
    own, other = page(club.ada), page(club.bob, "ada")
    assert (own.games, other.games, own.has_older, other.name) == (60, 50, True, "Ada")
    assert own.bests[0].value == other.bests[0].value == 1000
    assert values(own.bests[0]) == list(range(996, 936, -3))
    assert len(other.speeds[0].points) <= MOST_POINTS


def test_only_the_player_sees_their_learning_which_outlasts_a_restart(club, network):
    club.add(club.Ada)
    note = partial(network.hub.records.note, network.hub.sessions.of(club.Ada))
    for key, value in [(stars_key(1), 2), (LESSON, 1), ("drill/finesse", 9)]:
        note(key, "highest", value)
    network.crash([club.ada, club.bob])
    learning = page(club.ada).learning
    assert (learning.stars[:2], learning.next_level, learning.lesson_done) == ((2, 0), 2, True)
    assert [it.value for it in learning.drills] == [9]
    assert page(club.bob, "Ada").learning is None


def test_a_locked_room_gives_a_stranger_neither_its_replay_nor_its_speed(club):
    match = club.add(club.Ada, club.Bob, witnesses=frozenset([club.Ada.id, club.Bob.id]))
    own, rival, stranger = (page(it, "Ada") for it in (club.ada, club.bob, club.eve))
    assert [it.history[0].match for it in (own, rival, stranger)] == [match, match, ""]
    assert own.speeds and own.figures and not (stranger.speeds or stranger.figures)


def test_a_hidden_player_is_like_nobody_and_is_nobodys_rival(club):
    club.add(club.Ada, club.Bob)
    club.add(club.Ada)
    club.Ada.badge = "TZ"
    club.write(partial(set_hidden, player=club.Ada.id, hidden=True))
    for name in ("ADA", "Eve", "Nobody"):
        assert page(club.bob, name) == PlayerPage(name, name)
    assert page(club.bob).rivals == () and "Ada" not in repr(page(club.bob))
    assert page(club.ada).games == 2


@pytest.mark.parametrize("by", ["organiser", "player", "policy"])
def test_a_name_that_is_no_longer_shown_leads_only_its_owner_to_the_page(club, network, by):
    club.add(club.Ada, club.Bob)
    if by == "organiser":
        Names(network.hub).rename("Ada", "Otter", network.now)
    elif by == "player":
        club.ada.ask(Rename("Otter"))
    else:
        network.hub.labels.policy.change("approved", ())
        list(network.hub.labels.settle_all(lambda: network.now))
    shown = club.Ada.name
    assert page(club.bob, "Ada") == PlayerPage("Ada", "Ada")
    assert "Ada" not in repr([page(club.bob), page(club.bob, shown)])
    assert (page(club.ada, "Ada").name, page(club.bob).rivals[0].name) == (shown, shown)


def test_two_who_met_and_were_merged_have_one_page_and_are_not_their_own_rival(club, network):
    club.add(club.Ada, club.Bob)
    club.add(club.Eve, club.Bob)
    Merges(network.hub).merge("Bob", "Ada", network.now)
    club.write(partial(refile, merges={club.Bob.id: Whole(club.Ada.id, "")}))
    merged = page(club.eve, "Bob")
    assert (merged.name, merged.games, merged.rivals) == ("Ada", 2, (Rivalry("Eve", 0, 1),))


def test_pages_are_read_one_at_a_time_and_too_many_are_refused(club, network, monkeypatch):
    reading = []
    network.archive.player_page = lambda query, then: reading.append(then)
    monkeypatch.setattr(player_pages, "MAX_WAITING", 6)
    refusals = [it.ask(FetchPlayerPage()) for it in [club.ada] * 5 + [club.bob] * 3]
    assert refusals == [None] * 4 + ["busy", None, None, "busy"]
    for number in range(6):
        assert len(reading) == number + 1
        reading[number](PlayerPage("", ""))
    assert club.ada.ask(FetchPlayerPage()) is None
    assert len(club.bob.received(PlayerPage)) == 2


def test_each_player_of_a_rated_match_is_told_their_own_new_rating(network):
    ada, bob = network.contested()
    told = []
    for _ in range(2):
        bob.top_out()
        network.run(0.5)
        told.append((ada.match.rated, bob.match.rated))
        for client in network.start([ada, bob]):
            client.press("down", gap=0.1)
    first, second = told
    assert [it.before for it in first] == [0, 0] and first[0].rating > 0 > first[1].rating
    assert [it.before for it in second] == [it.rating for it in first]
    assert second[0].rating == page(ada).ratings[0].value and second[0].provisional


def test_an_unrated_match_tells_of_no_rating(network):
    ada, bob = network.contested(ranked=False)
    bob.top_out()
    network.run(0.5)
    assert ada.match.end and ada.match.rated is None
