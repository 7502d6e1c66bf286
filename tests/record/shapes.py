"""The stored shape of a format, as lines of `path: fact`.

The lines say only what is in the file. They are read from the annotations, and name no class.
"""

import dataclasses
import json
import re
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel

REQUIRED = dataclasses.MISSING
SCALARS = {str: "text", int: "integer", float: "number", bool: "boolean", NoneType: "null"}
LIMITS = {
    "ge": "at least",
    "gt": "above",
    "le": "at most",
    "lt": "below",
    "multiple_of": "in steps of",
    "min_length": "no shorter than",
    "max_length": "no longer than",
    "pattern": "matches",
}


def shape(db, values):
    """The lines for a database's tables, and for these types by name."""
    facts = [*table_facts(db), *(f for name, type_ in values.items() for f in _facts(name, type_))]
    return {f"{path}: {fact}" for path, fact in facts}


def table_facts(db):
    """Each column and constraint as SQL declares it, and each index, view and trigger."""
    for kind, name, sql in db.execute("SELECT type, name, sql FROM sqlite_master WHERE sql > ''"):
        sql = " ".join(sql.split())
        if kind != "table":
            yield f"sql {name}", sql
            continue
        clause, depth = "", 0
        for letter in sql[sql.index("(") + 1 : sql.rindex(")")] + ",":
            depth += {"(": 1, ")": -1}.get(letter, 0)
            if letter == "," and not depth:
                yield f"sql {name}", clause.strip()
                clause = ""
            else:
                clause += letter


def _facts(path, type_):
    origin, args = get_origin(type_), get_args(type_)
    if origin is Annotated:
        yield from _facts(path, args[0])
        yield from _limits(path, args[1:])
    elif origin in (Union, UnionType):
        for option in args:
            yield from _facts(path, option)
    elif origin is Literal or _is(type_, Enum):
        yield from ((path, f"is {_json(value)}") for value in args or type_)
    elif origin:
        yield from _collection_facts(path, origin, args)
    elif _is(type_, tuple):
        yield path, "is list"
        for index, (name, item, default) in enumerate(_fields(type_)):
            yield from _field_facts(f"{path}[{index} {name}]", item, default)
    elif dataclasses.is_dataclass(type_) or _is(type_, BaseModel):
        path += _tag(type_)
        yield path, "is object"
        for name, item, default in _fields(type_):
            yield from _field_facts(f"{path}.{name}", item, default)
    else:  # a datetime or the like is stored as text of its own form
        yield path, f"is {SCALARS.get(type_) or type_.__name__}"


def _collection_facts(path, origin, args):
    if len(args) == 2 and origin is not tuple:
        yield path, "is mapping"
        yield from _facts(f"{path}{{key}}", args[0])
        yield from _facts(f"{path}{{}}", args[1])
    elif origin is tuple and args[-1] is not ...:
        yield path, f"is list of {len(args)}"
        for index, item in enumerate(args):
            yield from _facts(f"{path}[{index}]", item)
    else:
        yield path, "is list"
        yield from _facts(f"{path}[]", args[0])


def _field_facts(path, type_, default):
    yield path, "required" if default is REQUIRED else f"default {_json(default)}"
    yield from _facts(path, type_)


def _limits(path, notes):
    for note in notes:
        yield from _limits(path, getattr(note, "metadata", ()))
        for name, words in LIMITS.items():
            if (limit := getattr(note, name, None)) is not None:
                yield path, f"{words} {_json(limit)}"


def _fields(class_):
    """The name, type and default of each."""
    if _is(class_, BaseModel):
        return [
            (
                name,
                Annotated[field.annotation, field],
                REQUIRED if field.is_required() else field.get_default(call_default_factory=True),
            )
            for name, field in class_.model_fields.items()
        ]
    types = get_type_hints(class_, include_extras=True)
    if _is(class_, tuple):
        return [(n, types[n], class_._field_defaults.get(n, REQUIRED)) for n in class_._fields]
    return [
        (f.name, types[f.name], f.default if f.default_factory is REQUIRED else f.default_factory())
        for f in dataclasses.fields(class_)
    ]


def _tag(class_):
    """`<match>` for the class whose `kind` can only be that."""
    for name, type_, _ in _fields(class_):
        if name == "kind" and get_origin(type_) is Literal and len(get_args(type_)) == 1:
            return f"<{get_args(type_)[0]}>"
    return ""


def _json(value):
    """An object shows only the fields that differ from their own defaults."""

    def plain(item):
        if isinstance(item, Enum):
            return item.value
        if isinstance(item, set | frozenset):
            return sorted(item)
        fields = _fields(type(item))
        return {n: getattr(item, n) for n, _, default in fields if getattr(item, n) != default}

    return json.dumps(value, default=plain, sort_keys=True)


def _is(type_, base):
    return get_origin(type_) is None and isinstance(type_, type) and issubclass(type_, base)


def by_path(lines):
    facts = {}
    for line in lines:
        path, _, fact = line.partition(": ")
        facts.setdefault(path, set()).add(fact)
    return facts


def is_within(path, outer):
    return re.match(rf"{re.escape(outer)}($|[.\[{{<])", path) is not None
