"""Which key does what."""

import pytest

from tetris_client.controls.key_names import key_named
from tetris_client.controls.keymap import DEFAULT_KEYMAPS, action_of, actions_of


@pytest.mark.parametrize("side", ["Left", "Right"])
def test_a_modifier_with_no_side_means_either(side):
    keymap = DEFAULT_KEYMAPS["modern"]
    assert action_of(keymap, f"{side} Shift") == "hold"
    assert action_of(keymap, f"{side} Ctrl") == "turn_left"
    assert action_of(keymap, f"{side} Alt") is None


def test_a_side_of_its_own_wins_and_is_shown_as_a_conflict():
    keymap = {"hold": ("Shift", "Left Shift"), "half_turn": ("Right Shift",)}
    assert actions_of(keymap, "Right Shift") == ["half_turn", "hold"]
    assert actions_of(keymap, "Left Shift") == ["hold"]


def test_the_sides_are_spelt_loosely():
    names = [key_named(text) for text in ("right_shift", "LeftControl", "AltGr", "shift")]
    assert names == ["Right Shift", "Left Ctrl", "Right Alt", "Shift"]
