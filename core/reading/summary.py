"""An account of what a set of matches holds."""

import numpy as np
import pandas as pd

from ..matches import Matches


def evidence(matches: Matches) -> dict[str, int]:
    """How many matches have each thing beyond goals, for the things that any has."""
    numbers = {
        "shots": matches.shots[0],
        "shots on target": matches.on_target[0],
        "xG": matches.xg[0],
        "odds": matches.odds[0],
        "attendance": matches.attendance,
    }
    found = {name: ~np.isnan(values) for name, values in numbers.items()} | {"neutral venues": matches.neutral}
    return {name: int(rows.sum()) for name, rows in found.items() if rows.any()}


def by_season(matches: Matches) -> pd.DataFrame:
    """A row for each season of each competition, newest first. Columns that would say nothing are left out."""
    labels = {"season": matches.seasons, "competition": matches.competitions}
    rows = pd.DataFrame({name: getattr(matches, name) for name in (*labels, "played", "date", "knockout")})
    groups = rows.groupby(list(labels))
    teams = pd.concat([rows.assign(team=side) for side in matches.sides]).groupby(list(labels))["team"].nunique()
    counts = {"teams": teams, "results": groups["played"].sum(), "fixtures": groups.size() - groups["played"].sum()}
    counts |= {"knockout": groups["knockout"].sum()} if matches.knockout.any() else {}
    counts |= {"first": groups["date"].min(), "last": groups["date"].max()} if matches.dated else {}
    table = pd.DataFrame(counts).sort_index(ascending=[False, True]).reset_index()
    for name, names in labels.items():
        table[name] = np.array(names, object)[table[name]]
    return table.drop(columns=[name for name, names in labels.items() if not any(names)])


def never_met(matches: Matches, team: str) -> list[str]:
    """The other teams that have no match against this one, and so could be the same team."""
    index = matches.teams.index(team)
    met = [index, *matches.sides[::-1][matches.sides == index]]
    return list(matches.names(np.setdiff1d(matches.present, met)))
