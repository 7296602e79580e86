"""Topic vectors of words and entities, by latent semantic analysis of a KB's pages.

scipy is imported only inside the functions, because linking reads the vectors and never builds them.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from ....common.paged import zeros
from ...arrays.columns import Floats, Ints, Positions
from ...arrays.grouping import sum_by, unique, unit_rows
from ...arrays.hashing import with_unknown
from ...arrays.shards import Shards, counts_of, gathered
from ...arrays.storage import Arrays
from .page_mask import PageMask

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_TOPICS = 48
_TOPIC_WORDS = 60_000  # only the most frequent words get a vector
_ENTITIES_AT_ONCE = 100_000
TOPIC_LENGTH = 127  # of an entity's vector, which is stored in signed bytes
_TOLERANCE = 0.5  # the order of topics of nearly equal strength does not matter, so the solver may stop early
_NOISE = 1e-3  # a direction that is this much weaker than the strongest is a rounding error


def compile_topics(mask: PageMask, pages: Positions, words: Positions, frequency: Ints, rarity: Floats) -> Arrays:
    """Page `pages[i]` has the word `words[i]`. `frequency` and `rarity` have a value for each word of the KB.

    Row 0 of each matrix of vectors is zero, and stands for the words and entities that have no vector.
    """
    repeated = np.flatnonzero(frequency > 1)
    chosen = repeated[np.argsort(-frequency[repeated], kind="stable")[:_TOPIC_WORDS]]
    word_rows = np.zeros(len(frequency), np.int32)
    word_rows[chosen] = np.arange(1, len(chosen) + 1)
    page_rows = zeros(mask.index.folder, len(mask.index), np.int32)
    read = unique(pages[word_rows[words] > 0])
    page_rows[read] = np.arange(1, len(read) + 1)
    matrix = _page_matrix(page_rows[pages], words, word_rows, rarity)
    axes = topic_axes(matrix)
    page_vectors = unit_rows(matrix @ axes)
    return {
        "words.topic_rows": word_rows,
        "words.topics": with_unknown((axes[1:] * rarity[chosen, None]).astype(np.float32)),
        **gathered(mask.index.folder, _entity_topics(mask, read, page_rows, page_vectors)),
    }


def _page_matrix(rows: Positions, words: Positions, word_rows: Positions, rarity: Floats) -> csr_array:
    """The weights of pages by words. The page of row `rows[i]` has the word `words[i]`."""
    from scipy.sparse import csr_array

    rows, words = rows[word_rows[words] > 0], words[word_rows[words] > 0]
    weights = rarity[words] / np.sqrt(sum_by(rows, rarity[words] ** 2, 0)[rows])
    shape = (rows.max(initial=0) + 1, word_rows.max(initial=0) + 1)
    return csr_array((weights.astype(np.float32), (rows, word_rows[words])), shape)


def topic_axes(matrix: csr_array) -> Floats:
    """The leading right singular vectors of a matrix of pages by words, with shape (words, topics).

    The strongest is left out, since it is what all pages share. Where a KB has too few topics, the rest are zero.
    """
    from scipy.linalg import svd
    from scipy.sparse.linalg import svds

    pages, words = matrix.shape  # pyright: ignore[reportGeneralTypeIssues]
    if min(pages, words) > _TOPICS + 1:
        start = np.random.default_rng(0).standard_normal(min(pages, words), np.float32)
        _, strengths, vectors = svds(matrix, _TOPICS + 1, tol=_TOLERANCE, v0=start, return_singular_vectors="vh")  # pyright: ignore[reportArgumentType]
    else:  # The sparse solver cannot find all the vectors of a matrix.
        _, strengths, vectors = svd(matrix.toarray(), full_matrices=False)
    order = np.argsort(-strengths)[1:]
    order = order[strengths[order] > _NOISE * strengths.max()]
    axes = np.zeros((words, _TOPICS), np.float32)
    axes[:, : len(order)] = np.asarray(vectors)[order].T
    return axes


def _entity_topics(mask: PageMask, pages: Positions, page_rows: Positions, page_vectors: Floats) -> Iterator[Arrays]:
    """An entity lies halfway between its own page and the pages that link to it, so it needs only one of the two."""
    from scipy.sparse import csr_array

    folder, size, done = mask.index.folder, len(mask.index), 0
    topic_rows = zeros(folder, size, np.int32)
    degrees = counts_of(folder, mask.edges.sources, size)
    yield {"entities.topics": np.zeros((1, _TOPICS), np.int8)}
    for edges, read in Shards(folder, mask.edges._asdict(), {"targets": pages}, on="targets"):
        sources, targets = (edges[side][page_rows[edges["sources"]] > 0] for side in ("sources", "targets"))
        placed = unique(np.concatenate([targets, read["targets"]]))
        topic_rows[placed] = np.arange(done, done := done + len(placed)) + 1
        # A page with many links says less about each of its targets.
        weights = (1 / np.sqrt(degrees[sources])).astype(np.float32)
        cells = placed.searchsorted(targets), page_rows[sources]
        citing = csr_array((weights, cells), (len(placed), len(page_vectors)))
        for at in range(0, len(placed), _ENTITIES_AT_ONCE):
            batch = slice(at, at + _ENTITIES_AT_ONCE)
            vectors = unit_rows(unit_rows(citing[batch] @ page_vectors) + page_vectors[page_rows[placed[batch]]])
            yield {"entities.topics": np.rint(TOPIC_LENGTH * vectors).astype(np.int8)}
    yield {"entities.topic_rows": topic_rows}
