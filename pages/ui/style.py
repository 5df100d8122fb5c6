"""The product's name, and the style sheets and scripts that every page has."""

from pathlib import Path

import streamlit as st

from core.report.style import static

_OWN = Path(__file__).parents[1] / "static"


def add_style() -> None:
    styles, scripts = (static(kind) + static(kind, _OWN) for kind in ("*.css", "*.js"))
    st.logo(static("logo.svg"), size="large")
    st.html(f'<style id="touchline-style">{styles}</style>')
    with st.container(key="scripts"):  # Streamlit drops a script that holds anything like a tag
        st.html(f"<script>{scripts}</script>", unsafe_allow_javascript=True)
