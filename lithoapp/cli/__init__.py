"""The `lithoapp` command. Only the parser is loaded until a command runs, so help is instant."""

import io
import logging
import sys
from collections.abc import Sequence
from importlib import import_module

from lithoapp.cli.parser import parse
from lithoapp.errors import OUT_OF_MEMORY, LithoError


def main(argv: Sequence[str] | None = None) -> int:
    options = parse(sys.argv[1:] if argv is None else argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Redirected on Windows, it has an encoding that lacks most of the world's well names.
        sys.stdout.reconfigure(errors="backslashreplace")
    logging.basicConfig(format="%(message)s")
    try:
        import_module(f"lithoapp.cli.{options.command}").run(options)
    except (LithoError, MemoryError) as error:
        reason = OUT_OF_MEMORY if isinstance(error, MemoryError) else error
        print(f"lithoapp: {reason}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
