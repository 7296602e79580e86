"""Lists of different lengths, as one array of values and the offsets at which each list begins."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .columns import AnyArray, Ints, Keys, Positions
from .storage import Arrays


class Spread(NamedTuple):
    """One row for each position in some ranges, range by range."""

    range_index: Positions
    position: Positions


def offsets_of(lengths: Ints) -> Positions:
    """Where lists of these lengths begin, and where the last one ends. The result has shape (lists + 1,).

    >>> offsets_of(np.array([2, 0, 1]))
    array([0, 2, 2, 3])
    """
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def offsets_by(rows: Positions, count: int) -> Positions:
    """The offsets of `count` lists, given the list that each value belongs to. The values must be sorted by it.

    >>> offsets_by(np.array([0, 0, 2]), 3)
    array([0, 2, 2, 3])
    """
    return offsets_of(np.bincount(rows, minlength=count))


def spread(starts: Positions, ends: Positions) -> Spread:
    """Expand ranges into one row for each position in them.

    `starts` and `ends` have shape (ranges,). Both results have shape (sum(ends - starts),).

    >>> spread(np.array([5, 9]), np.array([7, 10]))
    Spread(range_index=array([0, 0, 1]), position=array([5, 6, 9]))
    """
    lengths = ends - starts
    range_index = np.arange(len(starts)).repeat(lengths)
    return Spread(range_index, np.arange(len(range_index)) + (ends - lengths.cumsum()).take(range_index))


def find(sorted_keys: Keys, keys: Keys) -> Positions:
    """The first position of each of `keys` in `sorted_keys`, or -1. The result has the shape of `keys`.

    >>> find(np.array([10, 20, 30]), np.array([30, 15]))
    array([ 2, -1])
    """
    if not len(sorted_keys):
        return np.full(len(keys), -1)
    at = np.minimum(sorted_keys.searchsorted(keys), len(sorted_keys) - 1)
    return np.where(sorted_keys[at] == keys, at, -1)


@dataclass(frozen=True)
class Ragged:
    """A list of values for each row. `offsets` has shape (rows + 1,).

    >>> lists = Ragged(np.array([0, 2, 2, 3]), np.array([7, 8, 9]))
    >>> lists[0], lists.lengths(np.array([1, 2])), lists.owners()
    (array([7, 8]), array([0, 1]), array([0, 0, 2]))
    """

    offsets: Positions
    values: AnyArray

    @classmethod
    def of(cls, arrays: Arrays, name: str) -> "Ragged":
        return cls(arrays[f"{name}.offsets"], arrays[name])

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, row: int) -> AnyArray:
        return self.values[self.offsets[row] : self.offsets[row + 1]]

    def lengths(self, rows: Positions) -> Ints:
        return self.offsets[rows + 1] - self.offsets[rows]

    def owners(self) -> Positions:
        """The row that each of `values` belongs to."""
        return np.repeat(np.arange(len(self)), np.diff(self.offsets))

    def owners_at(self, positions: Positions) -> Positions:
        """The rows that these of `values` belong to."""
        return self.offsets.searchsorted(positions, "right") - 1

    def spread(self, rows: Positions, limit: int | Ints | None = None) -> Spread:
        """For the first `limit` values of these rows: the index into `rows`, and the position in `values`."""
        starts, ends = self.offsets[rows], self.offsets[rows + 1]
        return spread(starts, ends if limit is None else np.minimum(ends, starts + limit))
