"""The processes that run a study's tasks side by side."""

import os
import threading
from contextlib import suppress

import psutil
from joblib import Parallel, cpu_count

# Each worker holds a training set and a model, so memory and not cores sets this.
_MAX_WORKERS = 8
# Starting worker processes takes longer than a study shorter than this.
_PARALLEL_SECONDS = 4.0


def worker_count(tasks: int, seconds: float) -> int:
    """For tasks that would take `seconds` in all on one core."""
    return min(cpu_count(), _MAX_WORKERS, tasks) if seconds > _PARALLEL_SECONDS else 1


def pool(tasks: int, seconds: float) -> Parallel:
    """Yields each task's outcome as it finishes."""
    return Parallel(
        n_jobs=worker_count(tasks, seconds),
        return_as="generator_unordered",
        batch_size=1,
        initializer=_end_with,
        initargs=(os.getpid(),),
    )


def _end_with(parent: int) -> None:
    """A worker whose study was killed would otherwise hold its memory for minutes."""

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            psutil.Process(parent).wait()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
