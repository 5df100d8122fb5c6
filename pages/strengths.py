"""How good each team is at scoring and at stopping goals."""

import streamlit as st

from core import Analysis
from core.evaluation.goals import dispersion_in_words
from core.models import model_named
from core.report.team_parts import luck_basis
from pages.charts.comparison import observed_and_expected
from pages.charts.strengths import attack_and_defence, loss_curve, over_time, ranking
from pages.ui.adjustments import edit_adjustments
from pages.ui.rules import analysis_with_rules, ask_about_fixtures
from pages.ui.tables import download, number, table, team
from pages.ui.teams import short
from pages.ui.text import plain
from pages.ui.widgets import answer, chart, heading, notes, on_a_phone, section, without_adjustments

AVERAGE = "Expected against an average side of this season, at a neutral venue."
RATIO = "The team's goals a match over the league's. Above 1 is good in attack, and below 1 is good in defence."
POINTS = "The points a match that an average team would take from these fixtures. Fewer means harder."
GOALS = {"scores": number("Scores", 2, AVERAGE), "concedes": number("Concedes", 2, AVERAGE)}
MARGIN = {"margin": number("Difference", 2, AVERAGE), "adjustment": number("Of which adjusted", 2)}
RANGE = {"low": number("80% range: from", 2), "high": number("to", 2)}
DIFFICULTY = "The points a match that an average team would lose by playing these fixtures, and not an even schedule."
SECTIONS = [
    "Attack and defence",
    "Ranking",
    "Over time",
    "Luck",
    "Fixture difficulty",
    "Home and away",
    "Additive ranking",
    "The fit",
]
TERMS = {"home": "Home advantage", "rho": "ρ (low scores)"}


def show_luck(analysis: Analysis) -> None:
    if not (analysis.tables.has_season and analysis.season.has_table and analysis.season.standings.played.any()):
        st.info("Luck is counted in points, so it needs a table with some results in it.")
        return
    luck = analysis.fitting.luck()
    most, least = (plain(short(name)) for name in luck.team.iloc[[0, -1]])
    st.markdown(
        f"{most} have been luckiest, with {luck.luck.iloc[0]:.1f} points more than their play deserved. "
        f"{least} have {-luck.luck.iloc[-1]:.1f} fewer."
    )
    st.caption(luck_basis(luck))
    columns = {"points": number("Points"), "deserved_points": number("Deserved", 1), "luck": number("Luck", 1)}
    table(luck, "luck", {"team": team()} | columns)
    without_adjustments("these figures")


def show_fit(analysis: Analysis) -> None:
    fitting, label = analysis.fitting, model_named(analysis.model_name).label
    estimates = fitting.estimates()
    st.subheader(f"The {label} model's parameters", anchor=False)
    columns = {"matches": number("Matches"), "parameters": number("Free parameters")}
    columns |= {"log_likelihood": number("Log-likelihood", 2), "aic": number("AIC", 2, "Lower is better.")}
    if estimates.parameters:
        table(estimates.summary(), "fit-summary", columns)
    hint = [] if estimates.parameters else ["For those, choose Dixon-Coles or Poisson in the sidebar."]
    st.caption(" ".join([*estimates.notes, *hint]))
    without_adjustments("the fit")
    terms = estimates.table.term.map(lambda term: TERMS.get(term, term.replace("_", " ").capitalize()))
    shown = estimates.table.assign(term=terms).fillna({"team": ""}).dropna(axis="columns", how="all")
    columns = {"estimate": number("Estimate", 4), "std_error": number("Standard error", 4)}
    table(shown, "fit", {"term": "Term", "team": team()} | columns)


def show_goals(analysis: Analysis) -> None:
    st.subheader("Are the goals Poisson?", anchor=False)
    st.markdown(dispersion_in_words(analysis.fitting.dispersion()))
    counts = analysis.fitting.goal_counts()
    if counts.seen.any():
        figure = observed_and_expected(counts.rename(columns={"seen": "observed"}), "Goals by one side", "Times")
        title = f"Goals seen, and expected by {model_named(analysis.model_name).label}"
        chart(figure, "goal-counts", title, adjusted=False)
        download(counts.round(2), "goal-counts")


analysis = analysis_with_rules()
season, model = analysis.snapshot.current, analysis.model
heading("Team strengths")
profile = analysis.strengths()
if profile.margin.std() < 1e-6:
    answer("Nothing separates the teams yet.")
elif not model.attack_and_defence_apart:
    answer(f"{plain(short(profile.team[0]))} are the strongest side.")
    st.caption("This model gives each team one rating, so it cannot tell attack from defence.")
else:
    leaders = profile.team[[0, profile.scores.idxmax(), profile.concedes.idxmin()]]
    best, attack, defence = (plain(short(name)) for name in leaders)
    answer(f"{best} are the strongest side. The best attack belongs to {attack}, and the best defence to {defence}.")
edit_adjustments(analysis, list(season.names(season.present)))

shown = section(*(SECTIONS if model.attack_and_defence_apart else SECTIONS[1:]))
if shown == "Attack and defence":
    chart(attack_and_defence(profile, on_a_phone()), "attack-and-defence")
    table(profile, "strengths", {"team": team()} | MARGIN | GOALS | RANGE)
elif shown == "Ranking":
    chart(ranking(profile), "ranking", "Team strengths")
    table(profile, "strengths", {"team": team()} | MARGIN | RANGE)
elif shown == "Over time":
    history = analysis.teams.strength_history()
    chosen = st.multiselect("Teams", list(history), list(profile.team[:4]), key="teams", bind="query-params")
    chart(over_time(history, chosen), "strength-over-time", adjusted=False)
    st.caption("Each week's strengths use only what was known by then.")
    without_adjustments("these past weeks")
    download(history.round(3).reset_index(allow_duplicates=True), "strength-over-time")
elif shown == "Luck":
    show_luck(analysis)
elif shown == "The fit":
    left, right = st.columns(2, gap="large")
    with left:
        show_fit(analysis)
    with right:
        show_goals(analysis)
elif shown == "Fixture difficulty":
    ask_about_fixtures(analysis)
    hardest = analysis.teams.fixture_difficulty()
    if hardest.to_come.notna().any():
        st.markdown(f"{plain(short(hardest.team[0]))} have the hardest matches left.")
    columns = {
        "team": team(),
        "matches_left": number("Left"),
        "difficulty": number("Difficulty", 2, DIFFICULTY),
        "played": number("In the matches played", 2, POINTS),
        "to_come": number("In the matches to come", 2, POINTS),
    }
    st.caption(plain(" ".join([POINTS, *analysis.tables.fixtures_left.notices])))
    table(hardest, "fixture-difficulty", columns, adjusted=True)
elif shown == "Home and away":
    if model.home_advantage:
        usual, low, high = analysis.teams.home_advantage()
        more = "more" if usual > 0 else "fewer"
        st.markdown(
            f"A side scores **{abs(usual):.0%} {more} goals at home** than away (80% range {low:+.0%} to {high:+.0%})."
        )
    ratio = analysis.fitting.ratio_fit()
    st.caption(f"The Ratio model, on this season alone. {RATIO}")
    names = [f"{venue}_{kind}" for venue in ("home", "away") for kind in ("attack", "defence")]
    columns = {"team": team()} | {name: number(name.replace("_", " ").capitalize(), 2) for name in names}
    table(ratio.strengths(season.present), "ratio-strengths", columns)
    without_adjustments("these figures")
    notes(ratio.remarks)
else:
    additive = analysis.fitting.additive_fit()
    st.caption("The Additive model, on this season alone. A side scores its attack less its opponent's defence.")
    columns = {
        "team": team(),
        "attack": number("Attack", 3),
        "defence": number("Defence", 3),
        "overall": number("Sum", 3),
    }
    table(additive.strengths(season.present), "additive-strengths", columns)
    chart(loss_curve(additive.losses), "additive-loss", "The Additive model's fit, step by step", adjusted=False)
    without_adjustments("these figures")
    notes(additive.remarks)
notes(model.notices)
