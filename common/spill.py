"""Frames that are larger than memory: mapped from temporary files, and sorted or joined one shard at a time."""

import mmap
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import BinaryIO

import numpy as np
import polars as pl

SHARD_ROWS = 500_000  # About this many rows are worked on at once,
SHARD_BYTES = 96 << 20  # or as many as have about this size.
HELD_BYTES = 48 << 20  # A frame of up to this size is not worth a file.
_SAMPLES_A_SHARD = 100
_ALIGNMENT = 64

type Rows = pl.DataFrame | pl.LazyFrame | Iterable[pl.DataFrame]


def _rows_at_once(*frames: pl.DataFrame) -> int:
    rows, size = sum(map(len, frames)), sum(int(frame.estimated_size()) for frame in frames)
    return SHARD_ROWS if size <= SHARD_BYTES else max(min(SHARD_ROWS, SHARD_BYTES * rows // size), 1)


def batches(rows: Rows) -> Iterator[pl.DataFrame]:
    """The rows in order, some at a time. A frame or query without rows gives one empty batch."""
    if isinstance(rows, pl.DataFrame):
        size = _rows_at_once(rows)
        yield from (rows.slice(at, size) for at in range(0, max(len(rows), 1), size))
    elif isinstance(rows, pl.LazyFrame):
        found = iter(rows.collect_batches(chunk_size=SHARD_ROWS, engine="streaming"))
        yield next(found, pl.DataFrame(schema=rows.collect_schema()))
        yield from found
    else:
        yield from rows


@dataclass(frozen=True)
class _Arranged:
    """A frame in which each batch is in the order of the shards, so that a shard is one slice of each."""

    whole: pl.DataFrame
    lengths: np.ndarray  # of those slices, with shape (batches, shards)

    def __iter__(self) -> Iterator[pl.DataFrame]:
        starts = self.lengths.cumsum().reshape(self.lengths.shape) - self.lengths
        for at, length in zip(starts.T, self.lengths.T, strict=True):
            yield pl.concat(map(self.whole.slice, at.tolist(), length.tolist()))


@dataclass(frozen=True)
class Spill:
    """Its files are made in `folder` without a name, and last as long as any frame uses them."""

    folder: Path

    def keep(self, rows: Rows) -> pl.DataFrame:
        """All the rows as one frame, which takes no private memory if it is large. There must be a batch."""
        with Pile(self.folder) as pile:
            for frame in batches(rows):
                pile.add(frame)
            return pile.whole()

    def shards(self, *tables: Rows, on: str) -> Iterator[tuple[pl.DataFrame, ...]]:
        """For each of some ascending ranges of a column without nulls, each table's rows in it, in their order."""
        return zip(*self.split(*tables, on=on), strict=True)

    def split(self, *tables: Rows, on: str) -> list[Iterable[pl.DataFrame]]:
        """For each table, its part of each of the `shards`. They can be read more than once."""
        frames = [rows if isinstance(rows, pl.DataFrame) else self.keep(rows) for rows in tables]
        size = _rows_at_once(*frames)
        if sum(map(len, frames)) <= size:
            return [[frame] for frame in frames]
        step = max(size // _SAMPLES_A_SHARD, 1)
        sample = pl.concat(batch[on].gather_every(step) for frame in frames for batch in batches(frame)).sort()
        bounds = sample.gather_every(size // step)[1:].unique(maintain_order=True)
        return [self._arranged(frame, on, bounds) for frame in frames]

    def sort(self, rows: Rows, by: Sequence[str], descending: Sequence[bool] | bool = False) -> pl.DataFrame:
        """The first column must ascend. Ties keep their order."""
        shards = self.shards(rows, on=by[0])
        return self.keep(shard.sort(by, descending=descending, maintain_order=True) for (shard,) in shards)

    def distinct(self, rows: Rows, on: str) -> pl.DataFrame:
        """Each row once. `on` is a column with many values."""
        return self.keep(shard.unique() for (shard,) in self.shards(rows, on=on))

    def _arranged(self, frame: pl.DataFrame, on: str, bounds: pl.Series) -> _Arranged:
        sizes = []

        def arranged(batch: pl.DataFrame) -> pl.DataFrame:
            shard = bounds.search_sorted(batch[on], "right").to_numpy()
            sizes.append(np.bincount(shard, minlength=len(bounds) + 1))
            return batch[shard.astype(np.min_scalar_type(len(bounds))).argsort(kind="stable")]

        return _Arranged(self.keep(map(arranged, batches(frame))), np.stack(sizes))


class Pile(AbstractContextManager["Pile"]):
    """Frames that are added one by one, and move to a nameless file in `folder` once they are large."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._held: list[pl.DataFrame] = []
        self._held_bytes = 0
        self._file: BinaryIO | None = None
        self._places: list[tuple[int, int]] = []

    def __exit__(self, *_: object) -> None:
        if self._file:
            self._file.close()

    def add(self, frame: pl.DataFrame) -> None:
        self._held.append(frame)
        self._held_bytes += frame.estimated_size()
        if self._held_bytes > HELD_BYTES:
            self._write()

    def whole(self) -> pl.DataFrame:
        """polars reads Arrow files into memory, so pyarrow maps them."""
        if not self._file:
            return pl.concat(self._held)
        import pyarrow as pa

        if self._held:
            self._write()
        self._file.flush()
        mapping = pa.py_buffer(mmap.mmap(self._file.fileno(), 0, access=mmap.ACCESS_READ))
        tables = (pa.ipc.open_stream(mapping.slice(*place)).read_all() for place in self._places)
        return pl.concat(pl.DataFrame(batch) for table in tables for batch in table.to_batches() or [table])

    def _write(self) -> None:
        """pyarrow hands the buffers to the file as they are, where polars would first copy them."""
        import pyarrow as pa

        file = self._file = self._file or tempfile.TemporaryFile(dir=self._folder)  # noqa: SIM115
        frame, pieces = pl.concat(self._held), 1 + int(self._held_bytes) // HELD_BYTES
        self._held, self._held_bytes = [], 0
        for first, last in pairwise(len(frame) * piece // pieces for piece in range(pieces + 1)):
            table = _compact(frame[first:last]).to_arrow(compat_level=pl.CompatLevel.newest())
            file.write(bytes(-file.tell() % _ALIGNMENT))
            start = file.tell()
            with pa.ipc.new_stream(file, table.schema) as stream:
                stream.write(table)
            self._places.append((start, file.tell() - start))


def _compact(frame: pl.DataFrame) -> pl.DataFrame:
    """Strings that were picked from a frame still point into all of its text, which would be written with them."""
    return frame.with_columns(pl.col(pl.String) + "").rechunk()
