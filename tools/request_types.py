"""The JSDoc types of the messages that a page sends, written from the structs that read them."""

import json
from typing import Final, get_args

from msgspec import inspect

from tetris_core.engine.keys import Key
from tetris_core.engine.targeting import Aim
from tetris_core.protocol import requests

_ALIASES: Final = {"Aim": Aim, "Board": requests.Board, "Key": Key}
_SIMPLE: Final = {
    inspect.AnyType: "unknown",
    inspect.BoolType: "boolean",
    inspect.FloatType: "number",
    inspect.IntType: "number",
    inspect.NoneType: "null",
    inspect.StrType: "string",
}


def _type(kind: inspect.Type) -> str:
    match kind:
        case inspect.StructType():
            fields = [f'type: "{kind.tag}"'] if kind.tag else []
            fields += (
                f"{field.encode_name}{'' if field.required else '?'}: {_type(field.type)}"
                for field in kind.fields
            )
            return f"{{{', '.join(fields)}}}"
        case inspect.UnionType():
            return " | ".join(map(_type, kind.types))
        case inspect.LiteralType():
            return " | ".join(map(json.dumps, kind.values))
        case inspect.VarTupleType():
            return f"ReadonlyArray<{_type(kind.item_type)}>"
        case inspect.TupleType():
            return f"[{', '.join(map(_type, kind.item_types))}]"
        case inspect.DictType():
            return f"Record<string, {_type(kind.value_type)}>"
    return _SIMPLE[type(kind)]


def request_types() -> str:
    """A module of types alone, which no page loads."""
    messages = {kind.__name__: kind for kind in get_args(requests.Request)}
    types = {name: _type(inspect.type_info(kind)) for name, kind in (_ALIASES | messages).items()}
    types["Request"] = " | ".join(messages)
    return "".join(f"/** @typedef {{{it}}} {name} */\n" for name, it in types.items())
