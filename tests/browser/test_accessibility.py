"""The tours in the made-up language give every screen to axe-core. These are the other pages."""

import pytest

from testbed.chromium import link
from tests.browser.accessibility import axe_source, check_accessible
from tests.browser.player_driver import at_home
from tests.skipping import skip_outside_ci

PLANTED = {
    "button-name": "element.replaceChildren()",
    "label-content-name-mismatch": "element.ariaLabel = 'Something else'",
    "color-contrast": "Object.assign(element.style, {color: '#333', background: '#222'})",
}


@pytest.fixture(autouse=True)
def _needs_axe():
    if not axe_source():
        skip_outside_ci("this test needs the axe-core that `make check` installs")


def test_the_first_screen_passes_until_a_fault_is_planted(server, pages):
    page = at_home(pages, server, "Ada")
    check_accessible(page)
    for plant in PLANTED.values():
        page.locator("nav button").first.evaluate(
            f"(it) => {{ const element = it.parentNode.appendChild(it.cloneNode(true)); {plant} }}"
        )
    with pytest.raises(AssertionError) as failure:
        check_accessible(page)
    assert [rule for rule in PLANTED if f"{rule}: " not in str(failure.value)] == []


def test_the_notices(start_server, pages):
    server = start_server("--password", "open sesame")
    pages.allow("401", "404")
    page = pages.open(link(server, "/nowhere"), "phone")
    check_accessible(page)
    page.goto(link(server, "/"))
    check_accessible(page)
    page.get_by_label("password").fill("open says me")
    page.get_by_role("button").tap()
    page.get_by_role("alert").wait_for()
    check_accessible(page)
    pages.close()
