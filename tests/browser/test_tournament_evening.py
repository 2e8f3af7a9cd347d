"""A tournament of bots and browsers, run from the console through a crash to its CSV."""

import csv
import subprocess
from urllib.parse import urlencode

from playwright.sync_api import expect

from testbed.chromium import link
from testbed.commands import HURRIED, command, end, environment, verify, wait_until
from tests.browser.console_driver import api, go, key_of, open_console, rows
from tests.browser.menu_driver import heading, lose_until, press

CUP = "Cup"
PEOPLE = ["=1+1", "Даша"]
BOTS = ["Robot", "Android"]


def playing_rooms(server):
    return sum(it["state"] == "playing" for it in api(server, "GET", "overview")["rooms"])


def test_a_tournament_goes_from_the_console_through_a_crash_to_its_csv(
    pages, start_server, tmp_path
):
    pages.allow_outage()
    server = start_server(timings=HURRIED)
    console = open_console(pages, server)
    go(console, "Tournaments")
    press(console, "New tournament")
    console.get_by_role("dialog").get_by_label("Name").fill(CUP)
    console.get_by_role("dialog").get_by_label("First to", exact=True).select_option("2")
    press(console, "Create")
    expect(heading(console, CUP)).to_be_visible()

    def report():
        return api(server, "GET", f"tournaments/{CUP}")

    people = [
        pages.open(link(server, f"/?{urlencode({'name': name, 'room': CUP})}"), viewport=size)
        for name in PEOPLE
        for size in [{"width": 420, "height": 480}]
    ]
    call = [command("tetris-client"), server.address, f"--room={CUP}", "--bot=1"]
    bots = [
        subprocess.Popen(
            [*call, f"--name={name}"], env=environment(tmp_path), stdout=subprocess.DEVNULL
        )
        for name in BOTS
    ]
    try:
        expect(rows(console, "Entrants")).to_have_count(4)
        console.get_by_label("By hand").check()
        # The bots meet each other, and so do the people.
        for name in reversed([BOTS[0], *PEOPLE, BOTS[1]]):
            press(console, f"Seed: {name}")
            console.get_by_role("spinbutton").fill("1")
            console.keyboard.press("Enter")
        press(console, "Start the tournament")
        press(console, "Start")
        expect(rows(console, "Sets in play")).to_have_count(2)

        wait_until(lambda: playing_rooms(server) == 2, "both sets to begin")
        rows(console, "Sets in play").filter(has_text="Robot").get_by_text("Decide").click()
        console.get_by_role("spinbutton").first.fill("2")
        console.get_by_role("spinbutton").last.fill("0")
        press(console, "Set the result")
        press(console, "Change it")
        expect(rows(console, "Decided sets")).to_have_count(1)
        lose_until(people[:1], lambda: report()["playing"][0]["wins"] == [0, 1])

        server.process.kill()
        server.process.wait()
        expect(console.get_by_role("alert").first).to_contain_text("not answering")
        server = start_server("--port", server.port, timings=HURRIED)
        after = report()
        assert (after["state"], [it["winner"] for it in after["sets"]]) == ("running", ["Robot"])
        expect(console.get_by_text("not answering")).to_have_count(0)
        expect(rows(console, "Sets in play")).to_contain_text(["0–1"])

        lose_until(people[:1], lambda: len(report()["sets"]) == 2)
        lose_until(people[1:], lambda: report()["state"] == "finished")
    finally:
        for bot in bots:
            end(bot)

    final = report()
    assert [(it["players"], it["wins"], len(it["matches"])) for it in final["sets"]] == [
        (["Robot", "Android"], [2, 0], 0),
        (["=1+1", "Даша"], [0, 2], 2),
        (["Robot", "Даша"], [2, 0], 2),
    ]
    places = {it["name"]: it["place"] for it in final["standings"]}
    assert places == {"Robot": 1, "Даша": 2, "=1+1": 3, "Android": 3}
    expect(rows(console, "Standings").first).to_contain_text("1stRobot")

    with console.expect_download() as download:
        press(console, "Download CSV")
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        table = list(csv.DictReader(file))
    played = [match for it in final["sets"] for match in it["matches"]]
    found = [
        sorted((row["place"], row["name"]) for row in table if row["match"] == match)
        for match in played
    ]
    assert found == [[("1", "Даша"), ("2", "'=1+1")]] * 2 + [[("1", "Robot"), ("2", "Даша")]] * 2
    replays = [server.folder / "replays" / f"{match}.replay" for match in played]
    assert [it["status"] for it in verify(tmp_path, *replays)] == ["ok"] * 4

    server.stop()
    key = key_of(server).encode()
    holders = [it for it in server.folder.rglob("*") if it.is_file() and key in it.read_bytes()]
    assert [it.name for it in holders] == ["admin.key"]
