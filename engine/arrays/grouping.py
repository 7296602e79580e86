"""The relational operations that linking is written in, on parallel numpy arrays.

Unless a docstring says otherwise, all array arguments of a function have the same shape, (rows,). `groups` holds a
number below `count` for each row, and a result "for each group" has shape (count,).
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from .columns import AnyArray, Bools, Flags, Floats, Ints, Keys, Positions
from .ragged import Ragged, spread

_SPARE_BITS = 4  # A filter has 2**4 places for each key, so that few other keys pass it.
SCATTER = np.uint64(0x9E3779B97F4A7C15)  # 2**64 over the golden ratio. The keys in all caches depend on it.


class Halves(NamedTuple):
    high: Ints
    low: Ints


class Counted(NamedTuple):
    """One row for each distinct key, ascending."""

    keys: Keys
    counts: Ints


class Distinct(NamedTuple):
    keys: Keys  # shape (groups,), ascending
    group: Positions  # shape (rows,): the position of each row's key in `keys`


class FirstRows(NamedTuple):
    first_row: Positions  # shape (groups,): the first row that has each distinct key
    group: Positions  # shape (rows,): the position of each row's key in `first_row`


class Joined(NamedTuple):
    """One row for each pair of equal keys."""

    left: Positions
    right: Positions


class ListValues(NamedTuple):
    """One row for each value of the lists that were asked for."""

    asked: Positions
    value: AnyArray


def pair(high: Ints, low: Ints) -> Keys:
    """One key for two numbers below 2**31, which sorts by the first.

    >>> unpair(pair(np.array([3]), np.array([5])))
    Halves(high=array([3]), low=array([5]))
    """
    return high.astype(np.int64, copy=False) << 32 | low


def unpair(keys: Keys) -> Halves:
    return Halves(keys >> 32, keys & 0xFFFFFFFF)


def row_batches(count: int, most: int) -> Iterator[Positions]:
    """The rows below `count`, in batches of about the same size and at most `most`. There is always at least one.

    >>> list(row_batches(5, 3))
    [array([0, 1, 2]), array([3, 4])]
    """
    size, larger = divmod(count, batches := 1 + count // most)
    return (np.arange(*ends) for ends in pairwise(at * size + min(at, larger) for at in range(batches + 1)))


def run_starts(keys: Keys) -> Bools:
    """Whether each key differs from the one before it.

    >>> run_starts(np.array([4, 4, 2]))
    array([ True, False,  True])
    """
    starts = np.empty(len(keys), bool)
    starts[:1] = True
    np.not_equal(keys[1:], keys[:-1], out=starts[1:])
    return starts


def places_in_runs(keys: Keys) -> Ints:
    """For each key, how many equal ones come straight before it.

    >>> places_in_runs(np.array([4, 4, 2]))
    array([0, 1, 0])
    """
    positions = np.arange(len(keys))
    return positions - np.maximum.accumulate(positions * run_starts(keys))


def unique(keys: Keys) -> Keys:
    """The distinct keys, ascending.

    >>> unique(np.array([4, 2, 4]))
    array([2, 4])
    """
    keys = np.sort(keys)
    return keys[run_starts(keys)]


def counted(keys: Keys) -> Counted:
    """The distinct keys, and how often each occurs.

    >>> counted(np.array([4, 2, 4]))
    Counted(keys=array([2, 4]), counts=array([1, 2]))
    """
    keys = np.sort(keys)
    starts = run_starts(keys).nonzero()[0]
    return Counted(keys[starts], np.diff(starts, append=len(keys)))


class _Sorted(NamedTuple):
    order: Positions  # the rows, by their keys
    starts: Bools  # parallel to `order`: whether a new key begins
    group: Positions


def _order(keys: Keys) -> Positions:
    """As `argsort`. Sorting is several times quicker, so each row's number is packed into its key's unused bits."""
    if keys.dtype != np.int64 or (used := int(np.bitwise_or.reduce(keys))) < 0:
        return keys.argsort()
    high_bits, low_bits, row_bits = (number.bit_length() for number in (used >> 32, used & 0xFFFFFFFF, len(keys)))
    if high_bits + low_bits + row_bits >= 64:
        return keys.argsort()
    packed, low = unpair(keys)
    packed <<= low_bits
    packed |= low
    packed <<= row_bits
    packed |= np.arange(len(keys))
    packed.sort()
    packed &= (1 << row_bits) - 1
    return packed


def _sorted(keys: Keys) -> _Sorted:
    order = _order(keys)
    starts = run_starts(keys[order])
    group = np.empty(len(keys), np.intp)
    group[order] = starts.cumsum() - 1
    return _Sorted(order, starts, group)


def distinct(keys: Keys) -> Distinct:
    """Number the distinct keys in ascending order.

    >>> distinct(np.array([4, 2, 4]))
    Distinct(keys=array([2, 4]), group=array([1, 0, 1]))
    """
    if not len(keys):
        return Distinct(keys, np.empty(0, np.intp))
    order, starts, group = _sorted(keys)
    return Distinct(keys[order[starts]], group)


def first_rows(keys: Keys) -> FirstRows:
    """As `distinct`, but with the first row that has each key in place of the key.

    >>> first_rows(np.array([4, 2, 4]))
    FirstRows(first_row=array([1, 0]), group=array([1, 0, 1]))
    """
    order, starts, group = _sorted(keys)
    return FirstRows(np.minimum.reduceat(order, starts.nonzero()[0]), group)


def in_order(keys: Keys) -> FirstRows:
    """As `first_rows`, but the keys are numbered in the order in which they first appear.

    >>> in_order(np.array([4, 2, 4]))
    FirstRows(first_row=array([0, 1]), group=array([0, 1, 0]))
    """
    firsts, group = first_rows(keys)
    is_first = np.zeros(len(keys), bool)
    is_first[firsts] = True
    return FirstRows(is_first.nonzero()[0], (is_first.cumsum() - 1)[firsts][group])


def join(left: Keys, right: Keys) -> Joined:
    """The positions of all pairs of equal keys, in the order of `left`. The two sides can differ in length.

    >>> join(np.array([7, 8, 9]), np.array([9, 7, 7]))
    Joined(left=array([0, 0, 2]), right=array([1, 2, 0]))
    """
    if not len(left) or not len(right):
        return Joined(np.empty(0, np.intp), np.empty(0, np.intp))
    order = right.argsort(kind="stable")
    right = right[order]
    hits = _perhaps_among(left, right)
    keys = left[hits]
    owners, at = spread(right.searchsorted(keys), right.searchsorted(keys, "right"))
    return Joined(hits[owners], order[at])


def _perhaps_among(keys: Keys, others: Keys) -> Positions:
    """The positions of the keys that are among `others`, and of a few that only share a hash with one."""
    bits = len(others).bit_length() + _SPARE_BITS

    def places(keys: Keys) -> Positions:
        hashes = np.multiply(keys, SCATTER, dtype=np.uint64, casting="unsafe")
        hashes >>= np.uint64(64 - bits)
        return hashes.view(np.int64)

    taken = np.zeros(1 << bits, bool)
    taken[places(others)] = True
    return taken.take(places(keys)).nonzero()[0]


def look_up(sorted_keys: Keys, values: AnyArray, keys: Keys) -> AnyArray:
    """The value of each of `keys`, or 0. `values` is parallel to `sorted_keys`.

    >>> look_up(np.array([2, 4]), np.array([20, 40]), np.array([4, 3]))
    array([40,  0])
    """
    if not len(sorted_keys):
        return np.zeros(len(keys), values.dtype)
    at = sorted_keys.searchsorted(keys)
    return values.take(at, mode="clip") * (sorted_keys.take(at, mode="clip") == keys)


def sum_by(groups: Positions, values: AnyArray, count: int) -> Floats:
    """The sum for each group. With a `count` of 0, the result ends at the last group that has a row.

    >>> sum_by(np.array([0, 2, 0]), np.array([1, 5, 2]), 3)
    array([3., 0., 5.])
    """
    return np.bincount(groups, values, count).astype(float, copy=False)


def max_by(groups: Positions, values: AnyArray, count: int, floor: float = 0) -> Floats:
    """The greatest value of each group, and at least `floor`.

    >>> max_by(np.array([0, 2, 0]), np.array([1, 5, 2]), 3)
    array([2., 0., 5.])
    """
    greatest = np.full(count, floor, float) if floor else np.zeros(count)
    np.maximum.at(greatest, groups, values.astype(float, copy=False))
    return greatest


def union_by(groups: Positions, flags: Flags, count: int) -> Flags:
    """The bits that any row of each group has.

    >>> union_by(np.array([0, 1, 0]), np.array([1, 4, 2]), 2)
    array([3, 4])
    """
    joined = np.zeros(count, flags.dtype)
    np.bitwise_or.at(joined, groups, flags)
    return joined


def best_rival(groups: Positions, values: Floats, count: int) -> Floats:
    """For each row, the greatest value of the other rows in its group, and at least 0. NaN counts as 0.

    >>> best_rival(np.array([0, 0, 1]), np.array([0.7, 0.2, 0.9]), 2)
    array([0.2, 0.7, 0. ])
    """
    values = np.fmax(values, 0)
    greatest = max_by(groups, values, count)[groups]
    leads = values == greatest
    alone = leads & (sum_by(groups, leads, count)[groups] == 1)
    return np.where(alone, max_by(groups, values * ~leads, count)[groups], greatest)


def top(groups: Positions, scores: AnyArray, limit: int | Ints) -> Positions:
    """The rows with each group's best scores, by group and then best first. Ties keep their order.

    `limit` is how many to keep of a group. As an array, it gives that number on each of the group's rows.

    >>> top(np.array([1, 0, 1, 1]), np.array([0.2, 0.5, 0.9, 0.4]), 2)
    array([1, 2, 3])
    """
    if not len(groups):
        return np.empty(0, np.intp)
    # One sort of integers is much quicker than a sort by two keys. The bits of a float rise with its value once those
    # of a negative one are inverted, and adding 0 makes -0.0 the same as 0.0.
    bits = (scores.astype(np.float32) + np.float32(0)).view(np.int32)
    rising = bits ^ (bits >> 31 & 0x7FFFFFFF)
    order = ((groups.astype(np.int64, copy=False) << 32) - rising).argsort(kind="stable")
    return order[places_in_runs(groups[order]) < (limit if isinstance(limit, int) else limit[order])]


def ratio(part: AnyArray, whole: AnyArray) -> Floats:
    """Division that gives NaN, the models' missing value, where the whole is 0.

    >>> ratio(np.array([1, 0]), np.array([4, 0]))
    array([0.25,  nan])
    """
    return part / np.where(whole > 0, whole, np.nan)


def unit_rows(vectors: Floats) -> Floats:
    """Each row of a matrix scaled to length 1, unless it is all zeros.

    >>> unit_rows(np.array([[3.0, 4.0], [0.0, 0.0]])).tolist()
    [[0.6, 0.8], [0.0, 0.0]]
    """
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)


def values_of(lists: Ragged, rows: Positions, limit: int | None = None) -> ListValues:
    """The first `limit` values of each of these rows' lists.

    >>> values_of(Ragged(np.array([0, 2, 3]), np.array([7, 8, 9])), np.array([1, 0]))
    ListValues(asked=array([0, 1, 1]), value=array([9, 7, 8]))
    """
    asked, at = lists.spread(rows, limit)
    return ListValues(asked, lists.values[at])


def tally(
    size: int, given: tuple[Positions, Positions], weights: AnyArray, asked: tuple[Positions, Positions]
) -> AnyArray:
    """For each asked (group, item), the sum of the weights that are given for it.

    On both sides the groups ascend, and items are below `size`. `weights` is parallel to `given`. With few, large
    groups this is quicker than a join, since it needs no sort.

    >>> given, asked = (np.array([0, 0, 1]), np.array([2, 2, 1])), (np.array([0, 1]), np.array([2, 2]))
    >>> tally(3, given, np.array([1.0, 2.0, 4.0]), asked)
    array([3., 0.])
    """
    groups = given[0][run_starts(given[0])]
    bounds = [side[0].searchsorted(groups, end).tolist() for side in (given, asked) for end in ("left", "right")]
    scratch, found = np.zeros(size, weights.dtype), np.zeros(len(asked[1]), weights.dtype)
    for start, end, first, last in zip(*bounds, strict=True):
        items = given[1][start:end]
        np.add.at(scratch, items, weights[start:end])
        found[first:last] = scratch.take(asked[1][first:last])
        scratch[items] = 0
    return found
