"""The processes that run a study's tasks side by side."""

import os
import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import psutil
from joblib import Parallel, cpu_count, delayed
from threadpoolctl import threadpool_limits

from lithoapp.learning.cluster import Task, on_cluster

# Each worker holds a training set and a model, so memory and not cores sets this.
_MAX_WORKERS = 8
# Starting worker processes takes longer than a study shorter than this.
_PARALLEL_SECONDS = 4.0
# Processes need a copy of the samples. Past this size, threads are worth their slower pace.
_MOST_COPIED_BYTES = 1_000_000_000


def worker_count(tasks: int, seconds: float) -> int:
    """For tasks that would take `seconds` in all on one core."""
    return min(cpu_count(), _MAX_WORKERS, tasks) if seconds > _PARALLEL_SECONDS else 1


def outcomes_of(
    tasks: Sequence[Task], seconds: float, shared_bytes: int, cluster: str | None
) -> Iterator[Any]:
    """Each task's outcome as it finishes, here or on the `cluster` at that address."""
    if cluster:
        yield from on_cluster(cluster, tasks)
        return
    threads = shared_bytes > _MOST_COPIED_BYTES
    pool = Parallel(
        n_jobs=worker_count(len(tasks), seconds),
        prefer="threads" if threads else "processes",
        return_as="generator_unordered",
        batch_size=1,
        initializer=_end_with,
        initargs=(os.getpid(),),
    )
    # Threads share this limit, and the first task to end would lift it for the others.
    with threadpool_limits(1 if threads else None):
        yield from pool(delayed(call)(shared, *rest) for call, shared, rest in tasks)


def _end_with(parent: int) -> None:
    """A worker whose study was killed would otherwise hold its memory for minutes."""

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            psutil.Process(parent).wait()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
