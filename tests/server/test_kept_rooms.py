"""A players' own room outlives a crash or a stop, but not its players' interest."""

import json
from datetime import timedelta

import pytest

from testbed.network import START
from tetris_core.engine.setup import Handicap
from tetris_core.protocol.limits import FIRST_ROOM, RESUME_SECONDS
from tetris_core.protocol.requests import Assign, Configure, Join, Leave, Remove
from tetris_server.organiser.forgetting import forget
from tetris_server.organiser.rooms import Rooms
from tetris_server.players.mentions import Mentions
from tetris_server.rooms import lapsed_rooms


def score(client):
    room = client.session.room
    return {member.name: member.wins for member in (*room.members, *room.departed)}


def stored(network):
    return {key: it for key, it in network.documents.items() if key.startswith("players-room/")}


def one_nil(network, *names, **settings):
    clients = network.versus(*names, **{"first_to": 3, "password": "sesame", **settings})
    for loser in clients[1:]:
        loser.top_out()
    return clients


@pytest.mark.parametrize("how", ["killed", "stopped"])
def test_the_score_settings_password_host_and_removals_are_kept(network, how):
    ada, bob = one_nil(network, rules="modern", speed=5)
    pest = network.join("Pest")
    pest.ask(Join("club", password="sesame"))
    ada.ask(Remove("Pest"))
    network.run_until(lambda: ada.running, most=10)
    if how == "stopped":
        network.hub.close_all(network.now)
    network.crash([bob, ada, pest])
    room = bob.session.room
    assert (room.host, room.rules, room.speed, room.first_to) == ("Ada", "modern", 5, 3)
    assert score(bob) == {"Ada": 1, "Bob": 0} and not bob.session.notice
    assert pest.ask(Join("club", password="sesame")) == "removed"
    assert b"sesame" not in b"".join(stored(network).values())
    cy = network.join("Cy")
    for password in ("guess", "sesame"):
        assert cy.session.room is None
        cy.ask(Join("club", password=password))
        network.run(0.1)
    assert cy.session.room.locked
    network.run_until(lambda: ada.running and bob.running, most=20)
    bob.top_out()
    assert score(cy) == {"Ada": 2, "Bob": 0, "Cy": 0}


def test_a_crash_before_the_password_is_hashed_leaves_the_room_locked(network):
    ada, bob = network.room("Ada", "Bob")
    network.hub.players_rooms._hash_at = None
    ada.ask(Configure(password="sesame", first_to=2))
    network.crash([ada, bob])
    assert bob.session.room.locked and bob.session.room.first_to == 2


def test_with_hold_on_the_score_is_shown_as_it_was(network):
    ada, _ = one_nil(network)
    ada.ask(Configure(hold_start=True))
    network.run(1.5)
    network.crash([ada])
    network.run(RESUME_SECONDS + 5)
    assert score(ada) == {"Ada": 1, "Bob": 0} and not ada.session.room.champions


def test_a_handicap_and_the_wins_of_someone_who_sat_out_are_kept(network):
    ada, bob, cy = one_nil(network, "Ada", "Bob", "Cy", first_to=1)
    ada.ask(Join("club", watch=True))
    network.start([bob, cy])
    cy.top_out()
    ada.ask(Assign("Ada", handicap=Handicap(sent=50)))
    network.run(1.5)
    network.crash([ada, bob, cy])
    assert score(cy) == {"Ada": 1, "Bob": 1, "Cy": 0}
    assert (ada.session.member.watching, ada.session.member.handicap.sent) == (True, 50)


def test_a_set_that_was_won_by_forfeit_stays_won(network):
    ada, bob = one_nil(network)
    bob.ask(Leave())
    network.run(8)
    network.crash([ada])
    assert ada.session.room.champions == ("Ada",)


def test_a_set_waits_a_minute_for_its_last_player_from_when_the_first_is_back(network):
    ada, bob, cy = one_nil(network, "Ada", "Bob", "Cy")
    network.crash([bob, cy])
    network.run(RESUME_SECONDS - 5)
    assert bob.match is None
    again = network.join("Ada", token=ada.token)
    network.run_until(lambda: again.running, most=10)
    assert score(again) == {"Ada": 1, "Bob": 0, "Cy": 0}


def test_a_player_who_never_comes_back_forfeits(network):
    _, bob = one_nil(network)
    network.crash([bob])
    network.run(RESUME_SECONDS + 1)
    assert bob.session.room.champions == ("Bob",)


def test_the_first_to_come_back_does_not_close_it_by_leaving(network):
    ada, bob = one_nil(network)
    network.crash([bob])
    bob.ask(Leave())
    ada.connect()
    network.run(0.2)
    assert score(ada) == {"Ada": 1, "Bob": 0}


def test_a_second_crash_before_anyone_is_back_loses_nothing(network):
    ada, bob = one_nil(network)
    network.crash([])
    network.crash([bob])
    network.run(1.5)
    network.crash([ada, bob])
    assert score(ada) == {"Ada": 1, "Bob": 0} and ada.session.room.host == "Ada"


def test_a_newcomer_who_takes_its_name_first_takes_nothing_else(network):
    ada = network.join("Ada")
    ada.ask(Join(FIRST_ROOM, "modern", password="sesame"))
    network.run(1.5)
    network.crash([])
    cy = network.join("Cy")
    assert cy.ask(Join(FIRST_ROOM)) is None and not cy.session.room.locked
    ada.connect()
    network.run(0.2)
    assert (ada.session.room.name, ada.session.room.locked) == (f"{FIRST_ROOM} 2", True)


def test_a_bot_is_sent_the_lobby_and_gets_its_score_back_by_joining(network):
    (ada,) = network.room("Ada", first_to=3)
    robo = network.join("Robo", token=None, bot=True, keep_seat=True)
    robo.ask(Join("club"))
    ada.ask(Configure(guest_bots=False))
    network.start([ada, robo])
    ada.top_out()
    network.crash([ada, robo])
    assert robo.session.in_lobby and robo.ask(Join("club")) is None
    assert score(robo) == {"Ada": 0, "Robo": 1}


def test_a_guest_s_name_does_not_open_the_lock(network):
    ada = network.join("Ada")
    ada.ask(Join("club", password="sesame"))
    network.join("Bob", token=None).ask(Join("club", password="sesame"))
    network.run(1.5)
    network.crash([ada])
    assert network.join("Bob", token=None).ask(Join("club")) == "wrong_password"


@pytest.mark.parametrize("end", ["left", "closed", "unvisited", "next week"])
def test_it_does_not_stay_for_ever(network, monkeypatch, end):
    monkeypatch.setattr(lapsed_rooms, "LAPSE_SECONDS", 5)
    ada, bob = one_nil(network)
    ((key, data),) = stored(network).items()
    if end == "left":
        ada.ask(Leave())
        bob.ask(Leave())
    elif end == "closed":
        network.crash([ada])
        Rooms(network.hub).close("club", network.now)
    elif end == "unvisited":
        network.crash([])
        network.run(10)
        assert stored(network) and not network.hub.lobby.places
        network.join("Cy")
        network.run(6)
    else:
        last_week = {"changed": (START - timedelta(days=7)).isoformat()}
        network.documents[key] = json.dumps(json.loads(data) | last_week).encode()
        network.crash([])
    assert not stored(network)
    assert network.join("Dee").ask(Join("club", create=False)) == "no_room"


@pytest.mark.parametrize("restarted", [False, True])
@pytest.mark.parametrize("name", ["Ada", "Bob"])
def test_forgetting_a_player_reaches_it(network, restarted, name):
    one_nil(network)
    if restarted:
        network.crash([])
    mentions = Mentions()
    mentions.add(name)
    ids = network.hub.registry.named(name).ids
    list(forget(network.hub, set(ids), mentions, lambda: network.now))
    assert name.encode() not in b"".join(stored(network).values())
