"""How many bytes a new player's browser takes from the server, from the link to a game in play.

    python -m benchmarks.client.browser_load

The exit status is 1 if that is 150 KB or more, or if the control, with no compression, is not.
"""

import sys

from playwright.sync_api import Browser

from testbed.chromium import HOST, Pages, launch
from testbed.processes import real_server

LIMIT = 150_000


def first_load(browser: Browser, port: int, headers: dict[str, str]) -> list[int]:
    """The size on the wire of each HTTP response, with its headers. The cache starts empty."""
    pages, sizes = Pages(browser), []
    page = pages.open(device="phone", extra_http_headers=headers)
    network = page.context.new_cdp_session(page)
    network.on("Network.loadingFinished", lambda it: sizes.append(it["encodedDataLength"]))
    network.send("Network.enable")
    page.goto(f"http://{HOST}:{port}/?name=Ada&solo=1&rules=modern")
    page.wait_for_selector(".game .board")
    page.wait_for_load_state("networkidle")
    pages.close()
    assert not pages.problems, pages.problems
    return sizes


def main() -> int:
    with real_server() as server, launch() as browser:
        sizes = first_load(browser, server.address.port, {})
        control = first_load(browser, server.address.port, {"Accept-Encoding": "identity"})
    print(f"the first load: {sum(sizes) / 1000:.1f} KB in {len(sizes)} responses")
    print(f"the control, with no compression: {sum(control) / 1000:.1f} KB")
    return 0 if sum(sizes) < LIMIT <= sum(control) else 1


if __name__ == "__main__":
    sys.exit(main())
