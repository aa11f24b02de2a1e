"""The text of the synthetic LAS and CSV files."""

from dataclasses import dataclass

import pandas as pd

from sample_data.signals import STEP_M

NULL = "-999.25"


@dataclass(frozen=True)
class Column:
    """How a column is written. `decimals` is None for text."""

    unit: str
    decimals: int | None
    description: str


COLUMNS = {
    "DEPTH_M": Column("m", 3, "Measured depth"),
    "GR": Column("API", 1, "Gamma ray"),
    "CAL": Column("in", 2, "Caliper"),
    "RD": Column("ohm.m", 2, "Deep laterolog resistivity"),
    "RS": Column("ohm.m", 2, "Shallow laterolog resistivity"),
    "LLD": Column("ohm.m", 2, "Deep laterolog resistivity"),
    "LLS": Column("ohm.m", 2, "Shallow laterolog resistivity"),
    "AC": Column("us/ft", 1, "Compressional slowness"),
    "DT": Column("us/ft", 1, "Compressional slowness"),
    "CNL": Column("%", 1, "Compensated neutron porosity"),
    "DEN": Column("g/cm3", 3, "Bulk density"),
    "TOC": Column("%", 2, "Total organic carbon"),
    "CLAY": Column("%", 1, "Clay volume"),
    "LITHOLOGY": Column("", None, "Synthetic lithology"),
    "FACIES": Column("", None, "Synthetic facies"),
}


def las_text(name: str, logs: pd.DataFrame) -> str:
    """One well as unwrapped LAS 2.0."""
    depth_m = logs["DEPTH_M"]
    lines = [
        "~Version",
        _entry("VERS", "", "2.0", "CWLS log ASCII standard"),
        _entry("WRAP", "", "NO", "One line per depth step"),
        "~Well",
        _entry("STRT", "m", f"{depth_m.iloc[0]:.3f}", "First depth"),
        _entry("STOP", "m", f"{depth_m.iloc[-1]:.3f}", "Last depth"),
        _entry("STEP", "m", f"{STEP_M:.3f}", "Depth step"),
        _entry("NULL", "", NULL, "Missing value"),
        _entry("COMP", "", "SYNTHETIC", "Company"),
        _entry("WELL", "", name, "Well"),
        _entry("FLD", "", "SYNTHETIC CLASTIC", "Field"),
        _entry("LOC", "", "", "Location"),
        _entry("CTRY", "", "", "Country"),
        _entry("SRVC", "", "SYNTHETIC", "Service company"),
        _entry("DATE", "", "", "Log date"),
        _entry("UWI", "", name, "Unique well identifier"),
        "~Curve",
    ]
    cells = []
    for curve in logs.columns:
        column = COLUMNS[curve]
        mnemonic = "DEPT" if curve == "DEPTH_M" else curve
        lines.append(_entry(mnemonic, column.unit, "", column.description))
        text = _cells(logs[curve], column, NULL)
        if column.decimals is None:
            cells.append([f'"{cell}"' if " " in cell else cell for cell in text])
        else:
            cells.append([cell.rjust(6) for cell in text])
    lines += ["~Other", "Synthetic data from a seeded generator. No such well exists.", "~ASCII"]
    lines += [" ".join(row) for row in zip(*cells, strict=True)]
    return "\n".join(lines) + "\n"


def csv_text(wells: dict[str, pd.DataFrame]) -> str:
    """Many wells as one table, with the units in the headers."""
    logs = pd.concat(wells)
    table = {"WELL": list(logs.index.get_level_values(0))}
    for curve in logs.columns:
        column = COLUMNS[curve]
        header = f"{curve} ({column.unit})" if column.unit and curve != "DEPTH_M" else curve
        table[header] = _cells(logs[curve], column, "")
    return pd.DataFrame(table).to_csv(index=False, lineterminator="\n")


def tops_text(tops: pd.DataFrame) -> str:
    return tops.to_csv(index=False, float_format="%.3f", lineterminator="\n")


def _entry(mnemonic: str, unit: str, value: str, description: str) -> str:
    return f"{mnemonic:<9}.{unit:<6} {value:>17} : {description}"


def _cells(values: pd.Series, column: Column, missing: str) -> list[str]:
    style = "" if column.decimals is None else f".{column.decimals}f"
    return [missing if pd.isna(value) else format(value, style) for value in values]
