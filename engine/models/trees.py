"""Gradient-boosted trees in LightGBM's text format, evaluated with numpy alone, since LightGBM is slow to import.

A set of rows is held as bits, so one operation on a word sends 64 rows through a split. All trees are descended
together, a level at a time, and the sets that reach their leaves spell out each row's leaves in binary.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..arrays.columns import Bools, Columns, Floats, Positions

type RowSets = NDArray[np.uint64]  # The last axis has a bit for each row.

_CATEGORICAL, _MISSING_LEFT, _MISSING_ZERO, _MISSING_NAN = 1, 2, 4, 8  # the bits of LightGBM's decision_type
_MOST_LEAVES = 256
_WORD = 64
_ROWS_AT_ONCE = 32 * _WORD  # Their sets stay in the processor's cache.


@dataclass
class _Splits(Columns):
    """The splits of all trees, by tree. As nodes they are numbered first, and then leaf 0 of each tree, and so on."""

    feature: Positions
    threshold: Floats  # A row with at most this value goes left.
    missing_left: Bools
    left: Positions
    right: Positions


class _Level(NamedTuple):
    """The splits at one depth."""

    nodes: Positions
    left: Positions
    right: Positions


def _fields(block: str) -> dict[str, list[str]]:
    return {key: value.split() for key, _, value in (line.partition("=") for line in block.splitlines())}


def _splits_of(trees: list[dict[str, list[str]]]) -> tuple[_Splits, Positions]:
    """And the node that is each tree's root."""

    def column(key: str, dtype: type = int) -> NDArray:
        return np.array([value for tree in trees for value in tree[key]], dtype)

    sizes = np.array([len(tree["threshold"]) for tree in trees])
    firsts = sizes.cumsum() - sizes

    def nodes(children: Positions, tree: Positions) -> Positions:
        """LightGBM counts a tree's splits up from 0, and its leaves down from -1."""
        return np.where(children >= 0, firsts[tree] + children, sizes.sum() + ~children * len(trees) + tree)

    decisions, thresholds, each = column("decision_type"), column("threshold", float), np.arange(len(trees))
    if (decisions & (_CATEGORICAL | _MISSING_ZERO)).any():
        raise ValueError("only models with numerical splits are supported")
    # Where training saw no missing value, LightGBM reads one as zero.
    missing_left = np.where(decisions & _MISSING_NAN, decisions & _MISSING_LEFT > 0, thresholds >= 0)
    children = (nodes(column(side), each.repeat(sizes)) for side in ("left_child", "right_child"))
    return _Splits(column("split_feature"), thresholds, missing_left, *children), nodes(np.where(sizes, 0, -1), each)


def _rounded_down(thresholds: Floats) -> Floats:
    """In single precision, such that a value of that precision stays on its side of each."""
    with np.errstate(over="ignore"):
        single = thresholds.astype(np.float32)
    return np.where(single > thresholds, np.nextafter(single, -np.inf), single)


def _sets(holds: Bools) -> RowSets:
    """The last axis is that of rows, and all others become one."""
    return np.packbits(holds, bitorder="little").view(np.uint64).reshape(-1, holds.shape[-1] // _WORD)


class _Tests:
    """Which rows go left at each split. A threshold that several splits share is compared once."""

    def __init__(self, splits: _Splits) -> None:
        stated = list(zip(splits.feature.tolist(), splits.threshold.tolist(), strict=True))
        thresholds: dict[int, list[float]] = {}
        for feature, threshold in dict.fromkeys(stated):
            thresholds.setdefault(feature, []).append(threshold)
        self.features = sorted(thresholds, key=lambda feature: -len(thresholds[feature]))

        # Features with about as many thresholds as each other are compared together, so that little padding is needed.
        self._groups: list[Floats] = []  # each with shape (features, thresholds, 1)
        places, start = {}, 0
        for _, alike in groupby(self.features, lambda feature: (len(thresholds[feature]) ** 2).bit_length()):
            alike = list(alike)
            group = np.zeros((len(alike), len(thresholds[alike[0]]), 1))
            for row, feature in zip(group, alike, strict=True):
                row[: len(thresholds[feature]), 0] = thresholds[feature]
                places |= {(feature, threshold): start + at for at, threshold in enumerate(thresholds[feature])}
                start += len(row)
            self._groups.append(_rounded_down(group))
        self._places = np.array([places[test] for test in stated], np.intp)
        # The sets of rows that lack each feature follow those of the thresholds. Other splits take their own set again.
        lacking = {feature: start + at for at, feature in enumerate(self.features)}
        missing = np.array([lacking[feature] for feature, _ in stated], np.intp)
        self._missing_places = np.where(splits.missing_left, missing, self._places)

    def going_left(self, values: Floats) -> RowSets:
        """`values` has a row for each of `features`."""
        parts, start = [], 0
        for group in self._groups:
            parts.append(_sets(values[start : (start := start + len(group)), None] <= group))
        sets = np.concatenate([*parts, _sets(np.isnan(values))])
        return sets.take(self._places, axis=0) | sets.take(self._missing_places, axis=0)


class Trees:
    """A model with one output, numerical splits and at most 256 leaves a tree. Thread-safe."""

    def __init__(self, text: str) -> None:
        head, *trees = map(_fields, text.partition("end of trees")[0].split("\nTree="))
        self.features = head["feature_names"]
        width = 1 << (max(len(tree["leaf_value"]) for tree in trees) - 1).bit_length()
        if width > _MOST_LEAVES or head["num_class"] != ["1"]:
            raise ValueError(f"only models with one output and up to {_MOST_LEAVES} leaves a tree are supported")
        self._values = np.zeros((len(trees), width))
        for values, tree in zip(self._values, trees, strict=True):
            values[: len(tree["leaf_value"])] = tree["leaf_value"]
        self._first_leaves = np.arange(0, self._values.size, width)[:, None]

        splits, self._roots = _splits_of(trees)
        self._tests, self._levels, nodes = _Tests(splits), [], self._roots
        while len(nodes := nodes[nodes < len(splits)]):
            self._levels.append(level := _Level(nodes, splits.left[nodes], splits.right[nodes]))
            nodes = np.concatenate([level.left, level.right])

    def scores(self, features: Mapping[str, Floats]) -> Floats:
        """The raw score of each row, from a column for each feature. NaN is a missing value."""
        count = len(features[self.features[0]])
        values = np.zeros((len(self._tests.features), count + -count % _WORD), np.float32)
        for row, feature in zip(values, self._tests.features, strict=True):
            row[:count] = features[self.features[feature]]
        scores = np.empty(values.shape[1])
        for start in range(0, count, _ROWS_AT_ONCE):
            rows = slice(start, start + _ROWS_AT_ONCE)
            leaves = self._leaves(self._tests.going_left(values[:, rows]))
            scores[rows] = self._values.take(self._first_leaves + leaves).sum(axis=0)
        return scores[:count]

    def _leaves(self, going_left: RowSets) -> NDArray[np.uint8]:
        """The leaf of each tree that each row ends in, with shape (trees, rows)."""
        (trees, width), (splits, words) = self._values.shape, going_left.shape
        reaching = np.zeros((splits + trees * width, words), np.uint64)
        reaching[self._roots] = ~np.uint64(0)
        for nodes, left, right in self._levels:
            arriving = reaching.take(nodes, axis=0)
            reaching[left] = leaving = arriving & going_left.take(nodes, axis=0)
            reaching[right] = arriving ^ leaving

        # The rows in the upper half of the leaves have the highest bit. Laid over each other, the halves give the next.
        sets, leaves = reaching[splits:].reshape(width, trees, words), np.zeros((trees, words * _WORD), np.uint8)
        while half := len(sets) // 2:
            leaves += leaves
            upper = np.bitwise_or.reduce(sets[half:])
            leaves += np.unpackbits(upper.view(np.uint8), bitorder="little").reshape(leaves.shape)
            sets = sets[:half] | sets[half:]
        return leaves

    def probabilities(self, features: Mapping[str, Floats]) -> Floats:
        """What LightGBM predicts for a model with the binary objective."""
        return 1 / (1 + np.exp(-self.scores(features)))
