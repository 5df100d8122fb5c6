"""The product's name, and the style sheets and scripts that every page has."""

from functools import cache
from pathlib import Path

import streamlit as st

STATIC = Path(__file__).parents[1] / "static"


def add_style() -> None:
    st.logo(static("logo.svg"), size="large")
    st.html(f'<style id="touchline-style">{static("*.css")}</style>')
    with st.container(key="scripts"):  # Streamlit drops a script that holds anything like a tag
        st.html(f"<script>{static('*.js')}</script>", unsafe_allow_javascript=True)


@cache
def static(pattern: str) -> str:
    """The text of the static files with such a name."""
    return "".join(path.read_text("utf-8") for path in sorted(STATIC.glob(pattern)))
