"""Arrays that the system can page out, because they are mapped from nameless files."""

import mmap
import os
import shutil
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

HELD_BYTES = 4 << 20  # An array of up to this size is not worth a file.


def writable(folder: Path) -> Path:
    """A store may be read-only, or its disk full."""
    has_room = os.access(folder, os.W_OK) and shutil.disk_usage(folder).free > HELD_BYTES
    return folder if has_room else Path(tempfile.gettempdir())


def zeros(folder: Path, size: int, dtype: DTypeLike) -> NDArray[Any]:
    """An array to fill or count in, which has its file in `folder` if it is large."""
    blocks = size * np.dtype(dtype).itemsize // HELD_BYTES
    if not blocks:
        return np.zeros(size, dtype)
    with tempfile.TemporaryFile(dir=writable(folder)) as file:
        file.writelines([bytes(HELD_BYTES)] * (blocks + 1))  # With a sparse file, a full disk would end the process.
        file.flush()
        return np.frombuffer(mmap.mmap(file.fileno(), 0), dtype, size)


def search_sorted(ascending: NDArray[Any], keys: NDArray[Any]) -> NDArray[np.intp]:
    """What `ascending.searchsorted(keys)` gives. The keys are sought in order, so no page is visited twice."""
    places, order = np.empty(len(keys), np.intp), keys.argsort()
    places[order] = ascending.searchsorted(keys[order])
    return places
