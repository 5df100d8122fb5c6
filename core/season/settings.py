"""The settings file: rules as JSON, with a version. Every later release must open version 1."""

import json
from dataclasses import MISSING, asdict, fields, is_dataclass
from datetime import date
from types import UnionType
from typing import Any, get_args, get_origin

from ..errors import TouchlineError
from .rules import Rules

VERSION = 1
MAX_BYTES = 200_000  # room for over a thousand deductions and awarded results
_EXPECTED = {int: "a whole number", bool: "true or false", str: "text in quotes", date: 'a date like "2020-03-13"'}


def to_settings(rules: Rules, indent: int | None = 2) -> str:
    return json.dumps({"version": VERSION, **asdict(rules)}, indent=indent, ensure_ascii=False, default=str)


def from_settings(content: str | bytes) -> Rules:
    if len(content) > MAX_BYTES:
        raise TouchlineError(f"This is not a settings file: it is over {MAX_BYTES // 1000} kB.")
    try:
        settings = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise TouchlineError(f"The settings file is not valid JSON: {error}.") from None
    if not isinstance(settings, dict) or "version" not in settings:
        raise TouchlineError('This is not a Touchline settings file: it has no "version".')
    if (version := settings.pop("version")) != VERSION:
        raise TouchlineError(f"The settings file has version {version!r}, and this Touchline reads version {VERSION}.")
    return rules_from(settings)


def rules_from(settings: dict[str, Any]) -> Rules:
    """Rules from plain values, as JSON or TOML give them. A field that is left out takes its default."""
    return _convert(settings, Rules, "settings")


def _convert(value: Any, kind: Any, name: str) -> Any:
    """`value` as the annotated type `kind`, or an error that names the field."""
    if isinstance(kind, UnionType):
        return None if value is None else _convert(value, get_args(kind)[0], name)
    if get_origin(kind) is tuple:
        if not isinstance(value, list | tuple):
            raise TouchlineError(f'"{name}" must be a list, in square brackets.')
        return tuple(_convert(item, get_args(kind)[0], name) for item in value)
    if is_dataclass(kind):
        return _record(value, kind, name)
    try:
        converted = date.fromisoformat(str(value)) if kind is date else value
    except ValueError:
        converted = None
    if type(converted) is not kind:
        raise TouchlineError(f'"{name}" must be {_EXPECTED[kind]}, not {json.dumps(value, default=str)[:40]}.')
    return converted


def _record(value: Any, kind: Any, name: str) -> Any:
    known = {field.name: field for field in fields(kind)}
    if not isinstance(value, dict):
        raise TouchlineError(f"Each of the {name} must be in curly brackets, with the fields {', '.join(known)}.")
    if unknown := [key for key in value if key not in known]:
        raise TouchlineError(f'The {name} have no field "{unknown[0]}". The fields are: {", ".join(known)}.')
    if missing := [key for key, field in known.items() if field.default is MISSING and key not in value]:
        raise TouchlineError(f'One of the {name} has no "{missing[0]}".')
    return kind(**{key: _convert(item, known[key].type, key) for key, item in value.items()})
