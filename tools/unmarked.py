"""List the text in the source that reads like English and is not marked for the catalogue.

    python -m tools.unmarked [PATH ...]

The made-up language finds a miss on any screen that a test opens. This finds one in the branches
that no test reaches, and a marked text that Babel could not extract.

Docstrings, logs and the errors that only a programmer sees are passed over,
and so is a statement with the comment `untranslated:` and a reason, on its first line or above.
"""

import ast
import re
import sys
from collections.abc import Iterator
from functools import cache
from typing import Final, NamedTuple

import tree_sitter_javascript
from babel.messages.pofile import read_po
from tree_sitter import Language, Node, Parser

from tools.extraction import KEYWORDS, ROOT, TEMPLATE, source_files

IN_ENGLISH: Final = (
    "tetris_client/cli/",
    "tetris_client/bots/",
    "tetris_client/export/terminal.py",
    "tetris_client/ui/window/labels.py",
    "tetris_client/ui/window/shaders.py",
    "tetris_client/web/shared/generated/constants.js",
    "tetris_server/announce.py",
    "tetris_server/cli.py",
    "tetris_server/log.py",
    "tetris_server/metrics.py",
    "tetris_server/net/listener.py",
    "tetris_server/net/tls.py",
    "tetris_server/storage/maintenance.py",
    "tetris_server/terminal.py",
)
"""Commands, logs and the bots' API; and constants that are checked in the Python they come from."""

_FOR_PROGRAMMERS: Final = re.compile(
    r"(log|console)\.\w+|(\w+\.)?audit(\.\w+)?|re\.\w+|regex\.\w+|\w+\.execute\w*|querySelector\w*"
    r"|(Value|Type|Key|Index|Runtime|Range|Assertion|NotImplemented|OS|)Error|Invalid|check"
)
_WORD: Final = r"[a-z][a-z']+"
_PROSE: Final = re.compile(
    rf"\b[A-Z][a-z']* {_WORD}|(^| ){_WORD},? {_WORD},? {_WORD}|\{{\}} {_WORD}"
)
_SQL: Final = re.compile(r"\b(SELECT|INSERT|UPDATE|DELETE|CREATE|WHERE|PRAGMA|ORDER|FROM|AND)\b")
_EXCUSE: Final = "untranslated:"


class Text(NamedTuple):
    line: int
    value: str
    is_marked: bool


@cache
def _extracted() -> set[str]:
    with TEMPLATE.open("rb") as file:
        messages = [(it.context, *(it.id if it.pluralizable else [it.id])) for it in read_po(file)]
    return {text for message in messages for text in message if text}


def _in_python(node: ast.AST, excused: set[int], is_marked: bool = False) -> Iterator[Text]:
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return
    if isinstance(node, ast.Assert) or (isinstance(node, ast.stmt) and node.lineno in excused):
        return
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield Text(node.lineno, node.value, is_marked)
    elif isinstance(node, ast.JoinedStr):
        parts = (str(it.value) if isinstance(it, ast.Constant) else "{}" for it in node.values)
        yield Text(node.lineno, "".join(parts), is_marked)
        children = [it for it in children if not isinstance(it, ast.Constant)]
    elif isinstance(node, ast.Call):
        function = ast.unparse(node.func)
        if _FOR_PROGRAMMERS.fullmatch(function):
            return
        if function.rpartition(".")[2] in KEYWORDS:
            for argument in node.args:
                yield from _in_python(argument, excused, is_marked=True)
            children = list(node.keywords)
    for child in children:
        yield from _in_python(child, excused, is_marked and isinstance(node, ast.IfExp))


def _in_javascript(node: Node, excused: set[int], is_marked: bool = False) -> Iterator[Text]:
    line, children = node.start_point.row + 1, node.named_children
    if node.type.endswith(("statement", "declaration")) and line in excused:
        return
    if node.type in ("string", "template_string"):
        parts = [_source(it) if it.type == "string_fragment" else "{}" for it in children]
        if is_marked and node.type == "string":  # An escape parts its fragments.
            yield from (Text(line, part, True) for part in parts if part != "{}")
        else:
            yield Text(line, "".join(parts), is_marked)
    elif node.type in ("call_expression", "new_expression"):
        if _FOR_PROGRAMMERS.fullmatch(_source(children[0])):
            return
        if _source(children[0]) in KEYWORDS:
            for argument in children[-1].named_children:
                yield from _in_javascript(argument, excused, is_marked=True)
            return
    is_marked &= node.type in ("binary_expression", "ternary_expression")
    for child in children:
        yield from _in_javascript(child, excused, is_marked)


def _source(node: Node) -> str:
    return (node.text or b"").decode()


def _is_missed(text: Text) -> bool:
    if text.is_marked:  # A long message in a script is written in parts.
        known = _extracted()
        return text.value not in known and not any(text.value in message for message in known)
    return bool(_PROSE.search(text.value)) and not _SQL.search(text.value)


def unmarked_in(source: str, suffix: str) -> list[Text]:
    excused = {
        number + line.lstrip().startswith(("#", "//"))
        for number, line in enumerate(source.splitlines(), 1)
        if _EXCUSE in line
    }
    if suffix == ".py":
        found = _in_python(ast.parse(source), excused)
    else:
        tree = Parser(Language(tree_sitter_javascript.language())).parse(source.encode())
        found = _in_javascript(tree.root_node, excused)
    return list(filter(_is_missed, found))


def unmarked(prefixes: tuple[str, ...] = ("",)) -> Iterator[str]:
    for path in source_files():
        name = path.relative_to(ROOT).as_posix()
        if path.suffix != ".html" and name.startswith(prefixes) and not name.startswith(IN_ENGLISH):
            for text in unmarked_in(path.read_text(encoding="utf-8"), path.suffix):
                fault = "is marked, but not in the template" if text.is_marked else "is not marked"
                yield f"{name}:{text.line}: {text.value[:100]!r} {fault}"


if __name__ == "__main__":
    print(*unmarked(tuple(sys.argv[1:]) or ("",)), sep="\n")
