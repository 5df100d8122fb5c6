"""Which match, which season, which team and which day: each question has one answer, wherever it is asked."""

import datetime
import io
import itertools
import json
from dataclasses import replace

import pandas as pd
import pytest
import time_machine

import core
from core.keys import MatchKey
from core.league.entries import Entry
from core.reading import File, opened
from core.season import Deduction, Season, Withdrawal, rules_for

from .conftest import ROOT
from .league.common import of_text, points, with_rules

SAMPLE = ROOT / "data/premier-league.csv"
JANUARY, FEBRUARY = datetime.date(2025, 1, 11), datetime.date(2025, 2, 8)
TWICE = """date,home,away,score
2024-12-07,Ash,Cedar,2-1
2024-12-14,Birch,Cedar,1-1
2025-01-11,Ash,Birch,
2025-02-08,Ash,Birch,
"""
ODDS = (4.0, 3.6, 1.9)


def printed(touchline, *arguments):
    code, out, err = touchline(*arguments, "--csv")
    assert code == 0, err
    return pd.read_csv(io.StringIO(out))


def seasons(*labels, dates=None):
    """A round of three teams in each season. Ash wins both of its matches."""
    rows = [
        (label, day, home, away, "1-0")
        for label, day in zip(labels, dates or [""] * len(labels), strict=True)
        for home, away in (("Ash", "Birch"), ("Ash", "Cedar"), ("Birch", "Cedar"))
    ]
    frame = pd.DataFrame(rows, columns=["season", "date", "home", "away", "score"])
    if dates:
        frame["date"] = pd.to_datetime(frame["date"]) + pd.to_timedelta(frame.index % 3 * 7, "D")
    return frame.to_csv(index=False)


def spring_and_autumn():
    return of_text(seasons("Spring 2025", "Autumn 2025", dates=["2025-03-01", "2025-09-06"]))


def listed_only(text):
    return with_rules(of_text(text), meetings=0)


def priced_days(analysis):
    return set(analysis.coming_bets(core.Staking())["date"].dt.date)


def test_odds_stay_on_their_match_when_it_is_played_before_an_earlier_one(touchline, tmp_path):
    analysis = listed_only(TWICE)
    priced = analysis.with_price(analysis.fixture_names()[1], ODDS)
    assert priced_days(priced) == {FEBRUARY}
    core.save_league(priced.with_result("Ash", "Birch", (1, 0), date=FEBRUARY).league, tmp_path / "a.touchline.json")
    assert printed(touchline, "bets", tmp_path / "a.touchline.json").empty


def test_no_result_changes_the_name_of_a_fixture():
    analysis = listed_only(TWICE)
    january, _ = analysis.fixture_names()
    assert analysis.with_result("Ash", "Birch", (1, 0), date=FEBRUARY).fixture_names() == [january]


def test_odds_stay_on_their_match_when_an_earlier_one_is_postponed():
    analysis = listed_only(TWICE + "2025-03-08,Birch,Ash,\n")
    priced = analysis.with_price(analysis.fixture_names()[1], ODDS)
    assert priced_days(priced.with_result("Ash", "Birch", None, "postponed", date=None)) == {FEBRUARY}


def test_odds_stay_on_their_match_when_a_newer_file_moves_an_earlier_one_past_it():
    analysis = listed_only(TWICE)
    league = analysis.with_price(analysis.fixture_names()[1], ODDS).league
    newer = replace(league, files=(opened(TWICE.replace("2025-01-11", "2025-03-15")),))
    assert priced_days(core.Analysis(newer)) == {FEBRUARY}


def test_rules_reach_the_next_season_whatever_it_is_called():
    set_in_spring = with_rules(spring_and_autumn().at(season="Spring 2025"), win=2)
    assert points(set_in_spring.at(season="Autumn 2025"))["Ash"] == 4


def test_rules_do_not_reach_an_earlier_season():
    set_in_autumn = with_rules(spring_and_autumn().at(season="Autumn 2025"), win=2)
    assert points(set_in_autumn.at(season="Spring 2025"))["Ash"] == 6


@pytest.mark.parametrize(
    "ruling",
    [
        {"deductions": (Deduction("Ash", 3, "Spring 2025"),)},
        {"withdrawals": (Withdrawal("Cedar", season="Spring 2025"),)},
    ],
)
def test_a_ruling_is_of_its_own_season_alone(ruling):
    spring, autumn = (with_rules(spring_and_autumn().at(season=s), **ruling) for s in ("Spring 2025", "Autumn 2025"))
    assert (points(spring)["Ash"], points(autumn)["Ash"]) == (3, 6)


@pytest.mark.parametrize(
    "labels",
    [
        [f"Season {number}" for number in range(1, 12)],
        ["Autumn 2024", "Spring 2025", "Autumn 2025"],
        ["Opening", "Closing"],
    ],
)
def test_undated_seasons_go_by_their_numbers_and_then_by_the_file(labels):
    analysis = of_text(seasons(*labels))
    assert (list(analysis.matches.seasons), analysis.snapshot.label) == (labels, labels[-1])


def test_an_undated_file_joins_the_latest_of_many_undated_seasons():
    matches = core.read(seasons(*(f"Season {number}" for number in range(1, 12))), "Cedar v Ash\nBirch v Ash\n")
    assert set(matches.fixtures.to_frame()["season"]) == {"Season 11"}


SCOTS = "Dundee United 2-0 Aberdeen\nAberdeen 1-1 Bolton Wanderers FC\nBolton Wanderers FC 1-0 Dundee United\n"


def test_a_known_clubs_whole_name_is_not_taken_for_part_of_anothers():
    with pytest.raises(core.TouchlineError, match="Dundee United"):
        with_rules(of_text(SCOTS), deductions=(Deduction("Dundee", 3),))


@pytest.mark.parametrize("name", ["Bolton", "Wanderers", "bolton wanderers"])
def test_part_of_a_name_finds_its_team(name):
    assert points(with_rules(of_text(SCOTS), deductions=(Deduction(name, 3),)))["Bolton Wanderers FC"] == 1


@pytest.mark.parametrize(
    "command",
    [
        ("predict", "--home", "{}", "--away", "{}"),
        ("live", "--home", "{}", "--away", "{}"),
        ("strengths", "--adjust", "{}=0.3", "--adjust", "{}=-0.2"),
    ],
)
def test_commands_take_the_names_that_the_pages_show(touchline, command):
    def run(*teams):
        name, *options = "|".join(command).format(*teams).split("|")
        return printed(touchline, name, SAMPLE, *options)

    assert run("Man City", "Leeds").equals(run("Manchester City", "Leeds United"))


def test_python_takes_the_names_that_the_pages_show(premier_league):
    model = core.fit(premier_league)
    assert (model.predict("Man City", "Leeds").cells == model.predict("Manchester City", "Leeds United").cells).all()
    corrected = core.Analysis(core.sample_league()).with_result("Man City", "Leeds", (9, 9))
    assert [9, 9] in corrected.snapshot.current.goals.T.tolist()


def test_a_deduction_counts_once_its_day_comes_though_the_season_is_cached():
    with time_machine.travel(datetime.datetime(2024, 12, 20, 12)) as clock:
        analysis = with_rules(listed_only(TWICE), deductions=(Deduction("Ash", 2, date=datetime.date(2024, 12, 21)),))
        before = points(analysis)["Ash"], analysis.projection().points[0]
        clock.shift(datetime.timedelta(1))
        assert (before, (points(analysis)["Ash"], analysis.projection().points[0])) == ((3, 3), (1, 1))


def test_renamed_rules_are_still_their_competitions(premier_league, touchline, tmp_path):
    stopped = core.snapshot(premier_league)
    renamed = replace(rules_for(stopped), name="Our rules")
    assert "deductions are known up to" in Season.of(stopped, renamed).describe_rules()
    (tmp_path / "rules.json").write_text(core.season.to_settings(renamed))
    assert "deductions are known up to" in touchline("table", SAMPLE, "--rules", tmp_path / "rules.json")[2]


@pytest.mark.parametrize("version", [1, 2])
def test_older_settings_know_their_competition_by_its_name(premier_league, version):
    rules = core.season.from_settings(json.dumps({"version": version, "name": "Premier League"}))
    assert "deductions are known up to" in Season.of(core.snapshot(premier_league), rules).describe_rules()


@pytest.mark.parametrize(
    ("until", "season", "points_so_far"),
    [("2025-05-25", "2024/25", 84), ("2025-05-26", "2025/26", 0), ("2025-08-10", "2025/26", 0)],
)
def test_a_day_between_seasons_takes_the_coming_one(touchline, until, season, points_so_far):
    _, out, err = touchline("project", SAMPLE, "--until", until, "--simulations", 100, "--csv")
    assert pd.read_csv(io.StringIO(out))["points"].max() == points_so_far
    assert season in err


@pytest.mark.parametrize(
    "command",
    ["matches", "table", "strengths", "predict", "project", "week", "backtest", "bets", "settle --method ppg"],
)
def test_every_command_names_the_season_that_it_took(touchline, command):
    assert "2019/20" in touchline(*command.split(), SAMPLE, "--until", "2020-03-13")[2]


def test_an_edit_writes_back_nothing_that_was_worked_out():
    typed = of_text("Ash 2-1 Birch\nBirch 0-0 Cedar\nCedar v Ash\n").with_result("Cedar", "Ash", (1, 0)).league
    dated = core.Analysis(replace(typed, files=(opened(TWICE),)))
    assert dated.with_price(dated.fixture_names()[0], ODDS).league.entries == typed.entries


def test_a_typed_result_follows_its_club_to_another_spelling():
    typed = of_text(SCOTS).with_result("Aberdeen", "Dundee United", (5, 0)).league
    respelt = core.Analysis(replace(typed, files=(opened(SCOTS.replace("Aberdeen", "Aberdeen FC")),)))
    assert points(respelt)["Aberdeen FC"] == 4


@pytest.mark.parametrize(("stored", "now"), [("Season 1", "2025"), ("Season 2", "2023"), ("", "2025")])
def test_a_typed_result_stays_with_its_undated_file_when_that_goes_by_its_year(stored, now):
    def file(year):
        lines = (f"{home} {year - 2020}-0 {away}\n" for home, away in itertools.permutations(["Ash", "Elm", "Oak"], 2))
        return File(f"season {year}.txt", "".join(lines).encode())

    typed = Entry(MatchKey("", stored, "Ash", "Elm"), (0, 9))
    analysis = core.Analysis(core.League("Old", (file(2025), file(2023), file(2024)), entries=(typed,)))
    assert [entry.match.season for entry in analysis.data.resolved.entries_in_force] == [now]
