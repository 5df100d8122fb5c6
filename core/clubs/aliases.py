"""One club, one name: the spellings of data/aliases.toml, and when they may be believed.

A name alone proves little, since there is an Arsenal in Argentina and a Wolves in many a pub league. So a name is taken
for a club of the table only in that club's company: among its own country's clubs, or in a European competition.
"""

import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations, product

import pandas as pd

from ..basics import DATA
from ..basics.text import fold

NATIONS = "NATIONS"
_OPTIONAL = re.compile(r"\[(.*?)\]")
_CLUB_FORM = re.compile(r"^A?\.?F\.?C\.?\s+|\s+(A?\.?F\.?C|C\.?F)\.?$", re.IGNORECASE)
COUNTRY_TAG = re.compile(r" \(([A-Z]{3})\)$")  # as in "Celtic FC (SCO)"
_PLAYS_IN = {"MCO": "FRA", "WAL": "ENG"}
_TABLE_BEGINS = pd.Timestamp("1992-07-01")  # the Accrington of 1890 is not Accrington Stanley
_YEAR = pd.Timedelta(days=365)
_REARRANGED = 0.2  # the share of days on which two sources may give one club different opponents


@dataclass(frozen=True)
class Club:
    """A club or national team of the table."""

    country: str
    short_name: str
    colours: tuple[str, ...]  # by name


def joins(rows: pd.DataFrame, keep: Collection[str] = ()) -> dict[str, str]:
    """The new name of each spelling that shares a club with another, given each match's `home`, `away` and `date`.

    A spelling in `keep` stands, and otherwise the club's current one. Names that meet, or are busy on the same days,
    are different teams whatever the table says. With a `season` column, a date in the wrong year is no such clash.
    """
    names = {*rows["home"].tolist(), *rows["away"].tolist()}
    spellings = Counter(club for name in names for club in clubs_called(name))
    if max(spellings.values(), default=0) < 2:
        return {}
    games = games_of(rows)
    clubs = _believed(games)
    games["opposing_club"] = games["opponent"].map(lambda name: clubs.get(name, name))
    by_name = dict(list(games.groupby("team")))
    names_of = defaultdict(list)
    for name, club in clubs.items():
        names_of[club].append(name)
    renamed: dict[str, str] = {}
    for same in names_of.values():
        if len(same) > 1 and not any(_are_two_teams(by_name[a], by_name[b]) for a, b in combinations(same, 2)):
            standing = [name for name in same if name in keep] or same
            current = _current_spelling(pd.concat([by_name[name] for name in standing]))
            renamed |= {name: current for name in same if name != current and name not in keep}
    return renamed


def country(teams: Collection[str]) -> str:
    """The code of the country whose clubs most of `teams` are, such as "ENG", or "" if there is none."""
    countries = Counter(club.country for team in teams for club in clubs_called(team))
    return next((code for code, count in countries.items() if count > len(teams) / 2), "")


def without_fc(name: str) -> str:
    """A name without its case, spaces and accents, and without "FC", "AFC" or "CF" at an end."""
    return fold(_CLUB_FORM.sub("", name))


def clubs_of(teams: Sequence[str]) -> dict[str, Club]:
    """The clubs of one competition's teams."""
    company = _company(teams)
    return {team: club for team in teams if (club := _club_in(company, team))}


def _believed(games: pd.DataFrame) -> dict[str, Club]:
    """The club of each name whose opponents bear it out."""
    recent = games[~(games["date"] < _TABLE_BEGINS)]
    opponents = recent.groupby("team")["opponent"].agg(list)
    found = {name: _club_in(_company(opponents.get(name, [])), name) for name in games["team"].unique()}
    return {name: club for name, club in found.items() if club}


def _company(teams: Collection[str]) -> set[str]:
    """The countries that a club among `teams` may be from: theirs, or any where they are known and of many lands."""
    if code := country(teams):
        return {code}
    known = sum(bool(clubs_called(team)) for team in teams)
    return set(_lines()) - {NATIONS} if known > len(teams) / 2 else set()


def _club_in(company: set[str], name: str) -> Club | None:
    vouched_for = bool(COUNTRY_TAG.search(name))
    clubs = [club for club in clubs_called(name) if vouched_for or club.country in company]
    return clubs[0] if len(clubs) == 1 else None


def games_of(rows: pd.DataFrame) -> pd.DataFrame:
    """Each match twice, once for each team."""
    when = {"date": rows["date"], "season": rows.get("season", "")}
    hosts = pd.DataFrame({"team": rows["home"], "opponent": rows["away"], **when})
    visitors = pd.DataFrame({"team": rows["away"], "opponent": rows["home"], **when})
    return pd.concat([hosts, visitors], ignore_index=True).astype({"team": object, "opponent": object})


def _are_two_teams(one: pd.DataFrame, other: pd.DataFrame) -> bool:
    """Whether two names meet, or face different opponents on the same days."""
    if one["opponent"].isin(other["team"]).any():
        return True
    same_day = one.dropna(subset="date").merge(other, on=["date", "season"])
    agree = (same_day["opposing_club_x"] == same_day["opposing_club_y"]).groupby(same_day["date"]).any()
    return bool((~agree).sum() > _REARRANGED * len(agree))


def _current_spelling(games: pd.DataFrame) -> str:
    """The commonest spelling of the club's last year, leaving out any that had gone before another first came."""
    dates = games.groupby("team")["date"]
    replaced = dates.transform("max") < dates.min().max()
    old = games["date"] < games["date"].max() - _YEAR
    return games.loc[~replaced & ~old, "team"].mode()[0]


@lru_cache(maxsize=10_000)
def clubs_called(name: str) -> tuple[Club, ...]:
    """The clubs of the table that go by this name, in any country that it does not rule out."""
    bare = COUNTRY_TAG.sub("", name)
    clubs = _table().get(_key(bare)) or _table().get(_key(without_fc(bare)), [])
    if _key(bare) not in _table():  # "Georgia FC" is no national team
        clubs = [club for club in clubs if club.country != NATIONS]
    if tag := COUNTRY_TAG.search(name):
        clubs = [club for club in clubs if club.country == _PLAYS_IN.get(tag[1], tag[1])]
    return tuple(clubs)


def _key(name: str) -> str:
    return re.sub(r"\W", "", fold(name))


@cache
def _lines() -> dict[str, list[str]]:
    written = tomllib.loads((DATA / "aliases.toml").read_text("utf-8"))
    return {code: text.splitlines() for code, text in written.items()}


@cache
def _table() -> dict[str, list[Club]]:
    """The clubs that go by each spelling."""
    table = defaultdict(list)
    for code, lines in _lines().items():
        for line in lines:
            patterns, _, colours = line.partition(": ")
            spellings = [spelling for pattern in patterns.split("|") for spelling in _written_out(pattern)]
            club = Club(code, spellings[0], tuple(colours.split(", ")) if colours else ())
            for key in set(map(_key, spellings)):
                table[key].append(club)
    return dict(table)


def _written_out(pattern: str) -> Iterator[str]:
    """A pattern with and without each of its bracketed parts, shortest first."""
    parts = _OPTIONAL.split(pattern)
    choices = [("", part) if position % 2 else (part,) for position, part in enumerate(parts)]
    for chosen in product(*choices):
        yield " ".join("".join(chosen).split())
