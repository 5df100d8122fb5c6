"""Tables of what a model says about coming matches."""

import numpy as np
import pandas as pd

from .matches import Matches
from .models import Forecaster, ScoreModel
from .scores import OUTCOMES, Bet, ScoreGrid, fair_chances, in_batches, written


def forecast_table(model: Forecaster, fixtures: Matches) -> pd.DataFrame:
    """One row a fixture: chances, expected goals, the likeliest score, and fair odds beside any bookmaker's."""
    count = len(fixtures)
    goals, chances = np.full((2, count), np.nan), np.empty((count, 3))
    score, score_chance = np.full(count, None), np.full(count, np.nan)
    for rows in in_batches(0, count):
        if isinstance(model, ScoreModel):
            grids = model.grids(fixtures[rows])
            home, away, best = (values[:, 0] for values in grids.likeliest())
            goals[:, rows], chances[rows], score_chance[rows] = grids.expected_goals, grids.outcomes, best
            score[rows] = written(np.array([home, away]))
        else:
            chances[rows] = model.outcomes(fixtures[rows])
    home, away = fixtures.names(fixtures.sides)
    columns = {"home": home, "away": away, "home_rate": goals[0], "away_rate": goals[1]}
    columns |= {f"p_{name}": chance for name, chance in zip(OUTCOMES, chances.T, strict=True)}
    columns |= {"likeliest_score": score, "p_likeliest": score_chance}
    if fixtures.dated:
        columns["date"] = fixtures.date
    columns |= {f"fair_{name}": 1 / chance.clip(1e-9) for name, chance in zip(OUTCOMES, chances.T, strict=True)}
    if np.isfinite(fixtures.odds).any():
        columns |= {f"odds_{name}": odds for name, odds in zip(OUTCOMES, fixtures.odds, strict=True)}
    return pd.DataFrame(columns)


def likeliest_scores(grid: ScoreGrid, count: int = 8) -> pd.DataFrame:
    home, away, chances = grid.likeliest(count)
    return pd.DataFrame({"score": written(np.array([home, away])), "chance": chances})


def result_bets(grid: ScoreGrid, fixture: Matches) -> pd.DataFrame:
    """Bets on the result of one fixture, with the bookmaker's odds and margin-free chances where it has them."""
    home, away = fixture.names(fixture.sides[:, 0])
    win, draw, loss = grid.outcomes
    table = _priced(
        [
            (f"{home} win", _even(win)),
            ("Draw", _even(draw)),
            (f"{away} win", _even(loss)),
            (f"{home} or draw", _even(win + draw)),
            (f"{away} or draw", _even(loss + draw)),
            ("Either side wins", _even(win + loss)),
            (f"{home}, draw no bet (if not drawn)", _even(win / (win + loss))),
            (f"{away}, draw no bet (if not drawn)", _even(loss / (win + loss))),
            ("Both teams score", _even(grid.both_score)),
            (f"{home} clean sheet", _even(grid.clean_sheets[0])),
            (f"{away} clean sheet", _even(grid.clean_sheets[1])),
        ]
    )
    if np.isfinite(fixture.odds).all():
        table["bookmaker_odds"] = pd.Series(fixture.odds[:, 0])
        table["market_chance"] = pd.Series(fair_chances(fixture.odds)[0])
    return table


def total_bets(grid: ScoreGrid) -> pd.DataFrame:
    """Over and under, on quarter lines near the expected total and half lines further out."""
    lines = _lines(float(grid.expected_goals.sum()))
    return _two_way(lines[lines > 0], [grid.over(line) for line in lines[lines > 0]], "over", "under")


def handicap_bets(grid: ScoreGrid) -> pd.DataFrame:
    """Asian handicaps around the level one. The line is the home side's."""
    home, away = grid.expected_goals
    lines = _lines(float(away - home))
    return _two_way(lines, [grid.handicap(line) for line in lines], "home", "away")


def _lines(middle: float) -> np.ndarray:
    return np.union1d(round(middle * 4) / 4 + np.arange(-4, 5) / 4, np.floor(middle) + np.arange(-2, 3) + 0.5)


def _even(chance: np.ndarray) -> Bet:
    return Bet(chance, 1 - chance)


def _priced(bets: list[tuple[str, Bet]]) -> pd.DataFrame:
    rows = [(name, float(bet.win), float(bet.fair_odds)) for name, bet in bets]
    return pd.DataFrame(rows, columns=["bet", "chance", "fair_odds"])


def _two_way(lines: np.ndarray, bets: list[Bet], first: str, second: str) -> pd.DataFrame:
    bet = Bet(*np.array(bets).T)
    chances = {f"p_{first}": bet.win, "p_push": bet.push, f"p_{second}": bet.lose}
    return pd.DataFrame(
        {
            "line": lines,
            **chances,
            "no_push": lines % 1 == 0.5,
            f"fair_{first}": bet.fair_odds,
            f"fair_{second}": bet.opposite.fair_odds,
        }
    )
