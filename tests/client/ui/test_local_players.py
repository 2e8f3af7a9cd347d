"""Several players in one window."""

import pytest

from tests.client.ui.headless_window import lose, simulate_links
from tetris_client.controls.shared_keyboard import SHARED_KEYMAPS
from tetris_client.net.client_match import Phase
from tetris_client.settings.file import SettingsFile
from tetris_client.ui.client.bots import Bots
from tetris_core.protocol import requests


@pytest.fixture
def gather(open_client, monkeypatch):
    def gather(rules="modern", pads=(), pad=None, **options):
        window = open_client("Ada", rules, **options)
        simulate_links(monkeypatch, window)
        for number in pads:
            window.app.plug_in(number)
        window.app.pad = pad
        window.client.local_players.gather()
        window.app.pad = None
        return window.wait(0.5)

    return gather


def play(window):
    window.choose("play", "Enter")
    return started(window)


def started(window):
    for _ in range(100):
        if window.wait(0.1).player.running:
            return window.wait(0.1)
    raise AssertionError(window.texts)


def tap(window, pad, *keys):
    for key in keys:
        window.app.key_down(key, window.player.now, pad)
        window.app.key_up(key, window.player.now, pad)
        window.wait(0.1)
    return window


def games(network, window):
    """The server's own, by name."""
    seats = network.live_match(window.player).seats
    return {name: seat.game for name, seat in zip(window.player.match.names, seats, strict=True)}


def pieces(network, window):
    return {name: game.pieces for name, game in games(network, window).items()}


def columns(network, window):
    """Of each piece's leftmost cell."""
    return {n: min(x for _, x in game.piece.cells) for n, game in games(network, window).items()}


def devices(window):
    return [(player.name, player.pad) for player in window.client.local_players]


def test_no_two_players_have_a_key_in_common_by_default():
    keys = [keys[0] for keymap in SHARED_KEYMAPS.values() for keys in keymap.values()]
    assert len(set(keys)) == len(keys) == 36
    assert not {"P", "N", "Esc"} & set(keys)


@pytest.mark.parametrize("rules", ["classic", "modern"])
def test_each_half_of_the_keyboard_moves_its_own_piece(gather, network, rules):
    window = play(gather(rules, delay=0.02))
    before = columns(network, window)
    window.press("A", "A", "Right").wait(0.2)
    moved = {name: column - before[name] for name, column in columns(network, window).items()}
    assert moved == {"Ada": -2, "Player 2": 1}
    window.press("Space", "Enter", "Enter").wait(0.2)
    assert pieces(network, window) == {"Ada": 1, "Player 2": 2}
    assert window.player.match.eligibility.ranked


def test_the_second_board_is_predicted_as_the_first_is(gather):
    window = play(gather(delay=0.1))
    before = bytes(window.canvas.cells)
    window.hold("Enter")
    assert window.player.match.confirmed(1).status.pieces == 0
    assert window.app.screen._seats.views()[1].status.pieces == 1
    assert bytes(window.canvas.cells) != before


def test_each_has_their_own_handling_and_keys(gather, network, tmp_path):
    (tmp_path / "settings.toml").write_text(
        '[players.2.handling]\ndas = 50\narr = 0\n[players.2.keys]\nleft = ["G"]\n'
    )
    window = play(gather())
    before = columns(network, window)
    window.hold("A")
    window.hold("G")
    window.wait(0.12).app.release_keys()
    window.wait(0.2)
    assert columns(network, window) == {"Ada": before["Ada"] - 1, "Player 2": 0}


def test_a_players_keys_and_name_are_changed_on_their_card_and_kept(gather, tmp_path):
    window = gather().press("2").choose("hard_drop", "Enter", "G").press("Esc")
    window.choose("name 2", "Enter").type("Zoë").press("Enter").wait(0.5)
    saved = SettingsFile(tmp_path / "settings.toml").settings
    assert saved.values == {("players", "2", "keys", "hard_drop"): ("Enter", "Pad Up", "G")}
    assert "version = 3" in (tmp_path / "settings.toml").read_text()
    window.press("Esc").wait(0.5).client.local_players.gather()
    assert devices(window.wait(0.5)) == [("Ada", None), ("Zoë", None)]


def test_a_key_that_two_have_chosen_is_marked(gather, tmp_path):
    assert not gather().shows("Another's key")
    (tmp_path / "settings.toml").write_text('[players.2.keys]\nleft = ["A"]\n')
    assert gather().shows("Another's key")


@pytest.mark.parametrize(
    ("pads", "opened_with", "expected"),
    [
        ((), None, [None, None]),
        ((1,), None, [None, 1]),
        ((1,), 1, [1, None]),
        ((1, 2), None, [1, 2]),
        ((1, 2, 3), 2, [2, 1, 3]),
        ((1, 2, 3, 4, 5), None, [1, 2, 3, 4]),
    ],
)
def test_everyone_with_a_gamepad_is_in_from_the_start(gather, pads, opened_with, expected):
    assert [pad for _, pad in devices(gather(pads=pads, pad=opened_with))] == expected


def test_a_new_gamepad_joins_with_a_press_and_two_can_swap(gather):
    window = gather(pads=[1])
    window.app.plug_in(2)
    tap(window, 2, "Pad A").wait(0.3)
    assert devices(window) == [("Ada", None), ("Player 2", 1), ("Player 3", 2)]
    window.choose("pad 1", "Right")
    assert devices(window) == [("Ada", 1), ("Player 2", None), ("Player 3", 2)]
    assert [name for name, _ in devices(window.choose("remove 2", "Enter"))] == ["Ada", "Player 3"]


def test_four_gamepads_each_play_their_own_board(gather, network):
    window = play(gather(pads=[1, 2, 3, 4]))
    for pad in (1, 2, 3, 4):
        tap(window, pad, *["Pad Up"] * pad)
    window.press("Space", "Enter").wait(0.2)
    assert pieces(network, window) == {"Ada": 1, "Player 2": 2, "Player 3": 3, "Player 4": 4}


def test_one_gamepads_release_leaves_anothers_key_held(gather, network):
    window = play(gather(pads=[1, 2]))
    window.app.key_down("Pad Left", window.player.now, 1)
    tap(window, 2, "Pad Left").wait(0.5)
    lefts = columns(network, window)
    assert lefts["Ada"] == 0 and lefts["Player 2"] >= 2


def test_alone_on_the_keyboard_the_first_player_keeps_their_usual_keys(gather, network):
    window = play(gather("classic", pads=[1]))
    tap(window.press("D", "Enter"), 1, "Pad Up").wait(0.2)
    assert pieces(network, window) == {"Ada": 2, "Player 2": 1}


def test_one_press_gets_everyone_ready_for_a_rematch(gather):
    window = play(gather().press("K").wait(0.3))
    first = window.player.match
    while not first.end:
        window.press("Space", "Enter")
    assert first.end.result.winners == (first.names.index("Player 3"),)
    assert not window.wait(3).room.playing
    started(window.press("Enter"))
    assert window.player.match is not first and window.player.match.setup.seats == 3


def test_either_players_pauses_serve_both(gather):
    window = play(gather())
    for _ in range(4):
        assert window.press("P").wait(0.3).player.match.phase is Phase.PAUSED
        assert window.shows("P to resume")
        started(window.press("P"))
    assert window.press("P").wait(0.3).shows("You have used your 2 pauses")


def test_an_unplugged_gamepad_pauses_a_match_only_if_everyone_is_here(gather, network):
    window = play(gather(pads=[1, 2]))
    window.app.unplug(2, window.player.now)
    assert window.wait(0.3).player.match.phase is Phase.PAUSED

    stranger = network.join("Cy")
    window.client.leave()
    window.wait(0.3).client.join("club")
    window.wait(0.5)
    stranger.ask(requests.Join("club"))
    stranger.ask(requests.Ready())
    started(window.choose("ready", "Enter"))
    window.app.unplug(2, window.player.now)
    assert window.wait(0.3).player.running


def test_they_follow_into_a_locked_room_and_out_again(gather, network):
    (host,) = network.room("Cy", rules="modern", password="sesame")
    host.ask(requests.Ready())
    window = gather().press("K")
    window.client.join("club", password="sesame")
    window.wait(0.5).choose("ready", "Enter")
    assert set(started(window).player.match.names) == {"Cy", "Ada", "Player 2", "Player 3"}
    window.press("Esc", "Q").wait(0.5)
    assert [member.name for member in host.session.room.members] == ["Cy"]
    assert window.shows("Play together")


def test_the_hosts_start_now_leaves_out_nobody_at_this_machine(gather, network):
    window = gather()
    window.client.join("club")
    window.wait(0.5)
    network.join("Cy").ask(requests.Join("club"))
    assert started(window.wait(0.1).press("G")).player.match.names == ("Ada", "Player 2")


def test_they_watch_and_sit_down_together(gather):
    window = gather()
    window.client.join("club")
    window.wait(0.5).press("W").wait(0.5)
    assert [member.watching for member in window.room.members] == [True, True]
    window.choose("ready", "Enter").wait(0.5)
    assert [member.watching for member in window.room.members] == [False, False]


def test_one_who_was_removed_from_a_room_is_told_once_and_holds_nobody_up(gather, network):
    (host,) = network.room("Cy", rules="modern")
    window = gather().press("K")
    window.client.join("club")
    window.wait(0.5)
    host.ask(requests.Remove("Player 2"))
    assert window.wait(0.5).shows("Player 2: You were removed")
    host.ask(requests.Ready())
    assert not window.wait(8).shows("You were removed")
    started(window.choose("ready", "Enter"))
    assert window.player.match.names == ("Cy", "Ada", "Player 3")


def test_a_second_player_whose_connection_drops_goes_on_playing(gather, network):
    window = play(gather())
    _, second = window.client.local_players
    second.server.link.player.wire.hang_up()
    window.wait(0.3)
    second.server.link.player.connect()
    window.wait(0.6).press("Enter").wait(0.2)
    assert pieces(network, window) == {"Ada": 0, "Player 2": 1}


def test_one_whom_the_server_sends_away_is_named(gather):
    window = gather()
    _, second = window.client.local_players
    second.session.lose("The server is full.")
    assert window.wait(0.1).shows("Player 2 has left the game. The server is full.")
    assert devices(window) == [("Ada", None)]


def test_going_back_disconnects_the_others_and_restores_the_usual_keys(gather, network):
    window = gather("classic").press("Esc").wait(0.3)
    assert len(window.client.local_players) == 1
    window.client.play_solo()
    assert lose(started(window)).player.match.end


@pytest.mark.parametrize("size", [(800, 600), (1920, 1080)])
def test_the_screens_fit(gather, size):
    window = gather("league", pads=[1])
    window.size = size
    window.check_layout().press("K", "K").wait(0.3).check_layout()
    window.press("2").check_layout().press("1").check_layout().press("Esc")
    window.choose("play", "Enter").wait(1).check_layout()
    started(window).check_layout().press("Esc").check_layout()


def test_those_who_share_the_window_play_with_a_bot(gather):
    window = gather().press("B").wait(1)
    assert "Level 1 bot" in window.player.match.names
    assert window.player.match.setup.seats == 3


def test_a_bot_goes_only_to_the_room_that_was_opened_for_it(gather, monkeypatch):
    window = gather()
    with monkeypatch.context() as connection_down:
        connection_down.setattr(window.player.session, "send", lambda _: None)
        window.press("B")
    window.client.join("club")
    assert not any(it.bot for it in window.wait(1).room.members)


def test_leaving_before_the_bot_comes_makes_nobody_ready_in_the_next_room(
    gather, network, monkeypatch
):
    monkeypatch.setattr(Bots, "add", lambda _: None)
    window = gather().press("B").wait(0.5).press("Esc").wait(0.5)
    network.join("Cy").send(requests.Join("club", seats=3))
    window.wait(0.2).client.join("club")
    assert [member.ready for member in window.wait(2).room.members] == [False] * 3
