"""What a tournament does about absence, late entry, undoing and the passing of time."""

from datetime import timedelta

import pytest

from tests.tournament.test_running import actions, cup, enter, lose, news, play_out, standings
from tetris_core.protocol.requests import Configure, Join
from tetris_server.organiser.people import People
from tetris_server.organiser.tournament_report import tournament_report
from tetris_server.organiser.tournament_terms import Terms
from tetris_server.players.person import Listed
from tetris_server.players.refusal import Refusal


def change(network, **terms):
    actions(network).configure("Cup", Configure(), Terms(**terms))
    network.run(0.7)


def playing(network):
    return [(it.players, it.wins) for it in tournament_report(cup(network), network.now).playing]


def lead_by_two(network):
    clients = enter(network, "AB", first_to=3)
    for _ in range(2):
        lose(network, clients[1])
    return clients


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("how", ["withdrawal", "ban", "decision"])
def test_someone_who_led_2_0_still_does_after_an_undo(network, how, restart):
    _, b = lead_by_two(network)
    if how == "withdrawal":
        actions(network).withdraw("Cup", "A", network.now)
    elif how == "ban":
        People(network.hub).ban("A", network.now)
    else:
        actions(network).correct("Cup", "main-1-1", (2, 3), network.now)
    network.run(7)
    assert standings(network)[0] == ("B", 1)
    if restart:
        network.crash([b])
    if how == "withdrawal":
        actions(network).reinstate("Cup", "A", network.now)
    elif how == "ban":
        People(network.hub).unban("A", network.now)
    else:
        actions(network).undo_correction("Cup", "main-1-1", network.now)
    network.run(1)
    assert playing(network) == [(("A", "B"), (2, 0))]
    assert len(cup(network).seating.pairs[0].schedule.rounds) == 2


def test_an_unban_before_the_start_enters_them_again(network):
    enter(network, "ABC", start=False)
    People(network.hub).ban("A", network.now)
    network.crash([])
    People(network.hub).unban("A", network.now)
    assert [it.name for it in cup(network).record.entrants] == [*"BCA"]


def test_a_held_set_shows_its_score_after_a_restart(network):
    clients = lead_by_two(network)
    change(network, held=True)
    network.crash(clients)
    assert playing(network) == [(("A", "B"), (2, 0))]


@pytest.mark.parametrize("format", ["swiss", "round_robin"])
def test_playing_an_early_set_again_stops_no_set_in_play(network, format):
    a, b, c, d = enter(network, "ABCD", format)
    first = cup(network).progress.pairings[0]
    for pairing in cup(network).progress.pairings:
        actions(network).correct("Cup", pairing.key, (1, 0), network.now)
    network.run_until(lambda: all(it.running for it in (a, b, c, d)), most=30)
    later = cup(network).progress.pairings
    actions(network).correct("Cup", first.key, None, network.now)
    network.run(1)
    assert cup(network).progress.pairings == later and a.running and not a.match.end
    play_out(network, [a, b, c, d])
    assert all(
        result.matches for result in cup(network).progress.decided if result.key == first.key
    )


def test_two_who_press_nothing_have_not_come(network):
    enter(network, "AB")
    network.run_until(lambda: cup(network).record.state == "finished")
    assert [(it.place, it.came) for it in cup(network).progress.standings] == [(2, False)] * 2


def test_a_set_of_dead_heats_goes_to_the_better_seed_at_the_third(network):
    a, b = enter(network, "AB")
    for _ in range(3):
        network.run_until(lambda: a.running and b.running, most=20)
        while not a.match.end:
            for client in (a, b):
                client.match.press("drop", client.now)
            network.run(0.2)
    network.run(1)
    (result,) = cup(network).progress.decided
    assert (result.wins, len(result.matches)) == ((1, 0), 3)


def test_a_timed_round_with_no_garbage_goes_to_whoever_did_more(network):
    options = {"time_limit": 30, "garbage_percent": 0}
    actions(network).create("Cup", Configure(rules="modern", options=options), Terms())
    a, b = network.join("A"), network.join("B")
    for client in (a, b):
        client.ask(Join("Cup"))
    actions(network).start_in_order("Cup", [])
    network.run_until(lambda: a.running and b.running, most=20)
    a.press("left")
    b.press("left_wall drop right_wall drop drop")
    network.run_until(lambda: cup(network).record.state == "finished")
    assert b.match.end.result.winners == () and standings(network)[0] == ("B", 1)


def test_nobody_forfeits_on_an_empty_server_and_next_week_it_is_held(network, monkeypatch):
    a, _ = lead_by_two(network)
    network.crash([])
    network.run(120)
    assert cup(network).record.state == "running" and not cup(network).record.held
    cup(network).record.active -= timedelta(days=7)
    cup(network).save()
    network.crash([a])
    network.run(60)
    assert cup(network).record.held_by_itself and playing(network) == [(("A", "B"), (2, 0))]
    change(network, held=False)
    network.run(31)
    assert standings(network)[0] == ("A", 1)


def test_after_a_restart_someone_is_in_the_open_tournament_and_not_the_finished_one(network):
    a, b = enter(network, "AB")
    play_out(network, [a, b])
    actions(network).create("Plate", Configure(), Terms())
    a.ask(Join("Plate"))
    network.crash([a, b])
    network.run(1)
    assert [(it.session.room.name, news(it).name) for it in (a, b)] == [
        ("Plate",) * 2,
        ("Cup",) * 2,
    ]


def test_a_survivor_has_no_place_yet_and_a_bye_is_told(network):
    a, b, _ = enter(network, "ABC")
    assert [(news(it).place, news(it).standing) for it in (a, b)] == [
        (None, "bye"),
        (None, "playing"),
    ]


def test_a_latecomer_is_told_to_ask_and_the_organiser_enters_them_into_the_bye(network):
    enter(network, "ABC")
    late = network.join("Dee")
    late.ask(Join("Cup"))
    network.run(0.7)
    assert news(late).shut.code == "entries_by_organiser"
    assert tournament_report(cup(network), network.now).latecomers == ["Dee"]
    actions(network).enter("Cup", "Dee", network.now)
    network.run_until(lambda: late.running, most=20)
    assert late.match.names == ("A", "Dee")


def test_with_late_entry_on_a_bot_that_comes_late_plays_and_one_too_late_is_told(network):
    clients = enter(network, "ABC", "swiss")
    change(network, late_entry=True, rounds=1)
    bots = [network.join(name, token=None, bot=True) for name in ("Dee", "Eve")]
    for bot in bots:
        bot.ask(Join("Cup"))
    network.run(1)
    assert news(bots[0]).entered and news(bots[1]).shut.code == "entries_closed"
    play_out(network, [*clients, *bots])
    assert len(cup(network).progress.decided) == 2


def test_a_full_tournament_says_so_and_one_who_has_gone_makes_room(network, monkeypatch):
    for module in ("entries", "tournament"):
        monkeypatch.setattr(f"tetris_server.tournament.{module}.MAX_ENTRANTS", 2)
    a, _, c = enter(network, "ABC", start=False)
    network.run(0.7)
    assert (news(c).entered, news(c).shut.code) == (False, "entries_full")
    a.wire.hang_up()
    network.run(61)
    c.ask(Join("Cup"))
    assert [it.name for it in cup(network).record.entrants] == ["B", "C"]


def test_a_class_is_entered_those_who_come_are_called_and_the_rest_are_removed(network):
    registry, organiser = network.hub.registry, actions(network)
    names = ["Maya", "Sam", "Lee"]
    cards = [registry.issue_card(registry.make(it), Listed(it, it, "5B")) for it in names]
    organiser.create("Cup", Configure(), Terms())
    for name in list(filter(None, organiser.yet_to_enter("Cup", "5b"))):
        organiser.enter("Cup", name, network.now)
    maya, _ = (network.join(card) for card in cards[:2])
    assert organiser.remove_absent("Cup") == ["Lee"]
    organiser.start_in_order("Cup", [])
    network.run_until(lambda: maya.running, most=20)


def test_only_the_last_rounds_are_longer(network):
    enter(network, "ABCD", start=False)
    change(network, final_first_to=3, third_place=True)
    actions(network).start_in_order("Cup", [])
    lengths = []
    for _ in range(2):
        network.run(1)
        pairs = cup(network).seating.in_play
        lengths.append({it.pairing.stage.kind: it.room.settings.first_to for it in pairs})
        for pair in pairs:
            actions(network).correct("Cup", pair.pairing.key, (1, 0), network.now)
    assert lengths == [{"semi_final": 1}, {"final": 3, "third_place": 1}]


@pytest.mark.parametrize(
    ("terms", "why"),
    [({"minutes": 5}, "not a choice"), ({"format": "round_robin", "groups": 2}, "fewer groups"),
     ({"format": "swiss", "rounds": 4}, "fewer rounds")],
)  # fmt: skip
def test_terms_that_cannot_work_are_refused(network, terms, why):
    enter(network, "ABC", start=False)
    with pytest.raises(Refusal, match=why):
        change(network, **terms)
        actions(network).start_in_order("Cup", [])
