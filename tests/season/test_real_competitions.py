"""Real competitions give their official tables, rounds and prizes, with no option but the stage and the season."""

import io
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from core import read, snapshot
from core.season import Season, project
from core.season.answers.certainty import decided
from core.season.answers.clinching import quick_bounds

from .common import certain_model

FILES = [
    *(f"world-cup-{year}.json" for year in (2018, 2022, 2026)),
    "euro-2024.json",
    "champions-league-2018-19.json",
    "champions-league-2024-25.json",
    "champions-league-2024-25.txt",
    "austria-2023-24.json",
    "belgium-2024-25.json",
    "greece-2024-25.json",
    "scotland-2024-25.json",
    "serie-b-2020-21.json",
    "championship-2023-24.json",
    "mls-2024.txt",
    "liga-mx-2024-25.json:Apertura",
    "liga-mx-2024-25.json:Clausura",
    "dfb-pokal-2018-19.json",
]
TABLES = ("group", "third-placed", "league phase", "regular season", "split")
COLUMNS = {
    "champion": "p_champion",
    "promoted": "p_promoted",
    "relegated": "p_relegated",
    "round 1": "p_round_of_64",
    "round 2": "p_round_of_32",
    "round one": "p_round_of_16",
    "conference semi-final": "p_quarter_final",
    "conference final": "p_semi_final",
    "play-off semi-final": "p_semi_final",
    "play-off final": "p_final",
    "europe play-off final": "p_europe_play_off",
}
BY_A_TIE = {
    "runner-up": ("Final", False),
    "third place": ("Third-place match", True),
    "fourth place": ("Third-place match", False),
}


@pytest.mark.parametrize("case", FILES)
def test_the_official_outcomes(shared, touchline, case):
    name, _, tournament = case.partition(":")
    folder = shared / "data/formats"
    official = pd.read_csv(folder / "outcomes.csv").query("file == @name")
    official = official[official.group == tournament] if tournament else official

    def run(command, *options):
        code, out, err = touchline(
            command, folder / name, *options, *["--season", tournament] * bool(tournament), "--csv"
        )
        assert code == 0, err
        return pd.read_csv(io.StringIO(out)).set_index("team")

    chances = run("project", "--simulations", 200)
    for stage, rows in official.groupby("stage"):
        if stage in TABLES:
            table = run("table", "--stage", stage).loc[rows.team]
            assert table.points.tolist() == rows.points.tolist()
            # Two teams that only cards could part, and whose order decided nothing, share the higher place.
            is_level = table.position.duplicated(keep=False).to_numpy() & (stage == "third-placed")
            assert (table.position.to_numpy() == rows.position)[~is_level].all(), stage
            assert rows.group.isna().all() or tournament or table.group.tolist() == rows.group.tolist()
        elif stage in ("champion", "runner-up") and name == "champions-league-2024-25.json":  # its final has no score
            assert 0 < chances.p_champion[rows.team].item() < 1
        elif stage == "runner-up" and "p_relegated" in chances:
            assert chances.p_2[rows.team].item() == 1
        elif stage in BY_A_TIE:
            round_name, has_won = BY_A_TIE[stage]
            (tie,) = run("table", "--stage", round_name).itertuples()
            assert rows.team.item() in (tie.Index, tie.opponent) and (rows.team.item() == tie.winner) == has_won
        elif stage == "relegation play-off":
            season = Season.of(snapshot(read(folder / name)))
            (places,) = (places for zone, places in season.zones.items() if zone.kind == stage)
            assert set(season.table().team[list(places)]) == set(rows.team)
        else:
            column = COLUMNS.get(stage, "p_" + stage.replace(" ", "_").replace("-", "_"))
            assert set(chances.index[chances[column] > 0]) == set(chances.index[chances[column] == 1]) == set(rows.team)


def stopped_at(shared, case, share):
    name, _, tournament = case.partition(":")
    matches = read(shared / "data/formats" / name)
    played = snapshot(matches, season=tournament or None).current.played.sum()
    return snapshot(matches, season=tournament or None, first=int(played * share))


@pytest.mark.parametrize("share", [0, 0.5, 0.78, 0.9, 0.97, 0.995])
@pytest.mark.parametrize("case", FILES)
def test_chances_add_up_and_agree_with_what_is_proved_and_what_happened(shared, case, share):
    season = Season.of(stopped_at(shared, case, share))
    projection = project(season, certain_model(season), 300)
    in_the_end = project(season.in_the_end(), certain_model(season), 4)
    for outcome in season.rounds:
        assert projection.chance(outcome).sum() == pytest.approx(2 * season.stages[outcome.parts[0][0]].size)
    assert projection.champion.sum() == pytest.approx(1)
    assert projection.positions.sum(1) == pytest.approx(int(season.has_table))
    assert projection.totals.sum(1) == pytest.approx(int(season.has_table))
    for outcome in [*season.rounds, *season.prizes]:
        proved, chance = decided(season, outcome, quick_bounds(season)), projection.chance(outcome)
        assert np.isin(chance[proved], (0, 1)).all(), outcome.name
        assert (chance[proved] == in_the_end.chance(outcome)[proved]).all(), outcome.name


@pytest.mark.parametrize("share", [0.5, 0.9])
@pytest.mark.parametrize("case", FILES)
def test_other_scores_and_other_qualifiers_after_the_cut_off_change_nothing(shared, case, share):
    stopped = stopped_at(shared, case, share)
    season, full, rng = Season.of(stopped), stopped.full, np.random.default_rng(0)
    is_hidden = full.played & ~stopped.known.played
    sides = full.sides.copy()
    if season.has_table and not season.stages[0].finished:
        is_in_later_stage = is_hidden & (full.stage != season.stages[0].matches.stage[0])
        other_team = np.arange(len(full.teams))
        other_team[season.teams] = rng.permutation(season.teams)
        sides[:, is_in_later_stage] = other_team[sides[:, is_in_later_stage]]
    rewritten = replace(full, sides=sides, goals=np.where(is_hidden, rng.poisson(1.3, sides.shape), full.goals))
    other = Season.of(snapshot(rewritten, season=stopped.label, first=stopped.current.played.sum()))
    ours, theirs = (project(one, certain_model(one), 64).table() for one in (season, other))
    pd.testing.assert_frame_equal(ours, theirs)
