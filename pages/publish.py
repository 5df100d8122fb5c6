"""Save all that the dashboard says of a season as one web page."""

import re

import streamlit as st

from core.report import published_page
from pages.ui.rules import analysis_with_rules, show_schedule
from pages.ui.widgets import answer, heading

analysis = analysis_with_rules()
heading("Publish")
show_schedule(analysis.season)
answer("One file holds the table, the chances, this week's briefing and the score chances of any match.")
page = published_page(analysis)
name = "-".join(re.findall(r"\w+", analysis.title.lower())) or "season"
st.download_button("Download the page", page, f"{name}.html", "text/html", on_click="ignore", type="primary")
st.caption(
    f"It is {len(page.encode()) // 1000:,} kB. Send it to anyone, or put it on your website. It works offline and on a "
    "phone, and holds only what it shows below. Download it again after each round."
)
st.iframe(page, height=800)
