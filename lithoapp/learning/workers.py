"""The processes that run a study's tasks side by side."""

import os
import threading
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

import psutil
from joblib import Parallel, cpu_count, delayed

from lithoapp.learning.cluster import Task, on_cluster

# Each worker holds a training set and a model, so memory and not cores sets this.
_MAX_WORKERS = 8
# Starting worker processes takes longer than a study shorter than this.
_PARALLEL_SECONDS = 4.0


def worker_count(tasks: int, seconds: float) -> int:
    """For tasks that would take `seconds` in all on one core."""
    return min(cpu_count(), _MAX_WORKERS, tasks) if seconds > _PARALLEL_SECONDS else 1


def outcomes_of(tasks: Sequence[Task], seconds: float, cluster: str | None) -> Iterable[Any]:
    """Each task's outcome as it finishes, here or on the `cluster` at that address."""
    if cluster:
        return on_cluster(cluster, tasks)
    pool = Parallel(
        n_jobs=worker_count(len(tasks), seconds),
        return_as="generator_unordered",
        batch_size=1,
        initializer=_end_with,
        initargs=(os.getpid(),),
    )
    return pool(delayed(call)(shared, *rest) for call, shared, rest in tasks)


def _end_with(parent: int) -> None:
    """A worker whose study was killed would otherwise hold its memory for minutes."""

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            psutil.Process(parent).wait()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
