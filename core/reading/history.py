"""Giving every row, from however many files, its competition and season."""

import re
from collections import Counter
from itertools import combinations

import numpy as np
import pandas as pd

from ..errors import TouchlineError
from ..names import fold
from ..types import Bools, Ints
from .column import Column, members
from .limits import MAX_COMPETITIONS
from .problems import Log, quoted, some
from .rows import Rows
from .seasons import by_calendar, following, season_in, span_years
from .vocabulary import mentions

_SAME_LEAGUE = 0.6  # share of teams in common; a league keeps about three quarters from one season to the next
_HALF_YEAR = 182


def name_competitions(rows: Rows, log: Log) -> Bools:
    """Give each competition one name, and return the rows of cups. Beside a league, these are knockouts."""
    if len(rows.competition.values) > MAX_COMPETITIONS:
        raise TouchlineError(
            f"There are {len(rows.competition.values):,} competitions, and the limit is {MAX_COMPETITIONS:,}."
        )
    spelt = {fold(name): name for name in sorted(rows.competition.values, reverse=True)}
    rows.competition = rows.competition.reword(lambda name: spelt[fold(name)])
    cup = rows.competition.map(_is_cup, bool)
    if len(log.files) > 1 and len(spelt) > 1:
        _match_names(rows, cup, log)
        _join_leagues(rows, cup)
    if len(log.files) > 1 and rows.competition.values == [""]:
        _name_after_files(rows, log)
    if cup.mean() < 0.5:
        rows.knockout |= cup
    return cup


def _is_cup(name: str) -> bool:
    return mentions(name, "stages", "cup", "knockout")


def _match_names(rows: Rows, cup: Bools, log: Log) -> None:
    """One source's "E0" is another's "Premier League", if a file has no other league and the teams are the same."""
    teams: dict[str, set[int]] = {}
    for file in members(rows.files):
        league = file[~cup[file] & rows.competition.filled[file]]
        parts = members(rows.competition.codes[league])
        for inside in (league[part] for part in parts):
            name, these = rows.competition.text(inside[0]), set(rows.sides[:, inside].ravel().tolist())
            same = [other for other, known in teams.items() if len(these & known) > _SAME_LEAGUE * len(these | known)]
            if same and len(parts) == 1 and name not in teams:
                log.say(f"{quoted(name)} has the teams of {quoted(same[0])}, and is read as the same competition.")
                rows.competition, name = rows.competition.replace(inside, same[0]), same[0]
            teams[name] = these


def _join_leagues(rows: Rows, cup: Bools) -> None:
    """Rows that name no league join the one that their teams played in last."""
    codes, named = rows.competition.codes.copy(), rows.competition.filled
    known = np.flatnonzero(named & ~cup)
    known = known[np.argsort(rows.days[known], kind="stable")]
    league = np.full(len(rows.teams.values), -1)
    league[rows.sides[:, known].T] = codes[known, None]
    unnamed = np.flatnonzero(~named)
    for inside in (unnamed[part] for part in members(rows.files[unnamed])):
        home, away = league[rows.sides[:, inside]]
        if agreed := Counter(home[(home == away) & (home >= 0)].tolist()):
            usual, count = agreed.most_common(1)[0]  # promoted teams are known under another league, or not at all
            codes[inside] = usual if count > 0.8 * agreed.total() else np.where(home < 0, usual, home)
    rows.competition = Column.coded(codes, rows.competition.values)


def _name_after_files(rows: Rows, log: Log) -> None:
    """Files of results that name no league and share no team are different leagues."""
    league = np.arange(len(log.files))
    files = {rows.files[part[0]]: set(rows.sides[:, part].ravel().tolist()) for part in members(rows.files)}
    for (one, teams), (other, others) in combinations(files.items(), 2):
        if teams & others:
            league[league == max(league[[one, other]])] = min(league[[one, other]])
    if len(np.unique(league[rows.files[rows.played]])) > 1:
        rows.competition = Column.coded(league[rows.files], [re.sub(r"\.\w+$", "", name) for name, _ in log.files])
        if len(rows.competition.values) > 1:
            log.say(f"Some files share no team, so they are read as separate leagues: {some(rows.competition.values)}.")


def name_seasons(rows: Rows, cup: Bools, log: Log) -> None:
    """Complete the seasons that the files name by one year, and work out those that they do not name."""
    if any(label.isdecimal() for label in rows.season.values):
        _span_years(rows, cup)
    unnamed, dated = ~rows.season.filled, rows.dated
    if (unnamed & dated).any():
        _from_dates(rows, unnamed, cup)
    if (unnamed & ~dated).any():
        _without_dates(rows, unnamed & ~dated, log)


def _span_years(rows: Rows, cup: Bools) -> None:
    codes, labels = rows.season.codes.copy(), list(rows.season.values)
    for inside in members(np.where(cup, 0, rows.competition.codes + 1)):
        dated = inside[rows.dated[inside]]
        seasons = {rows.season.text(dated[part[0]]): rows.date[dated[part]] for part in members(codes[dated])}
        if renamed := span_years(seasons):
            codes[inside] += len(labels)
            labels += [renamed.get(label, label) for label in rows.season.values]
    rows.season = Column.coded(codes, labels)


def _from_dates(rows: Rows, unnamed: Bools, cup: Bools) -> None:
    """Each league is split by its own calendar. Cup ties and play-offs join the season of the nearest league match."""
    mostly_cups = cup.mean() >= 0.5 or not (rows.dated & ~rows.knockout).any()
    in_league = rows.dated & (mostly_cups | ~rows.knockout)
    league = np.flatnonzero(in_league)
    codes, labels = rows.season.codes.copy(), list(rows.season.values)
    for part in [slice(None)] if mostly_cups else members(rows.competition.codes[league]):
        inside = league[part]
        index, found = by_calendar(rows.date[inside], rows.sides.take(inside, axis=1))
        named, number = ~unnamed[inside], len(labels) + np.arange(len(found))
        number[index[named]] = codes[inside[named]]  # another file's name for the same season
        codes[inside] = np.where(named, codes[inside], number[index])
        labels += found
    if (ties := np.flatnonzero(unnamed & rows.dated & ~in_league)).size:
        codes[ties] = codes[_nearest(rows, ties, league)]
    rows.season = Column.coded(codes, labels)


def _nearest(rows: Rows, ties: Ints, league: Ints) -> Ints:
    """For each tie, the nearest league match in time: its home team's if there is one within half a year."""
    left, right = (
        pd.DataFrame({"day": rows.days[part], "home": rows.sides[0, part], name: part}).sort_values("day")
        for name, part in (("tie", ties), ("match", league))
    )
    own = pd.merge_asof(left, right, on="day", by="home", direction="nearest", tolerance=_HALF_YEAR)["match"]
    anyone = pd.merge_asof(left, right, on="day", direction="nearest")["match"]
    return own.fillna(anyone).to_numpy(int)[np.argsort(left["tie"].to_numpy())]


def _without_dates(rows: Rows, wanted: Bools, log: Log) -> None:
    """Undated rows join the latest season, unless they are a file that can only be a season of its own."""
    files, played, placed, undated = rows.files, rows.played, ~wanted, np.flatnonzero(wanted)
    parts = members(files[undated] * len(rows.competition.values) + rows.competition.codes[undated])
    for these in sorted((undated[part] for part in parts), key=lambda these: not played[these].any()):
        name = log.files[files[these[0]]][0]
        peers = np.flatnonzero(placed & (rows.competition.codes == rows.competition.codes[these[0]]))
        own = peers[files[peers] == files[these[0]]]
        if len(own):  # a result goes with the row above it in its file
            above = own[np.maximum(np.searchsorted(own, these) - 1, 0)]
            source = np.arange(len(rows))
            source[these] = np.where(played[these], above, own[rows.days[own].argmax()])
            rows.season = rows.season[source]
        elif len(log.files) > 1 and "/" in season_in(name):
            rows.season = rows.season.replace(these, season_in(name))
        elif len(peers):
            newest = peers[rows.days[peers] == rows.days[peers].max()]
            latest = max(rows.season.texts(newest))
            current = peers[rows.season.codes[peers] == rows.season.values.index(latest)]
            if _is_another_season(rows, these, current):
                rows.season = rows.season.replace(current, latest or "Season 1")
                latest = following(latest or "Season 1")
                log.say(f"{name} has no dates and does not fit the season before it, so it is read as {latest}.")
            rows.season = rows.season.replace(these, latest)
        placed[these] = True


def _is_another_season(rows: Rows, new: Ints, season: Ints) -> bool:
    """Other results for the season's pairings, or fixtures with a new team after a season that is complete."""
    met, results = season[rows.played[season]], new[rows.played[new]]
    if len(results):
        copied = np.isin(rows.results[results], rows.results[met]).mean()
        return bool(np.isin(rows.pairs[results], rows.pairs[met]).mean() - copied > 0.3)
    teams = np.unique(rows.sides[:, season])
    complete = len(np.unique(rows.pairs[met])) > 0.9 * len(teams) * (len(teams) - 1)
    return complete and not np.isin(rows.sides[:, new], teams).all()
