"""The Attendance page's answers, as plain text with the user's names."""

import pandas as pd

from ..attendance.models import DEFAULT
from ..basics.text import long_date


def crowd_answer(game: pd.Series) -> str:
    low, crowd, high = map(_three_figures, game[["low", "forecast", "high"]])
    when = f" on {long_date(game.date)}" if pd.notna(game.date) else ""
    return f"{game.home} v {game.away}{when} should draw about {crowd}, and probably {low} to {high}."


def biggest_crowd_answer(games: pd.DataFrame) -> str:
    return f"The biggest of the next games: {crowd_answer(games.loc[games.forecast.idxmax()])}"


def crowd_accuracy_answer(scores: pd.DataFrame) -> str:
    """`scores` has a row for each model, under its name."""
    return (
        f"On {scores.games[DEFAULT]:,} games that it had not seen, the forecast missed by "
        f"{scores.mape[DEFAULT]:.0f}% on average. Each team's mean crowd missed by {scores.mape['mean']:.0f}%."
    )


def _three_figures(crowd: float) -> str:
    rounded = float(f"{crowd:.3g}")
    return f"{rounded:,.0f}"
