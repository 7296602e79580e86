"""All that the ranker knows of each candidate. No feature is particular to a KB, or to its size.

Stored models find their features by name, so a feature cannot be renamed.
"""

import numpy as np

from ...arrays.columns import Features, Floats, Positions
from ...arrays.grouping import best_rival, distinct, pair, sum_by
from ...ranking import Ranker
from ..grid import CellCandidates, Grid
from ..name_search import Matches
from .columns import column_features
from .graph import graph_features
from .names import name_features
from .row_evidence import RowEvidence
from .rows import row_features

_COMPARED = ("fame", "row_specific", "type_cover", "role_cover", "neighbour_cover", "extra_best")
_LEAST_WEIGHT = 0.001  # of a rival that is not believed at all
_NO_RIVAL = 0.02  # the weight of an imagined rival whose features are 0, to which a lone candidate is compared


def describe(rows: RowEvidence, matches: Matches, ranker: Ranker) -> Features:
    """The features of the target cells' candidates. `rows` has all candidates, and what is believed of them."""
    grid, candidates, beliefs, of_targets = rows.grid, rows.candidates, rows.beliefs, rows.of_targets
    of_all = row_features(rows) | graph_features(grid, candidates, rows.row_matches, beliefs, ranker)
    of_all["elsewhere_in_row"] = _elsewhere_in_row(grid, candidates, beliefs)
    features = {name: values[of_targets] for name, values in of_all.items()}

    candidates, beliefs = candidates.take(of_targets), beliefs[of_targets]
    matches = matches.take(candidates.match)
    features |= column_features(grid, candidates, matches.score, beliefs) | name_features(grid, matches)
    return features | _leads(grid, candidates.cell, beliefs, features)


def _elsewhere_in_row(grid: Grid, candidates: CellCandidates, beliefs: Floats) -> Floats:
    """How far other cells of the row are believed to mean the same entity."""
    _, same = distinct(pair(grid.row[candidates.cell], candidates.entity))
    return sum_by(same, beliefs, 0)[same] - beliefs


def _leads(grid: Grid, cells: Positions, beliefs: Floats, features: Features) -> Features:
    """How far a candidate is ahead of the others of its cell, since trees see only one candidate at a time."""
    leads = {"score_lead": features["score"] - best_rival(cells, features["score"], len(grid))}
    # Rivals count by the belief in them, because one whose name is hopeless may well fit the column.
    weights = beliefs + _LEAST_WEIGHT
    rivals = sum_by(cells, weights, 0)[cells] - weights + _NO_RIVAL
    for name in _COMPARED:
        values = np.where(np.isnan(features[name]), 0, features[name])
        leads[f"{name}_lead"] = values - (sum_by(cells, weights * values, 0)[cells] - weights * values) / rivals
    return leads
