"""Real files, from the folder of reference data."""

import numpy as np
import pandas as pd
import pytest

from core import TouchlineError, read, snapshot
from core.reading import examine

from .files import lines, noticed


def test_twenty_layouts_give_the_same_matches(shared):
    clean = lines(shared / "inputs/same/clean.csv")
    paths = list((shared / "inputs/same").iterdir())
    assert len(paths) == 20
    for path in paths:
        found = lines(path)
        if path.name in ("undated.csv", "results-grid.csv"):
            assert sorted(found) == sorted(line[11:] for line in clean[:60])
        else:
            assert found in (clean, clean[:60]), path.name


def test_every_season_loads_as_one_league(shared):
    for path in (shared / "data/seasons").iterdir():
        matches = read(path)
        teams = len(matches.teams)
        assert len(matches.seasons) == 1 and not matches.knockout.any()
        assert len(matches) == (198 if "sco" in path.name else teams * (teams - 1)), path.name


def test_july_2020_is_not_learnt_from_in_march(shared):
    matches = read(shared / "data/seasons/openfootball-2019-20-en.1.json")
    assert snapshot(matches, until="2020-03-13").known.played.sum() == 288 and noticed(matches, "315-380", "corrected")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("empty", "is empty"),
        ("fractional-goals-line-7", "line 7.*whole numbers"),
        ("league-table-not-results", "league table"),
        ("scores-turned-into-dates", "into dates"),
        ("team-plays-itself-line-5", "line 5.*plays itself"),
        ("web-page-saved-as", "web page"),
    ],
)
def test_refusals(shared, name, cause):
    with pytest.raises(TouchlineError, match=f"csv.*{cause}"):
        read(shared / f"inputs/refuse/{name}.csv")


def test_the_calendar_finds_the_seasons_that_the_files_name(shared):
    data = shared / "data"
    others = ["premier-league-1993-2024.csv", "inplay/matches.csv"]
    for path in [*data.glob("leagues/*"), *data.glob("attendance/*"), *(data / name for name in others)]:
        frame = pd.read_csv(path)
        named, found = read(frame), read(frame.drop(columns="season"))
        assert len(named) == len(frame) and named.seasons == found.seasons, path.name
        assert np.array_equal(named.season, found.season), path.name


def test_internationals(shared):
    matches = read(shared / "data/internationals.csv")
    assert len(matches) == 49_520 and matches.neutral.any() and matches.seasons[0] == "1872"


def test_sound_files_raise_no_doubt(shared):
    folders = ("inputs/same", "inputs/hard", "data/leagues", "data/seasons", "data/attendance", "data/openfootball")
    paths = [path for folder in folders for path in (shared / folder).rglob("*.*")]
    paths += [*shared.glob("data/formats/*.json"), *shared.glob("data/formats/*.txt")]
    paths += [shared / f"data/{name}.csv" for name in ("internationals", "many-leagues", "premier-league-1993-2024")]
    assert [path.name for path in paths if examine(path).doubts] == []


@pytest.mark.parametrize(("name", "first_day"), [("2025-26/en.3", "2025-08-01"), ("2019-20/en.2", "2019-08-02")])
def test_no_match_is_dated_a_year_early(shared, name, first_day):
    assert read(shared / f"data/openfootball/{name}.json").date.min() == np.datetime64(first_day)
