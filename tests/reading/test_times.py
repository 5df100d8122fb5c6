"""Kick-off times and grounds, from the file to the commands and pages."""

import io

import pandas as pd
import pytest

from core import League, TouchlineError, read
from core.reading import File
from core.reading.times import kick_off_in_words, kick_off_of

from .files import csv, season, unplayed


@pytest.mark.parametrize(
    ("written", "held"),
    [
        *[(text, "15:00") for text in ("15:00", "3pm", "3:00 PM", "15.00", "15h", "15h00", "15 Uhr", "1500")],
        ("15:00:00", "15:00"),
        ("9:30", "09:30"),
        ("14.3", "14:30"),
        ("12:15am", "00:15"),
        ("12pm", "12:00"),
        ("20:00 (21:00)", "20:00"),
        ("10:30-12:00", "10:30"),
        ("13:00 UTC-6", "13:00-06:00"),
        ("19:30 GMT+5:30", "19:30+05:30"),
        ("20:00 BST", "20:00+01:00"),
        ("19:00:00Z", "19:00+00:00"),
        *[(text, "") for text in ("TBC", "", "25:00", "7", "90+4")],
    ],
)
def test_times_as_people_write_them(written, held):
    assert kick_off_of(written) == held == kick_off_of(held) == kick_off_of(kick_off_in_words(held))


@pytest.mark.parametrize(
    ("text", "kick_off", "ground"),
    [
        ("Date,KO,Home,Away,Score,Ground\n2026-09-05,2pm,Rovers,Town,2-1,The Rec", "14:00", "The Rec"),
        ("Date,Home,Away,Score,Venue\n2026-09-05 14:00,Rovers,Town,2-1,Neutral", "14:00", ""),
        ("Date,Home,Away,Score\n2026-09-05T14:00:00+02:00,Rovers,Town,2-1", "14:00+02:00", ""),
        ("Date UTC,Home,Away,Score\n25/09/2026 14:00,Rovers,Town,2-1", "14:00+00:00", ""),
        ("Date,Home,Away,Score\n2026-09-05 00:00:00,Rovers,Town,2-1", "", ""),
        ("Date,Home,Score,Away\n2026-09-05,Rovers,15:00,Town\n2026-09-06,City,2-1,United", "15:00", ""),
        ("2026-06-11 13:00 UTC-6 Rovers v Town @ The Rec\n2026-06-12 Town v City", "13:00-06:00", "The Rec"),
    ],
)
def test_they_are_found_wherever_a_file_has_them(text, kick_off, ground):
    matches = read(text)
    again = read(csv(matches.to_frame()))
    assert (matches.kick_off[0], matches.ground[0]) == (kick_off, ground) == (again.kick_off[0], again.ground[0])


def test_football_txt_gives_a_time_to_the_days_later_matches():
    text = (
        "= Cup 2024/25\n» Matchday 1\n  Tue Sep/17 2024\n  18.45  A v B  0-3\n  C v D  3-1\n  Wed Sep/18\n  B v C  1-1"
    )
    assert read(text).kick_off.tolist() == ["18:45", "18:45", ""]


def test_they_reach_the_command_and_the_fixtures_page(touchline, open_page, downloads, tmp_path):
    content = csv(unplayed(season(Time="13:00 UTC-6", Ground="The Rec"), 12))
    (path := tmp_path / "ours.csv").write_bytes(content)
    listed = pd.read_csv(io.StringIO(touchline("matches", path, "--csv")[1]))
    assert set(listed.kick_off) == {"13:00-06:00"} and set(listed.ground) == {"The Rec"}
    open_page("fixtures", League("Ours", (File("ours.csv", content),)))
    shown = pd.read_csv(io.StringIO(dict(downloads)["fixtures.csv"]))
    assert set(shown["Kick-off"]) == {"13:00 UTC-06:00"} and set(shown.Ground) == {"The Rec"}


def test_a_fixture_that_is_not_listed_has_neither():
    matches = read(season(Time="15:00", Ground="The Rec"))
    added = matches.between(matches.sides[:, :1])
    assert (added.kick_off[0], added.ground[0]) == ("", "")


def test_names_that_differ_by_an_accent_are_two_teams_if_they_meet():
    assert len(read(season(teams=["León", "Leon", "Town", "City"])).teams) == 4
    with pytest.raises(TouchlineError, match="plays itself"):
        read("home,away,score\nLeón,Town,1-0\nTown,León,1-1\nLeón,Leon,2-0")
