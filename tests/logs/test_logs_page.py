"""The Logs page through AppTest, and its dragging in Chromium."""

import json
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from dashboard import browser_page, open_page, project_with, server, settle, wait_for
from test_pages import figures, finish, press
from toy_wells import field_of, quick, relabelled, toy_field, toy_well, with_curves

from lithoapp.ui import trained
from lithoapp.ui.text import plain
from lithoapp.wells.corrections import Correction

TABS = ("Tracks", "Review and correct", "Correlation", "Cross-plots")
HOSTILE = "<a href='x.html'>**b**</a> ![i](i.png)"


def open_tab(name):
    return open_page("Logs", ("logs/view", name))


def rerun(app, name=TABS[1]):
    """AppTest does not send the open tab back, as a browser does."""
    app.session_state[f"{app.session_state['project']}/logs/view"] = name
    return app


def widget(widgets, label):
    return next(widget for widget in widgets if widget.label == label)


def depths_shown(app):
    return figures(app)[0]["layout"]["yaxis"]["range"][::-1]


def headers(app):
    return [note["text"] for note in figures(app)[0]["layout"]["annotations"]]


def with_one_wrong_bed():
    """The second bed of W2 is sand, from 1001.125 to 1002.375, but is labelled lime."""
    wells = list(toy_field(rows=400).wells)
    labels = np.array(wells[2].labels, object)
    labels[5:10] = "Lime"
    wells[2] = relabelled(wells[2], labels)
    return field_of(*wells)


@pytest.mark.parametrize("tab", TABS)
def test_each_tab_draws_without_a_model(tab):
    project_with(toy_field())
    assert figures(open_tab(tab))[0]["data"]


@pytest.mark.parametrize(
    ("tab", "message"), [(TABS[1], "no classes to assign"), (TABS[3], "needs two curves")]
)
def test_one_unlabelled_curve_gets_an_account_of_what_is_missing(tab, message):
    project_with(field_of(with_curves(toy_well("W", labelled=False), RHOB=None, NPHI=None)))
    assert message in open_tab(tab).info[0].value


def test_the_depth_window_outlasts_other_controls_and_other_wells():
    project_with(toy_field(), quick())
    app = open_page("Logs")
    widget(app.number_input, "Top (m)").set_value(1010).run()
    widget(app.number_input, "Base (m)").set_value(1020).run()
    widget(app.multiselect, "Curves").set_value(["GR"]).run()
    assert depths_shown(app) == [1010, 1020]
    assert not any("RHOB" in header for header in headers(app))
    widget(app.selectbox, "Well").select("W1").run()
    widget(app.selectbox, "Zone").select("Lower").run()
    assert depths_shown(app) == [1018.625, 1037.375]
    widget(app.selectbox, "Well").select("W0").run()
    press(app, "↓")
    assert depths_shown(app) == [1018, 1028]
    press(app, "Whole well")
    assert depths_shown(app) == [999.875, 1037.375]


def test_only_the_well_on_screen_is_predicted(monkeypatch):
    project_with(toy_field(), quick())
    asked, evidence = [], trained.evidence
    monkeypatch.setattr(trained, "evidence", lambda m, w: asked.append(w.name) or evidence(m, w))
    app = open_page("Logs")
    widget(app.number_input, "Top (m)").set_value(1010).run()
    assert set(asked) == {"W0"}
    rerun(app).run()
    assert len(set(asked)) == 4
    del asked[:]
    press(rerun(app), "Whole well")
    assert asked == []


def test_review_correct_and_retrain():
    project = project_with(with_one_wrong_bed(), quick())
    app = open_tab(TABS[1])
    assert (
        widget(app.selectbox, "Interval")
        .options[0]
        .startswith("1. W2, 1001.1–1002.4 m: labelled Lime, but ")
    )
    widget(rerun(app).toggle, "Show the whole list as a table").set_value(True).run()
    first = app.dataframe[-1].value.iloc[0]
    assert first[["Well", "Top", "Base", "Model favours", "Label"]].tolist() == [
        "W2", 1001.125, 1002.375, "Sand", "Lime",
    ]  # fmt: skip
    press(rerun(app), "Next")
    assert widget(app.selectbox, "Well").value == "W2"
    assert depths_shown(app) == [999.875, 1039.875]
    assert "Corrections" not in headers(app)
    assert not app.warning

    press(rerun(app), "Assign")
    [made] = project.contents().corrections
    assert (made.well, made.label) == ("W2", "Sand")
    assert (made.top_m, made.base_m) == pytest.approx((1001.125, 1002.375), abs=0.01)
    assert "Corrections" in headers(app)
    assert "out of date" in app.warning[0].value

    press(rerun(app), "Retrain")
    finish(rerun(app), project)
    assert len(project.model_keys()) == 2
    assert widget(app.multiselect, "Models").value == project.model_keys()[:1]
    assert not app.warning


def test_a_model_from_a_file_is_not_offered_for_retraining():
    project = project_with(toy_field(), quick())
    project.update(corrections=(Correction("W0", 1000, 1005, "Lime"),))
    assert "Retrain" in [button.label for button in open_page("Logs").button]
    project.update(received=tuple(project.model_keys()))
    assert "Retrain" not in [button.label for button in open_page("Logs").button]


def test_a_new_well_says_what_it_lacks_and_where_it_is_unfamiliar():
    new = toy_well("A new one", 9, labelled=False)
    new = with_curves(new, NPHI=None, GR=new.curves["GR"] + 300 * (new.depth > 1030))
    project_with(field_of(new, *toy_field().wells), quick())
    app = open_page("Logs")
    [words] = [note.value for note in app.markdown if "Predictions" in note.value]
    assert all(part in words for part in ("new ", "lacks NPHI", "unlike any in training"))
    assert "Unfamiliar" in headers(app)
    assert "Mismatch" not in headers(app)


def test_unbalanced_and_balanced_models_stand_beside_the_label():
    project = project_with(toy_field(), quick(), quick(sampler="smote"))
    app = open_page("Logs")
    widget(app.multiselect, "Models").set_value(project.model_keys()[::-1]).run()
    titles = [words for words in headers(app) if words in ("Label", "Mismatch") or "SMOTE" in words]
    assert [words.split()[-1] for words in titles] == ["Label", "Mismatch", "SMOTE", "Mismatch"]


def test_a_typed_interval_is_checked_then_assigned_and_can_be_removed_from_the_history():
    project = project_with(toy_field())
    app = open_tab(TABS[1])
    press(rerun(app), "Assign")
    assert "Drag over an interval" in app.toast[0].value
    for top, base in ((1020, 1010), (1005, 1010), (1020, 1030)):
        widget(rerun(app).number_input, "From (m)").set_value(top).run()
        widget(rerun(app).number_input, "To (m)").set_value(base).run()
        press(rerun(app), "Assign")
    assert [line.split(":")[0] for line in widget(app.selectbox, "Interval").options] == [
        "1. W0, 1020.0–1030.0 m", "2. W0, 1005.0–1010.0 m",
    ]  # fmt: skip
    for label in ("Next", "Next", "Remove this one"):
        press(rerun(app), label)
    assert [made.top_m for made in project.contents().corrections] == [1020]


def test_the_panel_flattens_and_names_the_well_that_lacks_the_top():
    shallow = toy_well("Shallow", 5)
    shallow = replace(shallow, formations=shallow.formations.remove_categories("Lower"))
    project_with(field_of(toy_well("A"), toy_well("B", 1, top=1500), shallow), quick())
    app = open_tab("Correlation")
    assert depths_shown(app) == [999.875, 1537.375]
    assert headers(app).count("Predicted") == 3
    widget(rerun(app, "Correlation").selectbox, "Flatten on").select("Lower").run()
    assert depths_shown(app) == [-18.75, 18.75]
    assert "Shallow" in app.info[0].value


@pytest.mark.parametrize(
    ("colour", "groups"),
    [
        ("Label", {"Sand", "Shale", "Lime", "Unlabelled"}),
        ("Prediction", {"Sand", "Shale", "Lime"}),
        ("Well", {"W0", "W1", "W2", "New"}),
        ("Zone", {"Upper", "Lower"}),
    ],
)
def test_the_cross_plot_is_coloured_by_each_choice(colour, groups):
    project_with(field_of(*toy_field(3).wells, toy_well("New", 9, labelled=False)), quick())
    app = rerun(open_tab("Cross-plots"), "Cross-plots")
    widget(app.segmented_control, "Colour by").set_value(colour).run()
    assert {t["name"] for t in figures(app)[0]["data"] if t["mode"] == "markers"} == groups


@pytest.mark.parametrize("tab", TABS)
def test_names_that_hold_html_or_markdown_stay_text(tab):
    wells = [
        replace(
            with_curves(well, RHOB=None) if well.name == "W0" else well,
            name=f"{well.name} {HOSTILE}",
            labels=well.labels.rename_categories({"Sand": HOSTILE}),
            formations=well.formations.rename_categories({"Lower": HOSTILE}),
        )
        for well in with_one_wrong_bed().wells
    ]
    project_with(field_of(*wells), quick())
    app = open_tab(tab)
    if tab == TABS[0]:
        assert any(plain(HOSTILE) in note.value for note in app.markdown)
    if tab == TABS[1]:
        press(rerun(app), "Next")
        press(rerun(app), "Assign")
        assert plain(HOSTILE) in app.toast[0].value
    if tab == TABS[2]:
        widget(rerun(app, tab).selectbox, "Flatten on").select(HOSTILE).run()
    [figure] = figures(app)
    for trace in figure["data"]:
        # A group's key is never drawn.
        trace.pop("legendgroup", None)
    assert "&lt;a href" in json.dumps(figure)
    assert "<a" not in json.dumps(figure)
    for message in (*app.caption, *app.markdown, *app.info, *app.warning, *app.toast):
        assert "![i]" not in message.value


def test_zoom_select_correct_and_undo_in_chromium(tmp_path):
    project = project_with(with_one_wrong_bed(), quick())
    plot = "document.querySelector('.js-plotly-plot')"

    def wait_for_window(top, base):
        page.wait_for_function(
            f"(([base, top]) => Math.abs(top - {top}) < 0.5 && Math.abs(base - {base}) < 0.5)"
            f"({plot}?.layout?.yaxis.range ?? [])"
        )
        settle(page)

    def point_at(depth):
        area = page.locator(".nsewdrag")
        area.scroll_into_view_if_needed()
        box, (base, top) = area.bounding_box(), page.evaluate(f"{plot}.layout.yaxis.range")
        page.mouse.move(
            box["x"] + 200, box["y"] + box["height"] * (depth - top) / (base - top), steps=4
        )

    def drag(top, base):
        point_at(top)
        page.mouse.down()
        point_at(base)
        page.mouse.up()

    def header(words):
        return page.locator(".annotation-text", has_text=words)

    with server(cwd=tmp_path) as (address, _), browser_page() as page:
        page.set_viewport_size({"width": 1366, "height": 1300})
        page.goto(f"{address}/logs")
        wait_for_window(1000, 1100)
        drag(1020, 1060)
        wait_for_window(1020, 1060)
        point_at(1030)
        page.locator(".hoverlayer", has_text="Label").filter(has_text="%").wait_for(
            state="attached"
        )

        page.get_by_role("button", name="Curves").click()
        page.get_by_role("button", name="Remove GR").click()
        header("GR").wait_for(state="detached")
        page.keyboard.press("Escape")
        wait_for_window(1020, 1060)

        page.get_by_role("tab", name="Review and correct").click()
        page.get_by_role("button", name="Assign").wait_for()
        wait_for_window(1020, 1060)
        drag(1040, 1030)
        wait_for(page.get_by_label("From (m)").input_value)
        settle(page)
        page.get_by_role("combobox", name="Class").click()
        page.get_by_role("option", name="Lime").click()
        settle(page)
        page.get_by_role("button", name="Assign").click()
        header("Corrections").wait_for()
        page.get_by_role("button", name="Retrain").wait_for()
        wait_for_window(1020, 1060)
        [made] = project.contents().corrections
        assert (made.well, made.label) == ("W0", "Lime")
        assert (made.top_m, made.base_m) == pytest.approx((1030, 1040), abs=0.3)

        page.get_by_role("button", name="Undo").click()
        page.get_by_role("button", name="Retrain").wait_for(state="detached")
        header("Corrections").wait_for(state="detached")
        assert project.contents().corrections == ()

        settle(page)
        page.get_by_role("combobox", name="Interval").click()
        page.get_by_role("option").first.click()
        page.get_by_role("button", name="The label is right").wait_for()
        wait_for_window(1000, 1040)
        assert page.get_by_role("combobox", name="Well", exact=True).input_value() == "W2"

        page.get_by_role("radio", name="SVG").click()
        settle(page)
        with page.expect_download() as picture:
            page.locator(".js-plotly-plot").hover()
            page.locator(".modebar-btn[data-title^='Download']").click()
        words = set(ElementTree.parse(picture.value.path()).getroot().itertext())
        assert {"Depth in W2 (m)", "Mismatch", "Probability", "Lime"} <= words
