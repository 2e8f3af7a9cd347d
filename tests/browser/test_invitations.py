"""The ways into a room that has closed, or that is not the one the player meant, in Chromium."""

from playwright.sync_api import expect

from testbed.chromium import link
from tests.browser.console_driver import api
from tests.browser.menu_driver import check_screen, enter, heading, press, row
from tests.core.protocol.test_names import FROM_PHONES


def test_no_link_to_a_room_with_a_password_makes_an_open_one(server, pages, guest):
    host = guest(server, "Host", "Den", password="sesame")
    ada = pages.open(link(server, "/?name=Ada&room=Den"), "phone")
    ada.get_by_label("The room's password").fill("sesame")
    press(ada, "Join")
    press(ada, "Invite")
    invitation = ada.get_by_label("Anyone who opens").input_value()
    assert invitation == ada.url == link(server, "/?room=Den&rules=classic&locked=1")
    ada.keyboard.press("Escape")
    press(ada, "Leave")
    expect(ada).to_have_url(link(server, "/"))
    ada.goto(invitation)
    ada.get_by_label("The room's password").fill("sesame")
    host.send("leave")
    host.wait_for("lobby", lambda lobby: not lobby["rooms"])
    press(ada, "Join")
    check_screen(ada, "That room has closed.")

    ben = pages.open(invitation, "phone")
    ben.get_by_label("Your name").fill("Ben")
    ben.keyboard.press("Enter")
    check_screen(ben, "That room has closed.")
    press(ben, "OK")
    expect(ben.get_by_role("button", name="Start a room")).to_be_visible()
    ben.goto(link(server, "/?room=Den"))
    expect(heading(ben, "Den")).to_be_visible()


def test_whatever_a_phone_types_reaches_another_page(server, pages, guest):
    name, line = FROM_PHONES[0] + FROM_PHONES[4], " ".join(FROM_PHONES)
    page = enter(pages, server, name, "club", "phone")
    guest(server, "Ben", "club").send("say", text=line)
    expect(row(page, name)).to_be_visible()
    expect(page.get_by_role("log")).to_contain_text("Ben")
    assert page.get_by_role("log").text_content() == f"Ben {line}"


def test_making_a_room_that_a_search_hides_says_that_there_is_one(server, pages, guest):
    guest(server, "Host", "Den")
    page = pages.open(link(server, "/?name=Ada#rooms"), "phone")
    page.get_by_label("Search").fill("nothing")
    check_screen(page, "No room matches.")
    press(page, "Make a room")
    page.get_by_label("The room's name").fill("den")
    press(page, "More choices")
    page.get_by_label("Password").fill("sesame")
    press(page, "Make it")
    check_screen(page, "There is already a room of that name.")
    page.get_by_label("The room's name").fill("den 2")
    press(page, "Make it")
    expect(heading(page, "den 2")).to_be_visible()


def test_the_big_button_leads_back_once_a_removal_is_undone(server, pages, guest):
    guest(server, "Host", "Main room")
    page = enter(pages, server, "Ada", "Main room", "phone")
    api(server, "POST", "rooms/Main%20room/removals", {"player": "Ada"})
    press(page, "OK")
    expect(page).to_have_url(link(server, "/"))
    page.reload()
    check_screen(page, "No open room has a free seat")
    api(server, "DELETE", "rooms/Main%20room/removals/Ada")
    page.get_by_role("button", name="Main room").click()
    expect(row(page, "Host")).to_be_visible()
