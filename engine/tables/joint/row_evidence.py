"""The row matches of a pass, weighed by what is believed, and the relations between columns that they suggest."""

import numpy as np

from ...arrays.columns import Bools, Floats, Positions
from ...arrays.grouping import sum_by, top
from ..grid import CellCandidates, Grid
from ..row_matches import Relations, find_row_matches

LEAST_SHARE = 0.1  # A relation that fewer of a column's rows bear out is taken for chance.
_RELATIONS_OF_COLUMN = 4


class RowEvidence:
    """The row features and the second look both read this."""

    of_targets: Positions  # the candidates of target cells

    # These have one value for each of `row_matches`.
    has_partner: Bools  # whether the match is with a candidate of the other cell, and not with its text
    named: Floats  # its strength, lowered where the partner's name fits its cell badly
    believed: Floats  # its strength, times the belief in the partner

    shares: Floats  # for each of `relations`, the share of its column's rows that bear it out

    def __init__(self, grid: Grid, candidates: CellCandidates, scores: Floats, beliefs: Floats) -> None:
        """`scores` says how well each candidate's name fits, and `beliefs` how likely it is thought to be."""
        self.grid, self.candidates, self.beliefs = grid, candidates, beliefs
        self.of_targets = np.flatnonzero(grid.target[candidates.cell])
        self.row_matches = row_matches = find_row_matches(grid, candidates.cell, candidates.entity, self.of_targets)
        self.has_partner = row_matches.partner >= 0
        self.named = row_matches.strength * np.where(self.has_partner, scores[row_matches.partner] ** 2, 1)
        self.believed = row_matches.strength * np.where(self.has_partner, beliefs[row_matches.partner], 1)
        votes = beliefs[row_matches.candidate] * (self.named + self.believed) / 2
        self.relations = Relations(grid, candidates.cell, row_matches, votes)
        # Rows count by the belief that they have an entity, so names that the KB lacks do not weaken a relation.
        self._column_beliefs = sum_by(grid.column[candidates.cell], beliefs, grid.column_count)
        self._cell_beliefs = sum_by(candidates.cell, beliefs, len(grid))
        self.shares = self.relations.votes / (self._column_beliefs[self.relations.column] + 1)

    def leading_relations(self) -> Positions:
        """The best use of a property for each pair of columns, where enough rows bear it out."""
        relations = self.relations
        if not len(relations.relation):
            return np.empty(0, np.intp)
        is_property = relations.relation < 2 * self.grid.table_index.profiles.property_count
        usual = np.flatnonzero(is_property & (self.shares >= LEAST_SHARE))
        best = usual[top(relations.pair[usual], self.shares[usual], 1)]
        return best[top(relations.column[best], self.shares[best], _RELATIONS_OF_COLUMN)]

    def shares_without(self, relations: Positions, cells: Positions) -> Floats:
        """The share of each relation among the rows other than that of a cell."""
        rows = self._column_beliefs[self.grid.column[cells]] - self._cell_beliefs[cells]
        return self.relations.votes_without(relations, cells) / (rows + 1)
