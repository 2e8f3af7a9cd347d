"""A tournament that takes its entrants from the top of another."""

import pytest

from tests.tournament.test_running import actions, cup, enter, news
from tests.tournament.test_sprint import open_heat, play, use_up_time
from tetris_core.protocol import events
from tetris_core.protocol.requests import Configure, Join, Withdraw
from tetris_server.organiser.forgetting import forget
from tetris_server.organiser.people import People
from tetris_server.organiser.tournament_losses import deletion_losses
from tetris_server.organiser.tournament_stages import cut_report
from tetris_server.organiser.tournament_terms import Terms
from tetris_server.players.mentions import Mentions
from tetris_server.players.refusal import Refusal
from tetris_server.players.room_password import SALT_BYTES
from tetris_server.rooms.settings import HashedChange


def final(network):
    return network.hub.tournaments.named("Final")


def plan_final(network, top=3, qualifier="Cup", **settings):
    actions(network).create("Final", Configure(**settings), Terms(qualifier=qualifier, top=top))


def finalists(network):
    return "".join(entrant.name for entrant in final(network).record.entrants)


def verdicts(network):
    return {row.name: row.verdict for row in cut_report(final(network)).rows}


def rule(network, key, wins):
    actions(network).correct("Cup", key, wins, network.now)
    network.run(0.1)


def decide(network):
    """The better seed wins every set."""
    while pairings := cup(network).progress.pairings:
        rule(network, pairings[0].key, (1, 0))


def key_of(network, *players):
    return next(it.key for it in cup(network).progress.bracket if it.players == players)


def told(client, name):
    return [it for it in client.received(events.TournamentState) if it.name == name][-1]


@pytest.fixture
def clients(network):
    """A, B, C, D and E have finished in that order, and the best three are through."""
    clients = enter(network, "ABCDE", "round_robin")
    decide(network)
    plan_final(network)
    return clients


@pytest.mark.parametrize("options", [{}, {"token": None, "bot": True}], ids=["people", "bots"])
def test_a_stage_waits_for_its_qualifier_and_then_starts_with_nobody_joining(network, options):
    a, b, c, d = enter(network, "ABCD", "round_robin", **options)
    plan_final(network)
    for start in actions(network).start_as_qualified, actions(network).start_at_random:
        with pytest.raises(Refusal, match="from Cup, which has not finished"):
            start("Final")
    outsider = network.join("X")
    outsider.ask(Join("Final"))
    decide(network)
    network.run(0.6)
    assert news(outsider).shut.text == "This is for the best 3 of Cup. You can watch."
    assert [told(it, "Cup").through for it in (a, b, c, d)] == [True, True, True, False]
    assert told(a, "Cup").verdict.text == "You are through to Final!"
    assert told(d, "Cup").next_stage == events.NextStage("Final", 3, "open")
    actions(network).start_as_qualified("Final")
    network.run(1)
    assert finalists(network) == "ABC"
    assert [it.session.room.name for it in (a, b, c, d)] == ["Final", "Final #1", "Final #1", "Cup"]
    b.ask(Join("Cup"))
    assert b.session.room.name == "Final #1"


def test_the_entrants_follow_corrections_until_the_start_and_then_stay(network, clients):
    key = key_of(network, 2, 3)
    rule(network, key, (0, 1))
    network.run(0.6)
    assert finalists(network) == "ABD"
    assert (told(clients[2], "Final").entered, told(clients[2], "Cup").through) == (False, False)
    rule(network, key, None)
    assert (finalists(network), cut_report(final(network)).state) == ("", "waiting")
    decide(network)
    actions(network).start_as_qualified("Final")
    rule(network, key, (0, 1))
    assert (finalists(network), cut_report(final(network)).state) == ("ABC", "changed")
    actions(network).undo_correction("Cup", key, network.now)
    network.run(0.1)
    assert cut_report(final(network)).state == "ready"


def test_the_next_goes_through_for_one_who_is_gone_and_an_undo_gives_the_place_back(
    network, clients
):
    People(network.hub).ban("B", network.now)
    clients[0].ask(Withdraw("Final"))
    clients[2].ask(Join("Final", watch=True))
    assert finalists(network) == "CDE"
    assert [verdicts(network)[name] for name in "AB"] == ["declined", "banned"]
    network.crash([])
    People(network.hub).unban("B", network.now)
    actions(network).enter("Final", "A", network.now)
    assert finalists(network) == "ABC"
    actions(network).enter("Final", "E", network.now)
    list(forget(network.hub, [network.hub.registry.named("A").id], Mentions(), lambda: network.now))
    assert finalists(network) == "BCDE"
    assert next(iter(verdicts(network).values())) == "forgotten"


def test_taking_out_the_absent_gives_their_places_to_the_best_who_are_here(network, clients):
    a, _, c, _, e = clients
    network.crash([a, c, e])
    assert actions(network).remove_absent("Final") == ["B", "D"]
    assert finalists(network) == "ACE"
    assert final(network).entrants.player_of(2).name == "E"


def test_a_sprints_best_go_through_but_not_those_who_withdrew_or_never_played(network):
    a, b, c, d = open_heat(network, "ABCD")
    plan_final(network, qualifier="Heat")
    play(network, a, rows=5)
    play(network, b, 0.5)
    play(network, c)
    c.ask(Withdraw("Heat"))
    use_up_time(network)
    assert verdicts(network) == {"C": "withdrawn", "B": "through", "A": "through", "D": "absent"}
    assert told(d, "Heat").verdict.code == "you_were_absent"
    actions(network).start_as_qualified("Final")
    network.run(1)
    assert (finalists(network), a.session.room.tournament) == ("BA", "Final")


def test_a_restart_before_the_last_result_is_worked_out_still_fills_the_stage(network):
    clients = enter(network, "AB")
    plan_final(network)
    actions(network).correct("Cup", "main-1-1", (0, 1), network.now)
    network.crash(clients)
    assert finalists(network) == "BA"
    network.crash(clients)
    actions(network).start_as_qualified("Final")
    network.crash(clients)
    network.run(1)
    assert [it.session.room.name for it in clients] == ["Final #1"] * 2


@pytest.mark.slow
def test_a_stage_keeps_its_qualifiers_password_which_that_ones_players_do_not_need(network):
    *_, last = enter(network, "ABC", "round_robin")
    locking = HashedChange.slowly(Configure(password="sesame"), bytes(SALT_BYTES))
    actions(network).configure("Cup", locking, Terms())
    decide(network)
    plan_final(network, 2)
    actions(network).start_as_qualified("Final")
    network.run(1)
    stranger = network.join("X")
    for room in "Final", "Final #1":
        assert last.ask(Join(room, watch=True)) is None
        assert stranger.ask(Join(room, watch=True)) == "wrong_password"
    assert stranger.ask(Join("Final", password="sesame")) is None


def test_deleting_a_finished_qualifier_leaves_its_stage_as_it_was(network, clients):
    assert deletion_losses(cup(network)) == []
    actions(network).delete("Cup", network.now)
    People(network.hub).ban("C", network.now)
    People(network.hub).unban("C", network.now)
    network.crash(clients)
    clients[3].ask(Join("Final"))
    actions(network).start_as_qualified("Final")
    assert (finalists(network), cut_report(final(network)).state) == ("ABC", "deleted")


def test_deleting_an_unfinished_qualifier_opens_its_stage(network):
    (ada,) = enter(network, "A", start=False)
    plan_final(network)
    assert [it.code for it in deletion_losses(cup(network))] == ["stage_loses_qualifier"]
    actions(network).delete("Cup", network.now)
    ada.ask(Join("Final"))
    assert (finalists(network), cut_report(final(network))) == ("A", None)


def test_the_qualifier_and_the_top_can_change_until_the_start(network, clients):
    def change(name="Final", **terms):
        actions(network).configure(name, Configure(), Terms(**terms))
        return finalists(network)

    assert change(top=2) == "AB"
    with pytest.raises(Refusal, match="itself or a later stage"):
        change("Cup", qualifier="Final", top=2)
    change(qualifier="")
    clients[4].ask(Join("Final"))
    assert finalists(network) == "ABE"
    for half in {"top": 4}, {"qualifier": "Cup"}:
        with pytest.raises(Refusal, match="how many go through"):
            change(**half)
    assert change(qualifier="cup", top=8) == "ABCDE"
    actions(network).start_in_order("Final", ["C"])
    assert change(qualifier="Cup", top=8, held=True) == "CABDE"
    with pytest.raises(Refusal, match="before the start"):
        change(top=4)
