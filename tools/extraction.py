"""Finding every marked message in the source, for the catalogue's template."""

import tokenize
from collections.abc import Iterator
from io import BytesIO
from itertools import pairwise
from pathlib import Path
from typing import IO, Any, Final

from babel.messages import Catalog
from babel.messages.extract import extract_from_file, extract_python
from babel.messages.pofile import write_po

from tetris_core.words.pages import MARKED

ROOT: Final = Path(__file__).parents[1]
TEMPLATE: Final = ROOT / "tetris_core" / "words" / "locale" / "tetris.pot"
KEYWORDS: Final[dict[str, Any]] = {
    **dict.fromkeys(("tr", "marked"), (1,)),
    **dict.fromkeys(("tr_plural", "trPlural"), (1, 2)),
    **dict.fromkeys(("tr_context", "trContext", "in_context", "phrase"), ((1, "c"), 2)),
    "plural_phrase": ((1, "c"), 2, 3),
    "LazyText": {1: (1,), 2: (1, 2)},
}
"""Which arguments of each function are the context, the English and its plural."""


def _in_python(file: IO[bytes], keywords: Any, tags: Any, options: Any) -> Iterator[Any]:
    """Babel takes the variable in `tr("{why}", why=say(phrase))` for a call, and loses `{why}`."""
    tokens = [
        it._replace(string="_") if it.string in KEYWORDS and following.string != "(" else it
        for it, following in pairwise(tokenize.tokenize(file.readline))
    ]
    return extract_python(BytesIO(tokenize.untokenize(tokens)), keywords, tags, options)


def _in_html(file: IO[bytes], keywords: Any, tags: Any, options: Any) -> Iterator[Any]:
    return ((0, "tr", english, []) for english in MARKED.findall(file.read().decode()))


_METHODS: Final[dict[str, Any]] = {".py": _in_python, ".js": "javascript", ".html": _in_html}
_OPTIONS: Final[Any] = {"template_string": True, "parse_template_string": True, "jsx": False}


def source_files() -> Iterator[Path]:
    return (path for path in sorted(ROOT.glob("tetris_*/**/*")) if path.suffix in _METHODS)


def extract() -> Catalog:
    catalog = Catalog()
    for path in source_files():
        found = extract_from_file(_METHODS[path.suffix], path, KEYWORDS, ["Translators:"], _OPTIONS)
        for _, message, comments, context in found:
            place = (path.relative_to(ROOT).as_posix(), 0)
            catalog.add(message, locations=[place], auto_comments=comments, context=context)
    return catalog


def template() -> str:
    """With no header and no line numbers, the template changes only when a message does."""
    file = BytesIO()
    write_po(file, extract(), 100, omit_header=True, sort_by_file=True, include_lineno=False)
    return file.getvalue().decode()
