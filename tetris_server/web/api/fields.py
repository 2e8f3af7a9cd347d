"""From a request's plain values to its type, or to a sentence that says which field is wrong.

msgspec does all the checking. Its own messages are for programmers, so after a failure each field
is tried alone, and the first that fails is described from its type.
"""

import re
from collections.abc import Hashable, Iterator
from functools import cache
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin

import msgspec
from msgspec import inspect

from tetris_core.protocol.names import printable, quoted
from tetris_core.translation import Phrase, PhraseError, phrase

_T = TypeVar("_T")


def convert(values: object, kind: type[_T], *, from_text: bool = False) -> _T:
    """Raises PhraseError. `from_text` is for a query, whose numbers are text."""
    if not isinstance(values, dict):
        raise PhraseError(
            phrase("body_not_object", "The request's body must be a JSON object, in braces.")
        )
    choices = _choices_by_field(cast("Hashable", kind))
    values = {name: _as_choice(it, choices.get(name, ())) for name, it in values.items()}
    try:
        return msgspec.convert(values, kind, strict=not from_text)
    except msgspec.ValidationError:
        raise PhraseError(_explain(values, kind, "", not from_text)) from None


def _as_choice(value: object, choices: tuple[object, ...]) -> object:
    """A person writes "Round robin" for the choice `round_robin`."""
    plain = re.sub("[ -]", "_", value.strip().lower()) if isinstance(value, str) else value
    return plain if plain in choices else value


@cache
def _choices_by_field(kind: Any) -> dict[str, tuple[object, ...]]:
    return {
        field.encode_name: member.values
        for field in msgspec.structs.fields(kind)
        for member in _members(inspect.type_info(field.type))
        if isinstance(member, inspect.LiteralType) and isinstance(member.values[0], str)
    }


def _members(info: inspect.Type) -> list[inspect.Type]:
    members = info.types if isinstance(info, inspect.UnionType) else (info,)
    return [it for it in members if not isinstance(it, inspect.NoneType)]


def _explain(value: object, kind: Any, field: str, strict: bool) -> Phrase:
    """`value` is not of this kind. `field` is its path, such as `handicap.sent`."""
    for member in _alternatives(kind):
        info = inspect.type_info(member)
        if isinstance(info, inspect.StructType) and isinstance(value, dict):
            return _explain_struct(value, info, field, strict)
        for place, part, its_kind in _parts(value, member):
            if _problem(part, its_kind, strict):
                return _describe(part, inspect.type_info(its_kind), f"{field}[{place}]")
    return _describe(value, inspect.type_info(kind), field)


def _alternatives(kind: Any) -> tuple[Any, ...]:
    return get_args(kind) if isinstance(inspect.type_info(kind), inspect.UnionType) else (kind,)


def _parts(value: object, kind: Any) -> Iterator[tuple[object, object, Any]]:
    """The items of a list, or the keys and values of an object, each with its place and kind."""
    kind = get_args(kind)[0] if get_origin(kind) is Annotated else kind
    origin, kinds = get_origin(kind), get_args(kind)
    if origin in (list, tuple) and isinstance(value, list):
        yield from ((index, item, kinds[0]) for index, item in enumerate(value))
    elif origin is dict and isinstance(value, dict):
        for key, item in value.items():
            place = quoted(key[:40])
            yield from ((place, key, kinds[0]), (place, item, kinds[1]))


def _explain_struct(
    values: dict[str, object], info: inspect.StructType, path: str, strict: bool
) -> Phrase:
    fields = {it.encode_name: it for it in msgspec.structs.fields(info.cls)}
    prefix = path and f"{path}."
    for name, value in values.items():
        if name in fields and _problem(value, fields[name].type, strict):
            return _explain(value, fields[name].type, prefix + name, strict)
        is_tag = (name, value) == (info.tag_field, info.tag)
        if name not in fields and info.forbid_unknown_fields and not is_tag:
            shown = prefix + printable(name[:40])
            return phrase("field_unknown", 'There is no field "{field}" here.', field=shown)
    for name, field in fields.items():
        if field.required and name not in values:
            return phrase("field_missing", 'The field "{field}" is missing.', field=prefix + name)
    # Each field is sound, so the type's own check has refused them, in words that name the field.
    why = printable(_problem(values, info.cls, strict))[:200]
    return phrase("fields_refused", "The request cannot be used: {why}.", why=why)


def _problem(value: object, kind: Any, strict: bool) -> str:
    try:
        msgspec.convert(value, kind, strict=strict)
    except msgspec.ValidationError as error:
        return str(error)
    return ""


def _describe(value: object, info: inspect.Type, field: str) -> Phrase:
    members = _members(info)
    lists = [it for it in members if isinstance(it, inspect.ListType) and isinstance(value, list)]
    match (lists or members)[0]:
        case inspect.BoolType():
            return phrase(
                "field_not_bool", 'The field "{field}" must be true or false.', field=field
            )
        case inspect.LiteralType(values=values):
            return phrase(
                "field_not_choice",
                'The field "{field}" must be one of these: {choices}.',
                field=field,
                choices=", ".join(map(str, values)),
            )
        case inspect.IntType() as number:
            return _describe_number(number, field)
        case inspect.StrType() as text:
            return _describe_text(value, text, field)
        case inspect.ListType(max_length=int(most)) if lists:
            return phrase(
                "field_too_many",
                'The field "{field}" can hold at most {most} values.',
                field=field,
                most=most,
            )
        case inspect.ListType():
            return phrase("field_not_list", 'The field "{field}" must be a list.', field=field)
        case inspect.TupleType(item_types=items):
            return phrase(
                "field_wrong_length",
                'The field "{field}" must be a list of {length} values.',
                field=field,
                length=len(items),
            )
        case inspect.DictType() | inspect.StructType():
            return phrase(
                "field_not_object", 'The field "{field}" must be an object, in braces.', field=field
            )
    return _wrong_form(field)


def _describe_number(number: inspect.IntType, field: str) -> Phrase:
    least = number.ge if number.gt is None else number.gt + 1
    most = number.le if number.lt is None else number.lt - 1
    if least is None:
        return phrase(
            "field_not_number", 'The field "{field}" must be a whole number.', field=field
        )
    if most is None:
        return phrase(
            "field_too_small",
            'The field "{field}" must be a whole number, and at least {least}.',
            field=field,
            least=least,
        )
    return phrase(
        "field_not_in_range",
        'The field "{field}" must be a whole number from {least} to {most}.',
        field=field,
        least=least,
        most=most,
    )


def _describe_text(value: object, text: inspect.StrType, field: str) -> Phrase:
    if not isinstance(value, str):
        return phrase(
            "field_not_text", 'The field "{field}" must be text, in quotation marks.', field=field
        )
    if text.max_length and len(value) > text.max_length:
        return phrase(
            "field_too_long",
            'The field "{field}" can have at most {most} characters.',
            field=field,
            most=text.max_length,
        )
    if not value:
        return phrase("field_empty", 'The field "{field}" cannot be empty.', field=field)
    return _wrong_form(field)


def _wrong_form(field: str) -> Phrase:
    return phrase(
        "field_wrong_form", 'The field "{field}" does not have the form that it needs.', field=field
    )
