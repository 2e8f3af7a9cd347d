"""The frame rate of a browser that plays in a match of 24, with its CPU slowed four times.

    python -m benchmarks.client.browser_frames [DEVICE ...]

The exit status is 1 if a device gets under 58 frames a second, or if the control, which wastes
20 ms of every frame, does not. An empty page is measured first, to show what the machine allows.
"""

import argparse
import itertools
import sys
import time
from contextlib import closing
from typing import NamedTuple

import psutil
from playwright.sync_api import Browser, Page, expect

from testbed.chromium import DEVICES, HOST, Pages, launch
from testbed.processes import load_average, python, real_server

BOTS = 23
SLOWDOWN = 4
SECONDS = 12
LEAST_RATE = 58
"""A frame in thirty may be lost, since the server and the bots run on the same machine."""

_LEFT, _RIGHT = ["ArrowLeft"] * 4, ["ArrowRight"] * 4
_KEYS = ["x", "z", *_LEFT, "Space", "x", "z", *_RIGHT, "Space", "c", "x", "z", "Space"]

_COUNT_FRAMES = """(waste) => {
  const times = (window.frameTimes = []);
  const count = (time) => {
    if (window.frameTimes !== times) return;
    times.push(time);
    for (const until = performance.now() + waste; performance.now() < until; );
    requestAnimationFrame(count);
  };
  requestAnimationFrame(count);
}"""


class Frames(NamedTuple):
    rate: float
    longest: float
    """The longest time between two frames, in milliseconds."""


def play(page: Page, seconds: float, waste: int = 0) -> Frames:
    """Press about five keys a second."""
    page.evaluate(_COUNT_FRAMES, waste)
    keys, until = itertools.cycle(_KEYS), time.monotonic() + seconds
    while time.monotonic() < until:
        page.keyboard.press(next(keys))
        time.sleep(0.18)
    times = page.evaluate("frameTimes")
    gaps = [after - before for before, after in itertools.pairwise(times)]
    return Frames(1000 * len(gaps) / sum(gaps), max(gaps))


def slow_down(page: Page) -> None:
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})


def profiled_play(page: Page) -> tuple[Frames, str]:
    """The frames, and what the main thread spent its time on."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable")

    def read() -> dict[str, float]:
        return {it["name"]: it["value"] for it in session.send("Performance.getMetrics")["metrics"]}

    before, frames, after = read(), play(page, SECONDS), read()
    busy, script, style, layout = (
        (after[name] - before[name]) / (after["Timestamp"] - before["Timestamp"])
        for name in ("TaskDuration", "ScriptDuration", "RecalcStyleDuration", "LayoutDuration")
    )
    return frames, f"busy {busy:.0%}: script {script:.0%}, style and layout {style + layout:.0%}"


def empty_page(browser: Browser) -> Frames:
    with closing(Pages(browser)) as pages:
        page = pages.open()
        slow_down(page)
        return play(page, 4)


def measure(browser: Browser, device: str) -> tuple[Frames, str, Frames]:
    """The frames of a match and their profile, and then those of the control."""
    pages = Pages(browser)
    with real_server("--seed=1") as server:
        link = f"http://{HOST}:{server.address.port}/?name=Ada&room=crowd&rules=modern"
        page = pages.open(link, device)
        page.wait_for_selector(".room")
        bots = ("--room=crowd", "--bot=5", f"--count={BOTS}", "--games=1")
        with python("-m", "tetris_client", str(server.address), *bots) as rivals:
            # Real rivals think on their own machines.
            psutil.Process(rivals.pid).nice(19)
            expect(page.locator(".members > li")).to_have_count(BOTS + 1, timeout=30_000)
            page.keyboard.press("Enter")
            expect(page.locator(".game h1")).to_have_text(f"{BOTS + 1} left", timeout=30_000)
            expect(page.locator(".game .clock")).not_to_have_text("0:00", timeout=30_000)
            slow_down(page)
            frames, profile = profiled_play(page)
            assert page.inner_text(".game h1").endswith(" left"), "the player did not last"
            control = play(page, 2, waste=20)
            pages.close()
    assert not pages.problems, pages.problems
    return frames, profile, control


def main() -> int:
    parser = argparse.ArgumentParser(description="Measure a browser's frames in a match of 24.")
    parser.add_argument("devices", nargs="*", help=f"any of {', '.join(DEVICES)}")
    devices = parser.parse_args().devices or ["phone", "laptop"]
    if not set(devices) <= set(DEVICES):
        parser.error(f"choose from {', '.join(DEVICES)}")
    print(load_average())
    met = True
    with launch() as browser:
        print(f"an empty page: {empty_page(browser).rate:.1f} frames a second")
        for device in devices:
            frames, profile, control = measure(browser, device)
            print(
                f"{device}: {frames.rate:.1f} frames a second, the longest {frames.longest:.0f} ms;"
                f" {profile}; the control: {control.rate:.1f}"
            )
            met &= control.rate < LEAST_RATE <= frames.rate
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
