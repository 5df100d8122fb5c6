"""Checking our table against one pasted from a web page."""

from dataclasses import replace

import pandas as pd
import pytest

from core import Analysis, CutOff, League, TouchlineError, read, sample_league, snapshot
from core.reading import opened
from core.season import Rules, Season
from core.season.official_table.check import check_table

SPELT = {
    "Aston Villa": "Aston Villa Football Club",
    "Manchester City": "Man City",
    "Brighton": "Brighton & Hove Albion",
    "Nottingham Forest": "Nott'm Forest",
}
HEADER = "Pos\tTeam\tPld\tW\tD\tL\tGF\tGA\tGD\tPts\tQualification or relegation\n"
LAYOUTS = {
    "encyclopaedia": "{place}\t{name} (C)\t{p}\t{w}\t{d}\t{l}\t{f}\t{a}\t{minus}\t{pts}[a]\tInto the 2024–25 cup\n",
    "a cell to a line": "{place}.\n{name}\n{p}\n{w}\n{d}\n{l}\n{f}:{a}\n{gd}\n{pts}\n",
    "next match": "{place}\n{name} crest\n{name}\n{p}\t{w}\t{d}\t{l}\t{f}\t{a}\t{gd}\t{pts}\nW\nD\nL\nArsenal\n",
    "previous place": "{place}\n{w}\n{name}\t{p}\t{w}\t{d}\t{l}\t{f}\t{a}\t{gd}\t{pts}\n",
    "home and away": "{place}\t{name}\t{p}\t{w}\t0\t0\t{f}\t0\t0\t{d}\t{l}\t0\t{a}\t{gd}\t{pts}\n",
    "spaces": "{place} {name} {p} {w} {d} {l} {f} {a} {gd} {pts} W W D L W\n",
    "points first": "{place}º\t{name}\t{pts}\t{p}\t{w}\t{d}\t{l}\t{f}\t{a}\t{gd}\n",
    "ties last": "{place}\t{name}\t{p}\t{w}\t{l}\t{d}\t{f}\t{a}\t{gd}\t{pts}\t1.85\n",
    "name doubled": "{place}\t{name}{name}\t{p}\t{w}\t{d}\t{l}\t{f}\t{a}\t{gd}\t{pts}\n",
    "code run in": "{place}\tABC{name}\t{p}\t{gd}\t{pts}\n",
    "brief": "{place} {name} {p} {gd} {pts}\n",
    "brief, points first": "{place} {name} {pts} {p} {gd}\n",
    "commas": "{name},{p},{pts}*\n",
    "points alone": "{place}. {name} {pts}\n",
}


def season(matches, until=None):
    return Season.of(snapshot(matches, season="2023/24", until=until), Rules.standard(20))


def pasted(standings, layout=LAYOUTS["spaces"], **taken):
    official = standings.assign(points=standings["points"] - standings["team"].map(taken).fillna(0).astype(int))
    return "".join(
        layout.format(
            place=place,
            name=SPELT.get(row.team, row.team),
            p=row.played,
            w=row.won,
            d=row.drawn,
            l=row.lost,
            f=row.goals_for,
            a=row.goals_against,
            gd=row.goal_difference,
            minus=f"{row.goal_difference:+}".replace("-", "−"),
            pts=row.points,
        )
        for place, row in enumerate(official.sort_values("points", ascending=False).itertuples(), 1)
    )


def checked(text, ours):
    return check_table(text, ours.standings, ours.remaining)


def offers(check):
    return {difference.team: difference.deduction for difference in check.differences}


@pytest.mark.parametrize("until", [None, "2023-09-04"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_table_is_read_however_it_was_copied(premier_league, layout, until):
    ours = season(premier_league, until)
    check = checked(HEADER + pasted(ours.standings, LAYOUTS[layout], Everton=8, Brighton=-1), ours)
    assert offers(check) == {"Everton": 8, "Brighton": -1} and not check.absent and not check.strangers


def test_names_may_come_before_all_the_figures(premier_league):
    ours = season(premier_league)
    names, figures = "{place}\nABC\n{name}\n", "{p}\t{w}\t{d}\t{l}\t{f}\t{a}\t{gd}\t{pts}\n"
    text = pasted(ours.standings, names, Everton=8) + "GP W D L F A GD P\n" + pasted(ours.standings, figures, Everton=8)
    assert offers(checked(text, ours)) == {"Everton": 8}


def test_numbers_and_brackets_in_names_are_not_figures():
    results = pd.DataFrame(
        [("Hannover 96", "1860 Rosenheim", 2, 0), ("Rovers (B)", "Rovers", 1, 1)],
        columns=["home", "away", "home_goals", "away_goals"],
    )
    ours = Season.of(snapshot(read(results)), Rules.standard(4))
    text = "1 Hannover 96 1 3\n2 Rovers 1 1\n3 Rovers (B) 1 0\n4 1860 Rosenheim 1 0\n"
    assert offers(checked(text, ours)) == {"Rovers (B)": 1}


def test_missing_results_are_pointed_to_and_not_offered_as_deductions(premier_league):
    ours, official = season(premier_league, "2024-05-14"), season(premier_league, "2024-05-15")
    for layout in ("spaces", "brief"):
        check = checked(pasted(official.standings, LAYOUTS[layout]), ours)
        assert offers(check) == dict.fromkeys(["Chelsea", "Newcastle", "Manchester United", "Brighton"], 0)
        assert check.differences[0].explanation == "We lack 1 of their results, probably Brighton v Chelsea."


def test_a_deduction_is_found_even_beside_missing_results(premier_league):
    check = checked(pasted(season(premier_league).standings, Everton=8), season(premier_league, "2023-11-01"))
    assert [(found.team, found.deduction) for found in check.differences if found.deduction] == [("Everton", 8)]


def test_a_wrong_result_or_score_is_not_a_deduction(premier_league):
    ours = season(premier_league)
    official = ours.standings.set_index("team")
    official.loc["Fulham", ["won", "drawn", "points"]] += [1, -1, 2]
    official.loc["Luton", "goals_for"] += 1
    check = checked(pasted(official.reset_index()), ours)
    assert offers(check) == {"Fulham": 0, "Luton": 0}
    assert [found.explanation.split(":")[0] for found in check.differences] == ["A result differs", "A score differs"]


def test_rows_that_are_not_found_are_named(premier_league):
    ours = season(premier_league)
    check = checked(pasted(ours.standings).replace("Luton", "Leeds United"), ours)
    assert (check.differences, check.absent, check.strangers) == ([], ["Luton"], ["Leeds United"])


@pytest.mark.parametrize("text", ["", "hello", "1 Ajax 34 80\n2 PSV 34 79", "Arsenal\nChelsea", "1 2 3", "x" * 50_001])
def test_other_text_is_refused(premier_league, text):
    with pytest.raises(TouchlineError):
        checked(text, season(premier_league))


def test_the_page_offers_a_difference_as_a_deduction_and_then_agrees(open_page):
    def press(label):
        return next(button for button in app.button if button.label == label).click().run()

    analysis = Analysis(sample_league(), CutOff(season="2023/24"))
    app = open_page("rules", season="2023/24")
    box = next(box for box in app.text_area if "league's website" in box.label)
    box.set_value(pasted(analysis.season.standings, Fulham=3, Chelsea=-1))
    press("Check")
    assert {"Deduct 3 points", "Add 1 point", "Apply all 2"} <= {button.label for button in app.button}
    press("Deduct 3 points")
    assert not app.success
    press("Add 1 point")
    assert "agree on 20 teams" in app.success[0].value


def test_the_page_points_to_missing_results(open_page):
    standings = Analysis(sample_league(), CutOff(season="2023/24")).season.standings
    official = standings.assign(
        **{name: standings[name] + (standings.index < 2) for name in ("played", "drawn", "points")}
    )
    app = open_page("rules", season="2023/24")
    next(box for box in app.text_area if "league's website" in box.label).set_value(pasted(official))
    next(button for button in app.button if button.label == "Check").click().run()
    assert not app.exception and "results of 2 teams differ" in app.warning[0].value


def test_a_deduction_from_the_official_table_is_unknown_at_an_earlier_cut_off():
    analysis = Analysis(sample_league(), CutOff(season="2022/23", until="2023-01-01"))
    official = pasted(analysis.tables.newest_season.standings, Fulham=3)
    mended = replace(
        analysis, league=analysis.rulebook.league_with_deductions(analysis.rulebook.check_table(official).differences)
    )
    assert not mended.rulebook.check_table(official).differences
    assert mended.season.standings["deducted"].sum() == 0
    assert mended.at(until=None).season.standings["deducted"].sum() == 3


def test_a_deduction_after_a_split_is_not_halved(shared):
    league = League("Austria", (opened(shared / "data/formats/austria-2023-24.json"),))
    analysis = Analysis(league)
    official = pasted(analysis.season.standings, LASK=3)
    assert (
        not replace(
            analysis,
            league=analysis.rulebook.league_with_deductions(analysis.rulebook.check_table(official).differences),
        )
        .rulebook.check_table(official)
        .differences
    )
