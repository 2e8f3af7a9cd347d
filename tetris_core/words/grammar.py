"""Numbers, ordinals, lists and months, as the current language writes them.

Babel is slow to import and to ask, so it is imported on first use and its answers are cached.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Final, Literal

from tetris_core.translation import LazyText, current_language

if TYPE_CHECKING:
    from babel import Locale

_ListStyle = Literal["standard", "unit-short", "or"]

ORDINALS: Final = {
    "one": LazyText.in_context("ordinal one", "{number}st"),
    "two": LazyText.in_context("ordinal two", "{number}nd"),
    "few": LazyText.in_context("ordinal few", "{number}rd"),
    "other": LazyText.in_context("ordinal other", "{number}th"),
}
"""By CLDR's ordinal category."""


def grouped(number: int) -> str:
    """Such as "1,000"."""
    return current_language().number(number)


def ordinal(number: int) -> str:
    """Such as "2nd"."""
    category = _ordinal_category(number, current_language().tag)
    return ORDINALS.get(category, ORDINALS["other"])(number=str(number))


def listed(items: Iterable[str], style: _ListStyle = "standard") -> str:
    """Such as "Ada, Bob and Cy", or in the short style "Ada, Bob, Cy"."""
    return _formatted_list(tuple(items), style, current_language().tag)


def month_name(month: int) -> str:
    """Such as "Jan" for 1."""
    return _month_name(month, current_language().tag)


@cache
def locale_of(tag: str) -> "Locale":
    from babel import Locale

    return Locale.parse(tag, sep="-")


@lru_cache(maxsize=1024)
def _ordinal_category(number: int, tag: str) -> str:
    return locale_of(tag).ordinal_form(number)


@cache
def _month_name(month: int, tag: str) -> str:
    return str(locale_of(tag).months["format"]["abbreviated"][month])


@lru_cache(maxsize=64)
def _formatted_list(items: tuple[str, ...], style: _ListStyle, tag: str) -> str:
    from babel.lists import format_list

    # The messages are in British English, which has no comma before "and".
    locale = locale_of("en-GB" if tag == "en" else tag)
    try:
        return format_list(items, style, locale)
    except KeyError:  # Babel has only a part of some styles, such as the short one in Spanish.
        return format_list(items, locale=locale)
