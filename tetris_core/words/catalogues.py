"""Reading a language's gettext catalogue, which is a file such as `locale/es.po`."""

from collections.abc import Iterable
from functools import lru_cache, partial
from gettext import c2py
from importlib import resources
from importlib.resources.abc import Traversable
from typing import Final

from babel.messages import Catalog, Message
from babel.messages.pofile import read_po
from babel.numbers import format_decimal

from tetris_core.translation import Language, catalogue_key, is_code

LOCALE_FOLDER: Final = resources.files(__package__) / "locale"

_PAGES: Final = "tetris_client/web/"
_SAMPLE_COUNTS: Final = (*range(200), 1_000_000)
"""Every plural category of every language has one of these whole numbers in it."""


class Catalogue:
    def __init__(self, file: Traversable) -> None:
        with file.open("rb") as stream:
            self._catalog: Catalog = read_po(stream, abort_invalid=True)
        if self._catalog.locale is None:
            raise ValueError(f"{file.name} names no language that is known")
        self._locale = self._catalog.locale
        # As in gettext, English stands in for a translation that is unfinished or in doubt.
        self._done = [it for it in self._catalog if it.id and not it.fuzzy and all(_forms(it))]
        self.direction = self._locale.text_direction
        self.language = Language(
            str(self._locale).replace("_", "-"),
            {_key(message): _forms(message) for message in self._done},
            c2py(self._catalog.plural_expr),
            # A window asks for the same numbers in every frame, and Babel is slow.
            lru_cache(maxsize=1024)(partial(format_decimal, locale=self._locale)),
        )

    def for_page(self, part: str) -> dict[str, str | dict[str, str]]:
        """What the page in that folder of `web/` needs. Plurals are by `Intl.PluralRules`."""
        folders = (f"{_PAGES}shared/", f"{_PAGES}{part}/")
        indexes = {
            self._locale.plural_form(count): self.language.plural_form(count)
            for count in reversed(_SAMPLE_COUNTS)
        }
        page: dict[str, str | dict[str, str]] = {}
        for message in self._done:
            if _is_phrase(message) or any(path.startswith(folders) for path in _paths(message)):
                forms = _forms(message)
                page[_key(message)] = (
                    {category: forms[index] for category, index in indexes.items()}
                    if message.pluralizable
                    else forms[0]
                )
        return page


def _forms(message: Message) -> tuple[str, ...]:
    forms = message.string or ""
    return (forms,) if isinstance(forms, str) else tuple(forms)


def _key(message: Message) -> str:
    english = message.id if isinstance(message.id, str) else message.id[0]
    return catalogue_key(message.context or "", english)


def _is_phrase(message: Message) -> bool:
    return bool(message.context and is_code(message.context))


def _paths(message: Message) -> Iterable[str]:
    return (path for path, _ in message.locations)
