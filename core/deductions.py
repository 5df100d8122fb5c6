"""The points that real leagues took from their clubs, as data/deductions.toml lists them, and how far it goes."""

import datetime
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from . import aliases
from .names import long_date
from .samples import DATA


@dataclass(frozen=True)
class Penalty:
    """Points taken from a team, or given back if negative."""

    team: str
    points: int
    date: datetime.date | None  # None where it is not known
    after_split: bool  # whether they were taken after the points were halved


def known(code: str, year: int | None, teams: Sequence[str], season: str = "") -> list[Penalty]:
    """The deductions of the season that began in `year`, in the league with this code, as `teams` spell the clubs.

    There are none unless `teams` are that country's clubs. The name of the `season` tells an Apertura from a Clausura.
    """
    league = _leagues().get(code)
    if not league or aliases.country(teams) != league["country"]:
        return []
    that_season = [entry for entry in league["deductions"] if entry["year"] == year and entry.get("part", "") in season]
    return [
        Penalty(team, entry["points"], entry.get("date"), entry.get("after_split", False))
        for entry in that_season
        if (team := aliases.spelt(entry["team"], teams))
    ]


def caveat(code: str, year: int | None, teams: Sequence[str]) -> str:
    """A sentence on how far a real league's deductions are known, or "" for a season well inside our list."""
    if not code or aliases.country(teams) in ("", aliases.NATIONS):
        return ""
    covered = _leagues().get(code, {}).get("known")
    if not covered:
        return "Touchline has no full list of this league's points deductions."
    since, until = covered["since"], covered["until"]
    if year and year < since:
        return f"Touchline knows this league's points deductions only from {since}."
    if year and year + 1 < until.year:
        return ""
    return f"Points deductions are known up to {long_date(until)}."


@cache
def _leagues() -> dict[str, dict[str, Any]]:
    return tomllib.loads((DATA / "deductions.toml").read_text("utf-8"))
