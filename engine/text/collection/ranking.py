"""Scoring the shortlist with Stage 1's model."""

from collections.abc import Sequence

import numpy as np

from ...arrays.grouping import max_by, sum_by, top
from ..documents import CollectionScore
from ..index.text_indexes import TextIndexes
from .features import NIL, Shortlist
from .rarity import given_names_alone
from .shortlist import SHORTLIST


def rank_collections(texts: Sequence[str], indexes: TextIndexes) -> list[tuple[CollectionScore, ...]]:
    """Each text's candidate collections and NIL, best first, with the softmax of their scores."""
    collections_index = indexes.collections_index
    if collections_index is None or not texts:
        return [()] * len(texts)
    owners, collections, features = Shortlist(texts, indexes).features()
    scores = indexes.models["collection"].scores(features)
    scores[given_names_alone(features)] = -np.inf
    odds = np.exp(scores - max_by(owners, scores, len(texts), -np.inf)[owners])
    shares = odds / sum_by(owners, odds, len(texts))[owners]
    rankings: list[list[CollectionScore]] = [[] for _ in texts]
    for row in top(owners, shares, SHORTLIST + 1).tolist():
        name = None if collections[row] == NIL else collections_index.collections[collections[row]]
        rankings[owners[row]].append(CollectionScore(name, float(shares[row])))
    return list(map(tuple, rankings))
