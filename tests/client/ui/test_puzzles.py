"""Fixing one's worst moves in the window, which the server sets and judges."""

import pytest

from tests.client.ui.headless_window import lose, start_match
from tetris_client.ui.boards.key_hints import first_key
from tetris_client.ui.boards.suggestion import KEYSTROKE_ACTIONS
from tetris_core.search.placements import Target, route

TAPS = {"left_wall": 9, "right_wall": 9}


def wait_for(window, stage):
    for _ in range(100):
        if (
            practice := window.wait(0.1).client.session.practice
        ) and practice.puzzle.stage == stage:
            return window.check_layout()
    raise AssertionError(f"no puzzle came to be {stage}")


def follow_hint(window):
    board = window.app.screen.board
    keymap, cells = window.app.settings.keymap("classic"), board.state.outlines[0].cells
    for key in route(board.game, Target(cells, "none", False)).keys:
        window.press(*[first_key(keymap, KEYSTROKE_ACTIONS[key])] * TAPS.get(key, 1))


def do_every_kind_of_puzzle(window):
    """From the results: a miss and a fix with both hints, and then two skips."""
    wait_for(window.wait(2).check_layout().choose("fix", "Enter"), "solving")
    wait_for(window.press("D"), "missed")
    follow_hint(wait_for(window.press("H", "H"), "solving"))
    wait_for(window, "fixed")
    wait_for(window.press("N", "N"), "shown")
    return wait_for(window.press("N", "N", "N"), "done")


@pytest.mark.slow
def test_a_fix_is_counted_and_escape_leads_back_to_the_rooms_results(open_room, network):
    ada, _ = start_match(*open_room(rules="classic"))
    assert do_every_kind_of_puzzle(lose(ada)).shows("You fixed 1 of 3!")
    person = network.hub.registry.get(ada.client.session.welcome.player)
    assert network.hub.records.of(person) == {"mistakes_fixed": 1}
    assert ada.press("Esc").wait(2).shows("Watch replay") and ada.room
