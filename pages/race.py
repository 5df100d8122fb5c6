"""Each team's chances week by week or, in a tournament, day by day."""

import streamlit as st

from core.report.chances import chances_by_week, contenders, words_of
from core.report.provenance import as_things_stood
from core.report.season_text import aim, race_answer
from pages.charts.season import race_lines
from pages.ui.choices import hold, wanted
from pages.ui.rules import analysis_with_rules, ask_schedule, pick_zone, show_rules, show_schedule
from pages.ui.tables import download
from pages.ui.text import plain
from pages.ui.widgets import answer, chart, heading, without_adjustments

analysis = analysis_with_rules()
heading("The race")
ask_schedule(analysis.season)
season, weeks = analysis.season, analysis.race()

title = next((target for target in season.targets if target.kind == "title"), season.targets[0])
zone = pick_zone(season, title, "zone")
chances = chances_by_week(weeks, zone)
answer(as_things_stood(analysis) + plain(race_answer(chances, zone, season)))
show_schedule(season)
picture = st.container()
own = [team for team in wanted("racing") or () if team in season.names]  # they stay when the outcome changes
usual = own if own or wanted("racing") == [] else contenders(chances)
shown = st.multiselect("Teams", list(season.names), key="racing", on_change=hold("racing", usual))
with picture:
    chart(race_lines(chances[shown], list(season.names), zone), "the-race", f"The chance of {aim(zone)}")
st.caption("The chances at each point use only the results and deductions known by then.")
without_adjustments("every point but the last")
download(lambda: words_of(chances).reset_index(allow_duplicates=True), "the-race", adjusted=True)
show_rules(season)
