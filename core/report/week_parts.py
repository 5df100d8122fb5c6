"""The weekly briefing's sentences and tables. The sentences are not escaped, and hold the user's text."""

import pandas as pd

from ..basics.text import counted
from ..season import Projection, Season
from ..season.answers.clinching import Bounds
from ..season.briefing.news import Namer, scenario_in_words
from ..season.briefing.scenarios import Scenario
from ..season.engine.outcomes import Outcome
from .chances import chances_of
from .colours import ORANGE, SKY
from .kits import Kits
from .tables.html_table import Cell, Column, cells
from .tables.team_cells import team_column
from .text import Chance, percent

_AT_STAKE = (
    "How far the result is likely to move every team's chances, added up, beside the match that matters most (100)."
)
_LEAST_SWING = 0.02
_RESULTS = {"p_home": "Home win", "p_draw": "Draw", "p_away": "Away win"}


def week_answer(projection: Projection, movers: pd.DataFrame, bounds: Bounds, among: Kits) -> str:
    """Who gained most from the last round, and who lost most."""
    if movers.empty:
        return "The last round barely moved anyone's chances."
    is_bad = [_target(projection.season, name).is_bad for name in movers.outcome]
    gains = movers.change.mask(is_bad, -movers.change)

    def story(row: int) -> str:
        move = movers.iloc[row]
        now = _chance_now(projection, bounds, move.team, move.outcome)
        return f"{among[move.team].name} ({move.outcome.lower()}: {percent(move.before)} to {now})"

    stories = {"best": story(gains.argmax())} if gains.max() > 0 else {}
    stories |= {"worst": story(gains.argmin())} if gains.min() < 0 else {}
    return f"The last round was {' and '.join(f'{how} for {told}' for how, told in stories.items())}."


def mover_columns(projection: Projection, movers: pd.DataFrame, bounds: Bounds, among: Kits) -> list[Column]:
    rows = list(movers.itertuples())
    now = [_chance_now(projection, bounds, move.team, move.outcome) for move in rows]
    moved = [_move(move.before, move.now, _target(projection.season, move.outcome)) for move in rows]
    because = [
        "; ".join(f"{among[one.home].name} {one.score} {among[one.away].name}" for one in results) or "No one result"
        for results in movers.because
    ]
    return [
        team_column(movers.team, among),
        Column("Chance of", cells(movers.outcome), style="words"),
        Column("Before", [Cell(percent(chance), value=chance) for chance in movers.before], style="wide"),
        Column("Now", [Cell(percent(chance), value=chance.value) for chance in now]),
        Column("Move", moved, "In percentage points."),
        Column("Because", cells(because), "The results that did most to move it.", "words"),
    ]


def next_round_columns(coming: pd.DataFrame, among: Kits) -> list[Column]:
    columns = [team_column(coming.home, among, "Home"), team_column(coming.away, among, "Away")]
    if "date" in coming and coming.date.notna().any():
        columns.insert(0, Column("Date", [_day(day) for day in coming.date], style="wide"))
    for name, label in _RESULTS.items():
        chances = [Cell(percent(chance), colour=SKY, shade=chance, value=chance) for chance in coming[name]]
        columns.append(Column(label, chances))
    if coming.at_stake.any():
        shares = coming.at_stake / coming.at_stake.max()
        matters = [Cell(round(100 * share), colour=ORANGE, shade=share) for share in shares]
        stakes = [_most_at_stake(match, among) for _, match in coming.iterrows()]
        columns.append(Column("Matters", matters, _AT_STAKE))
        columns.append(Column("Most at stake", cells(stakes), "A team's chance after either result.", "words wide"))
    return columns


def scenario_news(scenario: Scenario, name: Namer = str) -> str:
    """The likeliest way with its own chance and, where other ways add to that, the chance of any."""
    words = scenario_in_words(scenario, name)
    if not scenario.conditions:
        return words
    this_way, any_way = percent(scenario.way_chance), percent(scenario.chance)
    other_ways = "" if this_way == any_way else f" that way, and {any_way} by any results"
    return f"{words} Chance: {this_way}{other_ways}."


def points_news(needed: pd.DataFrame) -> dict[str, str]:
    """A sentence for each outcome."""
    news = {}
    for row in needed.itertuples():
        label, even = f"To avoid {row.outcome.lower()}" if row.to_avoid else row.outcome, counted(row.even, "point")
        news[label] = f"A final total of {even} should be enough."
        if row.safe > row.even:
            news[label] = f"A final total of {even} is as likely as not to be enough, and {row.safe} almost surely is."
    return news


def _day(day: pd.Timestamp) -> Cell:
    return Cell() if pd.isna(day) else Cell(f"{day:%a} {day.day} {day:%b}", value=day.toordinal())


def _most_at_stake(match: pd.Series, among: Kits) -> str:
    if not abs(match.if_home_win - match.if_away_win) >= _LEAST_SWING:
        return ""
    home_win, away_win = percent(match.if_home_win), percent(match.if_away_win)
    after = {match.home: f"win {home_win}, lose {away_win}", match.away: f"win {away_win}, lose {home_win}"}
    swing = after.get(match.team, f"home win {home_win}, away win {away_win}")
    return f"{among[match.team].name}, {match.outcome.lower()}: {swing}"


def _move(before: float, now: float, target: Outcome) -> Cell:
    points = round(100 * now) - round(100 * before)
    is_welcome = (points > 0) != target.is_bad
    text = f"{'▲' if points > 0 else '▼'} {abs(points)}"
    return Cell(text, colour=SKY if is_welcome else ORANGE, shade=min(0.2 + abs(points) / 30, 1), value=points)


def _target(season: Season, name: str) -> Outcome:
    return next(target for target in season.targets if target.name == name)


def _chance_now(projection: Projection, bounds: Bounds, team: str, outcome: str) -> Chance:
    season = projection.season
    return chances_of(projection, _target(season, outcome), bounds)[season.team(team)]
