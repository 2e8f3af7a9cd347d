"""Merging two players, and undoing it: their devices, seats, entries, results and ratings."""

import random
from dataclasses import replace

import pytest

from tests.season.tables import room_totals
from tests.server.results import solo, versus
from tetris_core.protocol import events
from tetris_core.protocol.requests import Configure, FetchRankings, Join, Leave, Rename
from tetris_server.organiser.likely_pairs import LikelyPair, likely_pairs
from tetris_server.organiser.merges import Merges
from tetris_server.organiser.people import People
from tetris_server.organiser.rooms import Rooms
from tetris_server.organiser.tournament_terms import Terms
from tetris_server.organiser.tournaments import TournamentActions
from tetris_server.players.person import Device, Listed, guest_id
from tetris_server.players.refusal import Refusal
from tetris_server.storage.database.database import Database
from tetris_server.storage.rankings.corrections import set_voided
from tetris_server.storage.rankings.merges import Whole, refile

PHONE = "the token of a new phone"


def merge(network, name="Ada 2", into="Ada"):
    Merges(network.hub).merge(name, into, network.now)
    network.run(0.2)


def undo(network, name="Ada 2"):
    Merges(network.hub).undo(name, network.now)
    network.run(0.2)


def score(client):
    room = client.session.room
    return {it.name: it.wins for it in (*room.members, *room.departed) if not it.watching}


def cup(network, *clients):
    TournamentActions(network.hub).create("Cup", Configure(), Terms("round_robin", 120))
    for client in clients:
        client.ask(Join("Cup"))
    return network.hub.tournaments.named("Cup")


def entrants(tournament):
    return [entrant.name for entrant in tournament.record.entrants]


def test_both_devices_are_one_player_through_a_restart_until_it_is_undone(network):
    ada, phone = network.join("Ada"), network.join("Ada", token=PHONE)
    merge(network)
    assert (ada.fatal(), phone.fatal(), phone.session.name) == ("moved", None, "Ada")
    network.crash([])
    assert [network.join(name, token=PHONE).session.name for name in ("Ada 2", "Ada")] == [
        "Ada"
    ] * 2
    assert network.join("Ada 2", token="a stranger's token").session.name == "Ada 2 2"
    phone = network.join("Ada", token=PHONE)
    undo(network)
    assert (phone.session.name, network.join("Ada").session.name) == ("Ada 2", "Ada")
    assert phone.fatal() is None


@pytest.mark.parametrize("dead_for", [0, 5, 120])
def test_the_new_phone_that_was_watching_gets_the_seat_and_an_undo_takes_it_back(network, dead_for):
    Rooms(network.hub).open("club", Configure(first_to=3, seats=2))
    ada, bob = network.start(network.room("Ada", "Bob"))
    bob.top_out()
    Rooms(network.hub).configure("club", Configure(hold_start=True), network.now)
    ada.wire.cut = True
    network.run(dead_for)
    (phone,) = network.room("Ada", options={"token": PHONE})
    assert phone.session.member.watching
    merge(network)
    assert score(bob) == {"Ada": 1, "Bob": 0} and not phone.session.member.watching
    assert len(bob.session.room.members) == 2
    undo(network)
    assert score(bob) == {"Ada": 1, "Bob": 0}
    assert (phone.session.name, phone.session.member.watching) == ("Ada 2", True)


def test_one_who_is_playing_keeps_the_game_and_its_result_goes_to_the_whole(network):
    phone, bob = network.contested("Ada 2", "Bob")
    ada = network.join("Ada")
    merge(network)
    assert ada.fatal() == "moved" and bob.match.names == ("Ada", "Bob")
    with pytest.raises(Refusal, match="match is over"):
        undo(network)
    part, whole = (network.hub.registry.names.holder_of(it) for it in ("Ada 2", "Ada"))
    database = network.archive.database
    database.write(lambda db: refile(db, {part.id: Whole(whole.id, whole.origin)}))
    bob.top_out()
    assert [it.name for it in database.rankings(FetchRankings("ratings"))] == ["Ada", "Bob"]
    undo(network)
    database.write(lambda db: refile(db, {}))
    assert [it.name for it in database.rankings(FetchRankings("ratings"))] == ["Ada 2", "Bob"]
    assert phone.session.name == "Ada 2"


def test_an_open_tournament_keeps_one_entry_and_an_undo_enters_the_other_again(network):
    tournament = cup(network, network.join("Ada"), phone := network.join("Ada", token=PHONE))
    merge(network)
    network.run(1)
    assert entrants(tournament) == ["Ada"] and phone.received(events.TournamentState)[-1].entered
    undo(network)
    assert entrants(tournament) == ["Ada", "Ada 2"]


def test_in_a_running_tournament_one_must_withdraw_and_the_other_entry_plays_on(network):
    ada, phone, bob = network.join("Ada"), network.join("Ada", token=PHONE), network.join("Bob")
    tournament, actions = cup(network, ada, phone, bob), TournamentActions(network.hub)
    actions.configure("Cup", Configure(), Terms(held=True))
    actions.start_in_order("Cup", [])
    with pytest.raises(Refusal, match="withdraw one"):
        merge(network)
    actions.withdraw("Cup", "Ada", network.now)
    merge(network)
    assert entrants(tournament) == ["Ada (2)", "Ada", "Bob"]
    with pytest.raises(Refusal, match="another entry"):
        actions.reinstate("Cup", "Ada (2)", network.now)
    actions.configure("Cup", Configure(), Terms(held=False))
    network.run_until(lambda: phone.running, most=30)
    assert set(phone.match.names) == {"Ada", "Bob"}


def test_what_cannot_be_merged_is_refused_and_changes_nothing(network):
    ada, _ = network.versus(first_to=2)
    network.join("Cy"), network.join("Bot", token=None)
    People(network.hub).ban("Cy", network.now)
    before = dict(network.documents)
    for name, why in [("ada", "one player"), ("Bob", "playing"), ("Cy", "banned"), ("Bot", "bot")]:
        with pytest.raises(Refusal, match=why):
            Merges(network.hub).merge(name, "Ada", network.now)
    with pytest.raises(Refusal, match="has been merged"):
        Merges(network.hub).undo("Bob", network.now)
    assert network.documents == before
    ada.top_out()
    with pytest.raises(Refusal, match="in the set"):
        merge(network, "Bob")


def test_merges_chain_and_can_be_undone_in_any_order(network):
    clients = [network.join(name) for name in "ABC"]
    for client in clients:
        client.ask(Leave())
    merge(network, "A", "B")
    merge(network, "B", "C")
    undo(network, "A")
    network.crash([])
    assert [network.join(name).session.name for name in "ABC"] == ["A", "C", "C"]
    assert len(network.hub.registry.named("C").ids) == 2


def test_a_name_that_the_whole_has_taken_since_is_not_given_twice(network):
    network.join("Ada 2").wire.hang_up()
    ada = network.join("Ada")
    merge(network)
    assert ada.ask(Rename("Ada 2")) is None
    undo(network)
    assert (ada.session.name, network.join("Ada 2").session.name) == ("Ada 2", "Ada 2 2")


def test_likely_pairs_are_numbered_names_old_names_and_short_forms_of_absent_pupils(network):
    registry = network.hub.registry
    for name in ("Maya Patel", "Sam Lee", "Sam Long"):
        registry.issue_card(registry.make(name), Listed(name, name))
    for name in ("Ada", "maya p.", "Sam", "Cy"):
        network.join(name)
    network.join("Ada", token=PHONE)
    network.join("Dee", token=network.join("Eve").token)
    registry.add_device(registry.make("Cyril"), registry.named("Cy").origin, Device())
    assert set(filter(None, likely_pairs(registry))) == {
        LikelyPair("Ada 2", "Ada", "numbered"),
        LikelyPair("maya p.", "Maya Patel", "class_list"),
        LikelyPair("Cyril", "Cy", "same_device"),
    }


def stored(matches):
    database = Database(None)
    for match in matches:
        database.add(match)
    return database


def shown(database):
    """Everything but the names, which are only labels here."""
    boards = [database.rankings(FetchRankings(board)) for board in ("scores", "ratings")]
    boards += [database.rankings(FetchRankings("history"), guest_id(name)) for name in "ABCDE"]
    figures = [
        sorted((it.match, it.place, it.rating, it.games, it.wins, it.provisional) for it in board)
        for board in boards
    ]
    return figures, sorted((row.points, row.matches, row.wins) for row in room_totals(database))


@pytest.mark.parametrize("seed", range(5))
def test_results_are_as_if_one_had_played_them_all_and_an_undo_is_exact(seed):
    chance = random.Random(seed)
    a, e = guest_id("A"), guest_id("E")
    matches = [
        chance.choice([solo(chance.choice("ABE"), chance.randrange(99)), versus(*names)])
        for _ in range(60)
        for names in [chance.sample([chance.choice("AE"), *"BCD"], chance.choice([2, 3]))]
    ]
    as_one = [
        replace(it, players=tuple(a if id == e else id for id in it.players)) for it in matches
    ]
    database, voided = stored(matches[:40]), matches[chance.randrange(40)].id
    database.write(lambda db: refile(db, {e: Whole(a, "")}))
    for match in matches[40:]:
        database.add(match)
    expected = [stored(as_one), stored(matches)]
    for each in (database, *expected):
        each.write(lambda db: set_voided(db, voided, True))
    assert shown(database) == shown(expected[0]) != shown(expected[1])
    database.write(lambda db: refile(db, {}))
    assert shown(database) == shown(expected[1])


def test_two_who_met_have_one_row_and_no_rating_from_beating_themselves():
    duel, three = versus("E", "A"), versus("B", "E", "A")
    database = stored([duel, three])
    database.write(lambda db: refile(db, {guest_id("E"): Whole(guest_id("A"), "")}))
    (_, ratings, history, *_), points = shown(database)
    assert [(it[0], it[1], it[3]) for it in ratings] == [(three.id, 1, 1), (three.id, 2, 1)]
    assert [it[:2] for it in history] == [(duel.id, 1), (three.id, 2)]
    assert points == [(1, 1, 0), (2, 1, 1)]
