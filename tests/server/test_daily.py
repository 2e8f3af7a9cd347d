"""Today's challenge: its seed, its one ranked try, its table and its closed replays."""

import time
from datetime import timedelta

import pytest

from testbed import network as virtual
from testbed.network import START, Network
from tetris_core.protocol import events
from tetris_core.protocol.requests import (
    FetchDaily,
    FetchRankings,
    FetchReplay,
    Leave,
    Practise,
    Solo,
)
from tetris_server.match.archive import StorageProblem
from tetris_server.organiser.forgetting import forget
from tetris_server.organiser.merges import Merges
from tetris_server.players.mentions import Mentions

DAILY = Solo(countdown=0, daily=True)


@pytest.fixture
def network():
    return Network()


def begin(client, drops=0):
    assert client.ask(DAILY) is None
    client.network.run_until(lambda: client.running)
    client.press("drop " * drops, gap=0.05)
    return client.match.id


def play(client, drops=2):
    """A try that is left after some hard drops, each of which scores. Returns its id."""
    match = begin(client, drops)
    client.network.run(0.1)
    client.ask(Leave())
    return match


def daily(client):
    client.ask(FetchDaily())
    return client.session.daily


def table(client):
    return [(row.place, row.name) for row in daily(client).rows]


def seeds(network):
    return [it.header.seed for it in network.archive.finished]


def id_of(client):
    return client.session.welcome.player


def may_fetch(client, match):
    before = len(client.received(events.ReplayChunk))
    client.ask(FetchReplay(match))
    return len(client.received(events.ReplayChunk)) > before


def test_everyone_has_one_seed_which_outlasts_a_crash_and_is_not_the_fixed_one():
    network = Network(fixed_seed=7)
    ada, bob = network.join("Ada"), network.join("Bob")
    play(ada)
    network.crash([ada, bob])
    play(bob)
    first, second = seeds(network)
    assert first == second and int.from_bytes(first) != 7
    assert first not in bob.bytes and first.hex().encode() not in bob.bytes
    other = Network(seed=2, fixed_seed=7)
    play(other.join("Ada"))
    assert seeds(other) != [first]


def test_the_table_has_first_tries_and_equal_scores_share_a_place(network):
    ada, bob, cy = (network.join(name) for name in ("Ada", "Bob", "Cy"))
    for client, drops in ((ada, 1), (bob, 3), (cy, 1), (ada, 5)):
        play(client, drops)
    assert table(cy) == [(1, "Bob"), (2, "Ada"), (2, "Cy")]
    told = daily(cy)
    assert (told.own.place, told.own.name, told.players) == (2, "Cy", 3)
    assert [bool(it.room) for it in network.archive.finished] == [True, True, True, False]
    assert [it.ranked for it in ada.received(events.Eligibility)] == [True, False]


def test_a_beginner_who_tops_out_after_a_pause_is_ranked_and_no_try_is_a_best(network):
    ada = network.join("Ada")
    for _ in range(2):
        begin(ada, 1)
        ada.match.pause(ada.now)
        network.run(0.2)
        ada.match.resume(ada.now)
        network.run_until(lambda: ada.running)
        ada.top_out()
        network.run_until(lambda: ada.match.end)
    assert ada.session.daily.own.score == ada.received(events.End)[0].result.standings[0].score
    ada.ask(FetchRankings("scores", "modern", "ultra"))
    assert ada.session.rankings.entries == ()
    ada.ask(Solo("modern", "ultra"))
    assert ada.match.start.best is ada.match.start.record is None


@pytest.mark.parametrize("way", ["leave", "restart", "crash", "second tab"])
def test_no_way_out_of_a_first_try_gives_another(network, way):
    ada = network.join("Ada")
    begin(ada)
    if way == "leave":
        ada.ask(Leave())
    elif way == "crash":
        network.crash([ada])
    elif way == "second tab":
        ada = network.join("Ada")
    play(ada)
    told = daily(ada)
    assert (told.first_try, told.rows, told.own) == ("over", (), None)


def test_the_race_has_the_leaders_score_second_by_second(network):
    ada, bob = network.join("Ada"), network.join("Bob")
    begin(ada)
    network.run(2.6)
    ada.press("drop", gap=0.1)
    network.run(1.5)
    ada.ask(Leave())
    begin(bob)
    score = bob.session.daily.rows[0].score
    assert score and bob.session.daily.pace == (0, 0, score, score, score)


def test_a_merge_keeps_the_earlier_try_and_its_undo_restores_both(network):
    ada, twin, bob = (network.join(name) for name in ("Ada", "Ada2", "Bob"))
    for client, drops in ((twin, 1), (ada, 3), (bob, 2)):
        play(client, drops)
    registry = network.hub.registry
    part, whole = registry.get(id_of(twin)), registry.get(id_of(ada))
    registry.merge(part, whole)
    assert table(bob) == [(1, "Bob"), (2, "Ada")]
    registry.part(part)
    assert table(bob) == [(1, "Ada"), (2, "Bob"), (3, "Ada2")]


def test_a_player_who_is_merged_with_one_who_has_tried_has_tried(network):
    ada, twin = network.join("Ada"), network.join("Ada2")
    play(twin, 1)
    score = daily(twin).own.score
    twin.wire.hang_up()
    network.run(0.1)
    Merges(network.hub).merge("Ada2", "Ada", network.now)
    play(ada, 4)
    assert [(row.name, row.score) for row in daily(ada).rows] == [("Ada", score)]


def test_voiding_hiding_and_forgetting_each_take_a_leader_out(network):
    ada, bob = network.join("Ada"), network.join("Bob")
    match, _ = play(ada, 3), play(bob, 1)
    network.hub.challenge.set_voided({match: True})
    network.crash([ada, bob])
    play(ada, 4)
    assert table(bob) == [(1, "Bob")] and daily(bob).pace[-1] == daily(bob).own.score
    network.hub.challenge.set_voided({match: False})
    assert table(bob) == [(1, "Ada"), (2, "Bob")]
    network.bests.hidden[id_of(ada)] = "Ada"
    assert table(bob) == [(1, "Bob")] and daily(ada).own is None
    del network.bests.hidden[id_of(ada)]
    list(forget(network.hub, [id_of(ada)], Mentions(), lambda: network.now))
    assert table(bob) == [(1, "Bob")]
    assert not [key for key in network.documents if key.startswith(f"daily/try/{id_of(ada)}")]


def test_replays_open_only_once_the_askers_first_try_is_over(network):
    ada, bob = network.join("Ada"), network.join("Bob")
    matches = play(ada), play(ada)
    for asker in (bob, network.join("Guest", token=None)):
        assert not any(may_fetch(asker, match) for match in matches)
        assert asker.session.refusal.phrase.code == "daily_replay_closed"
    begin(bob, 1)
    told = daily(bob)
    assert not (may_fetch(bob, matches[0]) or told.rows[0].match or told.replay_pass)
    bob.ask(Leave())
    assert all(may_fetch(bob, match) for match in matches)
    assert daily(bob).rows[0].match == matches[0]


@pytest.mark.parametrize("exercise", ["take_over", "mistakes"])
def test_practice_is_no_way_to_a_closed_replay(network, exercise):
    match, bob = play(network.join("Ada")), network.join("Bob")
    assert bob.ask(Practise(exercise, match=match)) == "no_replay" and not bob.session.practice


@pytest.fixture
def in_auckland():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "NZST-12")
        time.tzset()
        yield
    time.tzset()


def test_the_day_ends_at_the_hosts_midnight(network, monkeypatch, in_auckland):
    ada, bob = network.join("Ada"), network.join("Bob")
    match, left = play(ada), daily(bob).seconds_left
    assert START + timedelta(seconds=left) == START.replace(hour=12, minute=0, second=0)
    monkeypatch.setattr(virtual, "START", START + timedelta(seconds=left - 1))
    assert table(bob) and not may_fetch(bob, match)
    begin(bob, 1)
    monkeypatch.setattr(virtual, "START", START + timedelta(seconds=left))
    assert may_fetch(network.join("Cy"), match)
    play(ada)
    bob.ask(Leave())
    assert table(bob) == [(1, "Ada")] and daily(bob).first_try == "open"
    yesterday, today, begun_yesterday = seeds(network)
    assert yesterday == begun_yesterday != today


def test_bots_guests_and_a_try_that_could_not_be_stored_are_refused(network):
    for client in network.join("Bot", bot=True), network.join("Guest", token=None):
        client.ask(DAILY)
        assert client.session.refusal.phrase.code == "daily_needs_name"
    ada, network.archive.problem = network.join("Ada"), StorageProblem.DISK_FULL
    ada.ask(DAILY)
    assert ada.session.refusal.phrase.code == "daily_cannot_store"
    assert daily(ada).first_try == "open"
