"""A chance is worded alike wherever it is shown, and says what it supposes."""

import io

import pandas as pd
import pytest
from pytest import approx

from core import Analysis, CutOff, sample_league
from core.markets import result_bets
from core.report.chances import bracket_in_words, chances_by_points, chances_by_week, chances_of
from core.report.season_text import what_if_answer
from core.report.tables.season_sheets import projected_sheet, rounds_sheet
from core.report.text import Chance
from core.report.week_parts import scenario_news
from core.season import templates

from ..leagues import simulated
from .tournaments import CUP, GROUPS_AND_KNOCKOUT, analysed, tournament


@pytest.fixture(scope="module")
def suspended():
    return Analysis(sample_league(), CutOff(until="2020-03-13"))


def test_a_chance_reads_as_certain_only_if_proved_and_names_what_it_supposes():
    chances = [Chance(1), Chance(1, True), Chance(0), Chance(0, True), Chance(0.384, supposing="if A win")]
    assert list(map(str, chances)) == [">99%", "100%", "<1%", "0%", "38% if A win"]


def test_results_that_settle_the_title_move_it_from_all_but_certain_to_certain(suspended):
    season, bounds = suspended.season, suspended.endings.proved_bounds()
    team, title = season.team("Liverpool"), season.prize("title")
    before = chances_of(suspended.projection(), title, bounds)[team]
    sentence = what_if_answer(season, team, title, before, Chance(1, True, "with these results"))
    assert sentence.endswith("from >99% to 100%.")


def test_the_race_and_the_points_needed_have_the_tables_proofs(suspended):
    projection, bounds, weeks = suspended.projection(), suspended.endings.proved_bounds(), suspended.race()
    season = projection.season
    by_points = chances_by_points(suspended.endings.outlook("Norwich"), projection, bounds)
    for target in season.targets:
        chances = chances_of(projection, target, bounds)
        assert chances_by_week(weeks, target).iloc[-1][season.names].tolist() == chances
        assert {chance.proved for chance in by_points[target.name]} == {chances[season.team("Norwich")].proved}
    assert set(map(str, by_points[season.targets[0].name])) == {"0%"}


def test_a_team_with_nothing_in_doubt_is_offered_the_fate_that_it_has(suspended):
    projection = suspended.at(until="2020-07-15").projection()
    fates = [projection.open_target(projection.season.team(team)).kind for team in ("Norwich", "Liverpool")]
    assert fates == ["relegation", "title"]


def test_a_scenario_gives_the_chance_of_its_own_conditions(suspended):
    analysis = suspended.at(until="2019-04-29")
    forecasts = analysis.next_round()
    for scenario in analysis.scenarios():
        product = 1
        for team, opponent, results in scenario.conditions:
            at_home = forecasts[(forecasts.home == team) & (forecasts.away == opponent)][["p_home", "p_draw", "p_away"]]
            away = forecasts[(forecasts.away == team) & (forecasts.home == opponent)][["p_away", "p_draw", "p_home"]]
            product *= (at_home if len(at_home) else away).to_numpy()[0] @ results
        assert scenario.way_chance == approx(product) and product <= scenario.chance + 1e-9
        assert not scenario.conditions or f"Chance: {Chance(product)}" in scenario_news(scenario)
    assert any(one.way_chance < one.chance - 0.05 for one in analysis.scenarios())


def test_every_bets_chance_is_one_over_its_fair_odds(suspended):
    fixture = suspended.teams.fixture("Arsenal", "Chelsea")
    grid = suspended.model.grids(fixture)[0]
    bets = result_bets(grid, fixture)
    assert list(bets.chance * bets.fair_odds) == approx([1] * len(bets))
    assert bets[bets.bet.str.contains("draw no bet")].fair_odds.iloc[0] == approx(grid.handicap(0).fair_odds)


def test_every_section_of_what_if_supposes_the_results_set(open_page, downloads):
    for section in ("Set results", "Matches that matter", "Points needed"):
        open_page("what_if", set="0.0.3", show=section)
        saved = pd.read_csv(io.StringIO(downloads[-1][1]))
        assert saved["Results set"].str.contains("0–3").all()


def test_a_result_that_is_set_no_longer_matters(suspended):
    target = suspended.projection().open_target(suspended.season.team("Bournemouth"))
    fixture = suspended.endings.outlook("Bournemouth").key_matches(target).index[0]
    assert fixture not in suspended.endings.outlook("Bournemouth", {fixture: (1, 0)}).key_matches(target).index


def test_the_table_has_the_matches_left_and_can_finish_only_once_it_tells(suspended):
    def saved(analysis):
        return projected_sheet(analysis.projection(), analysis.endings.known_bounds).frame()

    late, early = saved(suspended), saved(suspended.at(until="2019-12-16"))
    assert set(late.Played + late.Left) == set(early.Played + early.Left) == {38}
    assert "Can finish" in late and "Can finish" not in early


def test_a_phone_keeps_the_last_rounds():
    analysis = analysed(tournament(CUP[:8], 0))
    columns = rounds_sheet(analysis.projection(), analysis.endings.known_bounds).columns
    assert {"Semi-final", "Final", "Champion"} <= {column.label for column in columns if "wide" not in column.style}


def test_the_brackets_download_is_as_sure_as_its_picture():
    analysis = analysed(tournament(GROUPS_AND_KNOCKOUT[:12], 7))  # Group A is over, and Group B is not
    analysis = analysis.with_rules(templates.groups_and_knockout(analysis.rules, groups=2, qualifiers=4))
    rows = bracket_in_words(analysis.projection(), analysis.endings.proved_bounds())
    assert sorted(rows.team[rows.chance == "100%"]) == ["Ayr", "Cork"] and not rows.known.any()


def test_the_end_of_a_table_is_not_the_end_of_its_play_offs(open_page):
    frame = simulated(6).assign(stage="League")
    top = analysed(frame).season.table().team
    final = {"date": pd.Timestamp("2024-11-30"), "home": top[0], "away": top[1], "stage": "Final"}
    league = analysed(pd.concat([frame, pd.DataFrame([final])])).league
    assert "later rounds" in open_page("suspended", league).info[0].value
