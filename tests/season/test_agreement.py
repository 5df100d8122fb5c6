"""Every page and command gives the same table and the same fixtures left, and they are those of a plain count."""

import io
import json
import shlex

import numpy as np
import pandas as pd
import pytest

import core
from core import Analysis, CutOff, teams
from core.basics.text import ordinal
from core.season import to_settings

from ..leagues import simulated
from ..test_pages import tables, tables_in, words
from .random_leagues import random_league
from .tournaments import analysed

KINDS = [(True, None), (True, "until"), (True, "first"), (False, None), (False, "first")]  # dated, and the cut-off


def cases(count):
    return [pytest.param(seed, *KINDS[seed % len(KINDS)]) for seed in range(count)]


def as_saved(league):
    return analysed(league.frame).with_rules(league.rules).league


def standings(table, *columns):
    return {row[0]: tuple(map(int, row[1:])) for row in table[list(columns)].to_numpy()}


def without_places(table):
    return {team: row[1:] for team, row in table.items()}


def pairings(table):
    table = table.rename(columns=str.lower)
    return sorted(zip(table.home, table.away, strict=True))


@pytest.mark.parametrize(("seed", "dated", "cut_off"), cases(10))
def test_the_commands(seed, dated, cut_off, touchline, tmp_path):
    league = random_league(seed, dated, cut_off)
    table, left = league.table, league.fixtures_left
    if seed % 2:
        core.save_league(as_saved(league), saved := tmp_path / "league.json")
        inputs = [saved]
    else:
        league.frame.to_csv(results := tmp_path / "results.csv", index=False)
        (settings := tmp_path / "rules.json").write_text(to_settings(league.rules))
        inputs = [results, "--rules", settings]
    inputs += [f"--{name}={value}" for name, value in league.cut_off.items()]

    def run(command):
        code, out, err = touchline(*shlex.split(command), *inputs, "--csv")
        assert code == 0, err
        return pd.read_csv(io.StringIO(out))

    for command in ("table", "settle --method table"):
        assert standings(run(command), "team", "position", "played", "points") == table
    assert standings(run("settle --method ppg"), "team", "played", "points") == without_places(table)

    fixtures = run("predict")
    assert pairings(fixtures) == left
    assert pairings(fixtures[fixtures.inferred]) == sorted(set(left) - league.listed)

    projected = run("project").set_index("team")
    assert projected.points.to_dict() == {team: points for team, (_, _, points) in table.items()}
    draws = league.rules.draw * fixtures.p_draw
    at_home = (league.rules.win * fixtures.p_home + draws).groupby(fixtures.home).sum()
    away = (league.rules.win * fixtures.p_away + draws).groupby(fixtures.away).sum()
    to_come = at_home.add(away, fill_value=0).reindex(projected.index, fill_value=0)
    assert np.allclose(projected.expected_points, projected.points + to_come, atol=0.4)

    week = run("week").query("outcome == 'Title'").set_index("team")
    assert week.now.to_dict() == pytest.approx(projected.p_champion.to_dict())
    assert set(pairings(run("week --show next"))) <= set(left)

    priced = league.frame[league.frame.date >= league.known.date.max()] if dated else league.frame
    assert set(pairings(run("bets"))) == set(pairings(priced)) & set(left)

    run(f"publish --out {shlex.quote(str(page := tmp_path / 'page.html'))}")
    projection, plain, *_ = tables_in(page.read_text(encoding="utf-8"))
    assert standings(projection, "Team", "Now", "Played", "Points") == table
    assert standings(plain, "Team", "Place", "P", "Points") == table


@pytest.mark.parametrize(("seed", "dated", "cut_off"), cases(5))
def test_the_pages(seed, dated, cut_off, open_page):
    league = random_league(seed, dated, cut_off)
    table, left, saved = league.table, league.fixtures_left, as_saved(league)

    def page(name, **query):
        app = open_page(name, saved, **{key: str(value) for key, value in league.cut_off.items()}, **query)
        assert not app.error
        return app

    assert standings(tables(page("projection"))[0], "Team", "Now", "Played", "Points") == table
    assert standings(tables(page("projection", show="Table"))[0], "Team", "Place", "P", "Points") == table
    assert standings(tables(page("rules"))[0], "Team", "Place", "P", "Points") == table
    assert standings(tables(page("suspended"))[0], "Team", "Played", "Points") == without_places(table)

    fixtures = page("fixtures").selectbox(key="round").select("All the fixtures left").run()
    shown = tables(fixtures)[0]
    assert pairings(shown) == left
    assert pairings(shown[shown.Day == "TBC*"] if "Day" in shown else shown[:0]) == sorted(set(left) - league.listed)
    [next_round] = [one for one in tables(page("week")) if "Home win" in one]
    assert set(pairings(next_round)) <= set(left)

    analysis = Analysis(saved, CutOff(**league.cut_off))
    rows = pd.DataFrame(left, columns=["home", "away"])
    sides = np.searchsorted(analysis.snapshot.known.teams, rows.to_numpy().T)
    results, coming = analysis.snapshot.current.results, analysis.snapshot.current.between(sides)
    hardest = teams.difficulty(analysis.model, analysis.model, results, coming).dropna()
    difficulty = tables(page("strengths", show="Fixture difficulty"))[0].set_index("Team")["In the matches to come"]
    assert difficulty[hardest.team].tolist() == [f"{points:.2f}" for points in hardest.to_come]

    for award in league.rules.awards:
        team, own_left = award.home, [sides for sides in left if award.home in sides]
        choices = page("what_if", team=team).button_group
        offered = [(one.options[0], one.options[2]) for one in choices if one.key.startswith("result-")]
        assert sorted(offered) == own_left

        app = page("team", team=team)
        position, _, points = table[team]
        assert f"{team} are {ordinal(position)} with {points} point" in words(app)
        shown = [row for one in tables(app) if "Against" in one for row in one.to_dict("records")]
        sides = [(team, row["Against"])[:: 1 if row["Venue"] == "Home" else -1] for row in shown]
        scores = {one: row.get("Score") for one, row in zip(sides, shown, strict=True)}
        assert sorted(one for one, score in scores.items() if not score) == own_left
        latest = {one: score for one, score in scores.items() if score}
        assert len(latest) == min(6, len(league.scores_of(team)))
        for one, score in latest.items():
            assert score == "{}-{}".format(*league.scores[one][:: 1 if one[0] == team else -1])

        meetings = tables(page("match", home=award.home, away=award.away, show="Form"))[-1]
        assert [award.home, f"{award.home_goals}-{award.away_goals}"] in meetings[["Home", "Score"]].values.tolist()

    whole, app = league._replace(cut_off={}), page("results")  # scores are typed wherever the season is stopped
    assert standings(tables(app)[0], "Team", "Place", "P", "Points") == whole.table
    team = league.rules.awards[0].home
    components = app.selectbox(key="matches_of").select(team).run().get("bidi_component")
    [grid] = [one for one in components if one.proto.component_name == "score_grid"]
    lines = json.loads(grid.proto.json)["lines"]
    to_play = [(line["home"], line["away"]) for line in lines if not line["goals"] and "Awarded" not in line["note"]]
    assert sorted(to_play) == [sides for sides in whole.fixtures_left if team in sides]


@pytest.mark.parametrize("set_under", [None, "Sunday League"])
def test_a_league_has_one_table_with_or_without_its_cup(set_under):
    league = random_league(0, dated=True, cut_off=None)
    tie = league.known[:1].assign(competition="County Cup", date=np.datetime64("2024-08-13"))
    both = analysed(pd.concat([league.frame.assign(competition="Sunday League"), tie]))
    ruled = both.at(competition=set_under).with_rules(league.rules)
    for choice in (None, "Sunday League", "sunday league"):
        table = ruled.at(competition=choice).season.table()
        assert standings(table, "team", "position", "played", "points") == league.table
    assert ruled.at(competition="County Cup").rulebook.own is None
    assert not ruled.at(competition="sunday league").with_rules(both.rules).league.rules


def half_a_season_with_a_blank():
    frame = simulated(6, 1)
    frame.loc[4, ["home_goals", "away_goals"]] = np.nan
    return frame


@pytest.mark.parametrize(("page", "section"), [("fixtures", "Chances"), ("strengths", "Fixture difficulty")])
def test_pages_of_fixtures_ask_how_long_the_season_is(page, section, open_page):
    app = open_page(page, analysed(half_a_season_with_a_blank()).league, show=section)
    assert "whole season, or half" in app.warning[0].value and not tables(app)
    next(button for button in app.button if button.label.startswith("Half")).click().run()
    assert tables(app) and not app.warning


def test_the_command_line_asks_how_long_the_season_is(touchline, tmp_path):
    half_a_season_with_a_blank().to_csv(path := tmp_path / "half.csv", index=False)
    for command in ("project", "week --show clinched", "week --show scenarios", "week --show points"):
        code, out, err = touchline(*command.split(), path)
        assert (code, out) == (2, "") and "--meetings" in err.splitlines()[-1]
    assert touchline("table", path)[0] == touchline("project", path, "--meetings", 2)[0] == 0
    assert "--meetings" in touchline("predict", path)[2]
    assert len(touchline("predict", path, "--meetings", 2, "--csv")[1].splitlines()) == 1 + 16
