"""What each mistake costs."""

from dataclasses import dataclass

import numpy as np

from lithoapp.errors import LithoError
from lithoapp.wells.legend import Legend
from lithoapp.wells.names import listed, text_key


@dataclass(frozen=True)
class Costs:
    """A row for each true class and a column for each predicted one, both in `classes` order."""

    classes: tuple[str, ...]
    table: tuple[tuple[float, ...], ...]

    def between(self, legend: Legend) -> np.ndarray:
        """In the legend's order. The table may give a class's label or its name."""
        loose = {text_key(name): place for place, name in enumerate(self.classes)}
        exact = {name: place for place, name in enumerate(self.classes)}
        places = {
            rock.name: exact.get(
                rock.label, loose.get(text_key(rock.label), loose.get(text_key(rock.name), -1))
            )
            for rock in legend.classes
        }
        if absent := [name for name, place in places.items() if place < 0]:
            raise LithoError(f"The cost table has no row for {listed(absent)}.")
        order = list(places.values())
        return np.array(self.table)[np.ix_(order, order)]
