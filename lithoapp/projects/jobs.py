"""Long work in a process of its own, one job a project. All that pages know of it is on disk."""

import os
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

import msgspec
import psutil

from lithoapp.errors import LithoError
from lithoapp.files.atomic import PARTIAL_SUFFIX, write_whole
from lithoapp.learning.recipe import Recipe
from lithoapp.locations import PACKAGE
from lithoapp.projects.project import Contents, Project

Kind = Literal["train", "evaluate"]

_STOPPED = (
    "Training stopped unexpectedly, perhaps short of memory or disk space. Finished work is kept."
)
_STOPPING_S = 5


@dataclass(frozen=True)
class Job:
    """The project's contents are those at the start, whatever the user changes meanwhile.

    `done` is the share of the work that was finished at `done_at`.
    """

    kind: Kind
    recipes: tuple[Recipe, ...]
    contents: Contents
    estimate_s: float
    started_at: float
    pid: int
    cluster: str | None = None
    done: float = 0.0
    done_at: float = 0.0
    state: Literal["running", "finished", "failed"] = "running"
    messages: tuple[str, ...] = ()

    def seconds_left(self, now: float) -> float:
        """The first estimate gives way to the measured pace as work finishes."""
        measured = (self.done_at - self.started_at) / self.done if self.done else 0.0
        trust = self.done**0.5
        total = (1 - trust) * self.estimate_s + trust * measured
        return max(total - (now - self.started_at), 0.0)

    def share_done(self, now: float) -> float:
        elapsed = max(now - self.started_at, 1e-9)
        return min(elapsed / (elapsed + self.seconds_left(now)), 0.5 + self.done / 2)


def start(
    project: Project,
    kind: Kind,
    recipes: Sequence[Recipe],
    estimate_s: float,
    cluster: str | None = None,
) -> None:
    with project.lock():
        if (job := current(project)) and job.state == "running":
            raise LithoError("This project is busy. Wait for its training to finish, or cancel it.")
        cancel(project)
        contents = project.contents()
        _scratch(project).mkdir(parents=True)
        # The package's own folder, because a clone can run without being installed.
        search = [str(PACKAGE.parent), *filter(None, [os.environ.get("PYTHONPATH")])]
        worker = subprocess.Popen(
            [sys.executable, "-P", "-m", "lithoapp.projects.worker", str(project.folder)],
            stdin=subprocess.DEVNULL,
            env=os.environ
            | {
                "JOBLIB_TEMP_FOLDER": str(_scratch(project)),
                # Freeing what a cancelled job held is joblib's tracker's work, and no fault.
                "PYTHONWARNINGS": "ignore:resource_tracker",
                "PYTHONPATH": os.pathsep.join(search),
            },
        )
        threading.Thread(target=worker.wait, daemon=True).start()
        job = Job(kind, tuple(recipes), contents, estimate_s, time.time(), worker.pid, cluster)
        try:
            _save(project, job)
        except LithoError:
            worker.kill()
            cancel(project)
            raise


def current(project: Project) -> Job | None:
    """The running job, or the last one if it has not been dismissed."""
    with project.lock():
        job = _load(project)
        if job and job.state == "running" and not _worker(project, job):
            return replace(job, state="failed", messages=(*job.messages, _STOPPED))
    return job


def report(project: Project, **changes: Any) -> None:
    """For the worker: record how its job stands."""
    with project.lock():
        if job := _load(project):
            _save(project, replace(job, **changes))


def cancel(project: Project) -> None:
    """Stop the job if it runs, and clear it away. Finished results stay."""
    with project.lock():
        if (job := _load(project)) and (worker := _worker(project, job)):
            _stop(worker)
        shutil.rmtree(_record(project).parent, ignore_errors=True)
        for partial in project.folder.rglob(f"*{PARTIAL_SUFFIX}"):
            partial.unlink(missing_ok=True)


def _stop(worker: psutil.Process) -> None:
    family = [worker]
    with suppress(psutil.Error):
        # Suspended, it cannot start a child between the listing and the signal.
        worker.suspend()
        family += worker.children(recursive=True)
    # Terminate, not kill: joblib's tracker then outlives the rest and frees their shared memory.
    for process in family:
        # Windows denies access to a process that is ending.
        with suppress(psutil.Error):
            process.terminate()
            process.resume()
    # All of them, because Windows cannot delete a file that any still has open.
    deadline = time.monotonic() + _STOPPING_S
    while any(map(alive, family)) and time.monotonic() < deadline:
        time.sleep(0.02)


def alive(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        return bool(process.is_running() and process.status() != psutil.STATUS_ZOMBIE)
    return False


def _worker(project: Project, job: Job) -> psutil.Process | None:
    """The command line is checked, because a process number is used again after a restart."""
    with suppress(psutil.Error):
        process = psutil.Process(job.pid)
        # A process that is just starting or ending shows no command line for a moment.
        young = time.time() - job.started_at < 1 and alive(process)
        if str(project.folder) in process.cmdline() or young:
            return process
    return None


def _record(project: Project) -> Path:
    return project.folder / "job" / "job.json"


def _scratch(project: Project) -> Path:
    return project.folder / "job" / "scratch"


def _load(project: Project) -> Job | None:
    with suppress(FileNotFoundError, msgspec.DecodeError):
        return msgspec.json.decode(_record(project).read_bytes(), type=Job)
    return None


def _save(project: Project, job: Job) -> None:
    write_whole(_record(project), msgspec.json.encode(job))
