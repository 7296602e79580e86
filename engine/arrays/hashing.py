"""Tables that find 64-bit keys, as arrays that can be mapped from a file."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from .columns import AnyArray, Ints, Keys, Positions
from .grouping import SCATTER, distinct, unique
from .ragged import offsets_by, spread
from .storage import Arrays

_BUCKETS_AT_ONCE = 1 << 20


class KeyTable:
    """Finds 64-bit keys in constant time. Row 0 stands for every key that is not there.

    >>> table = KeyTable(KeyTable.pack("words", np.array([5, 2**63], np.uint64)), "words")
    >>> table.find(np.array([2**63, 7, 5], np.uint64))
    array([2, 0, 1])
    """

    def __init__(self, arrays: Arrays, name: str) -> None:
        self.keys = arrays[f"{name}.keys"]
        self._buckets = arrays[f"{name}.buckets"]
        self._shift = np.uint64(65 - len(self._buckets).bit_length())

    @staticmethod
    def pack(name: str, keys: Keys) -> dict[str, AnyArray]:
        """`keys` ascend, are distinct and are evenly spread, as hashes are. `keys[i]` gets row i + 1."""
        parts = list(KeyTable.parts(name, keys))
        return {array: np.concatenate([part[array] for part in parts if array in part]) for array in parts[0]}

    @staticmethod
    def parts(name: str, keys: Keys) -> Iterator[Arrays]:
        """What `pack` gives, a part at a time."""
        bits = max(len(keys).bit_length(), 1)
        shift, step = np.uint64(64 - bits), min(1 << bits, _BUCKETS_AT_ONCE)
        firsts = np.arange(0, 1 << bits, step, dtype=np.uint64)
        bounds = [*keys.searchsorted(firsts << shift).tolist(), len(keys)]
        yield {f"{name}.keys": np.zeros(1, np.uint64), f"{name}.buckets": np.zeros(0, np.int32)}
        for first, (start, end) in zip(firsts, pairwise(bounds), strict=True):
            buckets = offsets_by(((keys[start:end] >> shift) - first).astype(np.intp), step)[:-1] + start + 1
            yield {f"{name}.keys": keys[start:end], f"{name}.buckets": buckets.astype(np.int32)}
        yield {f"{name}.keys": np.array([2**64 - 1], np.uint64)}

    def __len__(self) -> int:
        return len(self.keys) - 1

    def find(self, keys: Keys) -> Positions:
        """A key's high bits lead to the first row that it could have, and from there the search steps forward."""
        rows = self._buckets.take((keys >> self._shift).view(np.intp)).astype(np.intp)
        met = self.keys.take(rows)
        behind = np.flatnonzero(met < keys)
        while len(behind):
            rows[behind] += 1
            met[behind] = later = self.keys.take(rows[behind])
            behind = behind[later < keys[behind]]
        return rows * (met == keys)


def paired(keys: Keys, numbers: Ints | int) -> Keys:
    """A key for each pair of a key and a number."""
    return keys + (np.atleast_1d(numbers).astype(np.uint64) + np.uint64(1)) * SCATTER


def with_unknown(values: AnyArray) -> AnyArray:
    """Values for the rows of a KeyTable: zeros for row 0, then these."""
    return np.concatenate([np.zeros((1, *values.shape[1:]), values.dtype), values])


class Hits(NamedTuple):
    """One row for each number that was found, in the order of the hashes that were asked for."""

    asked: Positions
    number: Positions


class Postings:
    """Numbers filed under hashes. Each is packed with the high bits of its hash, so a rare false hit is possible.

    >>> postings = Postings(Postings.pack(np.array([70, 80, 70]), np.array([0, 1, 2]), 3), 3)
    >>> postings.find(np.array([90, 70]), limit=5)
    Hits(asked=array([1, 1]), number=array([0, 2]))
    """

    def __init__(self, packed: Keys, count: int) -> None:
        self.packed = packed
        self._mask = np.uint64(2 ** count.bit_length() - 1)

    @staticmethod
    def pack(hashes: Keys, numbers: Positions, count: int) -> Keys:
        """The array to construct from, for numbers below `count`."""
        return unique(_mix(hashes) & ~np.uint64(2 ** count.bit_length() - 1) | numbers.astype(np.uint64))

    def find(self, hashes: Keys, limit: int | Ints) -> Hits:
        """The `limit` lowest numbers under each hash."""
        if not len(self.packed):
            return Hits(np.empty(0, np.intp), np.empty(0, np.intp))
        keys, places = distinct(_mix(hashes) & ~self._mask)  # searching in order is kinder to the cache
        starts = self.packed.searchsorted(keys)
        ends = starts.copy()
        present = self.packed.take(starts, mode="clip") & ~self._mask == keys
        ends[present] = self.packed.searchsorted(keys[present] | self._mask, "right")
        owners, at = spread(starts[places], np.minimum(ends[places], starts[places] + limit))
        return Hits(owners, (self.packed[at] & self._mask).astype(np.intp))


def _mix(hashes: Keys) -> Keys:
    mixed = hashes.astype(np.uint64) * SCATTER
    return (mixed ^ mixed >> np.uint64(32)) * np.uint64(0xD6E8FEB86659FD93)
