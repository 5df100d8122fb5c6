"""All the rules at once: borrowing a real competition's, saving them to a file, loading them, and starting again."""

from dataclasses import replace

import streamlit as st

from core import Analysis
from core.season import Rules, from_settings, to_settings
from core.season.infer.recognition import preset
from core.season.rules.presets import presets

from .changes import attempt, show_refusal


def borrow_rules(analysis: Analysis) -> None:
    def borrowed(rules: Rules) -> Rules:
        """The league's own rulings stay, whichever rules it borrows."""
        lent = preset(st.session_state["preset"], analysis.snapshot)
        deductions, order = rules.deductions or lent.deductions, rules.order or lent.order
        return replace(lent, deductions=deductions, order=order, awards=rules.awards, withdrawals=rules.withdrawals)

    def borrow() -> None:
        if st.session_state["preset"]:
            attempt("preset", borrowed)
        st.session_state["preset"] = None

    names = {name: entry["name"] for name, entry in presets().items()}
    st.selectbox("Start from a league's rules", names, None, names.__getitem__, "preset", on_change=borrow)
    show_refusal("preset")


def save_and_load(analysis: Analysis) -> None:
    st.subheader("Save and load", anchor=False)
    key = f"settings-{st.session_state.setdefault('settings_loaded', 0)}"

    def load() -> None:
        if upload := st.session_state[key]:
            attempt("settings", lambda _: from_settings(upload.getvalue()))
        st.session_state["settings_loaded"] += 1  # a new key empties the uploader

    st.file_uploader("Load saved settings", "json", key=key, max_upload_size=1, on_change=load)
    with st.container(horizontal=True):
        saved = to_settings(analysis.rules)
        st.download_button("Save settings", saved, "league-rules.json", "application/json", on_click="ignore")
        if analysis.rules != analysis.rulebook.automatic:
            help = "Go back to the usual rules, without your rulings. The history can bring them all back."
            usual = ("settings", lambda _: analysis.rulebook.automatic)
            st.button("Undo all changes", help=help, on_click=attempt, args=usual)
    show_refusal("settings")
