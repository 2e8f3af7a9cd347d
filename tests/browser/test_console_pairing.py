"""Getting into the console, in Chromium. To the pages and the server, club.test is the LAN."""

import re

from playwright.sync_api import expect

from testbed.chromium import link
from tests.browser.console_driver import api, key_link, key_of, pairing_link, rows
from tests.browser.menu_driver import Guest, heading, press

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 15_4 like Mac OS X) Version/15.4 Mobile Safari/604.1"


def record_requests(page):
    sent = []
    page.on("request", lambda it: sent.append(f"{it.url} {it.headers} {it.post_data}"))
    return sent


def enter(page, text):
    page.locator("main input").first.fill(text)
    page.keyboard.press("Enter")


def test_a_links_secret_outlasts_the_password_page_and_leaves_the_address(start_server, pages):
    pages.allow("401")
    server = start_server("--password", "sesame")
    for url in pairing_link(server), key_link(server):
        page = pages.open(url)
        sent = record_requests(page)
        enter(page, key_of(server))
        expect(page.locator("#password:invalid")).to_be_visible()
        page.locator("#password").fill("sesame")
        page.keyboard.press("Enter")
        expect(page.get_by_alt_text("QR code")).to_be_visible()
        assert page.url == url.partition("#")[0]
        assert sum("password=" in text for text in sent) == 1

    page.goto(key_link(server, "stale"))
    expect(page.get_by_text("That is not the admin key.")).to_be_visible()
    enter(page, key_of(server))
    expect(heading(page, "To join")).to_be_visible()


def test_the_key_is_never_sent_over_the_lan_however_it_gets_into_the_page(server, pages):
    key, page = key_of(server), pages.open()
    sent, refusal = record_requests(page), page.get_by_text("The admin key was not sent")
    page.goto(link(server, f"/admin#key={key}"))
    expect(refusal).to_be_visible()
    for text in key, key_link(server), f" {key.upper()}\t":
        enter(page, "abc")
        expect(page.get_by_text("has nine letters")).to_be_visible()
        enter(page, text)
        expect(refusal).to_be_visible()
        expect(page.get_by_label("Pairing code")).to_have_value("")
    page.goto(link(server, f"/admin#pair={key}"))
    expect(page.get_by_text("Part of that link")).to_be_visible()

    # A tab that was open before an upgrade has the key already.
    page.evaluate("(key) => sessionStorage.setItem('admin-key', JSON.stringify(key))", key)
    page.reload()
    enter(page, api(server, "POST", "pairing-code")["code"])
    expect(heading(page, "To join")).to_be_visible()
    assert any("/api/overview" in text for text in sent)
    assert not [text for text in sent if key[:16] in text.lower()]


def test_a_phone_is_paired_from_the_laptop_and_signed_out_there(server, pages):
    pages.allow("401")
    laptop = pages.open(key_link(server))

    def show_code():
        press(laptop, "Open the console on a phone")
        with laptop.expect_request(lambda it: "#pair=" in (it.post_data or "")) as drawn:
            press(laptop, "Show the code")
        return link(server, "/admin" + drawn.value.post_data_json["text"].partition("/admin")[2])

    withdrawn = show_code()
    with laptop.expect_response(lambda it: it.request.method == "DELETE"):
        press(laptop, "Close")
    phone = pages.open(withdrawn, "phone", user_agent=IPHONE)
    expect(phone.get_by_text("wrong, used or too old")).to_be_visible()

    scanned = show_code()
    phone.goto(scanned)
    expect(rows(phone, "Paired consoles")).to_contain_text(["this device"])
    expect(laptop.get_by_role("dialog")).to_have_count(0)
    ada = Guest(server, "Ada", "club")
    listed = rows(laptop, "Paired consoles")
    expect(listed).to_have_text([re.compile(r"iPhone \(Safari\).*same address as .?Ada")])
    ada.close()

    again = phone.context.new_page()
    again.goto(scanned)
    expect(heading(again, "To join")).to_be_visible()

    listed.get_by_text("Sign out").click()
    laptop.get_by_role("dialog").get_by_role("button", name="Sign out").click()
    expect(again.get_by_text("no longer paired")).to_be_visible()
    expect(listed).to_have_count(0)
