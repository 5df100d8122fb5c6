"""Seasons, competitions, several files, and the slips that would bend a forecast."""

import numpy as np
import pandas as pd
import pytest

from core import read, snapshot
from core.league.value import PREMIER_LEAGUE
from core.reading import File
from core.reading.merge.teams import near_names

from .files import NAMES, csv, lines, noticed, rounds, season, unplayed

TEAMS = ["home", "away"]


def sizes(matches):
    return dict(zip(matches.seasons, np.bincount(matches.season).tolist(), strict=True))


def paused(frame, after, days):
    return frame.assign(date=frame["date"] + pd.to_timedelta((rounds(frame) > after) * days, "D"))


def test_the_calendar_finds_twelve_real_seasons_with_the_pauses_of_2020_and_2022(premier_league):
    assert sizes(read(pd.read_csv(PREMIER_LEAGUE).drop(columns="season"))) == sizes(premier_league)


@pytest.mark.parametrize(
    ("starts", "pause", "labels"),
    [
        (["2022-03-05", "2023-03-04"], 0, ["2022", "2023"]),
        (["2022-03-05", "2023-03-04"], 50, ["2022", "2023"]),
        (["2022-09-03", "2023-09-02"], 0, ["2022/23", "2023/24"]),
        (["2022-07-30", "2023-07-29"], 100, ["2022/23", "2023/24"]),  # a winter break longer than the summer's
        (["2019-11-09", "2020-11-07"], 95, ["2019/20", "2020/21"]),
    ],
)
def test_seasons_of_a_league_whose_teams_never_change(starts, pause, labels):
    frames = [paused(season(start, NAMES[:8], legs=4), 18, pause) for start in starts]
    assert sizes(read(pd.concat(frames))) == dict.fromkeys(labels, 112)


def test_summer_and_winter_leagues_in_one_file_keep_their_own_calendars():
    north, south = (
        season("2023-04-01", NAMES[:5], 6, league="North"),
        season("2023-09-02", NAMES[5:], 6, league="South"),
    )
    matches = read(pd.concat([north, south]))
    assert [snapshot(matches, competition=name).label for name in ("North", "South")] == ["2023", "2023/24"]


@pytest.mark.parametrize("label", ["2024-25", "2024/2025", "24/25", "2024–25", "2024", "2025", "2425"])
def test_season_labels(label):
    assert read(season("2024-11-02", legs=4, season=label)).seasons == ("2024/25",)


def test_cups_and_play_offs_stay_out_of_the_table_but_a_split_does_not():
    league = season(legs=3, competition="Premiership")
    league["round"] = [f"{'Championship, ' * (n > 10)}Matchday {n}" for n in rounds(league)]
    ties = season("2025-05-03", seed=1)[:3].assign(
        competition=["Premiership", "Premiership", "Scottish Cup"], round=["Play-offs, Semifinals", "Final", "Round 4"]
    )
    stopped = snapshot(read(pd.concat([league, ties])))
    assert (len(stopped.current), len(stopped.league)) == (48, 45)


def test_play_offs_that_no_column_marks():
    league = season(teams=NAMES)
    ties = league[[{home, away} == {"Rovers", "Town"} for home, away in league[TEAMS].to_numpy()]]
    ties = ties.assign(date=pd.to_datetime(["2025-01-04", "2025-01-11"]))
    assert read(pd.concat([league, ties])).knockout.sum() == 2
    for extra in (2, 5, 8):  # a third round of meetings has begun
        assert not read(season(teams=NAMES, legs=3)[: 90 + extra]).knockout.any()


def test_two_legged_ties_whose_legs_are_numbered_as_rounds():
    league = season(teams=NAMES, legs=1).assign(round=rounds)
    semis = pd.DataFrame({"home": NAMES[:2] + NAMES[2:4], "away": NAMES[2:4] + NAMES[:2], "round": [1, 1, 2, 2]})
    semis = semis.assign(date=pd.date_range("2024-11-02", periods=4, freq="3D"), home_goals=1, away_goals=0)
    assert read(pd.concat([league, semis])).knockout.sum() == 4
    for played in (2, 7, 12, 15):  # the top six play on as a league
        top = season("2024-11-02", NAMES[:6], legs=1).assign(round=rounds)[:played]
        assert not read(pd.concat([league, top])).knockout.any()


def test_age_groups_are_competitions():
    frames = [season(categoria="Open"), season("2024-08-18", seed=1, categoria="Under 12")]
    assert read(pd.concat(frames)).competitions == ("Open", "Under 12")


def test_a_year_column_does_not_cut_a_winter_season_in_two():
    frame = season("2024-11-02", legs=4)
    assert read(frame.assign(year=frame["date"].dt.year)).seasons == ("2024/25",)


def test_a_tournament_on_its_own_has_a_table_of_its_groups():
    frame = season(legs=1, competition="World Cup")
    assert len(snapshot(read(frame.assign(stage=["Group A"] * 14 + ["Final"]))).league) == 14


def test_leagues_of_one_name_in_two_countries_stay_apart():
    frames = [season(teams=NAMES[:5], country="Malta"), season(teams=NAMES[5:], country="Wales")]
    assert read(pd.concat(frames).assign(league="Premier")).competitions == ("Malta Premier", "Wales Premier")


@pytest.mark.parametrize("legs", [2, 4])
@pytest.mark.parametrize("kind", ["dated", "undated", "whole season", "whole season undated", "old dates"])
def test_a_fixture_list_joins_the_running_season(kind, legs):
    last, running = season("2023-08-19", legs=legs, Div="E0"), season(legs=legs, seed=1, Div="E0")
    played = len(running) * 3 // 5
    fixtures = running[0 if kind.startswith(("whole", "old")) else played :][
        TEAMS if "undated" in kind else ["date", *TEAMS]
    ]
    if kind == "old dates":
        fixtures["date"] -= pd.Timedelta(days=1)
    matches = read(csv(fixtures), csv(running[:played]), csv(last))
    assert sizes(matches) == {"2023/24": len(last), "2024/25": len(last)} and matches.competitions == ("E0",)
    left = matches.fixtures.to_frame()[TEAMS]
    assert sorted(left.to_numpy().tolist()) == sorted(running[played:][TEAMS].to_numpy().tolist())


def test_an_undated_list_with_a_promoted_team_opens_the_next_season():
    matches = read(csv(season()), csv(season(teams=NAMES[1:7])[TEAMS]))
    assert sizes(matches) == {"2024/25": 30, "2025/26": 30} and noticed(matches, "2025/26")


def test_undated_seasons_take_the_names_of_their_files():
    files = [File(f"league {name}.csv", csv(season().drop(columns="date"))) for name in ("2024-25", "2023-24")]
    assert sizes(read(*files)) == {"2023/24": 30, "2024/25": 30}


def test_overlapping_files_count_a_match_once_and_pool_its_evidence():
    frame = season(league="E0")
    other = frame[10:].assign(league="Premier League", home=frame["home"] + " FC", attendance=500)
    matches = read(csv(frame[:20]), csv(other))
    assert (len(matches), len(matches.teams), len(matches.competitions)) == (30, 6, 1)
    assert np.nansum(matches.attendance) == 20 * 500


def test_two_sources_that_spell_the_teams_differently_are_one_history_once_merged():
    frame = season()
    longer = {name: f"{name} FC" for name in NAMES[:3]} | {name: f"{name} United" for name in NAMES[3:6]}
    files = csv(frame[:20]), csv(frame[["date", *TEAMS]].replace(longer))
    offers = near_names(read(*files))
    assert offers == [(name, longer[name]) for name in sorted(NAMES[3:6])]
    matches = read(*files, merge=dict(offers))
    assert (len(matches), matches.played.sum(), len(matches.teams)) == (30, 20, 6)


def test_an_undated_copy_of_the_results_adds_only_what_is_new():
    frame = season()
    matches = read(csv(frame[:20]), csv(frame[:24].drop(columns="date")))
    assert sizes(matches) == {"2024/25": 24}


def test_sources_in_two_time_zones_count_a_match_once():
    frame = season()
    assert lines(frame, frame.assign(date=frame["date"] + pd.Timedelta(days=1))) == lines(frame)


def test_files_that_share_no_team_are_separate_leagues():
    north, south = (
        File(name, csv(season(teams=teams))) for name, teams in (("n.csv", NAMES[:5]), ("s.csv", NAMES[5:]))
    )
    assert read(north, south, File("old.csv", csv(season("2023-08-19", NAMES[:5])))).competitions == ("n", "s")


def test_a_duplicate_counts_once_and_a_double_header_twice():
    text = "Date,Time,Home,Away,Score\n" + "".join(
        f"2024-08-17,{row}\n" for row in ("14:00,Town,Rovers,1-0", "14:00,Town,Rovers,1-0", "18:00,Town,Rovers,1-0")
    )
    matches = read(text)
    assert len(matches) == 2 and noticed(matches, "Line 3:", "duplicate") and noticed(matches, "Lines 2, 4:", "twice")


def test_identical_undated_rows_are_separate_meetings():
    assert len(read("Home,Away,Score\nTown,Rovers,1-0\nTown,Rovers,1-0\n")) == 2


def test_a_postponed_row_gives_way_to_the_rearranged_match():
    frame = season().astype({"home_goals": object, "away_goals": object})
    called_off = frame[20:21].assign(date=pd.Timestamp("2024-08-20"), home_goals="P", away_goals="P")
    assert lines(csv(pd.concat([called_off, frame]))) == lines(frame)


def test_a_run_of_goalless_draws_at_the_end_is_still_to_play():
    frame = unplayed(season(seed=3), 18)
    assert lines(frame.fillna({"home_goals": 0, "away_goals": 0})) == lines(frame)


@pytest.mark.parametrize(
    ("rows", "years"), [(slice(75, 90), -1), (slice(40, 41), -1), (slice(3, 5), 1), (slice(50, 51), 10)]
)
def test_dates_years_away_from_their_round_are_corrected(rows, years):
    frame = paused(season("2019-11-09", NAMES), 14, 95).assign(round=rounds)
    wrong = frame.copy()
    wrong.loc[wrong.index[rows], "date"] += pd.DateOffset(years=years)
    assert lines(wrong) == lines(frame) and noticed(read(wrong), "corrected")


def test_a_season_whose_second_half_keeps_the_old_year_is_corrected():
    frame = season("2025-09-06", NAMES, legs=4).assign(round=rounds, season="2025/26")
    wrong = frame.assign(date=[day.replace(year=2025) for day in frame["date"]])
    assert lines(wrong) == lines(frame) and noticed(read(wrong), "corrected")
    frame.loc[0, "date"] = frame["date"].max()
    assert not noticed(read(frame), "corrected") and not noticed(read(frame[::-1]), "corrected")


def test_a_slip_of_the_year_is_caught_without_rounds():
    frame = season("2024-11-02", NAMES)
    wrong = frame.copy()
    wrong.loc[50, "date"] -= pd.DateOffset(years=1)
    assert lines(wrong) == lines(frame)


def test_long_postponements_and_neighbouring_seasons_are_left_alone():
    frame = season("2023-08-05", NAMES, legs=4).assign(round=rounds)
    frame.loc[0, "date"] = frame["date"].max() + pd.Timedelta(days=3)
    following = season("2024-08-03", NAMES, legs=4).assign(round=rounds)
    for rows in (frame, pd.concat([frame, following[:1]]), pd.concat([frame[-10:], following[:100]])):
        assert not noticed(read(rows), "corrected")


def test_the_ends_of_two_seasons_in_one_calendar_year_are_left_alone():
    frame = season("2025-11-01", NAMES).assign(round=rounds)
    assert not noticed(read(frame.assign(date=[day.replace(year=2025) for day in frame["date"]])), "corrected")


def test_play_offs_move_with_the_last_rounds_that_were_a_year_early():
    league = season("2019-11-10", NAMES, season="2019/20").assign(round=lambda frame: rounds(frame).astype(str))
    final = league[:1].assign(date=league["date"].max() + pd.Timedelta(days=7), round="Final")
    frame = pd.concat([league, final], ignore_index=True)
    wrong = frame.assign(date=frame["date"].mask(frame.index >= 80, frame["date"] - pd.DateOffset(years=1)))
    assert lines(wrong) == lines(frame)
