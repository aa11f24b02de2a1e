"""`lithoapp serve`: the same start as `streamlit run app.py`."""

from argparse import Namespace

from lithoapp.ui.launch import launch


def run(options: Namespace) -> None:
    launch(options.port)
