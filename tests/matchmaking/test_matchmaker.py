"""Find a match, between real sessions and the real hub."""

import pytest

from testbed.network import Network
from tests.organiser.test_forgetting import NAME, forget_player, traces
from tetris_core.protocol import events
from tetris_core.protocol.limits import MAX_NAME_LENGTH
from tetris_core.protocol.requests import Configure, FetchRankings, FindMatch, Join, Rename, Solo
from tetris_core.replay import verify
from tetris_server.matchmaking.duel import FIRST_KEY_SECONDS
from tetris_server.matchmaking.pairing import ANYONE_SECONDS, REMATCH_SECONDS
from tetris_server.organiser.merges import Merges
from tetris_server.organiser.overview import overview
from tetris_server.organiser.people import People
from tetris_server.organiser.tournament_terms import Terms
from tetris_server.organiser.tournaments import TournamentActions
from tetris_server.season.rule import FOUND_DUELS
from tetris_server.storage.reports.evenings import Evenings


@pytest.fixture
def network():
    network = Network()
    yield network
    assert network.hub.bugs == 0


def look(*clients):
    """They all ask at the same moment."""
    for client in clients:
        client.send(FindMatch())
    clients[0].network.run(0.05)
    return clients


def looking(network, *names, **options):
    return look(*(network.join(name, **options) for name in names))


def begin(*clients):
    """Wait for their duel's countdown, and have each press a key."""
    clients[0].network.run_until(lambda: all(it.session.rival and it.running for it in clients), 15)
    for client in clients:
        client.press("left", gap=0.1)
    return clients


def rate(network, **ratings):
    def ratings_of(rules, players, then):
        then({id: ratings[network.hub.registry.get(id).name] for id in players})

    network.archive.ratings = ratings_of


def duels(network):
    return [it for it in network.archive.finished if it.header.setup.versus]


def note(client):
    return client.session.refusal.phrase.code


def test_two_who_look_play_a_ranked_duel_that_is_in_no_list_and_gives_no_points(network):
    cy, (ada,) = network.join("Cy"), looking(network, "Ada")
    network.run(2)
    assert ada.running and ada.session.search == events.Search(True, 0)
    assert cy.session.lobby.looking == 1
    ada, bob = begin(ada, *looking(network, "Bob"))
    assert (ada.session.rival, bob.session.rival, ada.session.search) == ("Bob", "Ada", None)
    assert (cy.session.lobby.rooms, cy.session.lobby.looking) == ((), 0)
    rows = overview(network.hub, [], network.now).players
    assert [it.activity for it in rows] == ["lobby", "duel", "duel"]

    bob.top_out()
    assert ada.match.end.ranked and verify(network.archive.replay()).status == "ok"
    cy.ask(FetchRankings("ratings", "modern"))
    assert [(it.name, it.wins) for it in cy.session.rankings.entries] == [("Ada", 1), ("Bob", 0)]
    evenings = Evenings()
    evenings.read_more(network.archive.database.connection)
    assert evenings.all == [] and len(FOUND_DUELS) > MAX_NAME_LENGTH


def test_the_interrupted_game_goes_on_where_it_was_and_is_still_ranked(network):
    (ada,) = looking(network, "Ada")
    network.run_until(lambda: ada.running)
    ada.press("drop left_wall drop", gap=0.2)
    game, before = ada.match.id, ada.match.confirmed(0)
    ada, bob = begin(ada, *looking(network, "Bob"))
    ada.ask(Rename("Adele"))
    network.run(30)
    bob.top_out()
    assert list(ada.match.names) == ["Adele", "Bob"]
    look(ada)
    assert (ada.match.id, ada.match.confirmed(0).well.stack) == (game, before.well.stack)
    assert ada.match.phase.name == "COUNTDOWN" and ada.session.search
    network.run_until(lambda: ada.running, 4)
    ada.top_out()
    assert ada.match.end.ranked and ada.match.end.result.standings[0].score > before.status.score
    assert verify(network.archive.replay()).status == "ok" and ada.session.search


@pytest.mark.parametrize("how", ["leaves", "the server stops"])
def test_the_interrupted_game_counts_if_it_is_never_taken_up(network, how):
    (ada,) = looking(network, "Ada")
    network.run_until(lambda: ada.running)
    ada.press("drop", gap=0.2)
    game = ada.match.id
    ada, bob = begin(ada, *looking(network, "Bob"))
    if how == "leaves":
        ada.session.leave()
        bob.session.leave()
    else:
        network.hub.close_all(network.now)
    network.run(0.2)
    assert [it.ranked for it in network.archive.finished if it.id == game] == [True]
    assert not network.hub.lobby.places and not network.archive.parts


def test_near_ratings_meet_first_and_far_ones_after_a_short_wait(network):
    rate(network, Ada=30, Bob=2, Cy=28, Dee=-90)
    ada, bob, cy, dee = looking(network, "Ada", "Bob", "Cy", "Dee")
    network.run(2)
    assert (ada.session.rival, cy.session.rival) == ("Cy", "Ada")
    assert bob.session.search == dee.session.search == events.Search(True, 1)
    network.run(ANYONE_SECONDS - 1.5)
    assert bob.session.rival == "Dee"


def test_a_disk_that_never_answers_holds_nobody_up_for_long(network):
    network.archive.ratings = lambda rules, players, then: None
    ada, _ = looking(network, "Ada", "Bob")
    network.run_until(lambda: ada.session.rival, 3)


@pytest.mark.parametrize("with_third", [False, True])
def test_the_same_two_meet_again_only_if_nobody_else_comes(network, with_third):
    rate(network, Ada=0, Bob=0, Cy=99)
    ada, bob = begin(*looking(network, "Ada", "Bob"))
    bob.top_out()
    look(ada, bob)
    network.run(REMATCH_SECONDS - 1)
    assert ada.session.search and bob.session.search
    if with_third:
        looking(network, "Cy")
    network.run_until(lambda: ada.session.rival, ANYONE_SECONDS)
    assert ada.session.rival == ("Cy" if with_third else "Bob")


def test_two_players_of_one_device_never_meet(network):
    ada, bob = looking(network, "Ada", "Bob", token="the token of a tablet", typed=True)
    network.run(20)
    assert ada.session.search and bob.session.search
    begin(ada, *looking(network, "Cy"))


@pytest.mark.parametrize("hello", [{"bot": True}, {"role": "projector"}, {"token": None}])
def test_only_those_who_can_be_rated_may_look(network, hello):
    client = network.join("Ada", **hello)
    assert client.ask(FindMatch()) == "not_allowed" and not client.match


def test_nobody_leaves_a_match_by_looking_for_another(network):
    ada, _ = network.contested()
    assert ada.ask(FindMatch()) == "match_running"
    cy, _ = begin(*looking(network, "Cy", "Dee"))
    assert cy.ask(FindMatch()) is None and cy.session.rival and ada.running and not duels(network)


@pytest.mark.parametrize("request_", [FindMatch(looking=False), Join("club"), Solo()])
def test_stopping_or_going_elsewhere_ends_the_search(network, request_):
    (ada,) = looking(network, "Ada")
    game = ada.match.id
    ada.ask(request_)
    (bob,) = looking(network, "Bob")
    network.run(10)
    assert ada.session.search is None and bob.session.search == events.Search(True, 0)
    assert bool(ada.match and ada.match.id == game) == isinstance(request_, FindMatch)


def test_someone_who_is_away_is_not_called_until_they_are_back(network):
    (ada,) = looking(network, "Ada")
    ada.wire.hang_up()
    (bob,) = looking(network, "Bob")
    network.run(10)
    assert bob.session.search == events.Search(True, 0)
    ada.connect()
    begin(ada, bob)


@pytest.mark.parametrize("how", ["leaves", "stops", "drops out", "is banned", "presses no key"])
def test_a_rival_who_never_comes_costs_nothing(network, how):
    (ada,) = looking(network, "Ada")
    network.run_until(lambda: ada.running)
    ada.press("drop")
    game, (bob,) = ada.match.id, looking(network, "Bob")
    begin(ada)
    duel = ada.match.id
    {
        "leaves": bob.session.leave,
        "stops": lambda: bob.send(FindMatch(looking=False)),
        "drops out": bob.wire.hang_up,
        "is banned": lambda: People(network.hub).ban("Bob", network.now),
        "presses no key": lambda: network.run(FIRST_KEY_SECONDS),
    }[how]()
    network.run(0.1)
    assert ada.session.search and (ada.match.id, note(ada)) == (game, "find_rival_missing")
    network.run(10)
    assert ada.running and not ada.session.rival and not bob.session.search
    assert not duels(network) and duel not in network.archive.parts
    if how == "presses no key":
        assert (note(bob), bob.match.phase.name) == ("find_you_were_missing", "PAUSED")


def test_leaving_a_duel_that_has_begun_loses_it_and_a_ban_unranks_it(network):
    ada, bob = begin(*looking(network, "Ada", "Bob"))
    bob.session.leave()
    network.run(0.2)
    assert ada.match.end.ranked and ada.match.end.result.winners == (ada.match.seat,)
    begin(*look(ada, network.join("Cy")))
    People(network.hub).ban("Cy", network.now)
    network.run(0.2)
    assert not ada.match.end.ranked


def test_an_entrant_with_sets_to_come_is_kept_out_of_duels(network):
    actions = TournamentActions(network.hub)
    actions.create("Cup", Configure(first_to=1), Terms("knockout", 30))
    ada, bob, cy = clients = [network.join(name) for name in ("Ada", "Bob", "Cy")]
    for client in clients:
        client.ask(Join("Cup"))
    look(ada)
    actions.start_in_order("Cup", ["Ada", "Bob", "Cy"])  # Ada has a bye.
    (dee,) = looking(network, "Dee")
    network.run(1)
    assert (ada.session.search, ada.session.rival, note(ada)) == (None, None, "find_in_tournament")
    assert ada.ask(FindMatch()) == "not_allowed" and bob.ask(FindMatch()) == "match_running"
    network.run_until(lambda: cy.running, 30)
    cy.top_out()
    network.run_until(lambda: cy.session.room.name == "Cup", 30)
    begin(*look(cy), dee)


def test_a_search_and_a_duel_follow_a_player_through_a_second_tab_and_a_merge(network):
    looking(network, "Ada")
    tab = network.join("Ada")
    assert tab.session.search and tab.match
    network.join("Adele").wire.hang_up()
    network.run(0.1)
    Merges(network.hub).merge("Ada", "Adele", network.now)
    network.run(0.1)
    tab, bob = begin(tab, *looking(network, "Bob"))
    assert bob.session.rival == "Adele"
    tab.connect()
    network.run(0.2)
    assert tab.session.rival == "Bob" and not tab.session.notice
    bob.top_out()
    assert tab.match.end.ranked


@pytest.mark.slow
@pytest.mark.parametrize("when", ["looking", "called", "playing", "at the results"])
def test_nothing_is_kept_of_a_forgotten_player(network, when):
    (gone,) = looking(network, NAME)
    network.run_until(lambda: gone.running)
    gone.press("drop")
    if when != "looking":
        (bob,) = looking(network, "Bob")
        begin(*([bob] if when == "called" else [bob, gone]))
    if when == "at the results":
        bob.top_out()
    network.run(0.3)
    forget_player(network)
    assert traces(network) == []
    assert [it.room for it in duels(network)] == [FOUND_DUELS] * (when not in ("looking", "called"))


@pytest.mark.parametrize("is_orderly", [False, True])
def test_each_is_told_what_a_restart_ended(network, is_orderly):
    ada, _ = begin(*looking(network, "Ada", "Bob"))
    (cy,) = looking(network, "Cy")
    if is_orderly:
        network.hub.close_all(network.now)
        network.run(0.1)
    network.crash([ada, cy])
    assert (
        ada.session.notice == "The server was restarted, so your match has ended. Nobody lost it."
    )
    assert cy.session.notice.endswith("restarted, so you are no longer looking for a match.")
    assert cy.session.search is None and not any(it.ranked for it in duels(network))
