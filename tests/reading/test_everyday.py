"""What people paste, upload and replace from week to week."""

import warnings

import pandas as pd
import pytest

from core import read
from core.reading import File, examine
from core.reading.side import kind_of

from .files import csv, lines, rounds, season, unplayed, workbook
from .test_doubts import answered

RESULTS = ["Ash 2-1 Birch", "Cedar 0-0 Dale", "Ash 3-0 Cedar", "Birch 1-1 Dale"]


@pytest.mark.parametrize("mark", [". ", ") ", ".", ": "])
def test_numbered_lines(mark):
    assert lines("\n".join(f"{number}{mark}{line}" for number, line in enumerate(RESULTS, 1))) == RESULTS


def test_a_number_that_is_part_of_a_name_stays():
    typed = ["1. FC Ash 2-1 Birch", "1. FC Cedar 0-0 Dale", "Dale 1-0 1. FC Ash"]
    assert lines("\n".join(typed)) == typed


@pytest.mark.parametrize("slip", ["Ash 2-1 Birch (Lee 5', og 80')", "Ash 2-1Birch", "Ash2-1 Birch", "Ash2-1Birch"])
def test_scorers_and_lost_spaces(slip):
    assert lines("\n".join([slip, *RESULTS[1:]])) == RESULTS


@pytest.mark.parametrize("stamp", ["[19/09/2026, 16:02:11] Sam: ", "9/19/26, 4:02 PM - Sam Lee: "])
def test_a_chat(stamp):
    said = [*RESULTS, *(f"Thanks, {name}" for name in "ABCDEFGHIJKL")]
    assert lines("\n".join(stamp + line for line in said)) == [f"2026-09-19 {line}" for line in sorted(RESULTS)]


def test_a_workbook_with_a_cover_sheet_holds_results():
    content = workbook(Cover=[["Orchard League"], ["Team", "Player"]], Results=[[line] for line in RESULTS])
    assert kind_of(File("league.xlsx", content)) == "results"


def test_ids_are_not_goals_and_formations_are_not_dates():
    frame = season()[["home", "away"]].assign(team_id1=[1, 2, 3] * 10, team_id2=[3, 1, 2] * 10, shape="4-4-2")
    matches = read(frame)
    assert (len(matches.fixtures), matches.dated) == (30, False)


def test_wide_files_raise_no_warning():
    frame = season()
    wide = csv(pd.concat([frame, pd.DataFrame(1.5, frame.index, [f"Q{n}z" for n in range(120)])], axis=1))
    with warnings.catch_warnings(action="error"):
        assert len(read(csv(frame), wide, wide)) == 30


def test_a_status_that_nearly_every_result_has_is_not_asked_about():
    frame = season(status="2")
    frame.loc[29, "status"] = "Finished"
    assert not examine(frame).doubts
    frame.loc[29, "status"] = "7"
    assert [doubt.subject for doubt in examine(frame).doubts] == ["7"]


def test_a_clubs_second_side_is_not_its_first():
    frame = season().replace("Rovers", "Bergen 1")
    frame.loc[frame.index[frame["home"] == "Bergen 1"][:1], "home"] = "Bergen 2"
    assert not examine(frame).doubts


@pytest.mark.parametrize("results_first", [True, False])
def test_a_result_takes_the_place_of_one_fixture_only(results_first):
    frame = season(legs=3)
    results = frame[:30].copy()
    results.loc[0, "date"] += pd.Timedelta(days=3)
    files = [csv(results), csv(unplayed(frame, 0))]
    matches = read(*(files if results_first else files[::-1]))
    assert (matches.played.sum(), len(matches.fixtures)) == (30, 15)


@pytest.mark.parametrize(
    "slip", ["Ash won 2-1", "Ash 2 Birch", "Elm beat Fern 2-1 today", "Dale 1- Cedar", "Elm 2-O Fern", "Elm -2 Fern"]
)
def test_a_line_like_a_result_is_not_set_aside_unasked(slip):
    text = "\n".join([*RESULTS, slip])
    (doubt,) = examine(text).doubts
    assert doubt.message.startswith(f'Line 5: "{slip}" looks like a result')
    assert not examine(text, skip_bad_lines=True).doubts


@pytest.mark.parametrize("note", ["Results 2024-25", "Week 3", "Kick-off is at 10:30 sharp", "Thanks, Ash and Dale"])
def test_a_note_is_not_asked_about(note):
    reading = examine("\n".join([note, *RESULTS]))
    assert (len(reading.matches), reading.doubts) == (4, ())


def test_a_line_is_like_a_result_by_the_teams_of_the_league_that_it_is_added_to():
    reading = examine("Week 3\nAsh 1-0 Birch\nCedar 2 Dale\n")
    assert reading.lost_results([]) == []
    (doubt,) = reading.lost_results(["Cedar", "Dale"])
    assert doubt.message.startswith('Line 3: "Cedar 2 Dale" looks like a result')


def undated(name, frame):
    return File(name, csv(frame.drop(columns="date")))


def test_undated_seasons_go_by_the_years_in_their_names():
    files = [undated(f"season {year}.csv", season(seed=year)) for year in (2025, 2024, 2023)]
    files[0] = undated("season 2025.csv", season(seed=2025)[:18])
    reading = examine(*files, undated("fixtures.csv", unplayed(season(seed=2025), 0)[18:]))
    latest = reading.matches[reading.matches.season == 2]
    assert (reading.matches.seasons, reading.doubts) == (("2023", "2024", "2025"), ())
    assert (latest.played.sum(), len(latest.fixtures)) == (18, 12)


def test_undated_fixtures_after_a_finished_season():
    matches = answered("They are next", csv(season()), undated("fixtures.csv", unplayed(season(), 0)))
    assert (matches.seasons, len(matches.fixtures)) == (("2024/25", "2025/26"), 30)


def test_a_corrected_copy_of_an_undated_file():
    corrected = season()
    corrected.loc[4, "home_goals"] = 9
    matches = answered("Keep the last", undated("old.csv", season()), undated("new.csv", corrected))
    assert (len(matches), matches.goals[0].sum()) == (30, corrected["home_goals"].sum())


def with_a_pause(frame):
    return frame.assign(date=frame["date"].mask(frame.index >= 9, frame["date"] + pd.Timedelta(days=200)))


def test_round_numbers_carry_a_season_over_a_pause():
    reading = examine(with_a_pause(season().assign(round=rounds)))
    assert (reading.matches.seasons, reading.doubts) == (("2024/25",), ())


def test_a_new_season_that_completes_the_old_one():
    assert answered("It is the same season", with_a_pause(season())).seasons == ("2024/25",)


def test_the_same_teams_next_season_is_not_asked_about():
    reading = examine(pd.concat([season(), season("2025-08-16", seed=1)], ignore_index=True))
    assert (reading.matches.seasons, reading.doubts) == (("2024/25", "2025/26"), ())
