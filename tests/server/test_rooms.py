"""The lobby, and what happens in a room from one match to the next."""

import pytest

from tetris_core.engine.setup import Handicap
from tetris_core.protocol import events
from tetris_core.protocol.framing import encode
from tetris_core.protocol.limits import MAX_SERVER_FRAME
from tetris_core.protocol.requests import (
    Assign,
    Begin,
    Browse,
    Configure,
    Join,
    Leave,
    Press,
    Ready,
    Remove,
    Say,
)
from tetris_core.replay.records import Aimed
from tetris_core.replay.verify import verify
from tetris_server.rooms.admission import MAX_MEMBERS


def members(client, field):
    return [getattr(member, field) for member in client.session.room.members]


def test_the_lobby_is_live_and_lists_those_who_wait_first(network):
    idle = network.join("Cy")
    network.versus()
    network.join("Dee").ask(Join(rules="bricks", seats=2))
    network.run(0.3)
    rooms = [(r.name, r.rules, r.players, r.seats, r.playing) for r in idle.session.lobby.rooms]
    assert rooms == [("Dee", "bricks", 1, 2, False), ("club", "classic", 2, 100, True)]
    assert idle.session.lobby.online == 4


def test_five_hundred_rooms_come_a_page_at_a_time_and_can_be_searched(network):
    for number in range(500):
        client = network.join(f"p{number}", token=None, pings=False)
        client.send(Join(f"room {number}"))
    idle = network.join()
    assert (len(idle.session.lobby.rooms), idle.session.lobby.total) == (50, 500)
    idle.ask(Browse(offset=480))
    assert idle.session.lobby.rooms[-1].name == "room 499"
    idle.ask(Browse("ROOM 33"))
    assert idle.session.lobby.total == 11


def test_the_largest_room_fits_in_a_frame():
    name = "\U0001f600" * 24
    member = events.MemberState(name, True, True, 10**6, True, True, 3, Handicap(400, 400, 20))
    room = events.RoomState(
        name, "centered", 20, 100, name, (member,) * MAX_MEMBERS, True, "endless", 99, 4, True,
        (name,) * 99,
    )  # fmt: skip
    assert len(encode(room)) < MAX_SERVER_FRAME


def test_a_room_starts_when_two_are_seated_and_all_are_ready(network):
    ada, bob, cy = network.room("Ada", "Bob", "Cy")
    ada.ask(Ready())
    bob.ask(Ready())
    assert ada.match is None
    cy.ask(Leave())
    assert ada.match.names == ("Ada", "Bob")


def test_a_rematch_is_one_request_each_and_wins_add_up(network):
    ada, bob = network.versus()
    bob.top_out()
    network.start([ada, bob])
    bob.top_out()
    assert members(ada, "wins") == [2, 0]
    assert len({match.header.seed for match in network.archive.finished}) == 2


def test_a_password_keeps_out_players_and_spectators(network):
    network.join("Ada").ask(Join("club", password="sesame"))
    bob = network.join("Bob")
    assert bob.session.lobby.rooms[0].locked
    assert bob.ask(Join("CLUB", watch=True)) == "wrong_password"
    assert [bob.ask(Join("club", password=f"é{n}")) for n in range(6)][-2:] == [
        "wrong_password",
        "too_fast",
    ]
    network.run(10)
    assert bob.ask(Join("club", password="sesame")) is None
    assert b"sesame" not in bob.bytes


@pytest.mark.parametrize("order", [Configure(speed=5), Assign("Ada", 1), Begin(), Remove("Ada")])
def test_only_the_host_can_change_a_room(network, order):
    ada, bob = network.room("Ada", "Bob", teams=2)
    before = ada.session.room
    assert bob.ask(order) == "not_host"
    assert ada.session.room == before


def test_the_host_passes_on_to_a_person(network):
    projector, bot = network.join("Wall"), network.join("Bot", bot=True, token=None)
    projector.ask(Join("club", watch=True))
    bot.ask(Join("club"))
    ada, bob = network.room("Ada", "Bob")
    assert bob.session.room.host == "Ada"
    ada.ask(Leave())
    assert bob.session.room.host == "Bob"


def test_new_settings_undo_the_others_ready_marks_and_reach_the_match(network):
    ada, bob = network.room("Ada", "Bob")
    bob.ask(Ready())
    ada.ask(Configure(rules="modern", speed=7))
    assert members(ada, "ready") == [False, False]
    assert ada.ask(Configure(rules="nes")) == ada.ask(Configure(mode="sprint")) == "bad_setting"
    network.start([ada, bob])
    assert (bob.match.setup.rules, bob.match.game.rows_per_second) == ("modern", 7)
    assert ada.ask(Configure(speed=1)) == "match_running"


def test_the_host_can_start_without_idle_players_who_then_watch(network):
    ada, bob, cy = network.room("Ada", "Bob", "Cy")
    assert ada.ask(Begin()) == "too_few"
    bob.ask(Ready())
    ada.ask(Begin())
    assert (cy.match.names, cy.match.seat) == (("Ada", "Bob"), None)


def test_a_removed_player_cannot_come_back(network):
    ada, bob = network.room("Ada", "Bob")
    ada.ask(Remove("bob"))
    assert (bob.session.refusal.code, bob.session.room, bob.match) == ("removed", None, None)
    assert bob.ask(Join("club")) == "removed"
    assert ada.ask(Remove("Nobody")) == "no_player"


def test_past_the_seats_people_watch_and_get_a_seat_when_one_is_free(network):
    ada, bob, cy = network.room("Ada", "Bob", "Cy", seats=2)
    assert members(ada, "watching") == [False, False, True]
    assert cy.ask(Ready()) == "no_seat"
    bob.ask(Join("club", watch=True))
    assert members(ada, "watching") == [False, True, False]


def test_a_late_arrival_sees_every_board_presses_nothing_and_plays_next(network):
    ada, bob = network.versus()
    ada.press("drop left_wall drop")
    (cy,) = network.room("Cy")
    assert cy.ask(Press("drop")) is None
    live = network.live_match(ada)
    assert [cy.match.confirmed(seat).well for seat in (0, 1)] == [game.well for game in live.games]
    assert [game.pieces for game in live.games] == [2, 0]
    bob.top_out()
    assert cy.match.end == ada.match.end
    network.start([ada, bob, cy])
    assert cy.match.seat == 2


def test_a_set_goes_on_by_itself_until_someone_has_won_it(network):
    ada, bob = network.versus(first_to=2)
    for loser in (bob, ada, ada):
        network.run_until(lambda: ada.running and bob.running, most=10)
        loser.top_out()
    assert (ada.session.room.champions, members(ada, "wins")) == (("Bob",), [1, 2])
    network.run(20)
    assert ada.match.end
    network.start([ada, bob])
    assert (ada.session.room.champions, members(ada, "wins")) == ((), [0, 0])


def test_whoever_is_left_wins_the_set(network):
    ada, bob = network.versus(first_to=3)
    ada.top_out()
    ada.ask(Leave())
    network.run(7)
    assert (bob.session.room.next_round, bob.session.room.champions) == (None, ("Bob",))


def test_teams_are_balanced_and_can_be_changed(network):
    ada, *others = clients = network.room("Ada", "Bob", "Cy", "Dee", teams=2)
    assert members(ada, "team") == [0, 1, 0, 1]
    assert ada.ask(Assign("Dee", 2)) == "bad_setting"
    ada.ask(Assign("Dee", 0))
    network.start(clients)
    others[0].top_out()
    assert ada.match.end.result.winners == (0, 2, 3)
    assert members(ada, "wins") == [1, 0, 1, 1]


def test_one_team_cannot_play_itself(network):
    ada, bob = network.room("Ada", "Bob", teams=2)
    ada.ask(Assign("Bob", 0))
    bob.ask(Ready())
    ada.ask(Ready())
    assert ada.match is None and ada.ask(Begin()) == "too_few"
    ada.ask(Configure(mode="race"))
    assert (ada.session.room.teams, members(ada, "team")) == (0, [None, None])


def test_handicaps_and_aims_are_shown_to_all_and_stored(network):
    ada, bob, cy = clients = network.room("Ada", "Bob", "Cy")
    handicap = Handicap(sent=50, received=200, speed=9)
    ada.ask(Assign("Bob", handicap=handicap))
    assert members(cy, "handicap") == [None, handicap, None]
    network.start(clients)
    cy.match.set_aim("in_turn", cy.now)
    network.run(0.2)
    assert (cy.match.aim, cy.match.next_target, bob.match.game.speed) == ("in_turn", 0, 9)
    bob.top_out()
    ada.top_out()
    replay = network.archive.replay()
    assert replay.header.setup.handicaps[1] == handicap
    assert next(iter(replay.entries))[1:] == (2, Aimed("in_turn"))
    assert [s.place for s in cy.match.end.result.standings] == [2, 3, 1]
    assert verify(replay).status == "ok"


def test_chat_is_tidied_limited_and_remembered(network):
    (ada,) = network.room("Ada")
    ada.ask(Say("  good\n\tluck \x1b[31m\u202e [b]{0}%s "))
    assert ada.ask(Say(" ")) == ada.ask(Say("x" * 201)) == "bad_chat"
    assert [ada.ask(Say("hi")) for _ in range(5)] == [None] * 4 + ["too_fast"]
    network.run(9)
    assert ada.ask(Say("six in ten seconds")) == "too_fast"
    network.run(1)
    assert ada.ask(Say("again")) is None
    (bob,) = network.room("Bob")
    assert bob.session.chat[0] == events.Chat("Ada", "good luck \ufffd[31m\ufffd [b]{0}%s")
    assert len(bob.session.chat) == 6


@pytest.mark.parametrize("name", ["", "   ", "x" * 25, "a\x00", "\x1b[2J", "a\u202eb", "a\nb"])
def test_bad_names_are_refused_with_the_reason(network, name):
    assert network.join(name).fatal() == "bad_name"
    client = network.join()
    assert client.ask(Join(name)) == "bad_name"
    assert "a name" in client.session.refusal.message


@pytest.mark.parametrize("name", ["Жанна", "名前", "مريم", "../../etc", "[b]x[/b]", "'); DROP--"])
def test_names_in_any_script_survive_and_never_reach_a_file_name(network, name):
    network.solo(name=name).top_out()
    assert network.archive.replay().header.players[0].name == name
    assert network.archive.finished[0].id.startswith("20300102-030405-classic-")
    assert next(network.archive.database.records(None))[3].name == name
