"""The first source of candidates: the best few of all the entities that a cell's text names.

Rows and columns count before the cut, so that the right one of 500 namesakes survives it. The score is a fixed linear
one, because the ranker's features would cost too much for so many candidates.
"""

from typing import NamedTuple

import numpy as np

from ...arrays.columns import Floats, Positions
from ...arrays.grouping import max_by, sum_by, top
from ..grid import CellCandidates, Grid
from ..row_matches import find_row_matches, strongest_by_cell
from .column_profile import UnitCandidates, type_profile, word_profile

_OF_TARGET, _OF_CONTEXT = 6, 3  # A cell keeps at most so many candidates.

# These are all in log odds.
_NAME_WEIGHT, _POPULARITY_WEIGHT, _ANCHOR_WEIGHT = 10, 0.3, 0.5
_ROW_WEIGHT, _TYPE_WEIGHT, _TITLE_WORD_WEIGHT = 3, 3, 3
_NO_ENTITY = 7.0  # the score of the answer that the cell has no entity
_MARGIN = 5.5  # A candidate that is further behind its cell's best is dropped.
_DECISIVE = 100  # No evidence adds up to so much.


class BelievedCandidates(NamedTuple):
    candidates: CellCandidates
    beliefs: Floats  # the probability of each, which sum to at most 1 in a cell


def shortlist(grid: Grid) -> BelievedCandidates:
    """A few candidates for each cell. Cells that are not targets get some too, as evidence for their rows."""
    matches = grid.matches
    found = grid.candidates(np.flatnonzero(grid.target | ~grid.is_value[grid.text]))
    cells, scores, is_target = found.cell, matches.score[found.match], grid.target[found.cell]
    of_targets = np.flatnonzero(is_target)

    odds = (
        _NAME_WEIGHT * scores
        + _POPULARITY_WEIGHT * grid.table_index.profiles.popularity_rank[found.entity]
        + _ANCHOR_WEIGHT * np.log1p(matches.count[found.match])
    )
    odds += _row_odds(grid, found, scores, of_targets)
    odds[of_targets] += _column_odds(grid, found.take(of_targets), _beliefs(grid, cells, odds)[of_targets])

    # Whatever the context says, the ranker sees the best name. The odds only decide between equal names.
    best_name = np.zeros(len(found), bool)
    best_name[top(cells, scores + odds / 1000, 1)] = True
    kept = top(cells, odds + _DECISIVE * best_name, np.where(is_target, _OF_TARGET, _OF_CONTEXT))
    kept = kept[best_name[kept] | (odds[kept] > max_by(cells, odds, len(grid))[cells[kept]] - _MARGIN)]
    return BelievedCandidates(found.take(kept), _beliefs(grid, cells[kept], odds[kept]))


def _row_odds(grid: Grid, candidates: CellCandidates, scores: Floats, of_targets: Positions) -> Floats:
    """The powers discount weak matches and badly named partners, and the root makes each further cell add less."""
    row_matches = find_row_matches(grid, candidates.cell, candidates.entity, of_targets)
    agreement = row_matches.strength**2 * np.where(row_matches.partner >= 0, scores[row_matches.partner] ** 3, 1)
    return _ROW_WEIGHT * np.sqrt(strongest_by_cell(row_matches, [agreement], len(candidates))[0])


def _column_odds(grid: Grid, candidates: CellCandidates, beliefs: Floats) -> Floats:
    units = UnitCandidates(grid, candidates, beliefs)
    if units.share_nothing:
        return np.zeros(len(candidates))
    types = type_profile(units)
    type_fit = types.coverage(grid.table_index.profiles.type_rarity[types.attributes]).share
    word_fit = word_profile(units, units.column).best()
    return (_TYPE_WEIGHT * type_fit + _TITLE_WORD_WEIGHT * word_fit)[units.of_candidate]


def _beliefs(grid: Grid, cells: Positions, odds: Floats) -> Floats:
    """The softmax over each cell's candidates and the answer that it has none."""
    weights = np.exp(np.minimum(odds - _NO_ENTITY, _DECISIVE))
    return weights / (sum_by(cells, weights, len(grid))[cells] + 1)
