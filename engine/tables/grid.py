"""A batch's cells as one KB reads them. Every table method takes a `Grid` and returns a `Ranking`."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from ..arrays.columns import Columns, Floats, Positions
from ..arrays.grouping import pair, top, values_of
from ..arrays.ragged import find, spread
from .cells import Cells, TableChunk
from .headings import HeadingWords
from .index.literal_keys import LiteralKeys, keys_of_texts, keys_of_values
from .index.table_index import TableIndex
from .name_search import Matches, NameSearch

CONFIDENCE_DIGITS = 4  # Users see confidences rounded to so many decimals.


@dataclass
class CellCandidates(Columns):
    """One row is an entity that a cell may mean. The rows are sorted by cell."""

    cell: Positions
    entity: Positions
    match: Positions  # the row of a `Matches` that says how well the entity's name fits the cell


@dataclass
class Ranking(Columns):
    """A method's answer. One row is a candidate of a cell. The rows are sorted by cell, and then best first."""

    cell: Positions
    entity: Positions
    confidence: Floats

    def sorted(self) -> "Ranking":
        """Put the rows in the order that a ranking promises."""
        return self.take(top(self.cell, self.confidence, len(self)))


@dataclass
class CellWords(Columns):
    """One row is a word of a cell that the KB's names have in the same spelling. The rows are sorted by cell."""

    cell: Positions
    word: Positions  # in the vocabulary of the name index


class Grid(Cells):
    """Cells, with their texts looked up in a KB: the names that they match, their words and their literal values.

    A grid holds nothing that a method has concluded, so several methods can share one.
    """

    def __init__(self, table_index: TableIndex, chunks: Sequence[TableChunk]) -> None:
        super().__init__(chunks)
        self.table_index = table_index
        self.heading_words = HeadingWords(table_index, self.headings)
        # A number or a date is taken for a name only where it is to be linked, as the novel "1984" may be.
        is_name = (self.in_target | ~self.is_value).tolist()
        names = [text if named else "" for text, named in zip(self.texts, is_name, strict=True)]
        self.search = NameSearch(table_index.index, table_index.fuzzy_names, names, self.in_target)

    @cached_property
    def matches(self) -> Matches:
        """The entities whose names fit each distinct text."""
        return self.search.matches()

    def candidates(self, cells: Positions) -> CellCandidates:
        """All the entities that the names in these cells match."""
        texts, matches = self.text[cells], self.matches
        owners, at = spread(matches.text.searchsorted(texts), matches.text.searchsorted(texts, "right"))
        return self.of_wanted_types(CellCandidates(cells[owners], matches.entity[at], at))

    def of_wanted_types(self, candidates: CellCandidates) -> CellCandidates:
        """Drop the candidates of targets that have types, but none of those that their column asks for."""
        # A type that the KB lacks is -1, which the mask keeps from spilling into the column's half of the key.
        wanted = [
            (first + column) << 32 | type_ & 0xFFFFFFFF
            for chunk, (first, end) in zip(self.chunks, pairwise(self.first_columns.tolist()), strict=True)
            for column, types in chunk.types.items()
            if first + column < end  # A chunk's rows may stop short of a column that its header has.
            for type_ in types
        ]
        if not wanted:
            return candidates
        columns, types = self.column[candidates.cell], self.table_index.profiles.types
        restricted = np.isin(columns, np.array(wanted) >> 32)
        kept = ~(restricted & self.target[candidates.cell]) | (types.lengths(candidates.entity) == 0)
        owners, own_types = values_of(types, candidates.entity)
        kept[owners[find(np.sort(wanted), pair(columns[owners], own_types)) >= 0]] = True
        return candidates.take(kept)

    @cached_property
    def literal_keys(self) -> LiteralKeys:
        """The keys of each cell's value, its text and the parts of its text. Their owners are cells, in order."""
        search = self.search
        of_readings = keys_of_texts(search.readings, ~self.is_value[search.reading_texts])
        of_readings.owner = search.reading_texts[of_readings.owner]
        of_texts = LiteralKeys.concatenate(of_readings, keys_of_values(self.values, near=True))
        of_texts = of_texts.take(of_texts.owner.argsort(kind="stable"))
        cells, at = spread(of_texts.owner.searchsorted(self.text), of_texts.owner.searchsorted(self.text, "right"))
        return LiteralKeys(cells, of_texts.key[at], of_texts.strength[at])

    @cached_property
    def words(self) -> CellWords:
        search = self.search
        as_spelt = np.flatnonzero(search.term_closeness == 1)
        texts = search.term_texts[as_spelt]
        cells, at = spread(texts.searchsorted(self.text), texts.searchsorted(self.text, "right"))
        return CellWords(cells, search.term_words[as_spelt[at]])
