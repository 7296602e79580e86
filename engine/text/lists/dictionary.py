"""All that the spotter knows about one list, as memory-mapped arrays."""

from collections.abc import Sequence
from dataclasses import fields
from functools import partial

from ...arrays.columns import Bools, Floats, Keys
from ...arrays.grouping import ratio
from ...arrays.hashing import KeyTable
from ...arrays.ragged import Ragged
from ...arrays.storage import Arrays
from ...index.derived import LIST_FORMS
from ...index.index import Index
from ...lists.kinds import is_vocabulary
from .dictionary_compiler import compile_dictionary
from .forms import Forms
from .rewordings import is_gazetteer
from .stems import Stems

_NAMES_WITH_SYNONYMS = 1.2  # for each entity


class Dictionary:
    """Row 0 of a table is for unknown keys."""

    def __init__(self, index: Index, arrays: Arrays) -> None:
        self.index = index
        self.pieces = KeyTable(arrays, "pieces")  # the stems that any form has
        self.stems = KeyTable(arrays, "stems")  # the stem keys of whole forms
        self.forms = Forms(*(arrays[f"forms.{field.name}"] for field in fields(Forms)))
        self.forms_of_stem = Ragged(arrays["stems.offsets"], self.forms.entity)  # the surest first
        self.words = KeyTable(arrays, "words")  # the stems of the words of titles
        self._word_counts = arrays["words.counts"]
        self._head_counts = arrays["words.heads"]
        self.keywords = Ragged.of(arrays, "keywords")  # the stems of each entity's description and types
        self.priors = arrays["priors"]
        self.parents = arrays["parents"]  # for each entity the narrowest one that its facts point at, or itself
        self.name_counts = arrays["name_counts"]  # for each entity
        self.lower_titles = arrays["lower_titles"]  # which entities are written in lower case, as concepts are
        self.has_synonyms = len(index.names.keys) >= _NAMES_WITH_SYNONYMS * len(index)
        self.is_vocabulary, self.is_gazetteer = is_vocabulary(index), is_gazetteer(index)

    @classmethod
    def of(cls, index: Index) -> "Dictionary":
        return cls(index, index.part(LIST_FORMS, compile_dictionary))

    def in_language(self, language: str) -> "Dictionary":
        """The same list, with its names read as words of this language."""
        if language == self.index.kb.language:
            return self
        return Dictionary(
            self.index, self.index.part(LIST_FORMS, partial(compile_dictionary, language=language), language)
        )

    def has(self, names: Sequence[str]) -> Bools:
        """Which names, each of at least one word, are a form of some entity."""
        stems = Stems(names, self.index.kb.language)
        return self.stems.find(stems.stem_keys(stems.tokens.bounds[:-1], stems.tokens.bounds[1:] - 1)) > 0

    def word_shares(self, words: Keys) -> Floats:
        """The share of the titles that have each word."""
        return self._word_counts[self.words.find(words)] / max(len(self.index), 1)

    def head_shares(self, words: Keys) -> Floats:
        """Of the titles that have each word, the share that end in it. NaN for a word that no title has."""
        rows = self.words.find(words)
        return ratio(self._head_counts[rows], self._word_counts[rows])
