"""A season is tested against what its matches show, and each question has an answer that puts it right."""

import io
import json
from dataclasses import replace

import pandas as pd
import pytest

from core import Analysis, League
from core.league.file import from_file, to_bytes
from core.reading import File

from ..reading.files import NAMES, csv, season

SERIES = [("Rovers", "Town"), ("Town", "Rovers"), ("Rovers", "Town")]


def analysis_of(frame):
    return Analysis(League("Orchard", (File("results.csv", csv(frame)),)))


def answered(analysis, label):
    (doubt,) = analysis.reading.doubts
    (remedy,) = (remedy for said, remedy in doubt.remedies.items() if said.startswith(label))
    return Analysis(replace(analysis.league, answers=analysis.league.answers | remedy))


def followed_by(frame, pairs):
    days = frame["date"].max() + pd.to_timedelta(range(1, len(pairs) + 1), "D")
    later = pd.DataFrame(pairs, columns=["home", "away"]).assign(date=days, home_goals=1, away_goals=0)
    return pd.concat([frame, later], ignore_index=True)


def test_play_offs_without_a_label():
    analysis = answered(analysis_of(followed_by(season(), SERIES)), "They are play-offs")
    assert not analysis.reading.doubts
    assert analysis.season.table().equals(analysis_of(season()).season.table())


def test_a_split_without_a_label_and_its_points():
    regular = analysis_of(season()).season.table().set_index("team")["points"]
    a, b, c, d, e, f = regular.index
    circles = [(a, b), (b, c), (c, a), (d, e), (e, f), (f, d)]  # one more win for each team
    analysis = answered(analysis_of(followed_by(season(), circles)), "The league splits")
    table = answered(analysis, "They are halved, and rounded up").season.table().set_index("team")
    assert table["points"].to_dict() == ((regular + 1) // 2 + 3).to_dict()
    assert set(table.index[:3]) == {a, b, c}


def test_a_cup_without_labels():
    a, b, c, d, e, f, g, h = NAMES[:8]
    ties = [(a, b), (c, d), (e, f), (g, h), (a, c), (e, g), (a, e)]
    cup = answered(analysis_of(followed_by(season(), ties)[30:]), "It is a cup").season
    assert list(cup.names[cup.achieved(cup.prize("title"))]) == [a]


def test_two_leagues_that_no_column_parts():
    others = [f"{name} Vale" for name in NAMES[:6]]
    (doubt,) = analysis_of(pd.concat([season()[:12], season(teams=others)[:12]])).reading.doubts
    assert doubt.message.startswith("No match joins")


@pytest.mark.parametrize("teams", [4, 7, 10])
def test_a_double_round_robin_is_never_asked_about_on_its_way(teams):
    frame = season(teams=NAMES[:teams])
    assert [played for played in range(2, len(frame), 2) if analysis_of(frame[:played]).rulebook.doubts] == []


def test_a_league_saved_at_version_1_opens_with_the_question_beside_it(tmp_path, touchline):
    saved = json.loads(to_bytes(analysis_of(followed_by(season(), SERIES)).league))
    path = tmp_path / "old.touchline.json"
    path.write_text(json.dumps(saved))
    assert touchline("table", path)[0] == 2
    path.write_text(json.dumps(saved | {"version": 1}))
    code, _, err = touchline("table", path)
    assert code == 0 and "--extra-matches play-offs" in err
    saved_again = to_bytes(from_file(File(path.name, path.read_bytes())))
    reading = Analysis(from_file(File(path.name, saved_again))).reading
    assert reading.doubts == ()
    assert [doubt.subject for doubt in reading.doubts_beside] == ["extra matches of 2024/25"]


FOUR = {"Ash": 9, "Cedar": 4, "Dale": 2, "Birch": 1}


@pytest.mark.parametrize(
    ("name", "options", "points"),
    [
        ("numbered.txt", [], FOUR),
        ("scorers-and-slips.txt", [], FOUR),
        ("chat.txt", [], FOUR),
        ("cover-sheet.xlsx", [], FOUR),
        ("long-pause.csv", [], {"Ash": 27}),
        ("play-off-series.csv", ["--extra-matches", "play-offs"], {"Ash": 18, "Birch": 12}),
        ("league-id.csv", ["--column", "competition=league_id", "--competition", "71"], {"Ash": 18}),
        ("league-id.csv", ["--column", "competition=league_id", "--competition", "72"], {"Gorse": 18}),
        ("typo-in-second-leg.csv", ["--merge", "Harchter Town=Harchester Town"], {"Harchester Town": 18}),
        ("formations-cp1251.csv", ["--encoding", "cp1251"], {"Ясень": 9}),
    ],
)
def test_files_of_awkward_structure(shared, touchline, name, options, points):
    path = shared / "inputs/structure" / name
    if options:
        code, _, err = touchline("table", path)
        assert code == 2 and options[0] in err and options[1] in err
    code, out, err = touchline("table", path, *options, "--csv")
    assert code == 0, err
    assert pd.read_csv(io.StringIO(out)).set_index("team")["points"][list(points)].to_dict() == points


def test_an_apertura_of_one_round_robin_gains_no_fixtures():
    analysis = analysis_of(season(legs=1, competition="Valley League - Apertura"))
    assert len(analysis.season.remaining) == 0 and "whole season, or half" in analysis.season.question


def test_a_tie_has_two_legs_once_its_misspelt_team_is_merged(shared):
    path = shared / "inputs/structure/typo-in-second-leg.csv"
    analysis = answered(Analysis(League("Cup", (File(path.name, path.read_bytes()),))), "It is Harchester Town")
    assert (analysis.rules.stages[1].legs, len(analysis.season.remaining)) == (2, 4)


def test_the_table_says_which_results_it_has_no_place_for(tmp_path, touchline):
    others = [f"{name} Vale" for name in NAMES[:4]]
    groups = pd.concat([season(teams=NAMES[:4], group="A"), season(teams=others, group="B")], ignore_index=True)
    frame = followed_by(groups, [(NAMES[0], others[0]), (NAMES[0], others[1])])
    frame.loc[len(groups) :, "stage"] = "Play-offs"
    (path := tmp_path / "groups.csv").write_bytes(csv(frame))
    assert "no place for 2 results" in touchline("table", path)[2]


def test_the_page_asks_and_remembers_the_answer(open_page):
    app = open_page("your_data", analysis_of(followed_by(season(), SERIES)).league)
    (button,) = (button for button in app.button if button.label.startswith("They are play"))
    button.click().run()
    assert not app.exception and not [button for button in app.button if button.label == "The file is right"]
    assert app.session_state["analysis"].league.answers.extra_matches == (("2024/25", "play-offs"),)
