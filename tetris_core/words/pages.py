"""Putting a page's HTML into a language. Its own text is marked as `{{Like this.}}`."""

import re
from html import escape
from importlib import resources
from typing import Final

import msgspec

from tetris_core.translation import Language, LazyText

LOCALE_FOLDER: Final = resources.files(__package__) / "locale"
PAGES: Final = {
    "/": "play",
    "/admin/": "admin",
    "/watch/": "watch",
    "/viewer/": "viewer",
    "/player-page/": "player-page",
}
"""The folder of each page's scripts, by the page's address."""
MARKED: Final = re.compile(r"\{\{(.+?)\}\}")


def html_tag(language: Language) -> str:
    return f'<html lang="{language.tag}" dir="{language.direction}">'


def translated_page(html: str, part: str, language: Language) -> str:
    """`part` is the page's folder in `web/`. The page gets the messages that its scripts use."""
    html = MARKED.sub(lambda text: escape(language.translate(LazyText(text[1]), {})), html)
    if messages := language.pages.get(part):
        # With no "<" in it, no translation can end the element.
        data = msgspec.json.encode(messages).decode().replace("<", "\\u003c")
        catalogue = f'<script id="catalogue" type="application/json">{data}</script>'
        html = html.replace("</title>", f"</title>\n{catalogue}")
    return html.replace("<html>", html_tag(language))
