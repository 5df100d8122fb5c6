"""Seasons for tests, and slow, plain versions of the ranking to check the fast one against."""

from dataclasses import dataclass
from itertools import groupby

import numpy as np

from core import Matches, ScoreModel, snapshot
from core.models.laws import Poisson
from core.season import Rules, Season, templates
from core.season.rules.stages import Table

from ..leagues import simulated, typed


def season_of(*rows, **rules):
    return Season.of(snapshot(typed(*rows)), Rules(**rules))


def split_after(place):
    return Table("Regular season"), templates.split(place)


def stopped_league(first, teams=6, legs=2, seed=0, **truth):
    return snapshot(Matches.from_frame(simulated(teams, legs, seed, **truth)), first=first)


def places(table):
    return dict(zip(table.team, table.position, strict=True))


@dataclass(frozen=True, eq=False, kw_only=True)
class Certain(ScoreModel):
    def covariance_of(self, teams):
        return np.zeros((2 * len(teams) + 2,) * 2)


def certain_model(season, level=0.0, spread=0.3):
    """A model with no doubt in it, so that every chance can be worked out exactly."""
    strength = np.linspace(spread, -spread, len(season.matches.teams))
    return Certain(
        matches=season.matches, law=Poisson(), level=level, home_advantage=0.2, attack=strength, defence=strength / 2
    )


def earned(name, team, results, rules):
    total = 0
    for home, away, *goals in results:
        if team in (home, away):
            scored, conceded = goals if team == home else goals[::-1]
            total += {
                "points": rules.win if scored > conceded else rules.draw if scored == conceded else rules.loss,
                "goal_difference": scored - conceded,
                "goals_for": scored,
                "goals_against": -conceded,
                "fewest_played": -1,
                "wins": int(scored > conceded),
                "away_wins": int(scored > conceded and team == away),
                "away_goals": scored * (team == away),
            }[name]
    return total


def tiers(teams, results, rules, criteria=None, mini_table=None):
    """Groups of teams that nothing separates, best first, from (home, away, home goals, away goals) results."""
    criteria = ("points", *rules.tie_breaks) if criteria is None else criteria
    if len(teams) == 1 or not criteria:
        return [teams]
    name = criteria[0].removeprefix("head_to_head_")
    mini_table = (mini_table or teams) if name != criteria[0] else None
    counted = [row for row in results if not mini_table or (row[0] in mini_table and row[1] in mini_table)]
    value = {team: earned(name, team, counted, rules) for team in teams}
    groups = groupby(sorted(teams, key=value.get, reverse=True), value.get)
    return [tier for _, group in groups for tier in tiers(list(group), results, rules, criteria[1:], mini_table)]


def shares(ranked):
    """(teams, places): each team's share of each place."""
    table, place = np.zeros((sum(map(len, ranked)),) * 2), 0
    for tier in ranked:
        table[tier, place : place + len(tier)] = 1 / len(tier)
        place += len(tier)
    return table


def results_of(season):
    played = season.matches.played
    return np.vstack([season.league.sides[:, played], season.matches.goals[:, played].astype(int)]).T.tolist()
