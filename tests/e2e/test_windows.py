"""Real windows, real keys and a real server."""

import json
import signal
import sqlite3
from contextlib import closing

import pytest

from testbed.commands import end, run, verify, wait_until
from tests.e2e.players import Person
from tetris_client.files.replay_files import load
from tetris_core.protocol.requests import Join, Ready


def lose(window, key):
    def dropped_out():
        window.press(key, key, key)
        return window.shows("GAME OVER")

    wait_until(dropped_out, "the end of the game")
    window.wait_for("Replay saved")


def keys_in(home, replay):
    assert run(home, "tetris-replay", replay, "--export", home / "keys.json").returncode == 0
    return [entry["key"] for entry in json.loads((home / "keys.json").read_text())["inputs"]]


def hold(window, key, seconds):
    window.act("keydown", key, "sleep", seconds, "keyup", key)


@pytest.mark.smoke
def test_two_windows_play_a_match_and_the_replay_has_the_scores_they_were_shown(
    desktop, installed_server, tmp_path
):
    server = installed_server
    first = desktop.open(tmp_path, "tetris-client", f" {server.address} ", "--name=tester")
    second = desktop.open(tmp_path, "tetris-client", server.address, "--name=tester 2")
    first.press("v")
    second.wait_for("Join tester")
    second.press("j")
    first.wait_for_play()
    first.press("Left", "Left", "Left", "Return", "Up", "Right", "Right", "d")
    second.wait_for_play()
    lose(second, "d")
    first.wait_for("YOU WIN")
    second.wait_for("tester wins")

    (report,) = verify(tmp_path, server.folder / "replays")
    assert report["status"] == "ok"
    assert [player["name"] for player in report["players"]] == ["tester", "tester 2"]
    assert report["players"][0]["pieces"] == 2
    scores = [f"{player['score']:,}" for player in report["players"]]
    for window, own in zip((first, second), scores, strict=True):
        assert window.under("SCORE") == own
        assert [window.under("1st  tester"), window.under("2nd  tester 2")] == scores

    assert server.stop() == 0
    first.wait_for("The host stopped the server")
    assert first.errors().count("\n") == 1


def test_real_keys_make_a_hold_an_instant_slide_and_a_t_spin_double(
    desktop, start_server, tmp_path
):
    server, config = start_server("--seed", 5), tmp_path / "mine.toml"
    config.write_text('[handling]\ndas = 250\narr = 0\nsoft_drop = "instant"\n', encoding="utf-16")
    options = ["--solo", "--rules", "modern", "--config", config]
    window = desktop.open(tmp_path, "tetris-client", server.address, *options)
    window.wait_for_play()
    hold(window, "Left", 0.6)
    window.press("space", "Left", "space", "Shift_L")
    hold(window, "Right", 0.6)
    window.press("space")
    hold(window, "Right", 0.6)
    window.press("space", "z", "space", "c", "Up", "Right", "Down", "x", "space")
    wait_until(lambda: window.under("ROWS") == "2", window.texts)
    assert end(window.process) == 0

    (replay,) = wait_until(server.replays, "the replay")
    assert " ".join(keys_in(tmp_path, replay)) == (
        "left left_wall drop left drop hold right right_wall drop right right_wall drop "
        "ccw drop hold cw right floor cw drop"
    )
    # Two rows under any other name would pay 300, not 1,200, and the drops under 250 in all.
    (report,) = verify(tmp_path, replay)
    assert report["players"][0]["lines"] == 2 and 1200 < report["players"][0]["score"] < 1450


def test_keys_do_not_stick_or_slide_under_shift_a_stutter_or_lost_focus(desktop, server, tmp_path):
    config = tmp_path / "mine.toml"
    config.write_text('[handling]\ndas = 600\n[keys.modern]\nright = "/"\n')
    options = ["--solo", "--rules", "modern", "--config", config]
    other = desktop.open(tmp_path, "tetris-client", server.address)
    window = desktop.open(tmp_path, "tetris-client", server.address, *options)
    window.wait_for_play()
    window.act("keydown", "slash", "keydown", "Shift_L", "keyup", "slash", "keyup", "Shift_L")
    window.act("sleep", 0.8, "keydown", "Left", "sleep", 0.1)
    window.process.send_signal(signal.SIGSTOP)
    window.act("keyup", "Left", "sleep", 0.8)
    window.process.send_signal(signal.SIGCONT)
    window.act("keydown", "Left", "sleep", 0.1)
    other.act("keyup", "Left", "sleep", 0.8)
    window.wait_for("PAUSED")
    window.press("p")
    wait_until(lambda: not window.shows("PAUSED"), "the game to go on")
    window.act("sleep", 0.8)
    window.press("Left", "space")
    wait_until(lambda: window.under("SCORE") != "0", "the drop")
    end(window.process)
    (replay,) = wait_until(server.replays, "the replay")
    assert " ".join(keys_in(tmp_path, replay)) == "right hold left left left drop"


def test_the_embedded_server_is_shared_keeps_scores_and_ends_with_a_killed_client(
    desktop, tmp_path
):
    data = tmp_path / "data" / "tetris-multiplayer"
    first = desktop.open(tmp_path, "tetris-client", "--name=tester")
    second = desktop.open(tmp_path, "tetris-client", "--name=tester 2")
    second.wait_for("tester 2")
    end(second.process)
    first.resize(800, 600)
    first.click("Play")
    first.wait_for_play()
    lose(first, "Return")
    score = first.under("SCORE")
    first.process.kill()
    wait_until(lambda: "stopped" in (data / "tetris-server.log").read_text(), "the server to end")
    with closing(sqlite3.connect(data / "tetris-server.db")) as database:
        assert database.execute("SELECT name, score FROM standings").fetchall() == [
            ("tester", int(score))
        ]

    again = desktop.open(tmp_path, "tetris-client", "--solo", "--name=tester")
    again.wait_for("HIGH SCORE")
    assert again.under("HIGH SCORE") == score
    wait_until(lambda: "Tetris – tester" in desktop.xdotool("getwindowname", again.id), "the title")
    assert (end(again.process), again.errors()) == (0, "")


def test_the_start_screen_leads_to_a_duel_with_a_bot(desktop, server, tmp_path):
    window = desktop.open(tmp_path, "tetris-client", server.address, "--name=Ada")
    window.press("b")
    window.wait_for("0 of 30 stars")
    window.press("Return")
    window.wait_for("NEXT")
    window.press("Escape", "q")
    wait_until(lambda: not window.shows("NEXT"), "the duel to be left")
    assert (end(window.process), window.errors()) == (0, "")


def test_a_lost_server_is_one_sentence(desktop, server, tmp_path):
    window = desktop.open(tmp_path, "tetris-client", server.address, "--solo")
    server.process.kill()
    window.wait_for("Reconnecting")
    assert window.errors().startswith(f"Lost the server at {server.address}")
    assert end(window.process) == 1


def test_a_server_that_is_killed_in_a_set_gives_the_room_back(desktop, start_server, tmp_path):
    server = start_server()
    window = desktop.open(tmp_path, "tetris-client", server.address, "--room", "club")
    window.wait_for("Waiting for an opponent")
    window.click("1")
    wait_until(lambda: "2" in window.texts(), "the setting")
    with Person(server.port, "Bob") as bob:
        bob.send(Join("club"))
        bob.send(Ready())
        window.click("Ready")
        window.wait_for_play()
        server.process.kill()
        window.wait_for("Reconnecting")
    start_server("--port", server.port)
    window.wait_for("Ready")
    assert "2" in window.texts()


def test_a_hosts_preset_reaches_a_guests_window_and_the_replay(desktop, server, tmp_path):
    config = tmp_path / "mine.toml"
    config.write_text('[presets.Friday]\nrules = "league"\nhold = false\npreviews = 2\n')
    host = desktop.open(
        tmp_path, "tetris-client", server.address, "--room=club", "--config", config
    )
    host.wait_for("Waiting for an opponent")
    guest = desktop.open(tmp_path, "tetris-client", server.address, "--room=club", "--name=Bob")
    for key, then in (("o", "Presets"), ("p", "Friday"), ("Return", "League: 5")):
        host.press(key)
        host.wait_for(then)
    guest.wait_for("Not ranked: the room has changed options")
    assert (guest.under("Previews"), guest.under("Hold")) == ("2", "Off")
    host.press("Escape")
    host.click("Ready")
    guest.click("Ready")
    host.wait_for_play()
    assert not host.shows("HOLD")
    lose(host, "space")
    (report,) = verify(tmp_path, server.folder / "replays")
    assert report["status"] == "ok"
    assert load(server.replays()[0]).header.setup.options == {"previews": 2, "hold": False}
