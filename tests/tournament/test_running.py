"""Tournaments on the server, with clients that know only how to be in a room."""

import random

import pytest

from testbed.network import Network
from tests.sweeps import sweep
from tetris_core.protocol import events
from tetris_core.protocol.requests import Configure, Join, Leave, Press, Ready, Solo, Withdraw
from tetris_core.translation import Phrase
from tetris_server.organiser.devices import Devices
from tetris_server.organiser.people import People
from tetris_server.organiser.rooms import Rooms
from tetris_server.organiser.tournament_terms import Terms
from tetris_server.organiser.tournaments import TournamentActions
from tetris_server.players.refusal import Refusal
from tetris_server.rooms.settings import HashedChange
from tetris_server.tournament.results import FORMATS, TIMED

SET_FORMATS = [format for format in FORMATS if format not in TIMED]


def actions(network):
    return TournamentActions(network.hub)


def cup(network):
    return network.hub.tournaments.named("Cup")


def enter(network, names, format="knockout", first_to=1, start=True, **options):
    actions(network).create("Cup", Configure(first_to=first_to), Terms(format, 30))
    clients = [network.join(name, **options) for name in names]
    for client in clients:
        assert client.ask(Join("Cup")) is None
    if start:
        actions(network).start_in_order("Cup", [])
        network.run(0.7)
    return clients


def hold_jobs(tournament, jobs):
    tournament.scorekeeper._background = lambda *job: jobs.append(job)


def news(client):
    return client.received(events.TournamentState)[-1]


def lose(network, client):
    network.run_until(lambda: client.running and client.match.seat is not None, most=40)
    client.top_out()


def play_out(network, clients, loser=max):
    """In each match the loser is picked from the names."""

    def step():
        for client in clients:
            match = client.running and client.match
            if match and match.seat is not None and not hasattr(match, "settled"):
                match.settled = True
                if client.session.name == loser(match.names):
                    for _ in range(30):
                        client.send(Press("drop"))
        return cup(network).record.state == "finished"

    network.run_until(step, most=900)
    network.run(6)


def standings(network):
    names = [entrant.name for entrant in cup(network).record.entrants]
    return [(names[rank.entrant], rank.place) for rank in cup(network).progress.standings]


@pytest.mark.parametrize("format", sweep(SET_FORMATS, quick=["knockout", "swiss"]))
@pytest.mark.parametrize("options", [{}, {"token": None, "bot": True}], ids=["people", "bots"])
def test_each_format_runs_by_itself_and_ends_with_everyone_back(network, format, options):
    clients = enter(network, "ABCDE", format, **options)
    play_out(network, clients)
    assert standings(network)[0] == ("A", 1)
    assert {client.session.room.name for client in clients} == {"Cup"}
    assert [room.name for room in network.hub.lobby.places] == ["Cup"]
    assert (news(clients[0]).state, news(clients[0]).place) == ("finished", 1)
    played = [match for result in cup(network).progress.decided for match in result.matches]
    assert sorted(played) == sorted(match.id for match in network.archive.finished)
    assert {match.tournament for match in network.archive.finished} == {"Cup"}


def test_entering_watching_and_withdrawing_before_the_start(network):
    ada, bob, cy = enter(network, ["Ada", "Bob", "Cy"], start=False)
    wall = network.join("Wall")
    assert [(it.name, it.tournament, it.players) for it in wall.session.lobby.rooms] == [
        ("Cup", True, 3)
    ]
    wall.ask(Join("Cup", watch=True))
    ada = network.join("Ada", token=ada.token)
    ada.ask(Join("Cup"))
    ada.ask(Leave())
    bob.ask(Withdraw("Cup"))
    assert (cy.ask(Ready()), wall.ask(Withdraw("Cup"))) == (None, "not_allowed")
    network.run(1)
    assert [entrant.name for entrant in cup(network).record.entrants] == ["Ada", "Cy"]
    assert [news(it).entered for it in (ada, bob, cy, wall)] == [True, False, True, False]
    cy.ask(Join("Cup", watch=True))
    with pytest.raises(Refusal, match="two entrants"):
        actions(network).start_at_random("Cup")


def test_seeding_by_rating_and_by_hand(network):
    enter(network, "ABCD", start=False)
    with pytest.raises(Refusal, match="twice"):
        actions(network).start_in_order("Cup", ["A", "a"])
    a, _, c, d = actions(network).entrant_ids("Cup")
    actions(network).start_by_rating("Cup", {c: 9.0, a: -1.0, d: 3.0})
    assert [entrant.name for entrant in cup(network).record.entrants] == [*"CDAB"]
    late = network.join("E")
    late.ask(Join("Cup"))
    assert late.session.member.watching


def test_each_is_told_whom_they_play_and_is_called_from_a_solo_game_or_from_watching(network):
    a, b, c = enter(network, "ABC")
    assert [(news(it).opponent, news(it).stage) for it in (a, b)] == [
        (None, ""),
        ("C", "Semi-final"),
    ]
    a.ask(Join(news(a).live[0].room, watch=True))
    lose(network, c)
    assert a.match.names == ("B", "C")
    a.ask(Solo())
    network.run_until(lambda: a.match and a.match.names == ("A", "B"), most=20)
    assert (news(c).out, news(c).place, c.session.room.name) == (True, 3, "Cup")


def test_both_getting_ready_starts_the_set_sooner_and_a_spectator_cannot_sit(network):
    a, b = enter(network, "AB")
    wall = network.join("Wall")
    wall.ask(Join(a.session.room.name))
    assert wall.ask(Ready()) == "no_seat"
    a.ask(Ready())
    b.ask(Ready())
    assert wall.match.names == ("A", "B")


def test_an_entrant_in_another_match_is_left_to_finish_it(network):
    a, _ = enter(network, "AB", start=False)
    (other,) = network.room("Other")
    a.ask(Join("club"))
    network.start([a, other])
    actions(network).start_at_random("Cup")
    network.run(5)
    assert a.session.room.name == "club" and news(a).forfeit_at
    other.top_out()
    network.run(0.5)
    assert a.session.room.tournament == "Cup"


def test_a_draw_is_played_again(network):
    a, b = enter(network, "AB")
    network.run_until(lambda: a.running and b.running, most=15)
    while not a.match.end:  # The same keys on the same ticks.
        for client in (a, b):
            client.match.press("drop", client.now)
        network.run(0.2)
    assert a.match.end.result.winners == () and cup(network).record.state == "running"
    lose(network, a)
    network.run(1)
    (result,) = cup(network).progress.decided
    assert (result.wins, len(result.matches)) == ((0, 1), 2)


@pytest.mark.parametrize("how", ["walks out", "hangs up"])
def test_a_no_show_forfeits_after_the_time_that_was_set(network, how):
    a, _ = enter(network, "AB")
    a.ask(Leave()) if how == "walks out" else a.wire.hang_up()
    network.run(29)
    assert [
        (it.players, it.seats) for it in network.join("C").session.lobby.rooms if not it.tournament
    ] == [(2, 2)]
    assert cup(network).record.state == "running"
    network.run(2)
    assert standings(network) == [("B", 1), ("A", 2)] and cup(network).progress.decided[0].forfeit


def test_one_who_walks_out_can_come_back_in_time_and_keeps_their_rounds(network):
    a, b = enter(network, "AB", first_to=2)
    lose(network, b)
    a.ask(Leave())
    network.run(20)
    a.ask(Join("Cup"))
    network.run_until(lambda: a.running, most=10)
    assert a.ask(Join("Cup")) is None and a.running
    lose(network, b)
    network.run(1)
    assert cup(network).progress.decided[0].wins == (2, 0)


def test_a_restart_with_hold_on_gives_back_the_set_in_play_and_seats_no_other(network):
    clients = a, b, c = enter(network, "ABC", first_to=3)
    for _ in range(2):
        lose(network, c)
    actions(network).configure("Cup", Configure(), Terms(held=True))
    network.crash(clients)
    network.run(1)
    assert {it.name: it.wins for it in c.session.room.members} == {"B": 2, "C": 0}
    lose(network, c)
    network.run(8)
    assert a.session.room.name == b.session.room.name == "Cup"


def test_while_it_is_held_nobody_is_seated_and_nobody_forfeits(network):
    a, b, c = enter(network, "ABC")
    actions(network).configure("Cup", Configure(), Terms(held=True))
    c.ask(Leave())
    network.run(40)
    c.ask(Join("Cup"))
    lose(network, c)
    network.run(20)
    assert a.session.room.name == b.session.room.name == "Cup"
    actions(network).configure("Cup", Configure(), Terms(held=False))
    network.run(1)
    assert a.session.room.name == b.session.room.name != "Cup"


def test_a_withdrawal_in_mid_set_is_unrated_and_can_be_undone(network):
    a, b = enter(network, "AB", first_to=2)
    network.run_until(lambda: a.running and b.running, most=15)
    a.press("down")
    b.press("down")
    actions(network).withdraw("Cup", "A", network.now)
    network.run(7)
    assert standings(network)[0] == ("B", 1) and not network.archive.finished[0].ranked
    actions(network).reinstate("Cup", "A", network.now)
    network.run(1)
    play_out(network, [a, b])
    assert standings(network)[0] == ("A", 1)


def test_a_ban_withdraws(network):
    enter(network, "ABC", "round_robin")
    People(network.hub).ban("B", network.now)
    network.run(7)
    assert [pair.pairing.players for pair in cup(network).seating.pairs] == [(0, 2)]


def test_a_correction_calls_off_the_set_that_followed_and_seats_the_right_pair(network):
    a, b, c = enter(network, "ABC")
    lose(network, c)
    network.run_until(lambda: a.running and b.running, most=30)
    (semi,) = cup(network).progress.decided
    with pytest.raises(Refusal, match="cannot be drawn"):
        actions(network).correct("Cup", semi.key, (1, 1), network.now)
    actions(network).correct("Cup", semi.key, (0, 1), network.now)
    network.run(1)
    assert b.session.room.name == "Cup" and network.archive.finished[-1].result.stopped
    play_out(network, [a, b, c])
    assert standings(network) == [("A", 1), ("C", 2), ("B", 3)]
    actions(network).correct("Cup", semi.key, None, network.now)
    network.run(1)
    assert cup(network).record.state == "running" and news(b).opponent == "C"


def test_the_organiser_can_correct_the_score_of_a_set_in_play(network):
    a, _ = enter(network, "AB", first_to=3)
    Rooms(network.hub).correct_score(a.session.room.name, {"B": 3}, network.now)
    network.run(1)
    assert standings(network)[0] == ("B", 1)


@pytest.mark.parametrize(
    "options", [{}, {"token": None, "keep_seat": True}], ids=["people", "bots"]
)
def test_a_crash_loses_only_the_rounds_in_play(network, options):
    clients = a, b, c, d = enter(network, "ABCD", first_to=2, **options)
    for loser in (d, b, d):
        lose(network, loser)
    network.run_until(lambda: b.running, most=15)
    network.crash(clients)
    network.run(1)
    assert [(it.players, it.wins) for it in news(a).live] == [(("B", "C"), (0, 1))]
    assert c.session.member.wins == 1 and a.session.room.name == d.session.room.name == "Cup"
    play_out(network, clients)
    assert [it.wins for it in cup(network).progress.decided] == [(2, 0), (2, 1), (2, 0)]
    before = standings(network)
    network.crash([])
    assert standings(network) == before


def test_a_set_is_logged_before_its_last_match_is_stored_and_paired_on_with_no_tick(network):
    _, _, c = enter(network, "ABC")
    saved, jobs, finish = [], [], network.archive.finish
    network.archive.finish = lambda *match: (saved.extend(network.documents), finish(*match))
    hold_jobs(cup(network), jobs)
    lose(network, c)
    assert {key.split("/")[0] for key in saved} == {"log", "placings", "player", "tournament"}
    ((job, then),) = jobs
    assert not cup(network).settled
    then(job(), network.now)
    assert cup(network).settled and list(cup(network).seating._unseated) == list(job().pairings)


def test_an_answer_that_the_log_has_outrun_or_that_finds_no_tournament_is_dropped(network):
    enter(network, "ABCD")
    tournament, jobs = cup(network), []
    first = tournament.progress
    hold_jobs(tournament, jobs)
    for name in "CD":
        actions(network).withdraw("Cup", name, network.now)
    ((job, then),) = jobs
    then(job(), network.now)
    assert tournament.progress is first and not tournament.settled
    actions(network).delete("Cup", network.now)
    _, (job, then) = jobs
    then(job(), network.now)
    assert tournament.progress is first and network.stored_kinds == {"placings", "player"}


def test_a_set_whose_room_a_bug_closes_is_seated_again_with_its_score():
    network = Network()  # The fixture would fail the test for logging the bug.
    a, b = enter(network, "AB", first_to=2)
    lose(network, b)
    network.run_until(lambda: a.running, most=15)
    network.live_match(a).idle = None
    network.run_until(lambda: network.hub.bugs, most=2)
    for client in (a, b):
        client.ask(Join("Cup"))
    play_out(network, [a, b])
    assert [(it.wins, it.forfeit) for it in cup(network).progress.decided] == [((2, 0), False)]


def test_a_room_too_broken_for_its_set_to_be_kept_stops_no_other_room():
    network = Network()
    a, b = enter(network, "AB", first_to=2)
    cy = network.solo(name="Cy")
    network.run_until(lambda: a.running, most=15)
    (pair,) = cup(network).seating.pairs
    network.live_match(a).idle = pair.room.admission = None
    network.run_until(lambda: network.hub.bugs, most=2)
    network.run(1)
    assert [it.session.refusal.code for it in (a, b)] == ["room_closed", "room_closed"]
    assert cy.running


def test_a_bug_in_calling_off_the_last_set_leaves_the_tournament_finished(network):
    enter(network, "AB")
    (pair,) = cup(network).seating.pairs
    pair.room.stop = None
    with pytest.raises(TypeError):
        actions(network).correct("Cup", pair.pairing.key, (1, 0), network.now)
    del pair.room.stop
    network.run(0.1)
    assert cup(network).status == "finished"


def test_a_set_keeps_its_stored_score_until_its_result_is_in_the_log():
    network = Network()
    a, b = enter(network, "AB", first_to=2)
    lose(network, b)
    cup(network).store.write = None
    lose(network, b)
    assert network.hub.bugs
    network.crash([a, b])
    network.run(1)
    assert [pair.wins for pair in cup(network).seating.pairs] == [(1, 0)]


def test_a_set_that_was_stored_as_won_but_never_logged_is_decided_at_the_start(network):
    _, b = enter(network, "AB", first_to=2)
    lose(network, b)
    (key,) = (key for key in network.documents if key.startswith("set/"))
    network.documents[key] = network.documents[key].replace(b'"wins":1', b'"wins":2')
    network.crash([])
    assert standings(network) == [("A", 1), ("B", 2)] and cup(network).status == "finished"


def test_a_stage_is_sent_as_a_phrase_beside_its_english(network):
    a, _ = enter(network, "AB", format="swiss")
    stage = "Round 1", Phrase("stage_round", "Round 1", {"number": 1})
    assert [(it.stage, it.stage_phrase) for it in (news(a), *news(a).live)] == [stage, stage]


def test_the_log_has_every_change_that_one_request_makes(network):
    enter(network, "AB", start=False)
    change = HashedChange.slowly(Configure(first_to=3, password="x"), bytes(16))
    actions(network).configure("Cup", change, Terms(held=True))
    assert [line.text for line in network.hub.audit.recent][-3:] == [
        "made sets first to 3",
        "set a password",
        "put the tournament on hold",
    ]


def test_a_seat_code_moves_an_entrant_to_another_device(network):
    a, b = enter(network, "AB", first_to=2)
    lose(network, b)
    a.ask(Leave())
    a.wire.hang_up()
    network.run(1)
    spare = network.join(Devices(network.hub).seat_code("A"), token="s" * 16)
    lose(network, b)
    network.run(1)
    assert (news(spare).place, cup(network).progress.decided[0].wins) == (1, (2, 0))


def test_deleting_it_stops_its_matches_and_leaves_only_the_seasons_note_of_it(network):
    a, b = enter(network, "AB", first_to=2)
    lose(network, b)
    network.run_until(lambda: a.running, most=15)
    actions(network).delete("Cup", network.now)
    network.run(1)
    assert (a.session.room, news(a).state) == (None, "deleted")
    assert network.stored_kinds == {"placings", "player"}
    assert not network.hub.lobby.places and not network.archive.parts


@pytest.mark.slow
@pytest.mark.parametrize("seed", sweep(range(8), quick=range(4)))
def test_whatever_happens_it_ends_and_nobody_is_in_two_sets(network, seed):
    chance = random.Random(seed)
    clients = enter(network, "ABCDEF"[: chance.randint(3, 6)], FORMATS[seed % 4], first_to=2)
    for _ in range(25):
        client, deed = chance.choice(clients), chance.randrange(12)
        decided = cup(network).progress.decided if cup(network).progress else ()
        decided = [it for it in decided if cup(network).withdrawn.keys().isdisjoint(it.players)]
        if deed == 0:
            network.crash(clients)
        elif deed == 1 and decided:
            wins = chance.choice([(2, 0), (0, 2), None])
            actions(network).correct("Cup", chance.choice(decided).key, wins, network.now)
        elif deed == 2 and chance.random() < 0.3:
            actions(network).withdraw("Cup", client.session.name, network.now)
        elif deed == 3:
            client.ask(chance.choice([Leave(), Solo(), Join("Cup"), Join("Cup", watch=True)]))
        else:
            for _ in range(30):
                client.send(Press("drop"))
        network.run(chance.choice([0.2, 1, 4, 9]))
        seated = [e for pair in cup(network).seating.pairs for e in pair.pairing.players]
        assert len(seated) == len(set(seated))
    play_out(network, clients)
    assert len(standings(network)) == len(clients) and not cup(network).seating.busy
    assert not [key for key in network.documents if key.startswith("set/")]
