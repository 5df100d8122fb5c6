"""The role of each column of results, from what it is called and what it holds."""

import re
from itertools import combinations, product
from math import isnan

from ...basics import TouchlineError
from ...basics.vocabulary import SIDES, key, known, mentions, says
from ...matches import NUMBERS
from ..cells import number
from ..dates import is_date
from ..formats.typed import FIXTURE, is_message
from .headers import meanings
from .results import UNREADABLE, from_score, is_score, meaning_of, tally
from .table import UNNAMED, HeadedTable

GOALS = NUMBERS["goals"]
MEASURES = ("shots", "shots_on_target", "xg")
PERIODS = ("normal_time", "extra_time", "penalties")
_BY_NAME = (
    *("season", "competition", "country", "round", "stage", "group", "leg", "time", "status", "notes"),
    *("neutral", "awarded", "called_off", "knockout", "attendance", "venue", "capacity"),
)
ROLES = (
    *("date", *SIDES, "score", *GOALS, "match", *_BY_NAME),
    *(f"{side}_{measure}" for measure in (*PERIODS, *MEASURES) for side in SIDES),
    *(*PERIODS, *NUMBERS["odds"]),
    *("team", "opponent", "side", "match_id", "goals_for", "goals_against"),  # of a row for each team
)
_SHARED_NAMES = 0.3  # the share of names that two columns of teams have in common, at least
_TEXT_COLUMNS = 20  # unrecognised columns that are compared in the search for the teams
_STANDINGS = 4  # headers such as P, W and Pts that make a league table


def assign(table: HeadedTable) -> None:
    """Choose the columns that the user has not."""
    table.take("date", table.holding(table.named("date"), _is_full_date))
    if not table.has("team"):
        _take_teams(table)
    if not table.has("date") and not all(map(table.named, ("year", "month", "day"))):
        _take_date(table)
    if table.has("team"):
        _take_own_side(table)
    elif not table.has("score"):
        _take_goals(table)
    for measure in (*PERIODS, *MEASURES):
        for side in SIDES:
            table.take(f"{side}_{measure}", table.named(f"{side}_{measure}"))
        table.take_pair((f"home_{measure}", f"away_{measure}"), table.named(measure) if measure in MEASURES else [])
    for period in PERIODS:
        table.take(period, table.named(period))
    table.take("round", table.holding(table.named("round"), re.compile(r"\d").search))
    table.take("stage", table.holding(table.named("stage") + table.named("round"), is_name))
    statuses = table.named("status") + table.named("state")  # a state may be Texas
    table.take("status", table.holding(statuses, lambda text: meaning_of(text, binding=True), 0.3))
    for role in _BY_NAME:
        table.take(role, table.named(role))


def missing(table: HeadedTable) -> str:
    """What the user must point out. Numbers under unknown headers may be goals, or corners: they are not guessed."""
    if not table.has(*SIDES):
        if sum(says(header, "standings") for header in table.cells.columns) >= _STANDINGS:
            raise TouchlineError("it is a league table, not a list of results. Each row should be one match.")
        sides = [side for side in SIDES if not table.has(side) and not table.named(side)]
        return f"the {' and '.join(sides or SIDES)} team"
    if "home" in table.guessed and not table.roles["home"].startswith(UNNAMED):  # they may be "Winner" and "Loser"
        return "the home and away team"
    if table.has("score") or table.has(*GOALS):
        return ""
    if "home" in table.guessed and not table.has("date") and set(table["home"]).isdisjoint(table["away"]):
        return "the home and away team"
    spare = table.unknown() + [table.roles[role] for role in ("home_shots", "away_shots") if table.has(role)]
    likely = len(_tallies(table, spare)) > 1 or table.holding(spare, _is_written_score)
    if any(map(table.has, GOALS)) or (likely and "score" not in table.roles and not table.has("attendance")):
        return "the score, or each side's goals"
    return ""


def _take_date(table: HeadedTable) -> None:
    """A date with a year under any header, or else one without. When a record was updated is not when it was played."""
    free = [header for header in table.free() if not mentions(header, "headers", "bookkeeping")]
    written = table.holding(free, _is_written_date, 0.7)
    table.take("date", table.holding(written, _is_full_date))
    table.take("date", table.holding(table.named("date"), is_date) + written)
    table.take("date", table.holding([header for header in free if mentions(header, "headers", "when")], _is_full_date))
    table.take("date", [header for header in table.named("date") if table.headers[header]["date"] == 0])


def _is_full_date(text: str) -> bool:
    return is_date(text, with_year=True)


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


def _is_id(text: str) -> bool:
    return not FIXTURE.search(text)


def _overlap(table: HeadedTable, pair: tuple[str, ...]) -> float:
    """The share of two columns' values that both have; none if they often agree, since no team plays itself."""
    rows = [row for row in zip(*(table.cells[header].tolist() for header in pair), strict=True) if all(row)]
    one, other = {row[0] for row in rows}, {row[1] for row in rows}
    agree = sum(row[0] == row[1] for row in rows)
    return len(one & other) / len(one | other) if agree < 0.2 * len(rows) else 0


def _take_teams(table: HeadedTable) -> None:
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
    if teams and (table.named("opponent") or (len(teams) == 1 and table.holding(table.named("match_id"), _is_id))):
        table.take("team", teams)
        return
    table.take_pair(SIDES, teams)
    if any(options) or table.has("home"):
        return
    table.take("match", table.holding(table.named("match"), FIXTURE.search, 0.3))
    if table.has("match") or table.named("opponent"):  # in one club's list, its scorers could pass for a match
        return
    names = table.holding(table.unknown(), lambda text: is_name(text) and not is_date(text))[:_TEXT_COLUMNS]
    alike = [pair for pair in combinations(names, 2) if _overlap(table, pair) > _SHARED_NAMES]
    if len(alike) != 1:
        table.take("match", table.holding(table.unknown(), FIXTURE.search, 0.3))
        table.take("match", table.holding(table.unknown(), is_message))
    if not table.has("match"):
        table.take_pair(SIDES, list(alike[0]) if len(alike) == 1 else names, guessed=True)


def _tallies(table: HeadedTable, headers: list[str]) -> list[str]:
    """Those of the columns that could be goals. Ids and row numbers could not."""
    not_ids = [header for header in headers if not mentions(header, "headers", "identifiers")]
    whole = table.holding(not_ids, lambda text: not isnan(tally(text)))
    return [header for header in whole if len(table) < 8 or not table.cells[header].is_unique]


def _take_goals(table: HeadedTable) -> None:
    for role in GOALS:
        table.take(role, table.named(role))
    for role, side in zip(GOALS, SIDES, strict=True):
        table.take(role, table.named(f"{side}_normal_time"))
    if not any(map(table.has, GOALS)):
        headed = table.named("goals") + [header for header in table.named("score") if "goals" not in meanings(header)]
        sideless = _tallies(table, headed)
        unnamed = _tallies(table, [header for header in table.unknown() if header.startswith(UNNAMED)])
        table.take_pair(GOALS, sideless if len(sideless) == 2 else sideless + unnamed, guessed=not sideless)
        bare = [_tallies(table, table.named(f"{side}_number")) for side in SIDES]
        for role, headers in zip(GOALS, bare, strict=True):
            table.take(role, headers if all(bare) else [])
    if table.has(*GOALS) and any(table["home_goals"]):
        return
    _take_score(table)
    if not table.has("score") and "home" in table.guessed:
        table.take_pair(GOALS, _tallies(table, table.unknown()), guessed=True)


def _is_written_score(text: str) -> bool:
    """A score that could not be a decimal number or a time."""
    return is_score(text) and isnan(number(text)) and not re.fullmatch(r"\d\d?:\d\d(:\d\d)?", text)


def _take_score(table: HeadedTable) -> None:
    def readable(text: str) -> bool:
        return from_score(text) is not UNREADABLE

    named = table.named("score") + table.named("goals")
    table.take("score", table.holding(named, readable))
    if not table.has("score"):
        found = table.holding(table.holding(table.unknown(), _is_written_score, 0), readable, 0.8)
        table.take("score", found if len(found) == 1 else [], guessed=True)
    if not any(map(table.has, GOALS)):  # what is called the score and cannot be read must not pass for fixtures
        table.take("score", table.holding(named, bool))


def _take_own_side(table: HeadedTable) -> None:
    """In a row for each team, `home` stands for that team and `away` for its opponent until the rows are paired."""
    table.take("side", table.holding(table.named("side"), side_of, 0.9))
    table.take("opponent", table.named("opponent"))
    table.take("match_id", [] if table.has("opponent") else table.named("match_id"))
    table.take("goals_for", table.named("goals_for") + _tallies(table, table.named("goals")))
    table.take("goals_against", table.named("goals_against"))
    own = {"home": "team", "away": "opponent", "home_goals": "goals_for", "away_goals": "goals_against"}
    table.roles |= {role: table.roles[theirs] for role, theirs in own.items() if table.has(theirs)}
    if not table.has("home_goals"):
        _take_score(table)
    for measure in MEASURES:
        table.take(f"home_{measure}", table.named(measure))
    table.take("away_xg", table.named("xg_against"))
