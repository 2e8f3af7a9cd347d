"""The pages' readers of what a server sends, written from the structs that the server encodes.

`web/shared/engine/schema.js` has the functions that the readers are made of. Where an annotation
sets no bounds, a reader is stricter than the type: a number is not negative, and text is made
printable.
"""

import json
from collections.abc import Iterable, Iterator
from typing import Final, get_args

import msgspec
from msgspec import inspect

from tetris_core.engine.options import Options
from tetris_core.engine.pieces import Cells, FourCells, Kind, Queue
from tetris_core.engine.spins import Spin
from tetris_core.engine.state import Outcome
from tetris_core.protocol import events, requests
from tetris_core.protocol.player_page import PlayerPage
from tetris_core.translation import Phrase

PAGE_EVENTS: Final = tuple(
    kind
    for kind in get_args(events.Event)
    if kind not in (events.ReplayChunk, events.Shared, events.Proof, PlayerPage)
)
"""A page fetches replays and players' pages over HTTP, has no server to share, and one address."""

_ALIASES: Final = {
    "Cells": Cells,
    "FourCells": FourCells,
    "Kind": Kind,
    "Options": Options,
    "Outcome": Outcome,
    "Queue": Queue,
    "Spin": Spin,
}
"""Types that keep their names, which `msgspec.inspect` does not report."""
_RESERVED: Final = {"Error": "Refusal", "error": "refusal", "private": "privateState"}
_LARGEST: Final = 2**53


class _Module:
    """A JavaScript module of readers, each defined before its first use."""

    def __init__(self) -> None:
        self._functions: set[str] = set()
        self._unfinished: set[str] = set()
        self._statements: dict[str, str] = {}

    def source(self) -> str:
        imports = f'import {{ {", ".join(sorted(self._functions))} }} from "../engine/schema.js";\n'
        return "".join([imports, *self._statements.values()])

    def reader(self, kind: inspect.Type, *, echoed: bool = False) -> str:
        """An expression. `echoed` text came from the page, and must come back unchanged."""
        if isinstance(kind, inspect.StructType):
            return self._named(kind.cls.__name__, kind)
        for name, alias in _ALIASES.items():
            if kind == inspect.type_info(alias):
                return self._named(name, kind)
        return self._expression(kind, echoed)

    def _named(self, name: str, kind: inspect.Type) -> str:
        constant = name[0].lower() + name[1:]
        constant = _RESERVED.get(constant, constant)
        if constant in self._unfinished:
            return self._call("nested", f"() => {constant}")
        if constant not in self._statements:
            self._unfinished.add(constant)
            definition = f"export const {constant} = {self._expression(kind, echoed=False)};\n"
            self._unfinished.remove(constant)
            self._statements[constant] = _types(name, constant) + definition
        return constant

    def _call(self, function: str, *arguments: object) -> str:
        self._functions.add(function)
        return f"{function}({', '.join(map(str, arguments))})" if arguments else function

    def _expression(self, kind: inspect.Type, echoed: bool) -> str:
        match kind:
            case inspect.StructType():
                fields = "".join(self._fields(kind))
                return self._call("arrayStruct" if kind.array_like else "struct", f"{{\n{fields}}}")
            case inspect.UnionType(includes_none=True):
                rest = tuple(it for it in kind.types if not isinstance(it, inspect.NoneType))
                inner = rest[0] if len(rest) == 1 else inspect.UnionType(rest)
                return self._call("maybe", self.reader(inner, echoed=echoed))
            case inspect.UnionType():
                return self._call("either", f"{{ {', '.join(map(self._choice, kind.types))} }}")
            case inspect.VarTupleType():
                lengths = _range(kind.min_length or 0, kind.max_length)
                return self._call(
                    "list", self.reader(kind.item_type), *(lengths if any(lengths) else ())
                )
            case inspect.TupleType(item_types=(first, second)):
                return self._call("pair", self.reader(first), self.reader(second))
            case inspect.TupleType(item_types=(first, *others)) if all(
                it == first for it in others
            ):
                return self._call("list", self.reader(first), 1 + len(others), 1 + len(others))
            case inspect.DictType(key_type=inspect.StrType()):
                return self._call("mapOf", self.reader(kind.value_type))
            case inspect.LiteralType():
                return self._call("oneOf", *map(json.dumps, kind.values))
            case inspect.StrType(pattern=str()):
                return self._call("matching", f"/{kind.pattern}/")
            case inspect.StrType(min_length=None, max_length=None):
                return self._call("text" if echoed else "label")
            case inspect.IntType(multiple_of=None):
                return self._whole_number(kind)
            case inspect.FloatType():
                return self._call("real")
            case inspect.BoolType():
                return self._call("flag")
        raise TypeError(f"the pages have no reader for {kind}")

    def _fields(self, struct: inspect.StructType) -> Iterator[str]:
        if struct.tag:
            yield _property("type", self._call("tag", json.dumps(struct.tag)))
        may_be_left_out = struct.cls.__struct_config__.omit_defaults or struct.array_like
        for field in struct.fields:
            reader = self.reader(field.type, echoed=struct.cls in get_args(requests.Request))
            if may_be_left_out and not field.required and field.default is not None:
                factory = field.default_factory
                default = field.default if factory is msgspec.NODEFAULT else factory()
                reader = self._call("or", reader, msgspec.json.encode(default).decode())
            yield _property(field.encode_name, reader)

    def _choice(self, kind: inspect.Type) -> str:
        """One type of a union, under its `typeof`. A number there may stand for anything."""
        if kind == inspect.IntType():
            return f"number: {self._call('integer')}"
        name = {
            inspect.BoolType: "boolean",
            inspect.IntType: "number",
            inspect.FloatType: "number",
            inspect.StrType: "string",
        }.get(type(kind), "object")
        return f"{name}: {self.reader(kind)}"

    def _whole_number(self, kind: inspect.IntType) -> str:
        low = kind.ge or 0 if kind.gt is None else kind.gt + 1
        high = kind.le if kind.lt is None else kind.lt - 1
        bounds = _range(low, None if high == _LARGEST else high)
        names: dict[tuple[int, ...], str] = {
            (0,): "count",
            (1,): "positive",
            (-_LARGEST,): "integer",
        }
        return self._call(names[bounds]) if bounds in names else self._call("between", *bounds)


def _property(name: str, value: str) -> str:
    return f"  {name},\n" if name == value else f"  {name}: {value},\n"


def _range(low: int, high: int | None) -> tuple[int, ...]:
    return (low,) if high is None else (low, high)


def _types(name: str, constant: str) -> str:
    typedef = f"/** @typedef {{ReturnType<typeof {constant}>}} {_RESERVED.get(name, name)} */\n"
    if name != Phrase.__name__:
        return typedef
    # TypeScript cannot infer the type of a reader that calls itself.
    return typedef + '/** @type {(value: unknown) => import("../translation.js").Phrase} */\n'


def event_readers(kinds: Iterable[type[requests.Message]] = PAGE_EVENTS) -> str:
    """The source of a module with a reader for each struct, and `READERS` by a message's type."""
    module = _Module()
    table = "".join(
        _property(str(kind.__struct_config__.tag), module.reader(inspect.type_info(kind)))
        for kind in kinds
    )
    return (
        module.source()
        + "/** @typedef {ReturnType<(typeof READERS)[keyof typeof READERS]>} ServerEvent */\n"
        + f"export const READERS = {{\n{table}}};\n"
    )
