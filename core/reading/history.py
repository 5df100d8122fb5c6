"""Adding results that only the models learn from to a competition's own matches."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import permutations, product

import numpy as np
import pandas as pd

from ..basics import Bools, TouchlineError
from ..basics.text import counted, first_few
from ..clubs import aliases
from ..clubs.index import TeamIndex
from ..matches import Matches
from .answers import Answers, Pairs
from .files import File
from .merge.seasons import are_one_league, teams_in
from .reader import Reading, examine

DAYS_APART = 1  # two sources may date an evening match in different time zones
_SAME_SEASON = 0.8  # share of undated results found in another list; about a tenth agree by chance
_FEWEST_TO_TELL = 4
_FEWEST_SAME_FIXTURES = 2
_MOST_NAMED = 8


def examine_with_history(
    examine_own: Callable[[Answers], Reading], history: Sequence[File], answers: Answers
) -> Reading:
    """The competition's reading, with `history` joined to it. The history's doubts are asked like its own."""
    if not history:
        return examine_own(answers)
    own, other, across = examine_beside(examine_own, history, answers)
    joined = with_history(own.with_history or own.matches, other.matches, across)
    notices = (*joined.notices, *(f"History: {notice}" for notice in other.matches.notices))
    of_history = [doubt for doubt in other.doubts if not doubt.is_new]  # those are about tables, and it is in none
    log = replace(own.log, doubts=[*own.doubts, *of_history])
    return Reading(replace(own.matches, notices=notices), own.layouts, log, replace(joined, notices=notices))


def examine_beside(
    examine_own: Callable[[Answers], Reading], others: Sequence[File], answers: Answers
) -> tuple[Reading, Reading, dict[str, str]]:
    """The competition's reading, that of some other files, and the user's merges of their teams into its own."""
    unmerged = replace(answers, merge=())
    own, other = examine_own(unmerged), _examine_history(others, unmerged)
    if not answers.merge:
        return own, other, {}
    among_ours, among_theirs, across = _sorted_merges(answers.merge, set(own.matches.teams), set(other.matches.teams))
    own = examine_own(replace(answers, merge=among_ours))
    return own, _examine_history(others, replace(answers, merge=among_theirs)), across


def _sorted_merges(merges: Pairs, ours: set[str], theirs: set[str]) -> tuple[Pairs, Pairs, dict[str, str]]:
    """The merges within our files, those within the history, and our name for any of the history's teams."""
    among_theirs = tuple(pair for pair in merges if set(pair) <= theirs)
    either_way = [ordered for pair in merges for ordered in permutations(pair)]
    across = {old: new for old, new in either_way if old in theirs - ours and new in ours}
    placed = {*among_theirs, *across.items(), *zip(across.values(), across, strict=True)}
    # Any that fits nowhere goes to our files' reader, which says what name it lacks.
    among_ours = tuple(pair for pair in merges if set(pair) <= ours or pair not in placed)
    return among_ours, tuple(pair for pair in among_theirs if not set(pair) & set(across)), across


def _examine_history(files: Sequence[File], answers: Answers) -> Reading:
    """The history may be laid out like the competition's files, or have columns and sheets of its own."""
    if answers.columns or answers.sheet:
        with suppress(TouchlineError):
            return examine(*files, answers=answers)
    return examine(*files, answers=replace(answers, columns=(), sheet=()))


def with_history(matches: Matches, history: Matches, merge: Mapping[str, str] | None = None) -> Matches:
    """`matches` with those of `history`, marked `in_history`. A match in both counts once, as `matches` has it.

    The history's teams take the names that `matches` uses. `merge` maps any others to theirs.
    """
    if matches.dated and not history.dated:
        raise TouchlineError("The history has no dates, so nothing shows which of its results came first. Add them.")
    own = pd.concat([matches.to_frame(), matches.extras], axis=1)
    other = history.to_frame().assign(in_history=True)
    for frame, label in product((own, other), ("season", "competition")):
        frame[label] = frame.get(label, "")
    other = under_our_names(other, own, merge or {})
    if teams_in(other).isdisjoint(matches.teams):
        raise TouchlineError("The history has none of this competition's teams. Check the file, or merge their names.")
    other["competition"] = other["competition"].replace(_same_competitions(other, own))
    repeated = _on_the_same_day(other, own) if matches.dated else _from_the_same_season(other, own)
    notices = (*matches.notices, *_account(own, other, repeated))
    return _joined(own, other[~repeated], matches.seasons, history.seasons, notices).with_byes(matches.byes)


def under_our_names(other: pd.DataFrame, own: pd.DataFrame, merge: Mapping[str, str]) -> pd.DataFrame:
    """Another source's matches, with our name for each team that we can tell is ours."""
    other = _renamed(other, merge)
    other = _renamed(other, _same_names(teams_in(other), teams_in(own)))
    other = _renamed(other, _same_fixtures(other, own))
    return _renamed(other, aliases.joins(pd.concat([other, own], ignore_index=True), keep=teams_in(own)))


def _renamed(frame: pd.DataFrame, names: Mapping[str, str]) -> pd.DataFrame:
    return frame.assign(home=frame["home"].replace(names), away=frame["away"].replace(names)) if names else frame


def _same_names(theirs: set[str], ours: set[str]) -> dict[str, str]:
    """Our name for each of the history's teams that has it but for its case, accents or "FC", where no other has."""
    index = TeamIndex(ours)
    found = {name: team for name in theirs if (team := index.written_as(name))}
    uses = Counter(found.values())
    return {name: team for name, team in found.items() if uses[team] == 1}


def _same_fixtures(other: pd.DataFrame, own: pd.DataFrame) -> dict[str, str]:
    """Our name for any of the history's teams that plays ours' matches, as Serbia does Yugoslavia's of 1998."""
    ours, theirs = (aliases.games_of(frame).dropna(subset="date") for frame in (own, other))
    both = ours.merge(theirs, on=["date", "opponent"], suffixes=("", "_theirs"))
    agreed = both[~both["team_theirs"].isin(ours["team"])].value_counts(["team", "team_theirs"])
    matches, as_we_do = Counter(ours["team"]), set(both.loc[both["team"] == both["team_theirs"], "team"])
    return {
        theirs: team
        for (team, theirs), count in agreed.items()
        if count >= _FEWEST_SAME_FIXTURES and count > matches[team] / 2 and team not in as_we_do
    }


def _same_competitions(other: pd.DataFrame, own: pd.DataFrame) -> dict[str, str]:
    """The history's "E0" is our "Premier League" if one of its seasons has about the teams of our first."""
    first_seasons = own.groupby(["competition", "season"], sort=False).apply(teams_in).groupby("competition").first()
    their_seasons = other.groupby(["competition", "season"]).apply(teams_in)
    return {
        theirs: ours
        for (theirs, _), their_teams in their_seasons.items()
        for ours, our_teams in first_seasons.items()
        if theirs not in first_seasons and are_one_league(their_teams, our_teams)
    }


def _on_the_same_day(other: pd.DataFrame, own: pd.DataFrame) -> Bools:
    """The history's matches that we have too. On neutral ground, either team may be listed first."""
    ours = own[["home", "away", "date"]].dropna()
    either_way = pd.concat([ours, ours.rename(columns={"home": "away", "away": "home"})])
    theirs = pd.MultiIndex.from_frame(other[["home", "away", "date"]])
    repeated = np.zeros(len(other), bool)
    for days in range(-DAYS_APART, DAYS_APART + 1):
        shifted = either_way.assign(date=either_way["date"] + pd.Timedelta(days=days))
        repeated |= theirs.isin(pd.MultiIndex.from_frame(shifted))
    return repeated


def _from_the_same_season(other: pd.DataFrame, own: pd.DataFrame) -> Bools:
    """Without dates, the history must end where a season of it first repeats one of ours."""
    result = ["home", "away", "home_goals", "away_goals"]
    ours = own[[*result, "season"]].dropna().drop_duplicates()
    both = ours.merge(other[[*result, "season"]].drop_duplicates(), on=result, suffixes=("", "_theirs"))
    sizes = Counter(ours["season"])
    repeats = [
        theirs
        for (season, theirs), count in both.value_counts(["season", "season_theirs"]).items()
        if count >= max(_SAME_SEASON * sizes[season], _FEWEST_TO_TELL)
    ]
    return other["season"].isin(repeats).cummax().to_numpy()


def _account(own: pd.DataFrame, other: pd.DataFrame, repeated: Bools) -> list[str]:
    results = other["home_goals"].notna()
    notices = [f"The models also learn from {counted((results & ~repeated).sum(), 'result')} of history."]
    if repeated.any():
        notices[0] += f" Another {repeated.sum():,} are not counted, since the competition's own file covers them."
    latest = own[own["season"] == own["season"].iloc[-1]]
    earlier = own.drop(latest.index)
    if absent := sorted(teams_in(latest) - teams_in(earlier) - teams_in(other)):
        notices.append(f"The history has no team called {first_few(absent, _MOST_NAMED)}.")
    return notices


def _joined(
    own: pd.DataFrame, other: pd.DataFrame, ours: Sequence[str], theirs: Sequence[str], notices: Sequence[str]
) -> Matches:
    if own["date"].notna().any():
        return Matches.from_frame(pd.concat([own, other], ignore_index=True), notices)
    # Undated seasons go by their numbers, so they are renumbered for a moment to put the history first.
    labels = [*(f"{label} (history)".strip() for label in theirs), *ours]
    other = other.assign(season=[f"{theirs.index(label):06}" for label in other["season"]])
    own = own.assign(season=[f"{len(theirs) + ours.index(label):06}" for label in own["season"]])
    joined = Matches.from_frame(pd.concat([own, other], ignore_index=True), notices)
    return replace(joined, seasons=tuple(labels[int(number)] for number in joined.seasons))
