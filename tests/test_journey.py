"""The main job in Chromium, from upload to download."""

import pandas as pd
import psutil
from dashboard import browser_page, go_to, server, settle

from lithoapp.locations import DASHBOARD


def test_upload_inspect_balance_train_look_and_download(tmp_path):
    files = sorted((DASHBOARD / "sample_data" / "clastic").glob("*.las"))
    with browser_page() as page:
        with server(cwd=tmp_path) as (address, process):
            page.goto(address)
            page.locator("input[type=file]").first.set_input_files(files)
            page.get_by_text("SYNTHETIC-C7").first.wait_for()
            settle(page)

            go_to(page, "Curves")
            page.get_by_role("tab", name="Cross-plots").click()
            page.locator(".scatterlayer .point").first.wait_for()
            with page.expect_download() as picture:
                page.locator(".js-plotly-plot").hover()
                page.locator(".modebar-btn[data-title^='Download']").click()
            assert picture.value.path().read_bytes().startswith(b"\x89PNG")

            go_to(page, "Balance")
            page.get_by_text("synthetic samples are pale").wait_for()

            go_to(page, "Train")
            page.get_by_role("button", name="Train", exact=True).click()
            page.get_by_role("button", name="Cancel").click()
            page.get_by_role("button", name="Cancel").wait_for(state="hidden")
            settle(page)
            page.get_by_role("button", name="Train", exact=True).click()
            page.get_by_role("button", name="Cancel").wait_for()
            page.reload()
            page.get_by_text("Scores on held-out wells").wait_for()

            family = [psutil.Process(process.pid), *psutil.Process(process.pid).children()]
            ends = [e for p in family for c in p.net_connections() for e in (c.laddr, c.raddr) if e]
            assert {end.ip for end in ends} == {"127.0.0.1"}

        with server(cwd=tmp_path) as (address, _):
            page.goto(f"{address}/logs")
            page.locator(".annotation-text", has_text="Mismatch").wait_for()
            page.get_by_text("held-out").first.wait_for()

            go_to(page, "Export")
            with page.expect_download() as download:
                page.get_by_role("button", name="Download predictions (CSV)").click()
            table = pd.read_csv(download.value.path())

    depths = sum(path.read_text("utf-8").split("~A")[1].strip().count("\n") for path in files)
    assert len(table) == depths
    assert table.groupby("WELL")["BASIS"].first().tolist() == ["held-out"] * 6 + ["new"]
    labelled = table.dropna(subset="LABEL")
    assert 0.65 < (labelled["PREDICTED"] == labelled["LABEL"]).mean() < 0.92
