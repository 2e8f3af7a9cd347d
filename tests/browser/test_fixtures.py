"""The browser tests' own checks can fail."""

import pytest

from testbed.chromium import HOST, Pages
from testbed.commands import wait_until
from tests.browser.node import run_node

FAULTY = """
<meta name="viewport" content="width=device-width">
<script>console.error("logged"); Promise.reject(new Error("rejected")); null.thrown</script>
<p style="color: red">
"""


def test_a_phone_is_no_secure_context_and_its_errors_are_noticed(browser):
    pages = Pages(browser)
    page = pages.open(device="phone")
    head = {"Content-Type": "text/html", "Content-Security-Policy": "style-src 'none'"}
    page.route("**/*", lambda route: route.fulfill(body=FAULTY, headers=head))
    page.goto(f"http://{HOST}/")

    def noticed():
        page.evaluate("0")  # Playwright delivers events only during a call.
        found = " ".join(pages.problems)
        return all(text in found for text in ("logged", "rejected", "thrown", "CSP violation"))

    wait_until(noticed, lambda: pages.problems)
    facts = page.evaluate("[isSecureContext, innerWidth, navigator.maxTouchPoints > 0]")
    pages.close()
    assert facts == [False, 360, True]


def test_node_takes_and_gives_json_and_a_throw_fails():
    doubling = """
        import { readFileSync } from "node:fs";
        console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map((n) => 2 * n)));
    """
    assert run_node(doubling, [1, 2]) == [2, 4]
    with pytest.raises(AssertionError, match="planted"):
        run_node('throw new Error("planted")')
