"""The same matches, however they are laid out."""

import io
import json
from datetime import date, time

import pandas as pd
import pytest

from core import read
from core.reading.problems import SeveralSheets, UnknownColumns

from .files import NAMES, csv, lines, noticed, season, workbook

DATED = ["2024-08-17 Rovers 2-1 Town", "2024-08-24 Town 0-3 Athletic", "2024-08-31 Athletic v Rovers"]
UNDATED = [line[11:] for line in DATED]
GOALS = "\n2024-08-17,Rovers,Town,2,1\n2024-08-24,Town,Athletic,0,3\n2024-08-31,Athletic,Rovers,,\n"
SCORES = "\n2024-08-17,Rovers,Town,2-1\n2024-08-24,Town,Athletic,0-3\n2024-08-31,Athletic,Rovers,\n"
CLEAN = "date,home,away,home_goals,away_goals" + GOALS


@pytest.mark.parametrize(
    "header",
    [
        "Date,HomeTeam,AwayTeam,FTHG,FTAG",
        "date,team1,team2,score1,score2",
        "Date,Team,Team,Score,Score",
        "Date,Home Team,Away Team,Home,Away",
        "Date,Home,Away,H,A",
        "Date,Home,Away,Score,",
        "Datum,Heimmannschaft,Gastmannschaft,Tore Heim,Tore Gast",
        "Fecha,Equipo local,Equipo visitante,Goles del local,Goles del visitante",
        "Data,Mandante,Visitante,Gols mandante,Gols visitante",
        "Date,Équipe à domicile,Équipe à l'extérieur,Buts domicile,Buts extérieur",
        "Data,Squadra di casa,Squadra ospite,Gol casa,Gol ospite",
        "Datum,Thuisploeg,Uitploeg,Doelpunten thuis,Doelpunten uit",
        "試合日,ホームチーム,アウェイチーム,ホーム得点,アウェイ得点",
        "경기일,홈,원정,홈팀 점수,원정팀 점수",
        ",Team,,Goals,\nDate,Home,Away,Home,Away",
    ],
)
def test_headers_of_two_goal_columns(header):
    assert lines(header + GOALS) == DATED
    assert not noticed(read(header + GOALS), "recognised only")


@pytest.mark.parametrize("header", ["Datum,Thuis,Uit,Uitslag", "Fecha,Local,Visitante,Resultado", "Date,Home,Away,"])
def test_headers_of_one_score_column(header):
    assert lines(header + SCORES) == DATED


@pytest.mark.parametrize("text", [GOALS, SCORES])
def test_columns_without_headers_are_told_by_what_they_hold_and_reported(text):
    assert lines(text) == DATED
    assert noticed(read(text), "recognised only by what they hold", "as home")


def test_unknown_headers_are_asked_about_with_a_guess_to_confirm():
    text = "Datum,Domácí,Hosté,Góly D,Góly H" + GOALS
    with pytest.raises(UnknownColumns, match="Domácí") as question:
        read(text)
    assert lines(text, columns=question.value.layout.columns) == DATED


def test_headings_between_the_matches():
    days = "Home,Away,Score\n17.8.24\nRovers,Town,2-1\n24 Aug 2024\nTown,Athletic,0-3\n31.8.24\nAthletic,Rovers,"
    assert lines(days) == DATED
    one, other = (csv(season(teams=teams).drop(columns="date")) for teams in (NAMES[:5], NAMES[5:]))
    assert read(b"North\n" + one + b"South\n" + other).competitions == ("North", "South")
    assert read(b"Autumn\n" + one + b"Spring\n" + one).competitions == ("",)
    assert read(b"Season 2023-24\n" + one + b"Season 2024-25\n" + one).seasons == ("2023/24", "2024/25")


def test_local_is_the_ground_in_portuguese():
    text = "Local,Casa,Fora,Placar\nMaracanã,Flamengo,Santos,2 x 1\nVila Belmiro,Santos,Flamengo,0 x 0\n"
    assert lines(text) == ["Flamengo 2-1 Santos", "Santos 0-0 Flamengo"]
    assert list(read(text).extras["venue"]) == ["Maracanã", "Vila Belmiro"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252", "cp932", "cp949"])
@pytest.mark.parametrize("separator", ",;\t|")
def test_encodings_and_separators(encoding, separator):
    names = {"cp932": ["鹿島アントラーズ", "浦和レッズ", "ヴィッセル神戸"], "cp949": ["울산", "전북 현대", "포항"]}
    teams = names.get(encoding, ["München", "Atlético", "São Paulo"])
    raw = season(teams=teams).to_csv(index=False, sep=separator, lineterminator="\r\n").encode(encoding)
    assert set(read(raw).teams) == set(teams)


@pytest.mark.parametrize("name", ["Lämô-Deçsüdâ", "A−B", "Łódź", "Спартак"])
def test_a_few_letters_of_utf_8_are_never_taken_for_another_encoding(name):
    assert name in read(CLEAN.replace("Town", name).encode()).teams


def test_every_kind_of_source(tmp_path):
    path = tmp_path / "results.csv"
    path.write_text(CLEAN)
    frame = pd.read_csv(path, parse_dates=["date"])
    for source in (path, str(path), CLEAN.encode(), io.StringIO(CLEAN), frame, frame.set_index("date")):
        assert lines(source) == DATED


def test_titles_repeated_headers_ragged_rows_and_totals_are_listed_by_line():
    text = (
        "Sunday League\n\nDate,Home,Away,HG,AG,Notes\n"
        '2024-08-17,Rovers,Town,2,1,"two\nlines",,\n'
        "Round 2\nDate,Home,Away,HG,AG,Notes\n2024-08-24,Town,Athletic,0,3\n2024-08-24,Rovers,BYE\n"
        "2024-08-31,Athletic,Rovers\nTotal,,,2,4\n"
    )
    assert lines(text) == DATED
    matches = read(text)
    assert (
        noticed(matches, "Lines 1, 6, 11:")
        and noticed(matches, "Line 7:", "header")
        and noticed(matches, "Line 9:", "bye")
    )


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(f'"{line}"' for line in CLEAN.splitlines()),
        "sep=,\n" + CLEAN,
        "```csv\n" + CLEAN + "```\n",
        CLEAN.replace(",", "   "),
        "\n".join(f"| {line.replace(',', ' | ')} |" for line in CLEAN.replace("\n", "\n-,-,-,-,-\n", 1).splitlines()),
        "Date,Match,Result\n2024-08-17,Rovers v Town,2-1\n"
        "2024-08-24,Town - Athletic,0-3\n2024-08-31,Athletic vs Rovers,\n",
        "17/08/2024 Rovers 2-1 Town\n24/08/2024 Town 0 Athletic 3\n31/08/2024 Athletic v Rovers\n",
        "Saturday, 17 August 2024\nRovers 2-1 Town\n\n"
        "Sat 24 Aug 2024\nTown v Athletic 0-3\n31 Aug 2024\nAthletic v Rovers\n",
        "Year,Month,Day,Home,Away,Score" + SCORES.replace("-08-", ",8,"),
        "Date,Home,,,,Away\n17.8.24,Rovers,2,-,1,Town\n24.8.24,Town,0,-,3,Athletic\n31.8.24,Athletic,,-,,Rovers\n",
        "Date,Away,Goals,Goals,Home\n17.8.24,Town,1,2,Rovers\n24.8.24,Athletic,3,0,Town\n31.8.24,Rovers,,,Athletic\n",
        ",Home,,Away,\nDate,Team,Goals,Team,Goals\n17.8.24,Rovers,2,Town,1\n24.8.24,Town,0,Athletic,3\n31.8.24,Athletic,,Rovers,",
        "Season 2024/25\nDate,Home,Away,Score\nSat 17 Aug,Rovers,Town,2-1\n"
        "Sat 24 Aug,Town,Athletic,0-3\n31 Aug,Athletic,Rovers,",
        "年度,試合日,ホーム,スコア,アウェイ\n2024,08/17(土),Rovers,2-1,Town\n2024,08/24(土),Town,0-3,Athletic\n2024,08/31(土),Athletic,vs,Rovers",
    ],
)
def test_typed_and_pasted_forms(text):
    assert lines(text) == DATED


def test_numbers_in_names_are_not_scores():
    text = "Schalke 04 2-1 Mainz 05\n1860 Munich 0-0 Hannover 96\nMainz 05 v 1860 Munich\n"
    assert lines(text) == text.splitlines()


def test_a_date_written_once_for_its_day_is_given_to_each_match():
    frame = season()
    merged = frame.assign(date=frame["date"].mask(frame["date"].duplicated()))
    assert lines(csv(merged)) == lines(frame)


def test_a_workbook_with_real_dates_and_scores_that_became_times():
    rows = [
        ["Datum", "Heim", "Gast", "Ergebnis"],
        [date(2024, 8, 17), "Rovers", "Town", time(2, 1)],
        [date(2024, 8, 24), "Town", "Athletic", time(0, 3)],
        [date(2024, 8, 31), "Athletic", "Rovers", "-:-"],
    ]
    assert lines(workbook(Notes=[["Kept by the secretary"]], Results=rows)) == DATED


def test_a_workbook_with_matches_on_two_sheets_asks_which():
    header, *rows = [line.split(",") for line in CLEAN.splitlines()]
    book = workbook(Results=[header, *rows[:2]], Fixtures=[header, rows[2]], Notes=[["None"]])
    with pytest.raises(SeveralSheets, match="Results, Fixtures"):
        read(book)
    assert lines(book, sheet="results") == DATED[:2]
    assert lines(book, sheet=["Results", "Fixtures"]) == DATED


def test_openfootball_in_its_old_and_new_forms():
    records = [
        {"date": "2024-08-17", "team1": "Rovers", "team2": "Town", "score": {"ht": [0, 1], "ft": [2, 1]}},
        {"date": "2024-08-24", "team1": "Town", "team2": "Athletic", "score": [0, 3]},
        {"date": "2024-08-31", "team1": "Athletic", "team2": "Rovers", "score": {}},
    ]
    new = json.dumps({"name": "Sunday League 2024/25", "matches": records}).encode()
    assert lines(new) == DATED
    assert (read(new).competitions, read(new).seasons) == (("Sunday League",), ("2024/25",))
    old = {
        "date": "2024-08-17",
        "team1": {"key": "r", "name": "Rovers"},
        "team2": {"name": "Town"},
        "score1": 2,
        "score2": 1,
    }
    assert lines(json.dumps({"rounds": [{"name": "Matchday 1", "matches": [old]}]}).encode()) == DATED[:1]


@pytest.mark.parametrize(
    "grid",
    [
        "Home \\ Away,ATH,ROV,TOW\nAthletic,—,a,\nRovers,,—,2–1\nTown,0–3[a],,—\nSource: the league\n",
        "Results\n,Town,Athletic,Rovers\nAthletic,,X,\nRovers,2:1,,X\nTown,X,0:3,\n",
        "#,Team,1,2,3,Pts\n1,Athletic,,,,3\n2,Rovers,,,2-1,3\n3,Town,0-3,,,0\n",
    ],
)
def test_results_grids(grid):
    assert lines(grid) == UNDATED[:2]


def test_a_double_grid_has_both_meetings():
    grid = "Home \\ Away,A,B,C,A,B,C\nAyr,,1-0,,,2-2,\nBo,,,3-1,,,\nCo,,,,0-1,,\n"
    assert sorted(lines(grid)) == ["Ayr 1-0 Bo", "Ayr 2-2 Bo", "Bo 3-1 Co", "Co 0-1 Ayr"]


def test_a_row_for_each_team_pools_both_rows_and_their_spellings():
    text = (
        "Date,Team,Opponent,Venue,GF,GA,Sh\n"
        "2024-08-17,Town,Rovers,Away,1,2,7\n2024-08-17,Rovers,Twn,Home,2,1,12\n"
        "2024-08-24,Athletic,Twn,Away,3,0,9\n2024-08-24,Town,Athletic,Home,0,3,4\n2024-08-31,Rovers,Athletic,Away,,,\n"
    )
    assert lines(text) == DATED
    assert read(text).shots[:, :2].tolist() == [[12, 4], [7, 9]]


def test_a_row_for_each_team_joined_by_a_match_number():
    text = "Match ID,Team,H/A,Goals\n1,Town,A,1\n1,Rovers,H,2\n2,Town,H,0\n2,Athletic,A,3\n"
    assert lines(text) == UNDATED[:2]


def test_evidence_with_closing_odds_first_and_others_where_they_are_missing():
    text = (
        "Home;Away;FTHG;FTAG;HS;AS;HST;AST;xG;xG;B365H;B365D;B365A;PSCH;PSCD;PSCA;Crowd;Stadium;Capacity;Neutral;Temp\n"
        "Rovers;Town;2;1;12;7;5;3;1,8;0,6;2;3,5;4;1,9;3,6;4,4;12.500;Park;20 000;no;11,5\n"
        "Town;Rovers;0;0;9;9;1;2;0,4;1;6/4;9/4;2/1;;;;980;Lane;1500;yes;\n"
    )
    matches = read(text)
    assert matches.odds.T.tolist() == [[1.9, 3.6, 4.4], [2.5, 3.25, 3]]
    assert [matches.shots[:, 0].tolist(), matches.on_target[:, 0].tolist()] == [[12, 7], [5, 3]]
    assert matches.xg[:, 0].tolist() == [1.8, 0.6]
    assert (matches.attendance.tolist(), matches.neutral.tolist()) == ([12_500, 980], [False, True])
    assert matches.extras.loc[0, ["capacity", "venue", "Temp"]].tolist() == [20_000, "Park", 11.5]


def test_crowds_without_scores():
    matches = read(
        'Date,Home,Away,Attendance,Rain,Rank\n2024-08-17,Rovers,Town,"1,200",0,0\n2024-08-24,Town,Rovers,800,2,1'
    )
    assert matches.attendance.tolist() == [1200, 800] and not matches.played.any()


@pytest.mark.parametrize("header", ["Date,Home,Away,Us,Them", "Date,Home,Away,HS,AS", "Date,Home,Away,Home goals,Them"])
def test_numbers_that_may_not_be_goals_are_asked_about(header):
    text = header + GOALS.replace("Athletic,0,3", "Athletic,0,0")
    with pytest.raises(UnknownColumns, match="the score"):
        read(text)
    assert lines(text, columns={"home_goals": 4, "away_goals": header.split(",")[4]})[0] == DATED[0]


def test_chosen_columns_beat_recognised_ones():
    assert lines(CLEAN, columns={"home": "away", "away": "home", "date": ""})[0] == "Town 2-1 Rovers"
