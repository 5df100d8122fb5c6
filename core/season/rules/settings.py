"""The settings file: rules as JSON, with a version. Every release must open every earlier version."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, fields, is_dataclass, replace
from datetime import date
from typing import Any

lazy import pydantic  # slow to import, and most commands read no settings file

from ...basics import TouchlineError
from .. import templates
from .presets import presets
from .stages import MAX_ENTRANTS, Gap, Group, Knockout, Stage, Table, require
from .value import MAX_PLACE, Award, Deduction, Host, Rules, Withdrawal, Zone

VERSION = 3
MAX_BYTES = 200_000  # room for over a thousand deductions and awarded results

_STAGES: dict[str, type[Stage]] = {"table": Table, "knockout": Knockout}
_PARTS = {
    "zones": Zone,
    "deductions": Deduction,
    "awards": Award,
    "withdrawals": Withdrawal,
    "hosts": Host,
    "groups": Group,
    "called_off": Gap,
}
# By the first word of pydantic's name for a fault.
_EXPECTED = {
    "int": "a whole number",
    "bool": "true or false",
    "string": "text in quotes",
    "date": 'a date like "2020-03-13"',
    "tuple": "a list, in square brackets",
}


def to_settings(rules: Rules, indent: int | None = 2) -> str:
    return json.dumps({"version": VERSION, **_plain(rules)}, indent=indent, ensure_ascii=False, default=str)


def from_settings(content: str | bytes) -> Rules:
    if len(content) > MAX_BYTES:
        raise TouchlineError(f"This is not a settings file: it is over {MAX_BYTES // 1000} kB.")
    try:
        settings = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise TouchlineError(f"The settings file is not valid JSON: {error}.") from None
    if not isinstance(settings, dict) or "version" not in settings:
        raise TouchlineError('This is not a Touchline settings file: it has no "version".')
    version = settings.pop("version")
    if version not in range(1, VERSION + 1):
        raise TouchlineError(f"The settings file has version {version!r}, and this Touchline reads up to {VERSION}.")
    rules = _from_version_1(settings) if version == 1 else _with_stages(settings)
    return rules if version == VERSION else _with_preset_by_name(rules)


def _plain(value: Any) -> Any:
    """Rules as JSON's values. Within the stages and rulings, a field that has its default is left out."""
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if not is_dataclass(value):
        return value
    always = isinstance(value, Rules)
    kept = [
        field.name
        for field in fields(value)
        if always or getattr(value, field.name) != field.default or field.name == "kind"
    ]
    return {name: _plain(getattr(value, name)) for name in kept}


def _with_stages(settings: dict[str, Any]) -> Rules:
    written = settings.pop("stages", [{"kind": "table"}])
    require(isinstance(written, list), '"stages" must be a list, in square brackets.')
    stages = []
    for stage in written:
        kind = stage.get("kind") if isinstance(stage, dict) else None
        require(
            kind in list(_STAGES), 'Each of the stages must be in curly brackets, with a "kind": table or knockout.'
        )
        stages.append(_validated(stage, _STAGES[str(kind)], "stages"))
    if "zones" not in settings and any(getattr(stage, "prize", "") == "title" for stage in stages):
        settings["zones"] = []
    return replace(_validated(settings, Rules, "settings"), stages=tuple(stages))


def _with_preset_by_name(rules: Rules) -> Rules:
    """Before version 3, only their name said which competition the rules were."""
    named = (preset for preset, entry in presets().items() if "codes" in entry and entry["name"] == rules.name)
    return replace(rules, preset=rules.preset or next(named, ""))


@dataclass(frozen=True)
class _OneSplit:
    """The two fields of version 1 that stages replaced."""

    split: int = 0
    play_off_legs: int = 2


def _from_version_1(settings: dict[str, Any]) -> Rules:
    """Version 1 had one table, which could split in two, and played out its zone of the kind "play-off"."""
    require("stages" not in settings, 'A settings file with "stages" must have version 2 or later.')
    old = {field.name: settings.pop(field.name) for field in fields(_OneSplit) if field.name in settings}
    one = _validated(old, _OneSplit, "settings")
    require(one.split >= 0, "The upper half of a split cannot have a negative number of teams.")
    require(one.split <= MAX_PLACE, "The split lies beyond any table.")
    require(one.play_off_legs in (1, 2), "Play-off semi-finals have 1 or 2 legs.")
    for rulings in (settings.get("deductions"), settings.get("awards")):
        for ruling in rulings if isinstance(rulings, list) else ():
            with suppress(TypeError, KeyError, ValueError):  # it took 20241001 for a date too
                ruling["date"] = str(date.fromisoformat(str(ruling["date"])))
    rules = _validated(settings, Rules, "settings")
    later: list[Stage] = [templates.split(one.split)] if one.split else []
    zone = next((zone for zone in rules.zones if zone.kind == "play-off"), None)
    if zone and 0 < zone.first < zone.last <= MAX_ENTRANTS:
        later += templates.play_offs(zone.first, zone.last, one.play_off_legs)
    return replace(rules, stages=(Table("Regular season"), *later)) if later else rules


def _validated[Record](written: dict[str, Any], kind: type[Record], what: str) -> Record:
    """A field that is left out takes its default."""
    try:
        return pydantic.TypeAdapter(kind).validate_json(json.dumps(written), strict=True, extra="forbid")
    except pydantic.ValidationError as error:
        raise TouchlineError(_in_plain_words(error.errors()[0], what, _PARTS | {what: kind})) from None


def _in_plain_words(fault: Mapping[str, Any], what: str, records: Mapping[str, Any]) -> str:
    if fault["type"] == "json_invalid":  # it was JSON to Python, which is the more lenient
        return r"The settings file has half of a character, such as \ud800, or brackets nested too deeply."
    path = [what, *(step for step in fault["loc"] if isinstance(step, str))]
    parent, field = path[-2:]
    match fault["type"]:
        case "missing":
            return f'One of the {parent} has no "{field}".'
        case "unexpected_keyword_argument":
            return f'The {parent} have no field "{field}". The fields are: {_fields_of(records[parent])}.'
        case "dataclass_type":
            return f"Each of the {field} must be in curly brackets, with the fields {_fields_of(records[field])}."
    expected = _EXPECTED[fault["type"].split("_")[0]]
    return f'"{field}" must be {expected}, not {json.dumps(fault["input"])[:40]}.'


def _fields_of(record: Any) -> str:
    return ", ".join(field.name for field in fields(record))
