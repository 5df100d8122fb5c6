"""The yardstick for the browser: a Streamlit page with one control and one chart."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

seed = st.selectbox("Chart", range(20))
st.plotly_chart(go.Figure(go.Heatmap(z=np.random.default_rng(seed).random((8, 8)))))
