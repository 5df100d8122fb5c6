"""One match: its likely scores, the bets on it, and the fixtures to come."""

import streamlit as st

from core import markets
from pages.charts.match import margin_bars, score_heatmap
from pages.ui.rules import analysis_with_rules
from pages.ui.tables import chance, day, number, table
from pages.ui.text import percent, plain
from pages.ui.widgets import answer, chart, heading, notes, outcome_bar, pick_teams, section

FAIR = "The decimal odds at which the bet breaks even, allowing for stakes that come back."
PUSH = "The share of the stake that comes back. A quarter line splits the stake between its two neighbours."


def two_way(line: str, *sides: str) -> dict[str, object]:
    chances = {f"p_{side}": chance(side.title()) for side in sides} | {"p_push": chance("Push", PUSH, proved="no_push")}
    return {"line": number(line, 2), **chances, **{f"fair_{s}": number(f"Fair odds, {s}", 2, FAIR) for s in sides}}


analysis = analysis_with_rules()
known, model = analysis.snapshot.known, analysis.model
heading("Match")
home, away = pick_teams()
neutral = st.toggle("Neutral venue", key="neutral", bind="query-params")
fixture = analysis.fixture(home, away, neutral)
grid = model.grids(fixture)[0]
scores = markets.likeliest_scores(grid)

win, draw, loss = grid.outcomes
favourite, other = (home, away) if win >= loss else (away, home)
answer(
    f"{plain(favourite)} have a {percent(max(win, loss))} chance of beating {plain(other)}. "
    f"The likeliest score is {plain(home)} {scores.score[0]} {plain(away)}, at {percent(scores.chance[0])}."
)
outcome_bar(grid.outcomes, home, away)

shown = section("Scores", "Coming fixtures", "Odds", "Over and under", "Handicaps", "Form")
if shown == "Scores":
    left, right = st.columns([2, 1])
    with left:
        chart(score_heatmap(grid, home, away), "scores")
    with right:
        table(scores, "likeliest-scores", {"score": "Score", "chance": chance("Chance", digits=2)})
        st.caption(
            f"Expected goals: {plain(home)} {grid.expected_goals[0]:.2f}, {plain(away)} {grid.expected_goals[1]:.2f}."
        )
elif shown == "Coming fixtures":
    coming = analysis.coming_forecasts()
    columns = {"date": day(), "home": "Home", "away": "Away"}
    if st.toggle("Show as odds", key="as_odds", help=FAIR, bind="query-params"):
        for kind, name in (("fair", "Fair"), ("odds", "Bookmaker")):
            columns |= {f"{kind}_{outcome}": number(f"{name} {outcome}", 2) for outcome in markets.OUTCOMES}
    else:
        columns |= {"p_home": chance("Home win"), "p_draw": chance("Draw"), "p_away": chance("Away win")}
        columns |= {"likeliest_score": "Likeliest score"}
    if coming.empty:
        st.info(
            "No fixtures remain. Stop the season earlier in the sidebar, or upload a fixture list with the results."
        )
    else:
        table(coming, "fixtures", columns)
elif shown == "Odds":
    columns = {"bet": "Bet", "chance": chance("Chance"), "fair_odds": number("Fair odds", 2, FAIR)}
    columns |= {
        "bookmaker_odds": number("Bookmaker", 2),
        "market_chance": chance("Bookmaker's chance", "Less the margin."),
    }
    table(markets.result_bets(grid, fixture), "odds", columns)
elif shown == "Over and under":
    table(markets.total_bets(grid), "over-under", two_way("Goals", "over", "under"))
elif shown == "Handicaps":
    chart(margin_bars(grid, home, away), "margins")
    table(markets.handicap_bets(grid), "asian-handicaps", two_way("Home handicap", "home", "away"))
else:
    columns = ({"date": day()} if known.dated else {}) | {"home": "Home", "score": "Score", "away": "Away"}
    for side, name, team in zip(("home", "away"), (home, away), fixture.sides[:, 0], strict=True):
        st.markdown(f"**{plain(name)}: latest results**")
        table(analysis.recent_form(team), f"{side}-form", columns | {"result": "Result"})
    st.markdown("**Past meetings**")
    table(analysis.past_meetings(fixture), "meetings", columns)
notes(model.notices)
