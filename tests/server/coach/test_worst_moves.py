"""Fixing one's worst moves, through the real hub and session, and the puzzles that come back."""

from datetime import timedelta

import pytest

from testbed.network import START
from tests.core.replay.samples import scripted
from tetris_core.engine.setup import Setup
from tetris_core.protocol import requests
from tetris_core.protocol.requests import Practise, Press, UseTool
from tetris_core.search.placements import route
from tetris_server.coach import puzzle_books
from tetris_server.organiser.forgetting import forget
from tetris_server.players.mentions import Mentions

TOWER = scripted("30 drop " * 5, Setup.newest("classic"))
FIX = Practise("mistakes", match="tower")


@pytest.fixture
def ada(network):
    network.archive.files["tower"] = TOWER
    return network.join("Ada")


def puzzle(client):
    return client.session.practice.puzzle


def begin(network, client, request=FIX):
    client.ask(request)
    network.run_until(lambda: puzzle(client).stage != "looking")
    return puzzle(client)


def use(client, *tools):
    for tool in tools:
        client.ask(UseTool(tool))


def play(network, client, keys):
    for key in keys:
        client.ask(Press(key))
    network.run_until(lambda: puzzle(client).stage not in ("solving", "judging"))
    return puzzle(client).stage


def coachs_keys(network, client):
    """From the server's own puzzle, so that no hint is spent."""
    player = next(it for it in network.hub.lobby.players if it.name == client.session.name)
    place = network.hub.practices.beside.of(player) or network.hub.lobby.place_of(player)
    exercise = place._task
    return route(exercise.game, exercise._puzzle.better).keys


def person(network, name):
    return network.hub.registry.get(network.hub.registry.id_shown_as(name))


def fixed(network, name="Ada"):
    return network.hub.records.of(person(network, name)).get("mistakes_fixed", 0)


def due_after(network, client, days):
    network.hub.coach.books._now = lambda: START + timedelta(days)
    client.ask(requests.FetchProgress())
    return client.session.progress.puzzles_due


def test_a_fix_a_miss_with_two_hints_and_a_skip(network, ada):
    first = begin(network, ada)
    assert (first.stage, first.total) == ("solving", 3)
    assert play(network, ada, coachs_keys(network, ada)) == "fixed"
    assert ada.session.practice.status.piece is None
    use(ada, "next")

    assert puzzle(ada).old != first.old
    assert play(network, ada, ["drop"]) == "missed"
    assert ada.session.practice.remark.code == "puzzle_same_move"
    use(ada, "hint")
    assert puzzle(ada).columns and not ada.session.practice.outlines
    use(ada, "hint")
    (outline,) = ada.session.practice.outlines
    assert play(network, ada, coachs_keys(network, ada)) == "fixed"
    assert puzzle(ada).new.cells == outline.cells

    use(ada, "next", "next")
    assert puzzle(ada).stage == "shown" and puzzle(ada).new.cells != puzzle(ada).old.cells
    use(ada, "next")
    assert puzzle(ada).results == ("first_try", "helped", "skipped")
    assert ada.session.practice.finished and puzzle(ada).coming_back == 2
    assert fixed(network) == 2

    begin(network, ada)
    play(network, ada, coachs_keys(network, ada))
    assert fixed(network) == 2


def test_a_missed_puzzle_outlasts_its_replay_and_a_restart_and_comes_back_less_often(network, ada):
    old = begin(network, ada).old
    use(ada, "next")
    ada.ask(requests.Leave())
    network.archive.files.clear()
    network.crash([ada])
    assert due_after(network, ada, 0) == 0
    for day, solves in [(1, False), (2, True), (5, True), (12, True)]:
        assert (due_after(network, ada, day - 1), due_after(network, ada, day)) == (0, 1)
        assert begin(network, ada, Practise("puzzles")).old == old
        if not solves:
            use(ada, "hint")
        assert play(network, ada, coachs_keys(network, ada)) == "fixed"
        assert ada.session.progress.puzzles_due == 0
        use(ada, "next")
    assert due_after(network, ada, 1000) == 0 and fixed(network) == 1


def test_puzzles_are_bounded_follow_a_merge_and_its_undo_and_are_forgotten(
    network, ada, monkeypatch
):
    monkeypatch.setattr(puzzle_books, "MOST_PUZZLES", 2)
    network.join("Bo")
    begin(network, ada)
    use(ada, *["next"] * 6)
    assert due_after(network, ada, 1) == 2
    hub, part, whole = network.hub, person(network, "Ada"), person(network, "Bo")
    hub.registry.merge(part, whole)
    assert hub.coach.books.count_due(whole) == 2
    hub.registry.part(part)
    assert (hub.coach.books.count_due(whole), hub.coach.books.count_due(part)) == (0, 2)
    list(forget(hub, [part.id], Mentions(), lambda: network.now))
    assert "puzzles" not in network.stored_kinds


def test_a_clean_game_has_no_puzzles_and_a_lost_replay_says_so(network, ada):
    network.archive.files["clean"] = scripted("30", Setup.newest("classic"))
    clean = begin(network, ada, Practise("mistakes", match="clean"))
    assert (clean.stage, clean.total) == ("done", 0)
    assert begin(network, ada, Practise("mistakes", match="gone")).stage == "failed"
    assert ada.session.practice.remark.code == "no_such_replay"


def test_with_the_workers_full_a_try_is_given_back_and_not_counted_as_a_miss(network, ada):
    begin(network, ada)
    network.searches.is_full = True
    for key in ("left", "drop"):
        ada.ask(Press(key))
    network.run(0.3)
    assert (puzzle(ada).stage, puzzle(ada).coming_back) == ("solving", 0)
    assert ada.session.practice.status.piece


def test_a_member_stays_in_the_room_and_its_next_match_calls_her_back(network):
    network.archive.files["tower"] = TOWER
    ada, bo = network.room("Ada", "Bo")
    beside = Practise("mistakes", match="tower", in_room=True)
    begin(network, ada, beside)
    assert play(network, ada, coachs_keys(network, ada)) == "fixed"
    bo.ask(requests.Ready())
    assert ada.session.practice and [it.name for it in ada.session.room.members] == ["Ada", "Bo"]
    ada.ask(requests.EndSolo())
    assert ada.session.room and not ada.session.practice

    begin(network, ada, beside)
    network.start([ada, bo])
    assert not ada.session.practice
    ada.ask(beside)
    assert ada.session.refusal.phrase.code == "practice_in_match"
    ada.press("drop", gap=0.2)
    assert network.live_match(ada).games[ada.match.seat].pieces == 1
