import pandas as pd

from core.season.answers.records import furthest, lines_in_table

from .tournaments import CUP, GROUPS_AND_KNOCKOUT, analysed, tournament

WEEKS = [
    [("Ayr", "Bath", 2, 0), ("Cork", "Deal", 1, 1)],
    [("Bath", "Cork", 3, 0), ("Deal", "Ayr", 1, 0)],
    [("Ayr", "Cork", 0, 0), ("Bath", "Deal", 0, 1)],
    [("Bath", "Ayr", 1, 1), ("Deal", "Cork", 0, 2)],
    [("Cork", "Bath", 0, 1), ("Ayr", "Deal", 4, 0)],
    [("Cork", "Ayr", 1, 0), ("Deal", "Bath", 2, 2)],
]


def league(weeks):
    days = pd.date_range("2024-09-07", periods=weeks, freq="7D")
    rows = [(day, *match) for day, week in zip(days, WEEKS, strict=False) for match in week]
    return analysed(pd.DataFrame(rows, columns=["date", "home", "away", "home_goals", "away_goals"]))


def test_form_is_the_last_five_oldest_first():
    assert league(6).tables.form == ["LDDWL", "WLDWD", "LDWLW", "WWLLD"]


def test_home_and_away_add_up_to_the_table():
    analysis = league(6)
    home, away, whole = (
        analysis.tables.part_table("home"),
        analysis.tables.part_table("away"),
        analysis.season.standings,
    )
    figures = ["played", "won", "drawn", "lost", "goals_for", "goals_against", "points"]
    assert (home[figures] + away[figures] == whole[figures]).all(axis=None)
    assert home.points.tolist() == [7, 4, 4, 4] and home.position.tolist() == [1, 2, 3, 4]
    assert analysis.tables.part_table("last five").points.tolist() == [5, 8, 7, 7]


def test_places_gained_in_the_last_round():
    # Ayr, Cork and Deal, Bath became Deal, Bath, Ayr, Cork.
    assert league(2).tables.places_gained.tolist() == [-2, 2, -2, 1]
    assert not league(1).tables.places_gained.any()


def test_how_far_each_team_got():
    season = analysed(tournament(GROUPS_AND_KNOCKOUT)).season
    assert furthest(season)[:5] == ["Semi-final", "Final", "Semi-final", "Champion", "Group stage"]
    assert lines_in_table(season) == {2}
    assert furthest(analysed(tournament(CUP)).season)[-1] == "Round of 16"
