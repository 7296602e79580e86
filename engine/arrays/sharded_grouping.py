"""The operations of `grouping.py` for arrays that are larger than memory. Temporary files go in `folder`."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...common.paged import search_sorted
from .columns import AnyArray, Ints, Keys, Positions
from .grouping import FirstRows, first_rows, sum_by, top
from .ragged import Ragged
from .shards import Shards, computed, counts_of, gathered, merged, paged_offsets, ranges, taken
from .storage import Arrays


class Census(NamedTuple):
    """One row for each distinct key, ascending."""

    keys: Keys
    counts: Ints
    first_row: Positions

    def places(self, keys: Keys) -> Positions:
        """The row of each of these keys, which must have been counted."""
        return search_sorted(self.keys, keys)


def census(folder: Path, keys: Keys, times: Ints | None = None) -> Census:
    """How often each key occurs, and where first. Each row counts once, or as many `times` as it has.

    Batches are counted first, so no key is too common for a shard.

    >>> census(Path(), np.array([4, 2, 4]))
    Census(keys=array([2, 4]), counts=array([1, 2]), first_row=array([1, 0]))
    """

    def combined(keys: Keys, counts: Ints, first_row: Positions) -> Arrays:
        firsts, group = first_rows(keys)
        return {"keys": keys[firsts], "counts": sum_by(group, counts, 0).astype(int), "first_row": first_row[firsts]}

    weights = np.broadcast_to(1, len(keys)) if times is None else times
    parts = gathered(folder, (combined(keys[rows], weights[rows], rows) for rows in ranges(len(keys))))
    return Census(**gathered(folder, (combined(**shard) for (shard,) in Shards(folder, parts, on="keys"))))


def numbered_in_order(folder: Path, keys: Keys) -> FirstRows:
    """What `in_order` gives."""
    counted = census(folder, keys)
    firsts = merged(folder, counted.first_row)
    numbers = computed(
        folder, len(keys), lambda rows: firsts.searchsorted(counted.first_row[counted.places(keys[rows])])
    )
    return FirstRows(firsts, numbers)


def best_rows(folder: Path, groups: Positions, scores: AnyArray, limit: int) -> Positions:
    """What `top` gives."""
    table = {"group": groups, "score": scores, "row": computed(folder, len(groups), lambda rows: rows)}
    shards = Shards(folder, table, on="group")
    return gathered(folder, ({"row": one["row"][top(one["group"], one["score"], limit)]} for (one,) in shards))["row"]


def lists_of(folder: Path, owners: Positions, values: AnyArray, rows: Positions, count: int) -> Ragged:
    """The values in these rows as `count` lists. The rows must be in the order of their owners."""
    lengths = counts_of(folder, taken(folder, owners, rows), count)
    return Ragged(paged_offsets(folder, lengths), taken(folder, values, rows))


def list_batches(lists: Ragged) -> Iterator[tuple[Positions, Ragged]]:
    """Some consecutive rows at a time, each with just their lists."""
    for rows in ranges(len(lists)):
        offsets = lists.offsets[rows[0] : rows[-1] + 2] if len(rows) else lists.offsets
        yield rows, Ragged(offsets - offsets[0], lists.values[offsets[0] : offsets[-1]])
