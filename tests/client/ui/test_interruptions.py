"""A game that the player turns away from, or wants to start again."""

import pytest

from tests.client.ui.headless_window import lose, start_match
from tetris_client.net.client_match import Phase


def solo(open_client, mode="endless"):
    window = open_client("Ada", "modern", mode)
    window.client.play_solo()
    return window.wait(2)


INTERRUPTIONS = pytest.mark.parametrize(
    "interrupt",
    [lambda app: app.lose_focus(app.now), lambda app: app.unplug(1, app.now)],
    ids=["focus", "gamepad"],
)


@INTERRUPTIONS
@pytest.mark.parametrize(
    ("mode", "pauses"),
    [("endless", True), ("marathon", True), ("zen", True)]
    + [(mode, False) for mode in ("sprint", "ultra", "dig", "survival")],
)
def test_only_a_game_that_is_not_timed_pauses(open_client, interrupt, mode, pauses):
    window = solo(open_client, mode)
    interrupt(window.app)
    interrupt(window.wait(0.3).app)
    assert (window.wait(0.3).player.match.phase is Phase.PAUSED) == pauses
    assert not window.shows("Not ranked: a timed")


@pytest.mark.parametrize("keys", [("P",), ("Pad Start", "Pad A"), ("Esc", "Esc")])
def test_it_can_be_resumed_by_key_or_gamepad(open_client, keys):
    window = solo(open_client)
    window.lose_focus()
    assert window.wait(0.3).press(*keys).wait(0.3).player.running


@INTERRUPTIONS
def test_a_match_against_someone_else_goes_on(open_room, interrupt):
    ada, _ = start_match(*open_room())
    interrupt(ada.app)
    assert ada.wait(0.3).player.running


def test_the_key_for_a_new_game_works_at_once_after_a_top_out_and_a_drop_does_not(open_client):
    window = lose(solo(open_client), "Space")
    lost = window.player.match
    assert window.press("Space", "Enter").player.match is lost
    assert window.press("N").wait(0.1).player.match is not lost


def bind_new_game(tmp_path, key):
    (tmp_path / "settings.toml").write_text(f'[keys.modern]\nnew_game = ["{key}"]\n')


def test_r_for_a_new_game_and_the_menus_r_both_work(open_room, tmp_path):
    bind_new_game(tmp_path, "R")
    ada, bob = start_match(*open_room())
    assert type(ada.press("Esc", "R").app.screen).__name__ == "RoomScreen"
    lose(bob, "Space")
    assert bob.press("R").wait(0.2).player.session.member.ready


@pytest.mark.parametrize(("key", "id"), [("S", "settings"), ("Q", "leave")])
def test_a_button_whose_key_is_given_to_new_game_gets_another(open_client, tmp_path, key, id):
    bind_new_game(tmp_path, key)
    window = solo(open_client)
    first = window.player.match
    assert window.press("Esc", key).wait(2).player.match not in (first, None)
    controls = window.press("Esc").app.screen.menu.controls
    assert next(control.shortcut for control in controls if control.id == id) == "1"
