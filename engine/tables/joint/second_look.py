"""The second source of candidates: entities that a cell's name missed, found through what the first pass learnt.

Four searches propose names for the cells that are still in doubt. Two follow the relations between columns, to an
entity or a value in the row. Two add a word to the cell's text, from its column or from its row.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...arrays.columns import Columns, Floats, Ints, Keys, Positions
from ...arrays.grouping import distinct, join, max_by, pair, top, unique, unpair
from ...arrays.ragged import spread
from ..grid import CellCandidates, Grid
from ..index.literal_keys import is_specific
from ..name_search import INEXACT, Matches
from ..row_matches import IN_TITLE, other_relation
from .column_profile import UnitCandidates, word_profile
from .row_evidence import LEAST_SHARE, RowEvidence

_SURE = 0.8  # A cell that has a candidate with this belief gets no second look.
_LIKELY = 0.25  # Facts are followed from the candidates of other cells that have more belief than this.
_MAX_DEGREE = 20_000  # An entity with more facts is not looked through.
_MAX_FITTING, _MAX_WITH_VALUE = 150, 20  # A fact, or a literal value, that more entities share singles out none.
_FEW = 2  # If so few entities fit the row, they are candidates whatever their names.
_COLUMN_WORDS, _LEAST_WORD_VOTES = 3, 0.5  # So many of a column's extra words are tried, if they have more votes.
_FACT_BONUS = 0.3  # This is added to the name's score of the only entity that fits the row, and less if several do.
_LEAST_SCORE = 0.45
_POPULARITY_WEIGHT = 0.01
_MAX_NEW = 3  # candidates for one cell


class NamedCandidates(NamedTuple):
    candidates: CellCandidates
    matches: Matches  # what `candidates.match` refers to


@dataclass
class _Proposals(Columns):
    """One row is a name that a cell may stand for. The rows have no order, and may repeat."""

    cell: Positions
    name: Positions
    fitting: Floats  # how many entities fit the row as this one does, or infinity if words found the name

    @classmethod
    def by_words(cls, cells: Positions, names: Positions) -> "_Proposals":
        return cls(cells, names, np.full(len(cells), np.inf))


@dataclass
class _MissingFacts(Columns):
    """One row is a relation that a doubtful cell's entity should have to another cell. The rows are sorted by cell."""

    cell: Positions
    relation: Ints  # a use of a property
    other_place: Keys  # the row and column of the other cell


def second_look(rows: RowEvidence, beliefs: Floats) -> NamedCandidates:
    """New candidates for doubtful cells. `rows` is of the first pass, and `beliefs` is the ranker's verdict on it."""
    grid, candidates = rows.grid, rows.candidates
    unsure = grid.target & (max_by(candidates.cell, beliefs, len(grid)) < _SURE) & ~grid.search.addressed(grid.text)
    doubtful = np.flatnonzero(unsure & (grid.search.lengths[grid.text] > 0))
    without_context = len(grid) == len(grid.chunks) and not any(grid.headings)
    if not len(doubtful) or without_context:
        return NamedCandidates(candidates.take(doubtful[:0]), grid.matches.take(doubtful[:0]))
    missing = _missing_facts(rows, doubtful)
    proposals = _Proposals.concatenate(
        _by_facts(grid, missing, candidates.take(beliefs > _LIKELY)),
        _by_literals(grid, missing),
        _by_column_words(grid, doubtful, candidates.take(rows.of_targets), beliefs[rows.of_targets]),
        _by_row_words(rows, doubtful),
    )
    return _best_new(grid, proposals, candidates)


def _missing_facts(rows: RowEvidence, doubtful: Positions) -> _MissingFacts:
    grid, relations, leading = rows.grid, rows.relations, rows.leading_relations()
    owners, at = join(grid.column[doubtful], relations.column[leading])
    cells, asked = doubtful[owners], leading[at]
    return _MissingFacts(cells, relations.relation[asked], pair(grid.row[cells], relations.other_column[asked]))


def _by_facts(grid: Grid, missing: _MissingFacts, likely: CellCandidates) -> _Proposals:
    """Entities that have the column's relation to a likely candidate of another cell, such as the books by Zola."""
    index = grid.table_index.index
    properties = len(index.property_terms)
    wanted, partners = join(missing.other_place, grid.place(likely.cell))
    # Many rows make the same query, which is a partner and a relation, so each query is answered once.
    queries, query_of = distinct(pair(likely.entity[partners], missing.relation[wanted]))
    partner_entities, relations = unpair(queries)
    answered, entities = [], []
    # What has a property is among its value's inverse facts, and a value is among its subject's facts.
    for lists, list_properties, first_relation, applies in (
        (index.inverse_facts, index.inverse_fact_properties, 0, relations < properties),
        (index.facts, index.fact_properties, properties, relations >= properties),
    ):
        usable = np.flatnonzero(applies & (lists.lengths(partner_entities) <= _MAX_DEGREE))
        owners, at = lists.spread(partner_entities[usable])
        fits = list_properties[at] + first_relation == relations[usable[owners]]
        answered.append(usable[owners[fits]])
        entities.append(lists.values[at[fits]])
    answered, entities = np.concatenate(answered), np.concatenate(entities)
    fitting = np.bincount(answered)[answered]
    narrow = np.flatnonzero(fitting <= _MAX_FITTING)
    asked, at = join(query_of, answered[narrow])
    titles = grid.table_index.fuzzy_names.titles[entities[narrow[at]]]
    return _Proposals(missing.cell[wanted[asked]], titles, fitting[narrow[at]])


def _by_literals(grid: Grid, missing: _MissingFacts) -> _Proposals:
    """Entities that have the column's property with the text or day of another cell, such as a code."""
    table_index = grid.table_index
    in_cells = grid.literal_keys.take(is_specific(grid.literal_keys.key))
    wanted, at = join(missing.other_place, grid.place(in_cells.owner))
    keys = pair(missing.relation[wanted], in_cells.key[at])
    hits, entities = table_index.literal_keys.entities.find(keys, _MAX_WITH_VALUE + 1)
    fitting = np.bincount(hits)[hits]
    rare = (fitting <= _MAX_WITH_VALUE) & (entities < len(table_index.index))
    return _Proposals(missing.cell[wanted[hits[rare]]], table_index.fuzzy_names.titles[entities[rare]], fitting[rare])


def _by_column_words(grid: Grid, doubtful: Positions, candidates: CellCandidates, beliefs: Floats) -> _Proposals:
    """Names with a word of the cell, and one of its heading or one that its column leaves unsaid, such as `lake`."""
    unit_candidates = UnitCandidates(grid, candidates, beliefs)
    slots = word_profile(unit_candidates, unit_candidates.column).slots
    usual = np.flatnonzero((slots.shares > LEAST_SHARE) & (slots.votes > _LEAST_WORD_VOTES))
    columns, words = slots.group[usual], slots.attribute[usual]
    best = top(columns, slots.shares[usual] * grid.table_index.fuzzy_names.rarity[words], _COLUMN_WORDS)
    columns, words = unpair(unique(np.concatenate([pair(columns[best], words[best]), grid.heading_words.name_words])))

    units = unique(grid.unit[doubtful])
    unit_columns = grid.unit_column[units]
    owners, at = spread(columns.searchsorted(unit_columns), columns.searchsorted(unit_columns, "right"))
    hits, names = grid.search.with_words(grid.unit_text[units[owners]], words[at])
    found_units, names = unpair(unique(pair(units[owners[hits]], names)))
    cells, at = join(grid.unit[doubtful], found_units)
    return _Proposals.by_words(doubtful[cells], names[at])


def _by_row_words(rows: RowEvidence, doubtful: Positions) -> _Proposals:
    """Names with a word of the cell and one of another cell, in columns with titles like `Springfield, Illinois`."""
    grid, relations = rows.grid, rows.relations
    usual = np.flatnonzero((relations.relation == other_relation(grid, IN_TITLE)) & (rows.shares > LEAST_SHARE))
    owners, at = join(grid.column[doubtful], relations.column[usual])
    other_places = pair(grid.row[doubtful[owners]], relations.other_column[usual[at]])
    asked, at = join(other_places, grid.place(grid.words.cell))
    cells = doubtful[owners[asked]]
    hits, names = grid.search.with_words(grid.text[cells], grid.words.word[at])
    return _Proposals.by_words(cells[hits], names)


def _best_new(grid: Grid, proposals: _Proposals, known: CellCandidates) -> NamedCandidates:
    """Measure the proposed names against their cells, and keep the best few entities that are not candidates yet."""
    table_index, texts = grid.table_index, grid.text[proposals.cell]
    keys = unique(pair(texts, proposals.name))
    matches = grid.search.measure(*unpair(keys), np.full(len(keys), INEXACT), limit=_MAX_FITTING)
    entities = table_index.fuzzy_names.entities[proposals.name]
    measured, at = join(pair(texts, entities), pair(matches.text, matches.entity))
    found, fitting = CellCandidates(proposals.cell[measured], matches.entity[at], at), proposals.fitting[measured]
    scores = matches.score[at] + _FACT_BONUS / np.sqrt(fitting)
    good = (fitting <= _FEW) | (scores > _LEAST_SCORE)
    good[join(pair(found.cell, found.entity), pair(known.cell, known.entity))[0]] = False
    found = found.take(good)
    scores = scores[good] + _POPULARITY_WEIGHT * table_index.profiles.popularity_rank[found.entity]
    once = top(distinct(pair(found.cell, found.entity))[1], scores, 1)
    return NamedCandidates(found.take(once[top(found.cell[once], scores[once], _MAX_NEW)]), matches)
