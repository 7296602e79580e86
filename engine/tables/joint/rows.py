"""The row features: what the rest of its row says about each candidate."""

import numpy as np

from ...arrays.columns import Features, Floats
from ...arrays.grouping import distinct, join, max_by, pair, sum_by, unique
from ...arrays.ragged import find
from ..row_matches import IN_DESCRIPTION, IN_TITLE, extra_words, other_relation, strongest_by_cell
from ..values import parse_value
from .row_evidence import LEAST_SHARE, RowEvidence

_HALVING_POPULARITY = 3  # A match with a partner of this popularity rank counts half: many towns are in the USA.
_UNUSUAL_SHARE = 0.02  # This keeps some worth in a relation that no other row has.
_EXPECTED_SMOOTHING = 0.05
_YEAR_TOLERANCE = 1  # Sources often disagree by a year on when a film or a book came out.


def row_features(rows: RowEvidence) -> Features:
    """One value for each candidate."""
    features = _agreements(rows)
    expected = _expected(rows)
    fulfilled = features["row_usual"] / (expected + _EXPECTED_SMOOTHING)
    features |= {"row_fulfilled": np.where(expected > LEAST_SHARE, fulfilled, np.nan), "row_expected": expected}
    return features | _conflicts(rows) | {"row_other_year": _other_year(rows), "row_other_title": _other_title(rows)}


def _agreements(rows: RowEvidence) -> Features:
    """Each of these counts the other cells that agree with the candidate, and weighs them in its own way."""
    row_matches, candidates, has_partner = rows.row_matches, rows.candidates, rows.has_partner
    profiles, of_match = rows.grid.table_index.profiles, rows.relations.of_match
    kind = row_matches.relation - 2 * profiles.property_count  # This is negative for a use of a property.
    usual = rows.shares_without(of_match, candidates.cell[row_matches.candidate])
    popularity = profiles.popularity_rank[candidates.entity[row_matches.partner]]
    rare = np.where(has_partner, 1 / (1 + popularity / _HALVING_POPULARITY), 1)
    values = {
        "row_named": rows.named * has_partner,
        "row_believed": rows.believed * has_partner,
        "row_literals": row_matches.strength * (~has_partner & (kind < 0)),
        "row_in_title": row_matches.strength * (kind == IN_TITLE),
        "row_in_description": row_matches.strength * (kind == IN_DESCRIPTION),
        "row_headed": rows.named * _heading_fits(rows)[of_match],
        "row_usual": usual * rows.named,
        "row_specific": np.sqrt(np.maximum(usual, 0) + _UNUSUAL_SHARE) * rare * (rows.named + rows.believed) / 2,
    }
    return dict(zip(values, strongest_by_cell(row_matches, list(values.values()), len(candidates)), strict=True))


def _heading_fits(rows: RowEvidence) -> Floats:
    """For each relation that is a property, the share of its words that are in the other column's heading."""
    grid, relations = rows.grid, rows.relations
    fits, forward = np.zeros(len(relations.relation)), relations.relation < grid.table_index.profiles.property_count
    fits[forward] = grid.heading_words.property_fit(relations.other_column[forward], relations.relation[forward])
    return fits


def _expected(rows: RowEvidence) -> Floats:
    """How many other cells agree with an entity of the candidate's column, on average."""
    grid, relations = rows.grid, rows.relations
    pair_shares = max_by(relations.pair, rows.shares, relations.pair_count)
    pair_columns = max_by(relations.pair, relations.column, relations.pair_count).astype(np.intp)
    return sum_by(pair_columns, pair_shares, grid.column_count)[grid.column[rows.candidates.cell]]


def _conflicts(rows: RowEvidence) -> Features:
    """A candidate conflicts where it has the columns' relation, with another value. To lack it is no conflict."""
    grid, candidates, row_matches, relations = rows.grid, rows.candidates, rows.row_matches, rows.relations
    profiles, count = grid.table_index.profiles, len(candidates)
    # Pair each candidate with each leading relation of its column, and with the cell at that relation's other end.
    leading = rows.leading_relations()
    if not len(leading):
        return dict.fromkeys(("row_conflicts", "row_reliable", "row_has_relations"), np.zeros(count))
    owners, at = join(grid.column[candidates.cell], relations.column[leading])
    asked = leading[at]
    others = find(pair(grid.row, grid.column), pair(grid.row[candidates.cell[owners]], relations.other_column[asked]))
    # Keep the pairs in which both the KB and the row have a value.
    entities, entity_of = distinct(candidates.entity[owners])
    users, places = profiles.property_uses.spread(entities)
    comparable = (
        find(pair(users, profiles.property_uses.values[places]), pair(entity_of, relations.relation[asked])) >= 0
    )
    comparable &= others >= 0
    owners, asked, others = owners[comparable], asked[comparable], others[comparable]
    agrees = find(unique(pair(row_matches.candidate, row_matches.other)), pair(owners, others)) >= 0
    # A relation is reliable if the believed candidates that have it agree. Only then does a conflict mean much.
    keys, key_of = distinct(asked)
    beliefs = rows.beliefs[owners]
    reliable = (sum_by(key_of, beliefs * agrees, len(keys)) / (sum_by(key_of, beliefs, len(keys)) + 1))[key_of]
    # To be the author of some other book is no conflict, so only the candidate's own properties count.
    forward = relations.relation[asked] < profiles.property_count
    return {
        "row_conflicts": sum_by(owners, ~agrees * forward * reliable**2, count),
        "row_reliable": max_by(owners, agrees * reliable, count),
        "row_has_relations": sum_by(owners, rows.shares_without(asked, candidates.cell[owners]), count),
    }


def _other_year(rows: RowEvidence) -> Floats:
    """This is 1 for `Breathless (1983 film)` in a row that has 1960 and not 1983, and NaN if either has no year."""
    grid, candidates, fuzzy_names = rows.grid, rows.candidates, rows.grid.table_index.fuzzy_names
    cell_years = np.array([value.year for value in grid.values])[grid.text]
    if not cell_years.any():
        return np.full(len(candidates), np.nan)
    owners, words = extra_words(grid, grid.text[candidates.cell], candidates.entity)
    numeric = fuzzy_names.numeric[words]
    numbers, number_of = distinct(words[numeric])
    years = np.array([parse_value(word).year for word in fuzzy_names.vocabulary.take(numbers)], int)[number_of]
    owners, years, dated = owners[numeric][years > 0], years[years > 0], np.flatnonzero(cell_years)
    asked, at = join(grid.row[candidates.cell[owners]], grid.row[dated])
    near = max_by(owners[asked], np.abs(years[asked] - cell_years[dated[at]]) <= _YEAR_TOLERANCE, len(candidates), -1)
    return np.where(near < 0, np.nan, 1 - near)


def _other_title(rows: RowEvidence) -> Floats:
    """For `Ripley, Ohio` in a row with `Surrey`, this is how often the column's titles do end in another cell."""
    grid, candidates, relations, row_matches = rows.grid, rows.candidates, rows.relations, rows.row_matches
    fuzzy_names, in_title = grid.table_index.fuzzy_names, other_relation(grid, IN_TITLE)
    usual = max_by(relations.column, rows.shares * (relations.relation == in_title), grid.column_count)
    unmatched = sum_by(row_matches.candidate, row_matches.relation == in_title, len(candidates)) == 0
    qualified = fuzzy_names.qualifiers[fuzzy_names.titles[candidates.entity]] > 0
    return usual[grid.column[candidates.cell]] * unmatched * qualified
