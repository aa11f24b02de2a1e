"""`lithoapp predict`"""

from argparse import Namespace

from lithoapp import api
from lithoapp.cli import common


def run(options: Namespace) -> None:
    path = common.output(options, folder=options.format == "las")
    api.export(
        api.load_model(options.model_file),
        common.wells(options),
        path,
        options.format,
        inputs=common.inputs(options),
        **common.decision(options),
    )
