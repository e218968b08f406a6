"""Prints all that a program can rely on: names, arguments, flags, routes, fields and settings.

`offers` lists what each thing has, and a later release may add to it. `needs` lists what a caller
must give it, and a later release may only take from that.
"""

import ast
import inspect
import json
import pkgutil
import re
from collections import defaultdict
from importlib import import_module
from pathlib import Path

import django
import typer
from django.core.management import get_commands, load_command_class
from django.test import Client
from django.urls import URLResolver, get_resolver

import spider

offers, needs = defaultdict(set), defaultdict(set)


def public(names):
    return [name for name in names if not name.startswith("_")]


def python_names():
    found = [info.name for info in pkgutil.walk_packages(spider.__path__, "spider.")]
    for module in map(import_module, ["spider", *(n for n in found if "._" not in n)]):
        for name in public({*getattr(module, "__all__", ()), *defined_in(module)}):
            offers[module.__name__].add(name)
            python_value(f"{module.__name__}:{name}", getattr(module, name))


def defined_in(module):
    for node in ast.parse(inspect.getsource(module)).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in getattr(node, "targets", None) or [node.target]:
                yield from (part.id for part in ast.walk(target) if isinstance(part, ast.Name))


def python_value(owner, value):
    if not str(getattr(value, "__module__", "")).startswith("spider"):
        return
    if inspect.isclass(value):
        ours = [base for base in value.__mro__ if base.__module__.startswith("spider")]
        offers[owner] |= {f"is {base.__name__}" for base in value.__mro__}
        for base in ours:
            for name in public([*vars(base), *inspect.get_annotations(base)]):
                offers[owner].add(f".{name}")
                if inspect.isroutine(member := getattr(value, name, None)):
                    python_value(f"{owner}.{name}", member)
    if callable(value):
        arguments(owner, value)


def arguments(owner, function):
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # an exception or a TypedDict, which takes whatever its base takes
        return
    for place, parameter in enumerate(parameters):
        by_place = parameter.kind is not parameter.KEYWORD_ONLY
        offers[owner] |= {
            f"{parameter.name}=",
            *([f"{place}: {parameter.name}"] * by_place),
        }
        if parameter.default is parameter.empty and "VAR" not in parameter.kind.name:
            needs[owner].add(parameter.name)


def flags():
    group = typer.main.get_command(import_module("spider.cli.app").app)
    for name, command in {"": group, **group.commands}.items():
        owner = f"spider {name}".strip()
        offers[owner] |= {flag for p in command.params for flag in (*p.opts, *p.secondary_opts)}
        needs[owner] |= {p.opts[0] for p in command.params if p.required}
    for name, app in get_commands().items():
        if app.startswith("server."):
            usage = load_command_class(app, name).create_parser("spider-server", name).format_help()
            offers[f"spider-server {name}"] |= set(re.findall(r"--[a-z-]+", usage))


def rest():
    schema = Client(SERVER_NAME="localhost").get("/api/v1/schema").json()

    def fields(shape, path=""):
        if "$ref" in shape:
            shape = schema["components"]["schemas"][shape["$ref"].rpartition("/")[2]]
        for choice in shape.get("anyOf", []):
            yield from fields(choice, path)
        if "items" in shape:
            yield from fields(shape["items"], f"{path}[]")
        for name, part in shape.get("properties", {}).items():
            yield from fields(part, f"{path}.{name}")
        kinds = shape.get("type", [])
        for kind in shape.get("enum") or ([kinds] if isinstance(kinds, str) else kinds):
            yield f"{path}: {kind}"

    for route, methods in schema["paths"].items():
        for method, operation in methods.items():
            owner, parameters = (
                f"{method.upper()} {route}",
                operation.get("parameters", []),
            )
            offers[owner] |= {
                operation["operationId"],
                *(f"?{p['name']}" for p in parameters),
            }
            needs[owner] |= {p["name"] for p in parameters if p.get("required")}
            needs[owner] |= set() if {} in operation["security"] else {"a login"}
            for media in operation.get("requestBody", {}).get("content", {}).values():
                offers[owner] |= set(fields(media["schema"], "body"))
                name = media["schema"]["$ref"].rpartition("/")[2]
                needs[owner] |= set(schema["components"]["schemas"][name].get("required", []))
            for status, reply in operation["responses"].items():
                offers[owner].add(status)
                for media in reply.get("content", {}).values() if status < "300" else ():
                    offers[owner] |= set(fields(media["schema"], status))


def paths(patterns, prefix="/"):
    for pattern in patterns:
        path = prefix + re.sub(r"<\w+:", "<", str(pattern.pattern))
        if not isinstance(pattern, URLResolver):
            yield path
        elif not path.startswith(("/api/v1/", "/admin/")):
            yield from paths(pattern.url_patterns, path)


def main():
    django.setup()
    python_names()
    flags()
    rest()
    offers["pages"] = set(paths(get_resolver().url_patterns))
    offers["sockets"] = set(paths(import_module("server.urls").sockets))
    celery = import_module("server.celery")
    offers["queues"] = set(celery.QUEUES)
    source = "".join(file.read_text() for file in Path(celery.__file__).parent.rglob("*.py"))
    offers["settings"] = set(re.findall(r'\("(SPIDER_\w+|DATABASE_URL|REDIS_URL)"', source))
    parts = {
        "offers": offers,
        "needs": {owner: names for owner, names in needs.items() if names},
    }
    print(json.dumps(parts, default=sorted))


if __name__ == "__main__":
    main()
