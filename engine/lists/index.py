"""A list's index: its distinct names with their words and vectors, the entities that they mean, and their records."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from types import SimpleNamespace
from typing import TYPE_CHECKING

import numpy as np

from ...cypher.model import NameKind
from ..arrays.columns import AnyArray, Bools, Floats, Ints, Keys, Positions
from ..arrays.grouping import (
    counted,
    first_rows,
    in_order,
    look_up,
    pair,
    row_batches,
    sum_by,
    top,
    unique,
    unpair,
    values_of,
)
from ..arrays.ragged import Ragged, offsets_by, offsets_of
from ..arrays.storage import Arrays, Pieces
from ..arrays.strings import Strings, pack_strings
from ..index.derived import LIST_NAMES, LIST_RECORDS
from ..index.index import Index
from ..names.fact_names import fact_names
from ..names.keys import exact_keys
from ..names.lexicon import Lexicon, lexicon
from .distinctions import distinction_arrays
from .structure import sizes, structure_arrays
from .vectors import KINDS, column_bits, matrix_of, rarity, terms_of, weights_of
from .words import WordedTexts, WordTable, model_code, read_phrases, short_keys

if TYPE_CHECKING:
    from scipy.sparse import csr_matrix

_POSTING_ARRAYS = ("postings.offsets", "postings", "posting_weights")
_TEXTS_AT_ONCE = 50_000
_WORDS_OF_TARGET = 8  # So many of the words of a target count as words of each fact's subject.


@dataclass(frozen=True)
class ListedNames:
    """One row for each name that each entity is given."""

    texts: list[str]
    entities: Positions
    is_title: Bools


def listed_names(index: Index) -> ListedNames:
    names, facts = index.names, list(fact_names(index))
    stated = [text for batch in facts for text in batch.texts]
    entities = np.concatenate([names.entities, *(batch.entities for batch in facts)])
    is_title = np.concatenate([names.kinds & int(NameKind.TITLE) > 0, np.zeros(len(stated), bool)])
    return ListedNames(names.texts.all() + stated, entities, is_title)


class ListIndex:
    """Names are numbered from 0, and are distinct by their words. A sense is a name with one of its entities."""

    PARTS = (LIST_NAMES, LIST_RECORDS)

    def __init__(self, index: Index, arrays: Arrays | None = None) -> None:
        """`arrays` come from `compile_names`, and are by default those of the KB's own names."""
        self.index, self.lexicon = index, lexicon(index.kb.language)
        self.arrays = arrays = arrays or index.part(LIST_NAMES, lambda _: compile_names(index, listed_names(index)))
        self.texts, self.squashed, self.codes = (Strings(arrays, name) for name in ("texts", "squashed", "model_codes"))
        self.words, self.spellings = Ragged.of(arrays, "words"), Strings(arrays, "spellings")
        self.table = WordTable(*(arrays[f"table.{field.name}"] for field in fields(WordTable)))
        self.senses = Ragged.of(arrays, "senses")  # the entities of each name, the likeliest first
        self.names_of = Ragged.of(arrays, "names_of")  # the names of each entity, its title first
        self.parents = Ragged.of(arrays, "parents")
        self.bits = column_bits(len(self))

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def vectors(self) -> "csr_matrix":
        """Names by terms."""
        return matrix_of(Ragged.of(self.arrays, "terms"), self.arrays["term_weights"], len(KINDS) << self.bits)

    @cached_property
    def postings(self) -> "csr_matrix":
        """Terms by names."""
        offsets, names, weights = (_as_writable(self.arrays[part]) for part in _POSTING_ARRAYS)
        return matrix_of(Ragged(offsets, names), weights, len(self))

    @cached_property
    def records(self) -> Arrays:
        return self.index.part(LIST_RECORDS, _compile_records)

    def of_stems(self, column: str, stems: Keys) -> Floats:
        """How many entities have each stem (`count`), or in how many names it is `optional` or `telling`."""
        return look_up(self.arrays["stems"], self.arrays[f"stems.{column}"], stems)

    def rarity(self, stems: Keys) -> Floats:
        return rarity(self.of_stems("count", stems), len(self.index))


def compile_names(index: Index, listed: ListedNames) -> Pieces:
    phrases = read_phrases(listed.texts, lexicon(index.kb.language))
    first, name = in_order(phrases.exact)
    size = sizes(index)
    yield "size", size
    yield from structure_arrays(index)

    rows = top(first_rows(pair(name, listed.entities)).group, listed.is_title, 1)
    prior = np.nan_to_num(size) * 10 + np.log1p(index.popularity) / 10
    senses = rows[top(name[rows], prior[listed.entities[rows]] + listed.is_title[rows], len(rows))]
    sense_offsets = offsets_by(name[senses], len(first))
    yield from _lists("senses", Ragged(sense_offsets, listed.entities[senses]))
    yield "senses.is_title", listed.is_title[senses]
    by_entity = rows[top(listed.entities[rows], listed.is_title[rows], len(rows))]
    yield from _lists("names_of", Ragged(offsets_by(listed.entities[by_entity], len(index)), name[by_entity]))

    stems, stem = np.unique(phrases.table.stem, return_inverse=True)
    used = unique(pair(stem[phrases.words.values], listed.entities[phrases.words.owners()]))
    yield "stems", stems
    yield "stems.count", np.bincount(unpair(used).high, minlength=len(stems)).astype(np.int32)

    phrases, texts = _take(phrases, first), [listed.texts[at] for at in first.tolist()]
    squashed = phrases.squashed()
    strings = {
        "texts": texts,
        "squashed": squashed,
        "spellings": phrases.spellings,
        "model_codes": map(model_code, texts),
    }
    for column, values in strings.items():
        yield from pack_strings(column, values).items()
    yield from _lists("words", phrases.words)
    yield from {"in_brackets": phrases.in_brackets, "exact": phrases.exact, "legal_form": phrases.legal_form}.items()
    yield from ((f"table.{column}", values) for column, values in vars(phrases.table).items())
    keys = exact_keys(squashed)
    yield "by_squashed.names", (order := keys.argsort(kind="stable")).astype(np.int32)
    yield "by_squashed.keys", keys[order]

    name_stems = Ragged(phrases.words.offsets, phrases.table.stem[phrases.words.values])
    yield from distinction_arrays(name_stems, listed.entities[senses][sense_offsets[:-1]], stems)
    yield from _vector_arrays(phrases, squashed)


def _as_writable(mapped: AnyArray) -> AnyArray:
    """The same memory. `sparse_dot_topn` only reads its inputs, but refuses those that are marked as read-only."""
    interface = mapped.__array_interface__ | {"data": (mapped.ctypes.data, False)}
    return np.asarray(SimpleNamespace(__array_interface__=interface, owner=mapped))


def _lists(name: str, lists: Ragged) -> Pieces:
    yield name, lists.values.astype(np.int32, copy=False)
    yield f"{name}.offsets", lists.offsets.astype(np.int32 if len(lists.values) < 2**31 else np.int64, copy=False)


def _take(phrases: WordedTexts, rows: Positions) -> WordedTexts:
    at = phrases.words.spread(rows).position
    words = Ragged(offsets_of(phrases.words.lengths(rows)), phrases.words.values[at])
    return WordedTexts(
        words, phrases.in_brackets[at], phrases.spellings, phrases.table, phrases.exact[rows], phrases.legal_form[rows]
    )


def _vector_arrays(phrases: WordedTexts, squashed: Sequence[str]) -> Pieces:
    bits, count = column_bits(len(phrases)), len(phrases)
    parts = [
        terms_of(_take(phrases, rows), [squashed[int(at)] for at in rows], bits)
        for rows in row_batches(count, _TEXTS_AT_ONCE)
    ]
    lengths = np.concatenate([np.diff(part.offsets) for part in parts])
    terms = Ragged(offsets_of(lengths), np.concatenate([part.values for part in parts]))
    name_counts = np.bincount(terms.values, minlength=len(KINDS) << bits).astype(np.int32)
    weights = np.concatenate([weights_of(part, name_counts, count, bits) for part in parts])
    yield from _lists("terms", terms)
    yield from {"term_weights": weights, "name_counts": name_counts}.items()
    postings = matrix_of(terms, weights, len(name_counts)).tocsc()
    yield from _lists("postings", Ragged(postings.indptr, postings.indices))
    yield "posting_weights", postings.data


def _words_by_owner(take: Callable[[Positions], list[str]], owners: Ints, words_of: Lexicon) -> Keys:
    """The distinct pairs of an owner and the short key of a stem in its texts, ascending."""
    parts = []
    for rows in row_batches(len(owners), _TEXTS_AT_ONCE):
        phrases = read_phrases(take(rows), words_of)
        parts.append(pair(owners[rows][phrases.words.owners()], short_keys(phrases.table.stem)[phrases.words.values]))
    return unique(np.concatenate(parts))


def _compile_records(index: Index) -> Pieces:
    """An entity's record is the set of stems in its names, description, literals and types, and its facts' targets."""
    words_of, count = lexicon(index.kb.language), len(index)

    def inherited(words: Keys, size: int, subjects: Positions, targets: Positions) -> Keys:
        owners, stems = unpair(words)
        usual_first = top(owners, look_up(*counted(stems), stems), _WORDS_OF_TARGET)
        found = values_of(Ragged(offsets_by(owners[usual_first], size), stems[usual_first]), targets)
        return pair(subjects[found.asked], found.value)

    described = np.flatnonzero(index.descriptions.sizes())
    names = _words_by_owner(index.names.texts.take, index.names.entities, words_of)
    types = _words_by_owner(index.type_terms.titles.take, np.arange(len(index.type_terms)), words_of)
    parts = [
        names,
        _words_by_owner(lambda rows: index.descriptions.take(described[rows]), described, words_of),
        _words_by_owner(index.literal_values.take, index.literals.owners(), words_of),
        inherited(types, len(index.type_terms), index.types.owners(), index.types.values),
    ]
    if len(index.facts.values):
        parts.append(inherited(names, count, index.facts.owners(), index.facts.values))
    words = unique(np.concatenate(parts))
    entities, stems = unpair(words)
    keys, counts = counted(stems)
    weights = rarity(counts, count)[keys.searchsorted(stems)]
    yield from {"words": words, "name_words": names, "stems": keys, "counts": counts.astype(np.int32)}.items()
    yield "norms", np.sqrt(sum_by(entities, weights**2, count)).astype(np.float32)
