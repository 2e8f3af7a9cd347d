"""The browser client's modules as one script, since a page that is a file can import nothing.

Each module becomes a function that returns its exports. That is right only for named imports,
constant exports and no circles, so anything else is refused.
"""

import posixpath
import re
from collections.abc import Callable
from typing import Final

_IMPORT: Final = re.compile(r'^import \{([^}]*)\} from "(\.[^"]+)";$', re.MULTILINE)
_EXPORT: Final = re.compile(
    r"^export ((?:const|class|function|async function) (\w+))", re.MULTILINE
)
_OTHER: Final = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)


def bundle(entry: str, read: Callable[[str], str]) -> str:
    """`entry` is a path such as `/viewer/main.js`, and `read` gives the source at such a path."""
    scripts: dict[str, str] = {}

    def add(path: str, importers: tuple[str, ...]) -> None:
        def linked(found: re.Match[str]) -> str:
            other = posixpath.normpath(posixpath.join(posixpath.dirname(path), found[2]))
            add(other, (*importers, path))
            return f'const {{{found[1].replace(" as ", ": ")}}} = $modules["{other}"];'

        if path in importers:
            raise ValueError(f"{path} imports itself in a circle")
        if path in scripts:
            return
        source = _IMPORT.sub(linked, read(path))
        names = ", ".join(name for _, name in _EXPORT.findall(source))
        source = _EXPORT.sub(r"\1", source)
        if line := _OTHER.search(source):
            raise ValueError(f"{path} has a line that cannot be bundled: {line[0]}")
        scripts[path] = f'$modules["{path}"] = (() => {{\n{source}return {{ {names} }};\n}})();\n'

    add(entry, ())
    return "const $modules = {};\n" + "".join(scripts.values())
