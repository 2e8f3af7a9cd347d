"""The lesson, practice and take-over, as the server runs them for a browser."""

import pytest

from testbed.network import Network
from tetris_core.engine.well import Well
from tetris_core.practice.bests import drill_records
from tetris_core.practice.fumen import read_fumen
from tetris_core.protocol import events, requests
from tetris_core.protocol.practice import PracticeState
from tetris_core.protocol.requests import KeepBest, Paint, PassTime, Practise, Press, UseTool
from tetris_server.organiser.tournament_terms import Terms
from tetris_server.organiser.tournaments import TournamentActions
from tetris_server.players.searches import Urgency
from tetris_server.practice import place, take_over


@pytest.fixture
def network():
    network = Network()
    yield network
    assert network.hub.bugs == 0


def practising(network, exercise="free_play", name="Ada", **fields):
    client = network.join(name)
    assert client.ask(Practise(exercise, **fields)) is None
    return client


def state(client):
    return client.session.practice


def press(client, keys):
    for key in keys.split():
        client.send(Press(key, match=state(client).board))
    client.network.run(0.04)


def use(client, tool, text="", number=0):
    """Returns the code of the phrase of any refusal."""
    client.ask(UseTool(tool, text, number))
    client.network.run(0.05)
    return client.session.refusal and client.session.refusal.phrase.code


def follow_hint(client):
    for step in state(client).keys:
        press(client, f"{step.key} " * step.words.values.get("times", 1))


def player(network):
    return next(iter(network.hub.lobby.players))


def test_the_lit_keys_finish_the_lesson_which_is_recorded_and_no_match(network):
    ada = practising(network, "lesson")
    assert network.hub.lobby.place_of(player(network)).activity_of(player(network)) == "learning"
    while not state(ada).finished:
        network.run_until(lambda: state(ada).phase != "off" or state(ada).finished)
        press(ada, state(ada).lesson.next_key or "")
    tones = {it.tone for it in ada.received(PracticeState)}
    assert (tones, ada.session.progress.lesson_done) == ({"plain", "good"}, True)
    assert not network.archive.finished and not ada.received(events.Start)
    ada.ask(Practise("lesson"))
    assert (state(ada).finished, state(ada).lesson.step) == (False, 0)


def test_show_me_plays_the_step_and_takes_no_keys(network):
    ada = practising(network, "lesson")
    use(ada, "hint")
    press(ada, "drop")
    assert (state(ada).phase, state(ada).status.pieces) == ("off", 0)
    network.run_until(lambda: state(ada).lesson.step == 1, 10)
    assert use(ada, "undo") == "no_such_tool"


def test_the_game_runs_only_as_far_as_the_clients_stamps(network):
    ada = practising(network)
    use(ada, "gravity", number=1)
    ada.ask(PassTime(60))
    assert (state(ada).phase, state(ada).status.tick) == ("waiting", 0)
    press(ada, "left")
    network.run(3)
    assert state(ada).status.tick == 0
    ada.ask(Press("right", seq=7, tick=65))
    assert (state(ada).status.tick, state(ada).ack) == (65, 7)
    ada.ask(PassTime(10**9))
    assert state(ada).status.tick == 65 + place.MOST_TICKS_AT_ONCE


def test_a_key_that_was_on_its_way_during_an_undo_lapses(network):
    ada = practising(network)
    press(ada, "drop")
    ada.send(UseTool("undo"))
    press(ada, "drop")
    assert (state(ada).well, state(ada).can_redo) == ((), True)


def test_the_rules_are_sent_only_when_they_change(network):
    ada = practising(network)
    press(ada, "left")
    ada.ask(Practise(rules="classic"))
    sent = [it.rule_data and it.rule_data.rules.name for it in ada.received(PracticeState)]
    assert sent == ["modern", None, "classic"]


def test_a_stroke_over_several_requests_is_one_undo(network):
    ada = practising(network)
    ada.ask(Paint(((19, 0), (19, 1)), "auto"))
    ada.ask(Paint(((19, 3),)))
    assert state(ada).well == ("IIII......",)
    ada.ask(Paint(((19, 1),), "erase"))
    assert state(ada).well == ("I.II......",)
    for _ in range(2):
        use(ada, "undo")
    assert (state(ada).well, state(ada).can_undo) == ((), False)


def test_a_fumen_goes_out_and_comes_back_through_a_worker(network):
    ada, bob = practising(network), practising(network, name="Bob")
    ada.ask(Paint(((19, 0), (19, 2)), "S"))
    use(ada, "queue", "[O]TIL")
    use(ada, "copy")
    assert read_fumen(state(ada).fumen).arrangement.well == Well.parse(["SSS......."])
    assert use(bob, "paste", state(ada).fumen) is None
    status = state(bob).status
    assert (state(bob).well, status.hold, status.previews[:2]) == (("SSS.......",), "O", "IL")
    assert network.searches.submitted == {Urgency.HINT: 1}
    assert use(bob, "paste", "hello") == "fumen_not_found"


@pytest.mark.parametrize(
    ("exercise", "asked", "code"),
    [
        ("free_play", Practise("juggling"), "no_such_exercise"),
        ("free_play", Paint(((19, 0),) * 13, "auto"), "stroke_too_long"),
        ("free_play", Paint(((19, 0),), "IO"), "no_such_brush"),
        ("free_play", UseTool("garbage", number=41), "too_much_garbage"),
        ("free_play", UseTool("queue", "T" * 201), "queue_too_long"),
        ("free_play", KeepBest("stars/10", 3), "no_such_best"),
        ("free_play", KeepBest("drill/dig10", 2), "no_such_best"),
        ("dig", UseTool("clear"), "no_such_tool"),
        ("dig", UseTool("variant", "endless"), "no_such_tool"),
    ],
)
def test_too_much_is_refused_in_a_sentence_and_changes_nothing(network, exercise, asked, code):
    ada = practising(network, exercise)
    before = state(ada)
    ada.ask(asked)
    assert (ada.session.refusal.phrase.code, state(ada)) == (code, before)


def test_the_undo_history_is_bounded(network, monkeypatch):
    monkeypatch.setattr(place, "MOST_UNDOS", 2)
    ada = practising(network)
    press(ada, "drop drop drop")
    assert [use(ada, "undo") for _ in range(3)] == [None, None, "nothing_to_undo"]
    assert state(ada).status.pieces == 1


def test_a_hint_comes_from_a_worker_and_its_keys_lead_there(network):
    ada = practising(network, rules="classic")
    use(ada, "hint")
    (outline,) = state(ada).outlines
    follow_hint(ada)
    assert state(ada).status.last_lock.cells == outline.cells
    assert network.searches.submitted == {Urgency.HINT: 1}
    ada.send(UseTool("hint"))
    network.run(0.02)
    press(ada, "drop")
    network.run(0.2)
    assert state(ada).outlines == (), "it was for the piece before"


@pytest.mark.parametrize("trouble", ["is_full", "is_failing"])
def test_a_puzzle_that_the_workers_cannot_make_can_be_asked_for_again(network, trouble):
    setattr(network.searches, trouble, True)
    ada = network.join()
    ada.ask(Practise("perfect_clear"))
    assert (ada.session.refusal.code, state(ada).remark.code) == ("busy", "puzzle_not_made")
    setattr(network.searches, trouble, False)
    use(ada, "next")
    network.run(0.2)
    assert (state(ada).phase, state(ada).goal_rows > 0) == ("waiting", True)


def test_a_drills_best_is_a_record_that_outlasts_a_restart(network):
    ada = practising(network, "finesse")
    for _ in range(2):
        use(ada, "hint")
        follow_hint(ada)
    ada.ask(KeepBest("drill/dig10", 30))
    ada.ask(KeepBest("drill/dig10", 31))
    network.crash([ada])
    ada.ask(Practise("finesse"))
    assert [it.value for it in state(ada).figures[:2]] == ["0", "2"]
    records = drill_records(network.hub.records.of(player(network).person))
    assert [(it.key, it.value) for it in records] == [("drill/finesse", 2), ("drill/dig10", 30)]


def test_the_board_outlasts_a_dropped_connection_and_a_visit_to_the_lobby(network):
    ada = practising(network)
    press(ada, "drop left")
    before = state(ada)
    ada.connect()
    network.run(0.2)
    assert (state(ada).status, state(ada).phase) == (before.status, "waiting")
    assert state(ada).rule_data == before.rule_data
    for request in (requests.Leave(), Practise("dig"), Practise()):
        ada.ask(request)
    assert state(ada).well == before.well != ()


def test_a_tournament_calls_a_practising_player_to_their_set(network):
    actions = TournamentActions(network.hub)
    actions.create("Cup", requests.Configure(first_to=1), Terms("knockout"))
    ada, bob = network.join("Ada"), network.join("Bob")
    for client in (ada, bob):
        client.ask(requests.Join("Cup"))
    ada.ask(Practise())
    actions.start_in_order("Cup", ["Ada", "Bob"])
    network.run_until(lambda: ada.match and ada.running, 60)
    assert state(ada) is None
    assert ada.ask(UseTool("undo")) is None
    assert ada.ask(Practise(keep_set=True)) == "not_allowed"


def recorded_duel(network):
    """Returns its id, and Bob's board on a tick of it."""
    ada, bob = network.versus(rules="modern")
    bob.press("drop left drop", gap=0.2)
    network.run(0.2)
    seen = bob.match.confirmed(1)
    ada.top_out()
    return ada.match.id, seen


def test_a_take_over_has_the_recorded_board_and_pieces(network):
    match, seen = recorded_duel(network)
    cy = practising(network, "take_over", "Cy", match=match, seat=1, tick=seen.status.tick)
    network.run(0.1)
    assert (state(cy).well, state(cy).status.previews) == (seen.well.stack, seen.status.previews)
    press(cy, "drop")
    use(cy, "again")
    assert (state(cy).well, len(network.archive.finished)) == (seen.well.stack, 1)


@pytest.mark.parametrize(
    ("change", "most_bytes", "code"),
    [
        ({"seat": 2}, 10**6, "take_over_no_seat"),
        ({"match": "none"}, 10**6, "no_such_replay"),
        ({}, 10, "take_over_too_large"),
    ],
)
def test_a_take_over_that_cannot_be_had_leads_to_the_lobby(
    network, monkeypatch, change, most_bytes, code
):
    monkeypatch.setattr(take_over, "MOST_BYTES", most_bytes)
    match, _ = recorded_duel(network)
    cy = network.join("Cy")
    cy.ask(Practise("take_over", **{"match": match} | change))
    network.run(0.2)
    assert (cy.session.refusal.phrase.code, cy.session.in_lobby, state(cy)) == (code, True, None)


def test_a_try_at_todays_challenge_cannot_be_taken_over_before_ones_own(network):
    ada = network.join()
    ada.ask(requests.Solo(countdown=0, daily=True))
    ada.top_out()
    assert network.join("Bob").ask(Practise("take_over", match=ada.match.id)) == "no_replay"
    assert ada.ask(Practise("take_over", match=ada.match.id)) is None
