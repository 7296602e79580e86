"""Running jobs on a Dask cluster whose workers share no disk with this machine.

A worker that lacks the caches hands its job back. It is then sent the files that it does not have yet, so one that
joins or restarts midway is served like the others. Cache files never change under their names.
"""

import io
import pickle
import secrets
import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from .errors import InputError, KilolinkError
from .parallel import JOBS_ON_CLUSTER

_CHUNK_BYTES = 32 << 20
_SECONDS_FOR_WORKERS = 60
_ATTEMPTS = 20


class _Unprepared(NamedTuple):
    worker: str


class Cluster(ThreadPoolExecutor):
    """`files` lie under `home`. Each path under `home` in a job stands, on a worker, for that worker's own copy."""

    def __init__(self, address: str, home: Path, files: Sequence[Path] = ()) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise InputError("--cluster needs Dask: install kilolink[cluster]") from None
        try:
            self._client = Client(address, timeout=10, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"no Dask scheduler answers at {address}: {error}") from error
        super().__init__(JOBS_ON_CLUSTER)
        self._home, self._run_id = home, secrets.token_hex(8)
        self._files = [file.relative_to(home).as_posix() for file in files]
        self._sending: dict[str, threading.Lock] = defaultdict(threading.Lock)
        try:
            self._client.wait_for_workers(1, _SECONDS_FOR_WORKERS)
        except TimeoutError:
            self.shutdown()
            raise InputError(f"the Dask scheduler at {address} has no worker") from None

    def submit(self, job: Callable[[], Any], /) -> Future:  # pyright: ignore[reportIncompatibleMethodOverride]
        pickler = _Pickler(packed := io.BytesIO())
        pickler.home = self._home
        pickler.dump(job)
        return super().submit(self._run, packed.getvalue())

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        super().shutdown(False, cancel_futures=True)
        self._client.close()

    def _run(self, job: bytes) -> Any:
        from distributed import KilledWorker

        for _ in range(_ATTEMPTS):
            try:
                answer = self._client.submit(_work, self._run_id, job, pure=False).result()
            except KilledWorker as error:
                raise KilolinkError(f"a job has ended several workers, which may lack memory: {error}") from error
            if not isinstance(answer, _Unprepared):
                return answer
            self._prepare(answer.worker)
        raise KilolinkError("the cluster's workers keep leaving before they have received the indexes")

    def _prepare(self, worker: str) -> None:
        def on_worker(function: Callable, *arguments: object) -> Any:
            return self._client.run(function, *arguments, workers=[worker])[worker]  # pyright: ignore

        with self._sending[worker]:
            try:
                if (theirs := on_worker(_versions)) != _versions():
                    raise InputError(f"the worker {worker} has {theirs}, where this machine has {_versions()}")
                for name in on_worker(_missing, self._files):
                    with (self._home / name).open("rb") as file:
                        while chunk := file.read(_CHUNK_BYTES):
                            on_worker(_append, self._run_id, chunk, file.tell() - len(chunk))
                    on_worker(_keep, self._run_id, name)
                on_worker(_ready, self._run_id)
            except (OSError, KeyError):
                if not self._has_left(worker):
                    raise

    def _has_left(self, worker: str) -> bool:
        try:
            self._client.run(_versions, workers=[worker])
        except (OSError, KeyError):
            return True
        return False


class _Pickler(pickle.Pickler):
    home: Path

    def reducer_override(self, obj: object) -> Any:
        if isinstance(obj, PurePath) and obj.is_relative_to(self.home):
            return _on_this_worker, (obj.relative_to(self.home).as_posix(),)
        return NotImplemented


def _home_of(worker: Any) -> Path:
    return Path(worker.local_directory, "kilolink")


def _on_this_worker(name: str) -> Path:
    from distributed import get_worker

    return _home_of(get_worker()) / name


def _versions() -> str:
    """Workers must parse and hash as this machine does."""
    return ", ".join(f"{name} {version(name)}" for name in ("kilolink", "polars"))


def _missing(names: list[str], dask_worker: Any) -> list[str]:
    _home_of(dask_worker).mkdir(exist_ok=True)
    return [name for name in names if not (_home_of(dask_worker) / name).exists()]


def _append(run_id: str, chunk: bytes, position: int, dask_worker: Any) -> None:
    with (_home_of(dask_worker) / f"{run_id}.partial").open("ab" if position else "wb") as file:
        file.write(chunk)


def _keep(run_id: str, name: str, dask_worker: Any) -> None:
    path = _home_of(dask_worker) / name
    path.parent.mkdir(parents=True, exist_ok=True)
    (_home_of(dask_worker) / f"{run_id}.partial").replace(path)


def _ready(run_id: str, dask_worker: Any) -> None:
    (_home_of(dask_worker) / f"{run_id}.ready").touch()


def _work(run_id: str, job: bytes) -> Any:
    from distributed import get_worker

    worker = get_worker()
    if not (_home_of(worker) / f"{run_id}.ready").exists():
        return _Unprepared(worker.address)
    return pickle.loads(job)()
