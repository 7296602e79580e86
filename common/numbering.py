"""From 64-bit keys, such as those of a spool, to the row numbers of entities."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from .paged import search_sorted, zeros
from .spill import Rows, Spill, batches


def numbered(rows: Rows, column: str) -> Iterator[pl.DataFrame]:
    """The rows in batches, with their positions in a further column."""
    done = 0
    for batch in batches(rows):
        yield batch.with_columns(pl.int_range(done, done := done + len(batch), dtype=pl.Int32).alias(column))


class Numbering:
    """The row of each entity, by its key. It is sorted once, where a join would build a table each time."""

    def __init__(self, spill: Spill, ids: pl.Series) -> None:
        self._keys = zeros(spill.folder, len(ids), ids[:0].to_numpy().dtype)
        self._rows, done = zeros(spill.folder, len(ids), np.int32), 0
        for (shard,) in spill.shards(numbered(ids.to_frame("key"), "row"), on="key"):
            keys, own = shard["key"].to_numpy(), slice(done, done := done + len(shard))
            order = keys.argsort()
            self._keys[own], self._rows[own] = keys[order], shard["row"].to_numpy()[order]

    def places(self, keys: NDArray[Any]) -> NDArray[np.int32]:
        """The row of each key, or -1."""
        if not len(self._keys):
            return np.full(len(keys), -1, np.int32)
        at = search_sorted(self._keys, keys).clip(max=len(self._keys) - 1)
        return np.where(self._keys[at] == keys, self._rows[at], np.int32(-1))

    def of(self, ids: pl.Series) -> pl.Series:
        """It is null for a key that is no entity's."""
        places = self.places(ids.to_numpy())
        return pl.Series(places).scatter(np.flatnonzero(places < 0), None)

    def rows(self, rows: Rows, *columns: str | pl.Expr, **keyed: str) -> Iterator[pl.DataFrame]:
        """These columns, and the entities of those in `keyed`. Rows about what is no entity are dropped."""
        for batch in batches(rows):
            found = {name: self.of(batch[column]) for name, column in keyed.items()}
            yield batch.with_columns(**found).select(*columns, *found).drop_nulls(list(found))
