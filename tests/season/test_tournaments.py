"""The points of real tournaments and rooms, as the players are told them."""

import pytest
import trio

from tests.organiser.test_forgetting import NAME, forget_player, traces
from tests.tournament.test_running import SET_FORMATS, actions, cup, enter, lose, play_out
from tetris_core.protocol import events
from tetris_core.protocol.requests import Configure, FetchSeason
from tetris_server.organiser.names import Names
from tetris_server.organiser.rooms import Rooms
from tetris_server.organiser.tournament_terms import Terms
from tetris_server.players.refusal import Refusal
from tetris_server.season.rule import tournament_points
from tetris_server.season_worker import SeasonWorker
from tetris_server.storage.season_store import SeasonStore


def answer(network, jobs=None):
    hub = network.hub
    store = SeasonStore(jobs or network.archive, hub.seasons, hub.final_places)
    trio.run(SeasonWorker(hub, store).answer_waiting)


def table(network, client):
    network.run(0.2)
    client.ask(FetchSeason())
    answer(network)
    network.run(0.1)
    return client.session.season


def points(network, client):
    return {it.name: it.points for it in table(network, client).rows}


def score(network, key, wins):
    actions(network).correct("Cup", key, wins, network.now)
    network.run(0.2)


@pytest.mark.parametrize("format", SET_FORMATS)
def test_points_come_at_the_end_and_are_those_of_the_standings(network, format):
    clients = enter(network, ["Ada", "Bo", "Cy"], format)
    assert (table(network, clients[0]).unfinished, points(network, clients[0])) == (("Cup",), {})
    play_out(network, clients)
    entrants, standings = cup(network).record.entrants, cup(network).progress.standings
    expected = {entrants[it.entrant].name: tournament_points(it.place) for it in standings}
    assert points(network, clients[0]) == expected
    told = table(network, clients[0])
    assert (told.own, told.unfinished) == (events.SeasonRow(1, "Ada", 30, 1), ())
    assert [(it.name, it.place, it.players, it.points) for it in told.own_events] == [
        ("Cup", 1, 3, 30)
    ]


def test_points_follow_a_correction_and_outlast_a_deletion_and_a_restart(network):
    ada, _ = clients = enter(network, ["Ada", "Bo"])
    play_out(network, clients)
    assert points(network, ada) == {"Ada": 30, "Bo": 20}
    score(network, "main-1-1", None)
    assert points(network, ada) == {}
    score(network, "main-1-1", (0, 1))
    assert points(network, ada) == {"Bo": 30, "Ada": 20}
    actions(network).delete("Cup", network.now)
    Names(network.hub).rename("Bo", "Bea", network.now)
    network.crash(clients)
    assert points(network, ada) == {"Bea": 30, "Ada": 20}


def test_a_rooms_evening_follows_the_correction_of_its_set(network):
    rooms = Rooms(network.hub)
    rooms.open("club", Configure(first_to=2))
    ada, bo = clients = network.versus("Ada", "Bo")
    for _ in range(2):
        lose(network, bo)
        network.run(1)
    as_played = {"Ada": 2, "Bo": 1}
    assert points(network, ada) == as_played
    for wins, expected in [
        ((2, 1), as_played), ((1, 1), {"Ada": 2, "Bo": 2}), ((0, 0), as_played),
        ((2, 0), as_played), ((1, 2), {"Ada": 1, "Bo": 2}),
    ]:  # fmt: skip
        rooms.correct_score("club", dict(zip(("Ada", "Bo"), wins, strict=True)), network.now)
        assert points(network, ada) == expected, wins
    network.crash(clients)
    assert points(network, ada) == {"Ada": 1, "Bo": 2}


def test_a_qualifier_waits_for_its_next_stage_and_counts_alone_if_that_is_deleted(network):
    ada, _ = enter(network, ["Ada", "Bo"])
    actions(network).create("Final", Configure(), Terms()).record.qualifier = cup(network).record.id
    score(network, "main-1-1", (1, 0))
    assert (points(network, ada), table(network, ada).unfinished) == ({}, ("Final",))
    actions(network).delete("Final", network.now)
    assert points(network, ada) == {"Ada": 30, "Bo": 20}


def test_a_stage_and_its_qualifier_are_one_event_even_for_a_finalist_who_goes_home(network):
    ada, *_ = enter(network, ["Ada", "Bo", "Cy", "Dee"], "round_robin")
    organiser = actions(network)
    organiser.create("Final", Configure(), Terms(qualifier="Cup", top=3))
    while pairings := cup(network).progress.pairings:
        score(network, pairings[0].key, (1, 0))
    organiser.start_as_qualified("Final")
    organiser.withdraw("Final", "Ada", network.now)
    network.run(0.1)
    organiser.correct("Final", "main-1-2", (0, 1), network.now)
    network.run(0.1)
    assert points(network, ada) == {"Cy": 30, "Bo": 20, "Ada": 15, "Dee": 12}


def test_one_that_is_deleted_unfinished_gives_nothing(network):
    ada, bo, cy = enter(network, ["Ada", "Bo", "Cy"])
    network.run_until(lambda: cy.running)
    cy.top_out()
    actions(network).delete("Cup", network.now)
    assert len(network.archive.finished) == 1
    assert (points(network, ada), table(network, bo).unfinished) == ({}, ())


def test_an_entrant_who_never_came_gets_nothing(network):
    *clients, cy = enter(network, ["Ada", "Bo", "Cy"], start=False)
    cy.wire.hang_up()
    network.run(0.1)
    actions(network).start_in_order("Cup", [])
    play_out(network, clients)
    assert points(network, clients[0]) == {"Ada": 30, "Bo": 20}


def test_a_deleted_tournament_forgets_a_name_and_keeps_the_other_places(network):
    _, bo, _ = enter(network, [NAME, "Bo", "Cy"])
    score(network, "main-1-2", (1, 0))
    score(network, "main-2-1", (1, 0))
    actions(network).delete("Cup", network.now)
    forget_player(network)
    assert traces(network) == []
    assert table(network, bo).own.points == 20


def test_a_crowd_costs_one_reading_and_each_gets_one_answer(network):
    class Counted:
        lookups = 0

        async def look_up(self, job):
            self.lookups += 1
            return await network.archive.look_up(job)

    clients, one, many = [network.join(f"P{n}") for n in range(20)], Counted(), Counted()
    clients[0].ask(FetchSeason())
    answer(network, one)
    for client in [*clients[1:], *clients[1:]]:
        client.ask(FetchSeason())
    answer(network, many)
    network.run(0.1)
    assert many.lookups == one.lookups
    assert {len(client.received(events.SeasonTable)) for client in clients} == {1}


def test_a_disk_fault_is_answered(network):
    class Broken:
        async def look_up(self, job):
            raise Refusal("not_recorded", events.Phrase("broken", "It is broken."))

    ada = network.join("Ada")
    ada.ask(FetchSeason())
    answer(network, Broken())
    network.run(0.1)
    assert [it.code for it in ada.received(events.Error)] == ["no_rankings"]
