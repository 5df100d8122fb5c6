"""Scores, dates and names, as people write them."""

import pandas as pd
import pytest

from core import TouchlineError, read
from core.reading.merge.teams import near_names
from core.reading.problems import AmbiguousDates, BadLines

from .files import csv, lines, noticed, season

TWO_GOALS = "1\t0"


def scored(*cells, header="Score"):
    return (
        f"Home\tAway\t{header}\nTown\tRovers\t{'1-0' if header == 'Score' else TWO_GOALS}\nRovers\tTown\t"
        + "\t".join(cells)
    )


def dated(*days, header="Date"):
    rows = "".join(f"\n{day};Team {n};Team {n + 1};1-0" for n, day in enumerate(days))
    return [line[:10] for line in lines(f"{header};Home;Away;Score{rows}")]


@pytest.mark.parametrize(
    "cell",
    [
        "2-1",
        "2 : 1",
        "2–1",
        "2−1",
        "2x1",
        "2 a 1",
        "2 1",
        "2/1",
        "２－１",
        "2対1",
        "2-1 (0-1)",
        "2:1 n.V.",
        "02:01:00",
        "2-1[a]",
    ],
)
def test_scores(cell):
    assert lines(scored(cell))[1] == "Rovers 2-1 Town"


@pytest.mark.parametrize(
    "cell",
    [
        "(4) 1–1 (3)",
        "1 (4) - 1 (3)",
        "1-1 (4-3 pens)",
        "1-1 pens 4-3",
        "4-3 pen. 1-1 aet",
        "5:4 n.E. (1:1, 0:0)",
        "1-1(PK4-2)",
    ],
)
def test_shoot_out_goals_never_count(cell):
    assert lines(scored(cell))[1] == "Rovers 1-1 Town"


@pytest.mark.parametrize(
    "cell",
    [
        "",
        "v",
        "vs.",
        "-:-",
        "P-P",
        "P - P",
        "Postponed",
        "A - A",
        "V-V",
        "abgesagt",
        "中止",
        "15:00",
        "1-0 abandoned",
        "TBC",
    ],
)
def test_unplayed_matches_are_fixtures(cell):
    assert lines(scored(cell))[1] == "Rovers v Town"


def test_a_handball_score_is_not_a_kick_off_time():
    assert lines("Heim,Gast,Ergebnis\nKiel,Berlin,28:26\nBerlin,Kiel,20:30\n")[1] == "Berlin 20-30 Kiel"


@pytest.mark.parametrize(
    ("text", "goals"),
    [
        (scored("3-0 w/o"), [3, 0]),
        (scored("0–2 (awd.)"), [0, 2]),
        (scored("H - W"), [3, 0]),
        (scored("A - W"), [0, 3]),
        (scored("L", "W", header="HG\tAG"), [0, 3]),
        (scored("3 (w/o)", "0", header="HG\tAG"), [3, 0]),
        (scored("0", "3", "Match awarded to Town", header="HG\tAG\tNotes"), [0, 3]),
        (scored("", "", "Home walkover", header="HG\tAG\tStatus"), [3, 0]),
    ],
)
def test_awarded_results_count_in_the_table_and_not_in_the_fit(text, goals):
    matches = read(text)
    assert matches.goals[:, 1].tolist() == goals
    assert len(matches.results) == 1 and noticed(matches, "Line 3", "table")


def test_a_walkover_without_a_winner_is_reported_and_unplayed():
    matches = read(scored("W/O", "", header="HG\tAG"))
    assert len(matches.fixtures) == 1 and noticed(matches, "Line 3", "no winner")


@pytest.mark.parametrize(
    ("column", "goals", "remark", "played"),
    [
        ("Status", "0", "incomplete", False),
        ("Status", "1", "Abandoned", False),
        ("Status", "0", "P", True),
        ("Status", "1", "Live", False),
        ("Status", "1", "Rearranged", True),
        ("Finished", "0", "FALSE", False),
        ("Notes", "0", "Match Postponed", False),
        ("Notes", "1", "Postponed from 3 May", True),
        ("Notes", "1", "Penalty awarded late on", True),
    ],
)
def test_remarks(column, goals, remark, played):
    assert len(read(scored(goals, "0", remark, header=f"HG\tAG\t{column}")).results) == 1 + played


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (scored("2.5", "1", header="HG\tAG"), "whole numbers"),
        (scored("-1", "1", header="HG\tAG"), "whole numbers"),
        (scored("999", "1", header="HG\tAG"), "0 to 200"),
        (scored("2", "", header="HG\tAG"), "only one side"),
        (scored("2.5-1"), "cannot be read"),
        (scored("2-1-3"), "cannot be read|into dates"),
        (scored("two nil"), "cannot be read"),
        (scored("5:4 n.E."), "shoot-out"),
        ("Home,Away,Score\nTown,Rovers,1-0\nTown,town ,1-1", "plays itself"),
        ("Home,Away,Score\nTown,Rovers,1-0\nTown,,1-1", "no name"),
        ("Date,Home,Away,Score\n13/02/2024,Town,Rovers,1-0\n30/02/2024,Rovers,Town,1-1", "30/02/2024"),
    ],
)
def test_a_bad_line_is_named_and_is_dropped_only_when_asked(text, cause):
    with pytest.raises(BadLines, match=f"line 3: .*({cause})"):
        read(text)
    matches = read(text, skip_bad_lines=True)
    assert len(matches) == 1 and noticed(matches, "Line 3: set aside")


@pytest.mark.parametrize(
    "cell", ["02-Jan", "2-Apr", "Jan-00", "02. Jan", "2024-01-02", "02/01/2024", "45293", "2月1日"]
)
def test_scores_that_a_spreadsheet_turned_into_dates_are_never_guessed(cell):
    with pytest.raises(TouchlineError, match=r"into dates.*line 3"):
        read(scored(cell), skip_bad_lines=True)


@pytest.mark.parametrize(
    "cell",
    [
        *(
            "2018-08-17",
            "2018-08-17T23:30:00+09:00",
            "17/08/2018 20:00",
            "8/17/2018",
            "17.08.2018",
            "20180817",
            "43329",
        ),
        *(
            "Week 1 - 17/08/2018",
            "Round 2, Aug 17 2018",
            "Week 3 - Friday 17th of August 2018",
            "Aug 17, 18",
            "2018 Aug 17",
        ),
        *("1534536000", "Fri Aug 17 2018", "Aug 17 2018 - 3:00pm", "Friday 17th August 2018", "17-Aug-18", "17AUG2018"),
        *(
            "Fr., 17.08.2018",
            "17 de agosto de 2018",
            "ven. 17 août 2018",
            "2018年8月17日(金)",
            "2018. 8. 17.",
            "2018년 8월 17일",
        ),
    ],
)
def test_dates(cell):
    assert dated(cell) == ["2018-08-17"]


def test_one_date_settles_the_order_for_the_whole_file():
    assert dated("01/02/2024", "13/02/2024") == ["2024-02-01", "2024-02-13"]
    assert dated("01/02/2024", "02/13/2024") == ["2024-01-02", "2024-02-13"]
    with pytest.raises(BadLines, match="unlike the others"):
        dated("13/02/2024", "14/02/2024", "02/15/2024")


def test_weekdays_points_and_two_digit_years_settle_it_too():
    assert dated("Sat;03/08/2024", "Sat;10/08/2024", header="Day;Date") == ["2024-08-03", "2024-08-10"]
    assert dated("Sa 08/03/2024", "Sa 08/10/2024") == ["2024-08-03", "2024-08-10"]
    assert dated("03.08.2024", "10.08.2024") == ["2024-08-03", "2024-08-10"]
    assert dated("18/08/10", "18/08/11", "18/09/01") == ["2018-08-10", "2018-08-11", "2018-09-01"]
    assert dated("14/08/99", "15/01/00") == ["1999-08-14", "2000-01-15"]


@pytest.mark.parametrize("year", ["2024", "24"])
def test_dates_that_read_either_way_are_asked_about(year):
    text = f"Date,Home,Away,Score\n03/08/{year},Town,Rovers,1-0\n10/08/{year},Rovers,Town,1-1\n"
    with pytest.raises(AmbiguousDates, match="3 August or 8 March"):
        read(text)
    assert lines(text, date_order="day-first")[0].startswith("2024-08-03")
    assert lines(text, date_order="month-first")[0].startswith("2024-03-08")


def test_dates_that_a_spreadsheet_half_converted_the_wrong_way_round():
    frame = season()
    days = frame["date"]
    mixed = days.dt.strftime("%d/%m/%Y").mask(days.dt.day <= 12, days.dt.strftime("%Y-%d-%m"))
    assert lines(csv(frame.assign(date=mixed))) == lines(frame)
    assert noticed(read(csv(frame.assign(date=mixed))), "swapped")


def respelt(name, every=5):
    frame = season(teams=["Málaga", "Marchester United", "Marchester City", "Wilverhampton Wanderers"], legs=4)
    old, new = name
    return frame.assign(home=frame["home"].mask((frame["home"] == old) & (frame.index % every < 2), new))


@pytest.mark.parametrize(
    "spelling", ["MALAGA", " málaga ", "Ma\u0301laga", "Málaga FC", "A.F.C. Málaga", "Málaga\u200b"]
)
def test_sure_spellings_are_one_team(spelling):
    assert read(respelt(("Málaga", spelling))).teams == read(respelt(("", ""))).teams


@pytest.mark.parametrize("other", ["2024-08-24,Bury AFC,Bury,1-0", "2024-08-17,Bury AFC,Athletic,1-0"])
def test_fc_is_another_club_if_they_meet_or_play_on_the_same_day(other):
    assert {"Bury", "Bury AFC"} <= set(read(f"Date,Home,Away,Score\n2024-08-17,Bury,Town,1-0\n{other}").teams)


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Marchester United", "Mar Utd"),
        ("Marchester City", "Marchster City"),
        ("Wilverhampton Wanderers", "Wilves"),
        ("Málaga", "Malaga."),
    ],
)
def test_near_names_are_offered_and_merged_only_when_asked(name, short):
    frame = respelt((name, short))
    assert near_names(read(frame)) == [(short, name)]
    assert lines(frame, merge={short: name}) == lines(respelt(("", "")))


def test_teams_that_meet_cannot_be_merged():
    with pytest.raises(TouchlineError, match="play each other"):
        read(season(), merge={"Rovers": "Town"})


def test_names_stay_text():
    teams = ["NA", "1860", "=1+1", "None", "![x](http://127.0.0.1:9/x.png)", "Home Farm"]
    assert set(read(csv(season(teams=teams))).teams) == set(teams)


@pytest.mark.parametrize("gap", [" ", ""])
def test_country_codes_around_names_are_dropped(gap):
    hosts, visitors = [f"Arsenal{gap}eng", f"Lyon{gap}fr"], [f"fr{gap}Lyon", f"eng{gap}Arsenal"]
    assert read(pd.DataFrame({"Home": hosts, "Score": "1–0", "Away": visitors})).teams == ("Arsenal", "Lyon")
