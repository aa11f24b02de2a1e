"""A table of what each mistake costs."""

import io

import pandas as pd
from charset_normalizer import from_bytes

from lithoapp.files.sources import Source
from lithoapp.wells.costs import Costs


def read_costs(source: Source) -> Costs:
    """True classes down the first column, and predicted classes along the first row."""
    text = str(from_bytes(source.data).best())
    cells = pd.read_csv(io.StringIO(text), sep=None, engine="python", index_col=0, dtype=str)
    cells.index = cells.index.astype(str)
    return Costs(tuple(cells.index), tuple(map(tuple, cells[cells.index].to_numpy(float).tolist())))
