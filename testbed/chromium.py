"""Chromium, as the devices that players bring. Benchmarks use it too."""

import os
import shutil
from contextlib import ExitStack, closing, contextmanager

from playwright.sync_api import sync_playwright

from testbed.commands import PATIENCE

HOST = "club.test"
"""It leads to loopback, but unlike 127.0.0.1 it is not a secure context, just as on a LAN."""


def _touch_screen(width, height, scale):
    size = {"width": width, "height": height}
    return {"viewport": size, "device_scale_factor": scale, "has_touch": True, "is_mobile": True}


DEVICES = {
    "laptop": {"viewport": {"width": 1366, "height": 768}},
    "tablet": _touch_screen(820, 1180, 1),
    "tablet sideways": _touch_screen(1180, 820, 1),
    "phone": _touch_screen(360, 640, 2),
    "phone sideways": _touch_screen(640, 360, 2),
}

_DISABLED_FEATURES = [
    # Each context has an unseen address bar, whose pop-ups take longer to load than our pages.
    "WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup",
    "SpareRendererForSitePerProcess",
    # Chromium reads only the last such list, so this one repeats Playwright's.
    "AimEnabled", "AvoidCorsURLLoaderRestartOnRedirect", "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose", "HttpsFirstBalancedModeAutoEnable", "HttpsUpgrades",
    "LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints", "PaintHolding",
    "PreconnectToSearch", "SuppressFullscreenFromUnfocusedView", "ThirdPartyStoragePartitioning",
]  # fmt: skip

# Every other name fails at once, so nothing outside is ever looked up.
_ONLY_LOOPBACK = "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
_FLAGS = [
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    f"--disable-features={','.join(_DISABLED_FEATURES)}",
]

_REPORT_VIOLATIONS = """
addEventListener("securitypolicyviolation", (event) =>
  console.error(`CSP violation: ${event.violatedDirective} ${event.blockedURI}`));
"""


def find_chromium():
    setting = os.environ.get("TETRIS_CHROMIUM")
    names = [setting] if setting else ["chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def launch(host=None, beside=None):
    """On this machine, or on a `host` from `namespaces.py`, whose resolver it then uses.

    A thread can run Playwright only once, so a second browser is launched `beside` the first.
    """
    path = host.launcher(find_chromium()) if host else find_chromium()
    flags = _FLAGS if host else [*_FLAGS, _ONLY_LOOPBACK]
    with ExitStack() as stack:
        chromium = (
            beside.browser_type if beside else stack.enter_context(sync_playwright()).chromium
        )
        yield stack.enter_context(closing(chromium.launch(executable_path=path, args=flags)))


def link(server, path="/"):
    return f"http://{HOST}:{server.port}{path}"


class Pages:
    """Opens pages, each on a device of its own, and collects whatever goes wrong in them."""

    def __init__(self, browser):
        self._browser = browser
        self._contexts = []
        self._problems = []
        self._allowed = []

    def open(self, url=None, device="laptop", **options):
        """`options` are those of Playwright's `new_context`, such as `reduced_motion`."""
        context = self._browser.new_context(**DEVICES[device] | options)
        self._contexts.append(context)
        context.set_default_timeout(PATIENCE * 1000)
        context.add_init_script(_REPORT_VIOLATIONS)
        context.on("console", self._note_message)
        context.on("weberror", lambda it: self._problems.append(it.error.stack or str(it.error)))
        page = context.new_page()
        if url:
            page.goto(url)
        return page

    def allow(self, *texts):
        """Expect errors that hold any of these."""
        self._allowed += texts

    def allow_outage(self):
        """Expect whatever a page was fetching to fail, since the test stops the server."""
        self.allow("WebSocket connection", "Failed to load resource: net::", "dynamically imported")

    @property
    def problems(self):
        return [it for it in self._problems if not any(text in it for text in self._allowed)]

    def close(self):
        for context in self._contexts:
            context.close()

    def _note_message(self, message):
        if message.type == "error":
            self._problems.append(f"{message.text} ({message.location.get('url')})")
