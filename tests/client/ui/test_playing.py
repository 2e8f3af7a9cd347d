"""The game screen, as a player uses it."""

import pytest

from tests.client.ui.headless_window import lose, lose_with_a_row
from tetris_client.ui.boards import effects
from tetris_client.ui.boards.board import letters_of
from tetris_client.ui.boards.call_outs import call_outs
from tetris_client.ui.window import sound
from tetris_core import Game
from tetris_core.engine.view import BoardView
from tetris_core.protocol.events import Error
from tetris_core.protocol.requests import Leave, Pause, Ready
from tetris_core.translation import Phrase


def playing(open_client, **options):
    return open_client(**options).press("Enter").wait(1.6)


def test_enter_starts_a_classic_game_with_everything_in_view(open_client):
    window = open_client().press("Enter")
    assert max(window.drawn, key=lambda text: text.size).text == "3"
    window.wait(1.6)
    for words in (
        "Classic",
        "NEXT",
        "SCORE",
        "HIGH SCORE",
        "ROWS",
        "1.0 rows/s",
        "Pause",
        "New game",
    ):
        assert words in window.texts
    assert window.sounds == ["count", "count", "count", "go"]


def test_the_piece_moves_in_the_frame_of_the_key_press_whatever_the_ping(open_client):
    window = open_client(delay=0.15).press("Enter").wait(2)
    before = bytes(window.canvas.cells[:220])
    window.hold("Left")
    assert bytes(window.canvas.cells[:220]) == before[1:] + b"."


@pytest.mark.parametrize(
    ("rules", "key", "rotation"),
    [
        ("classic", "Up", 3),
        ("classic", "X", 1),
        ("modern", "Up", 1),
        ("modern", "Ctrl", 3),
        ("modern", "A", 2),
    ],
)
def test_each_style_has_its_own_keys(open_client, rules, key, rotation):
    window = playing(open_client, rules=rules)
    while window.game.piece.kind == "O":
        window.press("D" if rules == "classic" else "Space")
    assert window.press(key).game.piece.rotation == rotation


def test_space_and_the_button_pause_and_resume(open_client):
    window = playing(open_client).press("Space")
    tick = window.player.match.tick
    assert window.wait(5).shows("PAUSED") and window.player.match.tick == tick
    assert not window.click("Resume").shows("PAUSED")
    assert window.player.match.tick > tick


def test_a_direction_charges_during_the_countdown_and_across_a_restart(open_client):
    window = open_client().press("Enter")
    window.hold("Left")
    window.press("N").wait(0.9).wait(0.7)
    assert min(column for _, column in window.game.piece.cells) == 0


def test_the_slider_sets_the_speed_by_mouse_and_keys_and_outlasts_the_game(open_client):
    window = playing(open_client)
    slider = next(control for control in window.app.screen.menu.controls if control.id == "speed")
    window.app.screen.menu.press(slider.rect.x + 30, slider.rect.centre_y)
    window.app.screen.menu.drag(5000)
    assert window.wait(0.1).under("SPEED") == "20.0 rows/s"
    assert window.press("-", "N").wait(0.2).under("SPEED") == "19.0 rows/s"


def test_n_works_while_paused_and_the_score_counts(open_client):
    window = playing(open_client).press("D", "Space")
    score = window.under("SCORE")
    window.press("N")
    assert (window.under("SCORE"), window.under("HIGH SCORE")) == ("0", score)
    assert not window.shows("GAME OVER") and "lose" not in window.sounds


def test_game_over_ignores_keys_for_a_second_and_then_offers_the_replay(open_client):
    window = lose_with_a_row(playing(open_client)).press("Enter", "Space", "W", "Esc")
    assert (
        window.shows("GAME OVER")
        and window.shows("New high score")
        and window.shows("/club/replays/")
    )
    window.wait(1).press("W")
    assert type(window.app.screen).__name__ == "ReplayScreen"
    assert window.press("Esc").shows("GAME OVER")
    assert window.press("Esc").shows("Play against a bot")


def test_the_results_compare_with_the_players_best(open_client):
    window = lose(
        playing(open_client).press("Left", "Left", "Left", "D", "Right", "Right", "Right", "D")
    )
    best = window.player.match.end.result.standings[0].score
    assert window.shows(f"Score: {best}") and not window.shows("NEW BEST!"), "it has no row"
    lose_with_a_row(window.wait(1.1).press("N").wait(1.6))
    score = window.player.match.end.result.standings[0].score
    assert window.shows(f"{score}, which is {best - score} off your best")


def test_the_time_shown_is_the_time_stored_and_the_replays(open_client, network):
    window = playing(open_client, mode="sprint").wait(2)
    network.live_match(window.player).games[0].lines = 40
    window.press("D")
    ticks = network.archive.replay().ticks
    time = f"0:{ticks // 60:02}.{round(ticks % 60 * 1000 / 60):03}"
    assert window.under("TIME") == window.under("Time") == time
    assert next(network.archive.database.records(None))[3].ticks == ticks


def test_the_menu_pauses_a_solo_game_and_a_gamepad_can_work_it(open_client):
    window = playing(open_client).press("Pad Start")
    assert window.player.match.phase.name == "PAUSED"
    assert window.press("Pad B").player.running
    assert window.press("Pad Start", "Pad Down", "Pad Down", "Pad Down", "Pad A").shows(
        "Play against a bot"
    )


def test_versus_from_the_start_screen_to_a_rematch(open_client):
    ada, bob = open_client("Ada"), open_client("Bob")
    ada.press("V").wait(0.3)
    assert bob.wait(0.1).shows("Join Ada") and bob.shows("2 online")
    bob.press("J").wait(3.1).press("Space")
    assert ada.wait(0.1).shows("by Bob") and not ada.shows("to resume")
    assert "pause" not in [control.id for control in ada.app.screen.menu.controls]
    lose(bob.press("Space").wait(3.1))
    assert ada.wait(1.1).shows("YOU WIN") and bob.wait(1.1).shows("Ada wins")
    assert ada.press("N").shows("Waiting for Bob")
    assert bob.wait(0.1).shows("Ready for a rematch: Ada")
    assert not bob.press("N").shows("GAME OVER")


def test_a_knocked_out_player_sees_their_place_and_watches(open_client, network):
    ada = open_client("Ada")
    ada.client.join("club")
    others = network.room("Bob", "Cy")
    for other in others:
        other.send(Ready())
    ada.wait(0.1).press("Enter").wait(3.1)
    assert ada.press("T").shows("In turn") and ada.shows("3 left")
    assert others[0].ask(Pause()) == "not_host"
    for _ in range(12):
        ada.press("D")
    assert ada.wait(1.5).shows("You came 3rd") and "Ada" not in ada.texts
    others[0].ask(Leave())
    assert ada.wait(0.1).shows("Cy wins")


def test_a_poor_link_is_pointed_out(open_client):
    window = playing(open_client)
    assert window.shows("recording")
    window.player.wire.cut = True
    assert window.wait(2.5).shows("poor connection")


def test_the_two_lowest_hidden_rows_and_the_ghost_are_drawn():
    game = Game("modern", board=["X........."] * 23, queue="T")
    letters = letters_of(BoardView(game.well, game.status()), ghost=True).decode()
    rows = [letters[at : at + 10] for at in range(0, 220, 10)]
    assert rows[:3] == ["X.........", "X...T.....", "X..TTT...."]
    assert rows[-2:] == ["X...t.....", "X..ttt...."]


def test_a_spin_is_called_out_heard_and_flies_once_even_if_predicted_twice():
    game = Game("modern", board=["XXXX......", "XXX...XXXX", "XXXX.XXXXX"], queue="T")
    before = BoardView(game.well, game.status())
    for key in ("cw", "floor", "cw", "drop"):
        game.press(key)
    after, watcher = BoardView(game.well, game.status()), effects.Effects(chains=True)
    assert [watcher.update(view, 0) for view in (before, after, before, after)] == [
        [],
        ["spin"],
        [],
        [],
    ]
    assert watcher.attacks(0.25) == [(4, 0.25)]
    assert [line.text for line in call_outs(game.last_lock, True)] == ["T-SPIN", "DOUBLE"]


@pytest.mark.parametrize("name", sound.EFFECTS)
def test_each_sound_is_audible_short_and_never_clips(name):
    samples = [sample for sample, _ in zip(sound.samples(name), range(22050), strict=False)]
    assert 0.05 < max(map(abs, samples)) < 1
    assert not any(samples[15000:])


def test_keys_meant_for_the_game_press_nothing_when_the_connection_drops(open_client):
    window = playing(open_client)
    window.player.session.interrupted = "The cable is out."
    window.wait(0.1).press(*["Space", "Esc", "Enter"] * 10)
    assert window.shows("Reconnecting")
    window.wait(0.6).app.key_down("Esc", window.player.now)
    assert not window.app.screens


def test_a_match_that_is_not_being_recorded_says_so(open_client):
    window = playing(open_client)
    window.player.receive(
        Error.of("not_recorded", Phrase("why", "This match is not being recorded: no space."))
    )
    assert window.wait(10).shows("not recorded  ·")


def keys_played(window, network):
    """What the server logged, once the game has been left."""
    window.wait(0.2).client.leave()
    window.wait(0.2)
    return [
        (tick, action.key)
        for tick, _, action in network.archive.replay().entries
        if hasattr(action, "key")
    ]


def test_a_hold_and_the_newest_turn_held_through_the_countdown_act_once_on_the_first_piece(
    open_client, network
):
    window = open_client(rules="modern").press("Enter").press("A")
    for key in ("Z", "X", "C", "Shift"):
        window.hold(key)
    first, second = window.game.piece.kind, window.game.status().previews[0]
    window.wait(0.9).wait(0.9)
    assert (window.game.status().hold, window.game.piece.kind) == (first, second)
    played = keys_played(window.press("Space"), network)
    assert [key for _, key in played] == ["hold", "cw", "drop"]
    assert played[0][0] == played[1][0] <= 1


def test_a_held_turn_comes_before_a_drop_that_beats_the_first_frame(open_client, network):
    window = open_client(rules="modern").press("Enter")
    window.hold("X")
    network.run(1.6)
    assert [key for _, key in keys_played(window.press("Space"), network)] == ["cw", "drop"]


def test_a_turn_held_across_a_restart_acts_in_the_new_game(open_client, network):
    window = playing(open_client, rules="modern")
    window.hold("Z")
    window.press("N").wait(1.6).press("Space")
    assert [key for _, key in keys_played(window, network)] == ["ccw", "drop"]
