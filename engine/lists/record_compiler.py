"""Compiling the records of a ListIndex. A *word* here is the `pair` of an owner and the short key of a stem."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import numpy as np

from ...common.paged import zeros
from ..arrays.columns import Keys, Positions
from ..arrays.grouping import pair, unique, unpair, values_of
from ..arrays.ragged import Ragged
from ..arrays.sharded_grouping import best_rows, census, list_batches, lists_of
from ..arrays.shards import computed, gathered, merged, ranges
from ..arrays.storage import Arrays
from ..arrays.strings import Strings
from ..index.index import Index
from ..names.lexicon import lexicon
from .vectors import rarity
from .words import read_phrases, short_keys

_WORDS_OF_TARGET = 8  # So many of the words of a target count as words of each fact's subject.


def compile_records(index: Index) -> Arrays:
    """An entity's record is the set of stems in its names, description, literals and types, and its facts' targets."""
    folder, count = index.folder, len(index)
    names = merged(folder, _words(index, index.names.texts, index.names.entities.take))
    types = merged(folder, _words(index, index.type_terms.titles))
    words = merged(
        folder,
        names,
        _words(index, index.descriptions),
        _words(index, index.literal_values, index.literals.owners_at),
        _inherited(folder, types, len(index.type_terms), index.types),
        _inherited(folder, names, count, index.facts),
    )
    stems = census(folder, computed(folder, len(words), lambda rows: unpair(words[rows]).low))
    squares = zeros(folder, count, np.float64)
    for rows in ranges(len(words)):
        entities, own = unpair(words[rows])
        np.add.at(squares, entities, (rarity(stems.counts[stems.places(own)], count) ** 2).astype(np.float64))
    return {
        "words": words,
        "name_words": names,
        "stems": stems.keys,
        "counts": computed(folder, len(stems.keys), lambda rows: stems.counts[rows].astype(np.int32)),
        "norms": computed(folder, count, lambda rows: np.sqrt(squares[rows]).astype(np.float32)),
    }


def _joined(folder: Path, parts: Iterable[Keys]) -> Keys:
    return gathered(folder, ({"words": unique(part)} for part in parts))["words"]


def _words(index: Index, texts: Strings, owners_of: Callable[[Positions], Positions] = lambda rows: rows) -> Keys:
    def batches() -> Iterator[Keys]:
        for rows in ranges(len(texts)):
            rows = rows[texts.sizes_of(rows) > 0]
            phrases = read_phrases(texts.take(rows), lexicon(index.kb.language))
            yield pair(owners_of(rows)[phrases.words.owners()], short_keys(phrases.table.stem)[phrases.words.values])

    return _joined(index.folder, batches())


def _inherited(folder: Path, words: Keys, count: int, targets: Ragged) -> Keys:
    """For each entity, the commonest words of its `targets`. `words` are those of all `count` that may be targets."""
    if not len(targets.values):
        return words[:0]
    halves = gathered(folder, (unpair(words[rows])._asdict() for rows in ranges(len(words))))
    owners, stems, counted = halves["high"], halves["low"], census(folder, halves["low"])
    counts = computed(folder, len(words), lambda rows: counted.counts[counted.places(stems[rows])])
    commonest = lists_of(folder, owners, stems, best_rows(folder, owners, counts, _WORDS_OF_TARGET), count)

    def of_entities(entities: Positions, own: Ragged) -> Keys:
        found = values_of(commonest, own.values)
        return pair(entities[own.owners()[found.asked]], found.value)

    return _joined(folder, (of_entities(*batch) for batch in list_batches(targets)))
