"""What does it say along the well?"""

import streamlit as st

from lithoapp.ui import correlation_view, cross_plot_view, progress, review_view, well_view
from lithoapp.ui.track_controls import model_picker, offer_retraining
from lithoapp.ui.widgets import need_wells, tabs

heading, picker = st.columns([1, 5])
heading.title("Logs", anchor=False)
field = need_wells()
with picker.container(gap=None):
    st.space(28)
    models = model_picker()
# In a container of their own, so that messages coming and going leave the rest in place.
with st.container():
    offer_retraining(field, models)
    progress.show()

first = next(iter(models.values()), None)
match tabs(["Tracks", "Review and correct", "Correlation", "Cross-plots"], "logs/view"):
    case "Tracks":
        well_view.show(field, models)
    case "Review and correct":
        review_view.show(field, models)
    case "Correlation":
        correlation_view.show(field, first)
    case "Cross-plots":
        cross_plot_view.show(field, first)
