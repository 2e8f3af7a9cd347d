"""A player who fixes one of their worst moves in a page, by touch alone."""

import re

_BUTTONS = {
    "left": "left", "left_wall": "left", "right": "right", "right_wall": "right",
    "cw": "turn_right", "ccw": "turn_left", "flip": "half_turn",
    "down": "soft_drop", "floor": "soft_drop", "hold": "hold", "drop": "hard_drop",
}  # fmt: skip
_TAPS_TO_THE_END = {"left_wall": 9, "right_wall": 9, "floor": 22}
_STEPS = "steps => steps.map((it) => [it.dataset.key, it.textContent])"
_TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def sheet(page, *stages):
    return page.locator(", ".join(f'.puzzle-sheet[data-stage="{it}"]' for it in stages))


def tap_keys(page, *keys):
    for key in keys:
        box = page.locator(f'.pad [name="{_BUTTONS[key]}"]').bounding_box()
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.evaluate(_TWO_FRAMES)


def follow_hints(page, tries=4):
    """Ask for both hints and do as the second says. Returns whether that fixed the move.

    On a busy machine a tap can last long enough to repeat, so a miss gets another try.
    """
    page.locator('.tools [name="hint"]:enabled').tap()
    page.locator(".puzzle-marks .lit").wait_for()
    page.locator('.tools [name="hint"]').tap()
    for earlier in range(tries):
        if earlier:
            sheet(page, "missed").locator(".primary").tap()
        page.locator(".practice .steps").wait_for()
        for key, words in page.locator(".practice .steps li").evaluate_all(_STEPS):
            times = re.search(r"×(\d+)", words)
            tap_keys(page, *[key] * (int(times[1]) if times else _TAPS_TO_THE_END.get(key, 1)))
            if sheet(page, "fixed", "missed").count():
                break
        sheet(page, "fixed", "missed").wait_for()
        if sheet(page, "fixed").count():
            return True
    return False


def fix_a_mistake_by_touch(page):
    """From the results of a game that had a mistake, until "Fixed!" is on show.

    Under rules with no lock delay, taps cannot slide a piece under another. Such a puzzle is
    skipped.
    """
    page.locator("button.coach-offer").tap()
    while not follow_hints(page):
        sheet(page, "missed").locator(".primary").tap()
        page.locator('.tools [name="next"]:enabled').tap()
        sheet(page, "shown").locator(".primary").tap()
