from itertools import product

import numpy as np
import pytest

from core import snapshot
from core.season import Deduction, Rules, Season, project, prove_bounds
from core.season.answers.clinching import quick_bounds

from .common import certain_model, season_of, split_after, stopped_league


def brute_force(season):
    rules = season.rules
    results = np.array(list(product(range(3), repeat=len(season.remaining))))
    gains = np.array([rules.win, rules.draw, rules.loss])
    home, away = np.eye(len(season.teams))[season.fixtures]
    points = season.standings.points.to_numpy() + gains[results] @ home + gains[2 - results] @ away
    mine, theirs = points[:, :, None], points[:, None]
    return ((theirs > mine).sum(2).min(0) + 1).tolist(), (theirs >= mine).sum(2).max(0).tolist()


def test_proofs_match_brute_force():
    tightened = 0
    for seed in range(40):
        teams, legs = [(6, 2), (4, 4), (7, 1), (5, 3)][seed % 4]
        points = [{}, {}, {"win": 2}, {"loss": 1, "draw": 2}, {"draw": 0}][seed % 5]
        rules = Rules(**points, meetings=legs, deductions=(Deduction("T01", seed % 3),))
        season = Season.of(stopped_league(legs * teams * (teams - 1) // 2 - 8, teams, legs, seed), rules)
        proved, quick = prove_bounds(season, time_limit=600), quick_bounds(season)
        assert proved.exact and (proved.best.tolist(), proved.worst.tolist()) == brute_force(season)
        assert (quick.best <= proved.best).all() and (quick.worst >= proved.worst).all()
        tightened += (quick.best != proved.best).any() or (quick.worst != proved.worst).any()
    assert tightened > 10


def test_rivals_who_must_meet_rule_out_a_title_that_points_alone_allow():
    rows = [("B", "A", 1, 0), ("C", "A", 1, 0), ("A", "D"), ("B", "C"), ("D", "B", 1, 0), ("D", "C", 1, 0)]
    season = season_of(*rows, deductions=(Deduction("D", 6),))
    assert (quick_bounds(season).best[0], prove_bounds(season).best[0]) == (1, 2)


def test_out_of_time_the_bounds_are_looser_and_still_true(premier_league):
    season = Season.of(snapshot(premier_league, until="2020-03-13"))
    hurried, proved = prove_bounds(season, time_limit=0), prove_bounds(season, time_limit=600)
    assert not hurried.exact and proved.exact
    assert (hurried.best <= proved.best).all() and (hurried.worst >= proved.worst).all()
    liverpool = season.team("Liverpool")
    assert proved.best[liverpool] == 1 < proved.worst[liverpool] <= 4


@pytest.mark.parametrize("first", [8, 13, 15])
def test_no_simulated_season_breaks_the_bounds_around_a_split(first):
    season = Season.of(stopped_league(first, legs=1), Rules(meetings=1, stages=split_after(3)))
    bounds, reached = prove_bounds(season), project(season, certain_model(season), 5000).positions > 0
    place = np.arange(1, 7)
    assert not (reached & ((place < bounds.best[:, None]) | (place > bounds.worst[:, None]))).any()
    assert first < 15 or ((bounds.worst <= 3) | (bounds.best > 3)).all()
