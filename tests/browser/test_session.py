"""The browser's link and session against the real hub, on the virtual clock."""

import copy
import json
import random

import pytest

from testbed.network import Network
from tests.browser.simulated_tab import SimulatedTab
from tetris_core.engine.keys import KEYS
from tetris_core.protocol import events, requests
from tetris_core.protocol.framing import Encoding, encode
from tetris_server.organiser.people import People


@pytest.fixture
def open_tab(network):
    tabs = []

    def open_tab(name="Ada", storage=None, **link):
        storage = storage or {"localStorage": {}, "sessionStorage": {}}
        tabs.append(SimulatedTab(network, name, storage, **link))
        tabs[-1].wait_for("session.inLobby || session.room || session.match || session.lost")
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        tab.close()
    assert [error for tab in tabs for error in tab.errors] == []


def solo(tab, mode="zen"):
    tab.ask(type="solo", rules="modern", mode=mode)
    tab.wait_to_play()
    return tab


def duel(tab, rules="modern"):
    """Returns the other player."""
    tab.ask(type="join", room="club", rules=rules)
    (bob,) = tab.network.room("Bob")
    bob.ask(requests.Ready())
    tab.ask(type="ready")
    tab.wait_to_play()
    return bob


def referee(tab):
    lobby = tab.network.hub.lobby
    player = next(it for it in lobby.players if it.name == tab.js("session.name"))
    return lobby.place_of(player).live.referee


def open_tick(tab):
    return referee(tab).timeline.tick_at(tab.network.now)


def live_game(tab):
    return referee(tab).match.games[tab.match("seat")]


def assert_plays_on(tab):
    """A piece drops at once, on the tick that the server then gives it."""
    tab.wait_to_play()
    tab.network.run(0.2)  # The client's countdown ends before the server's.
    pieces = tab.match("game.pieces")
    assert tab.press("left_wall") and tab.press("drop")
    well, stamp = tab.match("game.well"), tab.sent[-1]["tick"]
    assert tab.match("game.pieces") == pieces + 1
    assert 0 <= stamp - open_tick(tab) - 60 * tab.delay <= 6
    tab.network.run(0.3 + 2 * tab.delay)
    assert list(live_game(tab).well.stack) == well
    assert tab.match(f"confirmed({tab.match('seat')}).well") == well


def restart(network):
    old, network.hub = network.hub, Network(seed=2).hub
    for peer in list(old.peers):
        peer.transport.close()


@pytest.mark.slow
@pytest.mark.parametrize(("rules", "speed"), [("league", 1), ("classic", 20)])
def test_at_300_ms_the_server_locks_every_piece_as_it_was_shown(network, open_tab, rules, speed):
    tab, rng, shown = open_tab(delay=0.15, jitter=0.01), random.Random(1), {}
    tab.ask(type="solo", rules=rules, speed=speed)
    tab.wait_to_play()
    game, locked = live_game(tab), {}
    while not tab.js("session.match.end"):
        tab.press(rng.choice(KEYS))
        for _ in range(3):
            shown.setdefault(tab.match("game.pieces"), tab.match("game.well"))
            locked[game.pieces] = list(game.well.stack)
            network.run(0.016)
    assert len(locked) > 8
    assert shown == locked
    assert tab.match("corrections") == 0
    assert tab.match("end.result.standings[0].score") == game.score
    assert tab.js("session.clock.ping") == pytest.approx(0.31, abs=0.011)


def test_a_duel_with_chat_a_pause_a_result_and_rankings(network, open_tab):
    tab = open_tab(delay=0.05)
    tab.js("var heard = new Set(); session.subscribe((news) => heard.add(news?.type)), null")
    bob = duel(tab)
    assert tab.js("[session.member.name, session.match.eligibility.ranked]") == ["Ada", True]
    tab.ask(type="say", text="half of \ud83d")
    assert bob.session.chat[-1].text == tab.js("session.chat[0].text") == "half of \ufffd"
    assert_plays_on(tab)

    tab.match("pause(now())")
    assert (tab.match("phase"), tab.match("pausedBy")) == ("paused", 0)
    network.run(1)
    assert tab.match("tick") == open_tick(tab)
    assert not tab.press("drop")
    tab.match("resume(now())")
    assert_plays_on(tab)

    bob.top_out()
    tab.wait_for("session.match.saved")
    assert (tab.match("phase"), tab.match("end.result.winners")) == ("over", [0])
    tab.ask(type="fetch_rankings", board="history", name="Ada")
    assert tab.js("session.rankings.query.board") == "history"
    tab.js("session.leave()")
    assert tab.js("[session.room, session.match, session.chat]") == [None, None, []]
    tab.wait_for("session.inLobby")
    heard = set(tab.js("[...heard]"))
    assert heard >= {"room", "start", "chat", "end", "lobby", None}
    assert not heard & {"snapshot", "pong"}


def test_a_host_who_only_watches_can_pause(network, open_tab):
    tab = open_tab()
    tab.ask(type="join", room="club")
    tab.ask(type="join", room="club", watch=True)
    network.versus("Bob", "Cy")
    assert [view["status"]["pieces"] for view in tab.match("views()")] == [0, 0]
    assert not tab.press("drop")
    tab.match("pause(now())")
    assert tab.match("phase") == "running"
    network.run(0.2)
    assert tab.js("session.refusal") is None
    assert (tab.match("phase"), tab.match("pausedBy")) == ("paused", None)


def test_the_organisers_news_is_kept_and_a_move_forgets_the_old_room(network, open_tab):
    tab = open_tab()
    duel(tab)

    def hear(event):
        tab.socket.send(encode(event, Encoding.JSON))
        network.run(0.01)

    hear(events.Renamed(1, "Robert"))
    hear(events.Muted(("Robert",)))
    hear(events.Chat("the organiser", "Lunch", announcement=True))
    hear(events.TournamentState("cup", "swiss", "open"))
    shown = "[session.muted, session.announcement?.text, session.tournament?.name]"
    assert (tab.match("names"), tab.js(shown)) == (["Ada", "Robert"], [["Robert"], "Lunch", "cup"])
    tab.socket.say(json.dumps(tab.js("session.room") | {"name": "cup 1", "id": 99}))
    network.run(0.01)
    assert tab.js("[session.room.name, session.match, session.chat]") == ["cup 1", None, []]
    hear(events.ChatCleared())
    hear(events.TournamentState("cup", "swiss", "deleted"))
    assert tab.js(shown) == [["Robert"], None, None]
    assert solo(tab).js("session.room") is None


def test_a_stalled_server_costs_no_seat_and_the_clock_comes_back(network, open_tab):
    tab = solo(open_tab(delay=0.02))
    network.stall_server(3)
    for _ in range(12):
        tab.press("cw")
        network.run(0.5)
    assert_plays_on(tab)
    assert len(tab.sockets) == 1 and tab.js("session.refusal") is None


def test_a_wifi_drop_is_said_and_the_seat_comes_back(network, open_tab):
    tab = solo(open_tab(delay=0.02))
    match = tab.match("id")
    tab.socket.cut, tab.reachable = True, False
    network.run(20)
    assert tab.js("session.interrupted").startswith("Lost the server")
    tab.reachable = True
    tab.wait_for("!session.interrupted && session.match")
    assert (tab.match("id"), tab.js("session.welcome.resumed")) == (match, True)
    tab.wait_for("session.match.serverClock")
    tab.match("resume(now())")
    assert_plays_on(tab)


def test_a_lost_server_is_a_sentence_until_the_network_is_back(network, open_tab):
    network.join("Cy")  # An empty server would go on keeping the seat.
    tab = open_tab()
    tab.ask(type="join", room="club")
    tab.socket.cut, tab.reachable = True, False
    tab.wait_for("session.lost", most=80)
    assert tab.js("session.lost").startswith("Lost the server")
    assert tab.js("session.interrupted") is None
    tab.js("link.retry()")
    assert tab.js("session.lost") is None
    tab.wait_for("session.lost")
    network.run(30)
    tab.reachable = True
    tab.js("page.dispatchEvent(new Event('online'))")
    tab.wait_for("session.inLobby")
    assert tab.js("[session.lost, session.notice]") == [
        None,
        "You were disconnected for too long, so you are no longer in the room club.",
    ]


def test_a_restarted_server_is_found_again_and_explained(network, open_tab):
    tab = open_tab()
    duel(tab)
    restart(network)
    tab.wait_for("session.inLobby")
    assert tab.js("session.notice") == (
        "The server was restarted, so the room club has closed and its match has ended."
    )
    assert_plays_on(solo(tab))


@pytest.mark.parametrize("seconds", [5, 70])
def test_a_server_that_was_stopped_is_found_again(network, open_tab, seconds):
    tab = open_tab()
    tab.reachable = False
    network.hub.close_all(network.now)
    network.run(seconds)
    said = tab.js("session.lost" if seconds > 60 else "session.interrupted")
    assert said.startswith("The host stopped the server")
    restart(network)
    tab.reachable = True
    tab.set_hidden(False)
    tab.wait_for("session.inLobby")


def test_a_missing_password_leads_to_the_sign_in_page(network, open_tab):
    network.hub = Network(password="secret").hub
    tab = open_tab()
    assert tab.js("session.lostCode") == "wrong_server_password"
    tab.js("link.retry()")
    assert (tab.reloads_asked, len(tab.sockets)) == (1, 1)


def test_a_listener_that_throws_does_not_stop_a_reconnection(network, open_tab):
    tab = open_tab()
    tab.js("session.subscribe(() => { throw new Error('a bug') }), null")
    tab.socket.cut = True
    network.run(8)
    assert tab.js("session.inLobby") and len(tab.sockets) == 2
    assert set(tab.errors) == {"a bug"}
    tab.errors.clear()


def test_a_hidden_tab_is_never_away(network, open_tab):
    tab = open_tab(delay=0.02)
    tab.ask(type="join", room="club")
    (bob,) = network.room("Bob")
    tab.set_hidden(True)
    network.run(150)
    assert len(tab.sockets) == 1
    assert not any(it.away for room in bob.received(events.RoomState) for it in room.members)


@pytest.mark.parametrize("clock_stops", [False, True])
@pytest.mark.parametrize("seconds", [1, 8, 45])
def test_a_locked_phone_plays_on_within_seconds(network, open_tab, seconds, clock_stops):
    tab = solo(open_tab(delay=0.02))
    match = tab.match("id")
    network.run(10)
    tab.freeze(seconds, clock_stops)
    network.run(1.5)
    tab.match("resume(now())")
    assert_plays_on(tab)
    assert tab.match("id") == match
    assert len(tab.sockets) == (2 if seconds > 30 else 1)


def test_time_spent_locked_does_not_use_up_the_retries(network, open_tab):
    tab = open_tab()
    tab.socket.cut, tab.reachable = True, False
    tab.wait_for("session.interrupted")
    tab.freeze(300, clock_stops=False)
    network.run(12)
    tab.reachable = True
    tab.wait_for("session.inLobby")


def test_a_reload_has_the_seat_before_the_server_misses_the_old_connection(network, open_tab):
    tab = open_tab(delay=0.02)
    duel(tab)
    match = tab.match("id")
    tab.reload()
    tab.reload()  # This one comes before the welcome.
    tab.wait_for("session.match", most=0.3)
    assert (tab.js("session.name"), tab.match("id"), tab.match("seat")) == ("Ada", match, 0)
    assert_plays_on(tab)


@pytest.mark.parametrize("is_duplicate", [False, True])
def test_a_second_tab_has_the_seat_and_the_first_never_takes_it_back(
    network, open_tab, is_duplicate
):
    first = solo(open_tab())
    storage = copy.deepcopy(first.storage) | ({} if is_duplicate else {"sessionStorage": {}})
    second = open_tab(storage=storage, returning=is_duplicate)
    assert second.match("id") == first.match("id")
    assert first.js("session.lostCode") == ("replaced" if is_duplicate else "moved")
    first.set_hidden(False)
    first.js("page.dispatchEvent(new Event('online'))")
    assert len(first.sockets) == 1
    told = first.js("session.lost")
    first.reload()
    network.run(10)
    assert (first.js("session.lost"), first.sockets) == (told, [])
    assert_plays_on(second)


@pytest.mark.parametrize("how", ["wakes", "is reloaded", "was never let in"])
def test_a_tab_that_missed_the_move_does_not_take_the_seat_either(network, open_tab, how):
    people = People(network.hub)
    if how == "was never let in":
        people.close_door()
    first = open_tab()
    first.set_hidden(True)
    first.socket.cut, first.reachable = True, False
    people.open_door()
    second = solo(open_tab(storage=copy.deepcopy(first.storage) | {"sessionStorage": {}}))
    first.reachable = True
    first.set_hidden(False)
    if how == "is reloaded":
        first.reload()
    first.js("link.retry()")
    first.wait_for("session.lostCode === 'moved'")
    assert_plays_on(second)


def test_closing_the_link_gives_up_the_seat(network, open_tab):
    tab = open_tab()
    bob = duel(tab)
    tab.js("link.close()")
    network.run(3)
    assert bob.match.end.result.winners == (1,)
    assert len(tab.sockets) == 1


@pytest.mark.parametrize(
    "stored", [None, {"tetris.token.server-id": "{"}, {"tetris.token.server-id": '{"token": 1}'}]
)
def test_forbidden_or_damaged_storage_still_gives_one_token(network, open_tab, stored):
    tab = solo(open_tab(storage={"localStorage": copy.copy(stored), "sessionStorage": None}))
    restart(network)
    tab.wait_for("session.inLobby")
    first, second = (it["token"] for it in tab.sent if it["type"] == "identify")
    assert first == second and len(first) == 32


def test_a_visitor_sees_the_lobby_and_who_plays_on_its_device(network, open_tab):
    ada = open_tab()
    ada.ask(type="join", room="club")
    tab = open_tab("", copy.deepcopy(ada.storage), role="visitor")
    assert tab.js("session.lobby.rooms[0].name") == "club"
    assert tab.js("session.welcome.players.map(({ name }) => name)") == ["Ada"]
    assert ada.js("session.lost") is None


def test_no_other_server_is_shown_the_token_or_the_resume(network, open_tab):
    tab = open_tab()
    tab.reachable = False
    tab.socket.close()
    network.run(1)
    tab.js("sockets[1].onopen()")
    for server in ("another", "server-id"):
        challenge = json.dumps({"type": "challenge", "server": server})
        tab.js(f"sockets[1].onmessage({json.dumps({'data': challenge})})")
    first, second = (it for it in tab.sent if it["type"] == "identify")
    assert first["token"] != second["token"] and second["resume"] is None


def changed(message, path, value):
    message = copy.deepcopy(message)
    *parents, last = [int(key) if key.isdigit() else key for key in path.split(".")]
    place = message
    for key in parents:
        place = place[key]
    place[last] = value
    return json.dumps(message)


NONSENSE = [
    ("snapshot", "seat", 2),
    ("snapshot", "well", ["X"]),
    ("snapshot", "well", ["X........."] * 41),
    ("snapshot", "well", ["XXXXXXXXX."] * 30),
    ("snapshot", "status.tick", 10**9),
    ("snapshot", "status.previews", "<b>"),
    ("snapshot", "status.piece.rotation", 9),
    ("snapshot", "status.piece.cells.0", [99, 0]),
    ("snapshot", "status.piece.cells.0", [9, 9]),
    ("snapshot", "private.1", [[1, 10, 0]]),
    ("snapshot", "private.3", -1),
    ("start", "seat", 2),
    ("start", "rule_data", None),
    ("start", "rule_data.version", 2),
    ("start", "rule_data.rules.gravity.row", 0),
    ("start", "rule_data.rules.rotation.pieces", {}),
    ("clock", "paused_by", 2),
    ("clock", "timeline.at", 1e300),
    ("room", "members.0.team", 1),
    ("room", "name", "x" * 5000),
]


def test_nonsense_from_a_server_ends_the_session_with_a_sentence(network, open_tab):
    tab = open_tab()
    duel(tab)
    tab.press("left")
    network.run(0.1)
    real = {message["type"]: message for message in map(json.loads, tab.socket.said)}
    assert "private" in real["snapshot"]
    texts = [changed(real[kind], path, value) for kind, path, value in NONSENSE]
    for text in [*texts, "", "[]", "null", '{"type": 1}', '{"type": "end"}']:
        tab.socket.say(text)
        network.run(0.02)
        assert "reload the page" in (tab.js("session.lost") or ""), text[:300]
        tab.match("views()")
        tab.js("link.retry()")
        tab.wait_for("session.match?.game && !session.interrupted")


def test_what_a_newer_server_adds_is_ignored_and_its_text_is_tamed(network, open_tab):
    tab = open_tab()
    for kind in ("fireworks", "constructor", "__proto__", "disconnected"):
        tab.socket.say(json.dumps({"type": kind}))
    tab.socket.say(
        json.dumps({"type": "chat", "name": "a\u202eb", "text": "\n👩\u200d🚀", "new": 1})
    )
    network.run(0.1)
    assert tab.js("[session.lost, session.chat]") == [
        None,
        [{"type": "chat", "announcement": False, "name": "a\ufffdb", "text": "\ufffd👩\u200d🚀"}],
    ]
