"""The practice screen, driven with no display."""

import random

import pytest

from tests.client.ui.tours import KEYS, TEXTS
from tests.core.replay.samples import sample
from tetris_client.ui.app import INPUT_LOCK_SECONDS
from tetris_client.ui.practice import screen as practice_screen
from tetris_client.ui.practice.screen import PracticeScreen, open_practice
from tetris_client.ui.replays.take_over import TakeOverScreen
from tetris_client.ui.screens.notice import NoticeScreen
from tetris_core import Game
from tetris_core.practice.fumen import read_fumen
from tetris_core.protocol.requests import KeepBest
from tetris_core.replay.seek_index import SeekIndex
from tetris_core.search.placements import Target

FUMEN = "v115@9gF8DeF8DeF8DeF8NeAgH"
SIZES = [(800, 600), (1920, 1080)]


@pytest.fixture
def window(open_client, monkeypatch):
    monkeypatch.setattr(practice_screen, "Random", lambda: random.Random(1))
    monkeypatch.setattr("tetris_client.ui.replays.take_over.Random", lambda: random.Random(1))
    # A frame then finishes any search, however busy the machine is.
    monkeypatch.setattr(practice_screen, "_SEARCH_SECONDS", 60)
    window = open_client().wait(0.2)
    # Practice needs no server, and a stray key must not reach the screens that connect to one.
    window.app.route = lambda: None
    window.app.show_only(NoticeScreen(window.app, "Under practice", "", [("OK", lambda: None)]))
    return window


def practise(window, start="modern"):
    if isinstance(start, str):
        open_practice(window.app, start)
    else:
        window.app.open(PracticeScreen(window.app, start))
    return window.wait(0.02).app.screen


def take_over(window, kind="duel", tick=300, seat=1):
    window.app.open(TakeOverScreen(window.app, SeekIndex(sample(kind).replay), tick, seat))
    return window.wait(0.02).app.screen


def rect_of(window, id):
    return next(control.rect for control in window.app.screen.menu.controls if control.id == id)


def cell(window, row, column):
    board = rect_of(window, "board")
    return board.x + (column + 0.5) * board.width / 10, board.y + (row + 0.5) * board.height / 20


def click(window, id):
    rect = rect_of(window, id)
    return window.drag((rect.centre_x, rect.centre_y))


@pytest.mark.parametrize("size", SIZES)
def test_the_mouse_paints_and_erases_and_each_stroke_is_one_undo(window, size):
    window.size = size
    play = practise(window).practice
    window.drag(cell(window, 19, 0), cell(window, 19, 3), cell(window, 19, 5))
    click(window, "brush L").drag(cell(window, 18, 9))
    window.drag(cell(window, 19, 1), cell(window, 19, 2), button="right")
    assert play.game.well.stack == (".........L", "X..XXX....")
    window.press("U")
    assert play.game.well.stack == (".........L", "XXXXXX....")
    click(click(window, "undo"), "undo")
    assert play.game.well.stack == ()
    window.press("Y")
    assert play.game.well.stack == ("XXXXXX....",)


def test_a_wrong_queue_stays_in_its_dialog_with_the_reason(window):
    play = practise(window).practice
    window.press("Q").type("tilx").press("Enter").check_layout()
    assert window.shows('"x" is not a piece')
    window.press("Backspace").type("j").press("Enter")
    assert (play.game.piece.kind, play.game.previews[:3]) == ("T", "ILJ")
    assert isinstance(window.app.screen, PracticeScreen)


def test_fumens_go_through_the_clipboard_and_a_drill_hands_one_to_free_play(window):
    screen = practise(window)
    window.press("Tab", "Tab", "Tab", "F")
    assert read_fumen(window.app.clipboard.paste()).arrangement.well.garbage_rows() == 10
    window.app.clipboard.copy("my shopping list")
    assert window.press("V").shows("That is not a fumen")
    assert screen.exercises.name == "dig"
    window.app.clipboard.copy(FUMEN)
    window.press("V")
    assert screen.exercises.name == "free_play"
    assert screen.practice.game.well.stack == ("XXXXXX....",) * 4


def test_the_drills_bests_come_from_the_server_and_go_back_to_it(open_client):
    window = open_client(rules="modern").wait(0.2)
    window.client.session.send(KeepBest("drill/dig10", 30))
    exercises = window.press("P", "Tab").wait(0.2).app.screen.exercises
    assert exercises.bests == {"drill/dig10": 30}
    for key in window.press("H").app.screen.practice.hint.keys:
        exercises.current.press(key, window.app.now)
    assert window.wait(0.2).client.session.progress.drills == {
        "drill/finesse": 1,
        "drill/dig10": 30,
    }


def test_esc_goes_back_and_the_board_is_there_next_time(window):
    start = window.app.screen
    practise(window)
    window.press("Space", "Esc")
    assert window.app.screen is start
    assert practise(window).practice.game.pieces == 1


def test_the_players_keys_and_handling_come_before_the_tools(window):
    keys = {("keys", "modern", "left"): ("R",), ("keys", "modern", "hard_drop"): ("H",)}
    window.app.change_settings({**keys, ("handling", "arr"): 0})
    game = Game("modern", queue="O")
    play = practise(window, game).practice
    window.hold("R")
    window.wait(0.25)
    assert (play.game.piece.cells[0][1], game.piece.cells[0][1]) == (0, 4)
    window.press("H")
    assert (play.game.pieces, play.hint) == (1, None)
    assert window.press("F2").shows("hard drop") and play.hint


def test_ctrl_z_undoes_unless_that_ctrl_turns_the_piece(window):
    window.app.change_settings({("keys", "modern", "turn_left"): ("Z", "Right Ctrl")})
    play = practise(window, Game("modern", queue="OT")).practice
    window.press("Space").hold("Right Ctrl")
    window.press("Ctrl+Z").app.key_up("Right Ctrl", window.player.now)
    assert (play.game.pieces, play.game.piece.rotation) == (1, 2)
    window.hold("Left Ctrl")
    assert window.press("Ctrl+Z") and play.game.pieces == 0
    assert window.press("Ctrl+Shift+Z") and play.game.pieces == 1


def test_paused_practice_takes_no_keys_and_no_time(window):
    play = practise(window, Game("classic")).practice
    window.press("D", "P")
    tick = play.game.tick
    window.press("D").wait(2)
    assert (play.game.pieces, play.game.tick, window.shows("Paused")) == (1, tick, True)
    click(window, "pause").wait(1)
    assert play.game.tick >= tick + 60
    tick = window.lose_focus() and play.game.tick
    assert window.wait(1) and play.game.tick == tick


def test_after_topping_out_a_late_drop_presses_nothing(window):
    play = practise(window, Game("modern")).practice
    while not play.game.over:
        window.press("Space")
    assert window.press("Space").shows("Topped out")
    window.wait(INPUT_LOCK_SECONDS).press("Pad A")
    assert (play.game.pieces, window.shows("Your turn")) == (0, True)


def test_a_take_over_waits_for_a_key_and_has_the_tools(window):
    then, play = sample("duel").views[300], take_over(window).practice
    assert window.wait(2).shows("Your turn")
    assert play.practice_board.views()[0] == then[0]
    window.press("Space").wait(1)
    assert play.practice_board.views()[0] == sample("duel").views[play.game.tick][0]
    assert play.game.pieces == then[1].status.pieces + 1
    window.press("N")
    assert (play.game.well, play.game.tick, window.shows("try 2")) == (then[1].well, 300, True)
    window.press("4", "H").drag(cell(window, 5, 0))
    assert play.game.well.rows()[5][0] == "X"
    assert play.game.pending == sum(rows for rows, _ in then[1].status.garbage) + 4
    window.press("U", "U", "M", "Tab")
    assert window.app.screen.practice.view().well == then[1].well


def test_a_piece_to_try_again_has_the_given_placement_as_its_hint(window):
    seek_index = SeekIndex(sample("solo").replay)
    seek_index.complete()
    lock = seek_index.histories[0].placements[4].lock
    screen = TakeOverScreen.at_piece(
        window.app, seek_index, 0, 4, Target(lock.cells, "none", False)
    )
    window.app.open(screen)
    window.press("H")
    assert (screen.practice.game.pieces, screen.practice.hint.cells) == (4, lock.cells)


@pytest.mark.slow
@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("rules", ["classic", "league"])
def test_every_exercise_is_laid_out_with_its_hint(window, rules, size):
    window.size = size
    practise(window, rules)
    for _ in range(4):
        window.check_layout().press("G", "H").check_layout().press("Tab")
    for kind in ("duel", "teams"):
        take_over(window, kind)
        window.press("H").check_layout()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seed", "rules"),
    [pytest.param(0, "classic", marks=pytest.mark.slow), (1, "league"), (2, None)],
)
def test_nothing_that_a_player_does_breaks_practice(window, seed, rules, monkeypatch):
    monkeypatch.setattr(practice_screen, "_SEARCH_SECONDS", 0)
    rng, app, played = random.Random(seed), window.app, set()
    screen = practise(window, rules) if rules else take_over(window)
    screen.back = lambda: None
    window.frame()
    names = screen.exercises.names
    for step in range(400):
        if step % 100 == 0:
            screen.exercises.choose(names[step // 100 % len(names)], app.now)
            window.frame()
        roll, menu = rng.random(), app.screen.menu
        if roll < 0.7:
            key = rng.choice([*KEYS, *"UUYEO48", "Tab", "Pad LT"])
            app.key_down(key, window.player.now)
            if rng.random() < 0.9:
                app.key_up(key, window.player.now)
        elif roll < 0.92:
            rect = rng.choice([*menu.controls, *menu.controls[-1:] * 8]).rect
            x, y = rect.x + rng.random() * rect.width, rect.y + rng.random() * rect.height
            menu.press(x, y, rng.choice(["left", "left", "right"]))
            menu.drag(rng.uniform(-50, 1400), rng.uniform(-50, 800))
            if rng.random() < 0.8:
                menu.release()
        elif roll < 0.98:
            text = rng.choice([*TEXTS, FUMEN, "[T]SZ", "oooooooooooo"])
            menu.text(text)
            app.clipboard.copy(text)
            app.screen.scroll(rng.choice([-1, 1]))
        else:
            window.size = rng.choice([*SIZES, (1, 1), (300, 2000)])
        for _ in range(rng.choice([0, 300])):
            screen.practice.search()
        window.network.run(rng.choice([0, 0.02, 0.3]))
        window.frame()
        assert app.screens[1] is screen
        played.add(screen.practice.game.well)
    assert len(played) > 20


def test_a_lone_rivals_name_may_be_wider_than_their_well(window):
    screen = take_over(window, "duel")
    screen._names[1] = "Level 10 bot"
    assert "Level 10 bot" in window.wait(0.02).texts
