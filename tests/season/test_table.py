from datetime import date

import numpy as np
import pandas as pd
import pytest

from core import Matches, TouchlineError, read, snapshot
from core.season import Award, Deduction, Rules, Season, rules_for
from core.season.answers.fixtures import fixtures_left
from core.season.engine.ranking import Scores
from core.season.infer.schedule import hosted
from core.season.rules.stages import TIE_BREAKS

from ..leagues import simulated, typed
from .common import places, results_of, season_of, shares, split_after, stopped_league, tiers

BY_RESULTS = [name for name in TIE_BREAKS if name not in ("head_to_head_again", "rounding", "earlier_place", "by_hand")]
SPAIN = ("head_to_head_points", "head_to_head_goal_difference", "goal_difference")


def test_the_official_tables_of_england_and_spain(shared):
    files = {"england": "premier-league-1993-2024.csv", "spain": "leagues/spain.csv"}
    matches = {league: read(shared / "data" / name) for league, name in files.items()}
    official = pd.read_csv(shared / "data/official-tables.csv").groupby(["league", "season"])
    assert len(official) == 40
    for (league, label), expected in official:
        stopped = snapshot(matches[league], season=label)
        assert rules_for(stopped) == rules_for(stopped, league)
        columns = ["position", "team", "points"]
        assert Season.of(stopped).table()[columns].to_numpy().tolist() == expected[columns].to_numpy().tolist()


@pytest.mark.parametrize("seed", range(12))
def test_ranking_agrees_with_a_plain_sort_under_any_tie_breaks(seed):
    rng = np.random.default_rng(seed)
    rules = Rules(win=2 + seed % 2, loss=seed % 3 // 2, tie_breaks=tuple(rng.permutation(BY_RESULTS)[: seed % 7]))
    season = Season.of(stopped_league(6, teams=5, legs=1 + seed % 3, seed=seed, level=-1), rules)
    home, away = rng.poisson(0.4, (2, 150, len(season.remaining))).astype(np.int16)
    ranks = season.league.play(Scores(home, away), [], rng).ranks
    found = np.array([ranks.share_in(range(place, place + 1)) for place in range(5)]).T
    for index in range(150):
        results = results_of(season) + np.vstack([season.fixtures, home[index], away[index]]).T.tolist()
        assert found[index] == pytest.approx(shares(tiers(list(range(5)), results, rules)))


def test_head_to_head_can_wait_for_the_return_match():
    rows = [("A", "B", 1, 0), ("B", "C", 5, 0)]
    assert places(season_of(*rows, tie_breaks=SPAIN).table()) == {"A": 1, "B": 2, "C": 3}
    assert places(season_of(*rows, tie_breaks=SPAIN, head_to_head_waits=True).table()) == {"B": 1, "A": 2, "C": 3}
    both_played = season_of(*rows, ("B", "A", 0, 0), tie_breaks=SPAIN, head_to_head_waits=True)
    assert places(both_played.table())["A"] == 1


def test_a_tie_that_nothing_breaks_is_shared():
    table = season_of(("A", "B", 1, 1), ("A", "C", 2, 0), ("B", "C", 2, 0)).table()
    assert places(table) == {"A": 1, "B": 1, "C": 3}


@pytest.mark.parametrize(
    ("until", "everton", "forest"),
    [("2023-11-16", 0, 0), ("2023-11-17", 10, 0), ("2024-03-01", 6, 0), ("2024-03-20", 6, 4), (None, 8, 4)],
)
def test_the_sample_gets_its_deductions_as_they_were_made(premier_league, until, everton, forest):
    table = Season.of(snapshot(premier_league, season="2023/24", until=until)).table().set_index("team")
    assert table.deducted[["Everton", "Nottingham Forest"]].tolist() == [everton, forest]
    assert table.deducted.sum() == everton + forest


def test_a_cut_off_by_count_hides_later_deductions(premier_league):
    assert not Season.of(snapshot(premier_league, season="2023/24", first=100)).league.adjustment.any()


def test_a_deduction_for_an_unknown_team_is_refused():
    with pytest.raises(TouchlineError, match='no team in this season called "Z"'):
        season_of(("A", "B", 1, 0), deductions=(Deduction("Z", 3),))


@pytest.mark.parametrize(
    ("rows", "meetings", "played", "points"),
    [
        ([("A", "B"), ("B", "A", 1, 0)], 2, 2, 3),  # a listed walkover
        ([("B", "A", 1, 0)], 2, 2, 3),  # one that the sheet left out
        ([("A", "B", 0, 1), ("B", "A", 1, 0)], 2, 2, 3),  # a result overturned
        ([("A", "B", 1, 1), ("B", "A", 1, 0)], 4, 3, 4),  # the second match at this ground
    ],
)
def test_an_award_takes_the_place_of_a_match(rows, meetings, played, points):
    season = season_of(*rows, meetings=meetings, awards=(Award("A", "B", 3, 0),))
    assert season.standings.loc[0, ["played", "points"]].tolist() == [played, points]
    assert len(season.matches) == meetings


def test_an_award_after_the_cut_off_is_not_yet_known():
    frame = simulated(4)
    last = frame.iloc[-1]
    rules = Rules(awards=(Award(last.home, last.away, 9, 0, date=date(2024, 9, 14)),))
    matches = Matches.from_frame(frame)
    assert not Season.of(snapshot(matches, first=4), rules).matches.awarded.any()
    assert Season.of(snapshot(matches), rules).matches.awarded.sum() == 1


@pytest.mark.parametrize("teams", [6, 9])
@pytest.mark.parametrize("legs", [2, 3, 4])
def test_the_rest_of_a_round_robin_is_inferred_with_even_venues(teams, legs):
    frame = simulated(teams, legs)
    season = Season.of(snapshot(Matches.from_frame(frame[:-5])))
    home = hosted(season.league.sides, teams)
    assert (home + home.T == legs * (1 - np.eye(teams))).all()
    assert season.inferred.sum() == 5 and "inferred" in season.notices[0]
    assert (home[tuple(season.fixtures)] <= home.T[tuple(season.fixtures)] + 1).all()


def test_a_list_of_the_next_round_is_topped_up():
    frame = simulated(10)[:35]
    frame.loc[30:, ["home_goals", "away_goals"]] = np.nan
    stopped = snapshot(Matches.from_frame(frame))
    assert len(Season.of(stopped).remaining) == 60
    left = fixtures_left(stopped, Season.of(stopped))
    assert left.inferred.tolist() == [False] * 5 + [True] * 55


@pytest.mark.parametrize(("legs", "rows"), [(1, 45), (2, 60)])
def test_a_whole_fixture_list_is_taken_as_it_is(legs, rows):
    frame = simulated(10, legs)[:rows]
    frame.loc[10:, ["home_goals", "away_goals"]] = np.nan
    season = Season.of(snapshot(Matches.from_frame(frame)))
    assert (len(season.remaining), season.inferred.sum()) == (rows - 10, 0)


def test_half_a_season_is_not_a_finished_one_unless_history_or_the_user_says_so():
    half = simulated(8, 1)
    stopped = snapshot(Matches.from_frame(half))
    assert len(Season.of(stopped).remaining) == 28
    assert Season.of(stopped, Rules(meetings=1)).finished
    last_year = half.assign(date=half.date - pd.Timedelta(days=365), season="2023")
    assert Season.of(snapshot(Matches.from_frame(pd.concat([last_year, half.assign(season="2024")])))).finished


def test_conferences_are_not_made_into_a_round_robin():
    east, west = simulated(6), simulated(6).replace("^T", "W", regex=True)
    season = Season.of(snapshot(Matches.from_frame(pd.concat([east, west]))))
    assert season.finished and season.table().group.value_counts().tolist() == [6, 6]


def test_no_team_leaves_its_half_after_the_split():
    first_phase = [
        ("A", "B", 1, 0),
        ("A", "C", 1, 0),
        ("A", "D", 1, 0),
        ("B", "C", 0, 0),
        ("B", "D", 2, 0),
        ("C", "D", 1, 0),
    ]
    split = season_of(*first_phase, meetings=1, stages=split_after(2))
    assert sorted(split.remaining.names(split.remaining.sides.T).tolist()) == [["B", "A"], ["D", "C"]]
    table = season_of(*first_phase, ("B", "A", 0, 1), ("D", "C", 0, 1), meetings=1, stages=split_after(2)).table()
    assert table[["team", "points"]].to_numpy().tolist() == [["A", 12], ["B", 4], ["C", 7], ["D", 0]]


def test_fixtures_after_the_split_do_not_give_the_halves_away():
    rows = [("A", "B", 1, 0), ("C", "D", 1, 0), ("A", "C"), ("A", "D"), ("B", "C"), ("B", "D"), ("B", "A"), ("D", "C")]
    season = season_of(*rows, meetings=1, stages=split_after(2))
    assert season.stages[1].group is None and len(season.remaining) == 4


def test_hundreds_of_teams_are_refused_but_still_have_coming_fixtures():
    stopped = snapshot(typed(*[(f"H{n}", f"A{n}", 1, 0) for n in range(150)]))
    with pytest.raises(TouchlineError, match="at most 100 teams"):
        Season.of(stopped)
    assert len(fixtures_left(stopped, None).matches) == 0


def test_a_borrowed_preset_brings_its_tie_breaks_and_not_its_schedule():
    stopped = stopped_league(5, legs=1)
    rules = rules_for(stopped, "scotland")
    assert (rules.meetings, len(rules.stages)) == (None, 1)
    assert rules_for(stopped, "Spain").tie_breaks[0] == "head_to_head_points"


def test_a_past_fixture_is_overdue_until_it_is_awarded():
    frame = simulated(4)[:8]
    frame.loc[2, ["home_goals", "away_goals"]] = np.nan
    stopped = snapshot(Matches.from_frame(frame))
    assert len(Season.of(stopped).overdue) == 1
    assert len(Season.of(stopped, Rules(awards=(Award(frame.home[2], frame.away[2], 3, 0),))).overdue) == 0
