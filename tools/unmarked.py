"""List the text in the source that reads like English and is not marked for the catalogue.

    python -m tools.unmarked [PATH ...]

The made-up language finds a miss on any screen that a test opens. This finds one in the branches
that no test reaches. Docstrings, logs and the errors that only a programmer sees are passed over,
and so is a statement with the comment `untranslated:` and a reason, on its first line or above.
"""

import ast
import re
import sys
from collections.abc import Iterable, Iterator
from typing import Final

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser

from tools.extraction import KEYWORDS, ROOT, source_files

IN_ENGLISH: Final = (
    "tetris_client/cli/",
    "tetris_client/bots/",
    "tetris_client/export/terminal.py",
    "tetris_server/announce.py",
    "tetris_server/cli.py",
    "tetris_server/log.py",
    "tetris_server/metrics.py",
    "tetris_server/storage/maintenance.py",
    "tetris_server/terminal.py",
)
"""Commands, logs and the bots' API."""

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


def _is_passed_over(function: str) -> bool:
    return function.rpartition(".")[2] in KEYWORDS or bool(_FOR_PROGRAMMERS.fullmatch(function))


def _in_python(node: ast.AST, excused: set[int]) -> Iterator[tuple[int, str]]:
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return
    if isinstance(node, ast.Assert) or (isinstance(node, ast.stmt) and node.lineno in excused):
        return
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.lineno, node.value
    children: Iterable[ast.AST] = ast.iter_child_nodes(node)
    if isinstance(node, ast.JoinedStr):
        parts = (str(it.value) if isinstance(it, ast.Constant) else "{}" for it in node.values)
        yield node.lineno, "".join(parts)
        children = (it for it in node.values if not isinstance(it, ast.Constant))
    elif isinstance(node, ast.Call) and _is_passed_over(name := ast.unparse(node.func)):
        # The values of a message are shown too.
        children = node.keywords if name.rpartition(".")[2] in KEYWORDS else ()
    for child in children:
        yield from _in_python(child, excused)


def _in_javascript(node: Node, excused: set[int]) -> Iterator[tuple[int, str]]:
    line, children = node.start_point.row + 1, node.named_children
    if node.type.endswith(("statement", "declaration")) and line in excused:
        return
    if node.type in ("string", "template_string"):
        parts = (_text(it) if it.type == "string_fragment" else "{}" for it in children)
        yield line, "".join(parts)
    elif node.type in ("call_expression", "new_expression") and _is_passed_over(_text(children[0])):
        is_marker = _text(children[0]) in KEYWORDS
        children = [it for it in children[-1].named_children if is_marker and it.type == "object"]
    for child in children:
        yield from _in_javascript(child, excused)


def _text(node: Node) -> str:
    return (node.text or b"").decode()


def unmarked_in(source: str, suffix: str) -> list[tuple[int, str]]:
    """The line and the text of each."""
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
    return [(line, text) for line, text in found if _PROSE.search(text) and not _SQL.search(text)]


def unmarked(prefixes: tuple[str, ...] = ("",)) -> Iterator[str]:
    for path in source_files():
        name = path.relative_to(ROOT).as_posix()
        if name.startswith(prefixes) and not name.startswith(IN_ENGLISH):
            for line, text in unmarked_in(path.read_text(encoding="utf-8"), path.suffix):
                yield f"{name}:{line}: {text[:100]!r}"


if __name__ == "__main__":
    print(*unmarked(tuple(sys.argv[1:]) or ("",)), sep="\n")
