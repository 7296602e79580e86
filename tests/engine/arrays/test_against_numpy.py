"""Numbering and joining keys give what plain numpy gives."""

import numpy as np
import pytest

from kilolink.engine.arrays.grouping import distinct, join, pair


@pytest.mark.parametrize(("least", "most"), [(0, 40), (0, 2**31 - 1), (-40, 40)])
def test_many_keys_are_numbered_as_numpy_does(least, most):
    keys = pair(*np.random.default_rng(0).integers(least, most, (2, 5000)))
    for found, expected in zip(distinct(keys), np.unique(keys, return_inverse=True), strict=True):
        assert np.array_equal(found, expected)


@pytest.mark.parametrize("dtype", [np.int32, np.int64])
def test_a_long_side_is_joined_to_all_its_equals(dtype):
    left, right = (np.random.default_rng(size).integers(-900, 900, size) for size in (5000, 300))
    assert np.array_equal(join(left.astype(dtype), right), np.nonzero(left[:, None] == right))
