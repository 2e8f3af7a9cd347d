"""What a client knows of its match beyond the boards, and what its requests say."""

from tetris_client.net.client_match import ClientMatch, Phase
from tetris_core.protocol import events
from tetris_core.protocol.requests import Join, Solo


def test_every_request_names_its_match(network):
    ada, sent = network.solo(), []
    match = ClientMatch(ada.match.start, ada.session.clock, sent.append)
    match.heard_at = ada.now
    match.on_clock(ada.match.server_clock)
    match.on_snapshot(ada.received(events.Snapshot)[0])
    match.press("left", ada.now)
    match.set_speed(5, ada.now)
    match.set_aim("random", ada.now)
    match.pause(ada.now)
    match.resume(ada.now)
    assert [request.match for request in sent] == [ada.match.start.match] * 5


def test_a_key_meant_for_the_old_game_does_not_drop_the_new_games_piece(network):
    ada = network.solo("modern", "sprint", delay=0.075)
    ada.send(Solo("modern", "sprint"))
    ada.press("drop", gap=3)
    assert ada.running and ada.match.confirmed(0).status.pieces == 0


def test_it_learns_at_once_that_a_game_no_longer_counts(network):
    ada = network.solo("modern", "sprint")
    assert ada.match.eligibility.ranked
    ada.match.pause(ada.now)
    network.run(0.1)
    assert not ada.match.eligibility.ranked and "pause" in ada.match.eligibility.reason


def test_a_watching_host_pauses_and_resumes_and_a_watching_guest_cannot(network):
    host, ada, bob, guest = network.room("Host", "Ada", "Bob", "Guest")
    for client in (host, guest):
        client.ask(Join("club", watch=True))
    network.start([ada, bob])
    guest.match.pause(guest.now)
    assert guest.match.phase is Phase.RUNNING
    network.run(0.2)
    assert ada.running and guest.session.refusal

    host.match.pause(host.now)
    network.run(0.2)
    assert (ada.match.phase, host.match.phase) == (Phase.PAUSED, Phase.PAUSED)
    assert ada.match.paused_by is None and ada.match.server_clock.paused_by_host
    host.match.resume(host.now)
    network.run_until(lambda: ada.running and host.running, most=3.5)
