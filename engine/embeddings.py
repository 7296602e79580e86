"""Entity embeddings as in DoSeR: gensim's word2vec on random walks over a KB's undirected graph."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from ..common.errors import InputError
from ..common.paged import writable, zeros
from ..common.parallel import cores
from ..common.progress import Progress
from .arrays.columns import Floats, Positions
from .arrays.grouping import unit_rows, values_of
from .arrays.ragged import Ragged, find
from .arrays.shards import Shards, computed, counts_of, gathered, paged_offsets, ranges
from .arrays.storage import Arrays
from .index.derived import EMBEDDINGS
from .index.index import Index

_DIMENSIONS = 48
_WALK_LENGTH = 10
_JUMP = 0.1  # This is the chance that a step goes to any node, and not to a neighbour.
_STEPS, _MIN_WALKS, _MAX_WALKS = 30_000_000, 2, 100  # The steps in all decide how many walks start at each node.
_SMALL = 2_000_000  # Up to this many steps, one thread is quick enough, and its result is repeatable.
_WALKS_AT_ONCE = 200_000
_MOST_NODES = 1_500_000  # gensim holds all that it trains in memory, so a larger graph has only its best connected.


def prepare_embeddings(index: Index, progress: Progress) -> None:
    if not index.has_part(EMBEDDINGS):
        with progress.task(f"Training the embeddings of {index.kb.name}"):
            embeddings(index)


def embeddings(index: Index) -> Floats:
    """A unit vector for each entity, or zeros for one without a link, fact or type. Trains them if need be."""
    return index.part(EMBEDDINGS, _train)["vectors"]


def _graph(index: Index) -> Ragged:
    """The neighbours of each entity, and after them of each type."""

    def edges() -> Iterator[Arrays]:
        for lists, first in ((index.facts, 0), (index.links, 0), (index.types, len(index))):
            for ends in (("source", "target"), ("target", "source")):
                for rows in ranges(len(index)):
                    owners, values = values_of(lists, rows)
                    yield {ends[0]: rows[owners].astype(np.int32), ends[1]: (values + first).astype(np.int32)}

    folder, both_ways = index.folder, gathered(index.folder, edges())
    degrees = counts_of(folder, both_ways["source"], len(index) + len(index.type_terms))
    shards = Shards(folder, both_ways, on="source")
    ordered = ({"target": shard["target"][shard["source"].argsort(kind="stable")]} for (shard,) in shards)
    return Ragged(paged_offsets(folder, degrees), gathered(folder, ordered)["target"])


def _best_connected(graph: Ragged) -> Positions:
    """The nodes that are trained, ascending."""
    best = np.zeros(0, np.intp)
    for rows in ranges(len(graph)):
        best = np.concatenate([best, rows[graph.lengths(rows) > 0]])
        if len(best) > _MOST_NODES:
            best = np.sort(best[np.argsort(-graph.lengths(best), kind="stable")[:_MOST_NODES]])
    return best


def _walks(graph: Ragged, starts: Positions, nodes: Positions, random: np.random.Generator) -> Positions:
    """One walk from each start, with shape (starts, _WALK_LENGTH)."""
    steps = [starts]
    for _ in range(_WALK_LENGTH - 1):
        here = steps[-1]
        step = graph.values[graph.offsets[here] + random.integers(graph.lengths(here))]
        steps.append(np.where(random.random(len(here)) < _JUMP, random.choice(nodes, len(here)), step))
    return np.stack(steps, axis=1)


def _train(index: Index) -> Arrays:
    graph = _graph(index)
    nodes = _best_connected(graph)
    learnt = _word2vec(graph, nodes, index.folder)
    return {"vectors": computed(index.folder, len(index), lambda rows: _vectors(graph, rows, nodes, learnt))}


def _vectors(graph: Ragged, entities: Positions, nodes: Positions, learnt: Floats) -> Floats:
    """`learnt` has a vector for each of `nodes`. Any other entity gets the direction of its trained neighbours."""
    rows, vectors = find(nodes, entities), np.zeros((len(entities), _DIMENSIONS), np.float32)
    others = np.flatnonzero(rows < 0)
    asked, neighbours = values_of(graph, entities[others])
    known = find(nodes, neighbours.astype(np.intp))
    np.add.at(vectors, others[asked[known >= 0]], learnt[known[known >= 0]])
    vectors = unit_rows(vectors)
    vectors[rows >= 0] = learnt[rows[rows >= 0]]
    return vectors.astype(np.float16)


def _word2vec(graph: Ragged, nodes: Positions, folder: Path) -> Floats:
    """A unit vector for each of the nodes. gensim skips the steps of a walk that are on other nodes."""
    try:
        from gensim.models import Word2Vec  # pyright: ignore[reportMissingImports]
    except ImportError as error:
        raise InputError("this method needs gensim, which has no build for this Python: use Python 3.13") from error

    if not len(nodes):
        return np.zeros((0, _DIMENSIONS), np.float32)
    random = np.random.default_rng(0)
    rounds = int(np.clip(round(_STEPS / _WALK_LENGTH / len(nodes)), _MIN_WALKS, _MAX_WALKS))
    steps = rounds * len(nodes) * _WALK_LENGTH
    visits = zeros(folder, len(graph), np.int64)
    with tempfile.TemporaryDirectory(dir=writable(folder)) as scratch:
        corpus = Path(scratch, "walks.txt")
        with corpus.open("w") as file:
            for _ in range(rounds):
                for starts in np.array_split(random.permutation(nodes), len(nodes) // _WALKS_AT_ONCE + 1):
                    walks = _walks(graph, starts, nodes, random)
                    np.add.at(visits, walks.ravel(), 1)
                    np.savetxt(file, walks, "%d")
        workers = 1 if steps <= _SMALL else cores()
        model = Word2Vec(vector_size=_DIMENSIONS, sg=1, window=3, negative=4, min_count=1, alpha=0.06, workers=workers)
        model.build_vocab_from_freq(dict(zip(map(str, nodes.tolist()), visits[nodes].tolist(), strict=True)))
        model.train(corpus_file=str(corpus), total_words=steps, epochs=1)
    learnt = unit_rows(model.wv.vectors - model.wv.vectors.mean(axis=0))  # Uncentred, all cosines would be high.
    return learnt[np.array(model.wv.index_to_key, np.intp).argsort()]
