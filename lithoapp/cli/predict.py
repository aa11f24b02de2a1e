"""`lithoapp predict`"""

from argparse import Namespace

from lithoapp import api
from lithoapp.cli import common
from lithoapp.files.atomic import write_whole
from lithoapp.files.exports import csv_bytes


def run(options: Namespace) -> None:
    path = common.output(options)
    model = api.load_model(options.model_file)
    write_whole(
        path, csv_bytes(api.predict(model, common.wells(options), **common.decision(options)))
    )
