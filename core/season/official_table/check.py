"""Checking our table against the official one: each difference is a deduction, or a fault in the results."""

from dataclasses import dataclass

import pandas as pd

from ...basics.text import counted, listed
from ...matches import Matches
from .pasted import read_pasted_table

_MOST_LISTED = 3


@dataclass(frozen=True)
class Difference:
    team: str
    explanation: str
    deduction: int = 0  # the points to take off, or to give back if negative, that would settle it


@dataclass(frozen=True)
class Check:
    figures: pd.DataFrame  # each team's matches and points in both tables
    differences: list[Difference]
    absent: list[str]  # our teams that the pasted table lacks
    strangers: list[str]  # its rows that are none of our teams


def check_table(text: str, standings: pd.DataFrame, fixtures: Matches, win: int = 3, draw: int = 1) -> Check:
    """Compare a pasted table with our `standings`. `fixtures` are our matches without a result."""
    ours = standings.set_index("team")
    pasted = read_pasted_table(text, ours)
    official, ours_too = pasted.rows, ours.loc[pasted.rows.index]
    more_played = official.get("played", ours_too["played"]) - ours_too["played"]
    deductions = _deductions(official, ours_too, more_played, win, draw)
    differences = []
    for team in official.index:
        if fault := _fault(team, official.loc[team], ours.loc[team], more_played, fixtures):
            differences.append(Difference(team, fault))
        if points := int(deductions[team]):
            amount = f"{counted(abs(points), 'point')} {'fewer' if points > 0 else 'more'}"
            reason = f"The official table gives them {amount} than we would for the same results."
            if "won" not in official:
                reason = f"The official table gives them {amount}. A wrong or missing result could also be the cause."
            differences.append(Difference(team, reason, points))
    figures = pd.DataFrame(
        {
            "as_pasted": official["as_pasted"],
            "played": ours_too["played"],
            "official_played": official.get("played"),
            "points": ours_too["points"],
            "official_points": official["points"],
        }
    )
    absent = [team for team in ours.index if team not in official.index]
    return Check(figures.rename_axis("team").reset_index(), differences, absent, pasted.strangers)


def _deductions(official: pd.DataFrame, ours: pd.DataFrame, more_played: pd.Series, win: int, draw: int) -> pd.Series:
    """The points by which each team is officially worse off, where results do not explain it."""
    gap = ours["points"] - official["points"]
    if "won" not in official:
        return gap.where(more_played == 0, 0)
    from_results = win * (ours["won"] - official["won"]) + draw * (ours["drawn"] - official["drawn"])
    unexplained = gap - from_results
    same_results = (more_played == 0) & (from_results == 0)
    # Where points were halved in one table and not yet in the other, results explain hardly any team's.
    return unexplained if (unexplained == 0).mean() >= 0.4 else unexplained.where(same_results, 0)


def _fault(team: str, official: pd.Series, ours: pd.Series, more_played: pd.Series, fixtures: Matches) -> str:
    """What is wrong with a team's results, if anything."""
    more = int(more_played[team])
    if more > 0:
        likeliest = _likeliest_missing(team, more_played, fixtures)[: min(more, _MOST_LISTED)]
        such_as = "such as" if more > len(likeliest) else "probably"
        return f"We lack {more} of their results{f', {such_as} {listed(likeliest)}' if likeliest else ''}."
    if more < 0:
        return f"We have {counted(-more, 'result')} more. The pasted table may be older, or a match is listed twice."
    if "won" in official and (official["won"], official["drawn"]) != (ours["won"], ours["drawn"]):
        return f"A result differs: officially they have {_record(official)}, and here {_record(ours)}."
    if "goals_for" in official and _goals(official) != _goals(ours):
        return f"A score differs: their goals are officially {_goals(official)}, and here {_goals(ours)}."
    return ""


def _likeliest_missing(team: str, more_played: pd.Series, fixtures: Matches) -> list[str]:
    """The team's fixtures, earliest first, against teams that also lack a result."""
    short = set(more_played.index[more_played > 0])
    pairs = fixtures.names(fixtures.sides.T)
    return [f"{home} v {away}" for home, away in pairs if team in (home, away) and {home, away} <= short]


def _record(row: pd.Series) -> str:
    return f"won {row['won']} and drawn {row['drawn']}"


def _goals(row: pd.Series) -> str:
    return f"{row['goals_for']}–{row['goals_against']}"
