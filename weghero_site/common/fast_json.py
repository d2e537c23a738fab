"""For a `JSONField` that holds a large document. msgspec is several times quicker than `json`."""

import json
from typing import Any

import msgspec


class DocumentEncoder(json.JSONEncoder):
    def encode(self, o: Any) -> str:
        return msgspec.json.encode(o).decode()


class DocumentDecoder(json.JSONDecoder):
    def decode(self, s: str, _w: Any = None) -> Any:
        return msgspec.json.decode(s)
