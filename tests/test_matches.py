from datetime import date

import numpy as np
import pandas as pd
import pytest

from core import Matches, TouchlineError, snapshot
from core.report.tables.export import spreadsheet_csv
from core.snapshot import before, usual_competition

from .leagues import simulated, typed


def test_the_bundled_seasons_are_complete_with_one_spelling_a_club(premier_league):
    assert len(premier_league.seasons) == 12 and len(premier_league.teams) == 35
    for season in range(12):
        sides = premier_league.sides[:, premier_league.season == season]
        assert len(np.unique(sides)) == 20 and np.unique(sides, axis=1).shape == (2, 380)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (("A", "A", 1, 0), "plays itself"),
        (("A", "B", 1.5, 0), "whole numbers"),
        (("A", "B", -1, 0), "whole numbers"),
        (("A", "B", 1, None), "only one side"),
        (("A", None, 1, 0), "no name"),
    ],
)
def test_an_impossible_match_is_refused(row, cause):
    with pytest.raises(TouchlineError, match=f"Match 2: .*{cause}"):
        typed(("A", "B", 1, 0), row)


def test_the_order_is_by_date_and_home_team_whatever_the_rows():
    frame = simulated()
    shuffled = Matches.from_frame(frame.sample(frac=1, random_state=1)).to_frame()
    assert list(shuffled.home) == list(frame.sort_values(["date", "home"]).home)


def test_a_cut_off_hides_later_results_and_drops_later_seasons(premier_league):
    stopped = snapshot(premier_league, until="2020-03-13")
    assert (stopped.label, stopped.until) == ("2019/20", date(2020, 3, 13))
    assert (stopped.league.played.sum(), stopped.actual.played.sum(), len(stopped.known)) == (288, 380, 6 * 380)


def test_the_cut_off_day_is_included(premier_league):
    assert [snapshot(premier_league, until=f"2020-03-0{day}").league.played.sum() for day in (8, 9)] == [287, 288]


def test_first_counts_by_date_and_then_home_team(premier_league):
    last = snapshot(premier_league, season="2014-15", first=340).league.results.to_frame().iloc[-1]
    assert (last.home, last.away) == ("Aston Villa", "Everton")


def test_first_counts_rows_where_there_are_no_dates():
    stopped = snapshot(typed(("C", "A", 1, 0), ("B", "C"), ("B", "A", 2, 0), ("A", "B", 3, 0)), first=2)
    assert stopped.league.played.tolist() == [True, False, True, False]


def test_an_undated_result_is_not_known_before_its_season_ends():
    frame = simulated(4)
    frame.loc[0, "date"] = pd.NaT
    assert snapshot(Matches.from_frame(frame), until="2024-08-10").league.played.sum() == 1


def test_hiding_takes_all_that_follows_kick_off_and_leaves_the_odds():
    frame = simulated(4).assign(home_shots=9, away_xg=1.0, odds_home=2.0, attendance=50)
    later = before(Matches.from_frame(frame), 4)[4:]
    assert np.isnan([*later.goals, *later.shots, *later.xg, later.attendance]).all() and (later.odds[0] == 2).all()


def test_only_a_table_needs_one_competition():
    second = simulated(4).replace("^T", "U", regex=True).assign(competition="South")
    matches = Matches.from_frame(pd.concat([simulated(6).assign(competition="North"), second]))
    assert len(snapshot(matches).known) == 42 and usual_competition(matches) == "North"
    assert len(snapshot(matches, competition="south").league) == 12
    with pytest.raises(TouchlineError, match="North, South"):
        _ = snapshot(matches).league


def test_a_download_runs_no_formula_and_keeps_its_numbers_and_scores():
    table = pd.DataFrame({"=team": ["=1+1", "@x", " +1", "Köln"], "gap": [-1, 2, 3, 4], "score": "2-1"})
    lines = spreadsheet_csv(table).decode("utf-8-sig").splitlines()
    assert lines == ["'=team,gap,score", "'=1+1,-1,2–1", "'@x,2,2–1", "' +1,3,2–1", "Köln,4,2–1"]


def cup_final():
    score = {"home_goals": 2, "away_goals": 2, "home_goals_aet": 3, "away_goals_aet": 3}
    decided = {"extra_time": True, "shoot_out": 0}
    return Matches.from_frame(
        pd.DataFrame([{"home": "A", "away": "B", "stage": "Final", "venue": "Lusail"} | score | decided])
    )


def test_extra_time_is_kept_beside_the_score_after_90_minutes():
    final = Matches.from_frame(cup_final().to_frame())
    assert (final.goals[:, 0].tolist(), final.final_goals[:, 0].tolist()) == ([2, 2], [3, 3])
    assert (final.stages, final.shoot_out[0], cup_final().places) == (("Final",), 0, ("Lusail",))


def test_hiding_a_tie_hides_how_it_was_decided():
    hidden = cup_final().hide(np.array([True]))
    assert list(hidden.to_frame().dropna(axis=1)) == ["home", "away", "stage", "knockout"]


def test_undated_weeks_are_rounds_of_each_seasons_own_teams():
    frame = pd.DataFrame({"home": list("ACABAAB"), "away": list("BDCDDBA"), "season": ["1"] * 5 + ["2"] * 2})
    rounds = np.unique(Matches.from_frame(frame).week, return_inverse=True)[1]
    assert rounds.tolist() == [0, 0, 1, 1, 2, 3, 4]
