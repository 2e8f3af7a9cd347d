"""axe-core's verdict on a page. `make check` installs it, and CI fails without it."""

import os
from functools import cache

from tests.browser.node import ROOT

_LOOKS = 3
_SERIOUS_FAULTS = """async () => {
  const options = { preload: false, elementRef: true, resultTypes: ["violations"] };
  // The made-up language pads each text, so that a short label is in no longer one.
  const unpadded = (text) => text.toLowerCase().replace(/ø|[^\\p{L}\\p{N}]/gu, "");
  const isPadding = ({ id, element }) =>
    id === "label-content-name-mismatch" &&
    unpadded(element.ariaLabel ?? "").includes(unpadded(element.textContent));
  return (await axe.run(options)).violations
    .flatMap(({ id, nodes }) => nodes.map((node) => ({ id, ...node })))
    .filter((it) => ["serious", "critical"].includes(it.impact) && !isPadding(it))
    .map((it) => `${it.id}: ${it.html.slice(0, 200)}\\n${it.failureSummary}`);
}"""


@cache
def axe_source():
    """From the nearest `node_modules` that has it, as Node would find it. Else None."""
    paths = (folder / "node_modules/axe-core/axe.min.js" for folder in (ROOT, *ROOT.parents))
    path = next((it for it in paths if it.exists()), None)
    assert path or not os.environ.get("CI"), "axe-core is missing: run `make check` first"
    return path and path.read_text(encoding="utf-8")


def check_accessible(page):
    """Fail on what is serious or critical. It must last, since text that is fading in is faint."""
    if not axe_source():
        return
    for _ in range(_LOOKS):
        if page.evaluate("!globalThis.axe"):
            page.evaluate(f"() => {{ {axe_source()} }}")
        if not (faults := page.evaluate(_SERIOUS_FAULTS)):
            return
        page.wait_for_timeout(300)
    raise AssertionError("\n".join(faults))
