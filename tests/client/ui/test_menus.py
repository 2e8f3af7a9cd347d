"""The lobby, a room, the rankings and the settings, by keyboard and by mouse."""

import pytest

from tests.client.ui.tours import LONG, tour_with_the_longest_names
from tests.sweeps import sweep
from tetris_client.settings.file import SettingsFile
from tetris_core.protocol.requests import Join


@pytest.mark.slow
def test_five_hundred_rooms_can_be_scrolled_and_searched(open_client, network):
    for number in range(500):
        network.join(f"p{number}", token=None).send(Join(f"room {number}"))
    window = open_client().press("A")
    window.hold("Down")
    window.wait(0.9).wait(0.9).wait(0.9).wait(0.9)
    window.app.key_up("Down", window.player.now)
    focus = window.app.screen.menu.focus.removeprefix("room ")
    assert int(focus.split()[1]) > 55 and focus in window.wait(0.2).texts
    window.press("F").type("room 499").wait(0.3).press("Down", "Enter")
    assert window.player.session.room.name == "room 499"
    assert window.press("Esc").wait(0.3).shows("room 0")


def test_a_room_is_made_with_a_password_that_the_next_player_is_asked_for(open_client):
    ada, bob = open_client("Ada"), open_client("Bob")
    assert ada.press("A", "C", "Enter").shows("A name cannot be empty")
    ada.type("club").press("Tab").type("sesame")
    assert ada.shows("••••••") and not ada.shows("sesame")
    ada.press("Enter")
    assert bob.wait(0.3).press("J").shows("has a password")
    assert bob.type("open").press("Enter").shows("not the room's")
    assert bob.type("sesame").press("Enter").shows("0 of 2 ready")


def test_the_host_sets_up_the_room_and_a_guest_only_sees_it(open_client):
    ada, bob = open_client("Ada"), open_client("Bob")
    for window in (ada, bob):
        window.client.join("club")
        window.wait(0.1)
    ada.wait(0.1).click("Classic").click("None").click("Bob").choose("received", "Right", "Esc")
    assert bob.wait(0.1).shows("Bricks") and bob.shows("gets 125% · Blue")
    assert bob.click("Bricks").player.session.room.rules == "bricks"
    bob.press("T").type("good luck").press("Enter")
    assert ada.wait(0.1).shows("good luck")
    ada.click("gets 125% · Blue · 0 won").click("Remove from room")
    assert bob.wait(0.1).shows("The host removed you") and bob.shows("Play against a bot")


def test_a_ranking_leads_to_its_replay_to_watch_or_save(open_client, network, tmp_path):
    played = network.solo(name="Bob")
    played.top_out()
    window = open_client().press("K").wait(0.3)
    assert window.under("Bob") == str(played.match.end.result.standings[0].score)
    window.press("Down", "Down", "S")
    (saved,) = (tmp_path / "replays").iterdir()
    assert saved.read_bytes() == network.archive.files[saved.stem]
    assert type(window.press("Enter").app.screen).__name__ == "ReplayScreen"
    assert window.press("Esc", "H").wait(0.3).shows("Classic endless")


def test_a_server_cannot_choose_where_a_replay_is_saved(open_client, tmp_path):
    window = open_client()
    window.client.downloads.save("../../settings")
    assert window.wait(0.1).shows("cannot be a file's") and not (tmp_path / "replays").exists()


def test_handling_is_saved_as_it_changes_and_can_be_tried(open_client, tmp_path):
    window = open_client().press("S", "Down", "Down", "Left", "Left")
    assert SettingsFile(tmp_path / "settings.toml").settings.handling.arr == 31
    before = bytes(window.press("T").canvas.cells[:100])
    window.hold("Left")
    assert bytes(window.canvas.cells[:100]) == before[1:] + b"."
    assert window.press("Esc", "Esc").shows("Play against a bot")


def test_a_key_can_be_added_and_a_conflict_shows(open_client):
    window = open_client().press("S", "2").click("+ add a key")
    assert window.shows("Press a key for menu")
    window.press("X")
    assert window.shows("X is also turn right") and window.shows("X is also menu")
    assert not window.click("X  ×").shows("is also")
    assert window.app.settings.keys("classic", "menu") == ("Esc", "Pad Start")


def test_a_rebound_key_plays(open_client):
    window = open_client()
    window.app.change_settings({("keys", "classic", "hard_drop"): ("/", "Num 5")})
    assert window.press("Enter").wait(1.6).press("D", "/", "Num 5").game.pieces == 2


@pytest.mark.parametrize(
    "size", sweep([(800, 600), (1920, 1080), (3840, 2160), (700, 1000)], quick=[(800, 600)])
)
@pytest.mark.parametrize(
    ("rules", "seats"),
    [
        ("classic", 2),
        ("modern", 2),
        ("modern", 8),
        pytest.param("classic", 100, marks=pytest.mark.slow),
    ],
)
def test_the_layout_holds_with_the_longest_names(open_client, size, rules, seats):
    window = open_client(LONG, rules=rules)
    window.size = size
    tour_with_the_longest_names(window, seats)
