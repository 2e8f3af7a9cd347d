"""Pages in the made-up language: a server that offers it, and the text that a page shows."""

from contextlib import contextmanager

import pytest

from testbed.commands import Server
from testbed.made_up_language import TAG, made_up, missed, write_catalogue
from tests.browser.accessibility import check_accessible

_NOTE_PAINTED_TEXT = """
globalThis.paintedTexts = new Set();
for (const { prototype } of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
  const { fillText } = prototype;
  prototype.fillText = function (text, ...place) {
    paintedTexts.add(text);
    fillText.call(this, text, ...place);
  };
}"""
_TEXTS = """() => {
  const texts = [document.title, ...(globalThis.paintedTexts ?? [])];
  for (const element of document.body.querySelectorAll("*")) {
    const box = element.closest("select") ?? element;
    if (!box.checkVisibility()) continue;
    for (const node of element.childNodes) if (node instanceof Text) texts.push(node.data);
    for (const name of ["aria-label", "aria-valuetext", "placeholder", "title", "alt"]) {
      texts.push(element.getAttribute(name));
    }
    for (const part of ["::before", "::after"]) {
      texts.push(getComputedStyle(element, part).content.match(/^"(.*)"$/)?.[1]);
    }
  }
  return texts.filter(Boolean);
}"""


@contextmanager
def made_up_server(folder, *arguments):
    """A server that has the made-up language."""
    write_catalogue(folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TETRIS_LOCALE_DIR", str(folder))
        server = Server(folder / "server", *arguments)
    try:
        yield server
    finally:
        server.stop()


def open_made_up(pages, url, device="laptop"):
    """The browser asks for the language, so it lasts through links and reloads."""
    page = pages.open(None, device, locale=TAG)
    page.add_init_script(_NOTE_PAINTED_TEXT)
    page.goto(url)
    return page


def texts_of(page):
    """The title, and all that can be seen or is said by a screen reader."""
    return page.evaluate(_TEXTS)


def check_translated(page, english, allowed=()):
    """Wait for a message with no values, then fail on any plain word that is not allowed.

    The tours reach every screen, so each is given to axe-core too.
    """
    page.get_by_text(made_up(english)).filter(visible=True).first.wait_for()
    misses = missed(texts_of(page), allowed)
    assert not misses, misses
    check_accessible(page)
    # axe-core paints texts of the page too, which would then count on every later screen.
    page.evaluate("globalThis.paintedTexts?.clear()")


def press_made_up(page, english):
    page.get_by_role("button", name=made_up(english), exact=True).last.click()
