from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import core
from benchmarks.amateur import AMATEUR, amateur, measure
from core import Matches, Options
from core.models import EVIDENCE
from core.models.dixon_coles import DixonColes
from core.models.dynamic import learner
from core.models.dynamic.evidence import TO_SIDES, implied_by
from core.models.dynamic.seasons import changes
from core.models.registry import walk
from core.snapshot import before
from core.teams import profile

from .leagues import simulated, typed, with_evidence


def overall(model):
    return model.strengths(model.matches.present).set_index("team").overall.sort_index()


def test_with_no_results_it_gives_a_usual_match():
    assert core.fit(typed(("A", "B"))).predict("A", "B").outcomes == approx([0.45, 0.27, 0.28], abs=0.03)


@pytest.mark.parametrize("row", [0, 5, 380, 400, 757, 760])
def test_one_pass_equals_a_fresh_fit(premier_league, row):
    matches = premier_league[:1140]
    *_, passing = walk(matches, "dynamic", [0, min(row, 10), row], Options())
    fresh = core.fit(before(matches, row))
    assert passing.outcomes(matches[row : row + 1]) == approx(fresh.outcomes(matches[row : row + 1]), abs=1e-9)


@pytest.mark.parametrize("dated", [True, False])
def test_rows_in_the_middle_of_a_week_share_one_pass_and_equal_a_fresh_fit(dated, monkeypatch):
    frame = with_evidence(simulated(12, 2))
    frame["season"] = frame.index // 66
    matches = Matches.from_frame(frame if dated else frame.drop(columns="date"))
    rows = list(range(68, 100, 2))
    fresh = [core.fit(before(matches, row)) for row in rows]
    passes = []
    monkeypatch.setattr(learner, "changes", lambda matches: passes.append(1) or changes(matches))
    for one, other in zip(walk(matches, "dynamic", rows, Options()), fresh, strict=True):
        assert one.attack == approx(other.attack, abs=1e-9)
    assert len(passes) == 1


def test_each_kind_of_evidence_sharpens_the_strengths_and_can_be_switched_off():
    errors = dict.fromkeys(["goals", "shots", "xg", "odds"], 0.0)
    for seed in range(6):
        frame = simulated(16, 1, seed)
        rich = Matches.from_frame(with_evidence(frame))
        for kind in errors:
            found = overall(core.fit(rich, options=Options(("goals", kind))))
            errors[kind] += ((found - np.add(frame.attrs["attack"], frame.attrs["defence"])) ** 2).mean()
    assert max(errors["shots"], errors["xg"], errors["odds"]) < 0.8 * errors["goals"]
    plain = core.fit(Matches.from_frame(frame))
    assert list(overall(core.fit(rich, options=Options(("goals",))))) == approx(list(overall(plain)))


@pytest.mark.parametrize("kinds", [kinds for count in range(5) for kinds in combinations(EVIDENCE, count)], ids=str)
@pytest.mark.parametrize("level", [0.15, 1.0])
def test_any_choice_of_evidence_gives_the_leagues_scoring(kinds, level):
    frame = simulated(12, 4, level=level, spread=0.15)
    matches = Matches.from_frame(with_evidence(frame))
    model = core.fit(matches, options=Options(kinds))
    rates = model.rates(matches.sides, matches.neutral)
    assert rates.mean(1) == approx(matches.goals.mean(1), rel=0.1)
    if kinds:
        assert np.corrcoef(overall(model), np.add(frame.attrs["attack"], frame.attrs["defence"]))[0, 1] > 0.6
    else:
        assert rates.std(1) == approx(0, abs=1e-6)


def test_the_odds_of_a_fixture_are_not_evidence():
    frame = with_evidence(simulated())
    changed = frame.assign(odds_home=np.where(frame.index >= 45, 1.01, frame.odds_home))
    one, other = (core.fit(before(Matches.from_frame(rows), 45)) for rows in (frame, changed))
    assert (one.attack == other.attack).all()


def test_odds_are_turned_back_into_the_rates_that_gave_them():
    rng = np.random.default_rng(0)
    truth = np.array([rng.uniform(-0.8, 0.8, 200), rng.uniform(0, 0.6, 200)])
    assert implied_by(DixonColes(-0.08).grid(*np.exp(TO_SIDES @ truth)).outcomes, -0.08) == approx(truth, abs=0.02)


def test_recent_results_count_for_more_than_old_ones():
    def with_a_good_spell(rows):
        frame = simulated(10, 8, spread=0.05)
        frame.loc[frame.index.isin(rows) & (frame.home == "T00"), "home_goals"] += 2
        frame.loc[frame.index.isin(rows) & (frame.away == "T00"), "away_goals"] += 2
        return [overall(core.fit(Matches.from_frame(frame), name)).T00 for name in ("dynamic", "poisson")]

    (early, static), (late, _) = with_a_good_spell(range(90)), with_a_good_spell(range(270, 360))
    assert early < static < late


def test_a_promoted_team_starts_weak_and_uncertain(premier_league):
    stopped = core.snapshot(premier_league, season="2021/22", first=0)
    table = profile(core.fit(stopped.known), stopped.league.present).set_index("team")
    assert table.margin.Brentford < -0.25 and table.high.Brentford - table.low.Brentford > 0.6


def test_a_team_that_changes_division_is_judged_against_its_new_one():
    upper, lower = simulated(8, 4, 1, spread=0.4), simulated(8, 4, 2, spread=0.4).replace("^T", "U", regex=True)
    first = pd.concat([upper.assign(competition="1"), lower.assign(competition="2")]).assign(season="a")
    strength = overall(core.fit(Matches.from_frame(first)))
    down, up = strength.filter(like="T").idxmin(), strength.filter(like="U").idxmax()
    second = first.replace({down: up, up: down}).assign(season="b", date=first.date + pd.Timedelta(days=365))
    after = overall(core.fit(Matches.from_frame(pd.concat([first, second.drop(columns=["home_goals", "away_goals"])]))))
    assert after[up] < after.filter(like="T").drop(down).mean() and after[down] > after.filter(like="U").drop(up).mean()


def test_an_undated_file_gives_the_same_fit_in_any_order():
    frame = simulated().drop(columns="date")
    one, other = (core.fit(Matches.from_frame(rows)) for rows in (frame, frame.sample(frac=1, random_state=0)))
    assert one.attack == approx(other.attack, abs=1e-6)


@pytest.mark.parametrize(
    ("level", "spread"), [(0.15, 0.18), (0.8, 0.4), (3.3, 0.06)], ids=["top", "amateur", "handball"]
)
def test_its_ranges_hold_the_truth_at_any_level_of_scoring(level, spread):
    held = []
    for seed in range(20):
        frame = simulated(12, 1, seed, level, 0.05, spread)
        model = core.fit(Matches.from_frame(frame))
        contrast = np.hstack([np.eye(12) - 1 / 12] * 2)
        error = overall(model) - np.add(frame.attrs["attack"], frame.attrs["defence"])
        held += list(abs(error) < 1.2816 * np.sqrt(np.diag(contrast @ model.covariance[:24, :24] @ contrast.T)))
        assert model.level + (model.attack - model.defence).mean() == approx(level, abs=0.3)
    assert 0.72 < np.mean(held) < 0.92


@pytest.mark.parametrize("rout", [(13, 1), (0, 40), (9, 8), (200, 0)])
@pytest.mark.parametrize("played", [1, 5, 20, 60])
def test_one_result_never_changes_the_scale(premier_league, rout, played):
    for season in range(4):
        frame = premier_league[premier_league.season == season][:played].to_frame()
        row = min(played - 1, 18)
        others_score_freely = played == 5 and (frame.home_goals + frame.away_goals).drop(row).mean() > 3.5
        usual = core.fit(Matches.from_frame(frame))
        frame.loc[row, ["home_goals", "away_goals"]] = rout
        model = core.fit(Matches.from_frame(frame))
        rematch = model.predict(frame.home[row], frame.away[row]).expected_goals.max()
        if others_score_freely:  # so it may be an amateur league, where a rout says more
            assert rematch < 10
        else:
            assert model.drift == usual.drift and model.level == approx(usual.level, abs=0.3) and rematch < 4.75


def test_the_level_of_scoring_moves_smoothly_with_the_first_results():
    def forecast(goals):
        matches = typed(("A", "B", goals, 2), ("C", "D", 5, 1), ("E", "F", 2, 4), ("B", "C"))
        return core.fit(matches).predict("B", "C").expected_goals.sum()

    steps = np.diff([forecast(goals) for goals in range(10)])
    assert (steps > 0).all() and steps.max() < 0.5 and 4.5 < forecast(3) < 17 / 3


@pytest.mark.parametrize("kind", AMATEUR)
def test_ranges_hold_the_truth_after_one_round_of_an_amateur_league(kind):
    held = [measure(amateur(kind, seed), 1)["with its ends"] for seed in range(40)]
    assert 0.73 < np.mean(held) < 0.91


def test_a_blend_of_states_has_the_mean_and_variance_of_the_mixture():
    one, other = (core.fit(typed(("A", "B"))).filter.state for _ in range(2))
    mean, variance = one.mean[0, 0], one.covariance[0, 0, 0]
    other.mean[0, 0] += 1
    one.blend([one, other], np.array([0.75, 0.25]))
    assert (one.mean[0, 0], one.covariance[0, 0, 0]) == approx((mean + 0.25, variance + 0.75 * 0.25))


def test_real_files_find_their_own_scale(shared):
    def fitted(name):
        return core.fit(core.read(shared / name))

    assert fitted("inputs/misread/early-rout.csv").predict("Maple", "Juniper").expected_goals[0] < 4
    assert fitted("inputs/hard/amateur-high-scoring.csv").filter.spread == 2.8
    assert np.exp(fitted("inputs/hard/handball.csv").level) == approx(26, abs=3)
    assert fitted("data/internationals.csv").predict("Germany", "San Marino").expected_goals[0] > 5


def test_thin_weeks_outside_leagues_are_all_learnt_in_one_pass_or_a_fresh_fit():
    frame = simulated(80, 1).head(300)
    frame["date"] = frame.date[0] + pd.to_timedelta(frame.index // 3 * 7, "D")
    matches = Matches.from_frame(frame.assign(season=frame.date.dt.year, neutral=frame.index % 2))
    rows = list(range(180, 240, 2))
    passing = list(walk(matches, "dynamic", rows, Options()))
    for row, model in zip(rows, passing, strict=True):
        assert model.attack == approx(core.fit(before(matches, row)).attack, abs=1e-9)
    assert len({model.level for model in passing}) == len(rows)


def test_the_filter_follows_the_textbook_on_one_match(monkeypatch):
    """A 2-0 win: each half of the filter is a scalar Kalman update, with the prior variance of what it measures."""
    monkeypatch.setattr(learner, "_SPREADS", {1.0: 0.0})
    home, away = np.exp([0.27 + 0.13, 0.27 - 0.13])
    slope = np.array([(2 - home) - (0 - away), (2 - home) + (0 - away)])
    curvature = (2 * (home + away) + 2) / 3
    variance = np.array([0.08**2 + 0.04**2 + 2 * 0.22**2, 0.08**2 + 0.09**2 + 2 * 0.07**2])
    supremacy, tempo = np.array([0.13, 0.27]) + slope / (curvature + 1 / variance)
    rates = core.fit(typed(("A", "B", 2, 0))).rates(np.array([[0], [1]]), np.array([False]))[:, 0]
    assert rates == approx(np.exp([tempo + supremacy, tempo - supremacy]), abs=1e-5)


def test_the_filter_is_stable_over_fifty_years_of_precise_evidence():
    frame = with_evidence(simulated(8, 380))
    model = core.fit(Matches.from_frame(frame))
    assert model.attack - model.attack.mean() == approx(frame.attrs["attack"], abs=0.15)
    assert np.linalg.eigvalsh(model.filter.state.covariance).min() > -1e-9  # tempo has no use for one slot


def test_form_fades_over_a_long_run_and_the_variance_grows():
    model = core.fit(Matches.from_frame(with_evidence(simulated())))
    days = np.array([0.0, 100, 200])
    ahead = model.ahead(days)
    assert ahead.view.form_share < 0.6 and ahead.drift > model.drift
    variance = (ahead.loadings(np.tile([[0], [1]], 3), np.zeros(3, bool), days)[0] ** 2).sum(-1)
    assert variance[2] - variance[0] == approx(2 * 200 * ahead.drift) and variance[0] < variance[1] < variance[2]
