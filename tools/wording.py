"""The wording that the pages share with the window, as JavaScript.

A script imports a text by its Python name from the `generated/words.js` of its page's folder, of a
part of a page that is fetched on demand, or of `shared/`. Each of those files holds just what is
imported from it, so that a page loads, and is sent the translations of, only its own texts.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import partial
from importlib import import_module
from os.path import relpath
from pathlib import Path
from pkgutil import iter_modules
from typing import Any, Final

from tetris_core import words
from tetris_core.protocol import names
from tetris_core.translation import PLACEHOLDER, LazyText
from tools.extraction import ROOT

WEB: Final = ROOT / "tetris_client" / "web"
_IMPORT: Final = re.compile(r'import \{([^}]*)\} from "([./\w]*/generated/words\.js)"')


def word_files() -> Iterator[tuple[Path, str]]:
    imported = defaultdict[Path, set[str]](set)
    for script in sorted(WEB.rglob("*.js")):
        for clause, source in _IMPORT.findall(script.read_text(encoding="utf-8")):
            imported[(script.parent / source).resolve()].update(re.findall(r"\w+", clause))
    for path in sorted({*imported, *WEB.resolve().glob("**/generated/words.js")}):
        exports = "".join(_export(name, _defined(name)) for name in sorted(imported[path]))
        functions = ", ".join(it for it in ("tr", "trContext") if f"{it}(" in exports)
        shared = Path(relpath(WEB.resolve() / "shared", path.parent)).as_posix()
        yield path, f'import {{ {functions} }} from "{shared}/translation.js";\n\n{exports}'


def _defined(name: str) -> Any:
    modules = [import_module(f"{words.__name__}.{it.name}") for it in iter_modules(words.__path__)]
    found = [getattr(module, name) for module in (*modules, names) if hasattr(module, name)]
    if len({*map(id, found)}) != 1:
        raise LookupError(f"a script imports {name}, which {words.__name__} must define once")
    return found[0]


def _export(name: str, value: Any) -> str:
    """A text is a string, or a function if it has values. All of a table's texts are alike."""
    if isinstance(value, Mapping):
        values = _value_names(*value.values())
        rows = (f"  {_key(key)}: {_text(it, values)},\n" for key, it in value.items())
        jsdoc_type, source = f"Record<string, {_type(values)}>", f"{{\n{''.join(rows)}}}"
    elif isinstance(value, tuple):
        values = _value_names(*value)
        jsdoc_type = f"Array<{_type(values)}>"
        source = f"[{', '.join(_text(it, values) for it in value)}]"
    else:
        values = _value_names(value)
        jsdoc_type, source = _type(values), _text(value, values)
    return f"/** @type {{{jsdoc_type}}} */\nexport const {name} = {source};\n"


def _value_names(*texts: LazyText | partial[str]) -> list[str]:
    """A `partial` has been given its values already."""
    english = " ".join(it.english for it in texts if isinstance(it, LazyText))
    return sorted({*PLACEHOLDER.findall(english)})


def _type(values: list[str]) -> str:
    fields = ", ".join(f"{name}: string | number" for name in values)
    return f"(values: {{{fields}}}) => string" if values else "string"


def _text(text: LazyText | partial[str], values: list[str]) -> str:
    if isinstance(text, partial):
        return _call(text.func, json.dumps(text.keywords))
    return f"(values) => {_call(text, 'values')}" if values else _call(text)


def _call(text: object, *values: str) -> str:
    if not isinstance(text, LazyText) or text.plural:
        raise TypeError(f"only a LazyText with no plural can be shared, and not {text}")
    literals = (json.dumps(it, ensure_ascii=False) for it in (text.context, text.english) if it)
    return f"{'trContext' if text.context else 'tr'}({', '.join([*literals, *values])})"


def _key(key: str) -> str:
    return key if key.isidentifier() else json.dumps(key)
