"""What pages and commands ask. `Analysis` has the documented questions, and a topic for each kind of the others."""

import datetime
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import pandas as pd

from ..basics import Progress, quietly
from ..betting.prices import Odds, Price
from ..betting.record import Record
from ..betting.stakes import Staking
from ..evaluation.comparison import Comparison
from ..keys import MatchKey, SeasonLabel
from ..league import League
from ..league.entries import PLAYED, Score
from ..matches import Matches
from ..models import DEFAULT, Options, ScoreModel, model_named
from ..models.adjustments import DatedAdjustment
from ..reading import Reading
from ..season import Projection, Rules, Season
from ..season.answers.settlement import settle
from ..season.briefing.scenarios import Scenario
from ..season.engine.season import SetScores
from ..season.engine.simulation import SIMULATIONS
from ..season.infer.rounds import Rounds
from ..serving.cache import Cache
from ..serving.jobs import Jobs
from ..snapshot import CutOff, Snapshot
from .backtests import Backtests, Since
from .bets import Bets
from .crowds import Crowds
from .data import LeagueData
from .endings import Endings
from .fitting import Fitting
from .keeping import Keeping
from .live import InPlay
from .rulebook import Rulebook
from .tables import Tables
from .teams import Teams
from .ties import Ties
from .week import Briefing

Working = Callable[[str], AbstractContextManager[Progress]]
"""Entered, with a few words for the user, around any work that may take long."""


def _silently(_what: str) -> AbstractContextManager[Progress]:
    return nullcontext(quietly)


@dataclass(frozen=True, eq=False)
class Analysis:
    """A league, a cut-off and a model, and all that follows from them, each computed once. See docs/api.md."""

    league: League
    cut_off: CutOff = field(default_factory=CutOff)
    model_name: str = DEFAULT
    options: Options = field(default_factory=Options)  # without ratings, which come from the league
    cache: Cache = field(default_factory=Cache)
    jobs: Jobs = field(default_factory=Jobs)
    working: Working = _silently

    data = cached_property(LeagueData)
    fitting = cached_property(Fitting)
    rulebook = cached_property(Rulebook)
    tables = cached_property(Tables)
    endings = cached_property(Endings)
    teams = cached_property(Teams)
    week = cached_property(Briefing)
    bets = cached_property(Bets)
    backtests = cached_property(Backtests)
    live = cached_property(InPlay)
    crowds = cached_property(Crowds)
    keeping = cached_property(Keeping)
    ties = cached_property(Ties)

    def at(self, **cut_off: Any) -> Self:
        """The same analysis with some parts of the cut-off changed."""
        return replace(self, cut_off=replace(self.cut_off, **cut_off))

    def with_model(self, name: str) -> Self:
        return replace(self, model_name=model_named(name).name)

    def with_rules(self, rules: Rules) -> Self:
        """The analysis with these rules for this season. It refuses rules that do not fit."""
        return replace(self, league=self.rulebook.league_with(rules))

    def with_adjustment(self, team: str, goals: float) -> Self:
        """The analysis with a team so many goals a match better than its results at the cut-off say. 0 undoes it."""
        resolved = self.data.resolved
        if team not in [one.team for one in resolved.adjustments]:
            team = self.data.find_team(team, self.reading.matches)
        made = DatedAdjustment.made(team, goals, self.snapshot.known, self.snapshot.until)
        return replace(self, league=resolved.with_adjustment(made))

    def with_result(
        self, home: str, away: str, goals: Score | None, status: str = PLAYED, date: datetime.date | None = None
    ) -> Self:
        """The analysis with the pairing's next fixture played, or else with its latest result corrected.

        A `date` picks the match of that day. Failing one, and a fixture, it makes this one more match.
        """
        return replace(self, league=self.keeping.league_with_result(home, away, goals, status, date))

    def with_team_renamed(self, old: str, new: str) -> Self:
        """Its results, rulings, adjustment and what-ifs go with it. Another team's name joins the two."""
        return replace(self, league=self.keeping.league_with_team_renamed(old, new))

    def with_price(self, match: MatchKey, odds: Odds | None) -> Self:
        """The analysis with these odds typed in for one of `fixture_names`. None removes them."""
        resolved = self.data.resolved
        price = Price(match, odds, resolved.listed_on(match)) if odds else None
        return replace(self, league=resolved.with_records("prices", {match: price}))

    @property
    def title(self) -> str:
        """The league and season. It may hold the user's text."""
        name, season = self.data.competition_name, self.snapshot.label
        return name if season == SeasonLabel.parse(name).years or name.endswith(season) else f"{name} {season}"

    @property
    def reading(self) -> Reading:
        return self.data.reading

    @property
    def matches(self) -> Matches:
        return self.data.matches

    @property
    def snapshot(self) -> Snapshot:
        return self.data.snapshot

    @property
    def model(self) -> ScoreModel:
        return self.fitting.model

    @property
    def rules(self) -> Rules:
        return self.rulebook.own or self.rulebook.automatic

    @property
    def season(self) -> Season:
        return self.tables.season

    @property
    def rounds(self) -> Rounds:
        return self.tables.rounds

    def projection(self, set_scores: SetScores | None = None, simulations: int = SIMULATIONS) -> Projection:
        return self.endings.projection(tuple(sorted((set_scores or {}).items())), simulations)

    def settlement(self, method: str, simulations: int = SIMULATIONS) -> pd.DataFrame:
        return settle(self.season, method, lambda: self.projection(simulations=simulations))

    def fixture_names(self) -> list[MatchKey]:
        return self.tables.keys_left()

    def race(self) -> pd.DataFrame:
        return self.endings.race()

    def coming_forecasts(self) -> pd.DataFrame:
        return self.teams.coming_forecasts()

    def strengths(self) -> pd.DataFrame:
        return self.teams.strengths()

    def moves(self) -> pd.DataFrame:
        return self.week.moves()

    def movers(self) -> pd.DataFrame:
        return self.week.movers()

    def clinched(self) -> pd.DataFrame:
        return self.week.clinched()

    def next_round(self) -> pd.DataFrame:
        return self.week.next_round()

    def scenarios(self) -> list[Scenario]:
        return self.week.scenarios()

    def points_needed(self) -> pd.DataFrame:
        return self.week.points_needed()

    def comparison(self, names: tuple[str, ...], first_day: Since, single_split: bool) -> Comparison:
        return self.backtests.comparison(names, first_day, single_split)

    def coming_bets(self, staking: Staking) -> pd.DataFrame:
        return self.bets.coming_bets(staking)

    def betting_record(self, first_day: Since, staking: Staking, level: bool = True) -> Record:
        return self.bets.betting_record(first_day, staking, level)
