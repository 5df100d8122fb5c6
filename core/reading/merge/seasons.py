"""Giving every row, from however many files, its competition and season."""

import re
from collections import Counter
from functools import partial
from itertools import combinations

import numpy as np
import pandas as pd

from ...basics.text import fold
from ...keys import FIRST_UNNAMED, SeasonLabel, following_label, oldest_first
from ..answers import Answers
from ..cells import arrays, members, numbered, reworded
from ..limits import check_competitions
from ..problems import Doubt, Log, quoted, some
from .calendar import by_calendar, span_years
from .pauses import goes_on
from .teams import sides_of

_SAME_LEAGUE = 0.6  # share of teams in common; a league keeps about three quarters from one season to the next
_HALF_YEAR = 182  # days
_RESULT = ["pair", "home_goals", "away_goals"]


def name_competitions(rows: pd.DataFrame, log: Log) -> None:
    """Give each competition one name, and number its seasons as `campaign`. Beside a league, cups are knockouts."""
    names, cup = set(rows["competition"].tolist()), rows["cup"].to_numpy()
    check_competitions(len(names))
    spelt = {fold(name): name for name in sorted(names, reverse=True)}
    if len(spelt) < len(names):
        rows["competition"] = reworded(rows["competition"], lambda name: spelt[fold(name)])
    if len(log.files) > 1 and len(spelt) > 1:
        _match_names(rows, log)
        _join_leagues(rows)
    if len(log.files) > 1 and list(spelt) == [""]:
        _name_after_files(rows, log)
    if 0 < cup.mean() < 0.5:
        rows["knockout"] |= cup
    rows["campaign"] = numbered(*arrays(rows, "competition", "season"))


def teams_in(rows: pd.DataFrame) -> set[str]:
    return {*rows["home"].unique(), *rows["away"].unique()}


def are_one_league(teams: set[str], others: set[str]) -> bool:
    """Whether two seasons' teams are alike enough to be one league's, whatever their sources call it."""
    return len(teams & others) > _SAME_LEAGUE * len(teams | others)


def _match_names(rows: pd.DataFrame, log: Log) -> None:
    """One source's "E0" is another's "Premier League", if a file has no other league and the teams are the same."""
    teams: dict[str, set[str]] = {}
    for _, file in rows[~rows["cup"] & (rows["competition"] != "")].groupby("file"):
        leagues = file.groupby("competition")
        for name, league in leagues:
            these = teams_in(league)
            same = [other for other, known in teams.items() if are_one_league(these, known)]
            if same and len(leagues) == 1 and name not in teams:
                log.say(f"{quoted(name)} has the teams of {quoted(same[0])}, and is read as the same competition.")
                rows.loc[league.index, "competition"] = name = same[0]
            teams[name] = these


def _join_leagues(rows: pd.DataFrame) -> None:
    """Rows that name no league join the one that their teams played in last."""
    named = rows["competition"] != ""
    known = rows[named & ~rows["cup"]].sort_values("date", kind="stable", na_position="first")
    league = {team: name for *sides, name in known[["home", "away", "competition"]].to_numpy() for team in sides}
    for _, file in rows[~named].groupby("file"):
        home, away = file["home"].map(league), file["away"].map(league)
        if agreed := Counter(home[home == away]):
            usual, count = agreed.most_common(1)[0]  # promoted teams are known under another league, or not at all
            rows.loc[file.index, "competition"] = usual if count > 0.8 * agreed.total() else home.fillna(usual)


def _name_after_files(rows: pd.DataFrame, log: Log) -> None:
    """Files of results that name no league and share no team are different leagues."""
    league = np.arange(len(log.files))
    files = {file: teams_in(part) for file, part in rows.groupby("file")}
    for (one, teams), (other, others) in combinations(files.items(), 2):
        if teams & others:
            league[league == max(league[[one, other]])] = min(league[[one, other]])
    names = pd.Series([re.sub(r"\.\w+$", "", name) for name, _ in log.files], dtype=object)
    competition = names.iloc[league[rows["file"]]].set_axis(rows.index)
    if competition[rows["home_goals"].notna()].nunique() > 1:
        rows["competition"] = competition
        log.say(f"Some files share no team, so they are read as separate leagues: {some(list(competition.unique()))}.")


def name_seasons(rows: pd.DataFrame, log: Log) -> None:
    """Complete the seasons that the files name by one year, and work out those that they do not name."""
    labels, dates = arrays(rows, "season", "date")
    unnamed, dated = ~labels.astype(bool), ~np.isnat(dates)
    if any(map(str.isdecimal, set(labels[~unnamed]))):
        for _, league in rows[["season", "date"]].groupby(rows["competition"].mask(rows["cup"], "\0")):
            if renamed := span_years(league.dropna()["season"], league["date"].dropna()):
                rows.loc[league.index, "season"] = league["season"].replace(renamed)
    if (unnamed & dated).any():
        _from_dates(rows, unnamed, dated, log)
    if (unnamed & ~dated).any():
        _without_dates(rows, unnamed & ~dated, log)
    rows["campaign"] = numbered(*arrays(rows, "competition", "season"))


def _from_dates(rows: pd.DataFrame, unnamed: np.ndarray, dated: np.ndarray, log: Log) -> None:
    """Each league is split by its own calendar. Cup ties and play-offs join the season of the nearest league match."""
    knockout, cup, competition, dates = arrays(rows, "knockout", "cup", "competition", "date")
    mostly_cups = cup.mean() >= 0.5 or not (dated & ~knockout).any()
    in_league = dated & (mostly_cups | ~knockout)
    dates, sides = dates.astype("datetime64[D]"), sides_of(rows)
    seasons = rows["season"].to_numpy(copy=True)
    for inside in members(np.zeros(len(rows), int) if mostly_cups else pd.factorize(competition)[0], among=in_league):
        league = rows.filter(["date", "place", "season", "round", "pair"]).iloc[inside]
        index, found = by_calendar(dates[inside], sides[:, inside], partial(goes_on, league, log))
        labels, named = np.array(found, object), ~unnamed[inside]
        labels[index[named]] = seasons[inside[named]]  # another file's name for the same season
        seasons[inside[~named]] = labels[index[~named]]
    if (ties := unnamed & dated & ~in_league).any():
        seasons[ties] = seasons[_nearest(rows, ties, in_league)]
    rows["season"] = pd.Series(seasons, dtype=object, copy=False)


def _nearest(rows: pd.DataFrame, ties: np.ndarray, league: np.ndarray) -> np.ndarray:
    """For each tie, the nearest league match in time: its home team's if there is one within half a year."""
    days = pd.DataFrame({"day": rows["date"].to_numpy("datetime64[D]").astype(int), "home": rows["home"]})
    left, right = (
        days[part].reset_index(names=name).sort_values("day") for name, part in (("tie", ties), ("match", league))
    )
    own = pd.merge_asof(left, right, on="day", by="home", direction="nearest", tolerance=_HALF_YEAR)["match"]
    anyone = pd.merge_asof(left, right, on="day", direction="nearest")["match"]
    return own.fillna(anyone).to_numpy(int)[np.argsort(left["tie"].to_numpy())]


def _without_dates(rows: pd.DataFrame, wanted: np.ndarray, log: Log) -> None:
    """Undated rows join the latest season, unless they are a file that can only be a season of its own."""
    placed = ~wanted
    parts = rows[wanted].groupby(["file", "competition"])
    in_names = [SeasonLabel.parse(name) for name, _ in log.files]

    def turn(part: tuple[tuple[int, str], pd.DataFrame]) -> tuple[bool, float]:
        """Results come before fixtures, and go by the years in their files' names. A file with none is the latest."""
        (file, _), these = part
        return these["home_goals"].isna().all(), in_names[file].year or np.inf

    for (file, competition), these in sorted(parts, key=turn):
        name = log.files[file][0]
        peers = rows[placed & (rows["competition"] == competition)]
        peers = _oldest_first(peers)
        own = peers["season"][peers["file"] == file]
        if len(own):  # a result goes with the row above it in its file
            above = own.sort_index().reindex(these.index, method="ffill").fillna(own.sort_index().iloc[0])
            rows.loc[these.index, "season"] = above.where(these["home_goals"].notna(), own.iloc[-1])
        elif len(log.files) > 1 and in_names[file].is_winter:
            rows.loc[these.index, "season"] = in_names[file].years
        elif len(peers):
            latest = peers["season"].iloc[-1]
            current = peers[peers["season"] == latest]
            if name in log.answers.new_season or _is_another_season(these, current):
                earlier = latest or in_names[current["file"].iloc[0]].years or FIRST_UNNAMED
                rows.loc[current.index, "season"] = earlier
                latest = _label_after(earlier, in_names[file])
                log.say(f"{name} has no dates and does not fit the season before it, so it is read as {latest}.")
            elif _is_over(current) and _repeats_as_fixtures(these, current):
                message = f"{name} has undated fixtures, and its teams' season is over. They are read as that season's."
                remedies = {"They are next season's": Answers(new_season=(name,))}
                log.doubt(Doubt(f"fixtures of {name}", message, remedies, is_new=True))
            rows.loc[these.index, "season"] = latest
        placed[these.index] = True


def _label_after(earlier: str, in_name: SeasonLabel) -> str:
    """The year in a file's name, where the season before goes by an earlier year. Otherwise the next label."""
    if earlier.isdecimal() and in_name.year and in_name.year > int(earlier):
        return in_name.years
    return following_label(earlier)


def _repeats_as_fixtures(new: pd.DataFrame, season: pd.DataFrame) -> bool:
    """Whether a list has only fixtures, and no more of any pairing than the season has results."""
    listed, played = new["pair"].value_counts(), season["pair"].value_counts()
    is_covered = listed <= played.reindex(listed.index, fill_value=0)
    return bool(new["home_goals"].isna().all() and is_covered.all())


def _is_over(season: pd.DataFrame) -> bool:
    """Whether every team has been at home to every other equally often, and nothing is left to play."""
    teams, hostings = len(teams_in(season)), season["pair"].value_counts()
    return len(hostings) == teams * (teams - 1) and hostings.nunique() == 1 and season["home_goals"].notna().all()


def _oldest_first(rows: pd.DataFrame) -> pd.DataFrame:
    """The undated rows season by season, and then the others by date."""
    labels = rows["season"].unique().tolist()
    rank = {labels[index]: place for place, index in enumerate(oldest_first(labels, [np.inf] * len(labels)))}
    return rows.assign(rank=rows["season"].map(rank)).sort_values(["date", "rank"], na_position="first")


def _is_another_season(new: pd.DataFrame, season: pd.DataFrame) -> bool:
    """Other results for the season's pairings, or fixtures with a new team after a season that is complete."""
    met, results = season[_RESULT].dropna(), new[_RESULT].dropna()
    if len(results):
        copied = len(results.merge(met.drop_duplicates())) / len(results)
        return bool(results["pair"].isin(met["pair"]).mean() - copied > 0.3)
    teams = teams_in(season)
    return met["pair"].nunique() > 0.9 * len(teams) * (len(teams) - 1) and not teams_in(new) <= teams
