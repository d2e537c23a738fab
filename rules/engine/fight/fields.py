"""How each field of a condition behaves. It is all that a game must say for Strike out to reverse it.

Declare a field as `Annotated[int, Behaviour.COUNT]`. Any other is a value. Each key of a dict stands alone.
"""

from enum import Enum, auto
from functools import cache
from typing import Annotated, Any, get_args, get_origin

from msgspec import Struct, convert, json, structs


class Behaviour(Enum):
    VALUE = auto()  # the latest setting counts
    COUNT = auto()  # a total of gains and losses, never below 0
    SWITCHES = auto()  # a tuple of the names that are on
    HISTORY = auto()  # a tuple that play only adds to, of structs with an `id`


class ConditionField(Struct, frozen=True):
    name: str
    type: Any
    behaviour: Behaviour

    @property
    def keyed(self) -> bool:
        return get_origin(self.type) is dict

    def read(self, condition: Any, key: str) -> Any:
        """A missing key reads as None."""
        value = getattr(condition, self.name)
        return value.get(key) if self.keyed else value

    def written(self, condition: Any, key: str, value: Any) -> Any:
        """The condition with this value, which may be plain data. Raises ValidationError if it is unfit."""
        if self.keyed:
            value = {**getattr(condition, self.name), key: value}
            if value[key] is None or (self.behaviour is Behaviour.COUNT and not value[key]):
                del value[key]
        return structs.replace(condition, **{self.name: convert(as_data(value), self.type)})


def as_data(value: object) -> Any:
    """The value as it comes back from storage, so that it compares equal before and after."""
    return json.decode(json.encode(value))


def fields_of(condition: Any) -> dict[str, ConditionField]:
    """The condition's fields by their stored names, which outlast a renaming."""
    return _declared_by(condition.__class__)


@cache
def _declared_by(condition_type: Any) -> dict[str, ConditionField]:
    found = {}
    for field in structs.fields(condition_type):
        kind, *notes = get_args(field.type) if get_origin(field.type) is Annotated else (field.type,)
        behaviour = next((note for note in notes if isinstance(note, Behaviour)), Behaviour.VALUE)
        found[field.encode_name] = ConditionField(field.name, kind, behaviour)
    return found
