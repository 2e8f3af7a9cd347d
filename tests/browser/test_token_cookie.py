"""A browser that has deleted what the page stored, as Safari does after a holiday."""

from testbed.chromium import link
from tests.browser.greetings import Greetings
from tests.released.releases import SECOND


def test_a_released_pages_token_gets_its_cookie_and_comes_back_from_it(pages, tmp_path):
    stored = SECOND.read_json("local-storage.json")
    items = [{"name": name, "value": value} for name, value in stored.items()]
    with SECOND.serve(tmp_path, "first start") as server:
        origin = {"origin": link(server, ""), "localStorage": items}
        phone = Greetings(pages.open(storage_state={"cookies": [], "origins": [origin]}))
        assert phone.open(link(server)) == "Søren"
        token = phone.token
        assert any(token in value for value in stored.values())
        assert phone.page.evaluate("document.cookie") == ""

        phone.page.evaluate("localStorage.clear(), sessionStorage.clear()")
        assert phone.open(link(server, "/?name=Søren")) == "Søren"
        assert phone.token == token
        assert token in phone.page.evaluate("JSON.stringify(localStorage)")
        pages.close()


def test_no_token_is_made_while_the_cookie_cannot_be_asked_for(pages, server):
    pages.allow("net::ERR_FAILED")
    page = pages.open()
    page.route("**/device", lambda route: route.abort())
    page.goto(link(server, "/?name=Ada"))
    page.get_by_role("button", name="Try again").wait_for()
    assert "token" not in page.evaluate("JSON.stringify(localStorage)")
