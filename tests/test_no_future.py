"""Whatever follows a week, and whether anything does, its forecasts are the same."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from core import Matches, Options
from core.evaluation.backtest import forecast, weekly
from core.models import models

from .leagues import simulated, with_evidence

MODELS = [name for name, model in models().items() if model.scores] + ["base-rates"]
EVIDENCE = {"shots": "_shots", "xg": "_xg", "odds": "odds_"}


def random_league(rng):
    """Two seasons of one or two divisions, with a change of teams between them and some kinds of evidence."""
    parts = []
    for season in range(2):
        for division in "AB"[: rng.integers(1, 3)]:
            frame = with_evidence(simulated(6, 2, rng.integers(1000), rng.choice([0.15, 0.9]), spread=0.4))
            frame[["home", "away"]] = division + frame[["home", "away"]]
            if season:
                frame = frame.replace({"AT00": "BT00", "BT00": "AT00", "AT01": "Newcomer"})
            start = pd.Timedelta(days=364 * season + 14 * (division == "B"))
            parts.append(frame.assign(date=frame.date + start, season=str(season), competition=division))
    league = pd.concat(parts, ignore_index=True).assign(neutral=False, knockout=False)
    for mark in EVIDENCE.values():
        if rng.random() < 0.7:
            league[league.filter(like=mark).columns] = np.nan
    return league


def random_future(rng, day, season):
    """Other scores and evidence, hundreds of new teams, ties between the divisions, neutral venues and a new season."""
    old = ["AT02", "AT03", "BT02", "BT03", "Newcomer"]
    new = [f"{prefix} {number}" for prefix in ("A", "Z") for number in range(rng.choice([2, 300]))]
    future = with_evidence(simulated(20, 2, rng.integers(1000), level=1.5, spread=0.5))
    pairs = [rng.choice(old if row % 4 == 0 else old + new, 2, replace=False) for row in future.index]
    future[["home", "away"]] = pairs
    return future.assign(
        date=day + pd.to_timedelta(future.index // 100 * 7, "D"),
        season=np.where(future.index < 300, season, "2"),
        competition=rng.choice(["A", "B", "C"], len(future)),
        neutral=rng.random(len(future)) < 0.5,
        knockout=rng.random(len(future)) < 0.2,
    )


def forecasts(frame, name, count):
    """Of the first `count` matches. The same walk goes on into the next week, so that it has that to be swayed by."""
    matches = Matches.from_frame(frame)
    return forecast(weekly(matches, np.arange(len(matches)) <= count), name).chances[:count]


@pytest.mark.parametrize("seed", range(6))
def test_the_future_may_be_cut_off_rewritten_or_extended(seed):
    rng = np.random.default_rng(seed)
    league = random_league(rng)
    last_day = rng.choice(np.unique(league.date)[2:-1])
    past = league[league.date <= last_day]
    future = random_future(rng, last_day + np.timedelta64(7, "D"), past.season.max())
    # The networks share the logistic model's inputs, and its need of a few dozen results.
    for name in [*MODELS, "logistic"] if len(past) > 40 else MODELS:
        alone = forecasts(past, name, len(past))
        for whole in (league, pd.concat([past, future])):
            assert forecasts(whole, name, len(past)) == approx(alone, abs=1e-6), name


@pytest.mark.parametrize("mark", EVIDENCE.values())
def test_evidence_in_the_last_match_alone_moves_no_earlier_forecast(mark):
    rich = with_evidence(simulated())
    plain = rich[["date", "home", "away", "home_goals", "away_goals"]]
    late = plain.join(rich.filter(like=mark).tail(1))
    assert forecasts(late, "dynamic", len(plain)) == approx(forecasts(plain, "dynamic", len(plain)), abs=1e-12)


def test_an_undated_fit_ignores_teams_that_have_not_played():
    frame = simulated().drop(columns="date")
    later = pd.DataFrame({"home": ["A new side", "T03 reserves"], "away": ["T00", "T01"]})
    for name in MODELS:
        one, other = (
            models()[name].fit(Matches.from_frame(rows), Options()) for rows in (frame, pd.concat([frame, later]))
        )
        played = Matches.from_frame(frame)
        assert other.outcomes(played) == approx(one.outcomes(played), abs=1e-9), name
