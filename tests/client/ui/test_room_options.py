"""The options screen, presets, and matches that are played with options."""

import pytest

from tests.client.ui.headless_window import lose, start_match
from tests.sweeps import sweep
from tetris_client.settings.file import SettingsFile
from tetris_core.engine.options import OPTIONS
from tetris_core.protocol.events import Error
from tetris_core.protocol.requests import Configure
from tetris_core.words.options import OPTION_ITEMS
from tetris_server.organiser.rooms import Rooms

EVERYTHING = {
    "previews": 1, "hold": False, "half_turn": False, "kicks": "srs", "spins": "none",
    "combo": "table", "lock_delay": 120, "garbage_percent": 400, "garbage_delay": 300,
    "garbage_cap": 20, "messiness": 100, "margin_time": 600, "time_limit": 3600,
}  # fmt: skip


def test_the_host_sets_options_and_a_guest_sees_what_differs(open_room):
    ada, bob = open_room()
    ada.press("O").choose("previews", "Left", "Left").choose("hold", "Enter")
    assert ada.room.options == {"previews": 3, "hold": False}
    bob.wait(0.1)
    assert (bob.under("Previews"), bob.under("Hold")) == ("3", "Off")
    assert bob.shows("Not ranked: the room has changed options")
    assert bob.press("O").under("Previews") == "Modern: 5" and bob.under("Kicks") == "SRS"
    assert bob.choose("previews", "Enter", "Backspace", "X").room.options["previews"] == 3
    assert bob.shows(OPTIONS["previews"].help)
    assert ada.choose("hold", "Backspace").room.options == {"previews": 3}
    assert not ada.press("X").room.options and "Ranked" in ada.texts


@pytest.mark.slow
@pytest.mark.parametrize("name", sweep(OPTIONS, quick=OPTIONS.keys() - {"time_limit"}))
def test_the_server_takes_every_value_that_the_screen_offers(open_room, name):
    (ada,) = open_room("Ada", rules="league")
    item, seen = OPTION_ITEMS[name], set()
    ada.press("O")
    for key in ("Left", "Right"):
        for _ in item.values:
            seen.add(ada.choose(name, key).room.options.get(name, "own"))
    assert len(seen) == len(item.values)
    assert not ada.player.received(Error)


def test_a_gamepad_reaches_every_control_and_tab_changes_the_column(open_room):
    (ada,) = open_room("Ada")
    menu = ada.press("O").app.screen.menu
    assert {ada.press("Pad Down") and menu.focus for _ in range(25)} == {
        c.id for c in menu.controls
    }
    ada.choose("hold")
    assert [ada.press("Tab") and menu.focus for _ in range(3)] == [
        "garbage_delay",
        "ranked",
        "hold",
    ]


def test_changes_made_faster_than_the_server_answers_are_all_kept(open_client):
    ada = open_client(rules="modern", delay=0.15)
    ada.client.join("club")
    ada.wait(0.5).press("O")
    for id in ("previews", "previews", "hold", "pauses"):
        ada.choose(id).hold("Left")
        ada.app.key_up("Left", ada.player.now)
    assert ada.wait(1.5).room.options == {"previews": 3, "hold": False} and not ada.room.pauses


def test_other_rules_keep_the_options_that_they_take(open_room):
    (ada,) = open_room("Ada", options={"hold": False, "garbage_cap": 2, "kicks": "srs+"})
    assert ada.choose("rules", "Right").room.options == {"hold": False, "garbage_cap": 2}
    assert ada.choose("rules", "Right").room.options == {"garbage_cap": 2}
    assert ada.room.rules == "classic" and ada.press("O").under("Hold") == "Not under Classic"


def test_the_rooms_own_settings(open_room):
    ada, bob = open_room(first_to=2)
    ada.press("O").choose("win_by_two", "Enter").choose("ranked", "Enter").choose("pauses", "Enter")
    assert bob.wait(0.1).shows("the host has turned ranking off") and bob.under("Pauses") == "Off"
    start_match(ada, bob)
    assert bob.shows("first to 2, win by two") and not bob.shows("ause")
    assert bob.press("P").shows("Pauses are off") and bob.player.running


def test_the_count_to_an_automatic_start_is_on_show(open_room):
    idle_host, bob, cy = open_room("Ada", "Bob", "Cy")
    idle_host.press("O").choose("auto_start", "Right")
    bob.press("Enter")
    assert cy.press("Enter").shows("Starting in 15")
    assert idle_host.wait(5).shows("Starting in 10")
    assert cy.wait(10).player.match.start.players == ("Bob", "Cy")


def test_boards_and_key_hints_follow_the_options(open_room):
    ada, bob = start_match(*open_room())
    assert {"HOLD", "hold", "180°"} <= set(ada.texts)
    grids = len(ada.canvas.layers[0].grids) // 8
    lose(ada, "Space").wait(1.1).press("Esc")
    ada.client.rooms.configure(options={"hold": False, "half_turn": False, "previews": 2})
    start_match(ada.wait(0.2), bob)
    assert not {"HOLD", "hold", "180°"} & set(ada.texts) and "APP" in ada.texts
    assert (grids, len(ada.canvas.layers[0].grids) // 8) == (2 + 2 * 5, 2 + 2 * 2)
    presses = ada.player.match.confirmed(0).counts.presses
    assert ada.press("C", "A").wait(0.2).player.match.confirmed(0).counts.presses == presses


def test_the_clock_counts_up_or_down_to_a_time_limit(open_room, network):
    ada, bob = start_match(*open_room(options={"time_limit": 30}))
    assert ada.wait(10).shows("0:20 left") and ada.shows("0 sent")
    network.live_match(ada.player).games[1].rows_sent = 3
    assert bob.wait(20).shows("YOU WIN") and bob.shows("time is up") and "SENT" in bob.texts
    ada.client.rooms.configure(options={})
    start_match(ada.wait(0.2), bob)
    assert "0:05" in ada.wait(5).texts


def test_a_preset_is_saved_loaded_in_another_room_and_deleted(open_room, open_client, tmp_path):
    (ada,) = open_room("Ada", rules="league", first_to=3, pauses=False, options={"hold": False})
    assert ada.press("O", "P", "S", "Enter").shows("A name cannot be empty")
    assert ada.type("Friday").press("Enter").under("Friday").startswith("League  ·  first to 3")

    later = open_client("Ada again")
    later.client.join("other")
    later.wait(0.2).client.rooms.configure(teams=2, ranked=False, options={"garbage_cap": 1})
    room = later.wait(0.2).press("O", "P", "Enter").room
    assert (room.rules, room.first_to, room.options) == ("league", 3, {"hold": False})
    assert (room.teams, room.ranked, room.pauses) == (0, True, False)
    assert later.press("P", "D", "Enter").shows("Friday")
    assert later.press("D", "Y").shows("None yet")
    assert not SettingsFile(tmp_path / "settings.toml").presets


def test_a_preset_is_replaced_only_when_the_host_says_so(open_room):
    (ada,) = open_room("Ada")
    ada.press("O", "P", "S").type("Friday").press("Enter", "Esc").choose("hold", "Enter")
    presets = ada.app.settings_file
    assert ada.press("P", "S").type("FRIDAY").press("Enter").shows("Replace Friday?")
    assert not ada.press("Esc").shows("Replace") and not presets.presets["Friday"].options
    ada.press("S").type("FRIDAY").press("Enter", "Y")
    assert {name: it.options for name, it in presets.presets.items()} == {"Friday": {"hold": False}}


def test_a_guest_can_keep_a_rooms_setup_but_not_load_one(open_room):
    _, bob = open_room(options={"previews": 1})
    bob.press("O", "P", "S").type("Theirs").press("Enter").click("Theirs")
    assert bob.shows("Only the host can load") and bob.shows("Previews: 1")


def test_a_file_that_was_broken_meanwhile_is_explained_and_left_alone(open_room, tmp_path):
    (ada,) = open_room("Ada")
    broken = '[presets.Mine]\nrules = "modern"\npreviews = 9\n'
    (tmp_path / "settings.toml").write_text(broken)
    ada.press("O", "P", "S").type("New").press("Enter")
    assert "previews is a whole number from 1 to 5" in " ".join(ada.texts)
    assert (tmp_path / "settings.toml").read_text() == broken


@pytest.mark.parametrize("size", [(800, 600), (1280, 720), (700, 1000)])
def test_the_layout_holds_with_everything_changed(open_room, size):
    settings = {"win_by_two": True, "ranked": False, "pauses": False, "guest_bots": False}
    windows = open_room(
        "W" * 24, "M" * 24, rules="league", options=EVERYTHING, first_to=20, auto_start=100,
        hold_start=True, **settings,
    )  # fmt: skip
    assert windows[0].room.options == EVERYTHING
    for window in windows:
        window.size = size
        window.check_layout().press("O").check_layout()
    host, guest = windows
    host.press("P", "S").type("W" * 24).press("Enter").check_layout().press("Esc", "Esc")
    guest.press("Esc", "Enter")
    lose(host.press("G").wait(3.2).check_layout(), "Space").check_layout()


def test_a_room_with_no_host_is_said_to_be_the_organisers(open_client, network):
    Rooms(network.hub).open("hall", Configure())
    window = open_client()
    window.client.join("hall")
    assert window.wait(0.2).press("O").shows("The organiser runs this room")
