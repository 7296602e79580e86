"""Cache files that are built once, however many processes want them."""

from collections.abc import Callable
from pathlib import Path

from .arrays import Arrays, Pieces, load, save


def cached(path: Path, build: Callable[[], Arrays | Pieces]) -> Arrays:
    if not path.exists():
        from filelock import FileLock

        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock")):
            if not path.exists():
                save(path, build())
    return load(path)
