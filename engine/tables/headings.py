"""The words of column headings, which may name a type, a property, or a word that the cells leave out."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from ..arrays.columns import Floats, Keys, Positions
from ..arrays.grouping import distinct, pair, sum_by, unique, unpair, values_of
from ..arrays.ragged import Ragged, find
from ..names.spelling import clean
from .index.entity_profiles import term_words
from .index.phrases import Phrases
from .index.table_index import TableIndex


class HeadingWords:
    def __init__(self, table_index: TableIndex, headings: Sequence[str]) -> None:
        self._table_index, self._headings = table_index, headings

    @cached_property
    def name_words(self) -> Keys:
        """Sorted pairs of a column and a word of its heading, for the words that the name index has."""
        if not any(self._headings):
            return np.empty(0, np.int64)
        phrases = Phrases.of([clean(heading) for heading in self._headings])
        words = self._table_index.fuzzy_names.find_words(phrases.words)[phrases.lists.values]
        return unique(pair(phrases.owners, words)[words >= 0])

    def type_fit(self, columns: Positions, types: Positions) -> Floats:
        """For each column and type, the share of the words of the type's title that are in the heading."""
        return self._fit(columns, self._table_index.profiles.type_words, types)

    def property_fit(self, columns: Positions, properties: Positions) -> Floats:
        """For each column and property, the share of the words of the property's title that are in the heading."""
        return self._fit(columns, self._table_index.profiles.property_words, properties)

    @cached_property
    def _term_words(self) -> Keys:
        """Sorted pairs of a column and a word of its heading, keyed as the words of types and properties are."""
        return unique(pair(*term_words(list(self._headings))))

    def _fit(self, columns: Positions, words_of_term: Ragged, terms: Positions) -> Floats:
        if not len(terms) or not any(self._headings):
            return np.zeros(len(terms))
        keys, key_of = distinct(pair(columns, terms))
        columns, terms = unpair(keys)
        owners, words = values_of(words_of_term, terms)
        found = find(self._term_words, pair(columns[owners], words)) >= 0
        return (sum_by(owners, found, len(keys)) / np.maximum(words_of_term.lengths(terms), 1))[key_of]
