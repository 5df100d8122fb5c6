"""Time fits, forecasts and the walk-forward beside penaltyblog, in one process.

Each side starts from its own prepared input: `Matches` here, and arrays there.
"""

import warnings
from contextlib import suppress
from functools import partial

import numpy as np
import pandas as pd
import penaltyblog as pb

import core
from core.evaluation.backtest import forecast, since
from core.models.ratings import elo_ratings, pi_ratings
from tests.leagues import simulated

from .common import arguments, report, side_by_side

PEERS = {
    "poisson": pb.models.PoissonGoalsModel,
    "dixon-coles": pb.models.DixonColesGoalModel,
    "negative-binomial": pb.models.NegativeBinomialGoalModel,
    "bivariate": pb.models.BivariatePoissonGoalModel,
    "zero-inflated": pb.models.ZeroInflatedPoissonGoalsModel,
}
EVEN = core.Options(half_life=0)


def columns(matches: core.Matches) -> list[np.ndarray]:
    return [*matches.goals.astype(int), *matches.names(matches.sides)]


def peer_fit(name: str, data: list[np.ndarray], weights: np.ndarray | None = None) -> object:
    model = PEERS[name](*data, weights=weights)
    with suppress(ValueError):  # it stops at its iteration limit on 200 teams; the time until then flatters it
        model.fit()
    return model


def peer_elo(rows: list[tuple]) -> None:
    ratings = pb.ratings.Elo()
    for home_goals, away_goals, home, away in rows:
        ratings.update_ratings(home, away, 0 if home_goals > away_goals else 1 if home_goals == away_goals else 2)


def peer_pi(rows: list[tuple]) -> None:
    ratings = pb.ratings.PiRatingSystem()
    for home_goals, away_goals, home, away in rows:
        ratings.update_ratings(home, away, home_goals - away_goals)


def peer_walk(matches: core.Matches, stops: np.ndarray) -> None:
    """Its Dixon-Coles, refitted each Monday on four years of results with a decay of 0.0018 a day."""
    data = columns(matches)
    for stop in stops:
        age = matches.day[stop] - matches.day[:stop]
        kept = np.flatnonzero(age <= 4 * 365)
        peer_fit("dixon-coles", [column[kept] for column in data], np.exp(-0.0018 * age[kept]))


def row(what: str, ours: object, theirs: object, rounds: int) -> dict[str, object]:
    """Short jobs are repeated, so that both sides are timed warm."""
    [once] = side_by_side(ours, rounds=1)
    repeats = int(np.clip(0.02 / once, 1, 20))
    mine, peer = side_by_side(lambda: [ours() for _ in range(repeats)], theirs, rounds=rounds)
    return {
        "what": what,
        "ours ms": 1e3 * mine / repeats,
        "penaltyblog ms": 1e3 * peer,
        "times faster": peer * repeats / mine,
    }


def main() -> None:
    shared = arguments(__doc__).parse_args().shared
    warnings.simplefilter("ignore")
    league = core.read(shared / "data/leagues/italy.csv")
    season = core.Matches.from_frame(league[-380:].to_frame())
    crowd = core.Matches.from_frame(simulated(200, 2).sample(20_000, random_state=0))
    rows = []
    for matches, names, rounds in ((season, PEERS, 21), (league, PEERS, 7), (crowd, list(PEERS)[:2], 1)):
        data, size = columns(matches), f"{len(matches):,} matches"
        for name in names:
            rows.append(
                row(
                    f"fit {name}, {size}", partial(core.fit, matches, name, EVEN), partial(peer_fit, name, data), rounds
                )
            )
    results = list(pd.DataFrame(dict(enumerate(columns(league)))).itertuples(index=False, name=None))
    for name, ratings, peer in (("elo", elo_ratings, peer_elo), ("pi-ratings", pi_ratings, peer_pi)):
        rows.append(row(f"{name}, ratings alone, 3,800 matches", partial(ratings, league), partial(peer, results), 21))
        rows.append(
            row(f"{name}, with our goals regression", partial(core.fit, league, name), partial(peer, results), 21)
        )
    ours, theirs = core.fit(season, "dixon-coles"), peer_fit("dixon-coles", columns(season))
    sides = columns(season)[2:]
    many = lambda: [grid.home_draw_away for grid in theirs.predict_many(*sides)]  # noqa: E731
    rows.append(row("win, draw and loss, 380 fixtures", partial(ours.outcomes, season), many, 21))
    trial = since(league, "2011-07-01")
    walk = partial(peer_walk, league, np.unique(trial.stops))
    rows.append(row("walk-forward of dynamic, all evidence", partial(forecast, trial, "dynamic"), walk, 1))
    report("Beside penaltyblog", rows)


if __name__ == "__main__":
    main()
