"""A made-up language, in which any text that missed the catalogue stands out.

Every letter of a message is accented, and the message is a third longer. So a plain letter on a
screen is either a player's own text or a miss. The language borrows Esperanto's tag, since Babel
and browsers need a real one.
"""

import re
from collections.abc import Iterable
from contextlib import AbstractContextManager
from functools import cache
from pathlib import Path
from string import ascii_letters
from tempfile import TemporaryDirectory

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from tetris_core.translation import Language, speaking
from tetris_core.words.catalogues import read_catalogue
from tetris_core.words.pages import LOCALE_FOLDER

TAG = "eo"

_ACCENTED = str.maketrans(ascii_letters, "áƀçðéƒĝĥíĵķĺɱñöþǫŕšţüṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĹṀÑÖÞǪŔŠŢÜṼŴẊÝŽ")
_MATCH_ID = re.compile(r"\d{8}-\d{6}-[a-z]+-[0-9a-f]+")
_FROM_THE_LOCALE = {"kaj", "aŭ"}
"""The words with which Babel and browsers join a list."""


def made_up(english: str) -> str:
    parts = re.split(r"(\{\w+\})", english)
    parts[::2] = [part.translate(_ACCENTED) for part in parts[::2]]
    return "".join(parts) + "ø" * (sum(map(len, parts[::2])) // 3)


def write_catalogue(folder: Path) -> Path:
    catalog = Catalog(locale=TAG, fuzzy=False)
    with (LOCALE_FOLDER / "tetris.pot").open("rb") as template:
        for it in filter(lambda message: message.id, read_po(template)):
            forms = tuple(map(made_up, it.id)) if it.pluralizable else made_up(it.id)
            catalog.add(it.id, forms, it.locations, context=it.context)
    path = folder / f"{TAG}.po"
    with path.open("wb") as file:
        write_po(file, catalog)
    return path


@cache
def language() -> Language:
    with TemporaryDirectory() as folder:
        return read_catalogue(write_catalogue(Path(folder)))


def speaking_made_up() -> AbstractContextManager[None]:
    return speaking(language())


def missed(texts: Iterable[str], allowed: Iterable[str] = ()) -> set[str]:
    """The texts that hold a plain word, other than `allowed` ones such as the players' names."""
    words = {word for text in allowed for word in _plain_words(text)} | _FROM_THE_LOCALE
    return {text for text in texts if _plain_words(text) - words}


def _plain_words(text: str) -> set[str]:
    return set(re.findall("[A-Za-z]{2,}", _MATCH_ID.sub("", text)))
