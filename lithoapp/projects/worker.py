"""The process that runs a project's job: `python -m lithoapp.projects.worker FOLDER`."""

import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

from lithoapp.errors import OUT_OF_MEMORY, LithoError
from lithoapp.files.reading import read_sources
from lithoapp.learning.study import Failure, evaluate, train
from lithoapp.projects import jobs
from lithoapp.projects.model_file import load_result, save_model, save_result
from lithoapp.projects.project import Project
from lithoapp.wells.corrections import corrected


def run(project: Project, job: jobs.Job) -> None:
    reading = read_sources(project.sources(job.contents.files), job.contents.choices)
    field = corrected(reading.field, job.contents.corrections)

    def progress(done: float) -> None:
        jobs.report(project, done=done, done_at=time.time())

    if job.kind == "train":
        [recipe] = job.recipes
        key = recipe.key(field.digest)
        path, scored = project.result_path(key), None
        # Scores that are missing or damaged are worked out again.
        with suppress(LithoError):
            scored = load_result(path)
        model = train(field, recipe, progress, scored)
        save_result(model.result, path)
        save_model(model, project.model_path(key))
        return
    failures = []
    for outcome in evaluate(field, job.recipes, progress, job.cluster):
        if isinstance(outcome, Failure):
            failures.append(str(outcome))
            jobs.report(project, messages=tuple(failures))
        else:
            save_result(outcome, project.result_path(outcome.summary.key))


def main(folder: str) -> None:
    project = Project(Path(folder))
    if not (job := jobs.current(project)):
        return
    # The dashboard comes first when the two compete for a core.
    psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 19))
    try:
        run(project, job)
    except LithoError as error:
        jobs.report(project, state="failed", messages=(str(error),))
    except MemoryError:
        jobs.report(project, state="failed", messages=(OUT_OF_MEMORY,))
    else:
        jobs.report(project, state="finished")


if __name__ == "__main__":
    # With the disk full or the project deleted, there is nowhere to report to.
    with suppress(LithoError):
        main(sys.argv[1])
