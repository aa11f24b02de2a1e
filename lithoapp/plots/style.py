"""What all figures share."""

import html
from typing import Any

from plotly.colors import qualitative
from plotly.graph_objects import Figure

from lithoapp.wells.catalogue import describe
from lithoapp.wells.legend import RockClass

Trace = dict[str, Any]

ACCENT = "#1f8a96"
WARNING = "#d6452f"
# Mid greys and transparency read on both the light and the dark theme.
MUTED = "#8a9099"
GRID = "rgba(138,144,153,0.25)"
SERIES = ("#8a9099", "#1f8a96", "#e69f00", "#cc6699", "#56b4e9", "#6a9a23", "#8064c8", "#d6452f")


def text(value: object) -> str:
    """Users' text for any label: Plotly would read tags in it, and follow links."""
    return html.escape(str(value), quote=False).replace("%{", "%&#123;")


def figure(traces: list[Trace], height: int, **layout: Any) -> Figure:
    common = {
        "height": height,
        "margin": {"l": 10, "r": 10, "t": 40, "b": 10},
        "legend": {"orientation": "h", "x": 0, "y": 1.01, "yanchor": "bottom"},
    }
    return Figure({"data": traces, "layout": common | layout})


def toolbar(name: str, picture_format: str = "png") -> dict[str, Any]:
    return {
        "displaylogo": False,
        "showSendToCloud": False,
        "modeBarButtonsToRemove": ["lasso2d", "autoScale2d"],
        "toImageButtonOptions": {"format": picture_format, "filename": name, "scale": 2},
    }


def rock_fill(rock: RockClass) -> dict[str, Any]:
    """The marker of a bar in the class's colour and pattern."""
    pattern = {
        "shape": rock.pattern, "fillmode": "overlay", "fgcolor": "#222", "fgopacity": 0.5,
        "size": 6, "solidity": 0.15,
    }  # fmt: skip
    return {"color": rock.colour, "line": {"width": 0}, "pattern": pattern}


def rock_dot(rock: RockClass, size: float = 4) -> dict[str, Any]:
    return {"color": rock.colour, "size": size, "line": {"width": 0.3, "color": MUTED}}


def series_colour(number: int) -> str:
    """For things that are not rocks, such as wells."""
    return str(qualitative.Dark24[number % len(qualitative.Dark24)])


def curve_title(name: str) -> str:
    unit = describe(name).unit
    return text(f"{name} ({unit})" if unit else name)


def curve_axis(name: str, limits: tuple[float, float]) -> dict[str, Any]:
    """`limits` are on the linear scale, which is how Plotly takes those of a logarithmic axis."""
    kind = {"type": "log", "dtick": 1} if describe(name).logarithmic else {"type": "linear"}
    if abs(limits[1] - limits[0]) < 2:
        kind.pop("dtick", None)
        # Or 20 would be marked as a small 2.
        kind["minorloglabels"] = "complete"
    return {"title": {"text": curve_title(name)}, "range": list(limits), "zeroline": False, **kind}


def category_axis(**more: Any) -> dict[str, Any]:
    """Class codes and well names may look like numbers or dates, and are neither."""
    return {"type": "category", "automargin": True, **more}


class Panels:
    """A grid of plots in one figure. Put `at(row, column)` into each trace."""

    def __init__(self, rows: int, columns: int, x_gap: float = 0.12, y_gap: float = 0.3) -> None:
        self.columns = columns
        grid = {"rows": rows, "columns": columns, "pattern": "independent"}
        self.layout: dict[str, Any] = {"grid": grid | {"xgap": x_gap, "ygap": y_gap}}

    def at(self, row: int, column: int) -> dict[str, str]:
        return {"xaxis": f"x{self._number(row, column)}", "yaxis": f"y{self._number(row, column)}"}

    def axes(self, row: int, column: int, x: dict[str, Any], y: dict[str, Any]) -> None:
        number = self._number(row, column)
        self.layout |= {f"xaxis{number}": x, f"yaxis{number}": y}

    def title(self, row: int, column: int, words: str) -> None:
        place = self.at(row, column)
        self.layout.setdefault("annotations", []).append(
            {
                "text": f"<b>{words}</b>", "showarrow": False, "x": 0, "y": 1, "yanchor": "bottom",
                "xanchor": "left", "xref": f"{place['xaxis']} domain",
                "yref": f"{place['yaxis']} domain",
            }
        )  # fmt: skip

    def figure(self, traces: list[Trace], height: int, **layout: Any) -> Figure:
        """The legend goes at the side, clear of the panels' titles."""
        return figure(traces, height, **{"legend": {"orientation": "v"}, **self.layout, **layout})

    def _number(self, row: int, column: int) -> str:
        number = row * self.columns + column + 1
        return str(number) if number > 1 else ""
