"""Typing in a room's chat."""

import pytest

from tetris_client.controls.interrupted_typing import InterruptedTyping
from tetris_client.net.client_match import Phase


def type_keys(window, sentence):
    for letter in sentence:
        window.press("Space" if letter == " " else letter.upper())
    return window


def interrupted(open_room, draft="good lu"):
    ada, bob = open_room(rules="classic")
    ada.press("T").type(draft)
    for window in (ada, bob):
        window.client.rooms.set_ready(True)
    return ada.wait(0.2), bob


@pytest.mark.parametrize("draft", ["", "ok"])
def test_left_and_enter_stay_in_the_field(open_room, draft):
    ada, bob = open_room()
    ada.press("T").type(draft).press("Left", "Left", "Left").type("h").press("Enter")
    assert ada.room and [said.text for said in bob.player.session.chat] == ["h" + draft]


def test_a_half_space_and_a_pasted_no_break_space_reach_the_others(open_room):
    ada, bob = open_room()
    ada.app.clipboard.copy("\u00a010\u00a0km")
    ada.press("T").type("می").type("\u200c").type("رود").press("Ctrl+V", "Enter")
    assert bob.wait(0.1).shows("می\u200cرود 10 km")


def test_the_rest_of_a_sentence_does_nothing_to_a_match_and_the_draft_is_kept(open_room):
    ada, bob = interrupted(open_room)
    type_keys(ada, "ck and do not drop anything in the next zone").press("Enter")
    assert ada.player.match.phase is Phase.RUNNING and ada.game.pieces == 0
    assert ada.player.match.server_clock.pauses_left == 2
    assert ada.press("D").game.pieces == 1
    bob.client.leave()
    assert ada.wait(1.5).press("Esc").shows("good lu")


@pytest.mark.parametrize("key", ["Left", "Enter"])
def test_an_arrow_or_enter_ends_the_sentence(open_room, key):
    ada, _ = interrupted(open_room)
    assert ada.press("C", key, "Space").player.match.phase is Phase.PAUSED


def test_keys_come_back_after_a_pause(open_room):
    ada, _ = interrupted(open_room)
    assert ada.wait(3.2).press("D").game.pieces == 1


def test_keys_come_back_even_with_no_pause_and_a_gamepad_never_loses_them():
    typing = InterruptedTyping(0)
    assert not typing.takes("Pad A", 0.1)
    assert [typing.takes("X", half / 2) for half in range(1, 22)] == [True] * 19 + [False] * 2


def test_a_line_that_was_sent_holds_up_no_key(open_room):
    ada, bob = open_room(rules="classic")
    ada.press("T").type("good luck").press("Enter")
    for window in (ada, bob):
        window.client.rooms.set_ready(True)
    assert ada.wait(0.2).press("Space").player.match.phase is Phase.PAUSED


@pytest.mark.parametrize("size", [(800, 600), (1920, 1080)])
def test_the_longest_line_from_the_longest_name_shows(open_room, size):
    ada, other = open_room("Ada", "W" * 24)
    other.client.rooms.say("Start " + "W" * 194)
    ada.size = size
    assert ada.check_layout().shows("Start")
