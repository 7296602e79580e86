"""The paths that are taken by size give what the plain ones give."""

import igraph
import numpy as np
import pytest

from kilolink.engine.arrays.grouping import distinct, join, pair
from kilolink.engine.ranking import rank


@pytest.mark.parametrize(("least", "most"), [(0, 40), (0, 2**31 - 1), (-40, 40)])
def test_many_keys_are_numbered_as_numpy_does(least, most):
    keys = pair(*np.random.default_rng(0).integers(least, most, (2, 5000)))
    for found, expected in zip(distinct(keys), np.unique(keys, return_inverse=True), strict=True):
        assert np.array_equal(found, expected)


@pytest.mark.parametrize("dtype", [np.int32, np.int64])
def test_a_long_side_is_joined_to_all_its_equals(dtype):
    left, right = (np.random.default_rng(size).integers(-900, 900, size) for size in (5000, 300))
    assert np.array_equal(join(left.astype(dtype), right), np.nonzero(left[:, None] == right))


@pytest.mark.parametrize("directed", [True, False])
def test_a_small_graph_is_ranked_as_igraph_does(directed):
    random = np.random.default_rng(0)
    (sources, targets), weights, prior = random.integers(0, 30, (2, 50)), random.random(50), random.random(33)
    graph = igraph.Graph(33, zip(sources.tolist(), targets.tolist(), strict=True), directed=directed)
    expected = graph.personalized_pagerank(reset=prior.tolist(), weights=weights.tolist())
    assert rank(33, sources, targets, weights, restart=prior, directed=directed) == pytest.approx(expected, abs=1e-9)
