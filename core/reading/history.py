"""Giving every row, from however many files, its competition and season."""

import numpy as np
import pandas as pd

from ..names import fold
from ..types import Bools, Ints
from .cells import per_value, reworded
from .problems import LINES_PER_FILE, Log, quoted
from .seasons import by_calendar, season_in, season_label, span_years, winter_label
from .vocabulary import SIDES, mentions

_SAME_LEAGUE = 0.6  # share of teams in common; a league keeps about three quarters from one season to the next


def sides_of(rows: pd.DataFrame) -> Ints:
    return np.array([rows[side].array.codes for side in SIDES], int)


def pairs_of(rows: pd.DataFrame) -> Ints:
    """One number for each pairing of a home and an away team."""
    home, away = sides_of(rows)
    return home * len(rows["home"].array.categories) + away


def files_of(rows: pd.DataFrame) -> Ints:
    return rows["_place"].to_numpy() // LINES_PER_FILE


def played_in(rows: pd.DataFrame) -> Bools:
    return ~np.isnan(rows["home_goals"].to_numpy())


def name_competitions(rows: pd.DataFrame, log: Log) -> None:
    """One name for each competition, and `_cup` for the cups that are played alongside a league."""
    spelt: dict[str, str] = {}
    for name in sorted(rows["competition"].unique().tolist()):
        spelt.setdefault(fold(name), name)
    rows["competition"] = reworded(rows["competition"], lambda name: spelt[fold(name)])
    cup = per_value(rows["competition"], _is_cup, bool)
    if len(log.files) > 1 and len(spelt) > 1:
        _match_across_files(rows, cup, log)
    rows["_cup"] = cup
    if cup.mean() < 0.5:
        rows["knockout"] |= cup


def _is_cup(name: str) -> bool:
    return mentions(name, "stages", "cup") or mentions(name, "stages", "knockout")


def _match_across_files(rows: pd.DataFrame, cup: Bools, log: Log) -> None:
    """A file that names no league, or calls it something else, joins the league that its teams play in."""
    names, files, sides = rows["competition"].to_numpy(object), files_of(rows), sides_of(rows)
    teams: dict[str, set[int]] = {}
    for file in np.unique(files):
        own = set(names[(files == file) & ~cup]) - {""}
        for name in sorted(own):
            inside = (files == file) & (names == name)
            these = set(sides[:, inside].ravel().tolist())
            for other in [] if name in teams or len(own) > 1 else teams:
                if len(these & teams[other]) > _SAME_LEAGUE * len(these | teams[other]):
                    log.say(f"{quoted(name)} has the teams of {quoted(other)}, and is read as the same competition.")
                    names[inside] = name = other
                    break
            teams[name] = these
    named = (names != "") & ~cup
    latest = pd.Series(names[named], sides[0, named]).iloc[np.argsort(rows["date"].to_numpy()[named], kind="stable")]
    league = latest.groupby(level=0).last()
    for file in np.unique(files[names == ""]):
        unnamed = (files == file) & (names == "")
        home, away = (league.reindex(side).to_numpy(object) for side in sides[:, unnamed])
        agreed = pd.Series(home[home == away]).value_counts(normalize=True)
        if len(agreed):  # promoted teams are known under another league, or not at all
            names[unnamed] = agreed.index[0] if agreed.iloc[0] > 0.8 else pd.Series(home).fillna(agreed.index[0])
    rows["competition"] = pd.array(names, "str")


def name_seasons(rows: pd.DataFrame, log: Log) -> None:
    """Tidy the seasons that the files name, and work out the rest."""
    rows["season"] = reworded(rows["season"], season_label)
    if any(label.isdecimal() for label in rows["season"].unique().tolist()):
        _span_years(rows)
    unnamed, dated = (rows["season"] == "").to_numpy(), rows["date"].notna().to_numpy()
    if (unnamed & dated).any():
        rows["season"] = _from_dates(rows, unnamed, dated)
    if (unnamed & ~dated).any():
        rows["season"] = _without_dates(rows, unnamed & ~dated, log)


def _span_years(rows: pd.DataFrame) -> None:
    seasons = rows["season"].copy()
    for _, group in rows[["season", "date"]].groupby(rows["competition"].mask(rows["_cup"], "")):
        if labels := span_years(group["season"], group["date"]):
            seasons[group.index] = group["season"].map(labels).fillna(group["season"])
    rows["season"] = seasons


def _from_dates(rows: pd.DataFrame, unnamed: Bools, dated: Bools) -> pd.Series:
    """Each league is split by its own calendar. Cup ties and play-offs join the season of the nearest league match."""
    dates, sides = rows["date"].to_numpy().astype("datetime64[D]"), sides_of(rows)
    mostly_cups = rows["_cup"].mean() >= 0.5 or not (dated & ~rows["knockout"].to_numpy()).any()
    league = dated if mostly_cups else dated & ~rows["knockout"].to_numpy()
    stream = np.zeros(len(rows), int) if mostly_cups else pd.factorize(rows["competition"])[0]
    season, given = pd.factorize(rows["season"])
    labels = given.tolist()
    for members in pd.Series(np.flatnonzero(league)).groupby(stream[league]).indices.values():
        inside = np.flatnonzero(league)[members]
        index, found = by_calendar(dates[inside], sides[:, inside])
        named = ~unnamed[inside]
        number = len(labels) + np.arange(len(found))
        number[index[named]] = season[inside[named]]  # another file's name for the same season
        season[inside[~named]] = number[index[~named]]
        labels += found
    if (ties := np.flatnonzero(unnamed & dated & ~league)).size:
        season[ties] = season[_nearest(dates, sides[0], ties, np.flatnonzero(league))]
    return pd.Series(pd.array(labels, "str").take(season))


def _nearest(dates: np.ndarray, home: Ints, ties: Ints, league: Ints) -> Ints:
    """For each tie, the nearest league match in time: its home team's if there is one within half a year."""
    left, right = (
        pd.DataFrame({"day": dates[part].astype(int), "home": home[part], name: part}).sort_values("day")
        for name, part in (("tie", ties), ("match", league))
    )
    own = pd.merge_asof(left, right, on="day", by="home", direction="nearest", tolerance=182)["match"]
    anyone = pd.merge_asof(left, right, on="day", direction="nearest")["match"]
    return own.fillna(anyone).to_numpy(int)[np.argsort(left["tie"].to_numpy())]


def _without_dates(rows: pd.DataFrame, wanted: Bools, log: Log) -> pd.Series:
    """Undated rows join the latest season, unless they are a file that can only be a season of its own."""
    seasons, files, played = rows["season"].to_numpy(object), files_of(rows), played_in(rows)
    competition = pd.factorize(rows["competition"])[0]
    placed, order = ~wanted, np.lexsort((files, rows["date"].to_numpy().astype(int)))  # NaT is least
    groups = pd.Series(played[wanted]).groupby([files[wanted], competition[wanted]]).any()
    for file, league in groups.sort_values(ascending=False, kind="stable").index:  # results before fixture lists
        these = wanted & (files == file) & (competition == league)
        name, peers = log.files[file][0], placed & (competition == league)
        titled = season_in(name) if len(log.files) > 1 and "/" in season_in(name) else ""
        if (own := peers & (files == file)).any():  # an undated result goes with its neighbours in the file
            near = pd.Series(seasons).where(own).ffill().bfill().to_numpy()
            seasons[these] = np.where(played[these], near[these], seasons[order[own[order]][-1]])
        elif titled or not peers.any():
            seasons[these] = titled
        else:
            latest = seasons[order[peers[order]][-1]] if rows["date"][peers].notna().any() else max(seasons[peers])
            current = peers & (seasons == latest)
            if _is_another_season(rows[these], rows[current]):
                seasons[current] = latest = latest or "Season 1"
                latest = _following(latest)
                log.say(f"{name} has no dates and does not fit the season before it, so it is read as {latest}.")
            seasons[these] = latest
        placed |= these
    return pd.Series(seasons, dtype="str")


def _is_another_season(new: pd.DataFrame, season: pd.DataFrame) -> bool:
    results = season[played_in(season)]
    repeats = np.isin(pairs_of(new), pairs_of(results))
    if played_in(new).any():
        return bool(repeats[played_in(new)].mean() > 0.3)
    old, now = set(sides_of(season).ravel()), set(sides_of(new).ravel())
    return bool(now - old) and len(np.unique(pairs_of(results))) > 0.9 * len(old) * (len(old) - 1)


def _following(label: str) -> str:
    if "/" in season_in(label):
        return winter_label(int(season_in(label)[:4]) + 1)
    stem, _, last = label.rpartition(" ")
    return f"{stem} {int(last) + 1}".strip() if last.isdecimal() else f"{label} 2"
