import io

import pandas as pd
import pytest

from core import Matches, snapshot
from core.league.value import PREMIER_LEAGUE
from core.season import Deduction, Rules, Season, settle
from core.season.answers.settlement import METHODS, finished_seasons, track_record
from core.season.rules.settings import to_settings

from ..leagues import simulated
from .common import places, season_of, stopped_league

ROWS = [("A", "B", 1, 0), ("A", "C", 2, 0), ("B", "A", 3, 0), ("B", "C", 1, 1)]
SUSPENDED = (PREMIER_LEAGUE, "--until", "2020-03-13")


def csv(result):
    code, out, err = result
    assert code == 0, err
    return pd.read_csv(io.StringIO(out))


@pytest.mark.parametrize(
    ("method", "values"),
    [
        ("table", [6, 4, 1]),
        ("ppg", [2, 4 / 3, 1 / 2]),
        ("weighted-ppg", [(3 + 0) / 2, (2 + 0) / 2, 1 / 2]),
        ("first-round", [3, 1 / 2, 1 / 2]),
        # e = 1/2 and s = (15, -1, -14) / 8, so (I + L / 2) x = 4 s.
        ("row-sum", [1.4 + 8 / 7, 1.4 - 8 / 7, -2.8]),
    ],
)
def test_methods_on_paper(method, values):
    assert settle(season_of(*ROWS), method).sort_index().value.tolist() == pytest.approx(values)


def test_first_meetings_break_ties_on_those_matches_alone():
    rows = [("A", "B", 0, 0), ("A", "C", 2, 0), ("B", "C", 1, 0), ("C", "B", 0, 9)]
    assert places(settle(season_of(*rows), "first-round")) == {"A": 1, "B": 2, "C": 3}


@pytest.mark.parametrize("method", ["ppg", "weighted-ppg", "row-sum", "expected"])
def test_a_finished_season_is_settled_as_it_ended(premier_league, method):
    season = Season.of(snapshot(premier_league, season="2023/24"))
    assert places(settle(season, method)) == places(season.table())


@pytest.mark.parametrize("method", [name for name in METHODS if name not in ("additive", "expected")])
def test_before_a_ball_is_kicked_all_are_level(method):
    assert set(settle(Season.of(stopped_league(0)), method).position) == {1}


@pytest.mark.parametrize(
    ("code", "top", "above", "bottom"),
    [
        ("fr.1", ["Paris", "Marseille", "Renn", "Lille", "Nice", "Reims", "Lyon"], [], ["Amiens", "Toulouse"]),
        ("en.3", ["Coventry", "Rotherham", "Wycombe"], [], ["Bolton"]),
        ("en.4", ["Swindon", "Crewe"], [("Cheltenham", "Exeter")], ["Macclesfield"]),
        ("sco.1", ["Celtic"], [("Johnstone", "Hibernian")], ["Heart"]),
    ],
)
def test_the_real_settlements_of_2020(shared, touchline, code, top, above, bottom):
    path = shared / f"data/seasons/openfootball-2019-20-{code}.json"
    teams = csv(touchline("settle", path, "--method", "ppg", "--csv")).team

    def place(name):
        return teams.str.contains(name).idxmax()

    assert [place(name) for name in top + bottom] == [*range(len(top)), *range(len(teams) - len(bottom), len(teams))]
    assert all(place(higher) + 1 == place(lower) for higher, lower in above)


def test_a_settings_file_on_the_command_line(shared, touchline, tmp_path):
    settings = tmp_path / "rules.json"
    settings.write_text(to_settings(Rules(deductions=(Deduction("Bolton", 12),))))
    table = csv(
        touchline("table", shared / "data/seasons/openfootball-2019-20-en.3.json", "--rules", settings, "--csv")
    )
    assert table.iloc[-1][["team", "points"]].tolist() == ["Bolton Wanderers", 14]


def test_the_additive_ranking_uses_this_season_alone(touchline):
    table = csv(touchline("settle", *SUSPENDED, "--method", "additive", "--csv")).set_index("team")
    assert table.value[["Liverpool", "Manchester United", "Norwich"]].tolist() == pytest.approx(
        [2.718, 1.689, 0.560], abs=1e-3
    )


def test_the_table_and_project_commands(touchline):
    table = csv(touchline("table", *SUSPENDED, "--csv"))
    assert table.iloc[0][["position", "team", "played", "points"]].tolist() == [1, "Liverpool", 29, 82]
    projected = csv(touchline("project", *SUSPENDED, "--simulations", 2000, "--csv"))
    chances = [f"p_{place}" for place in range(1, 21)]
    assert list(projected) == [
        "team",
        "points",
        "expected_points",
        "points_p10",
        "points_p90",
        *chances,
        "p_champion",
        "p_relegated",
        *("p_title", "p_top_four", "p_relegation"),
    ]
    assert projected.p_1[0] > 0.99 and projected.team.iloc[-1] == "Norwich"
    assert projected.expected_points.between(projected.points_p10, projected.points_p90).all()


def test_an_inferred_schedule_is_told_and_can_be_changed(touchline, tmp_path):
    simulated(6, 1).to_csv(path := tmp_path / "half.csv", index=False)
    assert "adds 15 fixtures" in touchline("project", path)[2]
    table = csv(touchline("project", path, "--meetings", 1, "--csv"))
    assert (table.points == table.expected_points).all()


@pytest.mark.parametrize(
    "arguments",
    [
        ("settle", "--method", "coin"),
        ("table", "--rules", "narnia"),
        ("project", "--simulations", "0"),
        ("table", "--meetings", "99"),
    ],
)
def test_a_bad_option_exits_with_a_message(touchline, arguments):
    code, out, err = touchline(arguments[0], PREMIER_LEAGUE, *arguments[1:])
    assert (code, out) == (2, "") and err.splitlines()[-1].startswith("touchline: ")


def test_the_track_record_uses_finished_seasons_and_is_perfect_at_their_end():
    years = [simulated(6, seed=year).assign(season=str(2000 + year)) for year in range(4)]
    frame = pd.concat([one.assign(date=one.date + pd.Timedelta(days=365 * n)) for n, one in enumerate(years)])[:-4]
    seasons = finished_seasons(Matches.from_frame(frame), skip="2001")
    assert [season.snapshot.label for season in seasons] == ["2002", "2000"]
    early, late = (track_record(seasons, share).set_index("method") for share in (0.3, 1))
    assert late.loc["table"].tolist() == [0, 1, 1]
    assert list(early.index) == list(METHODS) and early.places_out["table"] > 0
