"""Writes the front end's types for the API's replies, from the server's own.

Run `python -m tests.frontend.make_types` after a change to a reply.
"""

import json
import os
from pathlib import Path

import django

TYPES_FILE = Path(__file__).parents[2] / "frontend/static/api.d.ts"
_HEAD = (
    "// The API's replies. Do not edit: `python -m tests.frontend.make_types` writes this file.\n"
)


def typescript(shape):
    if "$ref" in shape:
        return shape["$ref"].rpartition("/")[2]
    if "anyOf" in shape:
        return " | ".join(map(typescript, shape["anyOf"]))
    if shape["type"] == "string" and "enum" in shape:
        return " | ".join(map(json.dumps, shape["enum"]))
    if shape["type"] == "array":
        item = typescript(shape["items"])
        return f"({item})[]" if "|" in item else f"{item}[]"
    if shape["type"] == "object":
        return f"Record<string, {typescript(shape['additionalProperties'])}>"
    return {"integer": "number"}.get(shape["type"], shape["type"])


def declarations():
    from server.api.docs import openapi_json

    lines = [_HEAD]
    for name, shape in sorted(json.loads(openapi_json())["components"]["schemas"].items()):
        if not name.endswith("Request"):
            fields = (
                f"  {key}{'' if key in shape['required'] else '?'}: {typescript(part)};"
                for key, part in shape["properties"].items()
            )
            lines += [f"interface {name} {{", *fields, "}", ""]
    return "\n".join(lines)


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    TYPES_FILE.write_text(declarations())
