"""Overtime, double forfeits, withdrawn teams and an order set by hand."""

import numpy as np
import pandas as pd
import pytest

from core import read, snapshot
from core.season import Award, Deduction, Rules, Season, Withdrawal, from_settings, project, templates, to_settings
from core.season.rules.value import Host

from .common import certain_model, places, season_of

THREE = [("A", "B", 1, 0), ("C", "A", 2, 0), ("B", "C")]


def figures(season, column):
    return season.standings[column].tolist()


def test_overtime_and_shoot_outs_have_their_own_points():
    sheet = pd.DataFrame(
        {"home": ["A", "B", "C"], "away": ["B", "C", "A"], "score": ["3-2 OT", "1-1 (3-4 pens)", "0-2"]}
    )
    season = Season.of(snapshot(read(sheet)), Rules(overtime_win=2, overtime_loss=1, meetings=2))
    assert figures(season, "points") == [5, 2, 2] and figures(season, "drawn") == [0, 0, 0]
    projection = project(season, certain_model(season), 500)
    assert projection.expected_points.sum() == pytest.approx(6 * 3)


def test_a_double_forfeit_is_a_defeat_for_both():
    season = season_of(*THREE, meetings=1, awards=(Award("B", "C", 0, 0, double_forfeit=True),))
    assert figures(season, "points") == [3, 0, 3] and figures(season, "lost") == [1, 2, 1] and season.finished


@pytest.mark.parametrize(
    ("withdrawal", "points"),
    [
        (Withdrawal("C"), [3, 0]),
        (Withdrawal("C", results_stand=True), [3, 0, 3]),
        (Withdrawal("C", results_stand=True, goals=3), [3, 3, 3]),
    ],
)
def test_a_withdrawn_team_has_no_fixture_left(withdrawal, points):
    season = season_of(*THREE, meetings=1, withdrawals=(withdrawal,))
    assert figures(season, "points") == points and season.finished


def test_the_order_by_hand_parts_only_teams_that_stay_level():
    rows = [("A", "B", 1, 1), ("A", "C", 2, 0), ("B", "C", 2, 0)]
    season = season_of(*rows, meetings=1, order=("C", "B", "A"))
    assert places(season.table()) == {"B": 1, "A": 2, "C": 3}
    assert np.array_equal(project(season, certain_model(season), 10).champion, [0, 1, 0])


def test_every_ruling_is_saved():
    rules = Rules(
        order=("A", "B"),
        hosts=(Host("A", ("A",)),),
        deductions=(Deduction("A", 3, season="A"),),
        awards=(Award("B", "A", 0, 0, double_forfeit=True),),
        withdrawals=(Withdrawal("A", results_stand=True),),
    )
    rules = templates.groups_and_knockout(rules, third_place=True)
    assert from_settings(to_settings(rules)) == rules
