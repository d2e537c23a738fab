"""Turning parsed JSON or TOML into our shapes, with complaints that a person can act on."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from rules.engine.core.refusal import Unreadable
from rules.engine.core.words import did_you_mean

Stored = Mapping[str, Any] | msgspec.Raw  # a document from our own store, parsed or not
_T = TypeVar("_T")
_PLAIN_WORDS = {
    "Object missing required field": "Missing",
    "`int`": "a whole number",
    "`int | null`": "a whole number",
    "`str`": "text",
    "`str | null`": "text",
    "`array`": "a list",
    "`object`": "an object",
    "`object | null`": "an object",
    "`float`": "a fraction",
    "`bool`": "true or false",
    "`": '"',
}
_NOT_TEXT = re.compile(r"[\x00\ud800-\udfff]")  # no database can store these
_shape_of: Callable[[Any], inspect.Type] = cache(inspect.type_info)


def convert(document: object, shape: type[_T], where: str = "") -> _T:
    _check(document, _shape_of(shape), where)
    try:
        return msgspec.convert(document, shape, strict=False)  # so 15.0 and "15" are 15
    except msgspec.ValidationError as problem:
        words, _, path = str(problem).partition(" - at `")
        words = re.sub(r" matching regex .*", " of letters, digits and hyphens", words)
        words = re.sub(
            r"Expected `(?:array|object)` of length <= (\d+)", r"It may have at most \1 items", words
        )
        for jargon, plain in _PLAIN_WORDS.items():
            words = words.replace(jargon, plain)
        path = where + path.rstrip("`").rpartition("$")[2].replace("[...]", "")
        raise _complaint(path, f"{words[0].upper()}{words[1:].rstrip('.')}.") from None


def load(stored: Stored, shape: type[_T], check_format: Callable[[object], None]) -> _T:
    """`check_format` raises for another format, which is a better complaint than that the shape differs."""
    if not isinstance(stored, msgspec.Raw):
        check_format(stored)
        return msgspec.convert(stored, shape)
    try:
        document = msgspec.json.decode(stored, type=shape)
    except msgspec.ValidationError:
        check_format(msgspec.json.decode(stored))
        raise
    check_format({"format": getattr(document, "format", "")})
    return document


def _complaint(where: str, words: str) -> Unreadable:
    return Unreadable(f"In {where.lstrip('.')}: {words}" if where else words)


def _check(value: object, shape: inspect.Type, where: str) -> None:
    """msgspec would pass over an unknown field, and names no neighbour for a wrong word."""
    if isinstance(shape, inspect.UnionType):
        for member in shape.types:
            _check(value, member, where)
    elif isinstance(shape, inspect.StructType) and isinstance(value, dict):
        fields = {field.encode_name: field.type for field in shape.fields}
        for name, inner in value.items():
            if name not in fields:
                raise _complaint(where, f'There is no field "{name[:80]}".{did_you_mean(name, fields)}')
            _check(inner, fields[name], f"{where}.{name}")
    elif isinstance(shape, inspect.VarTupleType) and isinstance(value, list):
        for at, inner in enumerate(value):
            _check(inner, shape.item_type, f"{where}[{at}]")
    elif isinstance(shape, inspect.DictType) and isinstance(value, dict):
        for name, inner in value.items():
            _check(name, shape.key_type, where)
            _check(inner, shape.value_type, f"{where}.{name[:80]}")
    elif isinstance(shape, inspect.LiteralType | inspect.EnumType) and isinstance(value, str):
        known = [
            str(word) for word in (shape.values if isinstance(shape, inspect.LiteralType) else shape.cls)
        ]
        if value not in known:
            hint = did_you_mean(value, known) or f" It is one of: {', '.join(filter(None, known))}."
            raise _complaint(where, f'"{value[:80]}" is not known.{hint}')
    elif isinstance(shape, inspect.LiteralType) and isinstance(value, int) and value not in shape.values:
        raise _complaint(where, f"It is one of: {', '.join(filter(None, map(str, shape.values)))}.")
    elif isinstance(shape, inspect.IntType) and isinstance(value, int):
        if shape.ge is not None and shape.le is not None and not shape.ge <= value <= shape.le:
            raise _complaint(where, f"It must be from {shape.ge} to {shape.le:,}.")
    elif isinstance(shape, inspect.StrType) and isinstance(value, str):
        if _NOT_TEXT.search(value):
            raise _complaint(where, "It has a character that is not text.")
        if (most := shape.max_length) is not None and len(value) > most:
            raise _complaint(where, f"It has {len(value):,} characters, and the most is {most:,}.")
