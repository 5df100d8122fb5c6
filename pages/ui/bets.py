"""The bets that the odds offer, and how such bets did in the past."""

from datetime import date

import pandas as pd
import streamlit as st

from core import Analysis, Staking
from core.basics.text import counted
from core.betting.record import Record
from core.report.tables.export import to_digits

from ..charts.bets import running_profit
from .odds import FAIR, type_odds
from .tables import chance, day, download, number, table, wide
from .text import plain
from .widgets import answer, chart, restart, whole_number, without_adjustments

_EDGE = "The profit that the model expects on each 100 staked: its chance times the odds, less the stake."
_KELLY = (
    "Kelly's stake grows a bank fastest if the chances are exactly right. They never are, so most people stake a "
    "quarter of it or less."
)
_FEW_MATCHES = 16  # whose boxes for odds leave the rest of the page in reach
_SHARES = {"A tenth": 0.1, "A quarter": 0.25, "Half": 0.5, "All": 1.0}


def edges_and_record(analysis: Analysis, fixtures: pd.DataFrame) -> None:
    """The bets on these rows of the fixtures left, with the verdict of the past above them and its detail below."""
    summary, coming, typing, settings, past = (st.container() for _ in range(5))
    with settings:
        staking, bank = _choose_staking()
    if not fixtures.empty:
        offered = analysis.coming_bets(staking)
        offered = offered[offered.index.isin(fixtures.index)]
        with summary:
            answer(_edges_answer(offered))
        with coming:
            _show_bets(offered[offered.stake > 0].join(fixtures.match), bank)
        with typing:
            type_odds(analysis, fixtures, expanded=offered.empty and len(fixtures) <= _FEW_MATCHES)
    if not analysis.bets.has_past_odds:
        summary.warning(
            "No profit is shown: these results have no past odds to test such bets on. In the leagues that we "
            "have tested, bookmakers forecast better than the model does."
        )
        return
    with past:
        st.subheader("What such bets returned", anchor=False)
        first_day = _choose_first_day(analysis)
        level, kelly = (analysis.betting_record(first_day, staking, level) for level in (True, False))
        summary.warning(plain(level.verdict()))
        _show_record(level, kelly, bank)


def _choose_staking() -> tuple[Staking, int]:
    with st.container(horizontal=True):
        bank = whole_number("Your bank", 10**9, 100, "bank", 10, width=150, help="All the money set aside for betting.")
        share = st.selectbox(
            "Share of Kelly's stake", _SHARES, 1, key="kelly", help=_KELLY, bind="query-params", width=170
        )
        least = whole_number("Smallest edge, %", 100, 0, "edge", width=150, help=_EDGE)
    return Staking(_SHARES[share], (least or 0) / 100), bank or 0


def _edges_answer(offered: pd.DataFrame) -> str:
    if offered.empty:
        return "These matches have no bookmakers' odds yet. Type some in to see where the model disagrees."
    backed = _with_backing(offered[offered.stake > 0]).reset_index()
    if backed.empty:
        return "The model sees no such edge in these odds."
    best = backed.loc[backed.edge.idxmax()]
    bet = "a draw" if best.bet == "draw" else plain(best.backing)
    return (
        f"The model sees an edge in {counted(len(backed), 'bet')}. The largest is in {plain(best.home)} v "
        f"{plain(best.away)}: {bet} at {best.odds:.2f}, where its fair odds are {best.fair_odds:.2f}."
    )


def _with_backing(bets: pd.DataFrame) -> pd.DataFrame:
    """With a column that names the team backed, or the draw."""
    return bets.assign(backing=bets.home.where(bets.bet == "home", bets.away).where(bets.bet != "draw", "Draw"))


def _show_bets(backed: pd.DataFrame, bank: int) -> None:
    if backed.empty:
        return
    shown = _with_backing(backed.reset_index().dropna(axis="columns", how="all")).sort_values("edge", ascending=False)
    columns = {
        "date": wide(day()),
        "match": "Match",
        "backing": "Bet on",
        "fair_odds": number("Fair odds", 2, FAIR),
        "odds": number("Odds", 2),
        "edge": number("Edge, %", 1, _EDGE),
        "stake": number("Stake", 2, f"From a bank of {bank:,}. {_KELLY}"),
        "chance": wide(chance("Chance")),
    }
    table(shown.assign(edge=100 * shown.edge, stake=bank * shown.stake), "bets", columns, adjusted=True)


def _choose_first_day(analysis: Analysis) -> date | None:
    known = analysis.snapshot.known.own
    if not known.dated:
        return None
    days = known.day[known.played].astype("datetime64[D]").tolist()
    restart("bets_since", (days[0], days[-1]), None)
    help = "Left empty, it tests the latest 1,000 results that have odds, leaving the first ones to learn from."
    return st.date_input("Test from", None, days[0], days[-1], key="bets_since", help=help, width=200)


def _show_record(level: Record, kelly: Record, bank: int) -> None:
    if not level.summary["bets"]:
        st.caption("There would have been no bets.")
        return
    rows = pd.DataFrame([level.summary, kelly.summary]).assign(stakes=["1 a bet", "Kelly"])
    rows.loc[1, ["staked", "profit"]] *= bank
    rows[["yield", "yield_low", "yield_high", "expected_yield"]] *= 100
    columns = {
        "stakes": "Stakes",
        "yield": number("Return, %", 1, "The profit on each 100 staked."),
        "yield_low": number("95% range: from", 1),
        "yield_high": number("to", 1),
        "expected_yield": wide(number("The model expected", 1, "The return if its chances had been right.")),
        "bets": number("Bets"),
        "staked": number("Staked"),
        "profit": number("Profit", 1),
    }
    table(rows, "betting-record", columns)
    bets = level.bets()
    chart(running_profit(bets), "running-profit", "The profit from backing the model's edges", adjusted=False)
    st.caption(
        "Each past match was forecast from the results before its week, and backed at the file's odds. Kelly's stakes "
        "come from the same bank each week. Try enough settings and one will show a profit by luck."
    )
    without_adjustments("these past bets")
    download(lambda: to_digits(bets, 3), "past-bets", "Download every bet")
