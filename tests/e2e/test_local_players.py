"""Two players on one real keyboard."""

from testbed.commands import end, verify, wait_until


def test_two_on_one_keyboard_play_to_a_verified_replay(desktop, installed_server, tmp_path):
    server = installed_server  # The keys are shown only during the countdown.
    window = desktop.open(
        tmp_path, "tetris-client", server.address, "--name", "Ada", "--rules", "modern"
    )
    window.press("t")
    window.wait_for("Player 2")
    window.press("Return")
    window.wait_for("A D W Space")
    wait_until(lambda: not window.shows("A D W Space"), "the end of the countdown")
    # Each holds a key while the other plays.
    window.act("keydown", "a", "key", "Right", "Up", "Return", "keyup", "a")
    window.act("keydown", "Left", "key", "w", "space", "e", "space", "keyup", "Left")

    def second_is_out():
        window.press("Return", "Return")
        return window.shows("Replay saved")

    wait_until(second_is_out, "the end of the match")
    assert window.shows("Ada wins")
    assert end(window.process) == 0 and window.errors() == ""

    report = verify(tmp_path, server.folder / "replays")[0]
    ada, second = report["players"]
    assert report["status"] == "ok"
    assert (ada["name"], ada["pieces"]) == ("Ada", 2)
    assert second["name"] == "Player 2" and second["pieces"] > 5
