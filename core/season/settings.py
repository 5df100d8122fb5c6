"""The settings file: rules as JSON, with a version. Every later release must open version 1."""

import json
from collections.abc import Mapping
from dataclasses import asdict, fields
from typing import Any

from ..errors import TouchlineError
from .rules import Award, Deduction, Rules, Zone

VERSION = 1
MAX_BYTES = 200_000  # room for over a thousand deductions and awarded results
_RECORDS = {"settings": Rules, "zones": Zone, "deductions": Deduction, "awards": Award}
# By the first word of pydantic's name for a fault.
_EXPECTED = {
    "int": "a whole number",
    "bool": "true or false",
    "string": "text in quotes",
    "date": 'a date like "2020-03-13"',
    "tuple": "a list, in square brackets",
}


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
    return _validated(settings)


def _validated(settings: dict[str, Any]) -> Rules:
    """A field that is left out takes its default."""
    import pydantic  # slow to import, and most commands read no settings file

    try:
        return pydantic.TypeAdapter(Rules).validate_json(json.dumps(settings), strict=True, extra="forbid")
    except pydantic.ValidationError as error:
        raise TouchlineError(_in_plain_words(error.errors()[0])) from None


def _in_plain_words(fault: Mapping[str, Any]) -> str:
    if fault["type"] == "json_invalid":  # it was JSON to Python, which is the more lenient
        return r"The settings file has half of a character, such as \ud800, or brackets nested too deeply."
    path = ["settings", *(step for step in fault["loc"] if isinstance(step, str))]
    parent, field = path[-2:]
    match fault["type"]:
        case "missing":
            return f'One of the {parent} has no "{field}".'
        case "unexpected_keyword_argument":
            return f'The {parent} have no field "{field}". The fields are: {_fields_of(parent)}.'
        case "dataclass_type":
            return f"Each of the {field} must be in curly brackets, with the fields {_fields_of(field)}."
    expected = _EXPECTED[fault["type"].split("_")[0]]
    return f'"{field}" must be {expected}, not {json.dumps(fault["input"])[:40]}.'


def _fields_of(record: str) -> str:
    return ", ".join(field.name for field in fields(_RECORDS[record]))
