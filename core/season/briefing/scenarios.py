"""What the next round can settle on points, and a set of results that would do it.

Every combination of the results that bear on a team is tried. A tie on points counts against a claim, and rivals are
taken to win all their later matches, even against each other. So each scenario is true, though a few may be missed.
"""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from ...basics import Bools, Floats, Ints
from .. import Season
from ..answers.certainty import certainty, decided
from ..answers.clinching import Bounds, has_fixed_points, points_by_group
from ..engine.outcomes import Outcome

_MOST_MATCHES = 8  # where more must all go one way, the chance is too slight to speak of


class Condition(NamedTuple):
    team: str
    opponent: str
    results: tuple[bool, ...]  # whether a win, a draw and a defeat will each do


class Scenario(NamedTuple):
    team: str
    outcome: Outcome
    has_it: bool  # whether the team would be sure to have the outcome, or sure not to
    chance: float  # that the round settles it, in this way or any other
    conditions: tuple[Condition, ...]  # the likeliest way
    way_chance: float  # that those conditions are met


class _Reach(NamedTuple):
    """Points seen from one end of the table. From the bottom their signs are turned, so that more is still better."""

    assured: Ints  # what each team keeps if all goes badly
    possible: Ints  # and reaches if all goes well
    gains: Ints  # (2, 3): what each result adds to the assured points of the home side and of the visitors
    span: int  # a result takes from the possible points what it falls short of this


def scenarios(season: Season, bounds: Bounds, fixtures: Ints, chances: Floats) -> list[Scenario]:
    """`fixtures` are numbers in `season.remaining`, and `chances`, (fixtures, 3), those of their results."""
    if not season.has_table or season.rules.has_overtime or not has_fixed_points(season.league_stages[-1]):
        return []
    in_table = ~season.remaining.knockout[fixtures]
    sides, chances = season.fixtures[:, fixtures[in_table]], chances[in_table]
    first_place, reaches = season.league_stages[-1].first_place, _reaches(season)
    found = []
    for target in season.targets:
        verdicts = _verdict_by_place(season, target)
        for team in np.flatnonzero(~decided(season, target, bounds)).tolist():
            group = first_place == first_place[team]
            from_the_top = verdicts[team, : group.sum()]
            for reach, by_place in zip(reaches, (from_the_top, from_the_top[::-1]), strict=True):
                places = len(list(takewhile(by_place[0].__eq__, by_place)))
                if by_place[0] and (way := _way(reach, team, group, places, sides, chances)):
                    chance, allowed = way
                    conditions = tuple(_conditions(season, team, sides, allowed))
                    way_chance = float((chances * allowed).sum(1).prod())
                    claim = season.names[team], target, bool(by_place[0] > 0)
                    found.append(Scenario(*claim, chance, conditions, way_chance))
    return sorted(found, key=lambda scenario: -scenario.chance)


def _reaches(season: Season) -> tuple[_Reach, _Reach]:
    table, rules = season.league_stages[-1], season.rules
    fewest, most = (points_by_group(table) + table.to_play * each for each in (rules.loss, rules.win))
    earned, span = np.array(rules.results).T, rules.win - rules.loss
    return _Reach(fewest, most, earned - rules.loss, span), _Reach(-most, -fewest, rules.win - earned, span)


def _verdict_by_place(season: Season, target: Outcome) -> Ints:
    """(teams, places): 1 where finishing there gives the target, -1 where it rules it out, and 0 where it may go on."""
    everyone = np.ones(len(season.teams), int)
    places = [Bounds(place * everyone, place * everyone, exact=True) for place in range(1, season.places + 1)]
    sure, possible = np.array([certainty(season, target, bounds) for bounds in places], int).transpose(1, 2, 0)
    return sure + possible - 1


def _way(
    reach: _Reach, team: int, group: Bools, places: int, sides: Ints, chances: Floats
) -> tuple[float, Bools] | None:
    """The chance that the team is left sure of the first `places`, and the results, (matches, 3), of one way to it."""
    swing = reach.span * np.bincount(sides.ravel(), minlength=len(group))
    is_team = np.arange(len(group)) == team
    rivals = group & ~is_team & (reach.possible >= reach.assured[team])
    beyond_reach = rivals & (reach.possible - swing >= reach.assured[team] + swing[team])
    matches = np.flatnonzero((is_team | (rivals & ~beyond_reach))[sides].any(0))
    matches = matches[np.argsort(is_team[sides[:, matches]].any(0), kind="stable")]  # its own are widened last
    if beyond_reach.sum() >= places or not 0 < len(matches) <= _MOST_MATCHES:
        return None

    results = np.indices([3] * len(matches)).reshape(len(matches), -1)  # (matches, combinations)
    plays = sides[:, matches, None] == np.arange(len(group))
    gained = np.einsum("smt,smc->ct", plays, reach.gains[:, results])
    possible = reach.possible + gained - reach.span * plays.sum((0, 1))
    assured = reach.assured[team] + gained[:, [team]]
    settles = (possible[:, rivals] >= assured).sum(1) < places
    likelihood = chances[matches[:, None], results].prod(0) * settles
    if not likelihood.any():
        return None
    allowed = np.ones((sides.shape[1], 3), bool)
    allowed[matches] = _widened(results[:, likelihood.argmax()], settles.reshape([3] * len(matches)))
    return float(likelihood.sum()), allowed


def _widened(results: Ints, settles: Bools) -> Bools:
    """Starting from one combination that settles it, allow every other result that still does."""
    allowed = np.eye(3, dtype=bool)[results]
    for match, result in np.ndindex(allowed.shape):
        trial = allowed.copy()
        trial[match, result] = True
        if settles[np.ix_(*trial)].all():
            allowed = trial
    return allowed


def _conditions(season: Season, team: int, sides: Ints, allowed: Bools) -> Iterator[Condition]:
    """The team's own matches first. Another is told from the side that must not do too well."""
    for match in np.argsort(~(sides == team).any(0), kind="stable"):
        home, away = sides[:, match]
        results = tuple(allowed[match].tolist())
        if away == team or (home != team and results[0]):
            home, away, results = away, home, results[::-1]
        if not all(results):
            yield Condition(season.names[home], season.names[away], results)
