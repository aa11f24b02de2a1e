"""`lithoapp train`"""

from argparse import Namespace

import pandas as pd

from lithoapp import api
from lithoapp.cli import common
from lithoapp.learning.result import SCHEME_TITLES, title


def run(options: Namespace) -> None:
    path = common.output(options)
    changes = common.recipe_changes(options)
    model = api.train(common.wells(options), progress=common.show_progress, **changes)
    api.save_model(model, path)

    result = model.result
    overall = {SCHEME_TITLES[result.summary.scheme]: result.scores()}
    if result.recipe.blind_wells:
        overall["blind wells"] = result.scores(blind=True)
    overall["guessing the commonest class"] = result.baseline()
    print(f"{title(result.recipe)}, from {', '.join(result.recipe.curves)}\n")
    print(pd.DataFrame(overall).T.to_string(float_format="%.3f"), end="\n\n")
    print(result.by_class().to_string(index=False, float_format="%.3f"))
