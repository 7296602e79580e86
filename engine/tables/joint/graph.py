"""The graph feature. A table's k-partite graph has a part for each cell, and edges between related candidates.

Candidates of one row are joined directly. Down a column, each is joined to at most one cell for each of its facts, so
the graph grows linearly with the table.
"""

from itertools import pairwise

import numpy as np

from ...arrays.columns import Features, Floats, Keys
from ...arrays.grouping import pair, ratio, sum_by, unique, unpair, values_of
from ...arrays.ragged import find
from ...ranking import Ranker, rank
from ..grid import CellCandidates, Grid
from ..row_matches import RowMatches

_COLUMN_EDGES = 32  # So many of a candidate's facts, and of its links, are tried.
_LIKELY = 0.2  # An edge down a column must end at a candidate with more belief than this.
_LEAST_PRIOR = 0.01  # This lets rank flow to a candidate that is not believed yet.
_RESTART = 0.15  # PageRank leaves this share of its prior to a node without edges.


def graph_features(
    grid: Grid, candidates: CellCandidates, row_matches: RowMatches, beliefs: Floats, ranker: Ranker
) -> Features:
    """Each candidate's share of its cell's rank, with restarts at the beliefs. It is NaN if the cell has no edge."""
    cells = candidates.cell
    if len(grid) == len(grid.chunks) == grid.row_count:  # Each cell is alone in its table.
        return {"rank": np.full(len(cells), np.nan)}
    once = row_matches.partner > row_matches.candidate  # A fact has a row match at each of its ends.
    in_rows = pair(row_matches.candidate[once], row_matches.partner[once])
    sources, targets = unpair(unique(np.concatenate([in_rows, *_column_edges(grid, candidates, beliefs)])))

    priors = beliefs + _LEAST_PRIOR
    ranks = _RESTART * priors
    # Each chunk is ranked alone, so that its result does not depend on the rest of the batch.
    bounds = grid.chunk[cells[sources]].searchsorted(np.arange(len(grid.chunks) + 1)).tolist()
    for start, end in pairwise(bounds):
        if start < end:
            first, second = sources[start:end], targets[start:end]
            nodes = unique(np.concatenate([first, second]))
            weights = np.sqrt(priors[first] * priors[second])
            first, second = nodes.searchsorted(first), nodes.searchsorted(second)
            scores = rank(len(nodes), first, second, weights, ranker=ranker, restart=priors[nodes], directed=False)
            ranks[nodes] = scores * priors[nodes].sum()
    connected = np.zeros(len(grid), bool)
    connected[cells[sources]] = connected[cells[targets]] = True
    return {"rank": np.where(connected[cells], ratio(ranks, sum_by(cells, ranks, len(grid))[cells]), np.nan)}


def _column_edges(grid: Grid, candidates: CellCandidates, beliefs: Floats) -> list[Keys]:
    """Pairs of a candidate and a likely candidate of another text of its column: those of facts, and those of links."""
    index, cells, columns = grid.table_index.index, candidates.cell, grid.column[candidates.cell]
    likely = np.flatnonzero(beliefs > _LIKELY)
    likely = likely[pair(columns[likely], candidates.entity[likely]).argsort(kind="stable")]
    keys = pair(columns[likely], candidates.entity[likely])
    edges = []
    for lists in (index.facts, index.links):
        owners, neighbours = values_of(lists, candidates.entity, _COLUMN_EDGES)
        at = find(keys, pair(columns[owners], neighbours))
        owners, partners = owners[at >= 0], likely[at[at >= 0]]
        edges.append(pair(owners, partners)[grid.unit[cells[owners]] != grid.unit[cells[partners]]])
    return edges
