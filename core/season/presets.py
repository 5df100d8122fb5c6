"""Choosing rules: a named competition's, a settings file's, or those that the data point to."""

import tomllib
from collections.abc import Sequence
from dataclasses import fields, replace
from functools import cache
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from .. import aliases, deductions
from ..errors import TouchlineError
from ..names import fold
from ..reading import Awaited
from ..samples import DATA
from ..snapshot import Snapshot, first_year
from . import templates
from .formats import inferred_rules
from .opening import opening_groups, opening_rows
from .rules import INFERRED, Deduction, Host, Rules, Zone
from .rulings import called
from .schedule import LISTED_ONLY
from .settings import MAX_BYTES, from_settings
from .stages import Gap, Group, Knockout, Stage, Table

STANDARD, CUP = "standard", "cup"
_NUMBERS = {2: "two", 3: "three", 4: "four"}
_POINTS_AND_TIES = ("win", "draw", "loss", "overtime_win", "overtime_loss", "tie_breaks", "head_to_head_waits")
_LATEST = 9999  # the year of a season whose name has none

Entry = dict[str, Any]


@cache
def presets() -> dict[str, Entry]:
    """The competitions of data/rules.toml, by the name that `--rules` takes."""
    return {STANDARD: {"name": Rules.name}} | _read("rules.toml")


def rules_for(
    stopped: Snapshot, choice: str | Path | None = None, code: str = "", awaited: Sequence[Awaited] = ()
) -> Rules:
    """The rules of the preset or settings file `choice`. Without one, the competition is recognised where it can be.

    `code` is openfootball's name for it, such as en.1, where the source gives it. `awaited` are the
    ties that the file lists without their teams.
    """
    if not choice:
        return preset(recognise(stopped, code), stopped, lends_zones=False, awaited=awaited)
    if (name := str(choice).lower()) in presets():
        return preset(name, stopped)
    if not (path := Path(choice)).is_file():
        raise TouchlineError(f'"{choice}" is neither a settings file nor one of: {", ".join(presets())}.')
    with path.open("rb") as file:
        return from_settings(file.read(MAX_BYTES + 1))


def recognise(stopped: Snapshot, code: str = "") -> str:
    """The preset with this code or competition name, or else with this shape and a like name or its landmark clubs.

    Any league may have a division "D1" or a club called Arsenal, so those count only among the country's own clubs.
    """
    league, teams = stopped.league, _teams(stopped)
    competition = fold(league.competitions[league.competition[0]])
    given = {fold(code), competition}
    country = aliases.country(teams)
    named = [name for name, entry in presets().items() if given & set(map(fold, entry.get("codes", ())))]
    at_home = {name: entry for name, entry in presets().items() if entry.get("country", country) == country}
    divisions = [name for name, entry in at_home.items() if "division" in entry and fold(entry["division"]) in given]
    longest_first = sorted(at_home, key=lambda name: -len(at_home[name]["name"]))
    titled = [name for name in longest_first if country and competition.endswith(fold(at_home[name]["name"]))]
    by_clubs = [name for name, entry in at_home.items() if _has_landmarks(entry, teams)]
    fitting = (name for name in (*titled, *by_clubs) if _own_rules(name, stopped))
    return next(iter(named + divisions), None) or next(fitting, STANDARD)


def _has_landmarks(entry: Entry, teams: list[str]) -> bool:
    return "clubs" in entry and all(called(club, teams) for club in entry["clubs"])


def preset(name: str, stopped: Snapshot, lends_zones: bool = True, awaited: Sequence[Awaited] = ()) -> Rules:
    """A competition's rules as they were in this season, with its deductions under the names that the data use.

    To data of another shape it lends its points and ties and, if asked, a league's zones and play-offs.
    """
    entry = _entry(name, stopped.label)
    has_own_bracket = awaited and entry.get("bracket_varies")
    if not has_own_bracket and (own := _own_rules(name, stopped)):
        return own
    inferred = inferred_rules(stopped, awaited)
    if name == CUP:
        is_named = isinstance(inferred.stages[0], Knockout)
        cup = inferred if is_named else templates.cup(inferred, teams=len(_teams(stopped)))
        return replace(cup, name=entry["name"])
    return inferred if name == STANDARD else _lent(entry, inferred, lends_zones)


def _lent(entry: Entry, inferred: Rules, lends_zones: bool) -> Rules:
    lent = _rules(entry)
    rules = replace(inferred, **{field: getattr(lent, field) for field in _POINTS_AND_TIES})
    if lent.neutral:
        rules = templates.on_neutral_grounds(replace(rules, hosts=lent.hosts))
    if lent.meetings == LISTED_ONLY and len(rules.stages) == 1:
        rules = replace(rules, meetings=LISTED_ONLY)
    is_a_league = not any(isinstance(stage, Knockout) or stage.groups for stage in (lent.stages[0], inferred.stages[0]))
    if lends_zones and is_a_league and entry.get("title", True):
        play_offs = () if any(isinstance(stage, Table) for stage in lent.stages[1:]) else lent.stages[1:]
        return replace(rules, name=lent.name, meetings=None, stages=(lent.stages[0], *play_offs), zones=lent.zones)
    return rules if rules.name == INFERRED else replace(rules, name=lent.name)


def code_of(rules: Rules) -> str:
    """openfootball's code for the competition whose preset these rules are named after, or ""."""
    return next(
        (entry["codes"][0] for entry in presets().values() if "codes" in entry and entry["name"] == rules.name), ""
    )


def _own_rules(name: str, stopped: Snapshot) -> Rules | None:
    """The preset in full, if the data have its size and its groups."""
    entry, league = _entry(name, stopped.label), stopped.league
    if not entry.get("teams"):
        return None
    rules, teams = _rules(entry), _teams(stopped)
    first = rules.stages[0]
    assert isinstance(first, Table)
    if len(teams) not in entry["teams"]:
        return None
    try:
        opening_groups(league[opening_rows(league, rules)], first)
    except TouchlineError:
        return None
    known = deductions.known(entry["codes"][0], first_year(stopped.label), teams, stopped.label)
    made = tuple(Deduction(one.team, one.points, stopped.label, one.date, one.after_split) for one in known)
    # An order that a deciding match gave is known only once the season is over.
    order = () if stopped.hides_results else [aliases.spelt(club, teams) for club in entry.get("order", ())]
    return replace(rules, deductions=made, order=tuple(filter(None, order)))


def _teams(stopped: Snapshot) -> list[str]:
    return list(stopped.league.names(stopped.league.present))


def _entry(name: str, season: str) -> Entry:
    """A preset's fields as they were in one season."""
    entry, year = presets()[name], first_year(season) or _LATEST
    like = presets()[entry["like"]] if "like" in entry else {}
    found = {field: like[field] for field in ("tie_breaks", "head_to_head_waits") if field in like} | entry
    for era in entry.get("eras", ()):
        if era.get("since", 0) <= year <= era.get("until", _LATEST) and not (era.get("calendar") and "/" in season):
            found |= era
    return found


def _rules(entry: Entry) -> Rules:
    plain = {field: entry[field] for field in ("name", "meetings", "neutral", *_POINTS_AND_TIES) if field in entry}
    hosts = tuple(_record(Host, host) for host in entry.get("hosts", ()))
    return _record(Rules, plain | {"stages": _stages(entry), "zones": _zones(entry), "hosts": hosts})


def _zones(entry: Entry) -> list[Zone]:
    zones = [Zone("Title", 1, 1, "title")] if entry.get("title", True) else []
    if europe := entry.get("europe"):
        zones.append(Zone(f"Top {_NUMBERS[europe]}", 1, europe, "europe"))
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
