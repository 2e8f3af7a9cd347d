"""The first screen, links, solo games, the lobby and the settings, in Chromium."""

import re
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from testbed.chromium import link
from tests.browser.menu_driver import (
    check_screen,
    drop_until,
    enter,
    heading,
    press,
    record_requests,
    row,
    start_match,
    top_out,
)
from tests.browser.player_driver import name_field, rename, you_are

GAMEPAD = """
window.pad = { axes: [0, 0], buttons: Array.from({ length: 16 }, () => ({ value: 0 })) };
navigator.getGamepads = () => [pad];
"""
NO_STORAGE = """
for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, { get() { throw new Error("forbidden"); } });
}
"""


def test_a_name_and_one_button_lead_to_the_busiest_open_room(server, pages, guest):
    guest(server, "Ada", "Quiet")
    for name in ("Ben", "Cy"):
        guest(server, name, "Friday club")
    for name in ("Di", "Ed", "Flo"):
        guest(server, name, "Secret", password="sesame")
    page = pages.open(link(server), "phone")
    name, problem = name_field(page), page.get_by_role("alert")
    check_screen(page, "2 here")
    expect(name).to_be_focused()

    refusals = {"": "Type your name", "x" * 25: "at most 24", "a\u202eb": "U+202E"}
    for typed, explanation in refusals.items():
        name.fill(typed)
        name.press("Enter")
        expect(problem).to_contain_text(explanation)
        expect(name).to_have_value(typed)

    name.fill("Ada")
    page.get_by_role("button", name="Join").tap()
    expect(heading(page, "Friday club")).to_be_visible()
    expect(page.locator("#toasts")).to_contain_text(re.compile("is taken.*you are .Ada 2"))

    press(page, "Edit Ada 2")
    rename(page, "Zoë")
    expect(page.get_by_role("dialog")).to_have_count(1)
    press(page, "Close")
    expect(row(page, "Zoë")).to_contain_text("you")
    expect(row(page, "Ada 2")).to_have_count(0)
    press(page, "Leave")
    expect(page).to_have_url(link(server))
    later = page.context.new_page()
    page.close()
    later.goto(link(server))
    expect(you_are(later, "Zoë")).to_be_visible()


def test_those_who_come_to_an_empty_server_meet_and_a_link_asks_only_for_a_name(server, pages):
    first = pages.open(link(server))
    first.get_by_label("Your name").fill("Ada")
    press(first, "Start a room")
    press(first, "Invite")
    shared = first.get_by_label("Anyone who opens").input_value()
    assert shared == link(server, "/?room=Main+room&rules=modern")
    second = pages.open(shared)
    second.get_by_label("Your name").fill("Ben")
    second.keyboard.press("Enter")
    expect(row(second, "Ada")).to_contain_text("host")


def test_back_undoes_one_step_and_a_reload_keeps_the_place(server, pages):
    page = pages.open(link(server, "/?name=Ada"))
    press(page, "Play alone")
    press(page, "More choices")
    page.get_by_label("League").check()
    page.get_by_label("Dig").check()
    page.get_by_role("radio", name="10", exact=True).check()
    expect(page).to_have_url(link(server, "/#solo"))
    requests = record_requests(page)
    page.reload()
    expect(page.get_by_text("Grey rows to clear: 10.")).to_be_visible()
    expect(page.get_by_label("League")).to_be_checked()

    press(page, "Play")
    in_game = link(server, "/?solo=1&rules=league&mode=dig10#solo")
    expect(page).to_have_url(in_game)
    page.reload()
    page.locator(".game").wait_for()
    page.go_back()
    expect(heading(page, "Leave the game?")).to_be_visible()
    page.go_back()
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect(page).to_have_url(in_game)
    page.go_back()
    press(page, "Leave")
    expect(page).to_have_url(link(server, "/#solo"))
    page.go_back()
    expect(you_are(page, "Ada")).to_be_visible()
    page.go_forward()
    expect(heading(page, "Play alone")).to_be_visible()
    assert requests.count("solo") == 1, "the reload started a second game"


@pytest.mark.smoke
def test_a_link_starts_a_game_whose_result_reaches_the_rankings(server, pages):
    page = pages.open()
    requests = record_requests(page)
    page.goto(link(server, "/?name=Ada&solo=1&rules=modern&mode=endless"))
    top_out(page)
    expect(heading(page, "Game over")).to_be_focused()
    expect(page.locator(".confetti")).to_have_count(0)  # No row was cleared.
    score = page.locator(".headline").inner_text()
    replay = page.get_by_role("link", name="Replay").get_attribute("href")
    assert replay == f"/replay/{server.replays()[0].stem}"

    requests.clear()
    page.keyboard.press("Enter")
    drop_until(page, lambda: "press" in requests)
    page.go_back()
    press(page, "Leave")
    press(page, "Rankings")
    entries = page.get_by_role("list", name="Results").get_by_role("listitem")
    expect(entries).to_have_text([re.compile(f"1Ada.*{score}Replay")])
    expect(entries.get_by_role("link", name="Replay")).to_have_attribute("href", replay)
    expect(entries.get_by_role("link", name="Ada")).to_have_attribute("href", "/player/Ada")
    page.get_by_role("radio", name="History").check()
    expect(entries).to_have_text(
        [re.compile("abandoned"), re.compile(f"SoloEndlessModern.*{score}")]
    )
    page.clock.set_system_time(datetime.now() + timedelta(days=1))
    page.get_by_role("searchbox").fill("Ada ")  # The same query, asked again at once.
    expect(entries.last).to_contain_text(re.compile(r"Modern · \w+ \d+, \d{4}"))

    page.goto(link(server, "/?solo=1&rules=chess"))
    expect(page.locator("#toasts")).to_contain_text("modern")
    expect(you_are(page, "Ada")).to_be_visible()


def test_the_lobby_pages_searches_and_asks_for_passwords(server, pages, guest):
    for number in range(52):
        guest(server, f"Host {number}", f"Room {number}")
    guest(server, "Ada", "Secret", password="sesame")
    page = pages.open(link(server, "/?name=Ben#rooms"), "phone")
    rooms = page.get_by_role("list", name="Rooms").get_by_role("listitem")
    expect(rooms).to_have_count(50)
    press(page, "Next")
    expect(rooms).to_have_count(3)
    check_screen(page, "51–53")
    page.get_by_label("Search").press_sequentially("secret" + " " * 40)
    expect(rooms).to_have_text([re.compile("Secret.*password")])

    press(page, "Watch Secret")
    password = page.get_by_label("The room's password")
    password.fill("wrong")
    password.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("not the room's password")
    password.fill("sesame")
    password.press("Enter")
    expect(row(page, "Ben")).to_contain_text("watching")
    press(page, "Take a seat")
    expect(row(page, "Ben")).to_contain_text("not ready")

    press(page, "Leave")
    expect(rooms).to_have_count(50)
    press(page, "Make a room")
    page.get_by_label("The room's name").fill("Mine")
    page.get_by_label("Race").check()
    press(page, "More choices")
    page.get_by_label("Bricks").check()
    page.get_by_label("Password").fill("open")
    check_screen(page)
    press(page, "Make it")
    terms = page.get_by_role("list", name="How this room plays").get_by_role("listitem")
    expect(terms).to_have_text(["Bricks", "Race", "Password"])


def test_settings_and_keys_are_kept_and_shown_in_how_to_play(server, pages):
    page = pages.open(reduced_motion="reduce")
    page.add_init_script(GAMEPAD)
    page.goto(link(server))
    press(page, "Settings")
    expect(page.locator("html")).to_have_class("reduced-motion")
    page.get_by_label("Motion").select_option("Full")
    expect(page.locator("html")).to_have_class("")
    das = page.get_by_label("Repeat delay (DAS), exactly")
    das.fill("5000")
    das.press("Tab")

    press(page, "Keys and gamepad buttons")
    press(page, "Add a key for Hold")
    page.keyboard.press("Space")
    expect(page.locator("#toasts")).to_have_text("Space was taken from Hard drop.")
    expect(page.get_by_label("Add a key for Hold")).to_be_focused()
    press(page, "Remove C")
    press(page, "Add a key for Hard drop")
    page.evaluate("pad.buttons[7].value = 1")
    expect(page.get_by_label("Remove Pad RT")).to_be_visible()

    page.reload()
    press(page, "How to play")
    legend = page.get_by_role("region", name="Keys for Modern")
    expect(legend).to_contain_text("Hard dropPad UpPad RT")
    expect(legend).to_contain_text("HoldShiftPad LBPad RBSpace")
    press(page, "Change the controls")
    expect(das).to_have_value("1000")


def test_it_works_with_no_storage_and_explains_itself_with_no_script(server, pages):
    page = pages.open(device="phone")
    page.add_init_script(NO_STORAGE)
    page.goto(link(server, "/?name=Ada&room=club"))
    press(page, "Controls")
    check_screen(page, "Fill rows", "Buttons", "Wall kick", "Pieces placed a second")
    press(page, "Change the controls")
    page.get_by_label("Touch").select_option("Gestures")
    check_screen(page, "not storing settings")
    press(page, "Keys and gamepad buttons")
    check_screen(page, "Used by Classic")
    press(page, "Close")
    press(page, "Close")
    check_screen(page, "Flick down")

    plain = pages.open(link(server), java_script_enabled=False)
    assert "needs JavaScript" in plain.locator("main").inner_text()
    old = pages.open()
    old.add_init_script("delete window.HTMLDialogElement")
    old.goto(link(server))
    expect(old.get_by_text("needs a browser from")).to_be_visible()


def test_a_screen_that_a_restart_cut_short_is_fetched_again(start_server, pages):
    pages.allow_outage()
    server = start_server()
    page = pages.open()
    page.route("**/room/room.js", lambda route: route.abort(), times=1)
    page.goto(link(server, "/?name=Ada&room=club"))
    check_screen(page, "Try again")
    server.stop()
    start_server("--port", server.port)
    expect(row(page, "Ada")).to_contain_text("you")
    pages.close()


def test_a_reload_for_a_missing_screen_neither_loses_a_notice_nor_starts_a_game(
    start_server, pages
):
    pages.allow_outage()
    server = start_server()
    page = pages.open()
    page.route("**/room/room.js", lambda route: route.abort(), times=1)
    page.goto(link(server, "/?name=Ada&solo=1"))
    page.locator(".game").wait_for()
    server.stop()
    start_server("--port", server.port)
    expect(page.get_by_role("heading", name="Connected again")).to_be_visible()
    check_screen(page, "Your game ended with a score of")
    with page.expect_event("load"):
        press(page, "Close")
    assert "solo" not in page.url
    pages.close()


def test_a_lost_a_restarted_and_an_upgraded_server_are_each_explained(start_server, pages, guest):
    pages.allow_outage()
    server = start_server()
    page = enter(pages, server, "Ada", "club")
    start_match(page, guest(server, "Ben", "club"))
    notice = page.get_by_role("alertdialog")
    server.process.kill()
    expect(notice).to_contain_text("Reconnecting…")
    page.keyboard.press("Escape")
    expect(notice).to_be_visible()
    server = start_server("--port", server.port)
    expect(page.get_by_role("alert").last).to_contain_text("restarted, so your match has ended")
    press(page, "OK")

    server.stop()
    expect(notice).to_contain_text("The host stopped the server")
    page.route("**/catalog.json*", lambda route: route.fulfill(json={"build": "newer"}), times=1)
    start_server("--port", server.port)
    expect(notice).to_contain_text("has been upgraded")
    with page.expect_navigation():
        press(page, "Reload")
    expect(row(page, "Ada")).to_contain_text("you")
    pages.close()
