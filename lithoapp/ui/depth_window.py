"""Depth intervals that the user types or drags.

Streamlit draws a chart afresh whenever its figure changes, which would lose a zoom held by the
browser. So a drag is sent here as a selection, and the figure is drawn for the interval kept.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import streamlit as st

from lithoapp.plots.style import Figure
from lithoapp.ui import state
from lithoapp.ui.widgets import chart
from lithoapp.wells.view import Window, fitted, widened

_NARROWEST = 1.0
# A step up or down keeps a fifth of the last view in sight.
_PAGE = 0.8


@dataclass(frozen=True)
class DepthWindow:
    """The depths in view. It starts as `usual` and stays within `limits`."""

    name: str
    unit: str
    limits: Window
    usual: Window

    def get(self) -> Window:
        return fitted(st.session_state.get(self._key, self.usual), self.limits)

    def set(self, window: Window) -> None:
        st.session_state[self._key] = fitted(widened(window, 1, _NARROWEST), self.limits)

    def controls(self, whole_title: str, zones: Mapping[str, Window] | None = None) -> None:
        """For a horizontal container."""
        top, base = window = self.get()
        if zones:
            shown = next((n for n, span in zones.items() if self._same(span, window)), None)
            key = bound(f"{self.name}/zone", shown)
            st.selectbox(
                "Zone", zones, None, key=key, placeholder="Any", width=120,
                on_change=lambda: self.set(zones.get(st.session_state[key], self.limits)),
            )  # fmt: skip
        depth_box(f"Top ({self.unit})", f"{self.name}/top", top, self._set_top)
        depth_box(f"Base ({self.unit})", f"{self.name}/base", base, self._set_base)
        step = _PAGE * (base - top)
        moves = {
            "↑": (top - step, base - step),
            "↓": (top + step, base + step),
            "Zoom out": widened(window, 3),
            whole_title: self.limits,
        }
        for title, moved in moves.items():
            st.button(title, on_click=self.set, args=(moved,), disabled=self._same(moved, window))

    @property
    def _key(self) -> str:
        # Choosing other zones in the sidebar changes `usual`, and so starts a new view.
        return state.key(f"window/{self.name}/{self.usual}")

    def _same(self, wanted: Window, window: Window) -> bool:
        pairs = zip(fitted(wanted, self.limits), window, strict=True)
        return all(abs(one - other) < 1e-3 for one, other in pairs)

    def _set_top(self, depth: float) -> None:
        top, base = self.get()
        self.set((max(depth, self.limits[0]), base if depth < base else depth + base - top))

    def _set_base(self, depth: float) -> None:
        top, base = self.get()
        self.set((top if depth > top else depth - base + top, min(depth, self.limits[1])))


def bound(name: str, value: object) -> str:
    """The key of a widget that shows `value`.

    It is written only when it differs, so that a rerun never overwrites what is being typed.
    """
    key = state.key(name)
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return key


def depth_box(title: str, name: str, depth: float | None, typed: Callable[[float], None]) -> None:
    key = bound(name, None if depth is None else round(depth, 2))

    def changed() -> None:
        if st.session_state[key] is not None:
            typed(st.session_state[key])

    st.number_input(title, value=None, format="%.2f", key=key, on_change=changed, width=100)


def draggable_chart(figure: Figure, name: str, dragged: Callable[[Window], None]) -> None:
    def selected() -> None:
        if boxes := st.session_state[state.key(f"chart/{name}")]["selection"]["box"]:
            top, base = sorted(boxes[-1]["y"])
            dragged((top, base))

    chart(figure, name, on_select=selected, selection_mode="box")
