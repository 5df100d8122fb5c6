"""Simulated knockouts, beside the same chances worked out by enumeration."""

from dataclasses import replace
from itertools import combinations, permutations, product

import numpy as np
import pytest
from scipy.stats import poisson

from core import read, snapshot
from core.season import Rules, Season, project, templates
from core.season.answers.fixtures import fixtures_left
from core.season.rules.stages import Gap, Group, Knockout, Table
from core.season.rules.value import Host

from ..leagues import typed
from .common import certain_model, results_of, tiers
from .tournaments import tournament

GOALS = np.arange(9)
FOUR = [(one, other, 1, 0) for one, other in combinations("ABCD", 2)]  # they finish in this order
SIMULATIONS, NOISE = 100_000, 0.006


def season_with(rows, *stages, **rules):
    return Season.of(snapshot(typed(*rows)), Rules(meetings=1, stages=stages, zones=(), **rules))


def grid(model, home, away, neutral=False, share=1.0):
    """The chance of each score over a `share` of a match."""
    rates = model.rates(np.array([[home], [away]]), np.array([neutral]))[:, 0]
    return np.outer(*poisson.pmf(GOALS, share * rates[:, None]))


def wins_one_match(model, home, away, neutral=False):
    """In 90 minutes, in extra time or on penalties."""
    normal, extra = grid(model, home, away, neutral), grid(model, home, away, neutral, 1 / 3)
    return np.tril(normal, -1).sum() + np.trace(normal) * (np.tril(extra, -1).sum() + np.trace(extra) / 2)


def champions(season, model):
    return project(season, model, SIMULATIONS).champion


@pytest.mark.parametrize(
    "deciders", [(), ("extra time",), ("higher place",), ("away goals", "extra time", "away goals")]
)
def test_a_tie_of_two_legs(deciders):
    season = season_with(FOUR, Table(), Knockout("Final", ("1", "4"), legs=2, deciders=deciders, prize="title"))
    model = certain_model(season, level=-0.3)
    first, second, extra = grid(model, 3, 0), grid(model, 0, 3), grid(model, 0, 3, share=1 / 3)
    exact = 0.0
    for conceded, scored_away, scored, conceded_at_home in np.ndindex(7, 7, 7, 7):
        lead = scored + scored_away - conceded - conceded_at_home
        lead = lead or ("away goals" in deciders) * (scored_away - conceded_at_home) or int("higher place" in deciders)
        if lead or not deciders:
            wins = (np.sign(lead) + 1) / 2
        else:  # a score draw in extra time gives the visitors more away goals
            wins = np.tril(extra, -1).sum() + (extra[0, 0] if "away goals" in deciders else np.trace(extra)) / 2
        exact += first[conceded, scored_away] * second[scored, conceded_at_home] * wins
    assert champions(season, model)[0] == pytest.approx(exact, abs=NOISE)


def test_a_first_leg_that_has_been_played_stands():
    final = Knockout("Final", ("1", "4"), legs=2, deciders=(), prize="title")
    season = season_with([*FOUR, ("D", "A", 2, 0)], Table(), final)
    model = certain_model(season)
    second = grid(model, 0, 3)
    assert champions(season, model)[0] == pytest.approx(np.tril(second, -3).sum() + np.trace(second, -2) / 2, abs=NOISE)


def test_a_best_of_three():
    season = season_with(FOUR, Table(), Knockout("Final", ("1", "4"), legs=3, best_of=True, prize="title"))
    model = certain_model(season)
    at_home, away = (np.tril(one, -1).sum() + np.trace(one) / 2 for one in (grid(model, 0, 3), grid(model, 3, 0).T))
    exact = at_home * away + at_home * (at_home * (1 - away) + away * (1 - at_home))
    assert champions(season, model)[0] == pytest.approx(exact, abs=NOISE)


def after_semi_finals(model, ties, neutral=False):
    """Each team's chance of the title from two ties, each at its first team's ground, and a neutral final."""
    wins = np.zeros(len(model.teams))
    semi_finals = [{home: (won := wins_one_match(model, home, away, neutral)), away: 1 - won} for home, away in ties]
    for (one, first), (other, second) in product(*(tie.items() for tie in semi_finals)):
        won = wins_one_match(model, one, other, neutral=True)
        wins[[one, other]] += first * second * np.array([won, 1 - won])
    return wins


def test_an_open_draw():
    season = Season.of(snapshot(typed(("A", "B"), ("C", "D"))), templates.cup(Rules(), teams=4))
    model = certain_model(season, spread=0.5)
    assert champions(season, model) == pytest.approx(after_semi_finals(model, [(0, 1), (2, 3)]), abs=NOISE)
    drawn = Knockout("Semi-final", ("1 to 4",), pairing="draw")
    season = season_with(FOUR, Table(), drawn, Knockout("Final", venue="neutral", prize="title"))
    exact = np.mean([after_semi_finals(model, [order[:2], order[2:]]) for order in permutations(range(4))], axis=0)
    assert champions(season, model) == pytest.approx(exact, abs=NOISE)


def test_groups_and_a_bracket():
    rows = [("A", "B", 1, 0), ("C", "A", 1, 0), ("D", "E", 1, 1), ("F", "D", 0, 0), ("B", "C"), ("E", "F")]
    rules = templates.groups_and_knockout(Rules(tie_breaks=("goal_difference",)), groups=2, qualifiers=4)
    season = Season.of(snapshot(typed(*rows)), rules)
    model = certain_model(season, level=-0.4)

    def top_two(teams, fixture):
        found = {}
        for score, chance in np.ndenumerate(grid(model, *fixture)):
            ranked = tiers(teams, [*results_of(season), [*fixture, *score]], rules)
            orders = [sum(order, ()) for order in product(*map(permutations, ranked))]
            for order in orders:
                found[order[:2]] = found.get(order[:2], 0) + chance / len(orders)
        return found.items()

    exact = sum(
        chance * other_chance * after_semi_finals(model, [(first, other_second), (other_first, second)])
        for (first, second), chance in top_two([0, 1, 2], (1, 2))
        for (other_first, other_second), other_chance in top_two([3, 4, 5], (4, 5))
    )
    assert champions(season, model) == pytest.approx(exact, abs=NOISE)


def test_a_split_that_halves_the_points():
    rules = templates.league_that_splits(
        Rules(tie_breaks=("rounding",)), upper=2, meetings=1, carry="half rounded down"
    )
    season = Season.of(snapshot(typed(*FOUR[:5], ("C", "D", 1, 1))), rules)
    model = certain_model(season)
    # A bring 4 of their 9 points and B 3 of their 6, so B need to win at home.
    assert champions(season, model)[1] == pytest.approx(np.tril(grid(model, 1, 0), -1).sum(), abs=NOISE)


def test_a_host_is_at_home_and_no_other_team_is():
    final = Knockout("Final", ("1", "4"), venue="neutral", prize="title")
    for hosts, exact in [((), (0, 3, True)), ((Host("D"),), (3, 0, False))]:
        season = season_with(FOUR, Table(), final, neutral=True, hosts=hosts)
        model = certain_model(season)
        assert champions(season, model)[exact[0]] == pytest.approx(wins_one_match(model, *exact), abs=NOISE)


def test_a_host_is_at_home_in_a_tie_that_is_not_yet_known():
    stages = Table(), Knockout("Final", ("1", "2"), venue="neutral", prize="title")
    season = season_with([*FOUR[:5], ("C", "D")], *stages, neutral=True, hosts=(Host("B"),))
    model = certain_model(season)
    assert champions(season, model)[1] == pytest.approx(wins_one_match(model, 1, 0), abs=NOISE)


def test_a_what_if_draw_goes_to_extra_time():
    season = season_with([*FOUR, ("A", "D")], Table(), Knockout("Final", ("1", "4"), prize="title"))
    model = certain_model(season)
    extra = grid(model, 0, 3, share=1 / 3)
    drawn = project(season, model, SIMULATIONS, set_scores={0: (1, 1)}).champion[0]
    assert drawn == pytest.approx(np.tril(extra, -1).sum() + np.trace(extra) / 2, abs=NOISE)
    assert project(season, model, 100, set_scores={0: (0, 1)}).champion.tolist() == [0, 0, 0, 1]


@pytest.mark.parametrize(("gap", "is_played"), [(2, False), (3, True)])
def test_a_wide_gap_calls_a_play_off_off(gap, is_played):
    play_out = Knockout("Play-out", ("-2", "-1"), prize="relegation", called_off=Gap(-2, -1, gap))
    season = season_with(FOUR, Table(), play_out)
    relegated = project(season, certain_model(season), 400).chance(season.prize("relegation"))
    assert relegated.sum() == pytest.approx(1) and (relegated[3] < 1) == is_played


def test_the_best_third_goes_through():
    rows = [
        (f"{letter}{one}", f"{letter}{other}", 1, 0) if (letter, one) != ("Y", 3) else ("Y3", "Y4", 5, 0)
        for letter in "XYZ"
        for one, other in combinations(range(1, 5), 2)
    ]
    groups = tuple(Group(letter, (f"{letter}1",)) for letter in "XYZ")
    season = season_with(rows, Table("Groups", groups), Knockout("Final", ("1X", "3Y/Z"), prize="title"))
    assert season.table("third").team[0] == "Y3"
    assert set(season.names[project(season, certain_model(season), 100).champion > 0]) == {"X1", "Y3"}


def test_old_data_that_stop_after_a_first_leg_name_no_winner():
    final = Knockout("Final", ("1", "4"), legs=2, prize="title")
    rows = [("League", *match) for match in FOUR] + [("Final", "D", "A", 1, 0)]
    season = Season.of(snapshot(read(tournament(rows))), Rules(meetings=1, stages=(Table(), final), zones=()))
    assert not season.finished and 0 < project(season, certain_model(season), 400).champion[0] < 1


def test_a_league_phase_without_its_fixtures_is_not_over():
    stages = Table(matches=2), Knockout("Final", ("1", "2"), prize="title")
    stopped = snapshot(typed(("A", "B", 1, 0), ("C", "D", 1, 0), ("E", "F", 1, 0), ("A", "C")))
    season = Season.of(stopped, Rules(meetings=0, stages=stages, zones=()))
    assert season.league.to_play.tolist() == [1] * 6 and "guessed" in season.format_notices[0]
    assert len(fixtures_left(stopped, season).matches) == 1


def test_a_slot_that_several_groups_may_fill_makes_no_fixture_until_the_rules_allot_it():
    rows = [(f"{letter}{one}", f"{letter}{other}", 1, 0) for letter in "AB" for one, other in combinations("123", 2)]
    table = Table("Groups", (Group("A", ("A1",)), Group("B", ("B1",))))
    ties = Knockout("Semi-final", ("1A", "2A/B", "1B", "2A/B"), prize="promotion")
    assert not len(season_with(rows, table, ties).remaining)
    allotted = season_with(rows, table, replace(ties, allocations=("BA",))).ties()
    assert allotted[["team", "opponent"]].to_numpy().tolist() == [["A1", "B2"], ["B1", "A2"]]
