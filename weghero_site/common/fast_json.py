"""For JSON that is read and written at every click. msgspec is several times quicker than `json`."""

import json
from typing import Any

import msgspec
from django.db import models
from django.db.models.expressions import Col
from django.db.models.query_utils import DeferredAttribute


class _Encoder(json.JSONEncoder):
    def encode(self, o: Any) -> str:
        return msgspec.json.encode(o).decode()


class _Decoder(json.JSONDecoder):
    def decode(self, s: str, _w: Any = None) -> Any:
        return msgspec.json.decode(s)


class FastJSONField(models.JSONField[Any, Any]):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options, encoder=_Encoder, decoder=_Decoder)

    def deconstruct(self) -> Any:
        name, path, args, options = super().deconstruct()
        return name, path, args, {key: options[key] for key in options.keys() - {"encoder", "decoder"}}


class _ParsedWhenRead(DeferredAttribute):
    def __get__(self, row: Any, cls: Any = None) -> Any:
        value = super().__get__(row, cls)
        if isinstance(value, msgspec.Raw):
            value = row.__dict__[self.field.attname] = msgspec.json.decode(value)
        return value

    def __set__(self, row: Any, value: Any) -> None:
        row.__dict__[self.field.attname] = value


class LazyJSONField(FastJSONField):
    """It stays text until the attribute is read, so `text_of` can go to a typed shape with no dict between.

    It can be set to `msgspec.Raw` text, and that is what `values_list` gives.
    """

    descriptor_class = _ParsedWhenRead

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Any:
        if isinstance(expression, Col) and isinstance(value, str):
            return msgspec.Raw(value)
        return super().from_db_value(value, expression, connection)

    def pre_save(self, model_instance: models.Model, add: bool) -> Any:
        return text_of(model_instance, self.attname)


def text_of(row: models.Model, field: str) -> msgspec.Raw:
    """A `LazyJSONField` as JSON. Once it has been read it may have been altered, so it is encoded afresh."""
    held = row.__dict__.get(field)
    return held if isinstance(held, msgspec.Raw) else msgspec.Raw(msgspec.json.encode(getattr(row, field)))
