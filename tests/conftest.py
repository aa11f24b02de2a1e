import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    """No test touches the user's projects."""
    monkeypatch.setenv("LITHOAPP_HOME", str(tmp_path / "home"))


@pytest.fixture(scope="session")
def real_wells():
    if not os.environ.get("LITHOAPP_WELLS"):
        pytest.skip("set LITHOAPP_WELLS to the folder that holds force/ and panoma/")
    return Path(os.environ["LITHOAPP_WELLS"])
