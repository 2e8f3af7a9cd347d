"""Fixing one's worst moves in the window, which the server sets and judges."""

import pytest

from testbed.made_up_language import made_up, missed, speaking_made_up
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


@pytest.mark.slow
def test_a_miss_a_fix_and_skips_beside_a_room_in_the_made_up_language(open_room):
    with speaking_made_up():
        ada, _ = start_match(*open_room("Åðå", "Ɓö", rules="classic"))
        lose(ada).wait(2).choose("fix", "Enter")
        seen = set(wait_for(ada, "solving").texts)
        seen.update(wait_for(ada.press("D"), "missed").texts)
        assert ada.shows(made_up("Not yet"))
        ada.press("H", "H")
        follow_hint(wait_for(ada, "solving"))
        seen.update(wait_for(ada, "fixed").texts)
        for _ in range(5):
            seen.update(ada.press("N").texts)
        seen.update(wait_for(ada, "done").texts)
        assert ada.client.session.practice.puzzle.results == ("helped", "skipped", "skipped")
        assert not missed(seen, ["Esc", "Space", "Shift", "Enter"])
        assert ada.press("Esc").wait(2).shows(made_up("Watch replay")) and ada.room
