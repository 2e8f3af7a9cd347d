"""The organiser changes or undoes something while other sets are in play, or long afterwards."""

from datetime import timedelta

import pytest

from tests.tournament.test_history import change, playing
from tests.tournament.test_running import actions, cup, enter, lose, news, play_out, standings
from tetris_core.protocol.requests import Leave, Rest
from tetris_server.organiser.people import People
from tetris_server.organiser.rooms import Rooms
from tetris_server.players.refusal import Refusal
from tetris_server.tournament.amendments import History
from tetris_server.tournament.formats import work_out
from tetris_server.tournament.log import Ruling, SetResult, Withdrawal
from tetris_server.tournament.results import Plan


def decide_round(network):
    for pairing in cup(network).progress.pairings:
        actions(network).correct("Cup", pairing.key, (1, 0), network.now)
    network.run(0.1)


def test_someone_who_owes_an_arena_a_set_is_not_paired_meanwhile(network):
    clients = enter(network, "ABCD", "arena")
    for resting in clients[1:]:
        resting.ask(Rest("Cup"))
    decide_round(network)
    first = cup(network).progress.decided[0]
    clients[2].ask(Rest("Cup", False))
    network.run_until(
        lambda: [it for it, _ in playing(network)] in ([("A", "C")], [("C", "A")]), most=9
    )
    actions(network).correct("Cup", first.key, None, network.now)
    for back in (clients[1], clients[3]):
        back.ask(Rest("Cup", False))
    network.run(5)
    assert sum(not slot.result for slot in cup(network).progress.bracket) == 2


def test_an_arena_in_which_everyone_rests_ends_with_no_winner(network):
    clients = enter(network, "AB", "arena", start=False)
    change(network, minutes=1)
    for client in clients:
        client.ask(Rest("Cup"))
    actions(network).start_in_order("Cup", [])
    network.run(61)
    assert cup(network).status == "finished" and standings(network) == [("A", 2), ("B", 2)]


@pytest.mark.parametrize("format", ["knockout", "double", "swiss", "round_robin"])
def test_someone_who_is_withdrawn_before_they_play_comes_last(network, format):
    _, *others = enter(network, "ABC", format)
    actions(network).withdraw("Cup", "A", network.now)
    play_out(network, others)
    assert standings(network) == [("B", 1), ("C", 2), ("A", 3)]


@pytest.mark.parametrize(("rounds", "why"), [(1, "paired already"), (4, "meet twice")])
def test_a_running_swiss_refuses_rounds_that_it_cannot_have(network, rounds, why):
    enter(network, "ABCD", "swiss")
    decide_round(network)
    with pytest.raises(Refusal, match=why):
        change(network, rounds=rounds)
    assert cup(network).record.rounds is None


def test_a_finished_swiss_that_gets_another_round_calls_those_who_came_since(network):
    a, *_ = enter(network, "ABCD", "swiss")
    for _ in range(2):
        decide_round(network)
    network.crash([])
    a = network.join("A", token=a.token)
    change(network, rounds=3)
    network.run(1)
    assert a.session.room.name == news(a).room


@pytest.mark.parametrize("format", ["knockout", "swiss", "round_robin"])
@pytest.mark.parametrize(("days", "state"), [(0, "running"), (7, "finished")])
def test_an_unban_takes_up_what_the_ban_ended_but_not_next_week(network, format, days, state):
    enter(network, "AB", format)
    People(network.hub).ban("A", network.now)
    network.run(1)
    cup(network).record.active -= timedelta(days=days)
    People(network.hub).unban("A", network.now)
    network.run(1)
    assert cup(network).status == state


def test_a_correction_next_week_forfeits_nobody_and_its_undoing_lifts_the_hold(network):
    clients = enter(network, "ABC")
    for _ in range(2):
        decide_round(network)
    for client in clients:
        client.wire.hang_up()
    network.join("Other")
    network.run(1)
    cup(network).record.active -= timedelta(days=7)
    actions(network).correct("Cup", "main-1-2", (0, 1), network.now)
    network.run(40)
    assert cup(network).record.held_by_itself and playing(network) == [(("A", "C"), (0, 0))]
    actions(network).undo_correction("Cup", "main-1-2", network.now)
    network.run(1)
    assert (cup(network).status, cup(network).record.held) == ("finished", False)


def test_a_score_in_a_room_that_is_called_off_does_not_replace_the_result_that_is_back(network):
    a, b = enter(network, "AB", first_to=2)
    actions(network).correct("Cup", "main-1-1", (2, 0), network.now)
    network.run(7)
    actions(network).correct("Cup", "main-1-1", None, network.now)
    network.run(1)
    b.ask(Leave())
    Rooms(network.hub).correct_score(a.session.room.name, {"B": 1}, network.now)
    actions(network).undo_correction("Cup", "main-1-1", network.now)
    network.run(1)
    assert [it.wins for it in cup(network).progress.decided] == [(2, 0)]


def test_a_stored_set_whose_result_is_in_the_log_is_not_played_on(network):
    _, b = enter(network, "AB", first_to=2)
    lose(network, b)
    stored = {key: it for key, it in network.documents.items() if key.startswith("set/")}
    lose(network, b)
    network.documents |= stored
    network.crash([])
    assert [it.wins for it in cup(network).progress.decided] == [(2, 0)]


def amended(plan, log, make):
    """The progress after a change to a log that the second release stored, and before it."""
    before = work_out(plan, log)
    log = dict(enumerate([*log, *before.paired]))
    amendment = make(History(log, before, (), plan.format == "swiss"))
    kept = [entry for number, entry in log.items() if number not in amendment.erase]
    return work_out(plan, [*kept, *amendment.add]), before


def test_a_swiss_from_the_second_release_keeps_its_pairings_through_any_change():
    plan, log = Plan("swiss", 8, edition=1), []
    for number in range(2):
        first, *others = work_out(plan, log).pairings
        log += [Withdrawal(first.players[1])] * (number == 0)
        log += [SetResult(first.key, first.players, (0, 0), first.players[0], forfeit=not number)]
        log += [SetResult(it.key, it.players, (1, 0), it.players[0]) for it in others]
    for make in (lambda it: it.ruling(log[2].key, (0, 1)), lambda it: it.reinstatement(4)):
        after, before = amended(plan, log, make)
        assert after.standings != before.standings
        assert [it.players for it in after.bracket] == [it.players for it in before.bracket]


def test_undoing_a_withdrawal_from_the_second_release_leaves_a_later_correction():
    forfeit = SetResult("main-1-1", (0, 1), (0, 0), 0, forfeit=True)
    log = [Withdrawal(1), forfeit, Ruling("main-1-1", (0, 1), (1, 2))]
    after, _ = amended(Plan("knockout", 2, edition=1), log, lambda it: it.reinstatement(1))
    assert [it.wins for it in after.decided] == [(1, 2)]
