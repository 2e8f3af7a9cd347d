"""The season in Chromium: the console's table and a player's, on a real server."""

import csv
import re
from pathlib import Path

from playwright.sync_api import expect

from testbed.chromium import link
from tests.browser.console_driver import api, go, open_console, rows
from tests.browser.menu_driver import Guest, check_screen, enter, press

MARKUP = "<img src=x>"


def test_points_follow_the_console_through_a_new_season_and_its_undo(server, pages):
    api(server, "POST", "tournaments", {"name": "Cup", "held": True})
    guests = [Guest(server, name, "Cup") for name in (MARKUP, "=1+1")]
    phone = enter(pages, server, "Ada", "Cup", "phone")
    api(server, "POST", "tournaments/Cup/start", {"seeding": ["Ada", MARKUP]})
    for key in "main-1-2", "main-2-1":
        api(server, "POST", f"tournaments/Cup/sets/{key}/score", {"wins": [1, 0]})
    api(server, "DELETE", "tournaments/Cup")
    phone.goto(link(server, "/"))
    press(phone, "Rankings")
    phone.get_by_label("Season", exact=True).check()
    phone.get_by_text("Your latest events").click()
    expect(rows(phone, "Your latest events")).to_have_text([re.compile(r"Cup1st of 3.*\+30")])
    expect(rows(phone, "Season 1")).to_have_count(3)
    check_screen(phone, MARKUP, "A tournament gives 30")

    console = open_console(pages, server)
    go(console, "Results")
    table = rows(console, "Points")
    expect(table.locator(".figure")).to_have_text(["30", "20", "15"])
    press(console, f"Events: {MARKUP}")
    check_screen(console, "2nd of 3")
    press(console, "Close")
    press(console, "All events")
    for button, left in ("Leave out: Cup", 0), ("Put back: Cup", 3):
        press(console, button)
        expect(console.locator("[aria-label=Points] li")).to_have_count(left)
    press(console, "Close")

    press(console, "New season")
    press(console, "Start")
    check_screen(console, "Nobody has points yet.")
    check_screen(phone, "Season 2, since", "You have no points yet")
    console.get_by_label("Table").select_option(index=1)
    expect(table).to_have_count(3)
    with console.expect_download() as download:
        press(console, "Download points")
    text = Path(download.value.path()).read_text(encoding="utf-8-sig")
    assert list(csv.reader(text.splitlines()))[1:] == [
        ["1", "Ada", "30", "0", "0", "1"],
        ["2", MARKUP, "20", "0", "0", "1"],
        ["3", "'=1+1", "15", "0", "0", "1"],
    ]
    press(console, "Undo new season")
    press(console, "Undo")
    expect(rows(phone, "Season 1")).to_have_count(3)
    assert api(server, "GET", "points")["seasons"] == [{"number": 1, "began": None, "ended": None}]
    for guest in guests:
        guest.close()
