"""Turns the server's JSON into typed records, checking it on the way."""

from collections.abc import Callable, Mapping
from dataclasses import MISSING, dataclass, field, fields
from datetime import date, datetime
from functools import cache
from types import NoneType, UnionType
from typing import Any, Self, get_args, get_origin, get_type_hints

from spider.client.errors import BadAnswer
from spider.position import Position
from spider.position_json import read_position

_field_types: Callable[[type], dict[str, Any]] = cache(get_type_hints)


@dataclass(frozen=True, kw_only=True)
class Answer:
    """`json` is the object as it came, so fields that a newer server adds are not lost."""

    json: Mapping[str, Any] = field(repr=False, compare=False)

    @classmethod
    def from_json(cls, data: object) -> Self:
        """Raises `BadAnswer`."""
        if not isinstance(data, dict):
            raise BadAnswer(f"the server's {cls.__name__} is not a JSON object")
        values = {}
        for wanted in fields(cls):
            name = wanted.name
            if name == "json" or (name not in data and wanted.default is not MISSING):
                continue
            try:
                values[name] = _converted(data[name], _field_types(cls)[name])
            except (KeyError, TypeError, ValueError) as error:
                raise BadAnswer(f"the server's {cls.__name__} has no valid {name!r}") from error
        return cls(json=data, **values)


def _converted(value: Any, kind: Any) -> Any:
    if get_origin(kind) is UnionType:
        [present] = set(get_args(kind)) - {NoneType}
        return None if value is None else _converted(value, present)
    if get_origin(kind) is list:
        return [_converted(item, get_args(kind)[0]) for item in _converted(value, list)]
    if get_origin(kind) is dict:
        return {
            key: _converted(item, get_args(kind)[1])
            for key, item in _converted(value, dict).items()
        }
    if kind is float and type(value) is int:
        return float(value)
    if kind is Position:
        return read_position(value, allow_hidden=True)
    if kind in (date, datetime):
        return kind.fromisoformat(value)
    if issubclass(kind, Answer):
        return kind.from_json(value)
    if type(value) is not kind:
        raise TypeError(kind)
    return value
