"""The role of each column, from what it is called and what it holds."""

import re
from collections.abc import Mapping
from itertools import combinations, product
from math import isnan

from ..errors import TouchlineError
from ..matches import NUMBERS
from .cells import number
from .dates import is_date
from .problems import quoted, some
from .results import Kind, is_score, score, tally
from .table import FIXTURE, UNNAMED, Table
from .vocabulary import OUTCOMES, SIDES, key, known, meanings, says

GOALS = NUMBERS["goals"]
MEASURES = ("shots", "shots_on_target", "xg")
_BY_NAME = (
    *("season", "competition", "country", "round", "time", "status", "notes", "neutral", "awarded", "knockout"),
    *("attendance", "venue", "capacity"),
)
ROLES = (
    *("date", *SIDES, "score", *GOALS, "match", *_BY_NAME),
    *(f"{side}_{measure}" for measure in MEASURES for side in SIDES),
    *NUMBERS["odds"],
)
_DIGIT = re.compile(r"\d")
_SHARED_NAMES = 0.3  # the share of names that two columns of teams have in common, at least
_TEXT_COLUMNS = 20  # unrecognised columns that are compared in the search for the teams


def assign(table: Table, asked: Mapping[str, str], strict: bool) -> None:
    """Choose the columns. The user's choices come first; unless `strict`, one that this table lacks is passed over."""
    for role, header in asked.items():
        _take_asked(table, role, header, strict)
    table.take("date", table.holding(table.named("date"), is_date))
    _take_teams(table)
    if not table.has("date") and not all(map(table.named, ("year", "month", "day"))):
        table.take("date", table.holding(table.free(), _is_written_date, 0.7))
        table.take("date", [header for header, rank in table.ranked("date").items() if rank == 0])
    if table.has("team"):
        _take_own_side(table)
    elif not table.has("score"):
        _take_goals(table)
    for measure in MEASURES:
        for side in SIDES:
            table.take(f"{side}_{measure}", table.named(f"{side}_{measure}"))
        table.take_pair((f"home_{measure}", f"away_{measure}"), table.named(measure))
    table.take("round", table.holding(table.named("round"), _DIGIT.search))
    for role in _BY_NAME:
        table.take(role, table.named(role))


def _take_asked(table: Table, role: str, header: str, strict: bool) -> None:
    if role not in ROLES:
        raise TouchlineError(f"there is no kind of column called {quoted(role)}. Choose from: {', '.join(ROLES)}.")
    headers = list(table.columns)
    found = [name for name in headers if name == header] or [name for name in headers if key(name) == key(header)]
    found = found or [name for place, name in enumerate(headers, 1) if str(place) == header]
    if header and not found and strict:
        raise TouchlineError(f"there is no column called {quoted(header)}. Choose from: {some(headers, 30)}.")
    table.take(role, found if header else [""])


def _is_written_date(text: str) -> bool:
    return is_date(text) and isnan(number(text)) and not is_score(text) and not FIXTURE.search(text)


def is_name(text: str) -> bool:
    if not re.search(r"[^\W\d]", text) or says(text, "to_play", "postponed"):
        return False
    return not (re.search(r"\d\D+\d", text) and is_score(text))


def side_of(text: str) -> str:
    """What a cell says of where a team played: "home", "away", "neutral" or nothing."""
    if says(text, "neutral"):
        return "neutral"
    if key(text) in known("sides", "home") or says(text, "yes"):
        return "home"
    return "away" if key(text) in known("sides", "away") or says(text, "no") else ""


def _overlap(table: Table, pair: tuple[str, ...]) -> float:
    """The share of two columns' values that both have; none if they often agree, since no team plays itself."""
    one, other = (table.columns[header] for header in pair)
    agree = [a == b for a, b in zip(one.texts(slice(100)), other.texts(slice(100)), strict=True) if a]
    both, either = (set(one.values) & set(other.values)) - {""}, set(one.values + other.values) - {""}
    return len(both) / max(len(either), 1) if sum(agree) <= 0.2 * len(agree) else 0


def _take_teams(table: Table) -> None:
    def candidates(side: str) -> list[str]:
        named = [table.roles[side]] if table.has(side) else table.named(side)
        return (len(named) > 1 and table.holding(named, is_name)) or named

    options = [candidates(side) for side in SIDES]
    if pairs := list(product(*options)):
        best = next((pair for pair in pairs if len(pairs) > 1 and _overlap(table, pair)), pairs[0])
        table.roles |= dict(zip(SIDES, best, strict=True))
        return
    sided = table.holding(table.named("side"), side_of, 0.9)
    teams = [header for header in table.holding(table.named("team"), is_name) if header not in sided]
    if teams and (table.named("opponent") or (len(teams) == 1 and sided and table.named("match_id"))):
        for role, headers in {"team": teams, "opponent": table.named("opponent"), "side": sided}.items():
            table.take(role, headers)
        return
    table.take_pair(SIDES, teams)
    if any(options) or table.has("home"):
        return
    table.take("match", table.holding(table.named("match") + table.unknown(), FIXTURE.search, 0.3))
    if not table.has("match"):
        names = table.holding(table.unknown(), lambda text: is_name(text) and not is_date(text))[:_TEXT_COLUMNS]
        alike = [pair for pair in combinations(names, 2) if _overlap(table, pair) > _SHARED_NAMES]
        table.take_pair(SIDES, list(alike[0]) if len(alike) == 1 else names, guessed=True)


def tallies(table: Table, headers: list[str]) -> list[str]:
    """Those of the columns that could be goals. Row numbers could not."""
    whole = table.holding(headers, lambda text: not isnan(tally(text)))
    return [header for header in whole if len(table) < 8 or len(table.columns[header].values) < len(table)]


def _take_goals(table: Table) -> None:
    for role in GOALS:
        table.take(role, table.named(role))
    if not any(map(table.has, GOALS)):
        headed = table.named("goals") + [header for header in table.named("score") if "goals" not in meanings(header)]
        sideless, unnamed = (
            tallies(table, headed),
            tallies(table, [h for h in table.unknown() if h.startswith(UNNAMED)]),
        )
        table.take_pair(GOALS, sideless if len(sideless) == 2 else sideless + unnamed, guessed=not sideless)
        bare = [tallies(table, table.named(f"{side}_number")) for side in SIDES]
        for role, headers in zip(GOALS, bare, strict=True):
            table.take(role, headers if all(bare) else [])
    if table.has(*GOALS) and any(table["home_goals"].values):
        return
    _take_score(table)
    if not table.has("score") and "home" in table.guessed:
        table.take_pair(GOALS, tallies(table, table.unknown()), guessed=True)


def is_written_score(text: str) -> bool:
    """A score that could not be a decimal number or a time."""
    return is_score(text) and isnan(number(text)) and not re.fullmatch(r"\d\d?:\d\d(:\d\d)?", text)


def _take_score(table: Table) -> None:
    def readable(text: str) -> bool:
        return score(text)[2] != Kind.UNREADABLE

    named = table.named("score") + table.named("goals")
    table.take("score", table.holding(named, readable))
    if not table.has("score"):
        found = table.holding(table.holding(table.unknown(), is_written_score, 0), readable, 0.8)
        table.take("score", found if len(found) == 1 else [], guessed=True)
    if not any(map(table.has, GOALS)):  # what is called the score and cannot be read must not pass for fixtures
        table.take("score", table.holding(named, bool))


def _take_own_side(table: Table) -> None:
    """In a row for each team, `home` stands for that team and `away` for its opponent until the rows are paired."""
    table.take("home_goals", table.named("goals_for") + tallies(table, table.named("goals")))
    table.take("away_goals", table.named("goals_against"))
    if not table.has("home_goals"):
        _take_score(table)
    for measure in MEASURES:
        table.take(f"home_{measure}", table.named(measure))
    table.take("away_xg", table.named("xg_against"))


def odds_columns(table: Table) -> list[list[str]]:
    """Each source's home, draw and away columns, with the user's choice and then closing prices first."""
    chosen = [[table.roles[role] for role in NUMBERS["odds"]]] if table.has(*NUMBERS["odds"]) else []
    taken = set(table.roles.values())
    home, draw, away = (
        {rank: header for header, rank in table.ranked(f"odds_{outcome}").items() if header not in taken}
        for outcome in OUTCOMES
    )
    return chosen + [[home[rank], draw[rank], away[rank]] for rank in home if rank in draw and rank in away]
