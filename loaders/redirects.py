"""Chains of redirects between 64-bit keys, such as those of a spool."""

from collections.abc import Iterator

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ..common.numbering import Numbering, numbered
from ..common.paged import zeros
from ..common.spill import Rows, Spill, batches

NOWHERE = 0  # As a target, it says that the id stands for nothing.


class Redirects:
    """Of the rows with an `id` and a `target`, the last of each id holds. A loop leads nowhere."""

    def __init__(self, spill: Spill, rows: Rows) -> None:
        leaving = (shard.filter(pl.col("id") != pl.col("target")) for (shard,) in spill.shards(rows, on="id"))
        self._stated = stated = spill.keep(shard.unique("id", keep="last") for shard in leaving)
        self._numbering = Numbering(spill, stated["id"])
        self._ends = zeros(spill.folder, len(stated), np.uint64)
        parts, done = [], 0
        for batch in batches(stated):
            parts.append(ends := self._ends[done : (done := done + len(batch))])
            ends[:] = batch["target"].to_numpy()
        for _ in range(len(stated).bit_length()):  # Each round at least doubles the steps taken.
            if not sum(map(self._step_onward, parts)):
                break
        for ends in parts:
            ends[self._numbering.places(ends) >= 0] = NOWHERE

    def _step_onward(self, ends: NDArray[np.uint64]) -> int:
        """Replace each key that redirects by where it is known to lead, and return how many did."""
        places = self._numbering.places(ends)
        onward = np.flatnonzero(places >= 0)
        ends[onward] = self._ends[places[onward]]
        return len(onward)

    def follow(self, keys: pl.Series) -> pl.Series:
        """The end of each key's chain, which is the key itself if it is no redirect, or else null."""
        self._step_onward(ends := keys.to_numpy(writable=True))
        return pl.Series(keys.name, ends).scatter(np.flatnonzero(ends == NOWHERE), None)

    def live(self) -> Iterator[pl.DataFrame]:
        """The `id` and `end_of_chain` of those that lead somewhere."""
        for rows in numbered(self._stated, "row"):
            yield rows.select("id", end_of_chain=self._ends[rows["row"].to_numpy()]).filter(
                pl.col("end_of_chain") != NOWHERE
            )
