"""Where app.py, the pages and the sample data are: inside an installed wheel, or in a clone."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
DASHBOARD = PACKAGE / "_dashboard" if (PACKAGE / "_dashboard").is_dir() else PACKAGE.parent
