"""Drawing every tab of every page, and making every export."""

from dashboard import open_page
from toy_wells import quick

import lithoapp
from lithoapp.files.delivery import FORMATS
from lithoapp.files.reading import read_sources
from lithoapp.projects.model_file import load_model
from lithoapp.ui.widgets import PAGES

RECIPE = quick("xgboost", context=True, smooth=True, favour_rare=True, folds=2)


def every_view(project):
    """Yields each view's page and the app that shows it. None may raise."""
    for page in PAGES:
        app = open_page(page, project=project)
        yield page, app
        for label in [tab.label for tab in app.tabs][1:]:
            app.session_state[f"{project.id}/{page.lower()}/view"] = label
            assert not app.run().exception, (page, label, app.exception[0].stack_trace[-3:])
            yield page, app


def messages(project):
    """By page, all that it says in boxes."""
    said = dict.fromkeys(PAGES, "")
    for page, app in every_view(project):
        boxes = (*app.error, *app.warning, *app.info)
        said[page] += " ".join(box.value.replace("\\", "") for box in boxes)
    return said


def field_in(project):
    contents = project.contents()
    return read_sources(project.sources(contents.files), contents.choices).field


def export_everything(project, folder):
    """A download is made only when its button is pressed, which AppTest cannot do."""
    field = field_in(project)
    for key in project.model_keys():
        model = load_model(project.model_path(key))
        for form in FORMATS:
            lithoapp.export(model, field, folder / form, form)
        lithoapp.report(model, field, folder / "report.html", model.result.summary.legend.labels[0])
