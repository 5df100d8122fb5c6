"""Random leagues with rulings, a partial fixture list and a cut-off, and their tables worked out plainly."""

import datetime
from typing import NamedTuple

import numpy as np
import pandas as pd

from core.season import Award, Deduction, Rules

from ..leagues import simulated

GOALS = ["home_goals", "away_goals"]


class RandomLeague(NamedTuple):
    frame: pd.DataFrame  # the file: results, one postponed match, and the first few fixtures
    rules: Rules
    cut_off: dict  # `until` or `first`, or nothing

    @property
    def teams(self):
        return sorted({*self.frame.home, *self.frame.away})

    @property
    def known(self):
        """The file's rows with a result by the cut-off."""
        results = self.frame.dropna(subset=GOALS)
        if "until" in self.cut_off:
            return results[results.date <= self.cut_off["until"]]
        return results[: self.cut_off.get("first")]

    @property
    def scores(self):
        """What counts, by home and away team."""
        played = {(row.home, row.away): (int(row.home_goals), int(row.away_goals)) for row in self.known.itertuples()}
        return played | {(one.home, one.away): (one.home_goals, one.away_goals) for one in self.rules.awards}

    @property
    def fixtures_left(self):
        pairings = {(home, away) for home in self.teams for away in self.teams if home != away}
        return sorted(pairings - set(self.scores))

    @property
    def listed(self):
        return set(zip(self.frame.home, self.frame.away, strict=True))

    @property
    def table(self):
        """Each team's position, matches played and points. Level teams go by goal difference and then goals."""
        rules, records, played = self.rules, {}, {}
        for team in self.teams:
            own = [score if team == home else score[::-1] for (home, _), score in self.scores_of(team).items()]
            earned = sum(rules.win if ours > theirs else rules.draw * (ours == theirs) for ours, theirs in own)
            deducted = sum(one.points for one in rules.deductions if one.team == team and self.has_come(one.date))
            scored, conceded = sum(ours for ours, _ in own), sum(theirs for _, theirs in own)
            records[team], played[team] = (earned - deducted, scored - conceded, scored), len(own)
        return {
            team: (1 + sum(other > record for other in records.values()), played[team], record[0])
            for team, record in records.items()
        }

    def scores_of(self, team):
        return {sides: score for sides, score in self.scores.items() if team in sides}

    def has_come(self, day):
        return day is None or pd.Timestamp(day) <= self.known.date.max()


def random_league(seed, dated, cut_off):
    """`cut_off` is "until", "first" or None."""
    rng = np.random.default_rng(seed)
    season = simulated(int(rng.integers(5, 8)), seed=seed).sort_values(["date", "home"], ignore_index=True)
    season[["odds_home", "odds_draw", "odds_away"]] = 2.2, 3.4, 3.3
    known = int(len(season) * rng.uniform(0.5, 0.65))
    played = known + (4 if cut_off else 0)
    listed = played + int(rng.integers(0, 5))

    postponed, overturned = rng.choice(known - 1, 2, replace=False)
    walkover = season.iloc[int(rng.integers(known, len(season)))]
    result = season.iloc[overturned]
    reversed_score = (0, 3) if result.home_goals > result.away_goals else (3, 0)
    awards = Award(walkover.home, walkover.away, 3, 0), Award(result.home, result.away, *reversed_score)

    deductions = [Deduction("T01", int(rng.integers(1, 6)))]
    if dated:
        first_day, last_day = season.date.iloc[0].date(), season.date.iloc[-1].date()
        deductions += [
            Deduction("T02", 2, date=first_day),
            Deduction("T03", 4, date=last_day + datetime.timedelta(30)),
        ]
    rules = Rules(
        win=int(rng.integers(2, 4)),
        tie_breaks=("goal_difference", "goals_for"),
        meetings=2,
        deductions=tuple(deductions),
        awards=awards,
    )

    season.loc[[postponed, *range(played, len(season))], GOALS] = np.nan
    stops = {"until": str(season.date[known - 1].date()), "first": known - 1}
    frame = season[:listed] if dated else season[:listed].drop(columns="date")
    return RandomLeague(frame, rules, {cut_off: stops[cut_off]} if cut_off else {})
