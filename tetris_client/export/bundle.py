"""The browser client's modules as one script, since a page that is a file can import nothing.

Each module becomes a function that returns its exports. That is right only for named imports,
constant exports and no circles, so anything else is refused.
"""

import posixpath
from collections.abc import Callable, Iterator
from typing import Final

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser, Query, QueryCursor

_JAVASCRIPT: Final = Language(tree_sitter_javascript.language())
_LATE_IMPORTS: Final = Query(_JAVASCRIPT, "[(import) (meta_property)] @found")


def bundle(entry: str, read: Callable[[str], str]) -> str:
    """`entry` is a path such as `/viewer/main.js`, and `read` gives the source at such a path."""
    scripts: dict[str, str] = {}

    def add(path: str, importers: tuple[str, ...]) -> None:
        if path in importers:
            raise ValueError(f"{path} imports itself in a circle")
        if path in scripts:
            return
        statements, exports = [], list[str]()
        for node in _statements(path, read(path)):
            if node.type == "import_statement":
                other, names = _imported(path, node)
                add(other, (*importers, path))
                statements.append(f'const {{ {names} }} = $modules["{other}"];')
            elif node.type == "export_statement":
                declaration, declared = _exported(path, node)
                statements.append(_text(declaration))
                exports += declared
            else:
                statements.append(_text(node))
        body = "\n".join([*statements, f"return {{ {', '.join(exports)} }};"])
        scripts[path] = f'$modules["{path}"] = (() => {{\n{body}\n}})();\n'

    add(entry, ())
    return "const $modules = {};\n" + "".join(scripts.values())


def _statements(path: str, source: str) -> Iterator[Node]:
    module = Parser(_JAVASCRIPT).parse(source.encode()).root_node
    if module.has_error:
        raise ValueError(f"{path} has a syntax error")
    for node in QueryCursor(_LATE_IMPORTS).captures(module).get("found", []):
        raise _refusal(path, node.parent or node)
    return (node for node in module.named_children if node.type != "comment")


def _imported(path: str, statement: Node) -> tuple[str, str]:
    """The other module's path, and the pattern that unpacks its exports."""
    clause, source = statement.named_children[0], statement.child_by_field_name("source")
    if not source or [it.type for it in clause.named_children] != ["named_imports"]:
        raise _refusal(path, statement)
    specifiers = (it for it in clause.named_children[0].named_children if it.type != "comment")
    names = ", ".join(": ".join(map(_text, it.named_children)) for it in specifiers)
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), _text(source)[1:-1])), names


def _exported(path: str, statement: Node) -> tuple[Node, list[str]]:
    """The declaration without its `export`, and the names that it declares."""
    declaration = statement.child_by_field_name("declaration")
    if not declaration or statement.children[1].type == "default":
        raise _refusal(path, statement)
    is_constant = declaration.children[0].type == "const"
    declared = declaration.named_children if is_constant else [declaration]
    names = [it.child_by_field_name("name") for it in declared if it.type != "comment"]
    if not all(name and name.type == "identifier" for name in names):
        raise _refusal(path, statement)
    return declaration, [_text(name) for name in names if name]


def _refusal(path: str, node: Node) -> ValueError:
    return ValueError(f"{path} has a line that cannot be bundled: {_text(node).splitlines()[0]}")


def _text(node: Node) -> str:
    return (node.text or b"").decode()
