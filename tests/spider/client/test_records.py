"""The client's records are a copy of the server's reply types, so they are held to the schema."""

from dataclasses import dataclass, fields
from datetime import date, datetime
from types import NoneType, UnionType
from typing import get_args, get_origin, get_type_hints

import pytest

from spider.client.answers import Answer
from tests.support.api import schema


def descendants(base):
    return [kind for child in base.__subclasses__() for kind in (child, *descendants(child))]


RECORDS = [kind for kind in descendants(Answer) if kind.__module__.startswith("spider.")]
#: The schema's names, where they differ. A standing is an entry with more fields.
NAMES = {"Login": "Account", "Standing": "Entry", "Attempt": "Entry", "Entrant": "Absentee"}
SCALARS = {"string": str, "integer": int, "number": float, "boolean": bool, "null": NoneType}
FORMATS = {"date": date, "date-time": datetime}
#: It is null only for a browser, which asks for a session instead.
NEVER_NULL_FOR_PROGRAMS = ("Login", "token")


def takes(kind, shape):
    """Whether a field of this type can hold every value of that shape."""
    if "anyOf" in shape:
        return all(takes(kind, choice) for choice in shape["anyOf"])
    if get_origin(kind) is UnionType:
        return any(takes(choice, shape) for choice in get_args(kind))
    if "$ref" in shape:
        name = shape["$ref"].rpartition("/")[2]
        return kind.__name__ == NAMES.get(name, name)
    if shape["type"] == "array":
        return get_origin(kind) is list and takes(get_args(kind)[0], shape["items"])
    if shape["type"] == "object":
        return get_origin(kind) is dict and takes(get_args(kind)[1], shape["additionalProperties"])
    return kind is (FORMATS.get(shape.get("format")) or SCALARS[shape["type"]])


def misfits(record):
    name = record.__name__
    sent = schema()["components"]["schemas"][NAMES.get(name, name)]["properties"]
    kinds = get_type_hints(record)
    if name == NEVER_NULL_FOR_PROGRAMS[0]:
        kinds[NEVER_NULL_FOR_PROGRAMS[1]] |= None
    own = [field.name for field in fields(record) if field.name != "json"]
    return [field for field in own if field not in sent or not takes(kinds[field], sent[field])]


@pytest.mark.parametrize("record", RECORDS, ids=lambda record: record.__name__)
def test_each_field_is_one_that_the_server_sends_with_that_type(record):
    assert misfits(record) == []


def test_a_wrong_record_is_noticed():
    @dataclass(frozen=True)
    class Deal(Answer):
        suits: int
        number: int
        secret: int | None
        seed: str

    assert misfits(Deal) == ["number", "secret", "seed"]
