"""`python -m lithoapp`, for when the command is not on the path."""

import sys

from lithoapp.cli import main

sys.exit(main())
