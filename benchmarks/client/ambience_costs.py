"""What scenery, a skin and music add to a browser's CPU time in a game alone.

    python -m benchmarks.client.ambience_costs

The cases take turns on one page, so that a change in the machine's speed falls on all alike. The
exit status is 1 if the main thread does a quarter more work, or if the control, which wastes 1 ms
of every frame, does not.
"""

import statistics
import sys

from playwright.sync_api import Browser

from benchmarks.client.browser_frames import play
from testbed.chromium import HOST, Pages, launch
from testbed.processes import load_average, real_server

TURNS = 5
SECONDS = 3
MOST = 1.25
CASES = {
    "none of it": ({"scenery": "off"}, 0),
    "scenery and a skin": ({"skin": "retro"}, 0),
    "with music too": ({"skin": "retro", "music": 40}, 0),
    "the control": ({"scenery": "off"}, 1),
}
_USE = """(settings) => {
  localStorage.setItem("tetris.settings", JSON.stringify({ version: 1, ...settings }));
  dispatchEvent(new Event("storage"));
}"""


def ratios(browser: Browser, port: int, device: str) -> dict[str, list[float]]:
    """Each case's CPU time over the first's: that of the main thread, and of all of Chromium."""
    pages = Pages(browser)
    page = pages.open(f"http://{HOST}:{port}/?name={device}&solo=1&rules=modern&mode=zen", device)
    page.wait_for_selector(".landscape-0")
    tab, whole = page.context.new_cdp_session(page), browser.new_browser_cdp_session()
    tab.send("Performance.enable")

    def used() -> tuple[float, float]:
        metrics = {it["name"]: it["value"] for it in tab.send("Performance.getMetrics")["metrics"]}
        processes = whole.send("SystemInfo.getProcessInfo")["processInfo"]
        return metrics["ThreadTime"], sum(it["cpuTime"] for it in processes)

    costs: dict[str, list[list[float]]] = {case: [] for case in CASES}
    for _ in range(TURNS):
        for case, (settings, waste) in CASES.items():
            page.evaluate(_USE, settings)
            page.keyboard.press("n")
            play(page, 2, waste)  # The countdown and the scenery's fade are over by then.
            before = used()
            play(page, SECONDS, waste)
            costs[case].append([b - a for a, b in zip(before, used(), strict=True)])
    pages.close()
    assert not pages.problems, pages.problems
    medians = {case: [*map(statistics.median, zip(*it, strict=True))] for case, it in costs.items()}
    first = medians.pop("none of it")
    return {case: [a / b for a, b in zip(it, first, strict=True)] for case, it in medians.items()}


def main() -> int:
    print(load_average())
    met = True
    with real_server("--seed=1") as server, launch() as browser:
        for device in ("phone", "laptop"):
            for case, (thread, whole) in ratios(browser, server.address.port, device).items():
                print(f"{device}, {case}: the main thread {thread:.2f}, the browser {whole:.2f}")
                met &= (thread < MOST) != (case == "the control")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
