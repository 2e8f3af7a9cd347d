"""The generated files are up to date, and the catalogue's template can be translated."""

from collections import Counter, defaultdict
from pathlib import PurePosixPath

import pytest
from babel.messages.pofile import read_po

from tetris_core.translation import catalogue_key
from tools.extraction import TEMPLATE
from tools.generate import generated_files


@pytest.fixture(scope="module")
def messages():
    with TEMPLATE.open("rb") as file:
        return [message for message in read_po(file) if message.id]


def english(message):
    return message.id[0] if message.pluralizable else message.id


def test_make_generate_would_change_nothing():
    stale = [path for path, text in generated_files() if path.read_text(encoding="utf-8") != text]
    assert stale == [], "run: make generate"


def test_a_code_has_one_wording(messages):
    keys = Counter(catalogue_key(it.context or "", english(it)) for it in messages)
    assert [key for key, count in keys.items() if count > 1] == []


def test_a_message_is_found_when_one_of_its_values_is_a_phrase(messages):
    assert "Unreadable: {reason}" in map(english, messages)


def test_no_message_is_made_to_be_joined_to_another(messages):
    assert [it.id for it in messages if english(it) != english(it).strip(" ,;")] == []


def test_no_message_of_three_words_is_typed_in_both_languages(messages):
    suffixes = defaultdict(set)
    for message in messages:
        paths = (PurePosixPath(path) for path, _ in message.locations)
        suffixes[english(message)] |= {it.suffix for it in paths if "generated" not in it.parts}
    twice = [text for text, found in suffixes.items() if {".py", ".js"} <= found]
    long = [text for text in twice if len(text.split()) >= 3]
    assert long == [], "define each in tetris_core/words/, and import it from generated/words.js"
