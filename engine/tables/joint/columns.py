"""The column features: what the rest of its column says about each candidate."""

import numpy as np

from ...arrays.columns import Bools, Features, Floats
from ...arrays.grouping import distinct, max_by, pair, sum_by, unique, unpair, values_of
from ...arrays.ragged import find
from ..grid import CellCandidates, Grid
from ..index.entity_profiles import rarity
from .column_profile import LEAST_COMMON, PRIOR_VOTES, ColumnProfile, UnitCandidates, type_profile, word_profile

_FACTS, _INVERSE_FACTS, _LINKS, _INVERSE_LINKS = 16, 4, 32, 16  # So many of each count as an entity's neighbours.
# These are assumed of a column before its other cells are seen.
_PRIOR_BELIEF = 0.8  # that a cell has an entity
_PRIOR_TYPED = 0.5  # that an entity has a type
_PRIOR_EXTRA = 0.2  # that a title has extra words


def column_features(grid: Grid, candidates: CellCandidates, scores: Floats, beliefs: Floats) -> Features:
    """One value for each of these candidates, given the score of its name and the belief in it."""
    units = UnitCandidates(grid, candidates, beliefs)
    of_units = _types(units) | _property_uses(units) | _title_words(units) | _neighbours(units) | _beliefs(units)
    of_units["score_for_column"] = _above_column(units, scores)
    of_units["fame_for_column"] = _above_column(units, grid.table_index.profiles.popularity_rank[candidates.entity])
    features = {name: values[units.of_candidate] for name, values in of_units.items()}
    # Where the text is repeated, this is the mean belief in the same entity in the other rows.
    repeats = grid.unit_size[grid.unit[candidates.cell]]
    elsewhere = units.belief[units.of_candidate] * repeats - beliefs
    features["in_other_rows"] = np.where(repeats > 1, elsewhere / np.maximum(repeats - 1, 1), np.nan)
    return features


def _types(units: UnitCandidates) -> Features:
    """Whether the candidate has the types of the rest of its column, or one that the heading names."""
    profiles, profile = units.grid.table_index.profiles, type_profile(units)
    weights = profiles.type_rarity[profile.attributes]
    typed = profiles.types.lengths(units.entity) > 0
    coverage = profile.coverage(weights)
    in_heading = units.grid.heading_words.type_fit(units.column[profile.owners], profile.attributes)
    return {
        "type_cover": np.where(typed, coverage.share, np.nan),
        "type_best": np.where(typed, profile.best(), np.nan),
        "type_typical": profile.typical(weights),
        "type_common": coverage.common,
        "typed_like_column": _like_column(units, typed, _PRIOR_TYPED),
        "type_in_heading": max_by(profile.owners, in_heading, len(units)),
    }


def _property_uses(units: UnitCandidates) -> Features:
    """Uses of properties stand in for types: whatever is the `author` of something is a writer.

    The features named `role` are about the properties whose value the candidate is.
    """
    profiles = units.grid.table_index.profiles
    owners, at = profiles.property_uses.spread(units.entity)
    uses, shares = profiles.property_uses.values[at], profiles.use_shares[at]
    incoming, properties = uses >= profiles.property_count, uses % max(profiles.property_count, 1)
    profile = ColumnProfile(units, owners, uses, units.column)
    weights = profiles.role_rarity[uses]
    in_heading = units.grid.heading_words.property_fit(units.column[owners], properties) * incoming
    return {
        "role_cover": profile.coverage(weights * incoming).share,
        "role_typical": profile.typical(shares),
        "property_typical": profile.typical(weights * ~incoming),
        "role_in_heading": max_by(owners, in_heading * np.sqrt(shares), len(units)),
    }


def _title_words(units: UnitCandidates) -> Features:
    """Whether the words that the title adds to the cell, such as `film`, are also added elsewhere or in the heading."""
    grid, count = units.grid, len(units)
    owners, words = units.extra_words
    weights = grid.table_index.fuzzy_names.rarity[words]
    in_column = word_profile(units, units.column)
    coverage = in_column.coverage(weights)
    extra_weight = sum_by(owners, weights, count)
    in_heading = find(grid.heading_words.name_words, pair(units.column[owners], words)) >= 0
    return {
        "extra_typical": in_column.typical(weights),
        "extra_best": in_column.best(weights),
        "extra_cover": np.where(coverage.common > LEAST_COMMON, coverage.share, np.nan),
        "extra_like_column": _like_column(units, extra_weight > 0, _PRIOR_EXTRA),
        "extra_in_table": word_profile(units, grid.column_chunk[units.column]).best(weights),
        "extra_in_heading": max_by(owners, in_heading, count),
        "extra_weight": extra_weight,
    }


def _neighbours(units: UnitCandidates) -> Features:
    """Entities of one column are often related to the same entities, or to each other, and are described alike."""
    if units.share_nothing:
        return dict.fromkeys(("neighbour_cover", "neighbour_best", "neighbour_common"), np.zeros(len(units)))
    index, fuzzy_names = units.grid.table_index.index, units.grid.table_index.fuzzy_names
    # An entity counts as its own neighbour, so that two entities that are related share one.
    found = [pair(np.arange(len(units)), units.entity)]
    for lists, limit in (
        (index.facts, _FACTS),
        (index.inverse_facts, _INVERSE_FACTS),
        (index.links, _LINKS),
        (index.inverse_links, _INVERSE_LINKS),
    ):
        found.append(pair(*values_of(lists, units.entity, limit)))
    owners, neighbours = unpair(unique(np.concatenate(found)))
    described, words = values_of(fuzzy_names.descriptions, units.entity)
    weights = np.concatenate([rarity(index.popularity[neighbours], len(index)), fuzzy_names.rarity[words]])
    attributes = np.concatenate([neighbours, words + len(index)])  # Words are numbered after the entities.
    profile = ColumnProfile(units, np.concatenate([owners, described]), attributes, units.column)
    coverage = profile.coverage(weights)
    return {
        "neighbour_cover": coverage.share,
        "neighbour_best": profile.best(weights),
        "neighbour_common": coverage.common,
    }


def _beliefs(units: UnitCandidates) -> Features:
    """How far another text of the column is believed to mean the same entity, and how much of the column links."""
    _, same = distinct(pair(units.column, units.entity))
    column_size = np.bincount(units.grid.unit_column)[units.column]
    return {
        "taken": sum_by(same, units.belief, 0)[same] - units.belief,
        "column_belief": (units.sum_of_others(units.belief) + _PRIOR_BELIEF) / column_size,
    }


def _like_column(units: UnitCandidates, holds: Bools, prior: float) -> Floats:
    """The share of the column's other units for which something holds, or fails to, as it does for the candidate."""
    votes = units.sum_of_others(units.belief * holds) + prior * PRIOR_VOTES
    share = votes / (units.sum_of_others(units.belief) + PRIOR_VOTES)
    return np.where(holds, share, 1 - share)


def _above_column(units: UnitCandidates, values: Floats) -> Floats:
    """How far a value of the cells' candidates exceeds its mean in the rest of the column, or NaN without a mean."""
    values = max_by(units.of_candidate, values, len(units))
    mean = units.sum_of_others(units.belief * values) / np.maximum(units.sum_of_others(units.belief), 1e-6)
    return np.where(mean > 1e-3, values - mean, np.nan)
