"""One match: its likely scores and the bets on it, from the model or from typed goals or odds."""

from pathlib import Path

import streamlit as st

from core import Analysis, Matches, ScoreGrid, markets
from core.report.match_parts import match_answer, tip_answer
from core.report.text import percent
from pages.charts.match import margin_bars, score_heatmap
from pages.ui.adjustments import edit_adjustments
from pages.ui.odds import FAIR, typed_goals, typed_odds
from pages.ui.rules import analysis_with_rules
from pages.ui.tables import chance, day, number, table, team
from pages.ui.teams import short
from pages.ui.text import plain
from pages.ui.tips import choose_scheme
from pages.ui.widgets import (
    answer,
    chart,
    heading,
    name_adjustments,
    notes,
    outcome_bar,
    pick_teams,
    pick_venue,
    section,
)

STAKE_BACK = "The share of the stake that comes back. A quarter line splits the stake between its two neighbours."
THE_MODEL = "The model"
TYPED = {"Typed goals": typed_goals, "Typed odds": typed_odds}


def follow_link_to_fixtures() -> None:
    """Links that name a list of coming fixtures on this page open the Fixtures page."""
    if st.query_params.get("show") == "Coming fixtures":
        shown = "Odds" if st.query_params.get("as_odds") == "true" else "Chances"
        wanted = {"show": shown, "round": "All the fixtures left"}
        st.switch_page(Path(__file__).with_name("fixtures.py"), query_params=wanted)


def choose_grid(analysis: Analysis, fixture: Matches) -> tuple[ScoreGrid, str]:
    """The grid on show, and the words that say what the user typed for it. They are empty for the model's own."""
    basis = st.radio("Forecast from", [THE_MODEL, *TYPED], key="from", horizontal=True, bind="query-params")
    if basis != THE_MODEL:
        if grid := TYPED[basis](analysis, fixture):
            return grid, "your goals" if TYPED[basis] is typed_goals else "the odds"
        st.caption("Until that is filled in, this is the model's forecast.")
    name_adjustments()
    return analysis.model.grids(fixture)[0], ""


def two_way(line: str, first: str, second: str) -> dict[str, object]:
    return {
        "line": number(line, 2),
        f"p_{first}": chance(first.title()),
        f"p_{second}": chance(second.title()),
        "p_push": chance("Stake back", STAKE_BACK, proved="no_push"),
        f"fair_{first}": number(f"Fair odds, {first}", 2, FAIR),
        f"fair_{second}": number(f"Fair odds, {second}", 2, FAIR),
    }


def show_form(analysis: Analysis, fixture: Matches) -> None:
    dates = {"date": day()} if analysis.snapshot.known.dated else {}
    columns = dates | {"home": team("Home"), "score": "Score", "away": team("Away")}
    for side, index in zip(("home", "away"), fixture.sides[:, 0], strict=True):
        st.markdown(f"**{plain(fixture.teams[index])}: latest results**")
        table(analysis.teams.recent_form(fixture.teams[index]), f"{side}-form", columns | {"result": "Result"})
    st.markdown("**Past meetings**")
    table(analysis.teams.past_meetings(fixture), "meetings", columns)


analysis = analysis_with_rules()
follow_link_to_fixtures()
heading("Match", adjusted=False)
teams = pick_teams()
fixture = analysis.bets.priced_fixture(*teams, pick_venue(*teams))
home, away = map(short, teams)
grid, typed = choose_grid(analysis, fixture)
answer(plain(match_answer(grid, home, away, typed)))
outcome_bar(grid.outcomes, home, away)
if not typed and analysis.fitting.adjustments:
    win, draw, loss = map(percent, analysis.fitting.fitted.outcomes(fixture)[0])
    st.caption(plain(f"Without your adjustments: {home} {win}, draw {draw}, {away} {loss}."))
tip = st.empty()

adjusted = not typed
subject = f"{home} v {away}, from {typed}" if typed else f"{home} v {away}"
shown = section("Scores", "Odds", "Over and under", "Handicaps", "Form")
if shown == "Scores":
    left, right = st.columns([2, 1])
    with left:
        chart(score_heatmap(grid, home, away), "scores", f"The chance of each score: {subject}", adjusted)
    with right:
        columns = {"score": "Score", "chance": chance("Chance", digits=2)}
        table(markets.likeliest_scores(grid), "likeliest-scores", columns, adjusted)
        st.caption(
            f"Expected goals: {plain(home)} {grid.expected_goals[0]:.2f}, {plain(away)} {grid.expected_goals[1]:.2f}."
        )
elif shown == "Odds":
    columns = {
        "bet": "Bet",
        "chance": chance("Chance"),
        "fair_odds": number("Fair odds", 2, FAIR),
        "bookmaker_odds": number("Bookie's odds", 2),
        "market_chance": chance("Bookie's chance", "What the bookmaker's odds say, less the margin."),
    }
    table(markets.result_bets(grid, fixture), "odds", columns, adjusted)
elif shown == "Over and under":
    table(markets.total_bets(grid), "over-under", two_way("Goals", "over", "under"), adjusted)
elif shown == "Handicaps":
    chart(margin_bars(grid, home, away), "margins", f"The winning margin: {subject}", adjusted)
    st.caption(f"An Asian handicap adds goals to {plain(home)}: at -1.5 they must win by two.")
    table(markets.handicap_bets(grid), "asian-handicaps", two_way("Home handicap", "home", "away"), adjusted)
else:
    show_form(analysis, fixture)
tip.markdown(f"**Tip for a prediction game:** {plain(tip_answer(grid, home, away, choose_scheme()))}")
if adjusted:
    current = analysis.snapshot.current
    edit_adjustments(analysis, list(dict.fromkeys([*teams, *current.names(current.present)])))
    notes(analysis.model.notices)
