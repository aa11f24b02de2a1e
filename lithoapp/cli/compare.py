"""`lithoapp compare`"""

from argparse import Namespace

from lithoapp import api
from lithoapp.cli import common
from lithoapp.files.atomic import write_whole
from lithoapp.files.exports import csv_bytes


def run(options: Namespace) -> None:
    folder = common.output(options, folder=True)
    comparison = api.compare(
        common.wells(options),
        samplers=options.samplers,
        models=options.models,
        as_published=options.as_published,
        with_recommended=options.with_recommended,
        cluster=options.cluster,
        progress=common.show_progress,
        **common.recipe_changes(options),
    )
    tables = comparison.tables()
    for name, table in tables.items():
        write_whole(folder / f"{name}.csv", csv_bytes(table))
    print(tables["overall"].to_string(index=False, float_format="%.3f"), end="\n\n")
    for row in tables["verdicts"].itertuples() if "verdicts" in tables else ():
        print(f"{row.sampler} with {row.model}. {row.in_words}")
