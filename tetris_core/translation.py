"""Marking text for the catalogue, and putting it into the reader's language.

A message is a whole sentence or label in English, with named values in braces. Babel finds the
calls by their names, so the English must be a literal, and no call may be inside an f-string. A
whole number is grouped as the language does it: pass a port or an id as text.

>>> tr("{name} wins", name="Ada")
'Ada wins'
>>> tr_plural("{count} row", "{count} rows", 1000)
'1,000 rows'

A window can change its language, so text in a constant is a `LazyText`, which is translated when
it is called. Text that is made in one process and read in another is a `Phrase`.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Final

from msgspec import Struct

Value = str | int

PLACEHOLDER: Final = re.compile(r"\{(\w+)\}")


class Phrase(Struct, frozen=True, omit_defaults=True):
    """A sentence as a code and values, which each reader can put into their own language."""

    code: str
    text: str
    """The English, for programs and for a reader whose catalogue lacks the code."""
    values: "dict[str, str | int | Phrase]" = {}


class PhraseError(ValueError):
    """Bad input, with a sentence that can be shown to whoever gave it."""

    def __init__(self, phrase: Phrase) -> None:
        super().__init__(phrase)
        self.phrase = phrase

    def __str__(self) -> str:
        return self.phrase.text


@dataclass(frozen=True, slots=True)
class LazyText:
    """Text that is translated when it is called. One with a plural is called with `count`."""

    english: str
    plural: str = ""
    context: str = field(default="", kw_only=True)

    @classmethod
    def in_context(cls, context: str, english: str) -> "LazyText":
        """As `tr_context`."""
        return cls(english, context=context)

    def __call__(self, **values: Value) -> str:
        return _language.translate(self, values)

    def as_phrase(self, **values: Value) -> Phrase:
        """For a text whose context is a phrase's code."""
        return phrase(self.context, self.english, **values)


def _english_plural_form(count: int) -> int:
    return int(count != 1)


@dataclass(frozen=True, slots=True)
class Language:
    """A language can be pickled, so that a window can hand its own to a child process."""

    tag: str = "en"
    direction: str = "ltr"
    messages: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The forms of each translation, by `catalogue_key`."""
    pages: Mapping[str, Mapping[str, str | Mapping[str, str]]] = field(default_factory=dict)
    """The same for each page, by its folder, with plurals by the names of `Intl.PluralRules`."""
    plural_form: Callable[[int], int] = _english_plural_form
    number: Callable[[int], str] = "{:,}".format

    def translate(self, message: LazyText, values: Mapping[str, Value]) -> str:
        count = values.get("count") if message.plural else 1
        forms = self.messages.get(catalogue_key(message.context, message.english))
        if forms:
            return self._filled(self._form(forms, count), values)
        return self._filled(message.english if count == 1 else message.plural, values)

    def say(self, phrase: Phrase) -> str:
        if not (forms := self.messages.get(catalogue_key(phrase.code, ""))):
            return phrase.text
        values = {
            name: self.say(value) if isinstance(value, Phrase) else value
            for name, value in phrase.values.items()
        }
        form = self._form(forms, values.get("count"))
        # Another release of the server may give a code other values.
        fits = all(name in values for name in PLACEHOLDER.findall(form))
        return self._filled(form, values) if fits else phrase.text

    def _form(self, forms: tuple[str, ...], count: Value | None) -> str:
        return forms[self.plural_form(count) if len(forms) > 1 and isinstance(count, int) else 0]

    def _filled(self, text: str, values: Mapping[str, Value]) -> str:
        def shown(placeholder: re.Match[str]) -> str:
            value = values.get(placeholder[1], placeholder[0])
            return self.number(value) if isinstance(value, int) else value

        return PLACEHOLDER.sub(shown, text) if values else text


ENGLISH: Final = Language()
_language = ENGLISH


def use_language(language: Language) -> None:
    """Set the language of this process. Only a window does: commands and servers speak English."""
    global _language
    _language = language


def current_language() -> Language:
    return _language


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """Use a language for a stretch of code that does not await, such as making one page."""
    before = _language
    use_language(language)
    try:
        yield
    finally:
        use_language(before)


def catalogue_key(context: str, english: str) -> str:
    """A phrase's context is its code, and the reader of a phrase knows only that."""
    if not context:
        return english
    return f"{context}\x04{'' if is_code(context) else english}"


def is_code(context: str) -> bool:
    return " " not in context


def tr(english: str, /, **values: Value) -> str:
    if _language is ENGLISH and not values:
        return english
    return _language.translate(LazyText(english), values)


def tr_plural(one: str, many: str, count: int, /, **values: Value) -> str:
    """Either form may use `{count}`."""
    return _language.translate(LazyText(one, many), values | {"count": count})


def tr_context(context: str, english: str, /, **values: Value) -> str:
    """For English that has several meanings. `context` is two or more words for the translator."""
    return _language.translate(LazyText(english, context=context), values)


def marked(english: str) -> str:
    """Put text into the catalogue that has to stay a `str`. Whoever shows it calls `tr` on it."""
    return english


def phrase(code: str, english: str, /, **values: Value | Phrase) -> Phrase:
    """`code` is in snake case, has this one wording, and is never renamed once released."""
    texts = {name: it.text if isinstance(it, Phrase) else it for name, it in values.items()}
    return Phrase(code, ENGLISH.translate(LazyText(english), texts), values)


def plural_phrase(
    code: str, one: str, many: str, count: int, /, **values: Value | Phrase
) -> Phrase:
    return phrase(code, one if count == 1 else many, count=count, **values)


def say(phrase: Phrase) -> str:
    return _language.say(phrase)
