"""Reading a language's gettext catalogue, which is a file such as `locale/es.po`."""

from functools import cache, lru_cache, partial
from gettext import c2py
from importlib.resources.abc import Traversable
from typing import Final

from babel.messages import Catalog, Message
from babel.messages.pofile import PoFileError, read_po
from babel.numbers import format_decimal

from tetris_core.translation import Language, catalogue_key, is_code
from tetris_core.words.pages import PAGES

_SAMPLE_COUNTS: Final = (*range(200), 1_000_000)
"""Every plural category of every language has one of these whole numbers in it."""
_plural_rule: Final = cache(c2py)


def read_catalogue(file: Traversable) -> Language:
    """Raises ValueError, naming the file, if it cannot be used."""
    try:
        with file.open("rb") as stream:
            return _language_of(read_po(stream, abort_invalid=True))
    except (PoFileError, ValueError, LookupError) as error:
        raise ValueError(f"{file.name} is damaged: {error}") from None


def _language_of(catalog: Catalog) -> Language:
    if (locale := catalog.locale) is None:
        raise ValueError("its Language header names no language that is known")
    plural_form = partial(_plural_form, catalog.plural_expr)
    # gettext numbers the forms of a plural, and a browser names them.
    categories = {locale.plural_form(n): plural_form(n) for n in reversed(_SAMPLE_COUNTS)}
    # As in gettext, English stands in for a translation that is unfinished or in doubt.
    done = [it for it in catalog if it.id and not it.fuzzy and all(_forms(it))]

    def for_page(message: Message) -> str | dict[str, str]:
        forms = _forms(message)
        if message.pluralizable:
            return {category: forms[index] for category, index in categories.items()}
        return forms[0]

    return Language(
        str(locale).replace("_", "-"),
        locale.text_direction,
        {_key(message): _forms(message) for message in done},
        {
            part: {_key(it): for_page(it) for it in done if _is_in(it, part)}
            for part in PAGES.values()
        },
        plural_form,
        partial(_number, str(locale)),
    )


def _plural_form(expression: str, count: int) -> int:
    return _plural_rule(expression)(count)


@lru_cache(maxsize=1024)
def _number(locale: str, number: int) -> str:
    """Cached, because a window asks for the same numbers in every frame, and Babel is slow."""
    return format_decimal(number, locale=locale)


def _forms(message: Message) -> tuple[str, ...]:
    forms = message.string or ""
    return (forms,) if isinstance(forms, str) else tuple(forms)


def _key(message: Message) -> str:
    english = message.id if isinstance(message.id, str) else message.id[0]
    return catalogue_key(message.context or "", english)


def _is_in(message: Message, part: str) -> bool:
    """Whether that page's scripts use the message. Any page may be sent any phrase."""
    parts = ("shared", part, "player-page") if part == "admin" else ("shared", part)
    folders = tuple(f"tetris_client/web/{it}/" for it in parts)
    is_phrase = bool(message.context and is_code(message.context))
    return is_phrase or any(path.startswith(folders) for path, _ in message.locations)
