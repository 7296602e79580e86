"""Running jobs on all cores, or on a Dask cluster, with results in order."""

import gc
import os
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import suppress
from itertools import chain, islice

from .errors import InputError, KilolinkError

JOBS_ON_CLUSTER = 64
_IDLE_SECONDS = 5
_WORKER_ENVIRONMENT = {
    **dict.fromkeys(["POLARS_MAX_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "1"),
    "KILOLINK_WORKERS": "1",  # A job that has jobs of its own runs them itself.
    "LOKY_MAX_MEMORY_LEAK_SIZE": "1e15",  # or the mapped indexes would count as a leak
}


def cores() -> int:
    """The number of processes that work: `KILOLINK_WORKERS`, or one for each usable core."""
    import loky

    given = os.environ.get("KILOLINK_WORKERS", "").strip()
    if given and not (given.isdecimal() and int(given)):
        raise InputError(f"KILOLINK_WORKERS is {given!r}, but must be a whole number from 1")
    return int(given or loky.cpu_count())


def collect_rarely() -> None:
    """Linking makes millions of small objects without cycles, which Python would keep searching for some."""
    gc.set_threshold(200_000)


def _start_worker(parent: int) -> None:
    collect_rarely()
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(parent: int) -> None:
    """A parent that is killed cannot stop its workers, which would wait for ever to hand over their results."""
    import psutil

    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.5)
    os._exit(1)


def worker_pool(idle_seconds: int) -> Executor:
    """The processes that work beside this one. Each ends when it has been idle for so long, or with this process."""
    import loky

    return loky.get_reusable_executor(
        cores() - 1, timeout=idle_seconds, initializer=_start_worker, initargs=(os.getpid(),), env=_WORKER_ENVIRONMENT
    )


def start_workers(warm_up: Callable[[], object]) -> None:
    """Ahead of a large job, let the workers start and run `warm_up` while this process is still reading."""
    for _ in range(cores() - 1):
        worker_pool(_IDLE_SECONDS).submit(warm_up)


def run_in_order[T](
    jobs: Iterable[Callable[[], T]], *, executor: Executor | None = None, inline: int = 2
) -> Iterator[T]:
    """Yield each job's result, reading only a few jobs ahead. Jobs and results must be picklable.

    Up to `inline` jobs are not worth starting processes for. Without an executor, this process is one of the workers:
    it runs a job whenever the others have enough, and so also while they start.
    """
    jobs = iter(jobs)
    first = list(islice(jobs, inline + 1))
    if executor is None and (len(first) <= inline or cores() == 1):
        yield from (job() for job in chain(first, jobs))
        return
    others, pool = cores() - 1, executor or worker_pool(_IDLE_SECONDS)
    ahead, busy = (JOBS_ON_CLUSTER,) * 2 if executor else (5 * cores(), others)
    pending: deque[Future[T]] = deque()
    waiting = chain(first, jobs)

    def unfinished() -> int:
        return sum(not future.done() for future in pending)

    try:
        while True:
            # The others get their jobs before each result is yielded, so that they work while the caller uses it.
            while len(pending) < ahead and unfinished() < busy and (job := next(waiting, None)):
                pending.append(pool.submit(job))
            if not pending:
                return
            if not pending[0].done() and len(pending) < ahead and (job := next(waiting, None)):
                pending.append(own := Future())
                own.set_result(job())
                busy = max(busy, 2 * others)
            else:
                yield pending.popleft().result()
                if not unfinished() and busy < ahead // 2:  # The caller took so long that the others ran out of work.
                    busy += 1
    except BrokenExecutor as error:
        raise KilolinkError("a worker process was ended, perhaps for lack of memory: lower KILOLINK_WORKERS") from error
    finally:
        for future in pending:
            future.cancel()
