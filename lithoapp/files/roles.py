"""Whether a table holds logs, core descriptions or tops, when they all come in together."""

import re

import numpy as np

from lithoapp.files.columns import Column
from lithoapp.files.layout import Layout
from lithoapp.files.sources import Role
from lithoapp.wells.catalogue import describe, identify

_LOGGED_IN = ("API", "ohm.m", "us/ft", "v/v", "mV")
_OF_SAMPLES = r"(?i)plug|grain|core|recovery|\bdip\b|azimuth|observation|perm|岩心|渗透率"
_OF_A_SURVEY = r"(?i)inc(l\w*)?|devi?|azi(m\w*)?|dls|d[xy]|井斜角?|方位角?"


def log_curves(layout: Layout) -> set[str]:
    """The catalogue's curves among the columns that only a logging tool records."""
    found = (identify(column.name, column.description) for column in _measured(layout))
    return {match.curve.name for match in found if match and match.curve.unit in _LOGGED_IN}


def role_of(layout: Layout, beside_logs: bool) -> Role:
    """`beside_logs` says that some table in the batch plainly holds logs."""
    if layout.table.is_las:
        return "logs"
    depth, top, base = layout.part("depth"), layout.part("top"), layout.part("base")
    if depth:
        if _measured(layout) and not (beside_logs and _is_of_samples(layout, depth)):
            return "logs"
    elif not (top or base):
        return "logs"
    elif top and base and len(log_curves(layout)) > (1 if beside_logs else 0):
        # Beside real logs, a lone gamma ray is that of the core.
        return "logs"
    label, formation = layout.named_label() or layout.label_claims(), layout.part("formation")
    if formation and not (top and base) and _once_a_well(layout, formation):
        return "tops"
    return "labels" if label else "tops" if formation else "logs"


def bystander(layout: Layout, beside_logs: bool) -> str:
    """What the table is, if it is one that sits in folders of logs and gives no well anything."""
    columns = layout.table.columns
    if layout.table.is_las or layout.named_label() or any(map(layout.use, columns)):
        return ""
    if not all(re.fullmatch(_OF_A_SURVEY, column.name) for column in _measured(layout)):
        return ""
    if any(column.name.upper() == "PREDICTED" for column in columns):
        return "predictions"
    if layout.label_claims() or layout.part("formation"):
        return ""
    return "positions or a survey" * (beside_logs and role_of(layout, beside_logs) == "logs")


def _measured(layout: Layout) -> list[Column]:
    parts = [layout.part(part) for part in ("well", "depth", "formation", "thickness")]
    parts.append(layout.named_label())
    return [
        column
        for column in layout.table.columns
        if column.values is not None
        and describe(column.name).kind in ("measurement", "borehole")
        and column not in parts
        and np.isfinite(column.values).any()
    ]


def _is_of_samples(layout: Layout, depth: Column) -> bool:
    """Whether the numbers were measured on plugs or at picks, and so make no curves."""
    names = [column.name for column in _measured(layout)]
    if depth.values is None or any(map(identify, names)):
        return False
    steps = np.abs(np.diff(depth.values))
    steps = steps[steps > 0]
    even = len(steps) and np.isclose(steps, np.median(steps), rtol=0.1).mean() > 0.5
    return not even or any(re.search(_OF_SAMPLES, name) for name in names)


def _once_a_well(layout: Layout, formation: Column) -> bool:
    """A list of tops may say what each formation is made of, but names each only once."""
    texts = [column.text for column in (layout.part("well"), formation) if column]
    codes = [text.codes for text in texts if text is not None]
    return bool(codes) and np.unique(codes, axis=1).shape[1] == len(layout.table.lines) > 1
