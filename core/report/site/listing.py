"""A season's results and fixtures, as the site lists them."""

import datetime
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd

from ...analysis import Analysis
from ...keys import MatchKey
from ...matches import Matches
from ...reading.times import kick_off_in_words
from ...season.infer.rounds import INFERRED, POSTPONED
from ..text import percent

_CHANCES = {"p_home": "Home win", "p_draw": "Draw", "p_away": "Away win"}


class ListedMatch(NamedTuple):
    key: MatchKey
    home: str
    away: str
    date: datetime.date | None
    kick_off: str
    ground: str
    stage: str  # the round of a cup tie or play-off
    score: str = ""  # at the last whistle
    ending: str = ""  # such as "after extra time"
    chances: tuple[float, ...] = ()  # of a fixture: home win, draw and away win
    unscheduled: str = ""  # why a fixture has no place in the calendar

    @property
    def when(self) -> str:
        day = f"{self.date:%a} {self.date.day} {self.date:%b}" if self.date else ""
        return f"{day} {kick_off_in_words(self.kick_off)}".strip()

    @property
    def remarks(self) -> list[str]:
        return list(filter(None, [self.ending, self.stage, self.ground]))


def results_of(analysis: Analysis) -> list[ListedMatch]:
    """In order of play."""
    results = analysis.tables.counted_results
    listed = _listed(results, analysis.tables.keys_of(results))
    scores = [f"{home:.0f}–{away:.0f}" for home, away in results.final_goals.T]
    return in_order_of_play(
        one._replace(score=scores[row], ending=_ending(results, row)) for row, one in enumerate(listed)
    )


def fixtures_of(analysis: Analysis) -> list[ListedMatch]:
    """In the order of the fixtures left."""
    listed = _listed(analysis.tables.fixtures_left.matches, analysis.fixture_names())
    chances = analysis.coming_forecasts()[list(_CHANCES)].to_numpy().tolist()
    why = {row: one.name for one in analysis.rounds.unscheduled for row in one.rows}
    return [one._replace(chances=tuple(chances[row]), unscheduled=why.get(row, "")) for row, one in enumerate(listed)]


def by_month(matches: Iterable[ListedMatch]) -> dict[str, list[ListedMatch]]:
    months: dict[str, list[ListedMatch]] = {}
    for match in matches:
        month = f"{match.date:%B %Y}" if match.date else "Without a date"
        months.setdefault(match.unscheduled or month, []).append(match)
    return months


def in_order_of_play(matches: Iterable[ListedMatch]) -> list[ListedMatch]:
    """Fixtures that have no place in the calendar come last."""

    def turn(match: ListedMatch) -> tuple[int, datetime.date, str]:
        return ("", POSTPONED, INFERRED).index(match.unscheduled), match.date or datetime.date.max, match.kick_off

    return sorted(matches, key=turn)


def as_frame(matches: Iterable[ListedMatch]) -> pd.DataFrame:
    rows = [
        {"Date": match.date, "Kick-off": kick_off_in_words(match.kick_off), "Round": match.stage}
        | {"Home": match.home, "Score": match.score, "Away": match.away, "Note": match.ending or match.unscheduled}
        | {"Ground": match.ground}
        | dict(zip(_CHANCES.values(), map(percent, match.chances), strict=False))
        for match in matches
    ]
    return pd.DataFrame(rows).replace("", None).dropna(axis="columns", how="all")


def _listed(matches: Matches, keys: list[MatchKey]) -> list[ListedMatch]:
    stages = np.where(matches.knockout, np.array(matches.stages, object)[matches.stage], "")
    facts = keys, *matches.names(matches.sides), matches.date.tolist(), matches.kick_off, matches.ground, stages
    return [ListedMatch(*match) for match in zip(*facts, strict=True)]


def _ending(results: Matches, row: int) -> str:
    if results.awarded[row]:
        return "both lose" if results.double_forfeit[row] else "awarded"
    if results.shoot_out[row] >= 0:
        return f"{results.teams[results.sides[int(results.shoot_out[row]), row]]} won on penalties"
    return "after extra time" if results.extra_time[row] else ""
