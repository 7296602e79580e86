"""Ranking the nodes of a weighted graph with igraph. In a k-partite graph, each part holds one name's candidates."""

import warnings
from functools import cache
from typing import TYPE_CHECKING, Literal

import numpy as np

from .arrays.columns import Floats, Positions

if TYPE_CHECKING:
    from threadpoolctl import ThreadpoolController

Ranker = Literal["pagerank", "eigenvector", "katz"]

_KATZ_ATTENUATION = 0.5  # as a share of the greatest attenuation at which the series is sure to converge
_KATZ_TERMS = 40


def rank(
    count: int,
    sources: Positions,
    targets: Positions,
    weights: Floats,
    *,
    ranker: Ranker = "pagerank",
    restart: Floats | None = None,
    damping: float = 0.85,
    directed: bool = True,
) -> Floats:
    """A score for each of `count` nodes, the scores summing to 1.

    `sources`, `targets` and `weights` have shape (edges,), and weights must not be negative.
    `restart` holds the nodes' priors, for PageRank and Katz. Many graphs can be ranked in one call of PageRank, as the
    components of one: scores within a component keep their proportions.
    """
    prior = np.ones(count) if restart is None or not restart.any() else restart.astype(float)
    present = weights > 0
    sources, targets, weights = sources[present], targets[present], weights[present]
    if not len(weights):
        return prior / max(prior.sum(), 1e-300)
    if ranker == "katz":
        if not directed:
            sources, targets, weights = np.r_[sources, targets], np.r_[targets, sources], np.r_[weights, weights]
        scores = _katz(sources, targets, weights, prior)
        return scores / scores.sum()

    import igraph

    graph = igraph.Graph(count, zip(sources.tolist(), targets.tolist(), strict=True), directed=directed)
    if ranker == "pagerank":
        with _openmp().limit(limits=1):  # Its threads would spin for each component, beside the worker processes.
            ranks = graph.personalized_pagerank(damping=damping, reset=prior.tolist(), weights=weights.tolist())
        return np.array(ranks)
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # It warns of nodes without edges.
        scores = np.array(graph.eigenvector_centrality(weights=weights.tolist()))
    return scores / scores.sum()


@cache
def _openmp() -> "ThreadpoolController":
    """It finds the libraries that are loaded at the first call."""
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="openmp")


def _katz(sources: Positions, targets: Positions, weights: Floats, prior: Floats) -> Floats:
    """igraph has no Katz centrality, so its series is summed here.

    The greatest total weight out of a node bounds the spectral radius, so dividing by it makes the series converge.
    """
    weights = weights * (_KATZ_ATTENUATION / np.bincount(sources, weights).max())
    scores = prior
    for _ in range(_KATZ_TERMS):
        scores = prior + np.bincount(targets, weights * scores[sources], len(prior))
    return scores
