"""Starts the dashboard: `streamlit run app.py`, or `lithoapp`."""

import gc

import streamlit as st

from lithoapp.ui import guard, shell

# Streamlit collects garbage after every click, and would walk all the libraries each time.
gc.freeze()
app = st.App(shell.main, middleware=guard.middleware(), on_script_error=shell.explain)
