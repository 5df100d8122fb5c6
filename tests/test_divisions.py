"""The dynamic model across leagues: divisions, the teams that move between them, cups and nations."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import core
from core import Matches, Options
from core.models.dynamic.state import Dynamics, State
from core.models.registry import fit_forecaster, walk
from core.snapshot import before, for_competition
from core.teams import history

from .leagues import simulated, with_evidence

GOALS = ["home_goals", "away_goals"]


def season_of(name, year=0, seed=0, teams=10, legs=2, **traits):
    """The teams of "A" are AT00, AT01 and so on."""
    frame = simulated(teams, legs, seed, **{"spread": 0.15, **traits})
    start = pd.Timedelta(days=364 * year)
    return frame.assign(
        home=name + frame.home, away=name + frame.away, date=frame.date + start, competition=name, season=str(year)
    )


def ties(pairs, goals, day="2024-12-25", season="0"):
    frame = pd.DataFrame(pairs, columns=["home", "away"])
    frame[GOALS] = goals
    return frame.assign(date=np.datetime64(day), competition="Cup", season=season, knockout=True)


def fitted(*frames):
    return core.fit(Matches.from_frame(pd.concat(frames, ignore_index=True)))


def quality(model):
    return pd.Series((model.attack + model.defence) / 2, model.teams)


def mean_goals(model, competition):
    games = model.matches[model.matches.competition == model.matches.competitions.index(competition)]
    return model.rates(games.sides, games.neutral).mean(1), np.nanmean(games.goals, axis=1)


def test_cup_ties_move_a_whole_league_before_it_has_played():
    """B's teams have fixtures alone, so no league match could carry the news."""
    unplayed = season_of("B").drop(columns=GOALS)
    routs = ties([(f"BT0{team}", f"AT0{team}") for team in range(4)], [0, 4])
    strength = quality(fitted(season_of("A"), unplayed, routs))
    assert strength.filter(like="A").mean() - strength.BT09 > 0.2
    assert strength["BT09"] == approx(strength["BT08"]) and strength.BT09 > strength.BT00


def test_joined_leagues_keep_their_own_scoring_and_home_advantage():
    low, high = season_of("A", legs=10, level=0.1, home=0), season_of("B", seed=1, legs=10, level=0.2, home=0.5)
    model = fitted(low, high, ties([("AT00", "BT00")], [1, 1]))
    for league in "AB":
        expected, seen = mean_goals(model, league)
        assert expected == approx(seen, rel=0.1)


def test_the_home_advantage_on_show_is_that_of_the_chosen_competition():
    frames = season_of("A", legs=10, home=0), season_of("B", seed=1, legs=10, home=0.5), ties([("AT00", "BT00")], 1)
    matches = Matches.from_frame(pd.concat(frames))
    first, second = (core.fit(for_competition(matches, league)) for league in "AB")
    assert first.home_advantage < 0.15 and second.home_advantage > 0.35
    assert first.outcomes(matches) == approx(second.outcomes(matches))


def two_tiers(swaps, extra_goals=None):
    """A played season of A above B, and the fixtures of the next, with these teams swapped."""
    played = pd.concat([season_of("A", legs=4), season_of("B", seed=1, legs=4)], ignore_index=True)
    for team, goals in (extra_goals or {}).items():
        played.loc[played.home == team, "home_goals"] += goals
        played.loc[played.away == team, "away_goals"] += goals
    coming = pd.concat([season_of("A", 1), season_of("B", 1)]).drop(columns=GOALS)
    return played, coming.replace(swaps | {new: old for old, new in swaps.items()})


def worst_and_best(count):
    strength = quality(fitted(two_tiers({})[0]))
    worst, best = strength.filter(like="A").nsmallest(count), strength.filter(like="B").nlargest(count)
    return dict(zip(worst.index, best.index, strict=True))


def test_promotion_and_relegation_show_which_division_is_the_stronger():
    model = fitted(*two_tiers(worst_and_best(2)))
    strength = quality(model)
    assert strength.filter(like="A").median() - strength.filter(like="B").median() > 0.15


def test_a_runaway_champion_starts_above_another_promoted_team():
    swaps = worst_and_best(2)
    champion, runner_up = swaps.values()
    for stronger, weaker in ((champion, runner_up), (runner_up, champion)):
        strength = quality(fitted(*two_tiers(swaps, {stronger: 2})))
        assert strength[stronger] > strength[weaker] + 0.05


def test_the_division_below_hardly_moves_a_match_between_teams_that_stayed_up():
    swaps = worst_and_best(2)
    both = pd.concat(two_tiers(swaps))
    home, away = [team for team in sorted(set(both.home)) if team < "B" and team not in swaps][:2]
    alone, together = fitted(both[both.competition == "A"]), fitted(both)
    assert together.predict(home, away).outcomes == approx(alone.predict(home, away).outcomes, abs=0.015)


@pytest.mark.parametrize("name", ["ratio", "additive", "elo", "pi-ratings", "logistic"])
def test_a_model_that_cannot_compare_divisions_ignores_the_one_below(name):
    both = for_competition(Matches.from_frame(pd.concat(two_tiers(worst_and_best(2)))), "A")
    coming = both.own.fixtures
    assert fit_forecaster(both, name).outcomes(coming) == approx(fit_forecaster(both.own, name).outcomes(coming))


def test_strengths_over_time_are_measured_within_the_division_on_show():
    both = for_competition(Matches.from_frame(pd.concat(two_tiers(worst_and_best(2)))), "A")
    strengths = history(both, both.present, "dynamic", Options())
    assert strengths.filter(like="B").isna().all(axis=None)
    assert strengths.filter(like="A").mean(axis=1).to_numpy() == approx(0, abs=1e-9)


def test_a_weak_team_that_is_promoted_from_a_known_lower_division_is_not_taken_to_have_come_down():
    swaps = worst_and_best(3)
    played, _ = two_tiers(swaps)
    middling = quality(fitted(played)).filter(like="B").sort_values().index[4]
    second = pd.concat([season_of("A", 1, 2), season_of("B", 1, 3)])
    second = second.replace(swaps | {new: old for old, new in swaps.items()})
    third = second.drop(columns=GOALS).assign(season="2", date=second.date + pd.Timedelta(days=364))
    stayers = sorted(set(second.home[second.competition == "A"]))
    strength = quality(fitted(played, second, third.replace({stayers[0]: middling, middling: stayers[0]})))
    assert strength[middling] < strength[stayers].mean()


@pytest.mark.parametrize("cup_starts", [-30, 30])
def test_a_cups_groups_are_nobodys_division(cup_starts):
    """Whether the groups begin before the leagues or after them, and though the file starts with the cup alone."""

    def groups(year):
        frame = season_of("Cup", year, teams=4).replace({"CupT00": "AT00", "CupT01": "AT01", "CupT02": "BT00"})
        return frame.assign(date=frame.date + pd.Timedelta(days=cup_starts))

    leagues = [season_of(name, year) for name in "AB" for year in (1, 2)]
    for seasons in (2, 3):
        frame = pd.concat([*map(groups, range(3)), *leagues])
        model = fitted(frame[frame.season < str(seasons)])
        division = pd.Series(model.filter.slots[:, 3], model.teams)
        assert model.filter.in_leagues
        assert division.AT00 == division.AT09 != division.BT00 == division.BT09


def nations(years, seed=0):
    """Forty teams play at random, a third of the time on neutral ground. N00 gains 0.3 of supremacy at home."""
    rng = np.random.default_rng(seed)
    count, truth = 200 * years, np.linspace(-1, 1, 40)
    home = rng.integers(40, size=count)
    away = (home + rng.integers(1, 40, count)) % 40
    neutral = rng.random(count) < 1 / 3
    supremacy = truth[home] - truth[away] + ~neutral * (0.15 + 0.3 * ((home == 0) | (away == 0)))
    names = np.array([f"N{team:02}" for team in range(40)])
    frame = pd.DataFrame({"home": names[home], "away": names[away], "neutral": neutral})
    frame[GOALS] = rng.poisson(np.exp([supremacy, -supremacy])).T
    frame["date"] = pd.Timestamp("1980-01-01") + pd.to_timedelta(frame.index * 365 // 200, "D")
    return frame.assign(season=frame.date.dt.year), truth


def test_nations_differ_widely_change_slowly_and_have_their_own_home_advantage():
    frame, truth = nations(20)
    model = fitted(frame)
    assert quality(model).to_numpy() == approx(truth + quality(model).mean(), abs=0.3)
    assert model.drift <= fitted(season_of("A")).drift
    assert model.home_edges.argmax() == 0 and model.home_edges[0] > 0.08
    there, back = (model.predict(*pair, neutral=True).outcomes for pair in (("N00", "N01"), ("N01", "N00")))
    assert there == approx(back[::-1])


def test_results_of_long_ago_are_left_out_alike_in_a_walk_and_a_fit():
    frame, _ = nations(41)
    matches = Matches.from_frame(frame)
    rows = np.searchsorted(matches.date, np.array(["2019-12-02", "2020-03-02"], "datetime64[D]")).tolist()
    for row, model in zip(rows, walk(matches, "dynamic", rows, Options()), strict=True):
        assert model.attack == approx(core.fit(before(matches, row)).attack, abs=1e-6)
    assert fitted(frame).attack == approx(fitted(frame[frame.season >= 1990]).attack)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.filterwarnings("error")
def test_any_muddle_of_seasons_and_competitions_gives_a_proper_fit(seed):
    rng = np.random.default_rng(seed)
    frame = with_evidence(simulated(16, 4, seed)) if seed % 2 else simulated(16, 4, seed)
    frame["date"] = frame.date[0] + pd.to_timedelta(frame.index * 3, "D")
    frame["season"] = (frame.index + rng.integers(90, size=len(frame))) // 120
    frame["competition"] = (frame.index // 30 + rng.integers(2, size=len(frame))) % rng.integers(2, 9)
    frame["knockout"], frame["neutral"] = rng.random((2, len(frame))) < rng.choice([0, 0.3], (2, 1))
    matches = Matches.from_frame(frame)
    for model in walk(matches, "dynamic", [0, 100, 130, 250, 480], Options()):
        assert model.rates(matches.sides, matches.neutral).mean() == approx(matches.goals.mean(), rel=0.3)
        assert np.linalg.eigvalsh(model.covariance).min() > -1e-6


def test_an_update_is_the_textbooks_but_for_the_covariance_among_other_slots():
    rng = np.random.default_rng(0)
    size, used = 450, np.array([0, 7, 420])  # more than one block
    state = State(Dynamics(np.zeros((2, 1)), np.ones((2, 1)), np.zeros((2, 1)), np.array([0.1])))
    state.add(np.array([0]), size, day=0)
    root = rng.normal(size=(size, size)) / size**0.5
    state.covariance[:], state.mean[:] = root @ root.T, rng.normal(size=size)
    design, innovation, noise = np.zeros((2, size)), np.array([1.0, -2.0]), np.array([0.5, 2.0])
    design[:, used] = rng.normal(size=(2, 3))

    decay = np.where(np.isin(np.arange(size), used), np.exp(-0.5), 1)
    prior = root @ root.T * np.outer(decay, decay) + np.diag(1 - decay**2)
    gain = prior @ design.T @ np.linalg.inv(design @ prior @ design.T + np.diag(noise))
    mean, posterior = state.mean[0] * decay + gain @ innovation, prior - gain @ design @ prior

    twice = [np.array([values, values], np.float32) for values in (design[:, used], innovation, noise)]
    state.update(state.predict(used, day=5), *twice)
    others = np.ix_(decay == 1, decay == 1)
    assert state.mean[1] == approx(mean, abs=1e-5)
    assert state.covariance[1, used] == approx(posterior[used], abs=1e-5)
    assert np.allclose(state.covariance[1][others], prior[others]) and (state.covariance == state.covariance.mT).all()
