"""The server's clock decides: stamps, late inputs, stalls and pauses."""

import pytest

from tetris_core.protocol import events
from tetris_core.protocol.requests import Leave, Pause, Press, Resume, SetSpeed, Solo
from tetris_core.replay import records
from tetris_core.replay.verify import verify


def log(network, client):
    """End the client's match, and return its replay's inputs."""
    client.ask(Leave())
    replay = network.archive.replay()
    assert verify(replay).status == "ok"
    return [(entry.tick, entry.action) for entry in replay.entries]


def open_tick(network, client):
    return client.match.server_clock.timeline.tick_at(network.now)


def test_a_client_that_presses_nothing_sees_its_pieces_fall_and_loses(network):
    client = network.solo()
    network.run(5.1)
    assert min(client.match.confirmed(0).status.piece.cells)[0] == 5
    network.run_until(lambda: client.match.end)
    assert client.match.end.result.standings[0].outcome == "topped_out"
    assert verify(network.archive.replay()).status == "ok"


def test_a_keystroke_waits_for_its_tick(network):
    client = network.solo()
    tick = open_tick(network, client) + 40
    client.ask(Press("drop", 1, tick))
    assert network.live_match(client).games[0].pieces == 0
    network.run(1)
    assert log(network, client)[0] == (tick, records.Keystroke("drop"))


def test_late_and_unstamped_keystrokes_take_the_next_tick_in_order(network):
    client = network.solo()
    network.run(1)
    tick = open_tick(network, client)
    for press in (
        Press("left", 1, 3),
        Press("cw"),
        Press("right", 3, tick + 5),
        Press("ccw", 4, 0),
    ):
        client.send(press)
    network.run(1)
    ticks = [(at - tick, action.key) for at, action in log(network, client)[:4]]
    assert ticks == [(0, "left"), (0, "cw"), (5, "right"), (5, "ccw")]
    assert min(s.early for s in client.received(events.Snapshot) if s.early is not None) == -tick


def test_a_stamp_too_far_ahead_is_refused(network):
    client = network.solo()
    tick = open_tick(network, client)
    client.send(Press("left", 1, tick + 60))
    client.ask(Press("drop", 2, tick + 61))
    assert [(error.code, error.seq) for error in client.received(events.Error)] == [
        ("too_early", 2)
    ]


def test_a_keystroke_for_another_piece_is_acknowledged_and_discarded(network):
    client = network.solo()
    client.send(Press("drop", 1, piece=0))
    client.ask(Press("drop", 2, piece=0))
    last = client.received(events.Snapshot)[-1]
    assert (last.ack, last.status.pieces) == (2, 1)
    assert log(network, client)[1][1] == records.Discarded("drop")


def test_a_stalled_server_shifts_the_clock_and_drops_nothing(network):
    client = network.solo(speed=20)
    before = open_tick(network, client)
    network.stall_server(8)
    network.run(8.05)
    assert network.live_match(client).tick - before < 8
    assert network.live_match(client).games[0].pieces == 0
    network.run(3)
    assert 0 <= client.match.tick - open_tick(network, client) <= 8


def test_snapshots_come_only_with_a_change_and_at_most_thirty_a_second(network):
    client = network.solo()
    client.events.clear()
    network.run(10)
    assert len(client.received(events.Snapshot)) == 10
    assert not any(snapshot.well for snapshot in client.received(events.Snapshot))
    client.events.clear()
    client.press("left right " * 100, gap=0.01)
    assert 55 <= len(client.received(events.Snapshot)) <= 61


def test_the_slider_is_logged_alone_and_refused_in_versus(network):
    alone = network.solo(name="Cy")
    alone.match.set_speed(12, alone.now)
    alone.press("left")
    assert log(network, alone)[0][1] == records.Speed(12)
    ada, _ = network.versus()
    assert ada.ask(SetSpeed(20)) == "not_allowed"


@pytest.mark.parametrize("delay", [0, 0.15])
def test_alone_pause_and_resume_are_immediate(network, delay):
    client = network.solo(delay=delay)
    network.run(1)
    client.press("left", gap=0)
    client.match.pause(client.now)
    tick = client.match.tick
    assert not client.running and not client.match.press("drop", client.now)
    network.run(100)
    assert network.live_match(client).tick == client.match.tick == tick
    client.match.resume(client.now)
    assert client.running
    client.press("right", gap=1)
    assert client.match.tick == tick + 60
    assert log(network, client)[:4] == [
        (tick, records.Paused()),
        (tick, records.Resumed()),
        (tick, records.Keystroke("left")),
        (tick, records.Keystroke("right")),
    ]


def test_pausing_and_resuming_faster_than_the_ping_never_flickers(network):
    client = network.solo(delay=0.15)
    client.match.pause(client.now)
    network.run(0.05)
    client.match.resume(client.now)
    for _ in range(40):
        network.run(0.02)
        assert client.running


def test_a_versus_pause_stops_both_and_ends_by_itself(network):
    ada, bob = network.versus()
    bob.match.pause(bob.now)
    network.run(1)
    tick = network.live_match(ada).tick
    assert (ada.match.paused_by, bob.match.server_clock.pauses_left) == (1, 1)
    assert ada.ask(Resume()) == "not_allowed"
    assert ada.ask(Pause()) == "already_paused"
    network.run(29.5)
    assert ada.match.phase.name == "COUNTDOWN"
    assert network.live_match(ada).tick == tick
    network.run(2.6)
    assert ada.running and bob.running


def test_each_player_has_two_pauses(network):
    ada, bob = network.versus()
    for _ in range(2):
        assert ada.ask(Pause()) is None
        assert ada.ask(Resume()) is None
        network.run(3.1)
    assert ada.ask(Pause()) == "no_pauses_left"
    assert bob.ask(Pause()) is None


def test_a_pause_cannot_be_used_to_jump_the_other_board_forward(network):
    ada, _ = network.versus()
    tick = open_tick(network, ada)
    ada.send(Pause(1, tick + 60))
    ada.ask(Resume(2))
    assert network.live_match(ada).tick < tick + 10


def test_with_three_seats_only_the_host_pauses(network):
    ada, bob, _ = network.versus("Ada", "Bob", "Cy")
    assert bob.ask(Pause()) == "not_host"
    assert ada.ask(Pause()) is None


def test_leaving_during_a_pause_ends_the_match_at_once(network):
    ada, bob = network.versus()
    ada.press("left")
    ada.ask(Pause())
    ada.ask(Leave())
    assert bob.match.end.result.winners == (1,)


def test_a_new_game_keeps_the_score_of_keys_still_on_their_way(network):
    client = network.solo(delay=0.1)
    client.press("drop", gap=0)
    score = client.match.game.score
    client.ask(Solo())
    standing = network.archive.finished[0].result.standings[0]
    assert (standing.outcome, standing.score) == ("restarted", score)
    assert client.match.start.record.score == score > 0


def test_only_a_game_abandoned_without_a_keystroke_is_not_kept(network):
    client = network.solo()
    network.run(2)
    client.ask(Solo())
    assert not network.archive.finished and len(network.archive.parts) == 1
    network.hub.stop_matches(network.now)
    assert [match.result.standings[0].outcome for match in network.archive.finished] == ["stopped"]
