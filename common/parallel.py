"""Running jobs on all cores, or on a Dask cluster, with results in order."""

import gc
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from itertools import chain, islice
from typing import TypeVar

T = TypeVar("T")
_WORKER_ENVIRONMENT = {
    **dict.fromkeys(["POLARS_MAX_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "1"),
    "LOKY_MAX_MEMORY_LEAK_SIZE": "1e15",  # or the mapped indexes would count as a leak
}


def cores() -> int:
    """The number of worker processes: `KILOLINK_WORKERS`, or one for each usable core."""
    import loky

    return int(os.environ.get("KILOLINK_WORKERS") or loky.cpu_count())


def collect_rarely() -> None:
    """Linking makes millions of small objects without cycles, which Python would keep searching for some."""
    gc.set_threshold(200_000)


def run_in_order(jobs: Iterable[Callable[[], T]], *, executor: Executor | None = None, inline: int = 2) -> Iterator[T]:
    """Yield each job's result, reading only a few jobs ahead. Jobs and results must be picklable.

    Up to `inline` jobs are not worth starting processes for, and run in this one.
    """
    jobs = iter(jobs)
    first = list(islice(jobs, inline + 1))
    if executor is None and (len(first) <= inline or cores() == 1):
        yield from (job() for job in chain(first, jobs))
        return
    import loky

    ahead = 2 * cores() if executor is None else 64
    pool = executor or loky.get_reusable_executor(
        cores(), timeout=5, initializer=collect_rarely, env=_WORKER_ENVIRONMENT
    )
    pending: deque[Future[T]] = deque()
    try:
        for job in chain(first, jobs):
            pending.append(pool.submit(job))
            if len(pending) > ahead:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()
