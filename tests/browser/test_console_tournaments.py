"""The console's tournament screens, on a phone. The entrants are bare sockets that never play."""

import pytest
from playwright.sync_api import expect

from tests.browser.console_driver import api, go, open_console, rows
from tests.browser.menu_driver import check_screen, heading, press
from tests.browser.player_driver import LONG


@pytest.fixture
def console(server, pages):
    page = open_console(pages, server, "phone")
    go(page, "Tournaments")
    return page


def held_cup(server, console, guest, names, **terms):
    """It is held, so that no set is played or forfeited but by the organiser."""
    api(server, "POST", "tournaments", {"name": "Cup", "held": True, **terms})
    for name in names:
        guest(server, name, "Cup")
    api(server, "POST", "tournaments/Cup/start", {"seeding": names})
    go(console, "Open: Cup")


def in_row(console, title, text, label):
    rows(console, title).filter(has_text=text).get_by_role("button", name=f"{label}:").click()


def decide(console, title, text, wins):
    in_row(console, title, text, "Decide" if title == "Sets in play" else "Correct")
    for box, number in zip(console.get_by_role("spinbutton").all(), wins, strict=True):
        box.fill(str(number))
    press(console, "Set the result")


def test_a_class_is_entered_and_those_who_have_not_come_are_removed(server, console, guest):
    api(server, "POST", "roster?class=5B", f"Ada\nBo\n{LONG}".encode())
    press(console, "New tournament")
    dialog = console.get_by_role("dialog")
    dialog.get_by_label("Name").fill("Cup")
    dialog.get_by_label("A set for third place").check()
    dialog.get_by_role("radio", name="Swiss").check()
    expect(dialog.get_by_label("A set for third place")).to_have_count(0)
    dialog.get_by_label("Swiss rounds").select_option("3")
    dialog.get_by_label("Players expected").select_option("24")
    check_screen(console, "It will take about", "That is for 24 players")
    press(console, "Create")
    check_screen(console, "There are too few players")
    report = api(server, "GET", "tournaments/Cup")
    assert (report["format"], report["rounds"], report["late_entry"]) == ("swiss", 3, True)

    for name in "Cy", "Di":
        guest(server, name, "Cup")
    press(console, "Enter players")
    press(console, "Enter the class: 5B")
    check_screen(console, "3 of 3 entered")
    press(console, "Close")
    check_screen(console, "2 of 5 are here.", "has not come", "That is for 5 players")
    press(console, "Remove those who have not come")
    expect(dialog).to_contain_text(LONG)
    press(console, "Remove")
    expect(rows(console, "Entrants")).to_contain_text(["Cy", "Di"])
    expect(rows(console, "Entrants")).to_have_count(2)

    console.get_by_label("Swiss rounds").select_option("Automatic")
    press(console, "Start the tournament")
    press(console, "Start")
    expect(heading(console, "Standings so far")).to_be_visible()


def test_a_correction_names_what_it_loses_and_can_be_undone(server, console, guest):
    held_cup(server, console, guest, ["Ada", "Bo", LONG])
    expect(rows(console, "Byes")).to_contain_text(["Ada"])
    expect(rows(console, "Still in").first).to_contain_text("has a bye")
    decide(console, "Sets in play", "Bo", (2, 1))
    expect(rows(console, "Out")).to_contain_text([LONG])
    expect(console.get_by_text("1st")).to_have_count(0)
    check_screen(console, "It is too late to enter")
    decide(console, "Sets in play", "Ada", (0, 2))
    expect(rows(console, "Standings").first).to_contain_text("1stBo")
    before = api(server, "GET", "tournaments/Cup")

    for answer in "Cancel", "Change it":
        assert api(server, "GET", "tournaments/Cup")["sets"] == before["sets"]
        decide(console, "Decided sets", LONG, (0, 2))
        expect(console.get_by_role("dialog").last).to_contain_text("no longer counts")
        check_screen(console)
        press(console, answer)
        expect(console.get_by_role("dialog")).to_have_count(0)
    expect(rows(console, "Sets in play")).to_contain_text([LONG])

    in_row(console, "Decided sets", LONG, "Undo")
    expect(console.get_by_role("dialog")).to_contain_text("goes back to")
    expect(console.get_by_role("dialog")).to_contain_text("2–1")
    press(console, "Undo")
    expect(rows(console, "Standings").first).to_contain_text("1stBo")
    assert api(server, "GET", "tournaments/Cup")["sets"] == before["sets"]


def test_a_swiss_leader_is_not_out_and_a_latecomer_is_entered_in_a_tap(server, console, guest):
    held_cup(server, console, guest, ["Ada", "Bo", "Cy", "Di"], format="swiss", rounds=1)
    decide(console, "Sets in play", "Ada", (1, 0))
    leader = rows(console, "Standings").first
    expect(leader).to_contain_text("has played their last set")
    expect(leader.locator(".place")).to_have_text("1")

    console.get_by_label("Swiss rounds").select_option("2")
    guest(server, "Eve", "Cup")
    expect(rows(console, "Latecomers")).to_contain_text(["asks to play"])
    check_screen(console)
    press(console, "Enter: Eve")
    expect(rows(console, "Standings").filter(has_text="Eve")).to_contain_text("came late")


def test_a_withdrawal_is_undone_and_whoever_never_came_has_no_place(server, console, guest):
    held_cup(server, console, guest, ["Ada", "Bo"])
    press(console, "Withdraw: Bo")
    expect(console.get_by_role("dialog")).to_contain_text("They forfeit every set")
    press(console, "Withdraw")
    expect(rows(console, "Standings").locator(".place")).to_have_text(["1st", "–"])
    press(console, "Reinstate: Bo")
    press(console, "Reinstate")
    expect(rows(console, "Still in")).to_have_count(2)

    api(server, "POST", "roster", b"Cy")
    api(server, "POST", "tournaments", {"name": "Two", "no_show_seconds": 1})
    guest(server, "Di", "Two")
    api(server, "POST", "tournaments/Two/entrants", {"player": "Cy"})
    api(server, "POST", "tournaments/Two/start")
    go(console, "Tournaments")
    go(console, "Open: Two")
    expect(rows(console, "Standings").locator(".place")).to_have_text(["1st", "–"])
    expect(rows(console, "Standings").last).to_contain_text("did not come")


def test_an_arena_has_points_and_a_clock_that_takes_more_minutes(server, console, guest):
    held_cup(server, console, guest, ["Ada", "Bo"], format="arena", minutes=10)
    expect(console.get_by_role("timer")).to_have_text("10:00 left")
    press(console, "5 more minutes")
    expect(console.get_by_role("timer")).to_have_text("15:00 left")
    expect(rows(console, "Standings")).to_contain_text(["0 points"] * 2)
    check_screen(console)
    press(console, "Delete")
    expect(console.get_by_role("dialog")).to_contain_text("ends with no winner")
    press(console, "Cancel")

    later = api(server, "GET", "tournaments/Cup") | {"seconds_left": 11 * 60 + 20}
    console.route("**/api/tournaments/Cup?*", lambda route: route.fulfill(json=later))
    press(console, "End it now")
    with console.expect_response(lambda it: it.request.method == "PATCH"):
        press(console, "End it")
    console.unroute_all(behavior="wait")
    report = api(server, "GET", "tournaments/Cup")
    assert (report["minutes"], report["held"]) == (3, False)
