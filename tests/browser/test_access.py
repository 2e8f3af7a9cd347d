"""The password, TLS and other sites' pages, as a real browser meets them."""

import pytest

from testbed.chromium import HOST, link
from testbed.commands import wait_until

GREET = """(url) => new Promise((resolve) => {
    const socket = new WebSocket(url);
    socket.onopen = () => socket.send('{"type": "hello", "version": 1}');
    socket.onmessage = (event) => resolve(JSON.parse(event.data).type);
    socket.onclose = () => resolve("refused");
})"""


def test_a_phone_signs_in_once_and_lands_on_its_link(start_server, certified, pages):
    server = start_server("--password", "open sesame", *certified)
    pages.allow("401", "WebSocket connection")
    page = pages.open(link(server, "/?name=Ada&room=club"), "phone", ignore_https_errors=True)
    page.get_by_label("password").fill("open says me")
    page.get_by_role("button").tap()
    assert "not the server's password" in page.get_by_role("alert").inner_text()
    page.get_by_label("Show").tap()
    assert page.get_by_label("password").get_attribute("type") == "text"
    page.get_by_label("password").fill("open sesame")
    with page.expect_response(f"https://{HOST}:{server.port}/?name=Ada&room=club"):
        page.get_by_role("button").tap()

    def joined():
        page.wait_for_timeout(20)
        return "Ada joined" in server.log.read_text()

    wait_until(joined, "the game to connect")
    assert "sesame" not in server.log.read_text() + page.url + str(page.context.cookies())
    assert page.evaluate("document.cookie") == ""
    pages.close()


@pytest.mark.smoke
def test_another_sites_page_cannot_open_the_socket(server, pages):
    pages.allow("403", "favicon")
    page, socket = pages.open(), f"ws://{HOST}:{server.port}/ws"
    # A script has no content policy of its own, so only the server can refuse.
    page.goto(link(server, "/shared/dom.js"))
    assert page.evaluate(GREET, socket) == "welcome"
    page.goto(f"http://other.test:{server.port}/shared/dom.js")
    assert page.evaluate(GREET, socket) == "refused"
