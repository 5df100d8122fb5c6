"""What a user gets without setting anything: the season on show, its schedule, and whose rulings count."""

from dataclasses import replace
from datetime import date, timedelta

import numpy as np
import pandas as pd
import pytest

from core import Matches, fit, read, snapshot
from core.season import Award, Deduction, Rules, Season, Zone, project, rules_for
from core.season.answers.outlook import outlooks
from core.season.answers.race import race

from ..leagues import simulated
from .common import certain_model, season_of, stopped_league

SCORES = ["home_goals", "away_goals"]


def with_blanks(frame, rows):
    frame = frame.copy()
    frame.loc[rows, SCORES] = np.nan
    return frame


def season_from(frame, rules=None, **cut_off):
    return Season.of(snapshot(Matches.from_frame(frame), **cut_off), rules)


@pytest.mark.parametrize("blanks", [[7], [40, 41, 42, 43, 44], [3, 44]])
def test_a_few_blanks_that_complete_a_single_round_robin_raise_a_question(blanks):
    frame = with_blanks(simulated(10, 1), blanks)
    assert "whole season" in season_from(frame).question
    answered = season_from(frame, Rules(meetings=2))
    assert not answered.question and len(answered.remaining) == 45 + len(blanks)


@pytest.mark.parametrize("first", [None, 0, 20, 44])
def test_results_alone_are_half_a_season_at_every_cut_off(first):
    season = season_from(simulated(10, 1), first=first)
    assert (season.meetings, season.question) == (2, "")


def test_last_season_answers_the_question():
    last_year = simulated(10, 2).assign(season="2023")
    last_year["date"] -= pd.Timedelta(days=365)
    season = season_from(pd.concat([last_year, with_blanks(simulated(10, 1), [7]).assign(season="2024")]))
    assert (season.meetings, season.question) == (2, "")


def test_the_season_about_to_be_played_is_opened():
    over, coming = simulated(4).assign(season="2024"), with_blanks(simulated(4), slice(None)).assign(season="2025")
    coming["date"] += pd.Timedelta(days=365)
    matches = Matches.from_frame(pd.concat([over, coming]))
    assert snapshot(matches).label == snapshot(matches, until="2025-08-01").label == "2025"
    assert snapshot(matches, until="2024-09-14").label == snapshot(matches, first=3).label == "2024"
    assert snapshot(Matches.from_frame(pd.concat([with_blanks(over, [10, 11]), coming]))).label == "2024"


@pytest.mark.parametrize("suffix", [" U21", " Women", " Reserves"])
@pytest.mark.parametrize("choice", [None, "england"])
def test_deductions_belong_to_the_league_s_own_clubs(premier_league, suffix, choice):
    frame = snapshot(premier_league, season="2023/24").league.to_frame()
    frame[["home", "away"]] += suffix
    assert rules_for(snapshot(Matches.from_frame(frame)), choice).deductions == ()


def test_a_pub_league_borrows_rules_without_their_deductions_and_is_no_bundesliga():
    frame = simulated(20).replace({"T00": "Waltham Forest", "T01": "Everton"}).assign(season="2023/24")
    assert rules_for(snapshot(Matches.from_frame(frame)), "england").deductions == ()
    assert rules_for(snapshot(Matches.from_frame(simulated(18).assign(competition="D1")))).name == "Standard"


def test_a_division_s_code_counts_among_its_own_clubs(shared):
    frame = snapshot(read(shared / "data/leagues/germany.csv")).league.to_frame().assign(competition="D2")
    assert rules_for(snapshot(Matches.from_frame(frame))).name == "2. Bundesliga"


def test_an_award_without_a_date_counts_at_the_cut_off_but_not_in_earlier_weeks(premier_league):
    stopped = snapshot(premier_league, until="2020-03-13")
    rules = replace(rules_for(stopped), awards=(Award("Manchester City", "Arsenal", 3, 0),))
    season = Season.of(stopped, rules)
    assert season.standings.points[season.team("Manchester City")] == 57 + 3
    assert not Season.of(stopped, rules, replayed=True).matches.awarded.any()


def test_an_award_says_which_result_it_replaces():
    season = season_of(("A", "B", 1, 1), ("B", "A", 1, 0), awards=(Award("A", "B", 3, 0),))
    assert "A 3-0 B replaces the result 1-1" in season.describe_rules()


@pytest.mark.parametrize(("days_ago", "finished"), [(3, False), (3, True), (900, False)])
def test_a_deduction_dated_next_month_is_not_taken_off_yet(days_ago, finished):
    frame = simulated(4)[: 12 if finished else 8].copy()
    latest = date.today() - timedelta(days_ago)
    frame["date"] += pd.Timestamp(latest) - frame.date.max()
    rules = Rules(
        deductions=(Deduction("T00", 3, date=latest + timedelta(30)), Deduction("T01", 1, date=latest + timedelta(2)))
    )
    season = season_from(frame, rules)
    assert season.league.adjustment.tolist() == [0, -1, 0, 0]
    assert "T00 -3 counts from" in season.describe_rules()


def test_a_deduction_after_the_last_match_is_in_the_final_table():
    rules = Rules(deductions=(Deduction("T00", 4, date=date(2024, 11, 1)),))
    assert season_from(simulated(4), rules, until="2024-09-14").league.adjustment[0] == -4
    assert season_from(simulated(4), rules, until="2024-10-01").league.adjustment[0] == 0


def test_a_middle_zone_is_spoken_of_as_that_place_or_beyond():
    zones = (Zone("Play-offs", 2, 3, "play-off"), Zone("Play-out", -2, -2, "relegation play-off"))
    stopped = stopped_league(10)
    season = Season.of(stopped, Rules(zones=zones))
    assert {target.name: target.places for target in season.targets} == {
        "Play-offs or better": range(3),
        "Play-out or worse": range(4, 6),
    }
    by_points = outlooks(season, certain_model(season), ["T02"], 20_000)["T02"].by_points(fewest=300)
    assert by_points["Play-offs or better"].is_monotonic_increasing
    assert by_points["Play-out or worse"].is_monotonic_decreasing
    assert set(race(project(season, fit(stopped.known), 100)).zone) == set(by_points.columns)
