"""Starting a job, and watching it."""

import time
from collections.abc import Sequence

import streamlit as st

from lithoapp.errors import LithoError
from lithoapp.learning.checks import resolve
from lithoapp.learning.estimate import study_seconds
from lithoapp.learning.recipe import Recipe
from lithoapp.learning.result import Model, Result, title
from lithoapp.projects import jobs
from lithoapp.projects.project import Project
from lithoapp.ui import state, trained
from lithoapp.ui.text import duration, plain


def busy() -> bool:
    job = jobs.current(state.project())
    return bool(job and job.state == "running")


def start_training(recipe: Recipe) -> None:
    """Make the recipe's model the chosen one, and train it unless that is done already."""
    project, field = state.project(), state.field()
    key = recipe.key(field.digest)
    try:
        trained.model(key)
    # One that is damaged, or that upgraded libraries cannot reproduce, is fitted again.
    except (FileNotFoundError, LithoError):
        seconds = study_seconds(field, [recipe], final=True, folds=not trained.result(recipe))
        jobs.start(project, "train", [recipe], seconds)
    trained.choose(key)


def need_model(result: Result) -> Model:
    """The stored model, or else the reason that it cannot be used and a way to mend it."""
    try:
        return trained.model(result.summary.key)
    except LithoError as error:
        st.error(plain(str(error)))
    if st.button("Train it again", type="primary", disabled=busy()):
        start_training(resolve(state.field(), result.recipe))
        st.rerun()
    return st.stop()


def start_scoring(recipes: Sequence[Recipe], cluster: str | None = None) -> None:
    if waiting := [recipe for recipe in recipes if not trained.result(recipe)]:
        seconds = study_seconds(state.field(), waiting)
        jobs.start(state.project(), "evaluate", waiting, seconds, cluster)


def show() -> None:
    """The running job with its Cancel button, or what went wrong in the last one."""
    project = state.project()
    if not (job := jobs.current(project)):
        return
    if job.state == "running":
        _watch(project, _stored(project))
    elif job.messages:
        st.error(plain("\n".join(job.messages)))
        st.button("Dismiss", on_click=jobs.cancel, args=(project,))


@st.fragment(run_every=0.5)
def _watch(project: Project, stored: int) -> None:
    # Another tab may have deleted the project.
    job, now = jobs.current(project) if project.folder.is_dir() else None, time.time()
    if not job or job.state != "running" or _stored(project) != stored:
        st.rerun()
    count = len(job.recipes)
    what = title(job.recipes[0]) if count == 1 else f"{count} combinations"
    left = job.seconds_left(now)
    when = f"about {duration(left)} left" if left else "taking longer than estimated"
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        st.progress(job.share_done(now), f"Training {what}: {when}. You can leave this page.")
        if st.button("Cancel"):
            jobs.cancel(project)
            st.rerun()


def _stored(project: Project) -> int:
    return len(list(project.result_path("").parent.glob("*.result")))
