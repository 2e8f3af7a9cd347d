"""In Chromium, a new player's first evening alone with a phone, by touch."""

import re

from playwright.sync_api import expect

from testbed.chromium import link
from testbed.commands import verify
from testbed.lesson_driver import finish_lesson_by_touch
from testbed.puzzle_driver import fix_a_mistake_by_touch
from testbed.touch_duel import beat_level_one


def tap(page, name, role="button"):
    page.get_by_role(role, name=name).first.tap()


def test_the_lesson_a_star_and_a_fixed_mistake_are_on_her_page_after_a_restart(
    pages, start_server, tmp_path
):
    pages.allow_outage()
    server = start_server("--seed", 1)
    page = pages.open(link(server), "phone")
    page.get_by_role("textbox").fill("Ada")
    tap(page, "Learn")
    finish_lesson_by_touch(page)
    tap(page, "Not now")
    beat_level_one(page, careless=3)
    fix_a_mistake_by_touch(page)

    page.goto("about:blank")
    server.stop()
    server = start_server("--port", server.port)
    page.goto(link(server))
    tap(page, "My page", "link")
    expect(page.get_by_role("region", name="Stars")).to_contain_text(re.compile("[123] of 30"))
    learning = page.get_by_role("region", name="Learning")
    expect(learning).to_contain_text(re.compile(r"The lesson\s*Done\s*Mistakes fixed\s*1"))
    expect(page.get_by_role("region", name="Head to head")).to_contain_text("1 won, 0 lost")
    assert [it["status"] for it in verify(tmp_path, *server.replays())] == ["ok"]
    pages.close()
