"""The points that real leagues took from their clubs, as data/deductions.toml lists them, and how far it goes."""

import tomllib
from collections.abc import Sequence
from functools import cache
from typing import Any

from ...basics import DATA
from ...basics.text import long_date
from ...clubs import aliases
from ...clubs.index import TeamIndex
from ...keys import SeasonLabel
from .value import Deduction


def known_deductions(code: str, season: str, teams: Sequence[str]) -> tuple[Deduction, ...]:
    """One season's, in the league with this code, as `teams` spell the clubs. They must be that country's clubs."""
    league = _leagues().get(code)
    if not league or aliases.country(teams) != league["country"]:
        return ()
    label, index = SeasonLabel.parse(season), TeamIndex(teams)
    that_year = [entry for entry in league["deductions"] if entry["year"] == label.year]
    return tuple(
        Deduction(team, entry["points"], season, entry.get("date"), entry.get("after_split", False))
        for entry in that_year
        if entry.get("part", "").lower() in ("", *label.words) and (team := index.same(entry["team"]))
    )


def deductions_caveat(code: str, season: str, teams: Sequence[str]) -> str:
    """A sentence on how far a real league's deductions are known, or "" for a season well inside our list."""
    if not code or aliases.country(teams) in ("", aliases.NATIONS):
        return ""
    covered = _leagues().get(code, {}).get("known")
    if not covered:
        return "Touchline has no full list of this league's points deductions."
    year = SeasonLabel.parse(season).year
    since, until = covered["since"], covered["until"]
    if year and year < since:
        return f"Touchline knows this league's points deductions only from {since}."
    if year and year + 1 < until.year:
        return ""
    return f"Points deductions are known up to {long_date(until)}."


@cache
def _leagues() -> dict[str, dict[str, Any]]:
    return tomllib.loads((DATA / "deductions.toml").read_text("utf-8"))
