"""Gradient-boosted trees in LightGBM's text format, evaluated with numpy alone, since LightGBM is slow to import.

The method is QuickScorer's. A tree's leaves are the bits of a mask, from left to right. A split that sends a row to
the right clears the leaves on its left, and the row ends in the first leaf that remains. So each feature needs one
look-up, in a table of what its value leaves of every tree.
"""

from collections.abc import Mapping
from itertools import groupby

import numpy as np

from ..arrays.columns import Floats, Positions

_CATEGORICAL, _MISSING_LEFT, _MISSING_ZERO, _MISSING_NAN = 1, 2, 4, 8  # the bits of LightGBM's decision_type
_CHUNK_BYTES = 1 << 18  # the masks of a chunk of rows stay in the processor's cache


def _fields(block: str) -> dict[str, list[str]]:
    return {key: value.split() for key, _, value in (line.partition("=") for line in block.splitlines())}


def _flatten(tree: dict[str, list[str]]) -> tuple[list[float], list[int]]:
    """The values of the leaves from left to right, and for each split the mask of the leaves on its left."""
    lefts, rights = (list(map(int, tree[side])) for side in ("left_child", "right_child"))
    values: list[float] = []
    masks = [0] * len(lefts)

    def visit(node: int) -> int:
        if node < 0:
            values.append(float(tree["leaf_value"][~node]))
            return 1 << (len(values) - 1)
        masks[node] = visit(lefts[node])
        return masks[node] | visit(rights[node])

    visit(0 if lefts else -1)
    return values, masks


def _padded(bounds: list[Floats]) -> Floats:
    """Each feature's bounds in single precision, with shape (bounds, features, 1). NaN fills the shorter lists."""
    exact = np.full((max(map(len, bounds)), len(bounds), 1), np.nan)
    for feature, own in enumerate(bounds):
        exact[: len(own), feature, 0] = own
    with np.errstate(over="ignore"):
        single = exact.astype(np.float32)
    return np.where(single > exact, np.nextafter(single, -np.inf), single)  # Rounded down, they split values alike.


class Trees:
    """A model with one output, numerical splits and at most 64 leaves a tree. Fastest with 16 or 32. Thread-safe."""

    def __init__(self, text: str) -> None:
        head, *trees = map(_fields, text.partition("end of trees")[0].split("\nTree="))
        self.features = head["feature_names"]
        values, masks = zip(*map(_flatten, trees), strict=True)
        width = max(map(len, values))
        features, thresholds, decisions = (
            np.array([value for tree in trees for value in tree[key]], dtype)
            for key, dtype in (("split_feature", int), ("threshold", float), ("decision_type", int))
        )
        if width > 64 or head["num_class"] != ["1"] or (decisions & (_CATEGORICAL | _MISSING_ZERO)).any():
            raise ValueError("only models with one output, numerical splits and up to 64 leaves a tree are supported")
        self._full = np.min_scalar_type(2**width - 1).type(2**width - 1)
        self._values = np.array([0.0] + [value for leaves in values for value in leaves])
        self._firsts = np.cumsum([0, *map(len, values[:-1])])

        kept = ~np.array([mask for tree in masks for mask in tree], self._full.dtype)
        owners = np.repeat(np.arange(len(trees)), list(map(len, masks)))
        # Where training saw no missing value, LightGBM reads one as zero.
        missing_right = np.where(decisions & _MISSING_NAN, decisions & _MISSING_LEFT == 0, thresholds < 0)
        used = sorted(set(features.tolist()), key=lambda feature: len(set(thresholds[features == feature].tolist())))
        self._used = [self.features[feature] for feature in used]
        all_bounds, tables = [], []
        for feature in used:
            splits = np.flatnonzero(features == feature)
            bounds = np.array(sorted({*thresholds[splits].tolist(), np.inf}))  # only NaN is not below the last
            table = np.full((len(bounds) + 1, len(trees)), self._full)
            np.bitwise_and.at(table, (bounds.searchsorted(thresholds[splits]) + 1, owners[splits]), kept[splits])
            table = np.bitwise_and.accumulate(table)
            table[-1] = self._full
            splits = splits[missing_right[splits]]
            np.bitwise_and.at(table[-1], owners[splits], kept[splits])
            all_bounds.append(bounds)
            tables.append(table)
        self._table = np.concatenate(tables) if tables else np.empty((0, len(trees)), self._full.dtype)
        self._missing_rows = np.cumsum(list(map(len, tables)), dtype=np.intp)[:, None] - 1  # the last of each feature
        # Features with about as many bounds as each other are compared together, so that little padding is needed.
        self._bounds = [_padded(list(alike)) for _, alike in groupby(all_bounds, lambda own: len(own).bit_length())]

    def scores(self, features: Mapping[str, Floats]) -> Floats:
        """The raw score of each row, from a column for each feature. NaN is a missing value."""
        scores = np.empty(len(features[self.features[0]]))
        step = max(1, _CHUNK_BYTES // (len(self._firsts) * self._full.itemsize))
        for start in range(0, len(scores), step):
            chunk = slice(start, start + step)
            leaves = np.full((len(scores[chunk]), len(self._firsts)), self._full)
            for rows in self._table_rows(np.array([features[name][chunk] for name in self._used], np.float32)):
                leaves &= self._table.take(rows, axis=0)
            places = np.bitwise_count(leaves ^ (leaves - 1))  # of the lowest bit, counting from 1
            scores[chunk] = self._values.take(self._firsts + places).sum(axis=1)
        return scores

    def _table_rows(self, values: Floats) -> Positions:
        """Both have shape (features, rows). To compare a value with all its bounds is quicker than a search."""
        rows, start = np.empty(values.shape, np.intp), 0
        for bounds in self._bounds:
            alike = slice(start, start := start + bounds.shape[1])
            above = (values[alike] <= bounds).view(np.uint8).sum(axis=0, dtype=np.min_scalar_type(len(bounds)))
            np.subtract(self._missing_rows[alike], above, out=rows[alike])
        return rows

    def probabilities(self, features: Mapping[str, Floats]) -> Floats:
        """What LightGBM predicts for a model with the binary objective."""
        return 1 / (1 + np.exp(-self.scores(features)))
