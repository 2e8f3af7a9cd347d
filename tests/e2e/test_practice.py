"""Practice in a real window, with real keys, the mouse and the clipboard."""

from testbed.commands import wait_until

EMPTY_BOARD = "v115@vhAAgH"


def paint_the_lower_rows(window):
    """One drag from the middle of the well, across each row from the left and past the floor."""
    path = [(x, y) for y in range(480, 700, 14) for x in (300, 980, 300)]
    moves = [word for x, y in path for word in ("mousemove", "--window", window.id, x, y)]
    window.act("mousemove", "--window", window.id, 640, 480, "mousedown", 1, *moves, "mouseup", 1)


def drop_an_i_on_the_right(window):
    window.press("q")
    window.wait_for("Set the queue")
    window.press("i", "Return")
    wait_until(lambda: not window.shows("Set the queue"), "the dialog to close")
    window.press("x", *["Right"] * 5, "space")


def wait_for_figures(window, pieces, rows):
    wait_until(
        lambda: (window.under("Pieces"), window.under("Rows")) == (str(pieces), str(rows)),
        lambda: f"{pieces} pieces and {rows} rows among {window.texts()}",
    )


def test_the_mouse_paints_a_board_and_keys_play_it_and_undo(desktop, tmp_path):
    window = desktop.open(tmp_path, "tetris-client", "--fumen", EMPTY_BOARD)
    window.wait_for("Drag on the board")
    paint_the_lower_rows(window)
    window.wait_for("keeps one gap")
    window.press("f")
    window.wait_for("on the clipboard")
    drop_an_i_on_the_right(window)
    wait_for_figures(window, pieces=1, rows=4)

    window.press("u")
    wait_for_figures(window, pieces=0, rows=0)
    window.press("y")
    wait_for_figures(window, pieces=1, rows=4)
    window.press("u", "u", "u", "u")  # The piece, the queue, the painting, and one too many.
    window.wait_for("nothing to undo")
    drop_an_i_on_the_right(window)
    wait_for_figures(window, pieces=1, rows=0)

    window.press("v")
    window.wait_for("The fumen is")
    drop_an_i_on_the_right(window)
    wait_for_figures(window, pieces=1, rows=4)
    window.press("Escape")
    wait_until(lambda: window.process.poll() is not None, "the window to close")
    assert (window.process.returncode, window.errors()) == (0, "")
