"""Both clients put a message, a plural and a phrase into a language in the same way."""

import doctest

import msgspec
import pytest

from tests.browser.node import run_node
from tetris_core import translation
from tetris_core.translation import (
    ENGLISH,
    LazyText,
    Phrase,
    phrase,
    plural_phrase,
    say,
    tr,
    tr_context,
    tr_plural,
    use_language,
)
from tetris_core.words.catalogues import read_catalogue

POLISH = r"""
msgid ""
msgstr ""
"Language: pl\n"
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : "
"n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\n"

#: tetris_client/web/shared/words.js
msgid "{name} wins"
msgstr "Wygrywa {name}"

#: tetris_client/web/play/app.js
msgid "{count} row"
msgid_plural "{count} rows"
msgstr[0] "{count} linia"
msgstr[1] "{count} linie"
msgstr[2] "{count} linii"

#: tetris_client/web/play/app.js
msgctxt "a verb"
msgid "Hold"
msgstr "Odłóż"

#: tetris_client/web/play/app.js
#, fuzzy
msgid "Ready"
msgstr "Czytaj"

#: tetris_client/web/play/app.js
msgid "Leave"
msgstr ""

#: tetris_client/web/admin/main.js
msgid "Evening"
msgstr "Wieczór"

#: tetris_client/ui/app.py
msgid "Quit"
msgstr "Zakończ"

#: tetris_server/a.py
msgctxt "round"
msgid "Round {number}"
msgstr "Runda {number}"

#: tetris_server/a.py
msgctxt "sets_left"
msgid "{stage}: {count} set is left"
msgid_plural "{stage}: {count} sets are left"
msgstr[0] "{stage}: został {count} set"
msgstr[1] "{stage}: zostały {count} sety"
msgstr[2] "{stage}: zostało {count} setów"
"""
TWO = phrase("round", "Round {number}", number=2)
PHRASES = [
    plural_phrase(
        "sets_left",
        "{stage}: {count} set is left",
        "{stage}: {count} sets are left",
        3,
        stage=TWO,
    ),
    Phrase("from_a_newer_server", "Something new"),
    Phrase("round", "The last round", {"other": "values"}),
]
IN_ENGLISH = [
    "{count} <b> wins", "1 row", "22 rows", "25,000 rows", "Hold", "Hold", "Ready", "Leave",
    "Round 2: 3 sets are left", "Something new", "The last round",
]  # fmt: skip
IN_POLISH = [
    "Wygrywa {count} <b>", "1 linia", "22 linie", "25\xa0000 linii", "Odłóż", "Hold", "Ready",
    "Leave", "Runda 2: zostały 3 sety", "Something new", "The last round",
]  # fmt: skip


@pytest.fixture
def polish(tmp_path):
    (tmp_path / "pl.po").write_text(POLISH, encoding="utf-8")
    yield read_catalogue(tmp_path / "pl.po")
    use_language(ENGLISH)


def in_python():
    return [
        tr("{name} wins", name="{count} <b>"),
        *(tr_plural("{count} row", "{count} rows", count) for count in (1, 22, 25_000)),
        tr_context("a verb", "Hold"),
        *map(tr, ("Hold", "Ready", "Leave")),
        *map(say, PHRASES),
    ]


def in_a_page(tag, messages):
    script = """
        import { readFileSync } from "node:fs";
        const [lang, messages, phrases] = JSON.parse(readFileSync(0, "utf8"));
        const getElementById = () => ({ textContent: JSON.stringify(messages) });
        globalThis.document = { documentElement: { lang }, getElementById };
        const { say, tr, trContext, trPlural } = await import("./shared/translation.js");
        console.log(JSON.stringify([
          tr("{name} wins", { name: "{count} <b>" }),
          ...[1, 22, 25000].map((count) => trPlural("{count} row", "{count} rows", count)),
          trContext("a verb", "Hold"),
          ...["Hold", "Ready", "Leave"].map((english) => tr(english)),
          ...phrases.map(say),
        ]));
    """
    return run_node(script, [tag, messages, msgspec.to_builtins(PHRASES)])


def test_english_needs_no_catalogue():
    assert in_python() == in_a_page("en", {}) == IN_ENGLISH


def test_what_a_catalogue_lacks_or_doubts_stays_in_english(polish):
    use_language(polish)
    assert in_python() == in_a_page(polish.tag, polish.pages["play"]) == IN_POLISH


def test_a_page_gets_only_its_own_part_and_the_phrases(polish):
    assert set(polish.pages["admin"]) == {"{name} wins", "Evening", "round\x04", "sets_left\x04"}


def test_a_constant_follows_a_change_of_language_and_a_phrases_english_does_not(polish):
    rows = LazyText("{count} row", "{count} rows")
    assert rows(count=5) == "5 rows"
    use_language(polish)
    assert rows(count=5) == "5 linii"
    assert phrase("round", "Round {number}", number=2) == TWO


def test_the_examples_in_the_docstring():
    assert doctest.testmod(translation) == (0, 2)
