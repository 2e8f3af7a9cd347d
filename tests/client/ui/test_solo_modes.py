"""The solo modes in the menus, and what a game shows of bests, splits and streaks."""

import pytest

from tests.client.ui.headless_window import lose, lose_with_a_row
from tests.sweeps import sweep
from tetris_client.settings import palette
from tetris_client.ui.boards.call_outs import call_outs
from tetris_core import Game
from tetris_core.engine.modes import MODES
from tetris_core.engine.well import Well


@pytest.mark.slow
def test_every_mode_is_reached_through_seven_groups(open_client):
    window, groups, reached = open_client(), [], set()
    for _ in range(7):
        groups.append(window.client.mode)
        reached |= {window.press("G").check_layout().client.mode for _ in range(12)}
        window.press("M")
    assert groups == ["endless", "marathon", "sprint", "ultra", "dig", "survival", "zen"]
    assert reached == set(MODES)


@pytest.mark.slow
@pytest.mark.parametrize("rules", sweep(["classic", "league"], quick=["league"]))
@pytest.mark.parametrize("mode", MODES)
def test_each_mode_is_played_to_its_results(open_client, rules, mode):
    window = open_client("W" * 24, rules, mode)
    window.size = (800, 600)
    for key in ("Enter", "N"):
        window.press(key).wait(1.6).check_layout()
        assert window.player.match.setup.mode == mode
        lose(window, "D" if rules == "classic" else "Space").wait(1.1).check_layout()
        assert window.shows("GAME OVER")


def test_survival_is_ranked_by_the_longest_time(open_client):
    window = open_client(rules="league", mode="survival").press("Enter").wait(6)
    assert lose_with_a_row(window, "Space").shows("New best time")
    time = window.under("Time")
    assert lose_with_a_row(window.wait(1.1).press("N").wait(1.6), "Space").shows("off your best")
    assert window.shows(f"The server's best is {time}, by Ada.")
    assert window.wait(1.1).press("Esc", "K").wait(0.3).under("Ada") == time


def has_red_box(window):
    """A box is 17 numbers, of which the seventh to the ninth are its fill."""
    boxes = window.canvas.layers[0].boxes
    return any(tuple(boxes[n : n + 3]) == palette.DANGER for n in range(6, len(boxes), 17))


def test_survival_shows_the_garbage_that_is_waiting(open_client):
    window = open_client(rules="league", mode="survival").press("Enter").wait(3)
    assert not has_red_box(window)
    assert window.wait(3.5).game.pending == 1 and window.shows("A ROW EVERY 3.")
    assert has_red_box(window)


def test_the_owner_of_the_best_is_named_until_it_is_beaten(open_client, network):
    network.solo(name="Bob").top_out()
    window = open_client().press("Enter").wait(1.6)
    assert "by Bob" in window.texts
    network.live_match(window.player).games[0].score = 10**5
    assert "by Bob" not in window.press("D").wait(0.2).texts


def clear_a_row(window, network, lines):
    """Set the server's game up so that a drop clears a row and makes it `lines` in all."""
    game = network.live_match(window.player).games[0]
    columns = {column for row, column in game.piece.cells if row == game.piece.cells[-1][0]}
    game.well = Well.parse(["".join("." if n in columns else "X" for n in range(10))])
    game.lines = lines - 1
    return window.press("Down").wait(0.2).press("Space").wait(0.2)


def test_splits_are_timed_and_then_compared_with_the_players_best(open_client, network):
    window = open_client(rules="modern", mode="sprint20").press("Enter").wait(3)
    first = clear_a_row(window, network, 10).under("AT 10")
    assert first.startswith("0:01.") and clear_a_row(window.wait(1), network, 20).shows("FINISHED")

    window.wait(1.1).press("N").wait(5)
    best = window.player.match.start.best.splits
    behind = clear_a_row(window, network, 10).under("AT 10")
    own = network.live_match(window.player).seats[0].stats.splits
    assert behind == f"+{(own[0] - best[0]) / 60:.2f}" and 110 < own[0] - best[0] < 130
    assert clear_a_row(window, network, 20).under("10 ROWS") == behind
    window.check_layout().wait(1.1).press("N").wait(1.6)
    assert clear_a_row(window, network, 10).under("AT 10").startswith("–1.")


@pytest.mark.parametrize(
    ("rules", "streak", "shown"),
    [
        ("league", 1, []),
        ("league", 4, ["B2B ×3"]),
        ("league", 5, ["B2B ×4", "surge 4"]),
        ("modern", 5, ["B2B ×4"]),
    ],
)
def test_the_streak_and_its_surge_stay_on_show(open_client, network, rules, streak, shown):
    window = open_client(rules=rules).press("Enter").wait(1.6)
    game = network.live_match(window.player).games[0]
    game.streaks = game.streaks._replace(back_to_back=streak)
    window.press("Down").wait(5)
    assert [text for text in window.texts if text.startswith(("B2B", "surge"))] == shown
    assert clear_a_row(window, network, 1).shows("SURGE +4") == ("surge 4" in shown)
    assert not window.shows("B2B")


def test_a_spin_is_called_out_by_its_piece():
    game = Game("league", board=["XXXX..XXXX", "XXX..XXXXX"], queue="S")
    for key in ("cw", "left", "floor", "cw", "drop"):
        game.press(key)
    assert [line.text for line in call_outs(game.last_lock, True)][:2] == ["S-SPIN", "DOUBLE"]


@pytest.mark.parametrize(("presses", "seconds"), [(0, 1.5), (2, 0.75), (5, 0)])
def test_the_countdown_of_a_game_alone_is_shortened_in_the_settings(open_client, presses, seconds):
    window = open_client(rules="modern").press("S", "4")
    window.choose("countdown", *["Left"] * presses).press("Esc")
    window.choose("play").hold("Enter")
    began = window.player.now
    while not window.player.running:
        window.wait(1 / 60)
    assert window.player.now - began == pytest.approx(seconds, abs=0.06)
    assert window.wait(0.1).press("Space").game.pieces == 1
