"""What a cup's file says stands, and real competitions follow their own rule books."""

from dataclasses import replace

import pandas as pd
import pytest

from core import Analysis, CutOff, League, TouchlineError, read
from core.reading import opened
from core.report.tables.sections import section_html
from core.season import Rules, Withdrawal, from_settings, rules_for, templates
from core.season.rules.presets import preset_in, rules_of
from core.season.rules.stages import WITHOUT_THE_BOTTOM

from .common import places, season_of
from .tournaments import CUP, analysed, tournament


def cup_file(shared, name):
    path = shared / f"inputs/structure/{name}.csv"
    analysis = Analysis(League("Cup", (opened(path),)))
    settings = path.with_suffix(".json")
    return analysis.with_rules(from_settings(settings.read_text())) if settings.exists() else analysis


def chances(analysis):
    return analysis.projection(simulations=2000).table().set_index("team")


def sure_of(table, column):
    return sorted(table.index[table[column] == 1])


def real(shared, season, code, until=None):
    path = shared / f"data/openfootball/{season}/{code}.json"
    return Analysis(League("Real", (opened(path),)), CutOff(until=until))


def test_teams_with_byes_are_in_the_next_round(shared):
    analysis = cup_file(shared, "cup-byes")
    table = chances(analysis)
    assert len(sure_of(table, "p_quarter_final")) == 6
    assert sure_of(table, "p_semi_final") == ["Ash", "Birch", "Dune", "Fern"]
    assert table.p_champion.sum() == pytest.approx(1) and not analysis.reading.matches.notices
    renamed = analysis.with_team_renamed("Ash", "Oak")
    assert sure_of(chances(renamed), "p_semi_final") == ["Birch", "Dune", "Fern", "Oak"]


@pytest.mark.parametrize("results_stand", [True, False])
def test_a_withdrawn_team_gives_its_tie_away(shared, results_stand):
    analysis = cup_file(shared, "cup-withdrawal")
    table = chances(analysis.with_rules(replace(analysis.rules, withdrawals=(Withdrawal("Dune", results_stand),))))
    assert table.p_champion["Dune"] == 0 and sure_of(table, "p_final") == ["Ash"] and len(table) == 8


def test_a_listed_final_decides_the_title(shared):
    analysis = cup_file(shared, "round-left-out")
    assert sure_of(chances(analysis), "p_champion") == ["Elm"] and analysis.season.finished


def test_a_cup_may_leave_out_two_drawn_rounds():
    analysis = analysed(tournament([row for row in CUP if row[0] in ("Round of 16", "Final")]))
    table = chances(analysis)
    assert sure_of(table, "p_champion") == ["Town A"] and sure_of(table, "p_semi_final") == ["Town A", "Town B"]
    assert table.p_semi_final.sum() == pytest.approx(4) and analysis.season.finished


def test_unequal_groups_are_compared_by_the_match_or_without_the_bottom_team(shared):
    analysis = cup_file(shared, "unequal-groups")
    assert sure_of(chances(analysis), "p_semi_final") == ["Ash", "Elm", "Fern", "Holly"]
    groups, *later = analysis.rules.stages
    rules = replace(analysis.rules, stages=(replace(groups, unequal_groups=WITHOUT_THE_BOTTOM), *later))
    season = analysis.with_rules(rules).season
    # Without its win over Dune, Cedar has a draw and a defeat: behind Ivy's win too.
    assert list(season.table("Runners-up").team) == ["Fern", "Ivy", "Cedar"]
    assert sure_of(chances(analysis.with_rules(rules)), "p_semi_final") == ["Ash", "Elm", "Fern", "Holly"]


def test_an_opponent_that_only_stands_in_is_not_certain(shared):
    analysis = cup_file(shared, "thirds-of-48")
    slots = analysis.with_rules(rules_for(analysis.snapshot, "world-cup")).projection().bracket()
    thirds = slots[(slots.stage == "Round of 32") & slots.team.str.endswith("East")]
    assert thirds.groupby("team").chance.sum().tolist() == pytest.approx([1] * 8)
    assert sorted(thirds.team[thirds.chance > 0.99]) == ["Kiln East", "Larch East"]  # each has only one slot


def test_a_league_cannot_be_read_as_a_cup():
    analysis = analysed("Home,Away\nAsh,Birch\nCedar,Dune\nAsh,Cedar\nBirch,Dune\nAsh,Dune\nBirch,Cedar\n")
    with pytest.raises(TouchlineError, match="cannot be a cup's"):
        analysis.with_rules(templates.cup(Rules(), teams=4))


@pytest.mark.parametrize(
    ("season", "code", "day", "leader"),
    [("2019-20", "it.1", "2020-02-09", "Inter"), ("2024-25", "nl.1", "2025-02-09", "AFC Ajax")],
)
def test_who_was_top(shared, season, code, day, leader):
    assert real(shared, season, code, day).season.table().team[0] == leader


def test_spezia_and_verona_play_off(shared):
    both = ["Spezia Calcio", "Hellas Verona FC"]
    before = real(shared, "2022-23", "it.1", "2023-05-29")
    assert chances(before).p_relegated[both].tolist() == pytest.approx([0.5, 0.5], abs=0.08)
    assert chances(real(shared, "2022-23", "it.1")).p_relegated[both].tolist() == [1, 0]


def test_level_teams_share_their_places_until_the_play_off_is_known():
    rows = [("A", "B", 1, 1), ("A", "C", 5, 0), ("B", "C", 1, 0)]
    rules = {"meetings": 1, "play_off_if_level": (1,)}
    assert places(season_of(*rows, **rules).table()) == {"A": 1, "B": 1, "C": 3}
    assert places(season_of(*rows, **rules, order=("B",)).table()) == {"B": 1, "A": 2, "C": 3}
    assert places(season_of(*rows, **rules | {"meetings": 2}).table()) == {"A": 1, "B": 2, "C": 3}
    sheet = tournament([*(("League", *row) for row in rows), ("Play-off", "A", "B", 0, 1)])
    assert analysed(sheet).with_rules(Rules(**rules)).season.table().team[0] == "B"


@pytest.mark.parametrize(
    ("preset", "season", "champions_league", "europe"),
    [("netherlands", "2025/26", 3, 5), ("netherlands", "2026/27", 2, 4), ("portugal", "2026/27", 3, 6)],
)
def test_european_places_follow_the_season(preset, season, champions_league, europe):
    last = {zone.name: zone.last for zone in rules_of(preset_in(preset, season)).zones}
    assert (last["Champions League"], last["Europe"]) == (champions_league, europe)


@pytest.mark.parametrize(
    "code", ["en.1", "es.1", "de.1", "it.1", "fr.1", "nl.1", "pt.1", "tr.1", "sco.1", "gr.1", "at.1", "be.1"]
)
def test_each_top_division_has_its_european_places(shared, code):
    analysis = real(shared, "2024-25", code, "2024-12-01")
    table = chances(analysis)
    assert (table.p_champions_league <= table.p_europe).all() and 5 <= round(table.p_europe.sum()) <= 7
    assert "is won from higher" in section_html(analysis, "Projection", analysis.endings.known_bounds).replace(
        "s are won", " is won"
    )


def test_points_are_halved_as_soon_as_the_groups_are_known(shared):
    salzburg = chances(real(shared, "2023-24", "at.1", "2024-03-10")).loc["RB Salzburg"]
    assert salzburg.points == 25 <= salzburg.points_p10


@pytest.mark.parametrize(
    ("code", "title", "preset"),
    [("de.2", "2. Fußball-Bundesliga 2024/2025", "germany-2"), ("es.2", "Spanische Segunda División", "spain-2")],
)
def test_a_title_in_german_finds_its_preset(shared, code, title, preset):
    frame = read(shared / f"data/openfootball/2024-25/{code}.json").to_frame()
    assert analysed(frame.assign(competition=title)).rules.preset == preset


def test_a_file_with_no_title_is_known_by_its_clubs(shared):
    frame = pd.read_csv(shared / "inputs/same/fixturedownload.csv")
    assert analysed(frame.replace({"Tottenham": "Spurs", "Man United": "Man Utd"})).rules.preset == "england"
    frame = read(shared / "data/formats/champions-league-2024-25.txt").to_frame()
    assert analysed(frame.drop(columns="competition")).rules.preset == "champions-league"


def test_a_deduction_from_the_official_table_counts_on_the_last_day_of_the_league(shared):
    analysis = Analysis(League("Real", (opened(shared / "data/formats/championship-2023-24.json"),)))
    table = analysis.season.table()
    table.loc[0, "points"] -= 1
    pasted = table[["position", "team", "played", "points"]].to_csv(index=False, sep="\t")
    league = analysis.rulebook.league_with_deductions(analysis.rulebook.check_table(pasted).differences)
    assert replace(analysis, league=league).at(until="2024-05-04").season.table().points[0] == 96
