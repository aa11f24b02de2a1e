"""Net thickness with its range, well by well."""

import numpy as np
import pandas as pd

from lithoapp.plots import style
from lithoapp.plots.style import Figure, Trace, text
from lithoapp.wells.well import METRES_PER


def net_ranges(nets: pd.DataFrame) -> Figure:
    """One row of the net table for each well. Wells in different units are drawn in metres."""
    units = nets["DEPTH_UNIT"]
    unit = units.iloc[0] if units.nunique() == 1 else "m"
    scale = units.map(METRES_PER).to_numpy(float) / METRES_PER[unit]
    wells = [*map(text, nets["WELL"])]

    def lengths(column: str) -> np.ndarray:
        return nets[column].to_numpy(float) * scale

    def dots(name: str, values: np.ndarray, **marker: object) -> Trace:
        return {"type": "scatter", "mode": "markers", "x": values, "y": wells, "name": name,
                "marker": {"size": 9, **marker}}  # fmt: skip

    low, high = lengths("NET_LOW"), lengths("NET_HIGH")
    traces = [
        {"type": "bar", "orientation": "h", "base": low, "x": high - low, "y": wells,
         "name": "Range, P90 to P10", "marker": {"color": style.ACCENT, "opacity": 0.35},
         "customdata": high, "hovertemplate": "%{base:.1f} to %{customdata:.1f}", "width": 0.6},
        dots("Predicted net", lengths("NET"), color=style.ACCENT),
    ]  # fmt: skip
    # Labels that cover only part of the gross would seem to fall short of the range.
    whole = (nets["LABELLED_GROSS"] >= 0.95 * nets["GROSS"]).to_numpy()
    if whole.any():
        labelled = np.where(whole, lengths("LABELLED_NET"), np.nan)
        name = "Labelled net" + ", where labels cover the gross" * (not whole.all())
        traces.append(dots(name, labelled, color="#e69f00", symbol="diamond"))
    x = {"title": {"text": f"Net thickness ({unit})"}, "rangemode": "tozero", "hoverformat": ".1f"}
    return style.figure(
        traces,
        130 + 22 * len(wells),
        xaxis=x | {"showgrid": True, "gridcolor": style.GRID},
        yaxis=style.category_axis(autorange="reversed"),
        hovermode="y unified",
    )
