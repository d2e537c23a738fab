"""For JSON that is read and written at every click. msgspec is several times quicker than `json`."""

import json
from typing import Any

import msgspec
from django.db import models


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
