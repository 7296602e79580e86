"""A list's index: its distinct names with their words and vectors, the entities that they mean, and their records."""

from dataclasses import fields
from functools import cached_property
from typing import TYPE_CHECKING

from ..arrays.columns import Floats, Keys
from ..arrays.grouping import look_up
from ..arrays.ragged import Ragged
from ..arrays.storage import Arrays
from ..arrays.strings import Strings
from ..index.derived import LIST_NAMES, LIST_RECORDS
from ..index.index import Index
from ..names.lexicon import lexicon
from .name_compiler import compile_names
from .record_compiler import compile_records
from .vectors import KINDS, column_bits, matrix_of, rarity
from .words import WordTable

if TYPE_CHECKING:
    from scipy.sparse import csr_matrix


class ListIndex:
    """Names are numbered from 0, and are distinct by their words. A sense is a name with one of its entities."""

    PARTS = (LIST_NAMES, LIST_RECORDS)

    def __init__(self, index: Index) -> None:
        self.index, self.lexicon = index, lexicon(index.kb.language)
        self.arrays = arrays = index.part(LIST_NAMES, compile_names)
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
        return matrix_of(Ragged.of(self.arrays, "postings"), self.arrays["posting_weights"], len(self))

    @cached_property
    def records(self) -> Arrays:
        return self.index.part(LIST_RECORDS, compile_records)

    def of_stems(self, column: str, stems: Keys) -> Floats:
        """How many entities have each stem (`count`), or in how many names it is `optional` or `telling`."""
        return look_up(self.arrays["stems"], self.arrays[f"stems.{column}"], stems)

    def rarity(self, stems: Keys) -> Floats:
        return rarity(self.of_stems("count", stems), len(self.index))
