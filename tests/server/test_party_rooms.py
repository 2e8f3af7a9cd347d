"""A room that plays `climb` or `boss`."""

import pytest

from tetris_core.engine.setup import Handicap
from tetris_core.engine.view import BoardView
from tetris_core.protocol import events
from tetris_core.protocol.requests import Assign, Begin, Configure, Join, Leave, Pause, Ready, Solo
from tetris_core.replay import Replay
from tetris_core.replay.recording import compress
from tetris_core.replay.verify import verify
from tetris_server.organiser.forgetting import forget
from tetris_server.organiser.rooms import Rooms
from tetris_server.organiser.tournament_terms import Terms
from tetris_server.organiser.tournaments import TournamentActions
from tetris_server.players.mentions import Mentions
from tetris_server.players.refusal import Refusal


def party(network, *names, mode="climb", **settings):
    clients = network.room(*names, mode=mode, **settings)
    clients[0].ask(Configure(options={"time_limit": 30}))
    return network.start(clients)


def arrive(network, name, **join):
    client = network.join(name)
    assert client.ask(Join("club", **join)) is None
    return client


def give(network, client, rows):
    """Only the live match has them, so its replay will not verify."""
    network.live_match(client).games[client.match.seat].lines += rows
    client.press("left")


def finish(network, client):
    network.run_until(lambda: client.match.end, most=40)
    network.run(0.2)
    return client.match.end


@pytest.mark.parametrize("mode", ["climb", "boss"])
def test_one_can_start_and_a_latecomer_is_playing_within_five_seconds(network, mode):
    (ada,) = party(network, "Ada", mode=mode)
    eve = arrive(network, "Eve", watch=True)
    network.run(10)
    bob = arrive(network, "Bob")
    network.run_until(lambda: bob.match.game and bob.match.game.active, most=3)
    bob.press("drop drop")
    match = network.live_match(ada)
    assert (ada.session.room.playing, bob.match.seat, match.games[1].pieces) == (True, 1, 2)
    finish(network, ada)
    for client in (ada, bob, eve):
        assert (client.match.names, client.match.setup) == (("Ada", "Bob"), match.setup)
        assert client.match.views() == [BoardView.of(seat) for seat in match.seats]
        assert client.match.boss == (match.boss and match.boss.view())
    assert verify(network.archive.replay()).status == "ok"
    assert [it.name for it in network.archive.finished[0].header.players] == ["Ada", "Bob"]


def test_a_fall_is_predicted(network):
    (ada,) = network.start(network.room("Ada", mode="climb", options={"delay": 0.15}))
    while ada.match.game.active:
        ada.press("drop")
    assert ada.match.confirmed(0).status.falls == 0
    network.run(2.05)
    assert ada.match.game.active and not ada.match.game.well.height
    ada.press("drop drop", gap=0.4)
    assert (ada.match.corrections, ada.match.confirmed(0).well) == (0, ada.match.game.well)


def test_whoever_leaves_and_comes_back_has_their_seat_and_height(network):
    ada, bob = party(network, "Ada", "Bob")
    give(network, bob, 7)
    bob.ask(Leave())
    network.run(3)
    assert not ada.match.end
    phone = network.join("Bob", token=bob.token)
    phone.ask(Join("club"))
    network.run(2.1)
    assert (phone.match.seat, phone.match.game.height, phone.match.game.active) == (1, 7, True)
    assert finish(network, ada).result.winners == (1,)
    ada.ask(Configure(mode="endless"))
    assert (phone.session.member.wins, phone.session.room.options) == (0, {})


def test_someone_who_was_not_ready_or_was_watching_can_jump_in(network):
    ada, bob = network.room("Ada", "Bob", mode="climb")
    eve = arrive(network, "Eve", watch=True)
    ada.ask(Begin())
    network.run(5)
    assert (bob.match.seat, eve.match.seat) == (None, None)
    bob.ask(Ready())
    eve.ask(Join("club"))
    assert (bob.match.seat, eve.match.seat, bob.session.member.ready) == (1, 2, False)


def test_a_phone_that_was_asleep_at_the_start_plays_once_it_wakes(network):
    ada, bob = network.room("Ada", "Bob", mode="climb")
    network.at(network.now + 4, lambda: Rooms(network.hub).start("club", network.now))
    bob.sleep(9)
    assert ada.match.names == ("Ada",)
    network.run_until(lambda: bob.match and bob.match.game and bob.match.game.active, most=5)


def test_a_latecomer_joins_the_smaller_team_and_a_full_room_is_watched(network):
    ada, *_ = party(network, "Ada", "Bob", "Cy", teams=2, seats=4)
    dee, eve = arrive(network, "Dee"), arrive(network, "Eve")
    assert (ada.match.setup.teams, dee.match.seat, eve.match.seat) == ((0, 1, 0, 1), 3, None)


def test_the_saved_part_is_always_a_replay_and_a_forgotten_latecomer_leaves_it(network):
    (ada,) = party(network, "Ada")
    network.run(11)
    bob = arrive(network, "Roberta")
    network.run(3)
    bob.press("drop", gap=0.6)
    part = Replay.from_bytes(compress(network.archive.parts[ada.match.id]))
    assert (verify(part).status, part.header.players[1].name) == ("incomplete", "Roberta")
    person = network.hub.registry.named("Roberta")
    for _ in forget(network.hub, [person.id], Mentions(["Roberta"]), lambda: network.now):
        pass
    assert b"Roberta" not in network.archive.parts[ada.match.id]
    finish(network, ada)
    assert verify(network.archive.replay()).status == "ok"


def test_a_climber_hears_of_their_earlier_climbs_and_can_be_most_improved(network):
    clients = ada, bob = party(network, "Ada", "Bob")
    for heights in [(9, 2), (4, 3), (8, 6)]:
        for client, rows in zip(clients, heights, strict=True):
            give(network, client, rows)
        end, climbs = finish(network, ada), [it.match.climbs for it in clients]
        network.start(clients)
    assert [(it.best, it.recent) for it in climbs] == [(9, (9, 4)), (3, (2, 3))]
    assert (end.awards[0].kind, end.awards[0].seat, end.awards[0].value) == ("improved", 1, 3)
    assert not end.ranked
    Rooms(network.hub).end_match("club", network.now)
    ada.ask(Configure(options={}))
    network.start(clients)
    assert bob.match.climbs is None


def test_a_win_brings_the_next_boss_and_a_restart_keeps_it(network):
    (ada,) = party(network, "Ada", mode="boss")
    finish(network, ada)
    assert ada.session.room.boss == 0
    network.start([ada])
    match = network.live_match(ada)
    match.boss.damage, match.seats[0].outgoing = 10**6, 1
    ada.press("left")
    assert finish(network, ada).result.winners == (0,)
    network.run(2)
    network.crash([ada])
    network.start([ada])
    assert (ada.session.room.boss, ada.match.setup.boss) == (1, 1)


def test_a_spectator_can_follow_one_board_of_many_at_the_full_rate(network):
    clients = party(network, *(f"Pupil {letter * 3}" for letter in "ABCDEFGHJKMNPQRSTUVW"))
    eve = arrive(network, "Eve", watch=True)
    network.run(1)
    eve.match.follow(3)
    eve.events.clear()
    for key in ["left", "right"] * 10:
        for client in clients[3:5]:
            client.press(key, gap=0.05)
    seats = [it.seat for it in eve.received(events.Snapshot)]
    assert seats.count(3) >= 20 and seats.count(4) <= 11


def test_what_does_not_fit_a_party_mode_is_dropped_or_refused(network):
    ada, bob = network.room("Ada", "Bob", first_to=3)
    ada.ask(Assign("Bob", handicap=Handicap(50)))
    assert ada.ask(Configure(mode="boss")) is None
    assert (ada.session.room.first_to, bob.session.member.handicap) == (1, None)
    for request in Configure(first_to=2), Configure(teams=2), Assign("Bob", handicap=Handicap(50)):
        assert ada.ask(request) == "bad_setting"
    assert network.join("Cy").ask(Solo("modern", "climb")) == "bad_setting"
    network.start([ada, bob])
    assert bob.ask(Pause()) == "not_host"
    with pytest.raises(Refusal, match="battles or races"):
        TournamentActions(network.hub).create("Cup", Configure(mode="climb"), Terms("knockout"))
