"""Handling and keys that follow a player, and the settings file that they leave alone."""

import math

import pytest

from tests.client.ui.computers import CLUB, Servers
from tetris_client.settings import portable
from tetris_client.settings.file import SettingsFile
from tetris_client.settings.values import Settings
from tetris_core.protocol.requests import AddDevice, Controls, KeepControls

DAS, ARR, SOFT_DROP = (("handling", name) for name in ("das", "arr", "soft_drop"))
HOLD = ("keys", "modern", "hold")
KEPT = Controls(1, {"das": 90, "tap_size": 3}, {"modern": {"hold": ("Q",)}, "touch": {"a": ("B",)}})


@pytest.fixture
def arrive(network, monkeypatch, tmp_path):
    """A player who has kept these controls comes to a computer whose own ARR is 7."""

    def arrive(controls):
        (tmp_path / "settings.toml").write_text("[handling]\narr = 7\n")
        phone = network.join("Ada")
        phone.ask(KeepControls(controls))
        phone.ask(AddDevice())
        window = Servers(monkeypatch, {CLUB: network}).open(tmp_path, "Bob")
        return window.press("U", "T").answer(phone.session.device_code.code)

    return arrive


def on_server(window, network):
    window.wait(1.3)
    return network.hub.registry.named("Ada").controls


def in_file(tmp_path):
    return SettingsFile(tmp_path / "settings.toml").settings.values


def test_they_are_used_and_neither_side_is_overwritten(arrive, network, tmp_path):
    window = arrive(KEPT)
    assert window.app.settings.values == {DAS: 90, HOLD: ("Q",)} and window.shows("followed you")
    assert on_server(window, network) == KEPT and in_file(tmp_path) == {ARR: 7}
    assert window.press("U", "T").answer("Bob").app.settings.values == {ARR: 7}


def test_a_change_here_goes_to_the_server_and_keeps_the_rest(arrive, network, tmp_path):
    window = arrive(KEPT).press("S").choose("das", *["Right"] * 15)
    assert on_server(window, network) == Controls(1, {"das": 105, "tap_size": 3}, KEPT.keys)
    assert in_file(tmp_path) == {ARR: 7, DAS: 105}


def test_either_side_is_replaced_when_the_player_asks(arrive, network, tmp_path):
    window = arrive(KEPT).press("U").choose("save", "Enter")
    assert in_file(tmp_path) == {DAS: 90, HOLD: ("Q",)} and not window.shows("Save mine")
    window.app.settings_file.change({ARR: 5.0})
    window.wait(0.1).choose("replace", "Enter")
    assert on_server(window, network).handling == {"das": 90, "arr": 5}


def test_following_is_switched_on_and_off(arrive, network):
    window = arrive(None).press("U").choose("follow", "Right")
    assert on_server(window, network) == Controls(1, {"arr": 7})
    assert on_server(window.press("Right"), network) is None


def test_a_newer_form_is_neither_used_nor_changed(arrive, network):
    window = arrive(newer := Controls(2, {"das": 1}))
    window.app.change_settings({DAS: 50.0})
    assert window.app.settings.values == {ARR: 7, DAS: 50} and on_server(window, network) == newer
    assert window.press("U").shows("a newer release")


def test_more_keys_than_a_message_holds_do_not_end_the_connection(arrive):
    window, keys = arrive(KEPT), tuple(f"Key {10**9 + number}" for number in range(16))
    window.app.change_settings({at: keys for at in portable.PLACES if at[0] == "keys"})
    assert window.wait(1.3).player.online and window.shows("more keys than the server can keep")


def test_what_no_settings_file_could_hold_gives_the_default():
    handling = {"das": 10**6, "arr": math.nan, "soft_drop": 0, "das_cut": 20}
    keys = {"modern": {"hold": ("Q", "\x1b[2J"), "left": ("j",) * 999}}
    values = portable.values_in(Controls(1, handling, keys))
    expected = {("handling", "das_cut"): 20, ("keys", "modern", "left"): ("J",)}
    assert Settings().changed(values).values == expected


@pytest.mark.parametrize(("here", "kept"), [(math.inf, 41), (40, 40)])
def test_an_instant_soft_drop_is_written_as_the_browser_writes_it(here, kept):
    controls = portable.with_changes(Controls(1), {SOFT_DROP: here})
    assert controls.handling == {"soft_drop": kept}
    assert portable.values_in(controls)[SOFT_DROP] == here
