import tracemalloc
from dataclasses import replace
from itertools import combinations, product

import numpy as np
import pytest

from core import Matches, TouchlineError, fit, snapshot
from core.models import models
from core.season import Rules, Season, project, templates
from core.season.answers.outlook import outlooks
from core.season.answers.race import race
from core.season.engine.simulation import simulate

from ..leagues import simulated, typed
from .common import certain_model, results_of, season_of, shares, split_after, stopped_league, tiers

PROMOTION = templates.league_with_play_offs(Rules(), first=2, last=5, prize="promotion")
LEVEL_AT_THE_TOP = [("A", "B", 1, 1), ("C", "D", 0, 0), ("A", "C", 1, 0), ("D", "B", 0, 1), ("A", "D"), ("B", "C")]


def scores_and_chances(model, sides, most=5):
    """Every set of scores for the fixtures `sides`, with its chance."""
    cells = model.grids(model.matches.between(np.array(sides).T)).cells
    for scores in product(np.ndindex(most + 1, most + 1), repeat=len(sides)):
        chance = np.prod([grid[score] for grid, score in zip(cells, scores, strict=True)])
        yield [[*pair, *score] for pair, score in zip(sides, scores, strict=True)], chance


@pytest.mark.parametrize("ties", [(), ("goal_difference", "goals_for"), ("head_to_head_points", "away_goals")])
def test_simulated_chances_match_enumeration(ties):
    season = season_of(*LEVEL_AT_THE_TOP, tie_breaks=ties)
    model = certain_model(season, level=-0.6)
    exact = sum(
        chance * shares(tiers([0, 1, 2, 3], results_of(season) + more, season.rules))
        for more, chance in scores_and_chances(model, season.fixtures.T.tolist())
    )
    projection = project(season, model, 200_000)
    assert projection.positions == pytest.approx(exact, abs=0.005)
    win, draw, _ = model.outcomes(season.remaining)[0]
    assert projection.expected_points[0] == pytest.approx(4 + 3 * win + draw, abs=0.01)


def test_chances_through_a_split_match_enumeration():
    rows = [("A", "B", 3, 0), ("A", "C", 3, 0), ("B", "C")]
    season = season_of(*rows, meetings=1, stages=split_after(2), tie_breaks=())
    model, exact = certain_model(season, level=-0.6), np.zeros((3, 3))
    for first, chance in scores_and_chances(model, [[1, 2]]):
        results = results_of(season) + first
        for second, share in enumerate(shares(tiers([0, 1, 2], results, season.rules))[:, 1]):
            for last, more in scores_and_chances(model, [[second, 0]]) if share else ():
                exact += (
                    chance * share * more * shares([*tiers([0, second], results + last, season.rules), [3 - second]])
                )
    assert project(season, model, 100_000).positions == pytest.approx(exact, abs=0.006)


def test_teams_that_nothing_can_part_share_their_places():
    season = season_of(("A", "B", 1, 1), ("B", "A", 1, 1))
    assert project(season, certain_model(season), 3).positions.tolist() == [[0.5, 0.5], [0.5, 0.5]]


@pytest.mark.parametrize(
    ("teams", "legs", "first"), [(9, 2, 0), (9, 1, 20), (6, 3, 30), (5, 4, 39), (6, 2, 30), (2, 2, 1)]
)
def test_from_before_the_first_match_to_after_the_last(teams, legs, first):
    stopped = stopped_league(first, teams, legs)
    season = Season.of(stopped, Rules(meetings=legs))
    projection = project(season, fit(stopped.known), 1001)
    assert projection.positions.sum(0) == pytest.approx(1) and projection.positions.sum(1) == pytest.approx(1)
    gained = (projection.expected_points - projection.points).sum()
    assert 2 * len(season.remaining) <= gained + 1e-9 <= 3 * len(season.remaining) + 1e-8
    assert len(season.remaining) == legs * teams * (teams - 1) // 2 - first


@pytest.mark.parametrize("name", [name for name, model in models().items() if model.scores])
def test_every_model_projects_with_play_offs(name):
    stopped = stopped_league(40, teams=8)
    projection = project(Season.of(stopped, PROMOTION), fit(stopped.known, name), 400)
    table = projection.table()
    assert table.p_promoted.sum() == pytest.approx(2) and table.promotion.equals(table.p_promoted)
    assert (table.p_promoted <= table.loc[:, "p_1":"p_5"].sum(axis=1) + 0.02).all()


def test_doubt_about_strengths_widens_the_ranges_to_hold_the_truth():
    inside = []
    for seed in range(12):
        stopped = stopped_league(45, teams=16, seed=seed)
        season = Season.of(stopped)
        projection, final = project(season, fit(stopped.known), 1000), season.in_the_end().standings.points
        inside += list(final.between(projection.points_quantile(0.1), projection.points_quantile(0.9)))
    assert 0.72 < np.mean(inside) < 0.92


def test_a_seed_repeats_and_a_what_if_changes_only_its_own_match():
    stopped = stopped_league(10)
    season, model = Season.of(stopped), fit(stopped.known)
    baseline, what_if = project(season, model, 500, seed=4), project(season, model, 500, 4, {3: (5, 0)})
    assert (project(season, model, 500, seed=4).positions == baseline.positions).all()
    assert (project(season, model, 500, seed=5).positions != baseline.positions).any()
    home, away = season.fixtures[:, 3]
    moved = what_if.expected_points - baseline.expected_points
    assert moved[home] > 0 > moved[away] and np.delete(moved, [home, away]) == pytest.approx(0, abs=1e-9)
    assert what_if.points[home] == baseline.points[home] + 3


def test_outlook_agrees_with_what_ifs_and_with_the_table():
    season = season_of(*LEVEL_AT_THE_TOP, tie_breaks=())
    model, (title,) = certain_model(season), season.targets
    futures = outlooks(season, model, ["A"], 100_000)["A"]
    matches = futures.key_matches(title)
    assert sorted(matches.home) == ["A", "B"]
    drawn = project(season, model, 100_000, set_scores={1: (0, 0)}).chance(title)[0]
    assert matches.if_draw[1] == pytest.approx(drawn, abs=0.02)
    by_points = futures.by_points()["Title"]
    assert by_points.index.tolist() == [4, 5, 7] and by_points.is_monotonic_increasing


def test_a_match_that_cannot_matter_is_not_listed():
    season = season_of(("A", "B", 1, 0), ("A", "C", 1, 0), ("B", "C"))
    assert outlooks(season, certain_model(season), ["A"], 2000)["A"].key_matches(*season.targets).empty


@pytest.mark.parametrize(
    ("size", "expected"), [(2, [1, 1]), (4, [1, 1, 1, 1]), (6, [2, 2, 1, 1, 1, 1]), (3, [2, 1, 1])]
)
def test_play_offs_between_equals_favour_only_those_with_byes(size, expected):
    rows = [(one, other, 1, 0) for one, other in combinations("ABCDEF", 2)]
    rules = templates.league_with_play_offs(Rules(), last=size, meetings=1)
    season = Season.of(snapshot(typed(*rows)), rules)
    equals = replace(certain_model(season, spread=0), home_advantage=0)
    assert project(season, equals, 40_000).champion[:size] == pytest.approx(
        np.divide(expected, sum(expected)), abs=0.01
    )


def test_memory_does_not_grow_with_the_number_of_seasons():
    season, peaks = Season.of(stopped_league(100, teams=20)), []
    for simulations in (4_000, 40_000):
        tracemalloc.start()
        project(season, certain_model(season), simulations)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.2 * peaks[0]


@pytest.mark.parametrize("simulations", [0, 10**9])
def test_an_absurd_number_of_simulations_is_refused(simulations):
    season = season_of(*LEVEL_AT_THE_TOP)
    with pytest.raises(TouchlineError, match="number of simulations"):
        next(simulate(season, certain_model(season), simulations, 0))


def test_a_static_model_joins_the_race_after_the_first_goal():
    stopped = stopped_league(9)
    weeks = race(project(Season.of(stopped), fit(stopped.known, "poisson"), 100), "poisson")
    assert weeks.results.unique().tolist() == [3, 6, 9]


@pytest.mark.parametrize("dated", [True, False])
def test_the_race_never_sees_a_later_week(dated):
    def weeks(frame):
        stopped = snapshot(Matches.from_frame(frame if dated else frame.drop(columns="date")))
        return race(project(Season.of(stopped), fit(stopped.known), 100))

    frame = simulated(4)
    real, changed = weeks(frame), weeks(frame.assign(home_goals=frame.home_goals + 5 * (frame.index >= 8)))
    assert real.results.unique().tolist() == [0, 2, 4, 6, 8, 10, 12]
    assert real[real.results <= 8].equals(changed[changed.results <= 8]) and not real.equals(changed)
    assert real.groupby(["results", "zone"]).chance.sum().to_numpy() == pytest.approx(1)


@pytest.mark.parametrize("scores", [{2: (1, 0)}, {0: (-1, 0)}])
def test_an_impossible_what_if_is_refused(scores):
    season = season_of(*LEVEL_AT_THE_TOP)
    with pytest.raises(TouchlineError, match="cannot be set"):
        project(season, certain_model(season), set_scores=scores)
