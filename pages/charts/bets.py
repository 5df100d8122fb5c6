"""Charts of past bets."""

import pandas as pd
import plotly.graph_objects as go

from core.report.colours import PALETTE

from .theme import axis, figure


def running_profit(bets: pd.DataFrame) -> go.Figure:
    """The total profit after each day's bets or, without dates, after each bet."""
    dated = bets.date.notna().all()
    totals = bets.total.groupby(bets.date if dated else bets.index + 1).last()
    trace = {
        "type": "scatter",
        "mode": "lines",
        "x": totals.index,
        "y": totals,
        "line": {"color": PALETTE[0], "shape": "hv"},
        "hovertemplate": "%{x}: %{y:+.1f}<extra></extra>",
    }
    profit = axis("Profit, at 1 a bet", zeroline=True, zerolinecolor="#888", rangemode="tozero")
    return figure([trace], 280, xaxis=axis("" if dated else "Bets"), yaxis=profit)
