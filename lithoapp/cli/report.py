"""`lithoapp report`"""

from argparse import Namespace

from lithoapp import api
from lithoapp.cli import common
from lithoapp.learning.thickness import USUAL_PARTING_M


def run(options: Namespace) -> None:
    path = common.output(options)
    api.report(
        api.load_model(options.model_file),
        common.wells(options),
        path,
        options.targets,
        options.zones,
        title=options.title,
        parting_m=USUAL_PARTING_M if options.parting is None else options.parting,
        tracks=not options.no_tracks,
        **common.decision(options),
    )
