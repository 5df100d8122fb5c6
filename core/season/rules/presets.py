"""The rules of real competitions, as data/rules.toml and data/formats.toml have them."""

import tomllib
from dataclasses import fields
from functools import cache
from string import ascii_uppercase
from typing import Any

from ...basics import DATA
from ...basics.text import NUMBER_WORDS, place_range
from ...keys import SeasonLabel
from .. import templates
from .stages import Gap, Group, Knockout, Stage, Table
from .value import EUROPE, Host, Rules, Zone

STANDARD, CUP = "standard", "cup"
POINTS_AND_TIES = (
    *("win", "draw", "loss", "overtime_win", "overtime_loss"),
    *("tie_breaks", "head_to_head_waits", "play_off_if_level"),
)
_LATEST = 9999  # the year of a season whose name has none

Entry = dict[str, Any]


@cache
def presets() -> dict[str, Entry]:
    """The competitions of data/rules.toml, by the name that `--rules` takes."""
    return {STANDARD: {"name": Rules.name}} | _read("rules.toml")


def preset_in(name: str, season: str) -> Entry:
    """A preset's fields as they were in one season."""
    entry, label = presets()[name], SeasonLabel.parse(season)
    year = label.year or _LATEST
    like = presets()[entry["like"]] if "like" in entry else {}
    found = (
        {field: like[field] for field in ("tie_breaks", "head_to_head_waits") if field in like}
        | entry
        | {"preset": name}
    )
    for era in entry.get("eras", ()):
        if era.get("since", 0) <= year <= era.get("until", _LATEST) and not (era.get("calendar") and label.is_winter):
            found |= era
    return found


def rules_of(entry: Entry) -> Rules:
    plain = {
        field: entry[field] for field in ("name", "preset", "meetings", "neutral", *POINTS_AND_TIES) if field in entry
    }
    hosts = tuple(_record(Host, host) for host in entry.get("hosts", ()))
    return _record(Rules, plain | {"stages": _stages(entry), "zones": _zones(entry), "hosts": hosts})


def _zones(entry: Entry) -> list[Zone]:
    zones = [Zone("Title", 1, 1, "title")] if entry.get("title", True) else []
    if "uefa" in entry:
        zones += _european_zones(entry)
    elif top := entry.get("top"):
        zones.append(Zone(f"Top {NUMBER_WORDS[top]}", 1, top, "europe"))
    if promoted := entry.get("promoted"):
        zones.append(Zone("Automatic promotion", 1, promoted, "promotion"))
    if "play_offs" in entry:
        first, last = entry["play_offs"]
        zones.append(Zone("Play-offs", first, last, "play-off"))
    zones += [Zone(**zone) for zone in entry.get("zones", ())]
    relegated = entry.get("relegated", 0)
    if at_risk := entry.get("relegation_play_off"):
        zones.append(Zone("Relegation play-off", -relegated - at_risk, -relegated - 1, "relegation play-off"))
    return [*zones, Zone("Relegation", -relegated, -1, "relegation")] if relegated else zones


def _european_zones(entry: Entry) -> list[Zone]:
    """The places that lead to the Champions League, and those that lead to any of UEFA's competitions."""
    direct, qualifying, others, from_cups = entry["uefa"]
    play_offs = entry.get("uefa_play_offs")
    champions, sure = direct + qualifying, direct + qualifying + others
    to_qualify = f"Qualifying rounds await {place_range(range(direct, champions))}. " if qualifying else ""
    extra = "UEFA gives one more place to the two leagues that do best in Europe, and others to its own cups' holders."
    passed_down = (
        f"{place_range(range(sure, sure + from_cups))} will do only if the domestic cup"
        f"{'s are' if from_cups > 1 else ' is'} won from higher in the table. "
    )
    played_off = f"The next {NUMBER_WORDS[play_offs]} play off for one more place. " if play_offs else ""
    return [
        Zone("Champions League", 1, champions, "europe", f"{to_qualify}{extra} Those are not counted."),
        Zone(EUROPE, 1, sure + from_cups, "europe", f"{passed_down}{played_off}Each extra place from UEFA adds one."),
    ]


def _stages(entry: Entry) -> list[Stage]:
    if "play_offs" in entry:
        return [Table("Regular season"), *templates.play_offs(*entry["play_offs"])]
    written = _read("formats.toml")[entry["format"]] if entry.get("format") else [{"name": "League"}]
    return [_stage(stage, entry.get("changes", {}).get(stage["name"], {}), entry) for stage in written]


def _stage(written: Entry, changes: Entry, entry: Entry) -> Stage:
    if "entrants" in written:
        gap = {"called_off": Gap(**written["called_off"])} if "called_off" in written else {}
        venue = {"venue": "neutral"} if entry.get("neutral") else {}
        return _record(Knockout, written | venue | changes | gap)
    groups = written.get("groups", [])
    if isinstance(groups, int):
        heads = entry.get("heads", [])
        groups = [{"name": f"Group {ascii_uppercase[one]}", "teams": heads[one : one + 1]} for one in range(groups)]
    return _record(Table, written | {"groups": [_record(Group, group | changes) for group in groups]})


def _record(kind: Any, written: Entry) -> Any:
    """A frozen dataclass from TOML's values, whose lists become tuples."""
    assert set(written) <= {field.name for field in fields(kind)}
    return kind(**{name: tuple(value) if isinstance(value, list) else value for name, value in written.items()})


@cache
def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((DATA / name).read_text("utf-8"))
