"""A teacher starts a class from the console, and plays its rounds."""

from playwright.sync_api import expect

from testbed.chromium import link
from tests.browser.console_driver import api, go, key_link, open_console, rows
from tests.browser.menu_driver import heading, press


def test_one_button_starts_a_class_and_one_more_each_round(server, pages, guest):
    guest(server, "Early", "Elsewhere")
    guest(server, "Bird", "Elsewhere")
    api(server, "POST", "roster?class=5B", b"Ada King")
    console = pages.open(key_link(server))
    with console.expect_popup() as opened:
        console.get_by_role("button", name="Start a class").dblclick()
    projector = opened.value
    projector.wait_for_url("**/watch/5B")
    assert projector.evaluate("opener") is None
    assert "admin-key" not in projector.evaluate("Object.keys(sessionStorage).join()")
    assert len(console.context.pages) == 2
    early = guest(server, "Di", "5B")
    expect(projector.get_by_role("heading", name="1 player", exact=True)).to_be_visible()
    expect(projector.locator(".waited")).to_have_count(0)
    early.close()
    projector.close()
    expect(console.get_by_label("Lower places on the projector")).not_to_be_checked()

    child = pages.open(link(server, "/?name=Bo"), "phone")
    press(child, "Join \u20685B\u2069")
    expect(rows(console, "Who is here")).to_have_text(["Bo"])
    child.close()
    pupil = guest(server, "Cy", "5B")
    phone = open_console(pages, server, "phone")
    phone.get_by_role("radio", name="Boss").check()
    phone.get_by_role("radio", name="2 min").check()
    expect(console.get_by_role("radio", name="2 min")).to_be_checked()
    expect(rows(phone, "Who is here").last).to_have_text("Cy")
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    press(phone, "Start the round")
    setup = pupil.wait_for("start")["setup"]
    assert (setup["mode"], setup["options"]) == ("boss", {"time_limit": 120})

    console.reload()
    press(console, "Pause")
    press(console, "Resume")
    press(console, "End the round")
    press(console, "End the round")
    expect(phone.get_by_role("button", name="Next round")).to_be_enabled()
    press(console, "End the class")
    expect(console.get_by_role("dialog")).to_be_visible()
    press(console, "End the class")
    expect(phone.get_by_role("button", name="Start a class")).to_be_visible()


def test_a_projector_that_the_browser_blocks_is_a_link_away(server, pages):
    console = open_console(pages, server)
    console.evaluate("() => { window.open = () => null; }")
    press(console, "Start a class")
    warning = console.get_by_text("Your browser did not open the projector")
    expect(warning).to_be_visible()
    expect(heading(console, "\u2068Class\u2069")).to_be_visible()
    with console.expect_popup():
        go(console, "Projector")
    expect(warning).to_have_count(0)
