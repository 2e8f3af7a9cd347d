"""In a large match, the boards that matter to a player come at the full rate."""

import pytest

from tetris_core.protocol import requests


@pytest.fixture
def crowd(network):
    return network.versus(*(f"player {n}" for n in range(40)), rules="modern")


def is_current(network, viewer, seat):
    game, view = network.live_match(viewer).games[seat], viewer.match.confirmed(seat)
    return (view.well, view.status.piece) == (game.well, game.piece)


def times_current(network, viewer, rival):
    """Of four keys, how many the viewer has seen a few ticks later."""
    seen = 0
    for key in ("left", "drop", "right", "drop"):
        rival.press(key, gap=0.11)
        seen += is_current(network, viewer, rival.match.seat)
    return seen


def test_a_target_and_an_attacker_are_seen_at_once_and_the_rest_in_turn(network, crowd):
    me = crowd[0]
    target = crowd[me.match.next_target]
    attacker, other = [client for client in crowd[1:] if client is not target][:2]
    network.live_match(me).seats[attacker.match.seat].last_target = 0
    assert [times_current(network, me, rival) for rival in (target, attacker)] == [4, 4]
    assert times_current(network, me, other) <= 2
    network.run(0.6)
    assert all(
        me.match.confirmed(n).well == game.well
        for n, game in enumerate(network.live_match(me).games)
    )


def test_everyone_hears_of_their_new_target_as_soon_as_a_player_is_out(network, crowd):
    before = [client.match.next_target for client in crowd[1:]]
    crowd[0].ask(requests.Leave())
    network.run(0.06)
    match = network.live_match(crowd[1])
    after = [client.match.next_target for client in crowd[1:]]
    assert after == [match.target_of(seat) for seat in range(1, 40)] != before


def test_aiming_at_the_weakest_follows_the_others_stacks_at_once(network, crowd):
    me = crowd[0]
    me.match.set_aim("weakest", me.now)
    for pieces, rival in ((1, crowd[7]), (3, crowd[9])):
        rival.press("drop " * pieces, gap=0.11)
        assert me.match.next_target == rival.match.seat
