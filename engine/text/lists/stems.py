"""The words of texts or names as sums of keys, which are equal whatever the inflection, the order and the hyphens."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...arrays.columns import AnyArray, Bools, Columns, Floats, Keys, Positions
from ...arrays.grouping import sum_by
from ...arrays.hashing import KeyTable, paired
from ...names.keys import name_keys, words_of
from ...names.lexicon import lexicon
from ...names.variants import SAME_WORDS, singular
from ..spotting.tokens import S_KEY, TokenBatch

_JOINING_WORDS = name_keys(["and", "of", "the"])  # `Cancer of the Lung` is `Lung Cancer`, and `&` is no word at all
_DIGIT_BORDER = re.compile(r"(?<=\d)(?=[^\d ])|(?<=[^\d ])(?=\d)")
_PLURAL_OF_CODE = re.compile(r"(?<=\d\d)s$")
# What English words still differ in: British spellings, and Latin endings as in `anaemic` and `anemia`.
_BRITISH = re.compile(r"[aou](?:(?=e[a-z]{3})(?<=[a-z][ao])|(?=r)(?<=[a-z]{3}ou))")
_LATIN_ENDING = re.compile(r"(?=[aistu])(?<=[a-z]{4})(?:i?an|i?a|i?um|(?<=[eo])[st]i?|ic|us|i)$", re.MULTILINE)
_PLUS, _SHARP, _DOT = map(ord, "+#.")
_BEFORE_DOT = tuple(map(ord, " \n\t(/"))


@dataclass
class RunKeys(Columns):
    """One row for each run of words. The first three keys do not depend on the order of the words."""

    stem: Keys
    singular: Keys
    spelling: Keys
    order: Keys  # equal for the same stems in the same order


class Stems:
    """Arrays have one value for each word of `tokens`, unless they say otherwise.

    A word is cut into *pieces* between letters and digits, so `X200` is `X-200`. Its symbols count, as in `C++`.
    """

    def __init__(self, texts: Sequence[str], language: str) -> None:
        self.tokens = tokens = TokenBatch(texts, language)
        self.lexicon = lexicon(language)
        self._folded, self._word = tokens.vocabulary
        spelt = [word if word.isalpha() else _pieces(word) for word in self._folded]
        spelt = [SAME_WORDS.get(word, word) if len(word) > 1 else word for word in spelt]
        singulars = list(map(singular, spelt))
        if language == "en" and singulars:
            singulars = _BRITISH.sub("", "\n".join(singulars)).split("\n")
        self._pieces, self._offsets = words_of(self._roots(singulars))

        clitic = (tokens.keys == S_KEY) & tokens.clitic
        self.joining = np.isin(tokens.keys, _JOINING_WORDS) | clitic
        self.starts, self.ends = self._bounds_with_symbols()
        self.before_dot = tokens.codes[self.ends] == _DOT
        symbols = (self.ends - tokens.ends) * tokens.codes[tokens.ends] + tokens.starts - self.starts
        marks = paired(np.zeros(1, np.uint64), symbols) * (symbols > 0)
        counts = np.diff(self._offsets)
        self.is_code = (counts > 1)[self._word]  # it has both letters and digits
        self.keys = self._of_words(self._pieces, self._offsets) + marks  # of its stem

        def running(values: AnyArray) -> Keys:
            return _running_sums(values.astype(np.uint64) * ~self.joining)

        self._stem, self._places = running(self.keys), running(counts[self._word])
        self._singular, self._spelling = (
            running(self._of_words(*words_of(words)) + marks) for words in (singulars, spelt)
        )
        inner_places = (np.arange(len(self._pieces)) - self._offsets[:-1].repeat(counts)).astype(np.uint64)
        inner_order = self._of_words(self._pieces * inner_places, self._offsets)
        self._order = running(inner_order + self.keys * self._places[:-1])

    def _roots(self, words: list[str]) -> list[str]:
        if self.lexicon.language != "en" or not words:
            return self.lexicon.stems(words)
        return _LATIN_ENDING.sub("", "\n".join(self.lexicon.stems(words))).split("\n")

    def _of_words(self, pieces: Keys, offsets: Positions) -> Keys:
        return np.diff(_running_sums(pieces)[offsets])[self._word]

    def _bounds_with_symbols(self) -> tuple[Positions, Positions]:
        tokens = self.tokens
        codes, starts, ends = tokens.codes, tokens.starts, tokens.ends
        signs = np.isin(codes[ends], (_PLUS, _SHARP)).astype(int)
        signs += (codes[ends] == _PLUS) & (codes[ends + 1] == _PLUS)
        # `R+D` is two words, but `C++11` has `C++`.
        signs *= (signs > 1) | (np.concatenate([starts[1:], [0]]) != ends + 1)
        dotted = (codes[starts - 1] == _DOT) & np.isin(codes[starts - 2], _BEFORE_DOT) & ~tokens.numeric
        return starts - dotted, ends + signs

    def runs(self, firsts: Positions, lasts: Positions, without_second: Bools | bool = False) -> RunKeys:
        second, rest = firsts + 1, firsts + 1 + without_second
        stem, in_singular, spelling, order = (
            sums[lasts + 1] - sums[rest] + sums[second] - sums[firsts]
            for sums in (self._stem, self._singular, self._spelling, self._order)
        )
        order -= self.stem_keys(rest, lasts) * (self._places[rest] - self._places[second])
        return RunKeys(stem, in_singular, spelling, order - stem * self._places[firsts])

    def stem_keys(self, firsts: Positions, lasts: Positions) -> Keys:
        return self._stem[lasts + 1] - self._stem[firsts]

    def distinct_pieces(self) -> Keys:
        """The keys of the stems of all pieces."""
        return np.unique(self._pieces)

    def known_to(self, pieces: KeyTable) -> Bools:
        """Which words have no other pieces than these."""
        counts = np.diff(self._offsets)
        unknown = sum_by(np.arange(len(counts)).repeat(counts), pieces.find(self._pieces) == 0, len(counts))
        return (unknown == 0)[self._word]

    @cached_property
    def frequencies(self) -> Floats:
        """On the Zipf scale. A word with a symbol is not the common word that it would be without."""
        plain = self.ends - self.starts == self.tokens.ends - self.tokens.starts
        return np.asarray(self.lexicon.frequency(self._folded), float)[self._word] * plain

    @cached_property
    def is_given_name(self) -> Bools:
        return np.array([word in self.lexicon.given_names for word in self._folded], bool)[self._word]

    @cached_property
    def is_legal_form(self) -> Bools:
        return np.array([word in self.lexicon.legal_forms for word in self._folded], bool)[self._word]

    def folded(self, word: int) -> str:
        return self._folded[self._word[word]]


def _pieces(word: str) -> str:
    return _DIGIT_BORDER.sub(" ", _PLURAL_OF_CODE.sub("", word))


def _running_sums(values: Keys) -> Keys:
    return np.concatenate([np.zeros(1, np.uint64), np.cumsum(values, dtype=np.uint64)])


def total(values: AnyArray, firsts: Positions, lasts: Positions) -> Floats:
    """The sum over each run of words."""
    sums = np.concatenate([[0], np.cumsum(values)])
    return sums[lasts + 1] - sums[firsts]
