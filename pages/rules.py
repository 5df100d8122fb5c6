"""The league's rules: on show in words, open to change, and saved to a settings file."""

import streamlit as st

from core import TouchlineError
from core.report.tables.season_sheets import plain_sheet
from core.season import Season
from core.season.answers.format_text import format_in_words
from core.season.rules.stages import Table
from pages.ui.history import show_history
from pages.ui.official_table import check_official_table
from pages.ui.rule_editor.builder import build_format, show_in_words
from pages.ui.rule_editor.points import points, ties
from pages.ui.rule_editor.rulings import awards, deductions, withdrawals
from pages.ui.rule_editor.settings import borrow_rules, save_and_load
from pages.ui.rule_editor.shape import schedule_and_grounds, zones
from pages.ui.rules import analysis_with_rules
from pages.ui.tables import download
from pages.ui.text import plain
from pages.ui.widgets import answer, heading

analysis = analysis_with_rules()
heading("League rules", adjusted=False)
rules, teams, label = analysis.rules, analysis.snapshot.teams, analysis.snapshot.label
has_table = isinstance(rules.stages[0], Table)

# Rules that no longer fit the data can still be mended, so the page is drawn without a season too.
season: Season | None = None
summary = st.container()
try:
    season = analysis.season
    with summary:
        answer(plain(season.describe_rules()))
except TouchlineError as error:
    summary.error(plain(error))

st.subheader("Format", anchor=False)
with st.container():
    if season:
        show_in_words(format_in_words(season))
borrow_rules(analysis)
build_format(analysis)
schedule_and_grounds(rules, teams)
if has_table:
    points(rules)
    ties(rules, teams)
    zones(rules)

left, right = st.columns(2, gap="medium")
with left:
    if has_table or rules.deductions:
        deductions(rules, teams, label)
    st.subheader("Withdrawn teams", anchor=False)
    withdrawals(analysis)
with right:
    awards(teams, label, season)
    save_and_load(analysis)
    show_history("rules")

if season and has_table:
    st.subheader("The table under these rules", anchor=False)
    table = plain_sheet(season, form=())
    st.html(table.html())
    download(table.frame, "table")
    check_official_table()
