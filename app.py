"""Starts the dashboard: `streamlit run app.py`, or `lithoapp`."""

import streamlit as st

from lithoapp.ui import guard, startup

startup.begin()
app = st.App(startup.main, middleware=guard.middleware(), on_script_error=startup.explain)
