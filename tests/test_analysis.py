"""An analysis computes each answer once, and never hands out one for other inputs."""

from dataclasses import replace

import pandas as pd
import pytest

from core import Analysis, Answers, CutOff, League, Options
from core.analysis.topic import is_ready
from core.reading import File
from core.season import Deduction

from .leagues import simulated


def league_of(frame):
    return League("Test", (File("results.csv", frame.to_csv(index=False).encode()),))


@pytest.fixture
def analysis():
    return Analysis(league_of(simulated(6)), CutOff(first=18), "poisson")


def deducted(analysis):
    return analysis.with_rules(replace(analysis.rules, deductions=(Deduction(analysis.season.names[0], 9),)))


CHANGES = {
    "results": lambda one: replace(one, league=league_of(simulated(6, seed=5))),
    "answers": lambda one: replace(
        one, league=replace(one.league, answers=Answers.of(columns={"home": "away", "away": "home"}))
    ),
    "cut-off": lambda one: one.at(first=12),
    "model": lambda one: one.with_model("elo"),
    "half-life": lambda one: replace(one, options=Options(half_life=10)),
    "seed": lambda one: replace(one, options=Options(seed=1)),
    "rules": deducted,
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_shared_cache_gives_what_a_fresh_one_does(analysis, change):
    before, changed = analysis.projection().table(), CHANGES[change](analysis)
    fresh = Analysis(changed.league, changed.cut_off, changed.model_name, changed.options)
    pd.testing.assert_frame_equal(changed.projection().table(), fresh.projection().table())
    assert not changed.projection().table().equals(before)


def test_a_change_keeps_what_does_not_depend_on_it(analysis):
    assert CHANGES["seed"](analysis).model is analysis.model is deducted(analysis).model
    assert analysis.with_model("elo").season is analysis.season
    assert replace(analysis, league=league_of(simulated(6))).projection() is analysis.projection()


def test_rules_belong_to_their_season(analysis):
    changed = deducted(analysis)
    assert list(changed.league.rules) == [(None, analysis.snapshot.label)]
    assert changed.with_rules(analysis.rules).league == analysis.league


def test_it_knows_whether_slow_work_is_done(analysis):
    assert not is_ready(analysis.endings.proved_bounds) and not analysis.endings.known_bounds.exact
    assert analysis.endings.proved_bounds() is analysis.endings.known_bounds
