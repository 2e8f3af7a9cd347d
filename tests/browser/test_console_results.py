"""The console's results, its warning about the disk, and taking an admission back."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.console_driver import api, go, open_console, rows
from tests.browser.menu_driver import Guest, check_screen, press


@pytest.mark.slow
def test_the_results_say_what_is_wrong_and_why_one_is_void(server, pages):
    pages.allow("400", "404")
    api(server, "POST", "rooms", {"name": "4b", "hold_start": True})
    guests = [Guest(server, name, "4b") for name in ("Ada", "Bo")]
    api(server, "POST", "rooms/4b/start")
    api(server, "POST", "rooms/4b/replay")
    page = open_console(pages, server, "phone")
    with page.expect_request(lambda request: "/api/results?" in request.url) as asked:
        go(page, "Results")
    assert "zone=" in asked.value.url
    check_screen(page, "its round was played again")

    (result,) = api(server, "GET", "results")["results"]
    api(server, "POST", "voided-matches", {"match": result["match"]})
    page.get_by_role("button", name="Undo my voiding").click()
    expect(rows(page, "Matches")).not_to_contain_text("You voided it.")
    page.get_by_role("button", name="Count it anyway").click()
    press(page, "Count it anyway")
    expect(page.get_by_role("button", name="Void: ")).to_be_visible()

    page.get_by_label("To", exact=True).fill("2020-01-01")
    check_screen(page, "“From” is after “To”.")
    page.get_by_label("From", exact=True).fill("1900-01-01")
    check_screen(page, "is not a date such as")
    expect(page.get_by_text("Trying again")).to_have_count(0)
    page.get_by_label("From", exact=True).fill("2019-01-01")
    check_screen(page, "No matches were played then.")

    page.get_by_label("Take a name off the leaderboards").fill("Adda")
    press(page, "Hide")
    check_screen(page, "Check the spelling.")
    for guest in guests:
        guest.close()


@pytest.mark.slow
def test_every_tab_warns_while_results_cannot_be_stored(server, pages):
    page = open_console(pages, server)
    warning = page.get_by_text("results are not being saved")
    with closing(sqlite3.connect(server.folder / "tetris-server.db")) as db:
        db.execute("BEGIN IMMEDIATE")
        api(server, "PATCH", "door", {"closed": True})
        for tab in ("Players", "Class", "Rooms", "Tournaments", "Results", "Evening"):
            go(page, tab)
            expect(warning).to_be_in_viewport(timeout=30_000)
    expect(warning).to_have_count(0, timeout=60_000)


@pytest.mark.slow
def test_an_admission_is_taken_back(server, pages):
    api(server, "PATCH", "door", {"closed": True})
    api(server, "POST", "admissions", {"player": "Cy"})
    guest = Guest(server, "Cy", "club")
    page = open_console(pages, server, "phone")
    press(page, "See who is waiting")
    expect(rows(page, "Admitted")).to_contain_text("Cy")
    press(page, "Take back: Cy")
    expect(rows(page, "Admitted")).to_have_count(0)
    assert not api(server, "GET", "overview")["players"]
    guest.close()
