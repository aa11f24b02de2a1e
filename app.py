"""Starts the dashboard: `streamlit run app.py`, or `lithoapp`."""

import streamlit as st

from lithoapp.ui import guard, shell

app = st.App(shell.main, middleware=guard.middleware(), on_script_error=shell.explain)
