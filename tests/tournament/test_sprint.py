"""A timed sprint, with clients that know only rooms and solo games."""

import pytest

from tests.tournament.test_running import actions, news
from tests.tournament.test_voiding import results_of
from tetris_core.protocol.requests import (
    Configure,
    Join,
    Leave,
    Pause,
    Ready,
    Resume,
    Solo,
    Withdraw,
)
from tetris_server.organiser.tournament_report import tournament_report
from tetris_server.organiser.tournament_terms import Terms
from tetris_server.players.refusal import Refusal

TRY = Solo("classic", "sprint", countdown=0)


def heat(network):
    return network.hub.tournaments.named("Heat")


def open_heat(network, names, change=None, start=True, **options):
    actions(network).create("Heat", change or Configure(), Terms("sprint", minutes=1))
    if start:
        actions(network).start_in_order("Heat", [])
    clients = [network.join(name, **options) for name in names]
    for client in clients:
        client.ask(Join("Heat", password=change.password or "" if change else ""))
    return clients


def begin(network, client, request=TRY):
    before = client.match
    assert client.ask(request) is None
    network.run_until(lambda: client.match is not before and client.running, most=3)


def end(network, client, rows=40):
    network.live_match(client).games[0].lines = rows
    client.press("drop", gap=0.1) if rows == 40 else client.top_out()


def play(network, client, seconds=0.0, rows=40):
    begin(network, client)
    network.run(seconds)
    end(network, client, rows)
    return client.match.id


def use_up_time(network):
    heat(network).record.elapsed = 60
    network.run(0.7)


def table(network):
    rows = tournament_report(heat(network), network.now).standings
    return [(it.name, it.place, it.rows) for it in rows]


def test_the_best_unpaused_time_gives_the_place_and_then_the_most_rows(network):
    ada, bob, cy, di, eve, _ = open_heat(network, ["Ada", "Bob", "Cy", "Di", "Eve", "Flo"])
    play(network, ada, 2)
    play(network, bob, 1.5)
    best = play(network, ada, 1)
    ticks = ada.match.end.result.ticks
    play(network, ada, rows=3)
    begin(network, cy)
    cy.ask(Pause())
    cy.ask(Resume())
    network.run_until(lambda: cy.running)
    end(network, cy)
    play(network, di, rows=7)
    play(network, eve, rows=0)
    told = [it.match.eligibility.phrase.code for it in (cy, di)]
    assert told == ["try_paused", "try_unfinished"]
    use_up_time(network)
    assert table(network) == [
        ("Ada", 1, 40), ("Bob", 2, 40), ("Cy", 3, 40), ("Di", 4, 7), ("Eve", 5, 0), ("Flo", 6, None)
    ]  # fmt: skip
    first = tournament_report(heat(network), network.now).standings[0]
    assert (first.ticks, first.tries, first.match) == (ticks, 3, best)
    assert (news(ada).state, news(ada).sprint.ticks, news(cy).sprint.ticks) == (
        "finished",
        ticks,
        None,
    )
    assert {match.tournament for match in network.archive.finished} == {"Heat"}


def test_only_an_entrants_sprint_under_its_rules_while_it_runs_is_a_try(network):
    ada, bob = open_heat(network, ["Ada", "Bob"], Configure(speed=3), start=False)
    play(network, ada)
    actions(network).start_in_order("Heat", [])
    bob.ask(Withdraw("Heat"))
    play(network, bob)
    play(network, network.join("Cy"))
    for other in Solo("modern", "sprint", countdown=0), Solo("classic", "sprint20", countdown=0):
        begin(network, ada, other)
        end(network, ada)
    actions(network).configure("Heat", Configure(), Terms(held=True))
    play(network, ada)
    assert heat(network).history.tried == []
    actions(network).configure("Heat", Configure(), Terms(held=False))
    ada.ask(Leave())
    assert [play(network, ada)] == heat(network).history.tried
    assert ada.match.setup.speed == 3
    with pytest.raises(Refusal, match="rules cannot change"):
        actions(network).configure("Heat", Configure("modern"), Terms())


def test_a_try_can_be_asked_for_in_the_same_breath_as_joining(network):
    open_heat(network, [])
    ada = network.join("Ada")
    ada.send(Join("Heat"))
    begin(network, ada)
    network.run(0.6)
    assert (news(ada).standing, news(ada).sprint.match) == ("playing", ada.match.id)


def test_a_bot_that_is_only_ever_ready_plays_on_and_is_brought_back_at_the_end(network):
    (bot,) = open_heat(network, ["Bot"], start=False, token=None, bot=True)
    assert (bot.ask(Ready()), bot.match) == (None, None)
    actions(network).start_in_order("Heat", [])
    network.run_until(lambda: not bot.session.member.ready, most=1)
    for _ in range(2):
        begin(network, bot, Ready())
        bot.ask(Ready())
        end(network, bot)
    use_up_time(network)
    bot.ask(Ready())
    network.run_until(lambda: bot.session.room, most=6)
    assert len(heat(network).history.tried) == 2
    assert (bot.session.room.name, news(bot).place) == ("Heat", 1)


def test_a_try_that_began_in_time_counts_but_is_not_waited_for_for_ever(network):
    ada, bob = open_heat(network, ["Ada", "Bob"])
    for client in ada, bob:
        begin(network, client)
        client.press("left")
    use_up_time(network)
    late = network.join("Cy")
    late.ask(Join("Heat"))
    end(network, ada)
    play(network, ada)
    network.live_match(bob).games[0].lines = 12
    network.run(0.6)
    assert (news(ada).state, news(late).shut.code) == ("running", "entries_closed")
    heat(network).record.elapsed += 300
    network.run(0.7)
    assert (news(ada).state, news(ada).sprint.tries) == ("finished", 1)
    assert table(network) == [("Ada", 1, 40), ("Bob", 2, 12)]


def test_a_paused_try_is_not_waited_for(network):
    (ada,) = open_heat(network, ["Ada"])
    begin(network, ada)
    ada.ask(Pause())
    use_up_time(network)
    assert heat(network).status == "finished"


def test_a_restart_loses_no_time_that_was_set_and_the_sprint_goes_on(network):
    ada, bob = open_heat(network, ["Ada", "Bob"])
    play(network, bob, 1)
    network.crash([ada, bob])
    assert table(network) == [("Bob", 1, 40), ("Ada", 2, None)]
    play(network, ada)
    assert table(network) == [("Ada", 1, 40), ("Bob", 2, 40)]


async def test_a_voided_try_stops_counting_even_if_a_crash_comes_between(network):
    def results():
        store = results_of(network)
        store.on_voided = lambda it: network.hub.tournaments.set_voided(it, network.now)
        return store

    def leader():
        network.run(0.1)
        return table(network)[0][0]

    ada, bob = open_heat(network, ["Ada", "Bob"])
    play(network, ada, 2)
    play(network, bob, 1)
    best = play(network, ada)
    await results().set_voided(best, True)
    assert (leader(), table(network)[1]) == ("Bob", ("Ada", 2, 40))
    await results_of(network).set_voided(best, False)
    network.crash([])
    assert leader() == "Bob"
    await results().repeat_voidings(heat(network).history.tried)
    assert leader() == "Ada"


def test_a_try_outlives_its_tournament_as_a_game_like_any_other(network):
    (ada,) = open_heat(network, ["Ada"])
    begin(network, ada)
    actions(network).delete("Heat", network.now)
    end(network, ada)
    assert ada.match.end and not {"tournament", "log"} & network.stored_kinds
