"""An installed copy runs the dashboard and its sample data from any folder."""

import shutil
import subprocess
import sys

import pytest
from dashboard import browser_page, go_to, server

from lithoapp.locations import DASHBOARD


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_an_installed_copy_opens_the_sample_data(origin, tmp_path):
    if origin == "git" and not (shutil.which("git") and (DASHBOARD / ".git").exists()):
        pytest.skip("this copy is not a git clone")
    target = tmp_path / "site"
    # pip builds a wheel from either, and installs that.
    source = f"git+{DASHBOARD.as_uri()}" if origin == "git" else str(DASHBOARD)
    offline = ["--no-deps", "--no-index", "--no-build-isolation"]
    pip = [sys.executable, "-m", "pip", "install", "-q", *offline, "--target", target, source]
    subprocess.run(pip, check=True)

    elsewhere = {"cwd": tmp_path, "env": {"PYTHONPATH": str(target)}}
    where = f"import sys; sys.path.insert(0, {str(target)!r}); import lithoapp.locations as found"
    folder = subprocess.check_output(
        [sys.executable, "-c", f"{where}; print(found.DASHBOARD)"], cwd=tmp_path, text=True
    )
    assert folder.strip() == str((target / "lithoapp" / "_dashboard").resolve())
    assert (target / "lithoapp" / "_dashboard" / ".streamlit" / "config.toml").is_file()

    with browser_page() as page, server(**elsewhere) as (address, _):
        page.goto(address)
        page.get_by_role("button", name="lacustrine shale").click()
        page.get_by_text("SYNTHETIC-S6").first.wait_for()
        go_to(page, "Curves")
        page.get_by_test_id("stDataFrame").wait_for()
