"""Choosing rules: a named league's, a settings file's, or those that the data point to."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from .. import aliases, deductions
from ..errors import TouchlineError
from ..names import fold
from ..samples import DATA
from ..snapshot import Snapshot, first_year
from .rules import Deduction, Rules, Zone
from .rulings import called
from .settings import MAX_BYTES, from_settings

STANDARD = "standard"
_NOT_RULES = ("codes", "division", "country", "teams", "clubs", "like", "eras", "since", "until")


@cache
def presets() -> dict[str, dict[str, Any]]:
    """The leagues of data/rules.toml, by the name that `--rules` takes."""
    return {STANDARD: {"name": Rules.name}} | tomllib.loads((DATA / "rules.toml").read_text("utf-8"))


def rules_for(stopped: Snapshot, choice: str | Path | None = None, code: str = "") -> Rules:
    """The rules of the preset or settings file `choice`. Without one, the league is recognised where it can be.

    `code` is openfootball's name for the league, such as en.1, where the source gives it.
    """
    name = str(choice or recognise(stopped, code)).lower()
    if name in presets():
        return preset(name, stopped)
    if not (path := Path(choice or "")).is_file():
        raise TouchlineError(f'"{choice}" is neither a settings file nor one of: {", ".join(presets())}.')
    with path.open("rb") as file:
        return from_settings(file.read(MAX_BYTES + 1))


def recognise(stopped: Snapshot, code: str = "") -> str:
    """The preset with this code or competition name, or else with this many teams and all of its landmark clubs.

    Any league may have a division "D1" or a club called Arsenal, so those count only among the country's own clubs.
    """
    league = stopped.league
    teams = list(league.names(league.present))
    given = {fold(code), fold(league.competitions[league.competition[0]])}
    country = aliases.country(teams)
    named = [name for name, entry in presets().items() if given & set(map(fold, entry.get("codes", ())))]
    at_home = {name: entry for name, entry in presets().items() if entry.get("country", country) == country}
    divisions = [name for name, entry in at_home.items() if "division" in entry and fold(entry["division"]) in given]
    alike = [
        name
        for name, entry in at_home.items()
        if "clubs" in entry and len(teams) in entry["teams"] and all(called(club, teams) for club in entry["clubs"])
    ]
    return (*named, *divisions, *alike, STANDARD)[0]


def preset(name: str, stopped: Snapshot) -> Rules:
    """A league's rules as they were in this season, with its deductions under the names that the data use."""
    teams = list(stopped.league.names(stopped.league.present))
    entry, year = presets()[name], first_year(stopped.label) or 9999
    settings: dict[str, Any] = {"zones": [vars(zone) for zone in Rules.standard(len(teams)).zones]}
    if "like" in entry:
        like = presets()[entry["like"]]
        settings |= {key: like[key] for key in ("tie_breaks", "head_to_head_waits") if key in like}
    for era in (entry, *entry.get("eras", ())):
        if era.get("since", 0) <= year <= era.get("until", 9999):
            settings |= {key: value for key, value in era.items() if key not in _NOT_RULES}
    if len(teams) in entry.get("teams", ()):
        penalties = deductions.known(entry["codes"][0], year, teams, stopped.label)
        settings["deductions"] = tuple(Deduction(one.team, one.points, stopped.label, one.date) for one in penalties)
    else:  # another league is borrowing the tie-breaks, and not the schedule
        settings |= {"meetings": None, "split": 0}
    settings["zones"] = tuple(Zone(**zone) for zone in settings["zones"])
    settings["tie_breaks"] = tuple(settings.get("tie_breaks", Rules.tie_breaks))
    return Rules(**settings)
