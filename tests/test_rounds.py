"""The last round and the next, with and without round numbers and dates."""

import numpy as np
import pandas as pd
import pytest

from core import Analysis, League, Matches, sample_league
from core.reading import File
from core.season.infer.rounds import INFERRED, POSTPONED, rounds_of

from .leagues import simulated

GOALS = ["home_goals", "away_goals"]
KINDS = pytest.mark.parametrize("dropped", [[], ["round"], ["date"], ["round", "date"]], ids=str)


def season(played=20):
    """Eight teams, and fourteen Saturdays of four matches from 10 August 2024."""
    frame = simulated(8).assign(round=np.arange(56) // 4 + 1)
    frame.loc[played:, GOALS] = np.nan
    return frame


def rounds(frame):
    matches = Matches.from_frame(frame)
    return rounds_of(matches[matches.played], matches.fixtures, np.zeros(len(matches.fixtures), bool))


def sizes(some):
    return [len(one.rows) for one in some]


def analyse(frame):
    return Analysis(League("test", (File("test.csv", frame.to_csv(index=False).encode()),)))


@pytest.mark.parametrize(
    ("dropped", "label"),
    [
        ([], "Round 6: 14 Sep 2024"),
        (["round"], "14 Sep 2024"),
        (["date"], "Round 6"),
        (["round", "date"], "Coming round 1"),
    ],
)
def test_a_plain_season(dropped, label):
    found = rounds(season().drop(columns=dropped))
    assert sizes(found.played) == [4] * 5 and sizes(found.coming) == [4] * 9 and not found.unscheduled
    assert found.last.rows.tolist() == [16, 17, 18, 19] and found.next.label == label


@KINDS
def test_a_round_under_way_is_both_the_last_and_the_next(dropped):
    found = rounds(season(21).drop(columns=dropped))
    assert sizes([found.last, found.next]) == [1, 3] and found.last.name == found.next.name


@KINDS
def test_a_postponed_match_is_not_the_next_round(dropped):
    frame = season()
    frame.loc[5, GOALS] = np.nan
    found = rounds(frame.drop(columns=dropped))
    assert found.next.rows.tolist() == [1, 2, 3, 4] and sizes(found.played) == [4, 3, 4, 4, 4]
    assert [(one.label, one.rows.tolist()) for one in found.unscheduled] == [(POSTPONED, [0])]


@pytest.mark.parametrize("dropped", [[], ["round"]])
def test_a_rearranged_match_joins_the_next_round_and_then_the_last(dropped):
    frame = season().drop(columns=dropped)
    frame.loc[5, "date"] = pd.Timestamp("2024-09-11")  # the Wednesday between rounds 5 and 6
    after = rounds(frame)
    frame.loc[5, GOALS] = np.nan
    before = rounds(frame)
    assert sizes([before.last, before.next, after.last, after.next]) == [4, 5, 5, 4]
    assert before.next.label.endswith("11–14 Sep 2024") and after.last.label.endswith("7–11 Sep 2024")


@KINDS
def test_a_match_brought_forward_postpones_nothing(dropped):
    frame = season()
    frame.loc[50, ["date", *GOALS]] = pd.Timestamp("2024-09-11"), 1, 0
    found = rounds(frame.drop(columns=dropped))
    assert sizes([found.last, found.next]) == [5, 4] and not found.unscheduled


@pytest.mark.parametrize("dropped", [[], ["round"]])
def test_undated_fixtures_after_dated_results(dropped):
    frame = season().drop(columns=dropped)
    frame.loc[20:, "date"] = pd.NaT
    assert sizes(rounds(frame).coming) == [4] * 9
    frame = season().drop(columns=dropped)
    frame.loc[5, ["date", *GOALS]] = pd.NaT, np.nan, np.nan
    assert sizes(rounds(frame).coming) == [4] * 9 and sizes(rounds(frame).unscheduled) == [1]


def test_inferred_fixtures_are_in_no_round():
    found = analyse(season()[:20]).rounds
    assert found.next is None and [(one.label, len(one.rows)) for one in found.unscheduled] == [(INFERRED, 36)]
    assert sizes(analyse(season()[:24]).rounds.coming) == [4]


def test_before_the_season_and_after_it():
    assert rounds(season(0)).last is None and rounds(season(56)).next is None


def test_a_tournament_that_numbers_its_days():
    pairs = ["AB", "CD", "EF", "GH", "AC", "BD", "EG", "FH", "AD", "BC", "EH", "FG", "AF", "EB", "FA", "BE", "AE"]
    frame = pd.DataFrame(map(list, pairs), columns=["home", "away"]).assign(
        date=pd.date_range("2024-06-01", periods=17),
        group=[*"1122" * 3, *[""] * 5],
        round=[*range(1, 13), *[np.nan] * 5],
        stage=[""] * 12 + ["Semi-finals"] * 4 + ["Final"],
        knockout=np.arange(17) >= 12,
    )
    found = rounds(frame).coming
    assert sizes(found) == [4, 4, 4, 2, 2, 1]
    assert [one.name for one in found[2:]] == ["Round 3", "Semi-finals, leg 1", "Semi-finals, leg 2", "Final"]


def test_the_halves_of_a_split_league_share_their_rounds():
    upper = simulated(4).assign(round=np.arange(12) // 2 + 1, stage="Upper")
    lower = upper.assign(home="L" + upper.home, away="L" + upper.away, stage="Lower")
    found = rounds(pd.concat([upper, lower]))
    assert sizes(found.played) == [4] * 6 and found.last.name == "Round 6"


@pytest.mark.parametrize("seed", range(40))
def test_every_match_is_in_one_round_however_untidy_the_season(seed):
    rng = np.random.default_rng(seed)
    frame = season(rng.integers(57))
    frame["date"] += pd.to_timedelta(rng.integers(-30, 30, 56) * (rng.random(56) < 0.2), "D")
    for columns in (["date"], ["round"], GOALS):
        frame.loc[rng.random(56) < rng.choice([0, 0.1, 1]), columns] = None
    found, played = rounds(frame), frame.home_goals.count()
    left = [*found.coming, *found.unscheduled]
    assert [row for one in found.played for row in one.rows] == list(range(played))
    assert sorted(row for one in left for row in one.rows) == list(range(56 - played))
    assert len({one.label for one in left}) == len(left)


def test_the_restart_of_2020_and_the_analysis_before_the_last_round():
    march = Analysis(sample_league()).at(until="2020-03-13")
    assert (march.rounds.last.label, march.rounds.next.label) == ("7–9 Mar 2020", "17–22 Jun 2020")
    earlier = march.tables.before_last_round()
    assert len(earlier.tables.results) == 278 and earlier.rounds.next.label == "7–9 Mar 2020"
