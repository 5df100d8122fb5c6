"""The fit's errors against independent ones, the test of dispersion, luck, the run-in and the tips."""

import io
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from pytest import approx
from statsmodels.genmod.families import Poisson as PoissonFamily
from statsmodels.tools.numdiff import approx_hess3

import core
from benchmarks.tips import earned
from core import Matches, Options, TouchlineError
from core.evaluation.backtest import forecast, since
from core.evaluation.comparison import Comparison
from core.evaluation.estimates import estimates
from core.evaluation.goals import dispersion, goal_counts
from core.league.value import PREMIER_LEAGUE
from core.models import models
from core.models.bivariate import Bivariate
from core.models.dixon_coles import DixonColes
from core.models.laws import Poisson
from core.models.negative_binomial import NegativeBinomial
from core.models.zero_inflated import ZeroInflated
from core.report.provenance import market_source
from core.season import Deduction, Rules, Season, templates
from core.season.answers.luck import luck
from core.season.rules.stages import Table
from core.tips import Scheme

from .leagues import simulated, with_evidence
from .season.common import stopped_league
from .season.tournaments import analysed

LAWS = {
    "dixon-coles": DixonColes(-0.1),
    "negative-binomial": NegativeBinomial(0.3),
    "bivariate": Bivariate(0.4),
    "zero-inflated": ZeroInflated(0.15),
    "additive": None,
}


def estimated(matches, name, **options):
    model = core.fit(matches, name, Options(**options))
    return model, estimates(model, matches.present)


def test_poisson_agrees_with_statsmodels(premier_league):
    matches = premier_league[premier_league.season == 0]
    team, opponent = matches.names(matches.sides).ravel(), matches.names(matches.sides[::-1]).ravel()
    rows = pd.DataFrame({"goals": matches.goals.ravel(), "team": team, "opponent": opponent})
    rows["home"] = np.repeat([1, 0], len(matches))
    theirs = smf.glm("goals ~ home + C(team, Sum) + C(opponent, Sum)", rows, family=PoissonFamily()).fit()
    _, ours = estimated(matches, "poisson")
    names = {"level": "Intercept", "home": "home", "attack": "C(team, Sum)[S.{}]", "defence": "C(opponent, Sum)[S.{}]"}
    for row in ours.table[ours.table.team != max(team)].itertuples():
        name, sign = names[row.term].format(row.team), -1 if row.term == "defence" else 1
        assert (sign * row.estimate, row.std_error) == approx((theirs.params[name], theirs.bse[name]), abs=1e-5)
    assert (ours.log_likelihood, ours.aic) == approx((theirs.llf, theirs.aic), abs=1e-5)
    assert ours.table.set_index(["term", "team"]).std_error["attack", "Arsenal"] == approx(0.118, abs=5e-4)
    assert dispersion(matches) == approx((theirs.pearson_chi2, theirs.df_resid), abs=1e-3)


@pytest.mark.parametrize("name", LAWS)
def test_the_other_likelihood_models_agree_with_a_numerical_hessian(name):
    matches = Matches.from_frame(simulated(4, 60, level=0.4, spread=0.15, law=LAWS[name]))
    model, ours = estimated(matches, name, half_life=0)
    is_additive = name == "additive"
    free = ours.table[(ours.table.team != "T03") | ((ours.table.term == "attack") & is_additive)]

    def log_likelihood(point):
        """From the score grids, which share no code with the derivatives."""
        attack, defence = (point[free.term == term] for term in ("attack", "defence"))
        changes = {"defence": np.append(defence, -defence.sum()), "attack": attack}
        if not is_additive:
            changes |= {"attack": np.append(attack, -attack.sum()), "level": point[0], "home_advantage": point[1]}
            changes["law"] = replace(model.law, shape=point[2])
        return np.log(replace(model, **changes).grids(matches).chances_of(matches.goals.astype(int))).sum()

    point = free.estimate.to_numpy()
    errors = np.sqrt(np.diag(np.linalg.inv(-approx_hess3(point, log_likelihood, 1e-3))))
    assert free.std_error.to_numpy() == approx(errors, abs=5e-5)
    assert (ours.log_likelihood, ours.parameters) == approx((log_likelihood(point), len(point)), abs=1e-2)


def test_it_says_when_the_errors_are_approximate_or_missing():
    matches = Matches.from_frame(simulated(6, 4))

    def is_approximate(matches, **options):
        return any("approximate" in note for note in estimated(matches, "poisson", **options)[1].notes)

    assert [is_approximate(matches), is_approximate(matches, half_life=90), is_approximate(matches[:9])] == [0, 1, 1]
    steady = Matches.from_frame(simulated(6, 4).assign(home_goals=2, away_goals=1))
    table = estimated(steady, "negative-binomial")[1].table
    assert table.term[table.std_error.isna()].tolist() == ["dispersion"]
    table = estimated(Matches.from_frame(simulated(6, level=3.3, spread=0.05)), "dixon-coles")[1].table
    assert table.term[table.std_error.isna()].tolist() == ["rho"]


@pytest.mark.parametrize("name", [name for name, model in models().items() if model.scores])
def test_every_model_gives_what_it_has(name):
    matches = Matches.from_frame(simulated(6))
    model, found = estimated(matches, name)
    assert found.matches == 30 and found.table.team.nunique() == 6 and found.table.estimate.notna().all()
    assert np.isfinite(found.aic) == (name in (*LAWS, "poisson"))
    counts = goal_counts(model, matches)
    assert counts.seen.sum() == 60 == approx(counts.expected.sum(), abs=0.02)
    assert counts.seen @ counts.goals == matches.goals.sum()


def test_the_test_of_dispersion_finds_bursts_and_seldom_cries_wolf():
    def alarms(law):
        return sum(dispersion(Matches.from_frame(simulated(16, 2, seed, law=law))).p_value < 0.05 for seed in range(40))

    assert alarms(None) <= 5 and alarms(NegativeBinomial(0.3)) >= 36
    assert dispersion(Matches.from_frame(simulated(16)[:20])) is None


def test_luck_is_from_xg_where_there_is_some_and_a_deduction_is_not_luck():
    rows = {"home": ["A", "B"], "away": ["B", "A"], "home_goals": [1, 0], "away_goals": [0, 0]}
    matches = Matches.from_frame(pd.DataFrame(rows | {"home_xg": [1e-9, None], "away_xg": [np.log(2), None]}))
    model = core.fit(matches)
    season = Season.of(core.snapshot(matches), Rules(win=2, meetings=2, deductions=(Deduction("A", 1),)))
    _, draw, away_win = model.predict("B", "A").outcomes
    table = luck(season, model).set_index("team")
    # On xG, A cannot score and B do so half of the time.
    assert approx((2, 0.5 + draw + 2 * away_win - 1)) == (table.points.A, table.deserved_points.A)
    assert table.luck.sum() == approx(0, abs=1e-9)


def test_a_split_that_halves_the_points_halves_the_luck():
    model = core.fit(stopped_league(15, legs=1).known)

    def by_team(played, carry):
        rules = Rules(meetings=1, stages=(Table("Regular season"), templates.split(3, carry=carry)))
        later = pd.DataFrame([{"date": pd.Timestamp("2025-01-01"), "home": top[0], "away": top[1]}])
        frame = pd.concat([simulated(6, 1), later.assign(home_goals=1, away_goals=0)], ignore_index=True)
        season = Season.of(core.snapshot(Matches.from_frame(frame), first=played), rules)
        return luck(season, model).set_index("team").luck.sort_index()

    top = Season.of(stopped_league(15, legs=1), Rules(meetings=1)).table().team.tolist()
    before, kept, halved = by_team(15, "all"), by_team(16, "all"), by_team(16, "half rounded up")
    assert list(kept - halved) == approx(list(before / 2))


def test_the_run_in_is_hard_against_the_strong_and_average_over_a_whole_season():
    frame = simulated(8, spread=0.4)
    late = analysed(frame).at(first=52)
    run_ins, strength = late.teams.fixture_difficulty().set_index("team"), late.strengths().set_index("team").margin
    opponents = {team: late.teams.opponents_left(team).opponent[0] for team in run_ins.index}
    assert set(run_ins.matches_left) == {1} and run_ins.difficulty.corr(pd.Series(opponents).map(strength)) > 0.8
    whole = analysed(frame).at(first=0).with_adjustment("T00", 1).teams.fixture_difficulty()
    assert whole.difficulty.mean() == approx(0, abs=1e-9) and whole.team.iloc[-1] == "T00"


@pytest.mark.parametrize("scheme", [Scheme(), Scheme(3, 1, 1), Scheme(1, 0, 0), Scheme(1, 1, 1)], ids=repr)
def test_a_tips_expected_points_are_those_of_trying_every_score(scheme):
    grids = Poisson().grid(np.array([1.8, 0.9]), np.array([0.9, 1.0]))
    scores = np.indices((grids.size, grids.size)).reshape(2, -1)
    payoffs = np.array([earned(tip[:, None], scores, scheme) for tip in scores.T])
    expected = grids.cells.reshape(2, -1) @ payoffs.T
    goals, points = scheme.tip(grids)
    assert scheme.expected_points(grids).reshape(2, -1) == approx(expected)
    assert points == approx(expected.max(1)) == expected[[0, 1], goals[0] * grids.size + goals[1]]
    assert scheme.tip(grids[0])[0].tolist() == [1, 0]


@pytest.mark.parametrize("text", ["4,3", "a,b,c", "2,3,4", "0,0,0", "nan,1,1", "inf,1,1", "3,1,-1", ""])
def test_a_bad_scheme_is_refused(text):
    with pytest.raises(TouchlineError):
        Scheme.parse(text)


def test_the_comparison_scores_the_heatmap_and_names_the_odds():
    frame = with_evidence(simulated(10, 4))
    trial = since(Matches.from_frame(frame), "2025-01-01").single_split()
    made = {name: forecast(trial, name) for name in ("poisson", "additive", "market")}
    scores = Comparison(trial.tested, made).scores.set_index("model").score_log_loss
    grids = core.fit(trial.matches[: trial.rows[0]], "poisson").grids(trial.tested)
    chances = [grids[row].chance(*goals) for row, goals in enumerate(trial.tested.goals.T.astype(int))]
    assert scores.poisson == approx(-np.log(chances).mean()) and np.isnan(scores.market)
    assert Comparison(trial.tested, made).heatmap_verdict().startswith(models()[scores.idxmin()].label)
    named = frame.rename(columns={"odds_home": "B365H", "odds_draw": "B365D", "odds_away": "B365A"})
    assert "B365H, B365D and B365A" in market_source(analysed(named).reading)


@pytest.mark.parametrize(
    ("command", "columns"),
    [
        ("fit --model dixon-coles", "term,team,estimate,std_error"),
        ("fit --show summary", "matches,parameters,log_likelihood,aic"),
        ("fit --show goals", "goals,seen,expected"),
        ("strengths --show luck", "team,points,deserved_points"),
        ("strengths --show run-in", "team,matches_left,difficulty"),
        ("predict --tips 4,3,2", "tip,tip_points"),
        ("predict --tips 3,1,1 --home Arsenal --away Chelsea", "tip,tip_points"),
    ],
)
def test_the_commands_have_their_columns(touchline, command, columns):
    name, *options = command.split()
    code, out, _ = touchline(name, PREMIER_LEAGUE, "--until", "2015-03-01", *options, "--csv")
    table = pd.read_csv(io.StringIO(out))
    assert code == 0 and len(table) and set(columns.split(",")) <= set(table)
