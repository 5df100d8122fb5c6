"""Neural networks during and before a match, beside the simple models that they have to beat."""

import streamlit as st

from core.neural.extra import NEURAL_MISSING, has_neural
from pages.ui.in_play_networks import during_a_match
from pages.ui.pre_match_networks import before_a_match
from pages.ui.session import current_analysis
from pages.ui.text import plain
from pages.ui.widgets import heading, section, without_adjustments

SECTIONS = {"During a match": during_a_match, "Before a match": before_a_match}

heading("Neural networks", adjusted=False)
without_adjustments("this page, which tests models on past matches")
shown = section(*SECTIONS)
if not has_neural():
    st.info(plain(f"{NEURAL_MISSING} Until then, only the simple models are shown."))
SECTIONS[shown](current_analysis())
