"""Kinds of file that are easily misread. Each holds the same six results, in which Rovers win three."""

import io
import json

import pandas as pd
import pytest

from core import read
from core.reading import File, examine
from core.reading.answers import Answers
from core.reading.problems import BadLines, SeveralSheets, UnknownColumns
from core.reading.side import kind_of

from .files import csv, lines, noticed, workbook

SIX = [
    ("2024-09-14", "Rovers", "Town", 3, 1),
    ("2024-09-14", "Kings", "Dockers", 0, 0),
    ("2024-09-21", "Dockers", "Rovers", 0, 2),
    ("2024-09-21", "Town", "Kings", 1, 4),
    ("2024-09-28", "Rovers", "Kings", 2, 1),
    ("2024-09-28", "Town", "Dockers", 1, 1),
]
DATED = sorted(f"{day} {home} {a}-{b} {away}" for day, home, away, a, b in SIX)
UNDATED = sorted(line[11:] for line in DATED)


def text(header, row, *more):
    """A file with a line for each result, written as `row` says."""
    fields = ("day", "home", "away", "a", "b")
    rows = [row.format(n=n, week=n // 2 + 1, **dict(zip(fields, match, strict=True))) for n, match in enumerate(SIX)]
    return "\n".join([*filter(None, [header]), *rows, *more]) + "\n"


def records(record, *more):
    return [*(record(*match) for match in SIX), *more]


def unasked(*sources, **choices):
    """The matches as lines, if they are read with no doubt."""
    assert not examine(*sources, **choices).doubts
    return sorted(lines(*sources, **choices))


PLAIN = ("Date,Home,Away,Score", "{day},{home},{away},{a}-{b}")
TYPED = "{home} {a}-{b} {away}"


@pytest.mark.parametrize(
    ("header", "row"),
    [
        (
            "fixture.date,league.round,teams.home.name,teams.away.name,goals.home,goals.away",
            "{day},Regular Season - {week},{home},{away},{a},{b}",
        ),
        ("date,label", '{day},"{home} - {away}, {a} - {b}"'),
        ("date,played_on_day,home,away,score", "Sep. 14,{day},{home},{away},{a}-{b}"),
        ("Runde;Dato;Hjemmelag;Resultat;Bortelag", "{week};{day};{home};{a} - {b};{away}"),
        ("Omgång;Datum;Hemmalag;Bortalag;Resultat", "{week};{day};{home};{away};{a}-{b}"),
        ("Kolejka;Data;Gospodarz;Gość;Wynik", "{week};{day};{home};{away};{a}:{b}"),
        ("Hafta,Tarih,Ev Sahibi,Deplasman,Skor", "{week},{day},{home},{away},{a}-{b}"),
        ("Тур,Дата,Хозяева,Гости,Счёт", "{week},{day},{home},{away},{a}:{b}"),
        ("轮次,日期,主队,客队,比分", "{week},{day},{home},{away},{a}:{b}"),
        ("= Harbour League 2024/25\n\n» Matchday 1", "{day}\n  15.00  {home}  v  {away}  {a}-{b} (0-0)"),
        ("= Harbour League 2024/25\n# Teams 4\n\nMatchday 1", "[{day}]\n  15.00  {home}   {a}-{b} (0-0)  {away}"),
    ],
)
def test_layouts_and_languages(header, row):
    assert unasked(text(header, row)) == DATED


def test_any_one_mark_between_two_numbers_is_a_dash():
    assert unasked(text(PLAIN[0], "{day},{home},{away},{a}–{b}").encode("mac-roman")) == DATED


def test_ten_nil_saved_as_a_time_is_a_score():
    saved = text("Datum;Heim;Gast;Ergebnis", "{day};{home};{away};0{a}:0{b}", "2024-09-07;Town;Rovers;10:00")
    assert unasked(saved) == ["2024-09-07 Town 10-0 Rovers", *DATED]


def test_a_day_and_a_time_in_one_cell_are_not_a_score():
    assert unasked(text("", "1{week}.09. 16:00,{home},{away},{a} : {b}")) == UNDATED


@pytest.mark.parametrize("title", ["Harbour League - Division 2", "Results 2024/25", ""])
@pytest.mark.parametrize("row", [TYPED, "1{week} Sep " + TYPED, "Sat 1{week}/09 " + TYPED])
def test_titles_and_dates_are_no_part_of_a_typed_name(title, row):
    matches = examine(text(title, row)).matches
    assert matches.teams == ("Dockers", "Kings", "Rovers", "Town") and len(matches) == matches.played.sum() == 6


def test_a_fixture_between_clubs_with_numbers_is_no_result():
    typed = text("", TYPED, "Town v Kings").replace("Town", "Town 96").replace("Kings", "Kings 04")
    assert "Town 96 v Kings 04" in unasked(typed) and read(typed).played.sum() == 6


@pytest.mark.parametrize(
    "document",
    [
        {
            "response": records(
                lambda day, home, away, a, b: {
                    "fixture": {"date": day, "status": {"short": "FT"}},
                    "teams": {"home": {"name": home}, "away": {"name": away}},
                    "goals": {"home": a, "away": b},
                }
            )
        },
        records(
            lambda day, home, away, a, b: {
                "startTimestamp": int(pd.Timestamp(f"{day} 14:00").timestamp()),
                "homeTeam": {"name": home},
                "awayTeam": {"name": away},
                "homeScore": {"current": a, "period1": 0},
                "awayScore": {"current": b, "period1": 0},
            }
        ),
        records(
            lambda day, home, away, a, b: {
                "match_date": day,
                "home_team": {"home_team_id": 1, "home_team_name": home, "country": {"name": "Wales"}},
                "away_team": {"away_team_id": 2, "away_team_name": away, "country": {"name": "Wales"}},
                "home_score": a,
                "away_score": b,
            }
        ),
        records(
            lambda day, home, away, a, b: {
                "date": day,
                "team1": home,
                "team2": away,
                "score": {"ft": [a, b]},
                "goals1": [{"name": "Ash", "minute": 10 + goal} for goal in range(a)],
            }
        ),
        records(
            lambda day, home, away, a, b: {"date": day, "home": home, "away": away, "score": f"{a}-{b}"},
            {"date": "2024-09-07", "home": "Rovers", "away": "Kings", "status": {"code": 60, "type": "postponed"}},
        ),
    ],
    ids=["nested", "unix time", "prefixed keys", "scorers", "postponed and played later"],
)
def test_json(document):
    assert unasked(json.dumps(document).encode()) == DATED


def test_a_record_that_lacks_a_team_is_not_lost():
    document = records(
        lambda day, home, away, a, b: {"home": home, "away": away, "score": f"{a}-{b}"},
        {"away": "Town", "score": "2-0"},
    )
    with pytest.raises(BadLines, match="record 7: a team has no name"):
        read(json.dumps(document).encode())


def test_parquet():
    assert unasked(pd.read_csv(io.StringIO(text(*PLAIN)), parse_dates=["Date"]).to_parquet()) == DATED


def test_a_shoot_out_that_is_summed_into_the_score_is_taken_out():
    periods = {"fullTime": (6, 7), "regularTime": (2, 2), "extraTime": (0, 0), "penalties": (4, 5)}
    score = {name: {"home": home, "away": away} for name, (home, away) in periods.items()}
    final = {"stage": "FINAL", "homeTeam": {"name": "Rovers"}, "awayTeam": {"name": "Town"}, "score": score}
    matches = read(json.dumps({"matches": [final]}).encode())
    assert matches.final_goals.tolist() == matches.goals.tolist() == [[2], [2]]
    assert matches.shoot_out[0] == 1 and matches.extra_time[0] and matches.knockout[0]


def test_what_is_written_out_reads_back_the_same():
    first = read(
        "Date,Home,Away,Score,Round\n"
        '2024-09-14,Rovers,Town,1-0,"Playoffs - Championship, Matchday 1"\n'
        '2024-09-14,Kings,Dockers,double forfeit,"Playoffs - Championship, Matchday 1"\n'
        "2024-09-21,Town,Kings,3-4 pen. 0-0 a.e.t.,Semi-final\n"
        "2024-09-28,Rovers,Kings,2-1 aet (1-1),Final\n"
    ).to_frame()
    assert first["shoot_out"].sum() == first["double_forfeit"].sum() == 1 and first["knockout"].sum() == 2
    assert read(csv(first)).to_frame().equals(first)


@pytest.mark.parametrize(
    ("stages", "ties"),
    [
        ([f"Playoffs, Matchday {week}" for week in (1, 1, 2, 2, 3, 3)], 0),
        (["Playoffs, Matchday 1", "Final", "Matchday 1", "Matchday 1"], 1),
        (["Round 1", "Round 1", "Final"], 3),
    ],
)
def test_stages_that_are_written_out_read_back_the_same(stages, ties):
    first = read(pd.read_csv(io.StringIO(text(*PLAIN)))[: len(stages)].assign(Round=stages)).to_frame()
    assert first["knockout"].sum() == ties and read(csv(first)).to_frame().equals(first)


def test_stage_group_and_leg():
    stages = ["Group A", "Group B", "Semi-finals 1st leg", "Semi-finals 2nd leg", "Play-in", "Final"]
    frame = pd.read_csv(io.StringIO(text(*PLAIN))).assign(Stage=stages)
    found = read(frame.assign(Date=pd.date_range("2024-09-14", periods=6))).to_frame()
    assert found["group"].tolist()[:3] == ["Group A", "Group B", ""] and found["leg"].dropna().tolist() == [1, 2]
    assert found["stage"].tolist()[2:] == ["Semi-finals", "Semi-finals", "Play-in", "Final"]
    assert found["knockout"].tolist() == [False, False, True, True, True, True]


@pytest.mark.parametrize(
    "cells", ["0,0,STATUS_POSTPONED", "0,0,STATUS_SCHEDULED", "0,0,notStarted", "1,0,IN_PLAY", "1,0,67'", "-1,-1,"]
)
def test_unplayed_however_it_is_spelt(cells):
    header, row = "Date,Home,Away,HG,AG,Status", "{day},{home},{away},{a},{b},STATUS_FULL_TIME"
    assert unasked(text(header, row, f"2024-10-05,Town,Rovers,{cells}")) == [*DATED, "2024-10-05 Town v Rovers"]


@pytest.mark.parametrize(
    ("header", "usual", "odd"),
    [("Type", "regular_season", "preseason"), ("Type", "League", "Friendly"), ("Competition", "", "Cup")],
)
def test_one_match_outside_the_league_stays_out_alone(header, usual, odd):
    top, first, *rest = text(f"{PLAIN[0]},{header}", f"{PLAIN[1]},{usual}").splitlines()
    reading = examine("\n".join([top, first, f"2024-09-17,Town,Rovers,5-0,{odd}", *rest]))
    assert not reading.doubts and reading.matches.goals[:, reading.matches.knockout].tolist() == [[5], [0]]


def test_scorers_are_never_teams():
    one_club = "data,klub,rywal,wynik,strzelcy\n" + "".join(
        f'1{day}.09.2024,Rovers,{rival},2-0,"Ash {day}, Elm 4{day}"\n'
        for day, rival in enumerate(["Town", "Kings", "Dockers"] * 2)
    )
    assert read(one_club, skip_bad_lines=True).teams == ("Dockers", "Kings", "Rovers", "Town")
    with pytest.raises(UnknownColumns, match="team"):
        read(one_club.replace("klub", "my"), skip_bad_lines=True)


def test_a_row_for_each_team_with_columns_named_by_hand():
    both = "{day},M{n},{home},{a}\n{day},M{n},{away},{b}"
    matches = read(text("When,Ref,Who,Made", both), columns={"team": "Who", "goals_for": "Made", "match_id": "Ref"})
    assert len(matches) == 6 and matches.goals[matches.sides == matches.teams.index("Rovers")].sum() == 7


def test_crowds_under_an_unusual_header():
    assert read(text("Date,Home,Away,Audience_Qty", "{day},{home},{away},900")).attendance.sum() == 5400


@pytest.mark.parametrize(("written", "decimal"), [("-125,300,400", [1.8, 4, 5]), ("evens,5/2,3/1", [2, 3.5, 4])])
def test_american_odds_without_a_plus_and_evens(written, decimal):
    matches = read(text(f"{PLAIN[0]},Odds home,Odds draw,Odds away", f"{PLAIN[1]},{written}"))
    assert matches.odds.T.tolist() == [pytest.approx(decimal)] * 6


def test_odds_that_cannot_be_read_are_reported():
    matches = read(text(f"{PLAIN[0]},B365H,B365D,B365A", f"{PLAIN[1]},2,3.5,4", "2024-10-05,Town,Rovers,,2,SP,4"))
    assert noticed(matches, "Line 8", "odds")


def test_prices_of_the_goals_are_not_prices_of_a_side():
    matches = read(text(f"{PLAIN[0]},B365H,B365D,B365A,B365>2.5,B365<2.5", f"{PLAIN[1]},2.5,3.2,2.9,1.8,2.1"))
    assert matches.odds[:, 0].tolist() == [2.5, 3.2, 2.9]


def test_an_encoding_is_named_in_a_note_and_can_be_chosen():
    raw = text(*PLAIN).replace("Rovers", "Łoś Śląsk").encode("cp1250")
    assert noticed(read(raw), "is read as", "encoding") and "Łoś Śląsk" in read(raw, encoding="cp1250").teams


def test_a_byte_that_does_not_fit_is_replaced_and_reported():
    raw = text(f"{PLAIN[0]},Ground", f"{PLAIN[1]},Pr#").replace("Rovers", "Åby").encode().replace(b"#", b"\xe9", 1)
    chosen = read(raw, encoding="utf-8")
    assert noticed(read(raw), "is read as") and "Åby" in chosen.teams and noticed(chosen, "not utf-8", "line 2")


def test_each_workbook_has_its_own_sheet():
    def book(name, *sheets):
        rows = [["Date", "Home", "Away", "Score"], *([day, home, away, f"{a}-{b}"] for day, home, away, a, b in SIX)]
        content = workbook(First=rows[:3], Second=[rows[0], *rows[3:]])
        return File(name, content, Answers(sheet=sheets))

    assert unasked(book("a.xlsx", "First"), book("b.xlsx", "Second")) == DATED
    with pytest.raises(SeveralSheets) as asked:
        read(book("a.xlsx", "First"), book("b.xlsx"))
    assert asked.value.file.name == "b.xlsx"


def test_a_league_that_is_named_anew_each_year_is_one_competition():
    this_year = text(f"{PLAIN[0]},League", f"{PLAIN[1]},harbour-2024-2025")
    last_year = this_year.replace("2024", "2023").replace("2025", "2024").partition("\n")[2]
    matches = read(this_year + last_year)
    assert matches.competitions == ("harbour",) and matches.seasons == ("2023/24", "2024/25")


@pytest.mark.filterwarnings("error")
def test_a_file_with_hundreds_of_columns():
    frame = pd.read_csv(io.StringIO(text(*PLAIN)))
    wide = frame.join(pd.DataFrame(0.5, frame.index, [f"stat {number}" for number in range(300)]))
    assert read(csv(wide)).extras.shape == (6, 300)


@pytest.mark.parametrize(
    ("kind", "header", "row"),
    [
        ("results", *PLAIN),
        ("events", "Date,Home,Away,Minute,Side,Event", "{day},{home},{away},10,home,goal"),
        ("lineups", "Date,Home,Away,Side,Player", "{day},{home},{away},home,Ash"),
        ("ratings", "Season,Club,Overall", "2023/24,{home},7{n}"),
    ],
)
def test_a_file_tells_its_kind(kind, header, row):
    assert kind_of(File("upload.csv", text(header, row).encode())) == kind
