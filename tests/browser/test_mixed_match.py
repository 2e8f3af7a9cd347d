"""Every kind of player in one match, on a real server."""

import json
import subprocess

from playwright.sync_api import expect

from testbed.chromium import link
from testbed.commands import command, end, environment, run, wait_until
from tests.browser.game_page import READ_CELLS, ROWS, Fingers, press, rows_of, wait_for_play
from tetris_client.files.replay_files import load
from tetris_core.replay.verify import verify
from tetris_core.words.grammar import ordinal


def filled(rows):
    return [[letter != "." for letter in row] for row in rows]


def last_picture(game):
    rows = [list(row) for row in game.well.rows(ROWS)]
    if piece := game.status().piece:
        for row, column in piece.cells:
            if row >= -2:
                rows[row + 2][column] = piece.kind
    return filled(rows)


def test_two_browsers_a_window_and_a_bot_are_shown_the_match_that_the_replay_holds(
    pages, server, desktop, tmp_path
):
    laptop = pages.open(link(server, "/?name=Ada&room=club&rules=modern"))
    assert laptop.evaluate("isSecureContext") is False
    laptop.wait_for_selector(".room")
    phone = pages.open(link(server, "/?name=Eli&room=club"), "phone")
    window = desktop.open(tmp_path, "tetris-client", server.address, "--room=club", "--name=Cy")
    call = [command("tetris-client"), server.address, "--room=club", "--bot=1", "--name=Robot"]
    bot = subprocess.Popen(call, env=environment(tmp_path), stdout=subprocess.DEVNULL)
    try:
        expect(laptop.locator(".members > li")).to_have_count(4)
        window.wait_for("Robot")
        window.press("Return")
        phone.get_by_role("button", name="Ready").tap()
        laptop.keyboard.press("Enter")

        wait_for_play(laptop)
        press(laptop, "x", "c", "a", "z", "Space")
        wait_for_play(phone)
        fingers = Fingers(phone)
        fingers.tap("Turn left", "Hold", "Turn right", "Hard drop")
        window.wait_for_play()
        window.press("z", "z", "space")

        # The canvases outlast the game screen, so what they last showed can be read after it.
        canvases = {}
        for page, drop in (
            (phone, lambda: fingers.stroke(fingers.middle_of("Hard drop"))),
            (laptop, lambda: press(laptop, "Space")),
        ):
            is_out = page.locator(".game h1", has_text="You came").count
            wait_until(lambda drop=drop, is_out=is_out: is_out() or drop(), "a knock-out")
            expect(page.locator(".crowd .board")).to_have_count(4)
            canvases[page] = {
                board.locator("bdi").inner_text(): board.locator("canvas").element_handle()
                for board in page.locator(".crowd .board").all()
            }
        wait_until(lambda: window.shows("Robot wins") or window.press("space"), "the end")
        window.wait_for("Replay saved")
    finally:
        end(bot)

    (path,) = server.replays()
    replay = load(path)
    report = verify(replay)
    assert report.status == "ok"
    games = dict(zip([it.name for it in replay.header.players], report.match.games, strict=True))
    standings = dict(zip(games, report.match.result.standings, strict=True))
    assert [standings[name].place for name in ("Robot", "Cy", "Ada", "Eli")] == [1, 2, 3, 4]

    for page, shown in canvases.items():
        page.get_by_role("button", name="All 4 places").click()
        for name, standing in standings.items():
            row = page.get_by_role("list", name="Places").locator("li", has_text=name)
            expect(row).to_contain_text(ordinal(standing.place))
            expect(row).to_contain_text(f" {standing.score:,} points")
            assert filled(rows_of(shown[name].evaluate(READ_CELLS))) == last_picture(games[name])
    for name, standing in standings.items():
        assert window.under(f"{ordinal(standing.place)}  {name}") == f"{standing.score:,}"

    assert run(tmp_path, "tetris-replay", path, "--export", "keys.json").returncode == 0
    inputs = json.loads((tmp_path / "keys.json").read_text())["inputs"]
    keys = {
        name: [it["key"] for it in inputs if it["seat"] == seat] for seat, name in enumerate(games)
    }
    assert keys["Ada"][:5] == ["cw", "hold", "flip", "ccw", "drop"]
    assert keys["Eli"][:4] == ["ccw", "hold", "cw", "drop"]
    assert keys["Cy"][:3] == ["ccw", "ccw", "drop"]
