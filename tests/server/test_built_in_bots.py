"""Bots that the server plays: on the ladder, and in rooms."""

from io import BytesIO

import pytest

from testbed.network import Network
from tetris_core.player.levels import LEVELS
from tetris_core.protocol.limits import BOT_LEVELS
from tetris_core.protocol.requests import (
    AddBot,
    Configure,
    FetchProgress,
    Join,
    PlayBot,
    Ready,
    Remove,
    Rename,
)
from tetris_core.replay.reader import read
from tetris_core.replay.verify import verify
from tetris_server.match.messages import Decided
from tetris_server.organiser.forgetting import forget
from tetris_server.organiser.rooms import Rooms
from tetris_server.players.mentions import Mentions
from tetris_server.rooms.bot_duel import stars_for
from tetris_server.rooms.room_bots import MOST_FOR_A_HOST


@pytest.fixture
def network():
    return Network()


def duel(network, level=1, **options):
    ada = network.join("Ada", **options)
    assert ada.ask(PlayBot(level)) is None
    network.run_until(lambda: ada.running)
    return ada


def win(network, client):
    client.press("left", gap=0.1)
    network.live_match(client).seats[1].game.receive(40, 0)
    network.run_until(lambda: client.match.end, 30)


def names(client):
    return [it.name for it in client.session.room.members]


def test_the_protocol_has_every_level():
    assert list(LEVELS) == list(range(1, BOT_LEVELS + 1))


@pytest.mark.parametrize("level, speed", [(1, 1), (6, 1), (6, 20)])
def test_a_bot_keeps_its_pace_and_its_keys_replay(network, level, speed):
    (ada,) = network.room("Ada", rules="modern", mode="race", speed=speed)
    ada.ask(AddBot(level))
    network.start([ada])
    ada.press("left")
    network.run(10)
    bot = network.live_match(ada).seats[1].game
    assert bot.pieces == pytest.approx(10 * LEVELS[level].pps, abs=1)
    ada.session.leave()
    network.run(0.5)
    (stored,) = network.archive.files.values()
    assert verify(read(BytesIO(stored))).status == "ok"
    assert not network.hub.lobby.places and not network.hub.bugs


def test_a_duel_waits_for_any_pause_and_for_a_lost_link(network):
    ada = duel(network, 6)
    match = network.live_match(ada)
    for _ in range(3):
        ada.match.pause(ada.now)
        network.run(0.5)
        pieces = match.seats[1].game.pieces
        network.run(35)
        assert match.seats[1].game.pieces == pieces
        ada.match.resume(ada.now)
        network.run_until(lambda pieces=pieces: match.seats[1].game.pieces > pieces, 5)
    ada.wire.hang_up()
    network.run(0.5)
    tick = match.tick
    network.run(5)
    assert match.tick == tick


def test_a_bot_goes_on_after_its_searches_fail_or_are_refused(network):
    bot = network.live_match(duel(network, 6)).seats[1].game
    for fault in ("is_failing", "is_full"):
        setattr(network.searches, fault, True)
        network.run(3)
        setattr(network.searches, fault, False)
        pieces = bot.pieces
        network.run(3)
        assert bot.pieces >= pieces + 3
    assert network.searches.submitted.total() < 30


@pytest.mark.parametrize(
    "winners, idle, seconds, stars",
    [
        ((0,), (), 90, 3),
        ((0,), (), 91, 2),
        ((0,), (), 181, 1),
        ((1,), (), 9, 0),
        ((0,), (0,), 9, 0),
    ],
)
def test_stars_go_by_how_soon_the_bot_is_beaten(winners, idle, seconds, stars):
    assert (
        stars_for(Decided("", winners, False, frozenset(idle), (), None, (), 60 * seconds)) == stars
    )


def test_stars_outlast_a_loss_and_a_restart_and_go_with_their_player(network):
    ada = duel(network, 2)
    win(network, ada)
    assert (ada.match.stars.earned, ada.match.stars.before, ada.session.rival) == (3, 0, None)
    ada.ask(PlayBot(2))
    network.run_until(lambda: ada.running)
    ada.top_out()
    assert (ada.match.stars.earned, ada.match.stars.before) == (0, 3)
    network.crash([ada])
    ada.session.progress = None
    ada.ask(FetchProgress())
    assert ada.session.progress.stars == (0, 3, *[0] * 8)
    list(forget(network.hub, [ada.session.welcome.player], Mentions(["Ada"]), lambda: network.now))
    assert "records" not in network.stored_kinds


def test_a_merge_joins_records_and_its_undoing_parts_them(network):
    records, registry = network.hub.records, network.hub.registry
    network.join("Ada"), network.join("Ada K")
    one, other = network.hub.lobby.players
    for player, value in (one, 2), (other, 5):
        for kind in ("highest", "lowest", "count"):
            assert records.note(player, kind, kind, value)
    registry.merge(other.person, one.person)
    assert records.of(one.person) == {"highest": 5, "lowest": 2, "count": 7}
    assert not records.note(one, "highest", "highest", 2)
    registry.part(other.person)
    assert records.of(one.person) == {"highest": 2, "lowest": 2, "count": 2}


def test_a_duel_that_was_never_played_leaves_nothing(network):
    duel(network).session.leave()
    network.run(0.5)
    assert not network.archive.files and not network.hub.lobby.places


def test_too_many_bots_are_refused_in_a_sentence_until_some_end(network):
    clients = [network.join(f"Child {n}") for n in range(5)]
    assert [it.ask(PlayBot(10)) for it in clients[:3]] == [None] * 3
    assert clients[3].ask(PlayBot(10)) == "busy"
    assert "lower level" in clients[3].session.refusal.message
    assert clients[4].ask(PlayBot(6)) is None
    assert clients[0].ask(PlayBot(10)) is None
    clients[0].session.leave()
    network.run(0.1)
    assert clients[3].ask(PlayBot(10)) is None


def test_only_the_host_adds_bots_and_only_so_many(network):
    ada, bob = network.room("Ada", "Bob", seats=3, options={"address": "192.0.2.1"})
    assert bob.ask(AddBot(1)) == "not_host"
    assert [ada.ask(AddBot(1)), ada.ask(AddBot(1))] == [None, "no_seat"]
    ada.ask(Configure(seats=100))
    answers = [ada.ask(AddBot(1)) for _ in range(MOST_FOR_A_HOST)]
    assert answers == [None] * (MOST_FOR_A_HOST - 1) + ["not_allowed"]
    assert ada.ask(Remove("level 1 BOT")) is None
    assert ada.ask(AddBot(1)) is None
    assert len(set(names(ada))) == 2 + MOST_FOR_A_HOST


def test_a_bot_gives_up_its_name_to_a_client(network):
    (ada,) = network.room("Ada")
    ada.ask(AddBot(3))
    network.join("Level 3 bot").ask(Join("club"))
    assert names(ada) == ["Ada", "Level 3 bot 2", "Level 3 bot"]
    ada.ask(Rename("Level 3 bot 2"))
    network.run(0.2)
    assert names(ada) == ["Level 3 bot 2", "Level 3 bot 3", "Level 3 bot"]


def test_a_set_with_a_bot_goes_on_after_a_restart(network):
    (ada,) = network.room("Ada", first_to=2)
    ada.ask(AddBot(1))
    network.start([ada])
    ada.top_out()
    network.crash([ada])
    network.run_until(lambda: ada.session.room and ada.running, 60)
    assert [(it.level, it.wins) for it in ada.session.room.members] == [(1, 1), (0, 0)]
    ada.ask(Remove("Level 1 bot"))
    ada.top_out()
    network.run(0.5)
    assert names(ada) == ["Ada"] and not network.hub.bugs


def test_the_organisers_bots_wait_for_a_person_and_jump_into_a_climb(network):
    rooms = Rooms(network.hub)
    room = rooms.open("Class", Configure(rules="modern", mode="climb"))
    for level in (1, 2):
        rooms.add_bot("Class", level, network.now)
    network.run(5)
    assert not room.live
    ada = network.join("Ada")
    ada.ask(Join("Class"))
    ada.ask(Ready())
    network.run_until(lambda: ada.running)
    rooms.add_bot("Class", 6, network.now)
    rooms.remove("Class", "Level 1 bot", network.now)
    network.run(5)
    assert ada.match.names == ("Level 1 bot", "Level 2 bot", "Ada", "Level 6 bot")
    pieces = [it.game.pieces for it in network.live_match(ada).seats]
    assert pieces[0] == 0 and pieces[3] >= 4 and not network.hub.bugs
