"""What is made of a file that names its groups and rounds, with no preset."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from core import Analysis, CutOff, League
from core.reading import File
from core.season import project

from .common import certain_model
from .tournaments import CUP, GROUPS_AND_KNOCKOUT, tournament

SIX = ["Ayr", "Bath", "Cork", "Deal", "Elgin", "Frome"]
LEAGUE = [("League", one, other, 2, 0) for one, other in combinations(SIX, 2)]
FOUR_GROUPS = [
    (f"Group {letter}", f"{letter} {one}", f"{letter} {other}", 1, 0)
    for letter in "ABCD"
    for one, other in combinations(["Albion", "Borough", "City"], 2)
]


def analysis_of(sheet, **cut_off):
    return Analysis(League("Sheet", (File("sheet.csv", sheet.to_csv(index=False).encode()),)), CutOff(**cut_off))


def chances(season, simulations=400):
    return project(season, certain_model(season), simulations).table().set_index("team")


def certain(table, column):
    return set(table.index[table[column] == 1])


def test_groups_and_a_knockout_give_their_tables_rounds_and_champion():
    season = analysis_of(tournament(GROUPS_AND_KNOCKOUT)).season
    assert season.table("Group B").team.tolist() == ["Bath", "Deal", "Frome", "Hull"]
    assert season.table().points.tolist() == [9, 6, 3, 0] * 2
    assert season.table("final").winner.tolist() == ["Deal"]
    table = chances(season)
    assert certain(table, "p_semi_final") == {"Ayr", "Bath", "Cork", "Deal"}
    assert certain(table, "p_final") == {"Bath", "Deal"} and certain(table, "p_champion") == {"Deal"}
    assert "p_relegated" not in table and season.finished


def test_a_listed_tie_overrides_the_rule():
    rows = [*GROUPS_AND_KNOCKOUT[:12], ("Semi-final", "Ayr", "Hull", None, None), ("Semi-final", "Bath", "Cork", 3, 1)]
    table = chances(analysis_of(tournament(rows)).season)
    assert certain(table, "p_semi_final") == {"Ayr", "Bath", "Cork", "Hull"}
    assert table.p_champion["Deal"] == 0 and table.p_final[["Ayr", "Hull"]].sum() == pytest.approx(1)


def test_a_level_tie_was_won_by_the_team_that_went_on():
    rows = [*GROUPS_AND_KNOCKOUT[:12], ("Semi-final", "Ayr", "Deal", 1, 1), *GROUPS_AND_KNOCKOUT[13:]]
    assert analysis_of(tournament(rows)).season.ties().winner.tolist().count("Deal") == 2


def test_a_level_final_with_no_shoot_out_has_no_winner():
    season = analysis_of(tournament([*GROUPS_AND_KNOCKOUT[:14], ("Final", "Bath", "Deal", 1, 1)])).season
    assert not certain(chances(season), "p_champion") and "do not say who won" in season.format_notices[0]


def test_groups_alone_name_no_champion():
    season = analysis_of(tournament(GROUPS_AND_KNOCKOUT[:12], 8)).season
    assert season.prize("title") is None and chances(season).p_champion.isna().all()


def test_an_unknown_league_names_no_champion_and_no_relegation():
    season = analysis_of(tournament(LEAGUE, 9)).season
    assert not season.prizes and [zone.name for zone in season.zones] == ["First", "Last"]


@pytest.mark.parametrize("played", [0, 8, 11, 15])
def test_a_cup_is_played_out_to_its_final(played):
    table = chances(analysis_of(tournament(CUP), first=played).season)
    columns = ["p_round_of_16", "p_quarter_final", "p_semi_final", "p_final", "p_champion"]
    assert table[columns].sum().tolist() == pytest.approx([16, 8, 4, 2, 1])
    assert (table.p_champion > 0).sum() <= 16 - played


def test_a_cup_of_which_one_round_is_listed_has_the_others_too():
    table = chances(analysis_of(tournament(CUP[:8], 3)).season)
    assert table.p_champion.sum() == pytest.approx(1) and table.p_champion["Town P"] == 0


def test_teams_may_join_a_cup_late():
    rows = [("Quarter-final", "Ayr", "Bath", 1, 0), ("Quarter-final", "Cork", "Deal", 1, 0)]
    rows += [("Semi-final", "Ayr", "Elgin", 1, 0), ("Semi-final", "Cork", "Frome", 1, 0)]
    table = chances(analysis_of(tournament(rows), first=0).season)
    assert certain(table, "p_semi_final") == {"Elgin", "Frome"} and table.p_champion.sum() == pytest.approx(1)


@pytest.mark.parametrize(
    ("winner", "second", "of_tie"),
    [("1{}", "2{}", "W{}"), ("Winner Group {}", "Runner-up Group {}", "Winner Match {}")],
)
def test_placeholders_give_the_bracket(winner, second, of_tie):
    first_round = [
        ("Quarter-final", winner.format(one), second.format(other)) for one, other in ("AB", "CD", "BA", "DC")
    ]
    later = [("Semi-final", 13, 15), ("Semi-final", 14, 16), ("Final", 17, 18)]
    awaited = [*first_round, *((name, of_tie.format(one), of_tie.format(other)) for name, one, other in later)]
    season = analysis_of(tournament([*FOUR_GROUPS, *((*row, None, None) for row in awaited)])).season
    bracket = project(season, certain_model(season), 400).bracket()
    assert bracket.query("stage == 'Quarter-final' and tie == 2").team.tolist() == ["C Albion", "D Borough"]
    assert {team[0] for team in bracket.query("stage == 'Semi-final' and tie == 1").team} == {"A", "B"}
    assert chances(season).p_champion.sum() == pytest.approx(1)


def test_placeholders_that_cannot_be_read_still_give_the_rounds():
    awaited = [
        ("Semi-final", "Winner Group A", "Best second group"),
        ("Semi-final", "Winner Group B", "Winner Group X"),
    ]
    season = analysis_of(tournament([*GROUPS_AND_KNOCKOUT[:12], *((*row, None, None) for row in awaited)], 5)).season
    assert chances(season)[["p_semi_final", "p_champion"]].sum().tolist() == pytest.approx([4, 1])
    assert "drawn by lot" in season.format_notices[0]


def test_play_offs_end_a_single_round_robin_and_decide_the_title():
    ties = [("Semi-final", "Ayr", "Deal", 0, 1), ("Semi-final", "Bath", "Cork", 1, 0), ("Final", "Bath", "Deal", 0, 1)]
    season = analysis_of(tournament(LEAGUE + ties)).season
    assert season.finished and certain(chances(season), "p_champion") == {"Deal"}


@pytest.mark.parametrize("name", ["Cup", "Promotion"])
def test_other_ties_do_not_decide_the_title(name):
    ties = [("Semi-final", "Ayr", "Deal", 0, 1), ("Semi-final", "Bath", "Cork", 1, 0), ("Final", "Bath", "Deal", 0, 1)]
    season = analysis_of(tournament(LEAGUE + [(f"{name} {stage}", *match) for stage, *match in ties])).season
    assert season.prize("title") is None and chances(season).p_champion["Deal"] != 1


def test_a_named_split_keeps_its_parts_apart():
    lower = [("Relegation round", "Deal", other, 5, 0) for other in SIX[4:]] + [("Relegation round", *SIX[4:], 0, 0)]
    upper = [("Championship round", one, other, 1, 0) for one, other in combinations(SIX[:3], 2)]
    season = analysis_of(tournament(LEAGUE + lower + upper)).season
    assert season.table().team.tolist() == SIX and season.table().points.tolist() == [21, 15, 9, 12, 4, 1]
    assert "taken to keep all their points" in season.describe_rules()


def test_an_apertura_and_a_clausura_are_two_seasons():
    returns = [("Clausura", other, one, 1, 0) for _, one, other, *_ in LEAGUE]
    analysis = analysis_of(tournament([("Apertura", *match) for _, *match in LEAGUE] + returns))
    assert [label.split()[-1] for label in analysis.data.seasons] == ["Apertura", "Clausura"]
    leaders = [analysis.at(season=label).season.table().team[0] for label in analysis.data.seasons]
    assert leaders == ["Ayr", "Frome"]


@pytest.mark.parametrize("played", [0, 5, 11, 12, 13, 14])
def test_rewriting_the_future_changes_nothing(played):
    real = tournament(GROUPS_AND_KNOCKOUT)
    other = real.copy()
    is_later = real.index >= played
    other.loc[is_later, ["home_goals", "away_goals"]] = real.loc[is_later, ["away_goals", "home_goals"]].to_numpy()
    if played < 12:
        other.loc[12:, ["home", "away"]] = [["Goole", "Frome"], ["Hull", "Elgin"], ["Goole", "Elgin"]]
    elif played < 14:
        other.loc[14, ["home", "away"]] = ["Cork", "Ayr" if played == 12 else "Deal"]
    ours, theirs = (analysis_of(sheet, first=played) for sheet in (real, other))
    pd.testing.assert_frame_equal(ours.projection(simulations=300).table(), theirs.projection(simulations=300).table())
    assert np.array_equal(ours.tables.fixtures_left.matches.sides, theirs.tables.fixtures_left.matches.sides)


def test_a_second_group_stage_is_not_taken_for_a_knockout():
    second = [("Group C", one, other, 1, 0) for one, other in combinations(["Ayr", "Bath", "Cork", "Deal"], 2)]
    season = analysis_of(tournament([*GROUPS_AND_KNOCKOUT[:12], *second, ("Final", "Ayr", "Bath", 0, 1)])).season
    assert season.prize("title") is None and "no place for 7 results" in season.format_notices[0]


def test_playing_for_third_place_does_not_make_a_team_the_winner_of_its_level_tie():
    rows = [("Semi-final", "Ayr", "Deal", 1, 1), GROUPS_AND_KNOCKOUT[13], ("Third place", "Ayr", "Cork", 1, 0)]
    season = analysis_of(tournament([*GROUPS_AND_KNOCKOUT[:12], *rows, ("Final", "Bath", "Deal", None, None)])).season
    assert certain(chances(season), "p_final") == {"Bath", "Deal"}
    assert sorted(season.table("Semi-final").winner) == ["Bath", "Deal"]


@pytest.mark.parametrize(("rows", "winner"), [(GROUPS_AND_KNOCKOUT, "Deal"), (CUP, "Town A")])
@pytest.mark.parametrize("dated", [True, False])
def test_a_tournament_of_one_day(rows, winner, dated):
    sheet = tournament(rows).assign(date="2024-06-01")
    season = analysis_of(sheet if dated else sheet.drop(columns="date")).season
    assert season.finished and certain(chances(season), "p_champion") == {winner}


def test_two_legs_and_a_pair_that_meets_again_in_the_final():
    semi_finals = [("Deal", "Ayr", 2, 0), ("Cork", "Bath", 0, 0), ("Ayr", "Deal", 1, 0), ("Bath", "Cork", 1, 0)]
    rows = [*GROUPS_AND_KNOCKOUT[:12], *(("Semi-final", *match) for match in semi_finals), GROUPS_AND_KNOCKOUT[14]]
    ties = analysis_of(tournament(rows)).season.ties().set_index("team")
    assert ties.score.to_dict() == {"Deal": "2-0, 0-1", "Cork": "0-0, 0-1", "Bath": "1-2"}
    assert ties.winner.to_dict() == {"Deal": "Deal", "Cork": "Bath", "Bath": "Deal"}
