"""Building arrays that are larger than memory, one shard at a time."""

import mmap
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path

import numpy as np

from ...common import paged
from .columns import AnyArray, Ints, Keys, Positions
from .grouping import unique
from .ragged import offsets_of
from .storage import Arrays

_ROWS_A_BATCH = 50_000


def gathered(folder: Path, parts: Iterable[Arrays]) -> dict[str, AnyArray]:
    """For each name, its arrays in all parts end to end. Large ones are mapped from nameless files in `folder`.

    Each part's `*.offsets` begin at 0, and are moved to follow those before them.
    """
    with ExitStack() as stack:
        files, empties, ends, place = {}, {}, {}, str(paged.writable(folder))
        for part in parts:
            for name, array in part.items():
                if name not in files:
                    files[name] = stack.enter_context(tempfile.SpooledTemporaryFile(paged.HELD_BYTES, dir=place))
                    empties[name] = array[:0].copy()
                if name.endswith(".offsets"):
                    moved = array + ends.get(name, 0)
                    array, ends[name] = moved[int(name in ends) :], moved[-1]
                files[name].write(np.ascontiguousarray(array, empties[name].dtype).reshape(-1).data)
        return {
            name: np.frombuffer(_contents(files[name]), empty.dtype).reshape(-1, *empty.shape[1:])
            for name, empty in empties.items()
        }


def _contents(file: tempfile.SpooledTemporaryFile) -> bytes | mmap.mmap:
    size = file.tell()
    file.flush()
    file.seek(0)
    return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) if size > paged.HELD_BYTES else file.read()


def computed(folder: Path, count: int, values_of: Callable[[Positions], AnyArray]) -> AnyArray:
    """The values of the rows below `count`, which are asked for a batch at a time."""
    return gathered(folder, ({"values": values_of(rows)} for rows in ranges(count)))["values"]


def taken(folder: Path, values: AnyArray, rows: Positions) -> AnyArray:
    """What `values[rows]` gives."""
    return computed(folder, len(rows), lambda at: values[rows[at]])


def counts_of(folder: Path, numbers: Positions, count: int, dtype: type[np.integer] = np.int64) -> Ints:
    """How often each number below `count` occurs."""
    return total_counts(folder, [numbers], count, dtype)


def total_counts(folder: Path, parts: Iterable[Positions], count: int, dtype: type[np.integer]) -> Ints:
    """What `counts_of` gives for all these parts together. `np.bincount` would copy each, to widen it."""
    counts = paged.zeros(folder, count, dtype)
    for numbers in parts:
        np.add.at(counts, numbers, dtype(1))
    return counts


def paged_offsets(folder: Path, lengths: Ints) -> Positions:
    """What `offsets_of` gives."""
    parts = ({".offsets": offsets_of(lengths[rows])} for rows in ranges(len(lengths)))
    return gathered(folder, parts)[".offsets"]


def ranges(count: int) -> Iterator[Positions]:
    """The numbers below `count`, in at least one batch."""
    return (np.arange(at, min(at + _ROWS_A_BATCH, count)) for at in range(0, max(count, 1), _ROWS_A_BATCH))


def merged(folder: Path, *keys: Keys) -> Keys:
    """The distinct keys of all these arrays, ascending."""
    shards = Shards(folder, *({"key": some} for some in keys), on="key")
    return gathered(folder, ({"key": unique(np.concatenate([one["key"] for one in shard]))} for shard in shards))["key"]


class Shards:
    """Tables of parallel arrays, cut into ascending ranges of the column `on`. Rows keep their order in a shard."""

    def __init__(self, folder: Path, *tables: Arrays, on: str) -> None:
        import polars as pl

        from ...common.spill import Spill

        self._tables = Spill(paged.writable(folder)).split(*(pl.DataFrame(dict(table)) for table in tables), on=on)

    def __iter__(self) -> Iterator[list[Arrays]]:
        for frames in zip(*self._tables, strict=True):
            yield [{column.name: column.to_numpy() for column in frame} for frame in frames]
