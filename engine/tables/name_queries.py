"""Texts made ready for a search among a KB's names: their readings, their words, and repairs of their spelling."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from ..arrays.columns import Bools, Columns, Floats, Ints, Keys, Positions
from ..arrays.grouping import pair, run_starts, sum_by, top, unique, unpair
from ..arrays.ragged import spread
from ..index.index import Index
from ..names.addresses import page_title, resolve_addresses
from ..names.keys import exact_keys, name_keys
from ..names.languages import ENGLISH
from ..names.lexicon import lexicon
from ..names.spelling import Reading, clean, readings, typo_keys
from .index.fuzzy_names import FuzzyNameIndex
from .index.phrases import MIN_TYPO_LENGTH, Phrases

_LEGAL_FORM = re.compile(
    r"(.*?\w)(?: &| and)?(?:,(?! [A-Z]{2}$))? ((?:[^\W\d]\.?){2,4}|Corporation|Incorporated|Limited)"
)
# So many of the likeliest names that equal a reading are taken. A text that is not searched only lends evidence.
_MAX_NAMESAKES, _MAX_NAMESAKES_OF_CONTEXT = 5000, 100
_UNKNOWN_WORD_WEIGHT = 0.8  # A word that the KB lacks counts as a rare one.
_WORDS_OF_TYPO_KEY = 3
_RARITY_SLACK = 0.05  # A word that the KB has is repaired only to one that is at most this much rarer.
_RARITY_PENALTY = 0.25  # Of two repairs that are equally close, the commoner word is likelier.

# Each of these has one value for a word that the KB lacks, and a stricter one for a word that it has.
_COMPARED_REPAIRS = (16, 5)
_KEPT_REPAIRS = (4, 2)
_LEAST_CLOSENESS = (0.55, 0.7)


@dataclass
class NameHits(Columns):
    """Names that a search found for texts, before they are measured. They have no order, and may repeat."""

    text: Positions
    name: Positions  # in the FuzzyNameIndex
    way: Ints  # as in Matches


@dataclass
class _Repairs(Columns):
    """Words of the KB that a spelling may be a typo of, by spelling and then best first."""

    spelling: Positions  # in `phrases.words`
    word: Positions  # in the KB's vocabulary
    closeness: Floats


def _without_legal_forms(index: Index, texts: Sequence[str]) -> list[tuple[int, str, Reading]]:
    """Readings such as `Siemens` for `Siemens AG`, if the KB lacks the whole name. `Charleston, SC` is a place."""
    ends = [(at, end) for at, text in enumerate(texts) if (end := _LEGAL_FORM.fullmatch(text))]
    ends = [(at, end) for at, end in ends if lexicon(ENGLISH).is_legal_form(end[2])]
    named = set(index.names.find(name_keys([end[0] for _, end in ends]))[0].tolist())
    return [(at, end[1], Reading.TIDIED) for number, (at, end) in enumerate(ends) if number not in named]


class NameQueries:
    """A batch of texts, as four kinds of row. Each group of attributes below has one value for each row of its kind.

    A text is what a cell says. A reading is a name that a text may hold, such as the text without its remarks.
    A token is one word at one place in a text. A term is a word of the KB that a token may stand for, which is
    either the same word or a repair of its spelling.
    """

    texts: list[str]  # cleaned, and with an entity's title in place of its address
    searched: Bools  # whether the text is also matched approximately
    addressed_entity: Positions  # the entity whose URL or id the text is, or -1
    verbatim_keys: Keys  # a hash of the text with its case and accents
    tidied_reading: Positions  # the reading without remarks, or else the whole text
    lengths: Ints  # in tokens
    number_counts: Floats  # how many of the tokens begin with a digit
    text_weights: Floats  # the sum of the tokens' weights

    readings: list[str]  # The whole texts come first, so reading i is text i.
    reading_texts: Positions

    token_texts: Positions  # Tokens are in the order of the texts.
    token_weights: Floats  # the rarity of the token's first term

    term_keys: Keys  # `pair(text, word)`, by which terms are sorted and distinct
    term_texts: Positions
    term_words: Positions  # in the KB's vocabulary
    term_tokens: Positions
    term_closeness: Floats  # 1 for the same word, and less for a repair

    def __init__(self, index: Index, fuzzy_names: FuzzyNameIndex, texts: Sequence[str], searched: Bools) -> None:
        self.index, self.fuzzy_names, self.searched = index, fuzzy_names, searched
        self.addressed_entity = resolve_addresses(index, [text.strip() for text in texts])
        self.texts = [clean(page_title(text) or text) for text in texts]
        for at in np.flatnonzero(self.addressed_entity >= 0).tolist():
            self.texts[at] = clean(index.titles[self.addressed_entity[at]])
        self.verbatim_keys = exact_keys(self.texts).astype(np.uint32)

        count = len(texts)
        others = [(at, name, way) for at, text in enumerate(self.texts) for name, way in readings(text).items() if way]
        others += _without_legal_forms(index, self.texts)
        self.readings = self.texts + [name for _, name, _ in others]
        self.reading_texts = np.array([*range(count), *(at for at, _, _ in others)], np.intp)
        ways = np.array([Reading.WHOLE.value] * count + [way for _, _, way in others], np.intp)
        self.tidied_reading = np.arange(count)
        tidied = np.flatnonzero(ways == Reading.TIDIED)
        self.tidied_reading[self.reading_texts[tidied]] = tidied
        self.phrases = Phrases.of(self.readings)

        self.exact_hits = self._find_exact(ways)
        self._find_terms()

    def _find_exact(self, ways: Ints) -> NameHits:
        """The names that equal a reading, whole or in their core. A text that has one needs no repairs."""
        keys = self.phrases.keys(self.readings)
        limits = np.where(self.searched[self.reading_texts], _MAX_NAMESAKES, _MAX_NAMESAKES_OF_CONTEXT)
        found = (postings.find(keys, limits) for postings in (self.fuzzy_names.by_name, self.fuzzy_names.by_core))
        return NameHits.concatenate(*(NameHits(self.reading_texts[at], names, ways[at]) for at, names in found))

    def _find_terms(self) -> None:
        """Set the attributes of tokens and terms, and those of texts that are sums over their tokens."""
        phrases, count = self.phrases, len(self.texts)
        end = phrases.lists.offsets[count]
        self.token_texts, spellings = phrases.owners[:end], phrases.lists.values[:end]
        self.lengths = np.bincount(self.token_texts, minlength=count)
        numeric = np.array([word[0].isdigit() for word in phrases.words], bool)
        self.number_counts = sum_by(self.token_texts, numeric[spellings], count)

        # A single word is repaired even if it is a name, because a typo often turns one short name into another.
        named = np.zeros(count, bool)
        named[self.exact_hits.text[self.exact_hits.way <= Reading.TIDIED]] = True
        doubtful = np.flatnonzero((self.searched & (~named | (self.lengths == 1)))[self.token_texts])
        known, sought = self.fuzzy_names.find_words(phrases.words), spellings[doubtful]
        repairs = self._repair(unique(sought), known)
        owners, at = spread(repairs.spelling.searchsorted(sought), repairs.spelling.searchsorted(sought, "right"))

        # The words as they stand come before the repairs, so that they are kept where both give the same term.
        plain = np.flatnonzero(known[spellings] >= 0)
        tokens = np.concatenate([plain, doubtful[owners]])
        words = np.concatenate([known[spellings[plain]], repairs.word[at]])
        closeness = np.concatenate([np.ones(len(plain)), repairs.closeness[at]])
        keys = pair(self.token_texts[tokens], words)
        order = keys.argsort(kind="stable")
        order = order[run_starts(keys[order])]
        self.term_keys, self.term_tokens, self.term_closeness = keys[order], tokens[order], closeness[order]
        self.term_texts, self.term_words = unpair(self.term_keys)

        # The last assignment to a place wins, so assigning in reverse gives each token the rarity of its first term.
        self.token_weights = np.full(len(spellings), _UNKNOWN_WORD_WEIGHT)
        self.token_weights[tokens[::-1]] = self.fuzzy_names.rarity[words[::-1]]
        self.text_weights = np.maximum(sum_by(self.token_texts, self.token_weights, count), 1e-9)

    def _repair(self, spellings: Positions, known: Positions) -> _Repairs:
        """The likeliest other words for these spellings. `known` has each spelling's own word in the KB, or -1."""
        spelt, rarity = self.phrases.words, self.fuzzy_names.rarity
        spellings = np.array([at for at in spellings.tolist() if len(spelt[at]) > MIN_TYPO_LENGTH], np.intp)
        owners, keys = typo_keys([spelt[at] for at in spellings.tolist()])
        hits, words = self.fuzzy_names.by_typo.find(keys, _WORDS_OF_TYPO_KEY)
        misspelt, words = unpair(unique(pair(spellings[owners[hits]], words)))

        # Edit distance is the costly step, so only the commonest of the plausible words are compared.
        own = known[misspelt]
        unknown = own < 0
        likely = np.flatnonzero(unknown | (rarity[words] < rarity[own] + _RARITY_SLACK) & (words != own))
        likely = likely[top(misspelt[likely], -rarity[words[likely]], np.where(unknown[likely], *_COMPARED_REPAIRS))]
        misspelt, words, unknown = misspelt[likely], words[likely], unknown[likely]
        closeness = process.cpdist(
            [spelt[at] for at in misspelt.tolist()],
            self.fuzzy_names.vocabulary.take(words),
            scorer=OSA.normalized_similarity,
            dtype=np.float64,
        )
        best = top(misspelt, closeness - _RARITY_PENALTY * rarity[words], np.where(unknown, *_KEPT_REPAIRS))
        best = best[closeness[best] >= np.where(unknown[best], *_LEAST_CLOSENESS)]
        return _Repairs(misspelt[best], words[best], closeness[best])
