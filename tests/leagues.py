"""Small leagues for tests to build on."""

import numpy as np
import pandas as pd
from scipy import stats

from core import Matches
from core.models.laws import Poisson


def typed(*rows):
    """Undated matches from ("A", "B", 2, 1) results and ("A", "B") fixtures."""
    padded = [(*row, None, None)[:4] for row in rows]
    return Matches.from_frame(pd.DataFrame(padded, columns=["home", "away", "home_goals", "away_goals"]))


def simulated(teams=10, legs=2, seed=0, level=0.15, home=0.25, spread=0.25, law=None):
    """A canonical frame of weekly rounds drawn from known strengths, which are in its `attrs`."""
    rng = np.random.default_rng(seed)
    attack, defence = (values - values.mean() for values in rng.normal(0, spread, (2, teams)))
    size = teams + teams % 2
    rows = []
    for week in range(legs * (size - 1)):
        circle = [0, *np.roll(np.arange(1, size), week)]
        pairs = [(circle[i], circle[-1 - i])[:: 1 if (week + i) % 2 else -1] for i in range(size // 2)]
        rows += [(week, *pair) for pair in pairs if max(pair) < teams]
    week, hosts, visitors = np.array(rows).T
    rates = np.exp([level + home + attack[hosts] - defence[visitors], level + attack[visitors] - defence[hosts]])
    if law:
        home_goals, away_goals = law.draw(*rates, rng)
    else:  # not by our own sampler, so that a change to it leaves these leagues as they are
        home_goals, away_goals = stats.poisson.ppf(rng.random(rates.shape, np.float32), rates)[:, None]
    frame = pd.DataFrame(
        {
            "date": np.datetime64("2024-08-10") + week * np.timedelta64(7, "D"),
            "home": [f"T{team:02}" for team in hosts],
            "away": [f"T{team:02}" for team in visitors],
            "home_goals": home_goals[0].astype(float),
            "away_goals": away_goals[0].astype(float),
        }
    )
    frame.attrs.update(attack=attack.tolist(), defence=defence.tolist(), rates=rates.tolist())
    return frame


def with_evidence(frame, seed=0):
    """A `simulated` frame with shots, xG and odds that follow its true rates."""
    rng, rates = np.random.default_rng(seed), np.array(frame.attrs["rates"])
    frame = frame.copy()
    frame[["home_shots", "away_shots"]] = rng.poisson(10 * rates**0.6).T
    frame[["home_shots_on_target", "away_shots_on_target"]] = rng.poisson(3.6 * rates**0.6).T
    frame[["home_xg", "away_xg"]] = rng.gamma(4, rates / 4).T
    frame[["odds_home", "odds_draw", "odds_away"]] = Poisson().grid(*rates).outcomes ** -0.95
    return frame
