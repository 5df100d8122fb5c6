"""The weekly briefing, and the Team page."""

import io
from itertools import product

import numpy as np
import pandas as pd
import pytest

from core import Analysis, CutOff, League, sample_league
from core.reading import File
from core.season import Rules, Zone
from core.season.answers.clinching import quick_bounds
from core.season.briefing.news import scenario_in_words, settled_news, worth_telling
from core.season.briefing.scenarios import scenarios

from .leagues import simulated
from .season.common import season_of
from .season.tournaments import CUP, GROUPS_AND_KNOCKOUT, tournament
from .test_pages import paste, tables, words

ZONES = (Zone("Title", 1, 1, "title"), Zone("Top three", 1, 3), Zone("Relegation", -1, -1, "relegation"))


def analysed(frame, **cut_off):
    return Analysis(League("Ours", (File("ours.csv", frame.to_csv(index=False).encode()),)), CutOff(**cut_off))


@pytest.fixture(scope="module")
def suspended():
    return Analysis(sample_league(), CutOff(season="2019/20", until="2020-03-13"))


def test_the_derby_lifted_united_and_liverpool_could_clinch_at_everton(suspended):
    united = suspended.movers().set_index("team").loc["Manchester United"]
    assert united.outcome == "Top four" and united.change > 0.05
    assert united.because[0][1:] == ("Manchester United", "2-0", "Manchester City")
    told = worth_telling(suspended.projection(), suspended.scenarios())
    assert [scenario_in_words(one) for one in told] == [
        "Liverpool make sure of it if they beat Everton and Manchester City lose to Arsenal."
    ]
    coming = suspended.next_round().set_index(["home", "away"]).p_away
    this_way = coming["Everton", "Liverpool"] * coming["Manchester City", "Arsenal"]
    assert this_way < told[0].chance < 2.5 * this_way  # City play twice, so there are other ways


def test_the_title_of_2020_is_told_in_the_round_that_won_it_and_not_again():
    def news(until):
        analysis = Analysis(sample_league(), CutOff(season="2019/20", until=until))
        return settled_news(analysis.season, analysis.clinched())

    assert news("2020-06-25")["Title"] == "Liverpool are sure of it; Manchester City are out of the running."
    assert "Title" not in news("2020-07-06")


def test_a_scenario_worked_on_paper():
    """A have 6 points and B 4, and they meet in the last round. Nobody else can catch them."""
    results = [("A", "C", 1, 0), ("A", "D", 1, 0), ("B", "C", 1, 0), ("D", "B", 0, 0), ("A", "B"), ("C", "D")]
    season = season_of(*results, meetings=1, zones=ZONES[:1])
    found = scenarios(season, quick_bounds(season), np.arange(2), np.array([[0.5, 0.3, 0.2]] * 2))
    assert {scenario_in_words(one): round(one.chance, 6) for one in found} == {
        "A make sure of it if they at least draw with B.": 0.8,
        "B are out of the running if they fail to beat A.": 0.8,
        "B make sure of it if they beat A.": 0.2,
        "A are out of the running if they lose to B.": 0.2,
    }


@pytest.mark.parametrize("seed", range(8))
def test_every_scenario_holds_however_the_season_ends(seed):
    analysis = analysed(simulated(6, seed=seed, spread=0.5), first=24).with_rules(Rules(zones=ZONES))
    season, found = analysis.season, analysis.scenarios()
    results = np.array(list(product(range(3), repeat=6)))  # of the last two rounds
    points = np.tile(season.standings.points.to_numpy(), (len(results), 1))
    for (home, away), result in zip(season.fixtures.T, results.T, strict=True):
        points[:, [home, away]] += np.array([[3, 0], [1, 1], [0, 3]])[result]
    pairs = [tuple(season.names[sides]) for sides in season.fixtures.T]
    assert found
    for one in found:
        fits = np.ones(len(results), bool)
        for team, opponent, allowed in one.conditions:
            match = next(row for row in range(3) if set(pairs[row]) == {team, opponent})
            fits &= np.array(allowed if pairs[match][0] == team else allowed[::-1])[results[:, match]]
        own = points[fits][:, [season.team(one.team)]]
        best, worst = (points[fits] > own).sum(1).min(), (points[fits] >= own).sum(1).max()
        assert {place in one.outcome.places for place in range(best, worst)} == {one.has_it}


def test_the_match_between_the_two_contenders_matters_most():
    frame = simulated(6).assign(home_goals=0.0, away_goals=0.0)
    contenders = frame.iloc[-1][["home", "away"]].tolist()
    frame.loc[frame.home.isin(contenders) & ~frame.away.isin(contenders), "home_goals"] = 2
    frame.loc[frame.away.isin(contenders) & ~frame.home.isin(contenders), "away_goals"] = 2
    analysis = analysed(frame, first=27).with_rules(Rules(zones=ZONES[:1]))
    coming = analysis.next_round()
    assert coming.loc[0, ["home", "away"]].tolist() == contenders and coming.at_stake[1:].tolist() == [0, 0]
    assert {coming.if_home_win[0], coming.if_away_win[0]} == {0, 1}
    # Both have 8 wins and a draw. The runner-up ends on 25, or on 26 if they draw again.
    assert analysis.points_needed().iloc[0].tolist() == ["Title", False, 26, 27]


def test_the_command_gives_the_two_projections(touchline, tmp_path):
    simulated(8).to_csv(path := tmp_path / "ours.csv", index=False)
    week, before, now = (
        pd.read_csv(io.StringIO(touchline(command, path, "--first", first, "--csv")[1])).set_index("team")
        for command, first in (("week", 32), ("project", 28), ("project", 32))
    )
    first_place = week[week.outcome == analysed(simulated(8)).season.targets[0].name]
    assert (first_place.before - before.p_1).abs().max() < 1e-9 and (first_place.now - now.p_1).abs().max() < 1e-9
    for part, first in product(("moves", "causes", "clinched", "next", "scenarios", "points"), (0, 48, 56)):
        assert touchline("week", path, "--first", first, "--show", part)[0] == 0


def test_the_briefing_does_not_see_the_future():
    frame = simulated(8)
    rewritten = frame.copy()
    rewritten.loc[44:, "home_goals"] = 9
    one, other = (analysed(each, first=44) for each in (frame, rewritten))
    assert one.movers().equals(other.movers()) and one.next_round().equals(other.next_round())
    assert one.scenarios() == other.scenarios()


def test_a_team_that_goes_out_is_told_so_once():
    analysis = analysed(tournament(CUP), first=8)
    news = settled_news(analysis.season, analysis.clinched())
    assert list(news) == ["Quarter-final"] and news["Quarter-final"].count("Town") == 16


def test_a_team_sees_its_matches_from_its_own_side(suspended):
    derby = suspended.teams.latest_results("Manchester City").iloc[0]
    assert (derby.venue, derby.result, derby.own_score) == ("Away", "Lost", "0-2")
    left = suspended.teams.opponents_left("Liverpool")
    assert len(left) == 9 and (left.opponent[0], left.venue[0]) == ("Everton", "Away") and left.p_win[0] > 0.5
    needed = suspended.week.points_needed_by("Watford")
    assert needed.outcome.tolist() == ["Relegation"] and 32 < needed.even[0] < needed.safe[0] < 42


SHEETS = {
    "results alone": simulated(6).head(12).replace("T00", "*T00* <b>"),
    "undated": simulated(6).head(12).drop(columns="date"),
    "not begun": simulated(6).assign(home_goals=None, away_goals=None),
    "finished": simulated(6),
    "groups": tournament(GROUPS_AND_KNOCKOUT[:12], 10),
    "cup": tournament(CUP[:12], 10),
}


@pytest.mark.parametrize("sheet", SHEETS)
def test_both_pages_draw_in_every_format(open_page, sheet):
    app = open_page("week")
    paste(app, SHEETS[sheet])
    for page in ("week", "team"):
        app.run().switch_page(f"../pages/{page}.py").run()
        assert not app.exception and not app.error and tables(app), page


def test_the_pages_answer_first(open_page):
    assert "The last round was best for Man United (top four:" in words(open_page("week"))
    assert "Watford are 17th with 27 points. Their chance of relegation is" in words(open_page("team", team="Watford"))
