"""`lithoapp convert`"""

from argparse import Namespace

from lithoapp.cli import common
from lithoapp.files.atomic import write_whole
from lithoapp.files.exports import csv_bytes


def run(options: Namespace) -> None:
    path = common.output(options)
    table = common.wells(options).table()
    # Converting feet leaves noise in the last digits.
    write_whole(path, csv_bytes(table.round({"DEPTH_M": 8})))
