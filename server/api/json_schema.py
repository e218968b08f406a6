"""JSON Schemas from the `TypedDict`s that replies are built from, so the two cannot drift apart.

`Annotated[T, "text"]` describes a field, and `Annotated[T, Keywords(...)]` adds schema keywords.
"""

import inspect
from collections.abc import KeysView
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NotRequired,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

Schema = dict[str, Any]

#: Every `TypedDict` met so far, by its name less the suffix `Json`.
COMPONENTS: dict[str, Schema] = {}

_SCALARS = {str: "string", int: "integer", float: "number", bool: "boolean", NoneType: "null"}


class Keywords:
    """Not a plain dict, since a union needs to hash its members."""

    def __init__(self, **keywords: object) -> None:
        self._keywords = keywords

    def as_json(self) -> Schema:
        """A dict's keys are read only now, so that they can be those of a registry."""
        items = self._keywords.items()
        return {name: list(it) if isinstance(it, KeysView) else it for name, it in items}


def schema_of(hint: Any) -> Schema:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        schema = schema_of(arguments[0])
        for note in arguments[1:]:
            schema |= {"description": note} if isinstance(note, str) else note.as_json()
        return schema
    if origin is NotRequired:
        return schema_of(arguments[0])
    if origin is Literal:
        return {"type": _SCALARS[type(arguments[0])], "enum": list(arguments)}
    if origin in (Union, UnionType):
        return {"anyOf": [schema_of(argument) for argument in arguments]}
    if origin is list:
        return {"type": "array", "items": schema_of(arguments[0])}
    if origin is dict:
        return {"type": "object", "additionalProperties": schema_of(arguments[1])}
    if hint is Any:
        return {}
    if is_typeddict(hint):
        return _component(hint)
    return {"type": _SCALARS[hint]}


def _component(shape: Any) -> Schema:
    name = shape.__name__.removesuffix("Json")
    fields = get_type_hints(shape, include_extras=True)
    schema = {
        "type": "object",
        "properties": {field: schema_of(hint) for field, hint in fields.items()},
        "required": [field for field in fields if field in shape.__required_keys__],
    }
    if shape.__doc__:
        schema["description"] = inspect.cleandoc(shape.__doc__)
    if COMPONENTS.setdefault(name, schema) != schema:
        raise TypeError(f"two different shapes are named {name}")
    return {"$ref": f"#/components/schemas/{name}"}
