from datetime import date
from itertools import permutations
from pathlib import Path

import pytest

from core import TouchlineError, snapshot
from core.season import Award, Deduction, Rules, Season, Zone, project, rules_for
from core.season.infer.recognition import recognise
from core.season.rules.presets import presets
from core.season.rules.settings import from_settings, to_settings
from core.season.rules.stages import Table

from ..leagues import typed
from .common import certain_model, split_after, stopped_league

# Users keep these files. This text must open, and mean the same, in every release.
VERSION_1 = """{
  "version": 1, "name": "Sunday League", "win": 2, "draw": 1, "loss": 0,
  "tie_breaks": ["head_to_head_points", "goals_against"], "head_to_head_waits": true,
  "meetings": 3, "split": 4, "play_off_legs": 1,
  "zones": [{"name": "Drop", "first": -2, "last": -1, "kind": "relegation"}],
  "deductions": [{"team": "Málaga", "points": 3, "season": "2024/25", "date": "2024-10-01"}],
  "awards": [{"home": "A", "away": "B", "home_goals": 3, "away_goals": 0, "season": "", "date": null}]
}"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_1_opens_and_survives_a_round_trip(encoding):
    rules = from_settings(VERSION_1.encode(encoding))
    assert rules == Rules(
        name="Sunday League",
        win=2,
        tie_breaks=("head_to_head_points", "goals_against"),
        head_to_head_waits=True,
        meetings=3,
        stages=split_after(4),
        zones=(Zone("Drop", -2, -1, "relegation"),),
        deductions=(Deduction("Málaga", 3, "2024/25", date(2024, 10, 1)),),
        awards=(Award("A", "B", 3, 0),),
    )
    assert from_settings(to_settings(rules)) == rules


def test_the_defaults_of_version_1_do_not_change():
    ties = ("goal_difference", "goals_for", "head_to_head_points")
    expected = Rules(
        "Standard", 3, 1, 0, tie_breaks=ties, meetings=None, stages=(Table(),), zones=(Zone("Title", 1, 1, "title"),)
    )
    assert from_settings('{"version": 1}') == expected


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ('"win": "3"', '"win" must be a whole number'),
        ('"win": true', '"win" must be a whole number'),
        ('"win": 0', "most for a win"),
        ('"wins": 3', 'no field "wins"'),
        ('"tie_breaks": "wins"', "must be a list"),
        ('"tie_breaks": ["luck"]', '"luck" is not a tie-break'),
        ('"meetings": 500', "from 0 to 24 times"),
        ('"split": 6', "A split needs"),
        ('"zones": [{"name": "Top", "first": 4, "last": 1}]', "ends above"),
        ('"zones": [{"name": "Top", "first": 1, "last": 99999999999999999999999}]', "beyond any table"),
        ('"meetings": 2, "split": 99999999999999999999999', "beyond any table"),
        ('"zones": [{"name": "Top", "first": 1, "last": 1e999}]', '"last" must be a whole number'),
        ('"zones": [{"name": "Top", "first": 1, "last": 2, "colour": "red"}]', 'zones have no field "colour"'),
        (r'"name": "\ud800"', "half of a character"),
        (r'"\ud800": 1', "half of a character"),
        ('"meetings": "two"', '"meetings" must be a whole number'),
        ('"head_to_head_waits": 1', "true or false"),
        ('"tie_breaks": [1]', "text in quotes"),
        ('"deductions": [3]', "curly brackets"),
        ('"deductions": [{"team": "A"}]', 'has no "points"'),
        ('"deductions": [{"team": "A", "points": 1, "date": "1/2/24"}]', "must be a date"),
        ('"version": 4', "version 4"),
        ('"win": 3,', "not valid JSON"),
    ],
)
def test_a_bad_setting_is_named(fields, cause):
    with pytest.raises(TouchlineError, match=cause):
        from_settings(f'{{"version": 1, {fields}}}')


@pytest.mark.parametrize("content", [b"", b"\xff\x00\x80", b"[" * 50_000, b"[1]", b" " * 300_000], ids=range(5))
def test_other_files_are_refused(content):
    with pytest.raises(TouchlineError, match="settings file"):
        from_settings(content)


def test_every_preset_fits_a_league_of_its_size_in_every_era(premier_league):
    for name, entry in presets().items():
        stopped = stopped_league(0, teams=entry.get("teams", [9])[0], legs=1)
        if name != "cup":  # which refuses a league's fixtures
            season = Season.of(stopped, rules_for(stopped, name))
            assert len(season.zones) == len(season.rules.zones)
        assert all(recognise(stopped, code) == name for code in entry.get("codes", ()))
        for label in premier_league.seasons:
            assert rules_for(snapshot(premier_league, season=label), name).name == entry["name"]


def test_an_unknown_league_gets_standard_rules_and_an_unknown_name_the_choices():
    stopped = stopped_league(0, teams=20)
    assert rules_for(stopped) == Rules.standard(20)
    with pytest.raises(TouchlineError, match="england, championship"):
        rules_for(stopped, "narnia")


# The files are as release 0.1.0 saved them, and these are the places, teams and points that it gave.
TABLES_OF_VERSION_1 = {
    "standard": "1 T3 31, 2 T7 28, 3 T1 23, 4 T5 22, 5 T2 16, 6 T6 14, 7 T0 10, 8 T4 7",
    "spain": "1 T3 31, 2 T7 28, 3 T1 23, 4 T5 22, 5 T2 16, 6 T6 14, 7 T0 10, 8 T4 7",
    "play-offs": "1 T7 20, 2 T3 18, 3 T1 17, 4 T5 16, 5 T2 12, 6 T6 11, 7 T0 8, 8 T4 6",
    "split": "1 T3 31, 2 T7 28, 3 T1 23, 4 T5 22, 5 T2 16, 6 T6 14, 7 T0 10, 8 T4 7",
}


@pytest.mark.parametrize("name", TABLES_OF_VERSION_1)
def test_a_file_of_version_1_gives_the_table_that_it_gave(name):
    rows = [
        (f"T{home}", f"T{away}", (home * away + home) % 4, (home + 2 * away) % 3)
        for home, away in permutations(range(8), 2)
    ]
    stopped = snapshot(typed(*rows))
    season = Season.of(stopped, rules_for(stopped, Path(__file__).parent / f"version_1/{name}.json"))
    table = ", ".join(f"{row.position} {row.team} {row.points}" for row in season.table().itertuples())
    assert table == TABLES_OF_VERSION_1[name]
    if name == "play-offs":
        assert project(season, certain_model(season), 100).table().promotion.sum() == pytest.approx(2)
