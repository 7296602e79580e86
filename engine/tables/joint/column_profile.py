"""What the entities of a column have in common, as far as they are believed so far.

An attribute is anything that entities can share: a type, a use of a property, a title word or a neighbour.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...arrays.columns import Bools, Floats, Ints, Positions
from ...arrays.grouping import distinct, max_by, pair, sum_by, unpair, values_of
from ..grid import CellCandidates, Grid
from ..row_matches import ExtraWords, extra_words

_MAX_TYPES = 40  # of one entity
PRIOR_VOTES = 0.5  # This is added to a column's votes, so that one or two cells do not make a rule.
LEAST_COMMON = 0.02  # A column whose shared attributes weigh less than this has next to nothing in common.


class UnitCandidates:
    """The distinct candidates of each unit, by unit and entity. A text that fills many rows has only one vote."""

    # These have shape (unit candidates,).
    unit: Positions
    entity: Positions
    column: Positions
    belief: Floats  # the mean over the unit's cells

    of_candidate: Positions  # for each of the cells' candidates, its row here

    def __init__(self, grid: Grid, candidates: CellCandidates, beliefs: Floats) -> None:
        self.grid = grid
        keys, self.of_candidate = distinct(pair(grid.unit[candidates.cell], candidates.entity))
        self.unit, self.entity = unpair(keys)
        self.column = grid.unit_column[self.unit]
        self.belief = sum_by(self.of_candidate, beliefs, len(keys)) / grid.unit_size[self.unit]

    def __len__(self) -> int:
        return len(self.unit)

    @cached_property
    def share_nothing(self) -> bool:
        """Whether each unit is alone in its chunk with at most one vote, as the names in reconciliation are."""
        chunks = self.grid.column_chunk[self.grid.unit_column]
        return bool(np.bincount(chunks).max(initial=0) <= 1 and sum_by(self.unit, self.belief, 0).max(initial=0) <= 1)

    @cached_property
    def extra_words(self) -> ExtraWords:
        return extra_words(self.grid, self.grid.unit_text[self.unit], self.entity)

    def sum_of_others(self, values: Floats, groups: Positions | None = None) -> Floats:
        """For each candidate, the sum of the values of the other units in its group, which is by default its column."""
        groups = self.column if groups is None else groups
        return sum_by(groups, values, 0)[groups] - sum_by(self.unit, values, 0)[self.unit]


class Coverage(NamedTuple):
    """Both have shape (unit candidates,)."""

    share: Floats  # how much the candidate has of what its column has in common, from 0 to 1
    common: Floats  # how much its column has in common


class Slots(NamedTuple):
    """One row, a slot, for each distinct attribute of each group."""

    group: Positions
    attribute: Ints
    votes: Floats  # the sum of the beliefs in the candidates that have it
    shares: Floats  # the share of all the group's units that have it
    of_row: Positions  # parallel to a profile's `attributes`: the slot of each


class ColumnProfile:
    """How common each attribute is in each group of units. A group is a column, or a whole chunk.

    The `weights` that the methods take are parallel to `attributes`, and say how much it means to share each.
    """

    # These have one row for each attribute of each candidate.
    owners: Positions  # the candidate
    attributes: Ints

    def __init__(
        self, units: UnitCandidates, owners: Positions, attributes: Ints, groups: Positions, voting: Bools | bool = True
    ) -> None:
        """`groups` and `voting` have a value for each candidate. One that is not voting counts against nothing."""
        self.owners, self.attributes, self._groups = owners, attributes, groups
        self._units, self._voters = units, units.belief * voting

    @cached_property
    def slots(self) -> Slots:
        keys, of_row = distinct(pair(self._groups[self.owners], self.attributes))
        group, attribute = unpair(keys)
        votes = sum_by(of_row, self._units.belief[self.owners], len(keys))
        shares = np.minimum(votes / (sum_by(self._groups, self._voters, 0)[group] + PRIOR_VOTES), 1)
        return Slots(group, attribute, votes, shares, of_row)

    @cached_property
    def shares(self) -> Floats:
        """For each of `attributes`, the share of the group's other units that have it too."""
        units, owners = self._units, self.owners
        if units.share_nothing:
            return np.zeros(len(owners))
        _, own = distinct(pair(units.unit[owners], self.slots.of_row))
        others = np.maximum(self.slots.votes[self.slots.of_row] - sum_by(own, units.belief[owners], 0)[own], 0)
        return np.minimum(others / (units.sum_of_others(self._voters, self._groups)[owners] + PRIOR_VOTES), 1)

    def best(self, weights: Floats | float = 1) -> Floats:
        """For each candidate, the greatest weighted share among its attributes."""
        return max_by(self.owners, self.shares * weights, len(self._groups))

    def typical(self, weights: Floats) -> Floats:
        """For each candidate, the weighted mean of its attributes' shares. It is NaN if it has no attribute."""
        total = sum_by(self.owners, weights, len(self._groups))
        return sum_by(self.owners, self.shares * weights, len(total)) / np.where(total > 0, total, np.nan)

    def coverage(self, weights: Floats) -> Coverage:
        """Shares are squared, so that one attribute of all units outweighs several attributes of a few."""
        if self._units.share_nothing:
            return Coverage(*np.zeros((2, len(self._groups))))
        slots = self.slots
        is_shared = slots.votes > 1
        shared = np.where(is_shared, max_by(slots.of_row, weights, len(is_shared)) * slots.shares**2, 0)
        common = sum_by(slots.group, shared, int(self._groups.max(initial=0)) + 1)[self._groups]
        own = sum_by(self.owners, weights * self.shares**2 * is_shared[slots.of_row], len(common))
        return Coverage(np.minimum(own / (common + LEAST_COMMON), 1), common)


def type_profile(units: UnitCandidates) -> ColumnProfile:
    """The types of each column. Entities without types have no vote, since the KB is merely silent on them."""
    types = units.grid.table_index.profiles.types
    owners, own_types = values_of(types, units.entity, _MAX_TYPES)
    return ColumnProfile(units, owners, own_types, units.column, types.lengths(units.entity) > 0)


def word_profile(units: UnitCandidates, groups: Positions) -> ColumnProfile:
    """The words that titles add to the cells of each group, such as `lake` in a column of lakes."""
    return ColumnProfile(units, units.extra_words.candidate, units.extra_words.word, groups)
