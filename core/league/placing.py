"""Finding again the seasons and matches that a league speaks of, after its data have changed.

The reader names seasons and competitions from what it is given. Undated results are in the season "" until a fixture
list dates them, and results from February are in "2025" until those of the autumn before make it "2024/25".
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

import numpy as np

from ..betting.prices import MatchName, Price
from ..matches import Matches
from ..season import Rules
from ..snapshot import first_year, usual_competition
from .entries import Entry, listed_names
from .value import League, Scope, WhatIf

RULINGS = ("deductions", "awards", "withdrawals")  # the parts of the rules that are about one season
_FIRST_UNNAMED = "Season 1"  # what the reader calls the season "" once another follows it


def placed(league: League, matches: Matches) -> League:
    """The league in the terms of these matches. What is about a season that they lack is left as it is."""
    about_matches: list[Entry | WhatIf | Price] = [*league.entries, *league.what_ifs, *league.prices]
    labels = {*(one.match.season for one in about_matches), *(season for _, season in league.rules)}
    seasons = _seasons_now(labels, matches.seasons)

    def now(match: MatchName) -> MatchName:
        if match.season in seasons:
            match = match._replace(season=seasons[match.season])
        if match.competition not in matches.competitions:
            match = match._replace(competition=_competition_now(match, matches))
        return match

    return replace(
        league,
        rules=_rules_now(league, seasons, matches),
        entries=_renumbered([entry._replace(match=now(entry.match)) for entry in league.entries], matches),
        what_ifs=tuple(one._replace(match=now(one.match)) for one in league.what_ifs),
        prices=tuple(one._replace(match=now(one.match)) for one in league.prices),
    )


def campaigns(matches: Matches) -> set[tuple[str, str]]:
    """Each competition and season that has a match."""
    codes = np.unique(matches.competition * len(matches.seasons) + matches.season)
    pairs = zip(*np.divmod(codes, len(matches.seasons)), strict=True)
    return {(matches.competitions[competition], matches.seasons[season]) for competition, season in pairs}


def _seasons_now(labels: Collection[str], seasons: Sequence[str]) -> dict[str, str]:
    """The new name of each label that has gone and can be traced."""
    gone = sorted(set(labels) - set(seasons))
    if tuple(seasons) == ("",):
        return dict.fromkeys(gone[-1:], "")
    traced = {label: [season for season in seasons if _may_be_one(label, season)] for label in gone}
    if "" in gone:
        traced[""] = [_FIRST_UNNAMED] if _FIRST_UNNAMED in seasons else list(seasons)
    return {label: found[-1] for label, found in traced.items() if found}


def _may_be_one(label: str, other: str) -> bool:
    """Whether one is a year, and the other a winter that it is part of."""
    year, winter = sorted((label, other), key=len)
    began = first_year(winter)
    return year.isdecimal() and "/" in winter and began is not None and int(year) in (began, began + 1)


def _competition_now(match: MatchName, matches: Matches) -> str:
    """A lone competition needs no name, and gains one when another joins it."""
    if matches.competitions == ("",):
        return ""
    if match.competition or match.home not in matches.teams:
        return match.competition
    own = (matches.sides == matches.teams.index(match.home)).any(0)
    return matches.competitions[np.bincount(matches.competition[own]).argmax()]


def _rules_now(league: League, seasons: dict[str, str], matches: Matches) -> dict[Scope, Rules]:
    """Rules that were set under today's names prevail over any that are traced to them."""
    traced: dict[Scope, Rules] = {}
    unmoved: dict[Scope, Rules] = {}
    for (competition, season), rules in league.rules.items():
        scope = _choice_now(competition, matches), seasons.get(season, season)
        if scope == (competition, season):
            unmoved[scope] = rules
        else:
            traced[scope] = _in_season(rules, season, scope[1])
    return traced | unmoved


def _choice_now(competition: str | None, matches: Matches) -> str | None:
    """One competition is never chosen, and one of several leagues must be: the first read is the one that was there."""
    if len(matches.competitions) == 1:
        return None if matches.competitions[0] in ("", competition) else competition
    if competition is None and usual_competition(matches):
        return matches.competitions[matches.competition[matches.row.argmin()]]
    return competition


def _in_season(rules: Rules, old: str, new: str) -> Rules:
    moved: dict[str, Any] = {
        kind: tuple(replace(one, season=new) if one.season == old else one for one in getattr(rules, kind))
        for kind in RULINGS
    }
    return replace(rules, **moved)


def _renumbered(entries: list[Entry], matches: Matches) -> tuple[Entry, ...]:
    """A pairing's meetings change their numbers when one is rearranged, so an entry follows its date where it can."""
    if not entries:
        return ()
    listed = listed_names(matches, {entry.match.season for entry in entries})
    days = matches.date[list(listed.values())].tolist()
    by_day = {(*name[:-1], day): name for name, day in zip(listed, days, strict=True) if day}
    day_of = dict(zip(listed, days, strict=True))

    def on_its_day(entry: Entry) -> MatchName | None:
        day = entry.listed_on or entry.date
        return entry.match if day and day_of.get(entry.match) == day else by_day.get((*entry.match[:-1], day))

    names: dict[int, MatchName] = {}
    taken: set[MatchName] = set()
    for place, entry in enumerate(entries):
        if (name := on_its_day(entry)) and name not in taken:
            names[place] = name
            taken.add(name)
    for place, entry in enumerate(entries):
        if place not in names:
            name = entry.match
            others = (name._replace(meeting=meeting) for meeting in count(1))
            names[place] = next(other for other in others if other not in taken) if name in taken else name
            taken.add(names[place])
    return tuple(entry._replace(match=names[place]) for place, entry in enumerate(entries))
