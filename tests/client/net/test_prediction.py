"""The player's piece moves at once, and the server agrees with what they saw."""

import itertools
import random

import pytest

from testbed.last_moment_player import LastMomentPlayer
from testbed.network import Network
from tetris_client.net.clock import MARGIN, ServerClock
from tetris_core.engine.keys import KEYS
from tetris_core.protocol import events
from tetris_core.protocol.requests import Press
from tetris_core.replay.verify import verify
from tetris_core.search.beam import Skill, best_target
from tetris_core.search.evaluation import STEADY


def test_the_piece_moves_before_the_server_has_heard(network):
    client = network.solo(delay=0.15)
    before = client.match.views()[0].status.piece.cells
    client.match.press("left", client.now)
    assert client.match.views()[0].status.piece.cells == tuple((r, c - 1) for r, c in before)
    assert client.match.confirmed(0).status.piece.cells == before


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["classic", "modern"])
@pytest.mark.parametrize("delay", [0, 0.025, 0.075, 0.15])
def test_at_full_speed_the_server_places_every_piece_as_it_was_seen(rules, delay):
    network, chance = Network(), random.Random(1)
    clients = network.versus(rules=rules, speed=20, options={"delay": delay, "jitter": 0.01})
    seen = [{}, {}]
    while not clients[0].match.end:
        seat = chance.randrange(2)
        clients[seat].press(chance.choice(KEYS), gap=0)
        for wells, client in zip(seen, clients, strict=True):
            wells.setdefault(client.match.game.pieces, client.match.game.well)
        network.run(chance.uniform(0, 0.1))
    for seat, client in enumerate(clients):
        own = [s for s in client.received(events.Snapshot) if s.seat == seat and s.well]
        assert len(own) > 5
        assert all(
            seen[seat][s.status.pieces].stack == s.well
            for s in own
            if s.status.pieces in seen[seat]
        )
        assert client.match.corrections == 0
        assert min(s.early for s in client.received(events.Snapshot) if s.early is not None) >= 0
    assert verify(network.archive.replay()).status == "ok"


@pytest.mark.parametrize("rules", ["classic", "league"])
@pytest.mark.parametrize(("delay", "behind"), [(0, 0), (0.075, 0), (0.15, 0), (0.075, 0.1)])
def test_keys_on_the_last_tick_count_unless_the_clock_is_behind(rules, delay, behind, monkeypatch):
    monkeypatch.setattr("tetris_client.net.clock.MARGIN", MARGIN - behind)
    network, player = Network(), LastMomentPlayer()
    client = network.solo(rules, speed=20, delay=delay, jitter=delay / 10)
    while (game := client.match.game).pieces < 20:
        if player.needs_target(game):
            player.aim(game, best_target(game, Skill(STEADY)))
        key = player.next_key(game)
        client.press(key or "", gap=0)
        network.run(0 if key else 0.005)
    network.run(1)
    assert bool(client.match.corrections) == bool(behind)


def test_when_keys_come_too_late_the_server_decides(network):
    client = network.solo(speed=20)
    client.wire.stall_uplink(1.3)
    client.press("left_wall", gap=2)
    assert client.match.corrections == 1
    assert client.match.game.well == network.live_match(client).games[0].well


def test_prediction_waits_when_its_pieces_run_out(network):
    client = network.solo(delay=0.15)
    client.press("left_wall drop right_wall drop " * 3 + "drop", gap=0)
    assert (client.match.game.pieces, client.match.views()[0].status.piece) == (6, None)
    network.run(0.5)
    assert client.match.game.pieces == 7 and client.match.views()[0].status.piece


def test_a_repeat_is_sent_only_if_it_changes_the_game(network):
    client = network.solo()
    sent = [
        client.match.press("left_wall", client.now, repeat=repeat) for repeat in (True, True, False)
    ]
    assert sent == [True, False, True]


def test_a_refused_stamp_resynchronises_the_client(network):
    client = network.solo()
    client.match.prediction.advance_to(client.match.tick + 200)
    client.press("drop", gap=0.1)
    assert client.match.game.pieces == 0 and client.match.tick < 20
    client.press("drop", gap=0.1)
    assert client.match.confirmed(0).status.pieces == 1


def test_a_player_who_keeps_pressing_is_resynchronised_all_the_same(network):
    client = network.solo(delay=0.075)
    client.match.prediction.advance_to(client.match.tick + 200)
    client.press("left right " * 5, gap=0.05)
    assert len(client.received(events.Error)) == 1 and client.match.tick < 60


def test_the_clock_is_steered_gently_and_never_backwards():
    clock = ServerClock()
    clock.on_pong(events.Pong(0, 100.3), 0.45)
    readings = [clock.read(1)]
    for step in range(1, 200):
        clock.on_pong(events.Pong(1 + step / 10, 101.05 + step / 10), 1.09 + step / 10)
        readings.append(clock.read(1 + step / 10))
    steps = [b - a for a, b in itertools.pairwise(readings)]
    assert min(steps) == pytest.approx(0.095) and max(steps) == pytest.approx(0.1)
    assert readings[-1] - 20.9 == pytest.approx(100.07)
    assert clock.ping == pytest.approx(0.09)


def test_a_first_ping_that_met_a_stall_does_not_put_the_clock_ahead():
    clock = ServerClock()  # The server's time is 100 more than ours, and it is 10 ms away.
    clock.on_pong(events.Pong(0, 103), 3.01)
    assert clock.read(3.01) == pytest.approx(103.02)
    clock.on_pong(events.Pong(3.1, 103.11), 3.12)
    assert clock.read(3.12) == pytest.approx(103.15)


def test_late_keystrokes_widen_the_margin(network):
    client = network.solo()
    lead = client.match.time - network.now
    for seq in range(3):
        network.run(0.5)
        client.ask(Press("cw", seq, tick=0))
    network.run(2)
    assert client.match.time - network.now > lead + 0.04
