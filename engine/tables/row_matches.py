"""Comparing each candidate with the other cells of its row, and counting the relations between columns.

A relation is a number. With P properties in the KB, p < P means that the candidate has property p, and P + p that it
is the value of property p. These are the two uses of a property. The four kinds below follow them, from 2P on.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays.columns import Columns, Floats, Ints, Positions
from ..arrays.grouping import distinct, join, look_up, max_by, pair, sum_by, unique, unpair, values_of
from ..arrays.ragged import Ragged, find, offsets_by
from .cells import Cells
from .grid import Grid

LINKS_TO, LINKED_FROM, IN_TITLE, IN_DESCRIPTION = range(4)

_MAX_FACTS, _MAX_LINKS = 200, 1000  # Only so many of an entity's are compared with its row.
_LEAST_COVER = 0.4  # More than this share of a cell's words must be in a title or a description.
# A cell also agrees with a title if it has nearly all the extra words, unless they are a very small part of the cell.
_NEARLY_ALL, _LEAST_PART, _STRENGTH_OF_PART = 0.8, 0.15, 0.7


@dataclass
class RowMatches(Columns):
    """One row is something known of a candidate that agrees with another cell of its row. They have no order."""

    candidate: Positions
    other: Positions  # the other cell
    relation: Ints
    partner: Positions  # the other cell's candidate, or -1 where it is the cell's text or value that agrees
    strength: Floats  # from 0 to 1: a value that is only near, or a part of a text, has less than 1


class ExtraWords(NamedTuple):
    """The words of candidates' titles that their cells lack, such as `film` or `illinois`, sorted by candidate."""

    candidate: Positions
    word: Positions


def other_relation(grid: Grid, kind: int) -> int:
    """The number of a relation that is no use of a property, such as `IN_TITLE`."""
    return 2 * len(grid.table_index.index.property_terms) + kind


def find_row_matches(grid: Grid, cells: Positions, entities: Positions, of_targets: Positions) -> RowMatches:
    """Candidate i is `entities[i]` for `cells[i]`. Only those in `of_targets` are compared with texts and values."""
    if len(grid) == grid.row_count:  # No cell has another in its row.
        none = np.empty(0, np.intp)
        return RowMatches(none, none, none, none, np.empty(0))
    return RowMatches.concatenate(
        fact_matches(grid, cells, entities, of_targets), _word_matches(grid, cells, entities, of_targets)
    )


def fact_matches(grid: Grid, cells: Positions, entities: Positions, of_targets: Positions) -> RowMatches:
    """Facts and links between the candidates of a row, seen from both ends, and literal facts that a cell states."""
    index = grid.table_index.index
    rows = grid.row[cells]
    in_row, (known, entity_of) = pair(rows, entities), distinct(entities)
    found = []
    for lists, limit in ((index.facts, _MAX_FACTS), (index.links, _MAX_LINKS)):
        owners, at = values_of(_places_among(lists, known, known, limit), entity_of)
        hits, objects = join(pair(rows[owners], lists.values[at]), in_row)
        apart = cells[owners[hits]] != cells[objects]
        hits, objects = hits[apart], objects[apart]
        subjects, ones = owners[hits], np.ones(len(hits))
        if lists is index.facts:
            forward = index.fact_properties[at[hits]].astype(np.intp)
            backward = forward + len(index.property_terms)
        else:
            forward, backward = (np.full(len(hits), other_relation(grid, kind)) for kind in (LINKS_TO, LINKED_FROM))
        found.append(RowMatches(subjects, cells[objects], forward, objects, ones))
        found.append(RowMatches(objects, cells[subjects], backward, subjects, ones))

    in_kb, in_cells = grid.table_index.literal_keys, grid.literal_keys
    known, entity_of = distinct(entities[of_targets])
    owners, at = values_of(_places_among(in_kb.keys, known, unique(in_cells.key)), entity_of)
    owners = of_targets[owners]
    hits, same = join(pair(rows[owners], in_kb.keys.values[at]), pair(grid.row[in_cells.owner], in_cells.key))
    relations = in_kb.properties[at[hits]].astype(np.intp)
    literal = RowMatches(owners[hits], in_cells.owner[same], relations, np.full(len(hits), -1), in_cells.strength[same])
    return RowMatches.concatenate(*found, literal.take(cells[literal.candidate] != literal.other))


def _places_among(lists: Ragged, entities: Positions, wanted: Ints, limit: int | None = None) -> Ragged:
    """For each entity, where its list has one of the distinct `wanted` values.

    Few values are wanted anywhere in a batch, so the others are dropped once, and not for each row with the entity.
    """
    owners, at = lists.spread(entities, limit)
    hits = join(lists.values[at], wanted).left
    return Ragged(offsets_by(owners[hits], len(entities)), at[hits])


def extra_words(grid: Grid, texts: Positions, entities: Positions) -> ExtraWords:
    """Candidate i is `entities[i]` for `texts[i]`."""
    fuzzy_names = grid.table_index.fuzzy_names
    owners, words = values_of(fuzzy_names.words, fuzzy_names.titles[entities])
    extra = find(grid.search.term_keys, pair(texts[owners], words)) < 0
    return ExtraWords(owners[extra], words[extra])


def _word_matches(grid: Grid, cells: Positions, entities: Positions, of_targets: Positions) -> RowMatches:
    """Other cells whose words are in a candidate's title (`Springfield, Illinois`) or its description."""
    fuzzy_names, search, cell_words = grid.table_index.fuzzy_names, grid.search, grid.words
    cells, entities = cells[of_targets], entities[of_targets]
    in_row = pair(grid.row[cell_words.cell], cell_words.word)
    found = []
    for kind, (owners, words) in (
        (IN_TITLE, extra_words(grid, grid.text[cells], entities)),
        (IN_DESCRIPTION, values_of(fuzzy_names.descriptions, entities)),
    ):
        hits, at = join(pair(grid.row[cells[owners]], words), in_row)
        # A word that the candidate's own cell has is no further evidence.
        new = find(search.term_keys, pair(grid.text[cells[owners[hits]]], words[hits])) < 0
        hits, at = hits[new], at[new]
        keys, key_of = distinct(pair(owners[hits], cell_words.cell[at]))
        candidates, others = unpair(keys)
        shared = sum_by(key_of, fuzzy_names.rarity[words[hits]], len(keys))
        covers = shared / search.text_weights[grid.text[others]]
        if kind == IN_TITLE:  # The cell `Wyoming, WY` has all that the title `Saratoga, Wyoming` adds to `Saratoga`.
            added = sum_by(owners, fuzzy_names.rarity[words], len(cells))[candidates]
            covers = np.maximum(covers, _STRENGTH_OF_PART * ((shared > _NEARLY_ALL * added) & (covers > _LEAST_PART)))
        relations, no_partner = np.full(len(keys), other_relation(grid, kind)), np.full(len(keys), -1)
        row_matches = RowMatches(of_targets[candidates], others, relations, no_partner, np.minimum(covers, 1))
        found.append(row_matches.take(covers > _LEAST_COVER))
    return RowMatches.concatenate(*found)


def strongest_by_cell(row_matches: RowMatches, values: list[Floats], count: int) -> list[Floats]:
    """Reduce arrays of values of row matches to values of `count` candidates.

    Each other cell adds its greatest value, so that a cell which agrees in several ways counts once.
    """
    if not len(row_matches):
        return [np.zeros(count) for _ in values]
    keys, key_of = distinct(pair(row_matches.candidate, row_matches.other))
    candidates = keys >> 32
    return [sum_by(candidates, max_by(key_of, each, len(keys)), count) for each in values]


class Relations:
    """The relations between columns that row matches bear out, sorted by column, other column and relation."""

    # These have shape (relations,).
    column: Positions
    other_column: Positions
    pair: Positions  # numbers the distinct pairs of columns, up to `pair_count`
    relation: Ints
    votes: Floats  # Each cell of `column` gives at most 1.

    of_match: Positions  # for each row match, the relation that it bears out

    def __init__(self, grid: Cells, cells: Positions, row_matches: RowMatches, weights: Floats) -> None:
        """`cells` has the cell of each candidate, and `weights` the vote of each row match."""
        own = cells[row_matches.candidate]
        pairs, pair_of = distinct(pair(grid.column[own], grid.column[row_matches.other]))
        keys, self.of_match = distinct(pair(pair_of, row_matches.relation))
        self.pair, self.relation = unpair(keys)
        self.column, self.other_column = unpair(pairs[self.pair])
        self.pair_count = len(pairs)
        self._voters, voter_of = distinct(pair(self.of_match, own))
        self._cell_votes = np.minimum(sum_by(voter_of, weights, len(self._voters)), 1)
        self.votes = sum_by(self._voters >> 32, self._cell_votes, len(keys))

    def votes_without(self, relations: Positions, cells: Positions) -> Floats:
        """The votes for each relation, less that of a cell, so that no candidate speaks for itself."""
        return self.votes[relations] - look_up(self._voters, self._cell_votes, pair(relations, cells))
