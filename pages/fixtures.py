"""The coming round: each match's chances and fair odds, and the bets that bookmakers' odds would offer."""

from pathlib import Path

import pandas as pd
import streamlit as st

from core import Analysis
from core.basics.text import counted
from core.reading.times import kick_off_in_words
from core.report.provenance import as_things_stood
from core.report.text import percent
from pages.ui.adjustments import edit_adjustments
from pages.ui.bets import edges_and_record
from pages.ui.choices import choose
from pages.ui.odds import FAIR, type_odds
from pages.ui.rules import analysis_with_rules, ask_about_fixtures
from pages.ui.tables import chance, day, number, table, team, wide, words
from pages.ui.teams import short
from pages.ui.text import plain
from pages.ui.tips import choose_scheme
from pages.ui.widgets import answer, heading, notes, pick, pick_team, restart, section

EVERY_ROUND, EVERY_TEAM = "All the fixtures left", "All teams"
INFERRED = "* Not in the fixture list, though the competition's format says that it is still to be played."
OUTCOMES = ("home", "draw", "away")
GOALS = "The goals that each side scores on average in such a match."


def choose_fixtures(analysis: Analysis) -> pd.DataFrame:
    """The forecasts of the chosen round or team, by their rows among the fixtures left."""
    fixtures, rounds = analysis.bets.priced_forecasts(), analysis.rounds
    fixtures["match"] = fixtures.home + " v " + fixtures.away + fixtures.inferred.map({True: " *", False: ""})
    rows = {one.label: one.rows for one in (*rounds.coming, *rounds.unscheduled)} | {EVERY_ROUND: fixtures.index}
    usual = rounds.next.label if rounds.next else EVERY_ROUND
    restart("round", usual, usual)
    left, right = st.columns(2)
    with right:
        club = pick_team("Or one team's fixtures", [EVERY_TEAM, *teams_in(fixtures)], EVERY_TEAM, "club")
    with left:
        label = pick("Round", list(rows), usual, "round", disabled=club != EVERY_TEAM)
    if club == EVERY_TEAM:
        return fixtures.loc[rows[label]]
    return fixtures[(fixtures.home == club) | (fixtures.away == club)]


def teams_in(fixtures: pd.DataFrame) -> list[str]:
    return sorted({*fixtures.home, *fixtures.away})


def headline(fixtures: pd.DataFrame) -> str:
    surest = fixtures.loc[fixtures[["p_home", "p_away"]].max(axis=1).idxmax()]
    favourite, other = (surest.home, surest.away) if surest.p_home >= surest.p_away else (surest.away, surest.home)
    win = percent(max(surest.p_home, surest.p_away))
    if len(fixtures) == 1:
        return f"The chance that {plain(short(favourite))} beat {plain(short(other))} is {win}."
    closest = fixtures.loc[(fixtures.p_home - fixtures.p_away).abs().idxmin()]
    return (
        f"The likeliest win in these {counted(len(fixtures), 'match', 'matches')} is for {plain(short(favourite))}: "
        f"{win} against {plain(short(other))}. "
        f"The hardest to call is {plain(short(closest.home))} v {plain(short(closest.away))}."
    )


def show_fixtures(
    analysis: Analysis, fixtures: pd.DataFrame, name: str, columns: dict[str, object], picture: str = ""
) -> None:
    table(fixtures.dropna(axis="columns", how="all"), name, columns, adjusted=True, picture=picture)
    if analysis.tables.fixtures_left.matches.knockout[fixtures.index].any():
        st.caption("Wins and draws are after 90 minutes, in cup ties too.")
    if fixtures.inferred.any():
        st.caption(plain(" ".join([INFERRED, *analysis.tables.fixtures_left.notices])))


def weekdays(fixtures: pd.DataFrame) -> pd.Series:
    days = fixtures.date.dt.strftime("%a") if "date" in fixtures else pd.Series(None, fixtures.index, object)
    return days.mask(fixtures.inferred, "TBC*")


def chances(analysis: Analysis, fixtures: pd.DataFrame) -> None:
    answer(as_things_stood(analysis) + headline(fixtures))
    columns = {
        "weekday": "Day",
        "date": wide(day()),
        "kick_off": "Kick-off",
        "home": team("Home"),
        "away": team("Away"),
        "p_home": chance("Home win"),
        "p_draw": chance("Draw"),
        "p_away": chance("Away win"),
        "likeliest_score": wide(words("Likeliest score")),
        "tip": wide(words("Tip", "The score that earns most on average in a prediction game.")),
        "home_rate": wide(number("Home goals", 1, GOALS)),
        "away_rate": wide(number("Away goals", 1, GOALS)),
        "ground": wide(words("Ground")),
    }
    listed = analysis.tables.fixtures_left.matches[fixtures.index.to_numpy()]
    kick_offs = [kick_off_in_words(time) or None for time in listed.kick_off]
    grounds = [ground or None for ground in listed.ground]
    shown = fixtures.assign(weekday=weekdays(fixtures), kick_off=kick_offs, ground=grounds)
    top = st.container()
    offer_match_page(fixtures)
    shown = shown.join(analysis.bets.tips(choose_scheme()))
    with top:
        show_fixtures(analysis, shown, "fixtures", columns)


def tips(analysis: Analysis, fixtures: pd.DataFrame) -> None:
    top, scheme = st.container(), choose_scheme()
    shown = fixtures.join(analysis.bets.tips(scheme))
    with top:
        answer(f"In a prediction game, these tips should earn about {shown.tip_points.sum():.0f} points.")
        st.caption(f"Each is the score that earns most on average, at {scheme}.")
        columns = {"date": wide(day()), "home": team("Home"), "tip": "Tip", "away": team("Away")}
        columns |= {"tip_points": number("Expected points", 2), "likeliest_score": wide(words("Likeliest score"))}
        chosen = st.session_state["round" if st.session_state["club"] == EVERY_TEAM else "club"]
        show_fixtures(analysis, shown, "tips", columns, picture=f"Tips: {chosen}. Points: {scheme}")


def offer_match_page(fixtures: pd.DataFrame) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        label = "Look closer at one match"
        row = st.selectbox(label, fixtures.index, None, fixtures.match.get, placeholder="Choose a match", width=380)
        if row is not None:
            choose(home=fixtures.home[row], away=fixtures.away[row])
            st.page_link(Path(__file__).with_name("match.py"), label=":primary[See every score and market]")


def odds(analysis: Analysis, fixtures: pd.DataFrame) -> None:
    columns: dict[str, object] = {"date": wide(day()), "match": "Match"}
    columns |= {f"fair_{outcome}": number(f"Fair {outcome}", 2, FAIR) for outcome in OUTCOMES}
    columns |= {f"odds_{outcome}": number(f"Bookie {outcome}", 2, "The bookmaker's odds.") for outcome in OUTCOMES}
    st.caption("Fair odds are the model's chances as decimal prices, with no bookmaker's margin.")
    with st.container():
        show_fixtures(analysis, fixtures, "fixture-odds", columns)
    type_odds(analysis, fixtures)


analysis = analysis_with_rules()
heading("Fixtures")
ask_about_fixtures(analysis)
if len(analysis.tables.fixtures_left.matches):
    fixtures = choose_fixtures(analysis)
    if analysis.tables.fixtures_left.inferred.all():
        st.caption("The data list no fixtures, so their order is unknown. Upload a fixture list to see each round.")
    SECTIONS = {"Chances": chances, "Tips": tips, "Odds": odds, "Bets": edges_and_record}
    SECTIONS[section(*SECTIONS)](analysis, fixtures)
    edit_adjustments(analysis, teams_in(analysis.coming_forecasts()))
else:
    st.info("No fixtures remain. Stop the season earlier in the sidebar, or upload a fixture list with the results.")
    if analysis.bets.has_past_odds:
        edges_and_record(analysis, analysis.coming_forecasts())
notes(analysis.model.notices)
