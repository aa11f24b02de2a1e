"""The `lithoapp` command. Only the parser is loaded until a command runs, so help is instant."""

import logging
import sys
from collections.abc import Sequence
from importlib import import_module

from lithoapp.cli.parser import parse
from lithoapp.errors import LithoError


def main(argv: Sequence[str] | None = None) -> int:
    options = parse(sys.argv[1:] if argv is None else argv)
    logging.basicConfig(format="%(message)s")
    try:
        import_module(f"lithoapp.cli.{options.command}").run(options)
    except LithoError as error:
        print(f"lithoapp: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
